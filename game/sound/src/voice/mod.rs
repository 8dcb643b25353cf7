//! The synthesiser: a voice is one layer of an effect or an instrument, playing one note.
//!
//! The signal goes through oscillator, filter, envelope, drive and pan, in that order. Fighters'
//! cries come from `speech`, which is built from the same parts.

mod envelope;
mod filter;
mod phones;
mod speech;
mod waveform;

use std::f32::consts::TAU;

use envelope::Envelope;
use filter::Filter;
use hindsight_data::sound::{Layer, Wave};
use kira::{Decibels, Frame, Panning};
use rand_core::Rng;
use rand_pcg::Pcg32;
pub(crate) use speech::say;
use waveform::{advance, pulse, saw, sine, triangle, wrap};

/// Pitch and filter sweeps are worked out once in this many samples.
const CONTROL_PERIOD: u32 = 16;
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
/// Unrelated frequencies, whose square waves clash like a cymbal.
const METAL_RATIOS: [f32; 6] = [1.0, 1.447, 1.617, 1.927, 2.503, 2.664];
/// The sum of those waves is divided by this, to be about as loud as one.
const METAL_ATTENUATION: f32 = 3.0;
/// The duty cycles of the square and pulse waves.
const SQUARE_WIDTH: f32 = 0.5;
const PULSE_WIDTH: f32 = 0.25;

/// The oscillators of a detuned layer. Any other pitched layer uses only the centre one.
const CENTRE: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
/// How they are mixed into each channel.
const CENTRE_GAIN: f32 = 0.75;
const SIDE_GAIN: f32 = 0.5;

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
    note: NoteParams,
    noise: Pcg32,
    /// Seconds since the layer began; negative while it waits to.
    age: f32,
    samples_until_control: u32,
    /// Each oscillator's phase, in cycles. The metal wave has the most oscillators.
    phases: [f32; METAL_RATIOS.len()],
    fm_phases: [f32; 3],
    /// In cycles a sample.
    frequency: f32,
    /// The phase modulation's depth, in cycles.
    fm_depth: f32,
    /// What the centre, left and right oscillators multiply the frequency by.
    detunes: [f32; 3],
    filter: Filter,
    envelope: Envelope,
    gain: Frame,
}

impl Voice {
    pub(crate) fn new(layer: &Layer, note: NoteParams, seed: u64, dt: f32) -> Self {
        let mut noise = Pcg32::new(seed, 0);
        // Only the first oscillator starts at zero. If all did, they would add up to a spike.
        let mut phases = [0.0; METAL_RATIOS.len()];
        for phase in &mut phases[1..] {
            *phase = random_bipolar(&mut noise).abs();
        }
        let detune = semitones_to_ratio(*layer.detune / CENTS_PER_SEMITONE);
        let gain = Frame::from_mono(note.gain * Decibels(*layer.db).as_amplitude());
        Self {
            layer: *layer,
            note,
            noise,
            age: -*layer.at_ms / MS_PER_SECOND * note.time_scale,
            samples_until_control: 0,
            phases,
            fm_phases: [phases[CENTRE], phases[LEFT], phases[RIGHT]],
            frequency: 0.0,
            fm_depth: 0.0,
            detunes: [1.0, detune.recip(), detune],
            filter: Filter::default(),
            envelope: Envelope::new(layer, note, dt),
            gain: gain.panned(Panning(note.pan + *layer.pan)),
        }
    }

    pub(crate) fn finished(&self) -> bool {
        self.envelope.finished()
    }

    /// The next sample, `dt` seconds after the last.
    pub(crate) fn next(&mut self, dt: f32) -> Frame {
        self.age += dt;
        if self.age < 0.0 || self.finished() {
            return Frame::ZERO;
        }
        if self.samples_until_control == 0 {
            self.update_controls(dt);
            self.samples_until_control = CONTROL_PERIOD;
        }
        self.samples_until_control -= 1;

        let mut out = self.mix_oscillators();
        if let Some(filter) = &self.layer.filter {
            out = self.filter.next(out, filter.pass);
        }
        out *= self.envelope.next(self.age);
        let drive = *self.layer.drive;
        if drive > 1.0 {
            out = Frame::new(soft_clip(out.left * drive), soft_clip(out.right * drive));
        }
        Frame::new(out.left * self.gain.left, out.right * self.gain.right)
    }

    /// Moves everything that sweeps: the pitch, the modulation's depth and the filter's cutoff.
    fn update_controls(&mut self, dt: f32) {
        let (layer, note, age) = (&self.layer, self.note, self.age);
        // The share that is left of a sweep with this time constant.
        let remaining = |ms: f32| (-age * MS_PER_SECOND / (ms * note.time_scale)).exp();

        let onset = (age / VIBRATO_ONSET_SECONDS).min(1.0);
        let vibrato = *layer.vibrato / CENTS_PER_SEMITONE * onset * sine(age * VIBRATO_HZ);
        let bend = *layer.drop * remaining(*layer.drop_ms) + vibrato;
        let hz = match layer.hz {
            Some(hz) => *hz * semitones_to_ratio(bend),
            None => A4_HZ * semitones_to_ratio(note.key - A4_KEY + bend),
        };
        self.frequency = (hz * *layer.ratio * note.pitch_scale * dt).min(MAX_FREQUENCY);

        if let Some(fm) = &layer.fm {
            self.fm_depth = *fm.depth * remaining(*fm.ms) / TAU;
        }
        if let Some(filter) = &layer.filter {
            let sweep = match filter.from_hz {
                Some(from_hz) => (*from_hz / *filter.hz).powf(remaining(*filter.ms)),
                None => 1.0,
            };
            self.filter.tune(*filter.hz * sweep * note.pitch_scale * dt, *filter.q);
        }
    }

    fn mix_oscillators(&mut self) -> Frame {
        match self.layer.wave {
            Wave::Noise => Frame::from_mono(random_bipolar(&mut self.noise)),
            Wave::Metal => Frame::from_mono(self.metal()),
            Wave::Sine | Wave::Triangle | Wave::Saw | Wave::Square | Wave::Pulse => {
                let centre = self.oscillator(CENTRE);
                if *self.layer.detune == 0.0 {
                    return Frame::from_mono(centre);
                }
                let left = centre * CENTRE_GAIN + self.oscillator(LEFT) * SIDE_GAIN;
                let right = centre * CENTRE_GAIN + self.oscillator(RIGHT) * SIDE_GAIN;
                Frame::new(left, right)
            }
        }
    }

    fn metal(&mut self) -> f32 {
        let mut sum = 0.0;
        for (phase, ratio) in self.phases.iter_mut().zip(METAL_RATIOS) {
            let frequency = (self.frequency * ratio).min(MAX_FREQUENCY);
            sum += pulse(advance(phase, frequency), frequency, SQUARE_WIDTH);
        }
        sum / METAL_ATTENUATION
    }

    fn oscillator(&mut self, index: usize) -> f32 {
        let frequency = self.frequency * self.detunes[index];
        let mut phase = advance(&mut self.phases[index], frequency);
        if let Some(fm) = &self.layer.fm {
            let modulator = sine(advance(&mut self.fm_phases[index], frequency * *fm.ratio));
            phase = wrap(phase + self.fm_depth * modulator);
        }
        match self.layer.wave {
            Wave::Triangle => triangle(phase),
            Wave::Saw => saw(phase, frequency),
            Wave::Square => pulse(phase, frequency, SQUARE_WIDTH),
            Wave::Pulse => pulse(phase, frequency, PULSE_WIDTH),
            Wave::Sine | Wave::Noise | Wave::Metal => sine(phase),
        }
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
