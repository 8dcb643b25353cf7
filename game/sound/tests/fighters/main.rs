//! Fighters' own sounds and voices, and the last round's music, played from real matches and measured.

mod last_round;
mod moves;
mod rollback;
mod voices;

use hindsight_data::{Files, parse_inputs, shipped};
use hindsight_play::Match;
use hindsight_sim::data::MatchData;
use hindsight_sim::{Fx, Side, State};
use hindsight_sound::{Mixer, OfflineRenderer, Volumes};

const FULL: Volumes = Volumes { master: 1.0, effects: 1.0, music: 1.0 };
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// A blip is over this level on its first frame alone, and no echo ever is.
const LOUD: f32 = 0.05;
/// The frames on which a sound that never plays is heard.
const NEVER: [usize; 0] = [];
/// Near enough for a jab to land, and too far for any punch.
const NEAR: i32 = 70;
const FAR: i32 = 400;

/// Sounds for the tests' entries to name: one frame of a tone, a second of it, and a voice.
const SOUNDS: &str = "
sounds.blip = { db = -3, layers = [{ wave = 'sine', decay_ms = 20 }] }
sounds.drone = { db = -3, layers = [{ wave = 'sine', decay_ms = 1000, sustain = 1 }] }
sounds.nothing = { db = -60 }
voice.throat.hz = 200
voice.db = -3
voice.cries.short = [{ say = 'a', ms = 60, fade = 0 }]
voice.cries.other = [{ say = 'o', ms = 60, fade = 0 }]
voice.cries.long = [{ say = 'a', ms = 1500, fade = 0 }]
";
const BLIP: &str = "{ db = -3, layers = [{ wave = 'sine', decay_ms = 20 }] }";

/// Ember against Basalt, heard with no sounds but those that a test gives them.
struct Fight {
    data: MatchData,
    game: Match,
    mixer: Mixer,
    renderer: OfflineRenderer,
    /// The level of each drawn frame.
    levels: Vec<f32>,
}

impl Fight {
    /// `entries` are added to each fighter's file.
    fn new(entries: [&str; 2], distance: i32) -> Fight {
        Fight::from_state(entries, |data, start| data.place(start, Fx::from_num(distance), None))
    }

    fn from_state(entries: [&str; 2], set_up: impl FnOnce(&MatchData, &mut State)) -> Fight {
        let library = shipped();
        let data = library.match_data(["ember", "basalt"], library.rules().options).unwrap();
        let mut start = data.start_without_intro(0);
        data.set_meter(&mut start, Side::P1, data.rules.meter.max);
        set_up(&data, &mut start);
        let (mixer, renderer) = Mixer::offline(&files(entries), FULL);
        let game = Match::with_data(data.clone(), start);
        Fight { data, game, mixer, renderer, levels: Vec::new() }
    }

    /// Draws the next frame, with every frame since the confirmed one run again on `inputs`. All
    /// but the newest `unconfirmed` frames are then confirmed.
    fn draw(&mut self, inputs: [&str; 2], unconfirmed: u32) {
        let inputs = inputs.map(|text| parse_inputs(text).unwrap());
        let newest = self.levels.len() as u32 + 1;
        let mut state = self.game.confirmed_state().clone();
        while state.frame() < newest {
            let held = Side::BOTH.map(|side| {
                let input = inputs[side].get(state.frame() as usize).copied().unwrap_or_default();
                input.facing(side.starting_facing())
            });
            self.game.simulate(&mut state, held);
            if state.frame() + unconfirmed <= newest {
                self.game.confirm(held, &state);
            }
        }
        self.mixer.follow(&self.data, &self.game.render_frame(0.0), &self.game.cues(), 0.0);
        self.levels.push(level(&self.renderer.render(FRAME_SECONDS)));
    }

    /// Draws until frame `last`, always `unconfirmed` frames ahead of what is confirmed.
    fn predict(mut self, inputs: [&str; 2], unconfirmed: u32, last: usize) -> Fight {
        while self.levels.len() < last {
            self.draw(inputs, unconfirmed);
        }
        self
    }

    fn play(self, inputs: [&str; 2], last: usize) -> Fight {
        self.predict(inputs, 0, last)
    }

    /// The frames, from 1, that were loud.
    fn loud_frames(mut self) -> Vec<usize> {
        assert_eq!(self.mixer.take_notice(), None);
        (1..=self.levels.len()).filter(|frame| self.levels[frame - 1] > LOUD).collect()
    }

    /// The first of each run of loud frames.
    fn onsets(self) -> Vec<usize> {
        let loud = self.loud_frames();
        loud.iter().copied().filter(|frame| !loud.contains(&(frame - 1))).collect()
    }
}

fn files(entries: [&str; 2]) -> Files {
    let [ember, basalt] = entries.map(|entries| format!("{SOUNDS}{entries}"));
    Files::from_texts([
        ("fighters/ember/sounds.toml", ember.as_str()),
        ("fighters/basalt/sounds.toml", basalt.as_str()),
    ])
}

/// The first active frame of one of Ember's moves.
fn startup(id: &str) -> usize {
    let library = shipped();
    let ember = library.fighter("ember").unwrap();
    usize::from(ember[ember.find_move(id).unwrap()].startup)
}

fn level(frames: &[[f32; 2]]) -> f32 {
    let power: f32 = frames.as_flattened().iter().map(|sample| sample.powi(2)).sum();
    (power / frames.as_flattened().len() as f32).sqrt()
}
