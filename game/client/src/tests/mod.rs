//! Tests of the whole game with no window. They send the events that a window would, and keep their
//! own clock.

mod arcade;
mod awake;
mod chat;
mod colors;
mod dropped;
mod held_keys;
mod input_rules;
mod installed;
mod invites;
mod lab;
mod layout;
mod lessons;
mod menus;
mod move_list;
mod move_viewer;
mod no_dead_time;
mod offline;
mod online;
mod overlays;
mod party;
mod releases;
mod reload;
mod replay_browser;
mod replays;
mod results;
mod review;
mod screenshot;
mod servers;
mod sharing;
mod sides;
mod stamped;
mod training;
mod trials;
mod unmapped_stick;

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hindsight_art::{Rect, vec2};
use hindsight_data::{Files, Library, shipped};
use hindsight_play::replay::{self, Replay};
use hindsight_sim::Input;
use hindsight_sound::Mixer;
use proptest::test_runner::{Config, RngSeed};
use screenshot::Screenshot;
use tempfile::TempDir;

use crate::app::App;
use crate::assets::Assets;
use crate::context::Context;
use crate::first_screens::first_screens;
use crate::input::{Brand, Key, Modifiers, PadButton, PadInfo, RawEvent, StampedInput};
use crate::{Home, Start};

/// The left player's usual key for each part of an input.
const LEFT_KEYS: [(Input, Key); 8] = [
    (Input::UP, Key::W),
    (Input::LEFT, Key::A),
    (Input::DOWN, Key::S),
    (Input::RIGHT, Key::D),
    (Input::LIGHT, Key::F),
    (Input::MEDIUM, Key::G),
    (Input::HEAVY, Key::H),
    (Input::SPECIAL, Key::T),
];
/// The rows of the title's menu, for [`Game::open`].
const VERSUS: usize = 1;
const VERSUS_CPU: usize = 2;
const ARCADE: usize = 3;
const TRAINING: usize = 4;
const REPLAYS: usize = 5;
const LAB: usize = 6;
const LEARN: usize = 7;
const SETTINGS: usize = 8;

/// A test gives up on a screen after this many frames, far more than any match of theirs lasts.
const MAX_FRAMES: usize = 30_000;
/// A test gives up on another thread after this long. Only a test that fails waits so long.
const THREAD_TIMEOUT: Duration = Duration::from_secs(120);

/// The part of the lab's screen that shows player 1's match.
const LAB_VIEW: Rect = Rect::new(20.0, 50.0, 600.0, 300.0);

/// Settings for matches of one round of a few seconds, hosted for two on any free port.
const SHORT_MATCH: &str =
    "[play]\nfighter = \"ember\"\nrounds = 1\nround_seconds = 3\n[online]\nport = 0\nplayers = 2\n";

/// Makes a property test try the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The game's own data, and a fighter called `sampler` who has every kind of move.
pub(crate) fn with_sampler() -> Arc<Library> {
    let sampler = [("fighters/sampler/moves.toml", include_str!("every-kind.toml"))];
    Arc::new(Library::load(shipped().files().overlaid(&Files::from_texts(sampler))).unwrap())
}

/// A running game, with a home folder of its own.
struct Game {
    app: App,
    /// How far [`Game::step`] moves the clock.
    frame: Duration,
    home: TempDir,
}

impl Game {
    fn new(settings: &str, start: Start) -> Game {
        Game::with_library(shipped(), settings, start)
    }

    fn with_library(library: Arc<Library>, settings: &str, start: Start) -> Game {
        fastrand::seed(1);
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let [settings, replays, logs] =
            ["settings.toml", "replays", "logs"].map(|name| home.path().join(name));
        let mut context = Context::new(
            Home { settings, replays, logs },
            Assets::new(library, None).unwrap(),
            Mixer::silent(),
            StampedInput::default(),
        );
        context.is_real_time = false;
        let screens = first_screens(start, None, &mut context).unwrap();
        Game { app: App::new(context, screens), frame: Duration::from_secs(1) / 60, home }
    }

    fn title() -> Game {
        Game::new(SHORT_MATCH, Start::Title)
    }

    /// Ember against Ember, one on each half of the keyboard.
    fn versus() -> Game {
        let fighters = [Some("ember".into()), None];
        Game::new(
            SHORT_MATCH,
            Start::Versus { fighters, cpu: None, rounds: None, round_seconds: None },
        )
    }

    /// The name of the top screen.
    fn screen(&self) -> String {
        self.app.title().replace("Hindsight - ", "")
    }

    /// Asserts that the screen's name starts with `name`.
    #[track_caller]
    fn assert_on(&mut self, name: &str) -> &mut Game {
        assert!(
            self.screen().starts_with(name),
            "expected {name:?}, but the screen is {:?}",
            self.screen()
        );
        self
    }

    fn step(&mut self) -> &mut Game {
        self.app.update(self.app.context.now + self.frame);
        self
    }

    fn wait(&mut self, seconds: f32) -> &mut Game {
        let frames = (seconds / self.frame.as_secs_f32()).round() as u32;
        for _ in 0..frames {
            self.step();
        }
        self
    }

    /// Plays on until the screen's name starts with `name`.
    #[track_caller]
    fn until(&mut self, name: &str) -> &mut Game {
        for _ in 0..MAX_FRAMES {
            if self.step().screen().starts_with(name) {
                break;
            }
        }
        self.assert_on(name)
    }

    fn send(&mut self, raw: RawEvent) -> &mut Game {
        self.app.handle(raw);
        self
    }

    /// Taps each of `keys`, named with spaces between, a frame apart.
    fn press(&mut self, keys: &str) -> &mut Game {
        for key in keys.split(' ').map(|name| Key::named(name).unwrap()) {
            self.send(RawEvent::KeyDown(key, Modifiers::default()))
                .send(RawEvent::KeyUp(key))
                .step();
        }
        self
    }

    /// Opens the title's row number `row`, from 0.
    fn open(&mut self, row: usize) -> &mut Game {
        self.assert_on("Title").click(250.0 - row as f32 * 11.0, 226.0 + row as f32 * 46.0)
    }

    fn type_text(&mut self, text: &str) -> &mut Game {
        for letter in text.chars() {
            self.send(RawEvent::Typed(letter));
        }
        self
    }

    fn click(&mut self, x: f32, y: f32) -> &mut Game {
        self.send(RawEvent::PointerDown(vec2(x, y))).send(RawEvent::PointerUp).step()
    }

    fn plug(&mut self, pad: usize) -> &mut Game {
        self.send(RawEvent::PadConnected(
            pad,
            PadInfo { name: "Test pad".into(), model: "test".into(), brand: Brand::PlayStation },
        ))
    }

    fn press_pad(&mut self, pad: usize, buttons: &[PadButton]) -> &mut Game {
        for &button in buttons {
            self.send(RawEvent::PadButton(pad, button, true))
                .send(RawEvent::PadButton(pad, button, false))
                .step();
        }
        self
    }

    /// Whether a line of text on the screen has these words in it.
    fn shows(&mut self, words: &str) -> bool {
        self.text().iter().any(|line| line.contains(words))
    }

    fn has_notice(&self, words: &str) -> bool {
        self.app.context.ui.notices.contains(words)
    }

    /// The recording of the match that has just ended, once its thread has written the last of it.
    fn replay(&self) -> Replay {
        let deadline = Instant::now() + THREAD_TIMEOUT;
        while Instant::now() < deadline {
            let entries = replay::list(&self.app.context.home.replays).unwrap();
            let is_whole = |entry: &&replay::Entry| {
                entry.summary.as_ref().is_ok_and(|summary| summary.verdict.is_some())
            };
            if let Some(entry) = entries.first().filter(is_whole) {
                return Replay::open(&entry.path).unwrap();
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("no replay was finished");
    }

    #[must_use]
    fn picture(&mut self) -> Screenshot {
        Screenshot::of(&mut self.app)
    }
}
