//! The crate's front: what a command asks the window to show.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hindsight_data::{Library, Problems, UnknownFighter};
use hindsight_online::lab::{Lab, LabError};
use hindsight_online::{Peer, Report, SpectatorClient};
use hindsight_play::Level;
use hindsight_play::replay::{Replay, ReplayError};
use hindsight_sound::{Mixer, Volumes};
use hindsight_workshop::Watcher;

use crate::app::App;
use crate::assets::Assets;
use crate::input::{Mode, Seat};
use crate::screen::Screen;
use crate::screens::{
    self, Demo, Fight, LabScreen, LocalSetup, Player, Session, Sides, Title, Viewer, Watching,
};
use crate::shell::Shell;
use crate::window::{Display, Measurement};
use hindsight_settings::Home;

/// What the window opens on. Whatever it is, going back from it leads to the title screen.
#[non_exhaustive]
pub enum Start {
    /// The title screen.
    Title,
    /// Two CPUs, for ever.
    Demo,
    /// An offline match.
    Versus {
        /// Naming either skips character select.
        fighters: [Option<String>; 2],
        /// Who plays player 2, if not a person.
        cpu: Option<Level>,
        /// Rounds needed to win, if not the player's usual.
        rounds: Option<u8>,
        /// The clock, if not the player's usual.
        round_seconds: Option<u16>,
    },
    /// The training room. Naming either fighter, the player's or the dummy's, skips character select.
    Training([Option<String>; 2]),
    /// A connection that is already hosting or joining.
    Online {
        /// This side.
        peer: Box<Peer>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// A spectator who is already connecting.
    Watch {
        /// This side.
        onlooker: Box<SpectatorClient>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// A run of the lab.
    Lab {
        /// The run.
        lab: Box<Lab>,
        /// Where to save it when the screen closes.
        save: Option<PathBuf>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// The viewer, with this file.
    Replay(PathBuf),
}

/// All that [`run`] needs. Make one with [`Launch::new`], and change its fields.
#[non_exhaustive]
pub struct Launch {
    /// Where settings, replays and logs go.
    pub home: Home,
    /// The data to play with.
    pub library: Arc<Library>,
    /// Where edits to it come from, if it has a folder.
    pub watcher: Option<Watcher>,
    /// What to show first.
    pub start: Start,
    /// The window's width and height.
    pub size: [u16; 2],
    /// Close after this long, with a [`Measurement`].
    pub measure: Option<Duration>,
}

impl Launch {
    /// In a window of 1280 by 720.
    pub fn new(home: Home, library: Arc<Library>, start: Start) -> Launch {
        Launch { home, library, watcher: None, start, size: [1280, 720], measure: None }
    }
}

/// Why the window could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nowhere to put a window.
    #[error(
        "there is no display to open a window on; `host`, `join`, `watch` and `lab` can run without one, with --headless"
    )]
    NoDisplay,
    /// There is a display, but nothing to draw with.
    #[error(
        "the window could not be opened; it needs OpenGL 2 (on Linux also libX11, libXi and libxkbcommon)"
    )]
    NoGraphics,
    /// A look or a stage is broken.
    #[error(transparent)]
    Data(#[from] Problems),
    /// A fighter was named who is not in the roster.
    #[error(transparent)]
    Fighter(#[from] UnknownFighter),
    /// The replay cannot be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The lab's run could not be saved.
    #[error(transparent)]
    Lab(#[from] LabError),
    /// The report could not be written.
    #[error("the report could not be written to {}: {why}", path.display())]
    Report {
        /// Where it was to go.
        path: PathBuf,
        /// What the system said.
        why: io::Error,
    },
}

/// Opens the window, and returns when it closes. Call it once, on the main thread.
pub fn run(launch: Launch) -> Result<Option<Measurement>, Error> {
    let (Start::Online { report, .. } | Start::Watch { report, .. } | Start::Lab { report, .. }) =
        &launch.start
    else {
        return show(launch);
    };
    let report = report.clone();
    show(launch).inspect_err(|error| {
        // The error that matters is the one being reported.
        report.iter().for_each(|path| _ = Report::failed(error.to_string()).write(path));
    })
}

fn show(launch: Launch) -> Result<Option<Measurement>, Error> {
    let started = Instant::now();
    // What is wrong with a file is worth knowing even where there is no display.
    if let Start::Replay(path) = &launch.start {
        Replay::open(path)?;
    }
    let display = Display::find()?;
    let mut shell =
        Shell::new(launch.home, Assets::new(launch.library, launch.watcher)?, Mixer::silent());
    for pad in display.first_pads() {
        shell.devices.handle(pad, Mode::Menu, &shell.settings.controls);
    }
    let screens = first_screens(launch.start, &mut shell)?;
    shell.mixer = Mixer::open(shell.assets.files(), Volumes::default());
    shell.apply_volumes();
    let (app, measurement) =
        display.show(App::new(shell, screens), launch.size, started, launch.measure)?;
    app.shell.failure.map_or(Ok(measurement), Err)
}

/// The stack that the menus would have built on the way to `start`.
pub(crate) fn first_screens(
    start: Start,
    shell: &mut Shell,
) -> Result<Vec<Box<dyn Screen>>, Error> {
    let mut stack: Vec<Box<dyn Screen>> = vec![Box::new(Title::new())];
    match start {
        Start::Title => {}
        Start::Demo => stack.push(Box::new(Demo::new(shell))),
        Start::Online { peer, report } => {
            stack.push(Box::new(Session::new(*peer).reporting_to(report)))
        }
        Start::Watch { onlooker: spectator, report } => {
            stack.push(Box::new(Watching::new(*spectator).reporting_to(report)))
        }
        Start::Lab { lab, save, report } => {
            stack.push(Box::new(LabScreen::new(*lab, shell).leaving(save, report)))
        }
        Start::Training(fighters) => {
            stack.push(Box::new(screens::training(shell)));
            if let Some(fighters) = named_fighters(fighters, shell)? {
                stack.push(Box::new(screens::TrainingRoom::new(fighters, shell)));
            }
        }
        Start::Replay(path) => stack.push(Box::new(Viewer::open(&path, shell)?)),
        Start::Versus { fighters, cpu, rounds, round_seconds } => {
            (shell.asked.rounds, shell.asked.round_seconds) = (rounds, round_seconds);
            shell.cpu_level = cpu.unwrap_or(shell.cpu_level);
            let (fighters, devices) =
                (named_fighters(fighters, shell)?, screens::likely_devices(shell));
            stack.push(match (cpu, &fighters) {
                (Some(_), _) => Box::new(screens::versus_cpu(shell)),
                (None, Some(_)) => Box::new(screens::versus(devices, shell)),
                (None, None) => Box::new(Sides::new(shell)),
            });
            let people = devices.map(|device| Player::Human(Seat::Only(device)));
            let players =
                cpu.map_or(people, |level| [Player::Human(Seat::Any), Player::Cpu(level)]);
            if let Some(fighters) = fighters {
                stack.push(Box::new(Fight::new(LocalSetup::new(fighters, players, shell), shell)));
            }
        }
    }
    Ok(stack)
}

/// Both fighters' ids, if either was named. The other is then the player's favourite.
fn named_fighters(named: [Option<String>; 2], shell: &Shell) -> Result<Option<[String; 2]>, Error> {
    if named == [None, None] {
        return Ok(None);
    }
    let find = |id: Option<String>| {
        shell
            .assets
            .library()
            .fighter(id.as_deref().unwrap_or(shell.favourite()))
            .map(|fighter| fighter.id.clone())
    };
    let [first, second] = named.map(find);
    Ok(Some([first?, second?]))
}
