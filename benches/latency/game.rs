//! Starts the game in a match, on a display and in a home of its own.

use std::fmt;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use hindsight_play::replay::{self, Replay};
use tempfile::TempDir;

use crate::display::{Display, ENTER, Process};

/// A fighter whose Light shows a bright ball on the very tick of the press. A real move would not
/// do: it takes some frames to start, and its pose fades in.
const FIGHTER: &str = r#"format = 1
name = "Probe"

[moves.flash]
input = "5L"
startup = 1
recovery = 1
projectile = { from = [110, 14], speed = [0, 0], size = [60, 24], life = 6 }
"#;
/// The ball has a drawing of its own, so that the built-in art can change.
const LOOK: &str = r#"[projectiles.flash]
grows = false
flying = [{ oval = [0, 0, 40, 40], color = "white" }]
"#;
/// Long enough for the entrances, "Fight" and the band of controls to have left the screen.
const INTRO: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Offline,
    /// Against a headless peer on loopback who presses nothing, with no input delay.
    Online,
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Mode::Online { "online" } else { "offline" })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) binary: &'a Path,
    pub(crate) mode: Mode,
    pub(crate) frame_limit: Option<u16>,
    pub(crate) height: u16,
}

impl Setup<'_> {
    pub(crate) fn size(&self) -> [u16; 2] {
        [(u32::from(self.height) * 16 / 9) as u16, self.height]
    }

    fn command(&self, arguments: &str, folder: &Path, home: &str) -> Command {
        let mut command = Command::new(self.binary);
        command.args(arguments.split(' ')).args(["--fighter", "probe"]);
        command.arg("--data").arg(folder.join("data")).arg("--home").arg(folder.join(home));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

pub(crate) struct Game {
    window: Process,
    _opponent: Option<Process>,
    pub(crate) display: Display,
    folder: TempDir,
}

/// What the game leaves behind.
pub(crate) struct Ending {
    /// What `--measure` printed.
    pub(crate) measurement: serde_json::Value,
    pub(crate) replay: Replay,
}

impl Game {
    /// Returns once the fighters can move. The keyboard is player 1's.
    pub(crate) fn start(setup: Setup) -> Result<Game> {
        let folder = TempDir::new()?;
        write_files(folder.path(), setup.frame_limit)?;
        let [width, height] = setup.size();
        let display = Display::start([width, height])?;
        let arguments = match setup.mode {
            Mode::Offline => "versus --opponent probe",
            Mode::Online => "host --bind 127.0.0.1 --port 0 --delay 0",
        };
        let arguments =
            format!("{arguments} --round-seconds 999 --measure 999 --window {width}x{height}");
        let mut command = setup.command(&arguments, folder.path(), "home");
        command.env("DISPLAY", &display.name).stdout(File::create(folder.path().join("printed"))?);
        let window = Process(command.spawn().context("cannot start the game")?);
        display.attach(display.wait_for_screen("")?.0)?;

        let mut opponent = None;
        if setup.mode == Mode::Online {
            let (_, port) = display.wait_for_screen("Hosting on port ")?;
            let arguments = format!("join 127.0.0.1:{port} --headless --delay 0");
            let mut command = setup.command(&arguments, folder.path(), "opponent");
            opponent = Some(Process(command.spawn()?));
            display.wait_for_screen("Lobby")?;
            display.set_key(ENTER, true)?;
            display.set_key(ENTER, false)?;
            display.wait_for_screen("Online match")?;
        }
        thread::sleep(INTRO);
        Ok(Game { window, _opponent: opponent, display, folder })
    }

    pub(crate) fn end(mut self) -> Result<Ending> {
        self.window.interrupt()?;
        let printed = fs::read_to_string(self.folder.path().join("printed"))?;
        let json = &printed[printed.find('{').context("the game printed no figures")?..];
        let replays = replay::list(&self.folder.path().join("home/replays"))?;
        Ok(Ending {
            measurement: serde_json::from_str(json)?,
            replay: Replay::open(&replays.first().context("the game left no replay")?.path)?,
        })
    }
}

fn write_files(folder: &Path, frame_limit: Option<u16>) -> Result<()> {
    let limit = frame_limit.map_or(String::new(), |limit| format!("frame_limit = {limit}\n"));
    let settings = format!("[video]\nquality = \"low\"\n{limit}");
    for (path, text) in [
        ("home/settings.toml", &*settings),
        ("data/fighters/probe/moves.toml", FIGHTER),
        ("data/fighters/probe/look.toml", LOOK),
    ] {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}
