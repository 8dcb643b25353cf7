//! The synthesiser: a voice is one layer of an effect or an instrument, playing one note.
//!
//! The signal goes through oscillator, filter, envelope, drive and pan, in that order. Fighters'
//! cries come from `speech`, which is built from the same parts.
//!
//! Music is synthesised on the audio thread, some thirty voices at once, so speed matters. A voice
//! makes a short chunk at a time: each choice is then made once for all its samples, and each stage
//! is a plain loop that the compiler turns into vector instructions.

mod envelope;
mod filter;
mod oscillators;
mod phones;
mod speech;
mod sweep;
mod waveform;

use std::f32::consts::TAU;

use envelope::Envelope;
pub(crate) use filter::Filter;
use hindsight_data::sound::Layer;
use kira::{Decibels, Frame, Panning};
use oscillators::Oscillators;
use rand_core::Rng;
use rand_pcg::Pcg32;
pub(crate) use speech::say;
use sweep::Sweep;
use waveform::sine;

/// Pitch and filter sweeps move once in this many samples.
pub(crate) const CHUNK_FRAMES: usize = 16;
/// One channel of a chunk.
pub(crate) type Samples = [f32; CHUNK_FRAMES];
/// How many samples each of a chunk's is after the last of the chunk before.
const STEPS: Samples = [1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15., 16.];

/// The highest frequency, in cycles a sample. It is a little under the Nyquist limit of 0.5.
const MAX_FREQUENCY: f32 = 0.45;
const MS_PER_SECOND: f32 = 1000.0;
const CENTS_PER_SEMITONE: f32 = 100.0;
const SEMITONES_PER_OCTAVE: f32 = 12.0;
/// Concert pitch, and its MIDI note.
const A4_HZ: f32 = 440.0;
const A4_KEY: f32 = 69.0;
const VIBRATO_HZ: f32 = 5.5;
/// Vibrato grows over this long, so short notes have almost none.
const VIBRATO_ONSET_SECONDS: f32 = 0.35;

/// The note that a layer is asked to play.
#[derive(Clone, Copy)]
pub(crate) struct NoteParams {
    /// The MIDI note, for layers with no pitch of their own.
    pub key: f32,
    /// Seconds until the note is released.
    pub hold: f32,
    pub gain: f32,
    pub pan: f32,
    /// Multiplies every frequency, the filter's too.
    pub pitch_scale: f32,
    /// Multiplies every duration of the layer.
    pub time_scale: f32,
}

pub(crate) struct Voice {
    layer: Layer,
    dt: f32,
    /// How many frames after its note the first chunk belongs.
    delay_frames: usize,
    /// Seconds from the layer's beginning to the next chunk's first sample.
    age: f32,
    /// Where the pitch and the cutoff settle, in cycles a sample.
    frequency: f32,
    cutoff: f32,
    /// In semitones.
    drop: Sweep,
    /// In cycles.
    fm_depth: Sweep,
    /// In octaves.
    cutoff_sweep: Sweep,
    oscillators: Oscillators,
    filter: Filter,
    envelope: Envelope,
    gain: Frame,
}

impl Voice {
    pub(crate) fn new(layer: &Layer, note: NoteParams, seed: u64, dt: f32) -> Self {
        let seconds = |ms: f32| ms / MS_PER_SECOND * note.time_scale;
        let sweep = |offset, ms| Sweep::new(offset, seconds(ms), dt, CHUNK_FRAMES as f32 * dt);
        let hz = layer.hz.map_or(A4_HZ * semitones_to_ratio(note.key - A4_KEY), |hz| *hz);
        let gain = Frame::from_mono(note.gain * Decibels(*layer.db).as_amplitude());
        let mut voice = Self {
            layer: *layer,
            dt,
            delay_frames: (seconds(*layer.at_ms) / dt).round() as usize,
            age: dt,
            frequency: hz * *layer.ratio * note.pitch_scale * dt,
            cutoff: 0.0,
            drop: sweep(*layer.drop, *layer.drop_ms),
            fm_depth: layer.fm.map(|fm| sweep(*fm.depth / TAU, *fm.ms)).unwrap_or_default(),
            cutoff_sweep: Sweep::default(),
            oscillators: Oscillators::new(layer, seed),
            filter: Filter::default(),
            envelope: Envelope::new(layer, note, dt),
            gain: gain.panned(Panning(note.pan + *layer.pan)),
        };
        if let Some(filter) = &layer.filter {
            voice.cutoff = *filter.hz * note.pitch_scale * dt;
            voice.filter.tune(voice.cutoff, *filter.q);
            if let Some(from_hz) = filter.from_hz {
                voice.cutoff_sweep = sweep((*from_hz / *filter.hz).log2(), *filter.ms);
            }
        }
        voice
    }

    pub(crate) fn delay_frames(&self) -> usize {
        self.delay_frames
    }

    pub(crate) fn finished(&self) -> bool {
        self.envelope.finished()
    }

    /// The left channel and the right.
    pub(crate) fn next_chunk(&mut self) -> [Samples; 2] {
        let (frequency, fm_depth) = (self.next_frequency(), self.fm_depth.next());
        let [left, right] = if self.oscillators.is_stereo() {
            let mut channels = self.oscillators.stereo(frequency, fm_depth);
            self.process(&mut channels);
            channels
        } else {
            let mut channels = [self.oscillators.mono(frequency, fm_depth)];
            self.process(&mut channels);
            [channels[0]; 2]
        };
        self.age += CHUNK_FRAMES as f32 * self.dt;
        [
            shape(left, |sample| sample * self.gain.left),
            shape(right, |sample| sample * self.gain.right),
        ]
    }

    /// Applies the filter, the envelope and the drive.
    fn process<const N: usize>(&mut self, channels: &mut [Samples; N]) {
        if let Some(filter) = &self.layer.filter {
            let octaves = self.cutoff_sweep.next();
            if octaves != 0.0 {
                self.filter.tune(self.cutoff * octaves.exp2(), *filter.q);
            }
            self.filter.process(channels, filter.pass);
        }
        let levels = self.envelope.next(self.age);
        let drive = *self.layer.drive;
        for samples in channels {
            for (sample, level) in samples.iter_mut().zip(levels) {
                *sample *= level;
            }
            if drive > 1.0 {
                *samples = shape(*samples, |sample| soft_clip(sample * drive));
            }
        }
    }

    fn next_frequency(&mut self) -> f32 {
        let mut bend = self.drop.next();
        if *self.layer.vibrato > 0.0 {
            let onset = (self.age / VIBRATO_ONSET_SECONDS).min(1.0);
            bend += *self.layer.vibrato / CENTS_PER_SEMITONE * onset * sine(self.age * VIBRATO_HZ);
        }
        let ratio = if bend == 0.0 { 1.0 } else { semitones_to_ratio(bend) };
        (self.frequency * ratio).min(MAX_FREQUENCY)
    }
}

/// The frequency ratio of an interval: 2 for 12 semitones.
pub(crate) fn semitones_to_ratio(semitones: f32) -> f32 {
    (semitones / SEMITONES_PER_OCTAVE).exp2()
}

/// A random number from -1 to 1.
pub(crate) fn random_bipolar(random: &mut Pcg32) -> f32 {
    random.next_u32() as i32 as f32 / -(i32::MIN as f32)
}

/// Leaves a quiet sample as it is, and keeps a loud one between -1 and 1.
fn soft_clip(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}

/// `array::map`, as a loop that the compiler turns into vector instructions.
fn shape(mut samples: Samples, function: impl Fn(f32) -> f32) -> Samples {
    for sample in &mut samples {
        *sample = function(*sample);
    }
    samples
}
