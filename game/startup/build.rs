//! Lists the data files in `assets/` for `include_str!`, so that a binary stands alone.
//!
//! It does not check them: that would compile the loader and all its dependencies a second time.
//! This crate's tests do, and so does the game each time that it starts.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const ASSETS: &str = "../../assets";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={ASSETS}");
    let mut entries = Vec::new();
    list(Path::new(ASSETS), "", &mut entries)?;
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("assets.rs"), format!("&[\n{}]", entries.concat()))
}

/// Adds a `(path, text),` line for each TOML file under `folder` that is not hidden.
fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{prefix}{name}");
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{path}/"), entries)?;
        } else if name.to_lowercase().ends_with(".toml") {
            let file = format!("/{ASSETS}/{path}");
            let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), {file:?}))"#);
            entries.push(format!("({:?}, {text}),\n", path.to_lowercase()));
        }
    }
    Ok(())
}
