//! The time from a key to its picture, and how true the lengths of taps are, in a real window.
//!
//! `cargo bench --bench latency [-- OPTIONS]`, on Linux with Xvfb. `--help` lists the options.

#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod game;
#[cfg(target_os = "linux")]
mod picture;
#[cfg(target_os = "linux")]
mod taps;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    use std::path::PathBuf;

    use clap::Parser;
    use game::{Mode, Setup};

    #[derive(Parser)]
    struct Options {
        /// The game to measure, such as an older release
        #[arg(long, default_value = env!("CARGO_BIN_EXE_hindsight"))]
        game: PathBuf,
        /// The window's height; its shape is 16 to 9
        #[arg(long, default_value_t = 360)]
        height: u16,
        /// The frame limits at which to time the picture; 0 is automatic
        #[arg(long, value_delimiter = ',', default_value = "15,30,60,144,0")]
        limits: Vec<u16>,
        /// How many presses to time at each limit
        #[arg(long, default_value_t = 48)]
        presses: u32,
        /// How many taps to look for in each replay
        #[arg(long, default_value_t = 60)]
        taps: usize,
        /// Cargo passes this to every benchmark
        #[arg(long, hide = true)]
        bench: bool,
    }

    let options = Options::parse();
    let setup = |mode, limit| Setup {
        binary: &options.game,
        mode,
        frame_limit: (limit > 0).then_some(limit),
        height: options.height,
    };
    if options.presses > 0 {
        println!("{}", picture::HEADING);
        for mode in [Mode::Offline, Mode::Online] {
            for &limit in &options.limits {
                println!("{}", picture::row(setup(mode, limit), options.presses)?);
            }
        }
    }
    if options.taps > 0 {
        println!("\n{}", taps::HEADING);
        for mode in [Mode::Offline, Mode::Online] {
            println!("{}", taps::row(setup(mode, taps::FRAME_LIMIT), options.taps)?);
        }
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!(
        "This benchmark presses keys and reads pixels through X11, so it runs only on Linux."
    );
}
