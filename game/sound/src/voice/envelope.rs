//! A voice's level over time: an ADSR envelope.

use hindsight_data::sound::Layer;

use super::{CHUNK_FRAMES, MS_PER_SECOND, NoteParams, STEPS, Samples, shape};

/// An envelope ends at this level: -60 dB. It is subtracted throughout, so the last sample is zero.
const SILENT: f32 = 0.001;
/// Decay and release times are how long the level takes to fall to this: -40 dB.
const DECAYED: f32 = 0.01;
/// The decay stops here, which keeps a long note out of the denormal numbers, which are slow.
const DECAY_FLOOR: f32 = SILENT * SILENT;

/// A linear attack, an exponential decay to the sustain level, and an exponential release. The curves
/// are worked out at the end of each chunk, and joined by straight lines.
pub(super) struct Envelope {
    dt: f32,
    attack_seconds: f32,
    /// When the release begins.
    hold_seconds: f32,
    sustain: f32,
    decay_per_chunk: f32,
    /// 1 for a layer that has no release, and rings out.
    release_per_chunk: f32,
    /// The part of the level that has yet to decay.
    above_sustain: f32,
    release_gain: f32,
    /// At the end of the last chunk, leaving the attack aside.
    level: f32,
}

impl Envelope {
    pub(super) fn new(layer: &Layer, note: NoteParams, dt: f32) -> Self {
        let chunk_ms = CHUNK_FRAMES as f32 * dt * MS_PER_SECOND;
        let per_chunk = |ms: f32| DECAYED.powf(chunk_ms / (ms * note.time_scale));
        Self {
            dt,
            attack_seconds: *layer.attack_ms / MS_PER_SECOND * note.time_scale,
            hold_seconds: note.hold,
            sustain: *layer.sustain,
            decay_per_chunk: per_chunk(*layer.decay_ms),
            release_per_chunk: layer.release().map_or(1.0, per_chunk),
            above_sustain: 1.0 - *layer.sustain,
            release_gain: 1.0,
            level: 1.0 - SILENT,
        }
    }

    pub(super) fn finished(&self) -> bool {
        self.level == 0.0
    }

    /// The levels of the next chunk, whose first sample is `age` seconds into the note.
    pub(super) fn next(&mut self, age: f32) -> Samples {
        if self.above_sustain > DECAY_FLOOR {
            self.above_sustain *= self.fall(self.decay_per_chunk, age - self.attack_seconds);
        }
        self.release_gain *= self.fall(self.release_per_chunk, age - self.hold_seconds);
        let before = self.level;
        self.level = ((self.sustain + self.above_sustain) * self.release_gain - SILENT).max(0.0);

        let slope = (self.level - before) / CHUNK_FRAMES as f32;
        let level = |steps: f32| before + slope * steps;
        if age < self.attack_seconds {
            let attack = |steps: f32| (age + (steps - 1.0) * self.dt) / self.attack_seconds;
            shape(STEPS, |steps| level(steps) * attack(steps).min(1.0))
        } else {
            shape(STEPS, level)
        }
    }

    /// What a stage that began `seconds` before this chunk multiplies the level by. If that is
    /// negative, the stage begins during the chunk or after it.
    fn fall(&self, per_chunk: f32, seconds: f32) -> f32 {
        let chunk_seconds = CHUNK_FRAMES as f32 * self.dt;
        if seconds >= 0.0 {
            per_chunk
        } else if seconds <= -chunk_seconds {
            1.0
        } else {
            per_chunk.powf(1.0 + seconds / chunk_seconds)
        }
    }
}
