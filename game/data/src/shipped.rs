//! The project's own `assets/` folder, for the tests and benchmarks of every crate.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::{Files, Library};

/// The data in the checkout that this crate was built from. Panics if it has errors.
pub fn shipped() -> Arc<Library> {
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
        let loaded = Files::read(&assets).and_then(Library::load);
        Arc::new(loaded.unwrap_or_else(|problems| panic!("{problems}")))
    });
    LIBRARY.clone()
}
