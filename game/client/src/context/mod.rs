//! What all screens share: the settings, the data, the devices, the mixer and the clock.

mod feedback;
mod hints;
mod installed;
mod received;

use std::path::Path;
use std::time::{Duration, Instant};

pub(crate) use feedback::Rumble;
use hindsight_art::{BoxColors, Canvas, MenuAnimation, Quality, Vec2};
use hindsight_online::{Delay, Invite, NetSession, Participant, PeerSettings, Report};
use hindsight_play::{MAX_CATCH_UP, Skill};
use hindsight_settings::{Play, PlayerFile, Progress, Settings, Store};
use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, Options};
use hindsight_sound::Mixer;
pub(crate) use received::Received;

use crate::assets::{Assets, MenuFighter};
use crate::input::{Devices, StampedInput};
use crate::ui::Ui;
use crate::{Error, Home};

/// The mean time from a press to its picture, as far as the game decides it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lag {
    /// Until the frame that shows the press begins.
    pub(crate) waiting: Duration,
    /// From then until the frame is shown.
    pub(crate) drawing: Duration,
}

/// Given to every method of every screen.
pub(crate) struct Context {
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    /// The lessons and trials that have been passed. [`Context::update_progress`] changes it.
    pub(crate) progress: Progress,
    pub(crate) assets: Assets,
    /// The fighters that a connection has brought, until the player has had a last chance to keep them.
    pub(crate) received: Vec<Received>,
    pub(crate) devices: Devices,
    pub(crate) mixer: Mixer,
    pub(crate) ui: Ui,
    /// When this frame began.
    pub(crate) now: Instant,
    /// The time since the last frame began, up to [`MAX_CATCH_UP`].
    pub(crate) elapsed: Duration,
    /// What the window measured over its last frames.
    pub(crate) lag: Option<Lag>,
    /// Match options from the command line, which hold for this run only.
    pub(crate) option_overrides: Play,
    /// The input delay that the connection should play at. The command line may have set it apart
    /// from the settings.
    pub(crate) delay: Delay,
    /// Whether frames follow the real clock. If not, a connection has no thread to follow it either.
    pub(crate) is_real_time: bool,
    /// The level of the next CPU. The command line may have set it apart from the settings.
    pub(crate) cpu_level: Skill,
    /// The colours that player 1 last wore.
    pub(crate) favourite_palette: u8,
    /// Rumbles that are waiting. The window sends them to the pads once a frame.
    pub(crate) rumbles: Vec<Rumble>,
    /// Whether a match or a replay has moved on in this frame. The title's demo does not count.
    pub(crate) has_match_advanced: bool,
    /// What the command should fail with once the window has closed.
    pub(crate) failure: Option<Error>,
    /// See [`Launch::on_invite`](crate::Launch::on_invite).
    pub(crate) on_invite: Option<fn(&Invite)>,
    /// Draws in place of any match, so that whatever covers one shows.
    #[cfg(test)]
    pub(crate) match_stand_in: Option<fn(&mut Canvas)>,
    store: Store,
    /// The sum of every frame's `elapsed`.
    clock: Duration,
}

impl Context {
    pub(crate) fn new(home: Home, assets: Assets, mixer: Mixer, input: StampedInput) -> Context {
        let now = Instant::now();
        let (store, settings, warning) = Store::open(home.settings.clone());
        let mut context = Context {
            home,
            delay: settings.online.delay(),
            cpu_level: settings.play.cpu_level.unwrap_or(Skill::Beginner),
            favourite_palette: settings.play.palette,
            is_real_time: true,
            settings,
            progress: Progress::default(),
            assets,
            received: Vec::new(),
            devices: Devices::new(input, now),
            mixer,
            ui: Ui::default(),
            now,
            elapsed: Duration::ZERO,
            lag: None,
            option_overrides: Play::default(),
            rumbles: Vec::new(),
            has_match_advanced: false,
            failure: None,
            on_invite: None,
            #[cfg(test)]
            match_stand_in: None,
            store,
            clock: Duration::ZERO,
        };
        if let Some(warning) = warning {
            context.ui.notices.warn(warning);
        }
        context.warn_of_broken_fighters();
        context.apply_volumes();
        context
    }

    /// Begins a frame.
    pub(crate) fn advance(&mut self, now: Instant) {
        self.elapsed = now.saturating_duration_since(self.now).min(MAX_CATCH_UP);
        self.now = now;
        self.has_match_advanced = false;
        self.clock += self.elapsed;
        self.ui.time = self.clock.as_secs_f32();
        self.ui.notices.advance(self.elapsed.as_secs_f32());
    }

    /// The time since the last frame began, in seconds.
    pub(crate) fn seconds(&self) -> f32 {
        self.elapsed.as_secs_f32()
    }

    /// How far down the window the notices reach.
    pub(crate) fn notices_height(&self) -> f32 {
        self.ui.notices.height(self.assets.data_error())
    }

    /// Takes in edits to the data folder. Returns whether the data has changed.
    pub(crate) fn poll_data(&mut self) -> bool {
        let has_changed = self.assets.poll(&mut self.ui.notices);
        if has_changed {
            self.mixer.reload(self.assets.files());
        }
        has_changed
    }

    pub(crate) fn save_settings(&mut self) {
        if let Err(warning) = self.store.save(&self.settings) {
            self.ui.notices.warn(warning);
        }
    }

    /// Reads the player's progress, which another window may have added to. If the file cannot be
    /// read, the player is told, and keeps what they have passed in this run.
    pub(crate) fn read_progress(&mut self) {
        match Progress::read(&Progress::path(&self.home)) {
            Ok(saved) => self.progress.merge(saved),
            Err(error) => self.ui.notices.warn(error.to_string()),
        }
    }

    /// Makes a `change` to the player's progress, and saves it. It holds for this run even if it
    /// cannot be saved.
    pub(crate) fn update_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.progress);
        let path = Progress::path(&self.home);
        if let Err(error) = Progress::update(&path, |saved| saved.merge(self.progress.clone())) {
            self.ui.notices.warn(error.to_string());
        }
    }

    /// Writes the report that a command asked for, if it did.
    pub(crate) fn write_report(&mut self, path: Option<&Path>, report: &Report) {
        if let Some(path) = path
            && let Err(why) = report.write(path)
        {
            self.fail(Error::Report { path: path.into(), why });
        }
    }

    /// Tells the player now, and makes the command fail once the window has closed.
    pub(crate) fn fail(&mut self, error: Error) {
        self.ui.notices.warn(error.to_string());
        self.failure = Some(error);
    }

    /// The match options: the rules' defaults, overridden by the settings and then by the command
    /// line.
    pub(crate) fn options(&self) -> Options {
        let defaults = self.assets.library().rules().options;
        let saved = self.settings.play.options(defaults);
        self.option_overrides.options(saved)
    }

    /// How much detail the player wants drawn.
    pub(crate) fn quality(&self) -> Quality {
        match self.settings.video.quality {
            hindsight_settings::Quality::Low => Quality::Low,
            hindsight_settings::Quality::High => Quality::High,
        }
    }

    /// The colours in which the player wants hit and hurt boxes drawn.
    pub(crate) fn box_colors(&self) -> BoxColors {
        if self.settings.video.color_blind_boxes {
            BoxColors::ColorBlind
        } else {
            BoxColors::Standard
        }
    }

    /// The settings with which the menus host or join a game.
    pub(crate) fn peer_settings(&self, password: &str) -> PeerSettings {
        let mut peer = self.settings.peer_settings(&self.home);
        peer.fighter = Some(self.favourite().into());
        peer.options = Some(self.options());
        peer.password = password.into();
        peer
    }

    /// Starts running a connection, on the input of every device.
    pub(crate) fn open_session<P: Participant>(&self, participant: P) -> NetSession<P> {
        let input = self.devices.stamped().clone();
        let mut session = NetSession::new(participant, self.now, move |at| input.sample_online(at));
        if self.is_real_time {
            session.start_thread();
        }
        session
    }

    /// Makes `frames` the player's input delay, in the settings and on any connection. `None` is
    /// automatic.
    pub(crate) fn choose_delay(&mut self, frames: Option<u8>) {
        self.settings.online.input_delay = frames;
        self.delay = self.settings.online.delay();
    }

    /// Makes `skill` the CPU's level, in this run and in later ones.
    pub(crate) fn choose_cpu_level(&mut self, skill: Skill) {
        self.settings.play.cpu_level = Some(skill);
        self.cpu_level = skill;
    }

    /// Makes `palette` the player's colours, in this run and in later ones.
    pub(crate) fn choose_palette(&mut self, palette: u8) {
        self.settings.play.palette = palette;
        self.favourite_palette = palette;
    }

    /// How `player` wants the simulation to read their inputs.
    pub(crate) fn input_style(&self, player: Side) -> InputStyle {
        self.settings.controls.player(player).input_style()
    }

    /// The id of the fighter last played.
    pub(crate) fn favourite(&self) -> &str {
        &self.assets.fighter_or_first(self.settings.play.fighter.as_deref().unwrap_or("")).id
    }

    /// Draws the fighter last played, to decorate a menu.
    pub(crate) fn draw_favourite_fighter(&self, canvas: &mut Canvas, feet: Vec2, height: f32) {
        let fighter = self.assets.fighter_or_first(self.favourite());
        let menu_fighter = MenuFighter {
            fighter,
            side: Side::P2,
            palette: self.favourite_palette,
            animation: MenuAnimation::Idle,
            seconds: self.ui.time,
        };
        self.assets.draw_fighter(canvas, &menu_fighter, feet, height);
    }
}
