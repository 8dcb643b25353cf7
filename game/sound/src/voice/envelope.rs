//! A voice's level over time: an ADSR envelope.

use hindsight_data::sound::Layer;

use super::{MS_PER_SECOND, NoteParams};

/// An envelope ends at this level: -60 dB. It is subtracted throughout, so the last sample is zero.
const SILENT: f32 = 0.001;
/// Decay and release times are how long the level takes to fall to this: -40 dB.
const DECAYED: f32 = 0.01;
/// The decay stops here, which keeps a long note out of the denormal numbers, which are slow.
const DECAY_FLOOR: f32 = SILENT * SILENT;

/// A linear attack, an exponential decay to the sustain level, and an exponential release.
pub(super) struct Envelope {
    attack_seconds: f32,
    /// When the release begins.
    hold_seconds: f32,
    sustain: f32,
    decay_per_sample: f32,
    /// 1 for a layer that has no release, and rings out.
    release_per_sample: f32,
    /// The part of the level that has yet to decay.
    above_sustain: f32,
    release_gain: f32,
    finished: bool,
}

impl Envelope {
    pub(super) fn new(layer: &Layer, note: NoteParams, dt: f32) -> Self {
        let per_sample = |ms: f32| DECAYED.powf(dt * MS_PER_SECOND / (ms * note.time_scale));
        Self {
            attack_seconds: *layer.attack_ms / MS_PER_SECOND * note.time_scale,
            hold_seconds: note.hold,
            sustain: *layer.sustain,
            decay_per_sample: per_sample(*layer.decay_ms),
            release_per_sample: layer.release().map_or(1.0, per_sample),
            above_sustain: 1.0 - *layer.sustain,
            release_gain: 1.0,
            finished: false,
        }
    }

    pub(super) fn finished(&self) -> bool {
        self.finished
    }

    /// The level of the next sample, which is `age` seconds into the note.
    pub(super) fn next(&mut self, age: f32) -> f32 {
        if age >= self.attack_seconds && self.above_sustain > DECAY_FLOOR {
            self.above_sustain *= self.decay_per_sample;
        }
        if age >= self.hold_seconds {
            self.release_gain *= self.release_per_sample;
        }
        let level = (self.sustain + self.above_sustain) * self.release_gain - SILENT;
        self.finished = level <= 0.0;
        let attack = (age / self.attack_seconds).min(1.0);
        level.max(0.0) * attack
    }
}
