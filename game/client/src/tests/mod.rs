//! The whole game, worked through the events that a window would send, on a clock of the test's own.

mod lab;
mod menus;
mod offline;
mod online;
mod releases;
mod reload;
mod replays;
mod training;

use std::fs;
use std::time::Duration;

use hindsight_art::{Canvas, Picture, vec2};
use hindsight_data::shipped;
use hindsight_play::replay::{self, Replay};
use hindsight_sound::Mixer;
use tempfile::TempDir;

use crate::app::App;
use crate::assets::Assets;
use crate::context::Context;
use crate::input::{Brand, Key, Modifiers, PadButton, PadInfo, RawEvent};
use crate::launch::first_screens;
use crate::{Home, Start};

/// One round of a few seconds.
const SHORT: &str =
    "[play]\nfighter = \"ember\"\nrounds = 1\nround_seconds = 3\n[online]\nport = 0\n";

struct Game {
    app: App,
    frame: Duration,
    home: TempDir,
}

impl Game {
    fn new(settings: &str, start: Start) -> Game {
        fastrand::seed(1);
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let [settings, replays, logs] =
            ["settings.toml", "replays", "logs"].map(|name| home.path().join(name));
        let mut context = Context::new(
            Home { settings, replays, logs },
            Assets::new(shipped(), None).unwrap(),
            Mixer::silent(),
        );
        let screens = first_screens(start, &mut context).unwrap();
        Game { app: App::new(context, screens), frame: Duration::from_secs(1) / 60, home }
    }

    fn title() -> Game {
        Game::new(SHORT, Start::Title)
    }

    /// Ember against Ember, one on each half of the keyboard.
    fn versus() -> Game {
        let fighters = [Some("ember".into()), None];
        Game::new(SHORT, Start::Versus { fighters, cpu: None, rounds: None, round_seconds: None })
    }

    fn screen(&self) -> String {
        self.app.title().replace("Hindsight - ", "")
    }

    #[track_caller]
    fn is_on(&mut self, name: &str) -> &mut Game {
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
        (0..(seconds / self.frame.as_secs_f32()).round() as u32).for_each(|_| _ = self.step());
        self
    }

    /// Plays on until the screen's name starts with `name`.
    #[track_caller]
    fn until(&mut self, name: &str) -> &mut Game {
        for _ in 0..30_000 {
            if self.step().screen().starts_with(name) {
                break;
            }
        }
        self.is_on(name)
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
        self.is_on("Title").click(250.0 - row as f32 * 11.0, 226.0 + row as f32 * 46.0)
    }

    fn write(&mut self, text: &str) -> &mut Game {
        text.chars().for_each(|letter| _ = self.send(RawEvent::Typed(letter)));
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

    fn push(&mut self, pad: usize, buttons: &[PadButton]) -> &mut Game {
        for &button in buttons {
            self.send(RawEvent::PadButton(pad, button, true))
                .send(RawEvent::PadButton(pad, button, false))
                .step();
        }
        self
    }

    fn says(&self, words: &str) -> bool {
        self.app.context.ui.notices.contains(words)
    }

    /// The recording of the match that has just ended, once its thread has written the last of it.
    fn replay(&self) -> Replay {
        for _ in 0..6000 {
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

    fn picture(&mut self) -> Vec<[u8; 3]> {
        let mut canvas = Canvas::new(160, 90);
        self.app.draw(&mut canvas);
        Picture::of(&canvas).pixels().into()
    }
}
