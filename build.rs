//! Checks `assets/` with the game's own loader, and embeds it, so that the binary stands alone and
//! a broken file fails the build.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hindsight_data::{Files, Library};

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=assets");
    let library = match Files::read(Path::new("assets")).and_then(Library::load_whole) {
        Ok(library) => library,
        Err(problems) => {
            eprintln!("{problems}");
            return ExitCode::FAILURE;
        }
    };
    let mut table = String::from("&[\n");
    for (path, source) in library.files().iter() {
        writeln!(table, "({path:?}, {:?}),", source.text()).expect("a string takes any text");
    }
    table.push(']');
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("assets.rs"), table).expect("cargo's own folder is writable");
    ExitCode::SUCCESS
}
