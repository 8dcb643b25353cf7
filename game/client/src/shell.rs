//! All that screens share: the settings, the data, the devices, the mixer and the clock.

use std::path::Path;
use std::time::{Duration, Instant};

use hindsight_art::{Canvas, Quality, Vec2};
use hindsight_online::{PeerSettings, Report};
use hindsight_play::Level;
use hindsight_sim::Side;
use hindsight_sim::data::Options;
use hindsight_sound::{Mixer, Volumes};

use crate::assets::{Assets, Mood, Posed};
use crate::input::{Action, Control, Device, Devices, Event, Half, Key, Mods, Nav, PadId, Seat};
use crate::ui::{Hint, Ui};
use crate::{Error, Home};
use hindsight_settings::{Play, Settings, Store};

/// After a longer gap between frames, such as a minimised window's, offline play just carries on.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// A jolt for one pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rumble {
    pub(crate) pad: PadId,
    /// From 0 to 1.
    pub(crate) strength: f32,
    pub(crate) length: Duration,
}

pub(crate) struct Shell {
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    pub(crate) assets: Assets,
    pub(crate) devices: Devices,
    pub(crate) mixer: Mixer,
    pub(crate) ui: Ui,
    /// When this frame began, and how long after the last.
    pub(crate) now: Instant,
    pub(crate) elapsed: Duration,
    /// Match options from the command line, which hold for this run only.
    pub(crate) asked: Play,
    /// The level last chosen for a CPU.
    pub(crate) cpu_level: Level,
    /// For the window to play, once a frame.
    pub(crate) rumbles: Vec<Rumble>,
    /// What the command should fail with once the window has closed.
    pub(crate) failure: Option<Error>,
    store: Store,
    clock: Duration,
}

impl Shell {
    pub(crate) fn new(home: Home, assets: Assets, mixer: Mixer) -> Shell {
        let (store, settings, complaint) = Store::open(home.settings.clone());
        let mut shell = Shell {
            home,
            settings,
            assets,
            devices: Devices::default(),
            mixer,
            ui: Ui::default(),
            now: Instant::now(),
            elapsed: Duration::ZERO,
            asked: Play::default(),
            cpu_level: Level::Normal,
            rumbles: Vec::new(),
            failure: None,
            store,
            clock: Duration::ZERO,
        };
        complaint.into_iter().for_each(|complaint| shell.ui.notices.warn(complaint));
        shell.apply_volumes();
        shell
    }

    /// Begins a frame.
    pub(crate) fn advance(&mut self, now: Instant) {
        self.elapsed = now.saturating_duration_since(self.now).min(LONGEST_FRAME);
        self.now = now;
        self.clock += self.elapsed;
        self.ui.time = self.clock.as_secs_f32();
        self.ui.notices.advance(self.elapsed.as_secs_f32());
    }

    /// How long the last frame took.
    pub(crate) fn seconds(&self) -> f32 {
        self.elapsed.as_secs_f32()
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
        if let Err(complaint) = self.store.save(&self.settings) {
            self.ui.notices.warn(complaint);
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

    /// The rules' options, with the player's last choices over them.
    pub(crate) fn options(&self) -> Options {
        self.asked.options(self.settings.play.options(self.assets.library().rules().options))
    }

    /// How much detail the player wants drawn.
    pub(crate) fn quality(&self) -> Quality {
        match self.settings.video.quality {
            hindsight_settings::Quality::Low => Quality::Low,
            hindsight_settings::Quality::High => Quality::High,
        }
    }

    /// How to host or join from the menus.
    pub(crate) fn peer_settings(&self, password: &str) -> PeerSettings {
        let mut peer = self.settings.peer_settings(&self.home);
        peer.fighter = Some(self.favourite().into());
        peer.options = Some(self.options());
        peer.password = password.into();
        peer
    }

    /// The id of the fighter last played.
    pub(crate) fn favourite(&self) -> &str {
        &self.assets.fighter_or_first(self.settings.play.fighter.as_deref().unwrap_or("")).id
    }

    /// The player's favourite, keeping them company on a screen of menus.
    pub(crate) fn draw_mascot(&self, canvas: &mut Canvas, feet: Vec2, height: f32) {
        let fighter = self.assets.fighter_or_first(self.favourite());
        let posed = Posed {
            fighter,
            side: Side::P2,
            is_mirror: false,
            mood: Mood::Idle,
            seconds: self.ui.time,
        };
        self.assets.draw_fighter(canvas, &posed, feet, height);
    }
}

/// Sound and rumble.
impl Shell {
    pub(crate) fn apply_volumes(&mut self) {
        let sound = &self.settings.sound;
        let [master, effects, music] =
            [sound.master, sound.effects, sound.music].map(|percent| f32::from(percent) / 100.0);
        self.mixer.set_volumes(Volumes { master, effects, music });
    }

    pub(crate) fn menu_music(&mut self) {
        self.mixer.music(Some("menu"));
    }

    pub(crate) fn play_menu_sounds(&mut self) {
        self.ui.sounds.drain(..).for_each(|sound| self.mixer.menu(sound));
        self.mixer.take_notice().into_iter().for_each(|notice| self.ui.notices.tell(notice));
    }

    /// Jolts the pad of whoever sits in `seat`.
    pub(crate) fn rumble(&mut self, seat: Seat, strength: f32) {
        if let (Device::Pad(pad), true) = (self.device_at(seat), self.settings.controls.rumble) {
            self.rumbles.push(Rumble {
                pad,
                strength,
                length: Duration::from_secs_f32(0.06 + 0.2 * strength),
            });
        }
    }
}

/// Hints for the footer, in the buttons of the device last used.
impl Shell {
    pub(crate) fn is_on_pad(&self) -> bool {
        matches!(self.devices.last_used(), Device::Pad(_))
    }

    pub(crate) fn hint(&self, nav: Nav, label: &str) -> Hint {
        let device = self.devices.last_used();
        let glyphs = vec![self.devices.nav_glyph(device, nav, &self.settings.controls)];
        Hint { glyphs, label: label.into(), event: Some(Event::Nav(nav, device)) }
    }

    pub(crate) fn pair_hint(&self, navs: [Nav; 2], label: &str) -> Hint {
        let [first, second] = navs.map(|nav| self.hint(nav, label));
        Hint { glyphs: [first.glyphs, second.glyphs].concat(), ..second }
    }

    pub(crate) fn key_hint(&self, key: Key, label: &str) -> Hint {
        let glyphs = vec![self.devices.glyph(Device::Keys(Half::Left), Control::Key(key))];
        Hint { glyphs, label: label.into(), event: Some(Event::Key(key, Mods::default())) }
    }

    pub(crate) fn pause_hint(&self, label: &str) -> Hint {
        let device = self.devices.last_used();
        let glyphs =
            vec![self.devices.action_glyph(device, Action::Pause, &self.settings.controls)];
        Hint { glyphs, label: label.into(), event: Some(Event::Pause(device)) }
    }

    /// How whoever sits in `seat` moves and attacks.
    pub(crate) fn button_hints(&self, seat: Seat) -> Vec<Hint> {
        let device = self.device_at(seat);
        let hint = |label: &str, actions: &[Action]| {
            let glyph =
                |&action| self.devices.action_glyph(device, action, &self.settings.controls);
            Hint { glyphs: actions.iter().map(glyph).collect(), label: label.into(), event: None }
        };
        let moving = hint("Move", &[Action::Up, Action::Left, Action::Down, Action::Right]);
        let buttons = [Action::Light, Action::Medium, Action::Heavy, Action::Special];
        [moving].into_iter().chain(buttons.map(|button| hint(button.label(), &[button]))).collect()
    }

    fn device_at(&self, seat: Seat) -> Device {
        if let Seat::Only(device) = seat { device } else { self.devices.last_used() }
    }

    pub(crate) fn menu_hints(&self) -> Vec<Hint> {
        vec![
            self.pair_hint([Nav::Up, Nav::Down], "Move"),
            self.hint(Nav::Confirm, "Choose"),
            self.hint(Nav::Back, "Back"),
        ]
    }
}
