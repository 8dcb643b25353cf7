//! The synthesiser: one layer of a recipe, sounding one note.
//!
//! The signal runs oscillator, filter, envelope, drive, pan. Effects and music both use it.

use std::f32::consts::{PI, TAU};

use hindsight_data::sound::{Layer, Pass, Wave};
use kira::{Decibels, Frame, Panning};
use rand_core::Rng;
use rand_pcg::Pcg32;

/// Pitch and filter sweeps are worked out once in this many samples.
const CONTROL_SAMPLES: u32 = 16;
/// An envelope ends at this level. It is subtracted throughout, so the last sample is zero.
const SILENT: f32 = 0.001;
/// Decay and release times are how long the level takes to fall to this: 40 dB.
const DECAYED: f32 = 0.01;
const VIBRATO_HZ: f32 = 5.5;
/// Vibrato grows over this long, so short notes stay straight.
const VIBRATO_ONSET_SECONDS: f32 = 0.35;
/// Unrelated frequencies, whose square waves clash like a cymbal.
const METAL_RATIOS: [f32; 6] = [1.0, 1.447, 1.617, 1.927, 2.503, 2.664];
const PULSE_WIDTH: f32 = 0.25;

/// What a layer is asked to play.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    /// The MIDI note, for layers with no pitch of their own.
    pub key: f32,
    /// Seconds until the note is let go.
    pub hold: f32,
    pub gain: f32,
    pub pan: f32,
    /// Multiplies every frequency, the filter's too.
    pub pitch: f32,
    /// Multiplies every time.
    pub length: f32,
}

pub(crate) struct Voice {
    layer: Layer,
    stroke: Stroke,
    noise: Pcg32,
    /// Seconds since the layer began; negative while it waits to.
    age: f32,
    until_control: u32,
    phases: [f32; METAL_RATIOS.len()],
    fm_phases: [f32; 3],
    /// Cycles a sample.
    speed: f32,
    /// The phase modulation's depth, in cycles.
    fm_depth: f32,
    /// The pitch of the middle, left and right oscillators.
    detunes: [f32; 3],
    filter: Filter,
    envelope: Envelope,
    gain: Frame,
}

impl Voice {
    pub(crate) fn new(layer: &Layer, stroke: Stroke, seed: u64, dt: f32) -> Self {
        let mut noise = Pcg32::new(seed, 0);
        // Only the main oscillator starts at zero. The rest would otherwise pile up into a spike.
        let phases =
            std::array::from_fn(|index| if index == 0 { 0.0 } else { signed(&mut noise).abs() });
        let detune = ratio(*layer.detune / 100.0);
        let gain = Frame::from_mono(stroke.gain * Decibels(*layer.db).as_amplitude());
        Self {
            layer: *layer,
            stroke,
            noise,
            age: -*layer.at_ms / 1000.0 * stroke.length,
            until_control: 0,
            phases,
            fm_phases: [phases[0], phases[1], phases[2]],
            speed: 0.0,
            fm_depth: 0.0,
            detunes: [1.0, detune.recip(), detune],
            filter: Filter::default(),
            envelope: Envelope::new(layer, stroke, dt),
            gain: gain.panned(Panning(stroke.pan + *layer.pan)),
        }
    }

    pub(crate) fn finished(&self) -> bool {
        self.envelope.finished
    }

    /// The next sample, `dt` seconds after the last.
    pub(crate) fn next(&mut self, dt: f32) -> Frame {
        self.age += dt;
        if self.age < 0.0 || self.finished() {
            return Frame::ZERO;
        }
        if self.until_control == 0 {
            self.sweep(dt);
            self.until_control = CONTROL_SAMPLES;
        }
        self.until_control -= 1;

        let mut out = self.oscillate();
        if let Some(filter) = &self.layer.filter {
            out = self.filter.next(out, filter.pass);
        }
        out *= self.envelope.next(self.age);
        let drive = *self.layer.drive;
        if drive > 1.0 {
            out = Frame::new(saturate(out.left * drive), saturate(out.right * drive));
        }
        Frame::new(out.left * self.gain.left, out.right * self.gain.right)
    }

    /// Moves everything that glides: pitch, modulation and filter.
    fn sweep(&mut self, dt: f32) {
        let Self { layer, stroke, age, .. } = self;
        let remaining = |ms: f32| (-*age * 1000.0 / (ms * stroke.length)).exp();

        let vibrato = *layer.vibrato / 100.0
            * (*age / VIBRATO_ONSET_SECONDS).min(1.0)
            * sine(*age * VIBRATO_HZ);
        let bend = *layer.drop * remaining(*layer.drop_ms) + vibrato;
        let hz = layer
            .hz
            .map_or_else(|| 440.0 * ratio(stroke.key - 69.0 + bend), |hz| *hz * ratio(bend));
        self.speed = (hz * *layer.ratio * stroke.pitch * dt).min(0.45);

        if let Some(fm) = &layer.fm {
            self.fm_depth = *fm.depth * remaining(*fm.ms) / TAU;
        }
        if let Some(filter) = &layer.filter {
            let sweep =
                filter.from_hz.map_or(1.0, |from| (*from / *filter.hz).powf(remaining(*filter.ms)));
            self.filter.tune(*filter.hz * sweep * stroke.pitch * dt, *filter.q);
        }
    }

    fn oscillate(&mut self) -> Frame {
        match self.layer.wave {
            Wave::Noise => Frame::from_mono(signed(&mut self.noise)),
            Wave::Metal => {
                let mut sum = 0.0;
                for (phase, ratio) in self.phases.iter_mut().zip(METAL_RATIOS) {
                    let speed = (self.speed * ratio).min(0.45);
                    sum += pulse(advance(phase, speed), speed, 0.5);
                }
                Frame::from_mono(sum / 3.0)
            }
            _ if *self.layer.detune == 0.0 => Frame::from_mono(self.oscillator(0)),
            _ => {
                let middle = self.oscillator(0) * 0.75;
                Frame::new(middle + self.oscillator(1) * 0.5, middle + self.oscillator(2) * 0.5)
            }
        }
    }

    fn oscillator(&mut self, index: usize) -> f32 {
        let speed = self.speed * self.detunes[index];
        let mut phase = advance(&mut self.phases[index], speed);
        if let Some(fm) = &self.layer.fm {
            phase = wrap(
                phase
                    + self.fm_depth * sine(advance(&mut self.fm_phases[index], speed * *fm.ratio)),
            );
        }
        match self.layer.wave {
            Wave::Triangle => 4.0 * (wrap(phase + 0.75) - 0.5).abs() - 1.0,
            Wave::Saw => saw(phase, speed),
            Wave::Square => pulse(phase, speed, 0.5),
            Wave::Pulse => pulse(phase, speed, PULSE_WIDTH),
            Wave::Sine | Wave::Noise | Wave::Metal => sine(phase),
        }
    }
}

/// A straight attack, then exponential decay to the sustain level, and release.
struct Envelope {
    attack: f32,
    hold: f32,
    sustain: f32,
    decay: f32,
    release: f32,
    decaying: f32,
    releasing: f32,
    finished: bool,
}

impl Envelope {
    fn new(layer: &Layer, stroke: Stroke, dt: f32) -> Self {
        let per_sample = |ms: f32| DECAYED.powf(dt * 1000.0 / (ms * stroke.length));
        Self {
            attack: *layer.attack_ms / 1000.0 * stroke.length,
            hold: stroke.hold,
            sustain: *layer.sustain,
            decay: per_sample(*layer.decay_ms),
            release: layer.release().map_or(1.0, per_sample),
            decaying: 1.0 - *layer.sustain,
            releasing: 1.0,
            finished: false,
        }
    }

    fn next(&mut self, age: f32) -> f32 {
        // The floor keeps a long note's decay out of the denormal numbers, which are slow.
        if age >= self.attack && self.decaying > SILENT * SILENT {
            self.decaying *= self.decay;
        }
        if age >= self.hold {
            self.releasing *= self.release;
        }
        let level = (self.sustain + self.decaying) * self.releasing - SILENT;
        self.finished = level <= 0.0;
        level.max(0.0) * (age / self.attack).min(1.0)
    }
}

/// A state-variable filter with trapezoidal integrators, which stays stable however fast it sweeps.
#[derive(Default)]
struct Filter {
    gain: f32,
    damping: f32,
    scale: f32,
    band: Frame,
    low: Frame,
}

impl Filter {
    fn tune(&mut self, cycles_per_sample: f32, q: f32) {
        self.gain = (PI * cycles_per_sample.min(0.45)).tan();
        self.damping = q.recip();
        self.scale = (1.0 + self.gain * (self.gain + self.damping)).recip();
    }

    fn next(&mut self, input: Frame, pass: Pass) -> Frame {
        let high = (input - self.band * (self.gain + self.damping) - self.low) * self.scale;
        let band = high * self.gain + self.band;
        let low = band * self.gain + self.low;
        self.band = high * self.gain + band;
        self.low = band * self.gain + low;
        match pass {
            Pass::Low => low,
            Pass::Band => band * self.damping,
            Pass::High => high,
        }
    }
}

/// The frequency ratio of an interval.
pub(crate) fn ratio(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

/// A random number from -1 to 1.
pub(crate) fn signed(random: &mut Pcg32) -> f32 {
    random.next_u32() as i32 as f32 / -(i32::MIN as f32)
}

/// The fraction of a cycle, from 0 to 1. `floor` would be a library call on plain x86-64.
fn wrap(cycles: f32) -> f32 {
    let fraction = cycles - cycles as i32 as f32;
    if fraction < 0.0 { fraction + 1.0 } else { fraction }
}

fn advance(phase: &mut f32, speed: f32) -> f32 {
    *phase = wrap(*phase + speed);
    *phase
}

/// A parabola bent toward a sine, within 0.1%.
fn sine(cycles: f32) -> f32 {
    let x = 1.0 - 2.0 * wrap(cycles);
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A saw whose jump is spread over two samples, which removes most aliasing.
fn saw(phase: f32, speed: f32) -> f32 {
    let correction = if phase < speed {
        (1.0 - phase / speed).powi(2)
    } else if phase > 1.0 - speed {
        -(1.0 - (1.0 - phase) / speed).powi(2)
    } else {
        0.0
    };
    // Falling, so that it is in phase with a sine layered under it.
    1.0 - 2.0 * phase - correction
}

fn pulse(phase: f32, speed: f32, width: f32) -> f32 {
    saw(phase, speed) - saw(wrap(phase + width), speed)
}

/// Rounds a wave off smoothly as it nears 1.
fn saturate(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}
