//! Synthesises the effects once, ahead of play, and picks a variation each time one sounds.

use std::collections::HashMap;
use std::sync::Arc;

use hindsight_data::sound::{Effect, EffectId, FighterVoice};
use hindsight_sim::data::Weight;
use kira::{Decibels, Frame};
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::SAMPLE_RATE;
use crate::sampler::Sampler;
use crate::voice::{CHUNK_FRAMES, NoteParams, Voice, random_bipolar, say, semitones_to_ratio};

/// An effect is cut off at this length, which bounds the bank's memory whatever the files say.
const MAX_SECONDS: f32 = 3.0;
/// An effect that is cut off fades out over this many frames: 200 ms.
const FADE_FRAMES: usize = SAMPLE_RATE as usize / 5;
/// A short effect that varies is synthesised this many times, each with its own noise.
const TAKES: u64 = 3;
/// An effect is short if it lasts at most this many frames: 500 ms.
const SHORT_FRAMES: usize = SAMPLE_RATE as usize / 2;
/// An effect that varies may be quieter by a decibel for each semitone of `vary`, up to this many.
const MAX_VARY_DB: f32 = 1.5;
/// A reversed effect starts this far below its peak. The rest of its tail would be a silent wait.
const REVERSED_RANGE_DB: f32 = 30.0;
/// It fades in over this many frames: 5 ms.
const REVERSED_FADE_FRAMES: usize = SAMPLE_RATE as usize / 200;

/// One effect in one weight, ready to play. The flags are those of [`Effect`]. A clone shares
/// its frames.
#[derive(Clone)]
pub(crate) struct Sample {
    takes: Vec<Arc<[Frame]>>,
    /// How many semitones the pitch may differ by.
    vary: f32,
    pub catch_up: bool,
    pub duck: bool,
}

impl Sample {
    pub(crate) fn new(effect: &Effect) -> Self {
        let mut takes = vec![synthesise(effect, 0)];
        if effect.vary > 0.0 && takes[0].len() <= SHORT_FRAMES {
            takes.extend((1..TAKES).map(|take| synthesise(effect, take)));
        }
        Self { takes, vary: effect.vary, catch_up: effect.catch_up, duck: effect.duck }
    }

    /// A sample for each of a voice's cries.
    pub(crate) fn of_cries(voice: &FighterVoice) -> Vec<Self> {
        let mut samples = Vec::new();
        for (seed, syllables) in (0..).zip(&voice.cries) {
            let mut frames = say(&voice.throat, syllables, seed);
            normalise(&mut frames, Decibels(voice.db));
            let takes = vec![frames.into()];
            samples.push(Self { takes, vary: voice.vary, catch_up: false, duck: false });
        }
        samples
    }

    /// The same seed always gives the same take, pitch and level.
    pub(crate) fn variation(&self, seed: u64) -> Sampler {
        let mut random = Pcg32::new(seed, 0);
        let take = &self.takes[random.next_u32() as usize % self.takes.len()];
        let db = -random_bipolar(&mut random).abs() * self.vary.min(MAX_VARY_DB);
        let semitones = random_bipolar(&mut random) * self.vary;
        Sampler::new(take.clone(), semitones_to_ratio(semitones), Decibels(db))
    }
}

#[derive(Default)]
pub(crate) struct SampleBank(HashMap<(EffectId, Weight), Sample>);

impl SampleBank {
    pub(crate) fn new(effects: &[Effect]) -> Self {
        let entry = |effect: &Effect| ((effect.id, effect.weight), Sample::new(effect));
        Self(effects.iter().map(entry).collect())
    }

    /// An effect that comes in one weight plays in that one, whichever is asked for.
    pub(crate) fn get(&self, id: EffectId, weight: Weight) -> Option<&Sample> {
        self.0.get(&(id, weight)).or_else(|| self.0.get(&(id, Weight::Medium)))
    }
}

fn synthesise(effect: &Effect, take: u64) -> Arc<[Frame]> {
    let mut frames = mix_layers(effect, take);
    normalise(&mut frames, Decibels(effect.db));
    if effect.reverse {
        reverse(&mut frames, Decibels(effect.db - REVERSED_RANGE_DB));
    }
    frames.into()
}

/// Plays every layer to its end, and adds them up. The result is never empty.
fn mix_layers(effect: &Effect, take: u64) -> Vec<Frame> {
    let dt = (SAMPLE_RATE as f32).recip();
    let max_frames = (MAX_SECONDS / dt) as usize;
    let mut frames = vec![Frame::ZERO; max_frames];
    let mut end = 1;
    for (number, recipe) in (0..).zip(&effect.strikes) {
        let note = NoteParams {
            key: recipe.key,
            hold: recipe.hold * effect.length,
            gain: Decibels(recipe.db).as_amplitude(),
            pan: 0.0,
            pitch_scale: semitones_to_ratio(effect.semitones),
            time_scale: effect.length,
        };
        let seed = (take << 32) | number;
        let mut voice = Voice::new(&recipe.layer, note, seed, dt);
        let mut index = (recipe.at * effect.length / dt) as usize + voice.delay_frames();
        while index < max_frames && !voice.finished() {
            let [left, right] = voice.next_chunk();
            for ((frame, left), right) in frames[index..].iter_mut().zip(left).zip(right) {
                *frame += Frame::new(left, right);
            }
            index = max_frames.min(index + CHUNK_FRAMES);
            end = end.max(index);
        }
    }
    frames.truncate(end);
    if end == max_frames {
        for (from_end, frame) in frames.iter_mut().rev().take(FADE_FRAMES).enumerate() {
            *frame *= from_end as f32 / FADE_FRAMES as f32;
        }
    }
    frames
}

/// Turns the frames round, starting from the last that is as loud as `floor`.
fn reverse(frames: &mut Vec<Frame>, floor: Decibels) {
    let floor = floor.as_amplitude();
    let is_heard = |frame: &Frame| frame.left.abs().max(frame.right.abs()) >= floor;
    frames.truncate(frames.iter().rposition(is_heard).unwrap_or(0) + 1);
    frames.reverse();
    for (index, frame) in frames.iter_mut().take(REVERSED_FADE_FRAMES).enumerate() {
        *frame *= index as f32 / REVERSED_FADE_FRAMES as f32;
    }
}

/// Scales the frames so that their peak is at `level`.
fn normalise(frames: &mut [Frame], level: Decibels) {
    let peak = frames
        .iter()
        .map(|frame| frame.left.abs().max(frame.right.abs()))
        .fold(f32::EPSILON, f32::max);
    let gain = level.as_amplitude() / peak;
    for frame in frames {
        *frame *= gain;
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::sound::{FighterSounds, Sounds};
    use hindsight_data::{Problems, shipped};

    use super::*;

    #[test]
    fn every_sound_and_cry_of_every_fighter_starts_and_ends_at_zero_and_has_no_offset() {
        let library = shipped();
        let mut problems = Problems::default();
        let shared = Sounds::load(library.files(), &mut problems);
        for (id, source) in library.files().matching("fighters/", "/sounds.toml") {
            let own = FighterSounds::load(source, &shared, &mut problems);
            let effects = own.effects.iter().chain(&own.sounds).map(Sample::new);
            let samples: Vec<Sample> =
                effects.chain(Sample::of_cries(&own.voice.unwrap())).collect();
            for (number, sample) in samples.iter().enumerate() {
                let frames = &sample.takes[0];
                let offset =
                    frames.iter().map(|frame| frame.left).sum::<f32>() / frames.len() as f32;
                let ends = [frames[0].left, frames[frames.len() - 1].left];
                assert!(offset.abs() < 0.005, "{id} {number}: {offset}");
                assert!(ends[0].abs() < 0.05 && ends[1].abs() < 0.001, "{id} {number}: {ends:?}");
            }
        }
        assert!(problems.is_empty(), "{problems}");
    }
}
