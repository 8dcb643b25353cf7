//! Synthesises the effects once, ahead of play, and picks a variation each time one sounds.

use std::collections::HashMap;

use hindsight_data::sound::{Effect, EffectId};
use hindsight_sim::data::Weight;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{Decibels, Frame};
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::SAMPLE_RATE;
use crate::voice::{Stroke, Voice, ratio, signed};

/// An effect is faded out by this time, which bounds the bank's memory whatever the files say.
const MAX_SECONDS: f32 = 3.0;
const FADE_FRAMES: usize = SAMPLE_RATE as usize / 5;
/// A short effect that varies is made this many times, each with its own noise.
const TAKES: u64 = 3;
const SHORT_FRAMES: usize = SAMPLE_RATE as usize / 2;
/// How far the level of an effect that varies may fall.
const VARY_DB: f32 = 1.5;

pub(crate) struct Sample {
    takes: Vec<StaticSoundData>,
    vary: f32,
    pub catch_up: bool,
    pub duck: bool,
}

impl Sample {
    fn new(effect: &Effect) -> Self {
        let mut takes = vec![synthesise(effect, 0)];
        if effect.vary > 0.0 && takes[0].frames.len() <= SHORT_FRAMES {
            takes.extend((1..TAKES).map(|take| synthesise(effect, take)));
        }
        Self { takes, vary: effect.vary, catch_up: effect.catch_up, duck: effect.duck }
    }

    /// The same seed always gives the same take, pitch and level.
    pub(crate) fn variation(&self, seed: u64) -> StaticSoundData {
        let mut random = Pcg32::new(seed, 0);
        let take = &self.takes[random.next_u32() as usize % self.takes.len()];
        let db = -signed(&mut random).abs() * self.vary.min(VARY_DB);
        take.playback_rate(f64::from(ratio(signed(&mut random) * self.vary))).volume(db)
    }
}

#[derive(Default)]
pub(crate) struct Bank(HashMap<(EffectId, Weight), Sample>);

impl Bank {
    pub(crate) fn new(effects: &[Effect]) -> Self {
        Self(
            effects
                .iter()
                .map(|effect| ((effect.id, effect.weight), Sample::new(effect)))
                .collect(),
        )
    }

    /// An effect that comes in one weight plays in that one, whichever is asked for.
    pub(crate) fn get(&self, id: EffectId, weight: Weight) -> Option<&Sample> {
        self.0.get(&(id, weight)).or_else(|| self.0.get(&(id, Weight::Medium)))
    }
}

fn synthesise(effect: &Effect, take: u64) -> StaticSoundData {
    let dt = (SAMPLE_RATE as f32).recip();
    let most = (MAX_SECONDS / dt) as usize;
    let mut frames = vec![Frame::ZERO; most];
    let mut end = 1;
    for (number, strike) in (0..).zip(&effect.strikes) {
        let gain = Decibels(strike.db).as_amplitude();
        let (pitch, length) = (ratio(effect.semitones), effect.length);
        let stroke =
            Stroke { key: strike.key, hold: strike.hold * length, gain, pan: 0.0, pitch, length };
        let mut voice = Voice::new(&strike.layer, stroke, take << 32 | number, dt);
        let mut index = (strike.at * length / dt) as usize;
        while index < most && !voice.finished() {
            frames[index] += voice.next(dt);
            index += 1;
            end = end.max(index);
        }
    }
    frames.truncate(end);
    if end == most {
        for (left, frame) in frames.iter_mut().rev().take(FADE_FRAMES).enumerate() {
            *frame *= left as f32 / FADE_FRAMES as f32;
        }
    }

    let peak = frames
        .iter()
        .map(|frame| frame.left.abs().max(frame.right.abs()))
        .fold(f32::EPSILON, f32::max);
    let gain = Decibels(effect.db).as_amplitude() / peak;
    let frames = frames.iter().map(|&frame| frame * gain).collect();
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames,
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}
