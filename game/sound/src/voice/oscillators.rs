//! A voice's oscillators, which give its raw sound a chunk at a time.

use hindsight_data::sound::{Layer, Wave};
use kira::Frame;
use rand_pcg::Pcg32;

use super::waveform::{pulse, saw, sine, triangle, wrap};
use super::{
    CENTS_PER_SEMITONE, CHUNK_FRAMES, Chunk, MAX_FREQUENCY, STEPS, random_bipolar,
    semitones_to_ratio,
};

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

type Samples = [f32; CHUNK_FRAMES];

pub(super) struct Oscillators {
    wave: Wave,
    noise: Pcg32,
    /// Each oscillator's phase, in cycles. The metal wave has the most oscillators.
    phases: [f32; METAL_RATIOS.len()],
    fm_phases: [f32; 3],
    fm_ratio: f32,
    /// What the centre, left and right oscillators multiply the frequency by.
    detunes: [f32; 3],
}

impl Oscillators {
    pub(super) fn new(layer: &Layer, seed: u64) -> Self {
        let mut noise = Pcg32::new(seed, 0);
        // Only the first oscillator starts at zero. If all did, they would add up to a spike.
        let mut phases = [0.0; METAL_RATIOS.len()];
        for phase in &mut phases[1..] {
            *phase = random_bipolar(&mut noise).abs();
        }
        let detune = semitones_to_ratio(*layer.detune / CENTS_PER_SEMITONE);
        Self {
            wave: layer.wave,
            noise,
            phases,
            fm_phases: [phases[CENTRE], phases[LEFT], phases[RIGHT]],
            fm_ratio: layer.fm.map_or(0.0, |fm| *fm.ratio),
            detunes: [1.0, detune.recip(), detune],
        }
    }

    /// `frequency` is in cycles a sample, and the phase modulation's depth in cycles.
    pub(super) fn fill(&mut self, chunk: &mut Chunk, frequency: f32, fm_depth: f32) {
        let is_detuned = self.detunes[LEFT] != self.detunes[RIGHT];
        let mono = match self.wave {
            Wave::Noise => std::array::from_fn(|_| random_bipolar(&mut self.noise)),
            Wave::Metal => self.metal(frequency),
            _ if !is_detuned => self.pitched(CENTRE, frequency, fm_depth),
            _ => {
                let centre = self.pitched(CENTRE, frequency, fm_depth);
                let left = self.pitched(LEFT, frequency, fm_depth);
                let right = self.pitched(RIGHT, frequency, fm_depth);
                for (index, frame) in chunk.iter_mut().enumerate() {
                    frame.left = centre[index] * CENTRE_GAIN + left[index] * SIDE_GAIN;
                    frame.right = centre[index] * CENTRE_GAIN + right[index] * SIDE_GAIN;
                }
                return;
            }
        };
        for (frame, sample) in chunk.iter_mut().zip(mono) {
            *frame = Frame::from_mono(sample);
        }
    }

    fn metal(&mut self, frequency: f32) -> Samples {
        let mut sums = [0.0; CHUNK_FRAMES];
        for (phase, ratio) in self.phases.iter_mut().zip(METAL_RATIOS) {
            let frequency = (frequency * ratio).min(MAX_FREQUENCY);
            for (sum, phase) in sums.iter_mut().zip(advance(phase, frequency)) {
                *sum += pulse(phase, frequency, SQUARE_WIDTH) * METAL_ATTENUATION.recip();
            }
        }
        sums
    }

    fn pitched(&mut self, index: usize, frequency: f32, fm_depth: f32) -> Samples {
        let frequency = frequency * self.detunes[index];
        let mut phases = advance(&mut self.phases[index], frequency);
        if fm_depth > 0.0 {
            let modulator = advance(&mut self.fm_phases[index], frequency * self.fm_ratio);
            for (phase, modulator) in phases.iter_mut().zip(modulator) {
                *phase += fm_depth * sine(modulator);
            }
        }
        match self.wave {
            Wave::Triangle => shape(phases, triangle),
            Wave::Saw => shape(phases, |phase| saw(phase, frequency)),
            Wave::Square => shape(phases, |phase| pulse(phase, frequency, SQUARE_WIDTH)),
            Wave::Pulse => shape(phases, |phase| pulse(phase, frequency, PULSE_WIDTH)),
            Wave::Sine | Wave::Noise | Wave::Metal => shape(phases, sine),
        }
    }
}

/// Moves a phase on by a chunk, and returns its value at each sample.
fn advance(phase: &mut f32, frequency: f32) -> Samples {
    let start = *phase;
    *phase = wrap(start + frequency * CHUNK_FRAMES as f32);
    shape(STEPS, |steps| start + frequency * steps)
}

/// `array::map`, as a loop that the compiler turns into vector instructions.
fn shape(mut samples: Samples, function: impl Fn(f32) -> f32) -> Samples {
    for sample in &mut samples {
        *sample = function(*sample);
    }
    samples
}
