//! One layer of a sound: the unit from which both effects and instruments are built.

use hindsight_sim::data::Weight;
use schemars::JsonSchema;
use serde::Deserialize;

use super::value::{Bounded, Db, Fraction, Hz, Ms, Pan};

/// An oscillator with its filter and envelope.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layer {
    /// The raw tone.
    pub wave: Wave,
    /// A fixed pitch. Without it the layer follows the note, which in an effect's own layers is 440 Hz.
    pub hz: Option<Hz>,
    /// Multiplies the pitch: 2 is an octave up.
    #[serde(default)]
    pub ratio: Bounded<1, 320, 10, 10>,
    /// The level among the other layers, in decibels.
    #[serde(default)]
    pub db: Db,
    /// From -1 (left) to 1 (right).
    #[serde(default)]
    pub pan: Pan,
    /// How long the layer waits before it starts.
    #[serde(default)]
    pub at_ms: Bounded<0, 4000>,
    /// The layer starts this many semitones sharp and falls to its pitch. A negative drop rises.
    #[serde(default)]
    pub drop: Bounded<-60, 60>,
    /// The time in which two thirds of the drop is over.
    #[serde(default)]
    pub drop_ms: Ms<20>,
    /// The time from silence to full level.
    #[serde(default)]
    pub attack_ms: Ms<1>,
    /// The time in which the level then falls 40 dB toward `sustain`.
    pub decay_ms: Ms,
    /// The level that is held while the note lasts, from 0 to 1.
    #[serde(default)]
    pub sustain: Fraction,
    /// The time in which the level falls 40 dB once the note ends. Without it, a layer that does not sustain rings out.
    pub release_ms: Option<Ms>,
    /// Adds a flat copy on the left and a sharp one on the right, this many cents away.
    #[serde(default)]
    pub detune: Bounded<0, 100>,
    /// The depth of a slow wobble in pitch, in cents.
    #[serde(default)]
    pub vibrato: Bounded<0, 200>,
    /// Distortion. 1 is clean.
    #[serde(default)]
    pub drive: Bounded<1, 20, 1, 1>,
    /// Shapes the tone.
    pub filter: Option<Filter>,
    /// Frequency modulation, for bells, metal and electric pianos.
    pub fm: Option<Fm>,
    /// In an effect, the lightest weight in which the layer plays.
    #[schemars(with = "Option<String>", extend("enum" = ["light", "medium", "heavy"]))]
    pub from: Option<Weight>,
}

impl Layer {
    /// The release time in milliseconds. A layer that sustains always has one, or it would never end.
    pub fn release(&self) -> Option<f32> {
        /// Short, but long enough not to click.
        const DEFAULT_RELEASE_MS: f32 = 80.0;
        match self.release_ms {
            Some(ms) => Some(*ms),
            None if *self.sustain > 0.0 => Some(DEFAULT_RELEASE_MS),
            None => None,
        }
    }
}

/// The raw tone of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Bright.
    Saw,
    /// Hollow.
    Square,
    /// Nasal.
    Pulse,
    /// White noise.
    Noise,
    /// Six clashing squares, for cymbals.
    Metal,
}

/// A resonant filter, which may sweep.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Filter {
    /// Which frequencies pass.
    pub pass: Pass,
    /// Where the cutoff settles.
    pub hz: Hz,
    /// Where the cutoff starts.
    pub from_hz: Option<Hz>,
    /// The time in which two thirds of the sweep is over.
    #[serde(default)]
    pub ms: Ms<50>,
    /// Resonance: 0.7 is flat, 5 rings.
    #[serde(default)]
    pub q: Bounded<30, 2000, 100, 70>,
}

/// Which frequencies a filter passes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    /// Those below the cutoff.
    Low,
    /// Those around it.
    Band,
    /// Those above it.
    High,
}

/// A sine that bends a layer's wave, most at the start.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fm {
    /// Its pitch, as a multiple of the layer's. Whole numbers sound musical and others metallic.
    pub ratio: Bounded<1, 320, 10>,
    /// How far it bends the wave, in radians.
    pub depth: Bounded<0, 20>,
    /// The time in which two thirds of the depth is gone.
    pub ms: Ms,
}
