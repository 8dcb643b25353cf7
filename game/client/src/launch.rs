//! The crate's public API: what a command asks the window to show.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hindsight_data::{Installation, Library, Problems, UnknownFighter};
use hindsight_online::lab::{Lab, LabError};
use hindsight_online::{Invite, Party, Peer, Report, SpectatorClient};
use hindsight_play::replay::{Replay, ReplayError};
use hindsight_play::{Level, Skill};
use hindsight_settings::{Home, crash_log};
use hindsight_sound::{Mixer, Volumes};
use hindsight_workshop::Watcher;

use crate::app::App;
use crate::assets::Assets;
use crate::context::Context;
use crate::first_screens::first_screens;
use crate::input::InputMode;
use crate::screens::WelcomeScreen;
use crate::window::{Display, Measurement};

const DEFAULT_WINDOW_SIZE: [u16; 2] = [1280, 720];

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
        /// The level of a CPU that plays player 2. With `None`, a person does.
        cpu: Option<Level>,
        /// Rounds needed to win, if not the player's usual.
        rounds: Option<u8>,
        /// The length of a round, if not the player's usual.
        round_seconds: Option<u16>,
    },
    /// The training room. Naming either fighter, the player's or the dummy's, skips character
    /// select.
    Training([Option<String>; 2]),
    /// A connection that is already hosting or joining.
    Online {
        /// This player's end of the connection.
        peer: Box<Peer>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// A party that is already being hosted or joined.
    Party {
        /// This member's end of the party.
        party: Box<Party>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// A spectator who is already connecting.
    Watch {
        /// The spectator's end of the connection.
        onlooker: Box<SpectatorClient>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// Joins the game of this invite, after asking for its password if it has one.
    Invite(Invite),
    /// A run of the lab.
    Lab {
        /// The lab, with its settings applied.
        lab: Box<Lab>,
        /// Where to save it when the screen closes.
        save: Option<PathBuf>,
        /// Where to write the report, however it ends.
        report: Option<PathBuf>,
    },
    /// The replay viewer, playing this file.
    Replay(PathBuf),
    /// The list of installed fighters, at one that has just been installed.
    Installed(Installation),
}

/// All that [`run`] needs. Make one with [`Launch::new`], and change its fields.
#[non_exhaustive]
pub struct Launch {
    /// Where settings, replays and logs go.
    pub home: Home,
    /// The data to play with.
    pub library: Arc<Library>,
    /// Watches the data folder for edits, if the data came from one.
    pub watcher: Option<Watcher>,
    /// What to show first.
    pub start: Start,
    /// With [`Start::Versus`], a CPU of this skill plays player 2, whatever `cpu` says.
    pub cpu_skill: Option<Skill>,
    /// The window's width and height.
    pub size: [u16; 2],
    /// Whether the window is enlarged by the display's scale, as far as there is room.
    pub follows_display_scale: bool,
    /// Close after this long, with a [`Measurement`].
    pub measure: Option<Duration>,
    /// Called with the invite of the first game that is hosted, once that is complete.
    pub on_invite: Option<fn(&Invite)>,
}

impl Launch {
    /// Opens on `start` in a window of 1280 by 720, with no watcher and no measurement.
    pub fn new(home: Home, library: Arc<Library>, start: Start) -> Launch {
        Launch {
            home,
            library,
            watcher: None,
            start,
            cpu_skill: None,
            size: DEFAULT_WINDOW_SIZE,
            follows_display_scale: true,
            measure: None,
            on_invite: None,
        }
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
    let report = match &launch.start {
        Start::Online { report, .. }
        | Start::Party { report, .. }
        | Start::Watch { report, .. }
        | Start::Lab { report, .. } => report.clone(),
        _ => None,
    };
    let result = show(launch);
    if let (Err(error), Some(path)) = (&result, report) {
        // If the report cannot be written either, the first error is the one to return.
        _ = Report::failed(error.to_string()).write(&path);
    }
    result
}

fn show(launch: Launch) -> Result<Option<Measurement>, Error> {
    let started = Instant::now();
    // What is wrong with a file is worth knowing even where there is no display.
    if let Start::Replay(path) = &launch.start {
        Replay::open(path)?;
    }
    let mut display = Display::find()?;
    let assets = Assets::new(launch.library, launch.watcher)?;
    let logs = launch.home.logs.clone();
    let mut context = Context::new(launch.home, assets, Mixer::silent(), display.input());
    context.on_invite = launch.on_invite;
    for pad in display.connected_pads() {
        context.devices.handle(pad, InputMode::Menu, &context.settings.controls);
    }
    if let Some(whereabouts) = crash_log::take_from_earlier_run(&logs) {
        context.ui.notices.warn(format!("The game ran into a bug last time. {whereabouts}"));
    }
    // A measurement is of the title itself.
    let may_offer_lessons = matches!(launch.start, Start::Title) && launch.measure.is_none();
    let mut screens = first_screens(launch.start, launch.cpu_skill, &mut context)?;
    if may_offer_lessons && let Some(welcome) = WelcomeScreen::at_first_launch(&mut context) {
        screens.push(Box::new(welcome));
    }
    context.mixer = Mixer::open(context.assets.files(), Volumes::default());
    context.apply_volumes();
    let size = if launch.follows_display_scale { display.scaled(launch.size) } else { launch.size };
    let (app, measurement) =
        display.show(App::new(context, screens), size, started, launch.measure)?;
    match app.context.failure {
        Some(error) => Err(error),
        None => Ok(measurement),
    }
}
