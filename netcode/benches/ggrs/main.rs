//! This crate against GGRS, on the same game, inputs and links: `cargo bench -p hindsight-netcode`.

#[cfg(target_os = "linux")]
mod harness;
#[cfg(target_os = "linux")]
mod meter;
#[cfg(target_os = "linux")]
mod table;
#[cfg(target_os = "linux")]
mod with_ggrs;
#[cfg(target_os = "linux")]
mod with_hindsight;

#[cfg(target_os = "linux")]
fn main() {
    // A loop held to a 60 Hz display, and one that is free to tick between its frames.
    table::print(60);
    table::print(1000);
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark needs Linux, where it can give GGRS a virtual clock.");
}
