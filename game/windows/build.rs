//! Gives `hindsight.exe` its icon, its version and its manifest.

use std::{env, io};

use winresource::WindowsResource;

/// A test of the client's `app_icon` keeps this the same as the icon that the game draws.
const ICON: &str = "game/windows/hindsight.ico";
const MANIFEST: &str = "game/windows/hindsight.manifest";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    // `cfg!` would name the system that builds, and not the one that is built for.
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    WindowsResource::new()
        .set_icon(ICON)
        .set_manifest_file(MANIFEST)
        .set("ProductName", "Hindsight")
        // The task manager and "Open with" show this as the program's name.
        .set("FileDescription", "Hindsight")
        .set("OriginalFilename", "hindsight.exe")
        .set("LegalCopyright", env!("CARGO_PKG_LICENSE"))
        .compile()
}
