//! Synthesises a cry with the source and filter model of speech.
//!
//! ```text
//! vocal folds ─┬─ formant 1 ─ … ─ formant 9 ─┬─ out
//! breath ──────┘                             │
//! hiss ─────────── band-pass ────────────────┘
//! ```
//!
//! The folds give the pitch. The formants, which are the resonances of the mouth, give the vowel.
//! Every control glides toward its target, as a mouth does, which joins the phones into a word.

use std::f32::consts::TAU;

use hindsight_data::sound::{Pass, Syllable, Throat};
use kira::{Decibels, Frame};
use rand_pcg::Pcg32;

use super::filter::Filter;
use super::phones::{Phone, spell};
use super::waveform::{saw, sine};
use super::{
    CENTS_PER_SEMITONE, CHUNK_FRAMES, MS_PER_SECOND, VIBRATO_HZ, VIBRATO_ONSET_SECONDS,
    random_bipolar, semitones_to_ratio,
};
use crate::SAMPLE_RATE;

const DT: f32 = 1.0 / SAMPLE_RATE as f32;
/// The time between two updates of the controls.
const CONTROL_SECONDS: f32 = CHUNK_FRAMES as f32 * DT;

/// Only the first three formants change with the vowel. Each of the rest lifts those below it, so
/// with too few a voice is muffled.
const FORMANTS: usize = 9;
/// A relaxed mouth's formants.
const RESTING_FORMANTS: [f32; FORMANTS] =
    [500.0, 1500.0, 2500.0, 3400.0, 4400.0, 5500.0, 6500.0, 7500.0, 8500.0];
const BANDWIDTHS_HZ: [f32; FORMANTS] =
    [110.0, 130.0, 190.0, 280.0, 380.0, 500.0, 650.0, 800.0, 1000.0];
/// A raised voice is brighter than speech. Above this frequency it gains 6 dB an octave.
const EMPHASIS_HZ: f32 = 2000.0;
/// On a high note the jaw opens to keep the first formant above the pitch, and so the second above
/// the first, by at least this ratio.
const MIN_FORMANT_RATIO: f32 = 1.2;
const HISS_Q: f32 = 2.0;

/// The time in which each kind of control covers two thirds of the way to its target.
const PITCH_SECONDS: f32 = 0.012;
const LEVEL_SECONDS: f32 = 0.009;
/// The silence after the last syllable, in which the levels fall by over 70 dB.
const TAIL_SECONDS: f32 = 0.08;

/// The share of a cycle for which the folds are open, in a pressed voice and in a breathy one.
const OPEN_SHARES: [f32; 2] = [0.4, 0.8];
/// How far one cycle's pitch differs from the next, in a clear voice and in a growl. With none, a
/// voice sounds like an organ.
const JITTERS: [f32; 2] = [0.008, 0.05];
/// The same for its level.
const SHIMMERS: [f32; 2] = [0.05, 0.3];
/// In a growl, every second cycle is weaker by this much, which adds a tone an octave below.
const GROWL_DEPTH: f32 = 0.6;
/// The levels of the noises beside that of the folds: in "h", in a breathy vowel, and in "s".
const ASPIRATION_GAIN: f32 = 0.2;
const BREATH_GAIN: f32 = 0.4;
const HISS_GAIN: f32 = 0.6;

/// The samples of a cry, at no particular level. The result is never empty.
pub(crate) fn say(throat: &Throat, syllables: &[Syllable], seed: u64) -> Vec<Frame> {
    let mut tract = VocalTract::new(throat, seed);
    let mut frames = Vec::new();
    for syllable in syllables {
        let seconds = *syllable.ms / MS_PER_SECOND;
        let mut age = 0.0;
        for (phone, length) in spell(syllable) {
            for _ in 0..(length / CONTROL_SECONDS).round() as usize {
                let progress = age / seconds;
                let onset = (age / VIBRATO_ONSET_SECONDS).min(1.0);
                let vibrato = *throat.vibrato / CENTS_PER_SEMITONE * onset * sine(age * VIBRATO_HZ);
                let level = Decibels(*syllable.db - *syllable.fade * progress).as_amplitude();
                tract.glide(&phone, pitch_at(syllable, progress) + vibrato, level);
                frames.extend((0..CHUNK_FRAMES).map(|_| tract.next()));
                age += CONTROL_SECONDS;
            }
        }
    }
    for _ in 0..(TAIL_SECONDS / CONTROL_SECONDS) as usize {
        tract.glide(&Phone::SILENCE, tract.semitones, 0.0);
        frames.extend((0..CHUNK_FRAMES).map(|_| tract.next()));
    }
    frames
}

/// The pitch at `progress` through a syllable, whose pitches are evenly spaced over it.
fn pitch_at(syllable: &Syllable, progress: f32) -> f32 {
    let Some(last) = syllable.pitch.len().checked_sub(1) else { return 0.0 };
    let position = progress.min(1.0) * last as f32;
    let from = position as usize;
    blend([*syllable.pitch[from], *syllable.pitch[last.min(from + 1)]], position.fract())
}

fn blend([from, to]: [f32; 2], share: f32) -> f32 {
    from + (to - from) * share
}

/// The vocal folds and the mouth.
struct VocalTract {
    throat: Throat,
    noise: Pcg32,

    // The controls.
    semitones: f32,
    formants: [f32; FORMANTS],
    voicing: f32,
    aspiration: f32,
    hiss: f32,

    // The cycle of the folds that is under way.
    /// In cycles a sample, before jitter.
    frequency: f32,
    phase: f32,
    jitter: f32,
    strength: f32,
    is_weak_cycle: bool,

    last_buzz: f32,
    resonators: [Filter; FORMANTS],
    hiss_filter: Filter,
}

impl VocalTract {
    fn new(throat: &Throat, seed: u64) -> VocalTract {
        VocalTract {
            throat: *throat,
            noise: Pcg32::new(seed, 0),
            semitones: 0.0,
            formants: RESTING_FORMANTS,
            voicing: 0.0,
            aspiration: 0.0,
            hiss: 0.0,
            frequency: 0.0,
            phase: 0.0,
            jitter: 1.0,
            strength: 1.0,
            is_weak_cycle: false,
            last_buzz: 0.0,
            resonators: Default::default(),
            hiss_filter: Filter::default(),
        }
    }

    /// Moves every control one period's worth toward `phone`.
    fn glide(&mut self, phone: &Phone, semitones: f32, level: f32) {
        let approach = |control: &mut f32, target: f32, seconds: f32| {
            *control = blend([*control, target], CONTROL_SECONDS / seconds);
        };
        approach(&mut self.semitones, semitones, PITCH_SECONDS);
        approach(&mut self.voicing, phone.voicing * level, LEVEL_SECONDS);
        approach(&mut self.aspiration, phone.aspiration * level, LEVEL_SECONDS);
        approach(&mut self.hiss, phone.hiss * level, LEVEL_SECONDS);
        for (formant, target) in self.formants.iter_mut().zip(phone.formants.into_iter().flatten())
        {
            approach(formant, target, phone.glide_seconds);
        }

        let hz = *self.throat.hz * semitones_to_ratio(self.semitones);
        self.frequency = hz * DT;
        let scale = *self.throat.formants;
        let mut below = hz;
        for (index, resonator) in self.resonators.iter_mut().enumerate() {
            let formant = (self.formants[index] * scale).max(below * MIN_FORMANT_RATIO);
            resonator.tune(formant * DT, formant / (BANDWIDTHS_HZ[index] * scale));
            below = formant;
        }
        // A hiss keeps its frequency as it dies away under the next phone.
        if phone.hiss > 0.0 {
            self.hiss_filter.tune(phone.hiss_hz * scale * DT, HISS_Q);
        }
    }

    fn next(&mut self) -> Frame {
        let (buzz, is_open) = self.next_of_folds();
        let emphasis = (buzz - self.last_buzz) / (TAU * EMPHASIS_HZ * DT);
        self.last_buzz = buzz;
        // Air gets past the folds mostly while they are open, which binds the noise to the tone.
        let leak = if is_open { *self.throat.breath * self.voicing * BREATH_GAIN } else { 0.0 };
        let air = random_bipolar(&mut self.noise) * (self.aspiration * ASPIRATION_GAIN + leak);
        let mut voiced = (buzz + emphasis) * self.voicing + air;
        for resonator in &mut self.resonators {
            [voiced] = resonator.next([voiced], Pass::Low);
        }
        let [hiss] = self.hiss_filter.next([random_bipolar(&mut self.noise)], Pass::Band);
        Frame::from_mono(voiced + hiss * self.hiss * HISS_GAIN)
    }

    /// The next sample of the folds, and whether they are open.
    fn next_of_folds(&mut self) -> (f32, bool) {
        let frequency = self.frequency * self.jitter;
        self.phase += frequency;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.start_cycle();
        }
        let open_share = blend(OPEN_SHARES, *self.throat.breath);
        let open = (self.phase - (1.0 - open_share)).max(0.0) / open_share;
        // The air flows as t² - t³ while the folds are open, and the ear hears that flow's slope.
        let slope = 2.0 * open - 3.0 * open * open;
        // The folds snap shut with half the jump of a saw, so half of its smoothing stops aliasing.
        let smoothing = (saw(self.phase, frequency) - (1.0 - 2.0 * self.phase)) / 2.0;
        ((slope + smoothing) * self.strength, open > 0.0)
    }

    fn start_cycle(&mut self) {
        let rasp = *self.throat.rasp;
        self.is_weak_cycle = !self.is_weak_cycle;
        self.jitter = 1.0 + random_bipolar(&mut self.noise) * blend(JITTERS, rasp);
        self.strength = 1.0 + random_bipolar(&mut self.noise) * blend(SHIMMERS, rasp);
        if self.is_weak_cycle {
            self.strength *= 1.0 - GROWL_DEPTH * rasp;
        }
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::sound::{FighterSounds, Sounds};
    use hindsight_data::{Problems, Source};

    use super::*;

    /// The frequency, between 200 and 1,200 Hz, of the strongest harmonic of a steady vowel at 50 Hz.
    fn first_formant(vowel: char, formants: f32) -> f32 {
        let text = format!(
            "[voice]\ndb = 0\nthroat = {{ hz = 50, formants = {formants} }}\n\
             cries.vowel = [{{ say = '{vowel}', ms = 200, fade = 0 }}]"
        );
        let source = Source::new("test", &text);
        let own = FighterSounds::load(&source, &Sounds::default(), &mut Problems::default());
        let voice = own.voice.unwrap();
        let frames = say(&voice.throat, &voice.cries[0], 0);
        // Two cycles, once the mouth has settled.
        let frames = &frames[6000..7920];
        let strength = |hz: &f32| {
            let angle = |index: usize| TAU * hz * index as f32 * DT;
            let along = |wave: fn(f32) -> f32| -> f32 {
                frames
                    .iter()
                    .enumerate()
                    .map(|(index, frame)| frame.left * wave(angle(index)))
                    .sum()
            };
            along(f32::sin).hypot(along(f32::cos))
        };
        let harmonics = (4..=24).map(|harmonic| harmonic as f32 * 50.0);
        harmonics.max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap()
    }

    #[test]
    fn the_vowel_and_the_throat_place_the_formants() {
        for (vowel, formants, expected) in
            [('a', 1.0, 790.0), ('i', 1.0, 370.0), ('a', 1.25, 990.0)]
        {
            let found = first_formant(vowel, formants);
            assert!((found - expected).abs() <= 50.0, "{vowel} at {formants}: {found}");
        }
    }
}
