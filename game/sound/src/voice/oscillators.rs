//! A voice's oscillators, which give its raw sound a chunk at a time.

use hindsight_data::sound::{Layer, Wave};
use rand_pcg::Pcg32;

use super::waveform::{pulse, saw, sine, triangle, wrap};
use super::{
    CENTS_PER_SEMITONE, CHUNK_FRAMES, MAX_FREQUENCY, STEPS, Samples, random_bipolar,
    semitones_to_ratio, shape,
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

    /// Only a detuned layer differs from left to right.
    pub(super) fn is_stereo(&self) -> bool {
        !matches!(self.wave, Wave::Noise | Wave::Metal) && self.detunes[LEFT] != self.detunes[RIGHT]
    }

    /// `frequency` is in cycles a sample, and the phase modulation's depth in cycles.
    pub(super) fn mono(&mut self, frequency: f32, fm_depth: f32) -> Samples {
        match self.wave {
            Wave::Noise => std::array::from_fn(|_| random_bipolar(&mut self.noise)),
            Wave::Metal => self.metal(frequency),
            _ => self.pitched(CENTRE, frequency, fm_depth),
        }
    }

    pub(super) fn stereo(&mut self, frequency: f32, fm_depth: f32) -> [Samples; 2] {
        let centre = self.pitched(CENTRE, frequency, fm_depth);
        let mut sides =
            [self.pitched(LEFT, frequency, fm_depth), self.pitched(RIGHT, frequency, fm_depth)];
        for side in &mut sides {
            for (sample, centre) in side.iter_mut().zip(centre) {
                *sample = centre * CENTRE_GAIN + *sample * SIDE_GAIN;
            }
        }
        sides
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
