//! `sounds/effects.toml`: the recipes of the sound effects.

use hindsight_sim::data::Weight;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::layer::Layer;
use super::notation::Pitch;
use super::value::{Bounded, Db, Line};
use super::{Instruments, KeyError};
use crate::text::key_of;

/// The most layers that one effect may start, counting each note of its phrases.
const MAX_VOICES: usize = 96;
/// The note that an effect's own layers follow if they have no pitch: 440 Hz.
const A440_KEY: f32 = 69.0;
const MS_PER_SECOND: f32 = 1000.0;

/// The sound effects.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EffectsFile {
    /// What the light and heavy versions of an effect do to its recipe.
    pub(super) weights: Weights,
    /// The recipes. An effect that is left out is silent, except that a mechanic's is the built-in one.
    effects: IndexMap<EffectId, Recipe>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// The change for a light attack.
    light: Shift,
    /// The change for a heavy attack.
    heavy: Shift,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Shift {
    /// Moves every pitch and filter.
    semitones: Bounded<-24, 24>,
    /// Multiplies every time.
    length: Bounded<1, 8, 4, 4>,
    /// Added to the level, in decibels.
    db: Db,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    /// The level of the effect's peak, in decibels below full scale.
    db: Bounded<-60, 0>,
    /// How far the pitch may differ from one time to the next, in semitones.
    #[serde(default)]
    vary: Bounded<0, 12>,
    /// If a rollback discovers the sound late, skip the part that was missed. Leave it off for a sound that starts with a crack.
    #[serde(default)]
    catch_up: bool,
    /// Dip the music while it plays.
    #[serde(default)]
    duck: bool,
    /// Play it backwards, so that it swells and then stops.
    #[serde(default)]
    reverse: bool,
    /// Layers that play together.
    #[serde(default)]
    layers: Vec<Layer>,
    /// Short tunes that play with them.
    #[serde(default)]
    phrases: Vec<Phrase>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Phrase {
    /// An instrument from `instruments.toml`.
    instrument: String,
    /// The notes, such as `g4:1 c5+e5:4`.
    notes: Line,
    /// The length of a step.
    #[serde(default)]
    step_ms: Bounded<10, 1000, 1, 100>,
    /// The level among the other layers, in decibels.
    #[serde(default)]
    db: Db,
}

/// The name of a sound effect.
#[derive(Clone, Copy, Debug, Deserialize, serde::Serialize, JsonSchema, PartialEq, Eq, Hash)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for the moment at which it plays")]
pub enum EffectId {
    Hit,
    Counter,
    Block,
    ThrowBreak,
    Armor,
    Throw,
    Slam,
    BodyFall,
    Whoosh,
    Step,
    Jump,
    Land,
    Dash,
    Projectile,
    Blast,
    Clash,
    Reversal,
    SuperFlash,
    Round,
    Fight,
    Ko,
    Time,
    Win,
    Draw,
    MenuMove,
    MenuAccept,
    MenuBack,
    MenuError,
    Enhanced,
    ParryAttempt,
    Parry,
    PushBlock,
    Rewind,
    BurstStart,
    Burst,
    Roll,
    LateRise,
    PowerUp,
    GroundBounce,
    WallBounce,
    Crumple,
    Stock,
    Challenger,
    Chat,
    /// Any of the sounds that a fighter's file gives to its moves. No file can name this.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    OfMove,
}

impl EffectId {
    /// The effects that a file of format 1 could not name.
    pub(super) const SINCE_FORMAT_2: [EffectId; 16] = [
        Self::Enhanced,
        Self::ParryAttempt,
        Self::Parry,
        Self::PushBlock,
        Self::Rewind,
        Self::BurstStart,
        Self::Burst,
        Self::Roll,
        Self::LateRise,
        Self::PowerUp,
        Self::GroundBounce,
        Self::WallBounce,
        Self::Crumple,
        Self::Stock,
        Self::Challenger,
        Self::Chat,
    ];

    /// Whether one fighter makes the effect, and so may have a recipe of their own for it.
    pub(super) fn belongs_to_a_fighter(self) -> bool {
        use EffectId::*;
        let is_menu = matches!(self, MenuMove | MenuAccept | MenuBack | MenuError);
        !is_menu && !matches!(self, Round | Fight | Time | Draw | Challenger | Chat)
    }

    /// The weights in which the effect comes.
    pub fn weights(self) -> &'static [Weight] {
        match self {
            Self::Hit | Self::Counter | Self::Block | Self::ThrowBreak | Self::Whoosh => {
                &[Weight::Light, Weight::Medium, Weight::Heavy]
            }
            _ => &[Weight::Medium],
        }
    }
}

/// An effect in one weight, ready to synthesise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// Which effect it is.
    pub id: EffectId,
    /// Which of the effect's weights it is.
    pub weight: Weight,
    /// The level of its peak, in decibels.
    pub db: f32,
    /// Moves every pitch and filter.
    pub semitones: f32,
    /// Multiplies every layer's times.
    pub length: f32,
    /// How far its pitch may vary, in semitones.
    pub vary: f32,
    /// Whether a late start skips what was missed.
    pub catch_up: bool,
    /// Whether the music dips for it.
    pub duck: bool,
    /// Whether it plays backwards.
    pub reverse: bool,
    /// Each layer that sounds in it, with its time and its note.
    pub strikes: Vec<EffectVoice>,
}

/// One layer sounding once, within an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EffectVoice {
    /// The oscillator, filter and envelope.
    pub layer: Layer,
    /// When it starts, in seconds.
    pub at: f32,
    /// How long it is held, in seconds.
    pub hold: f32,
    /// The MIDI note.
    pub key: f32,
    /// Added to the layer's level.
    pub db: f32,
}

impl EffectsFile {
    pub(super) fn resolve(
        &self,
        instruments: &Instruments,
        errors: &mut Vec<KeyError>,
    ) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (&id, recipe) in &self.effects {
            let name = key_of(&id);
            effects.extend(recipe.resolve(
                id,
                ["effects", &name],
                self.weights,
                instruments,
                errors,
            ));
        }
        effects
    }
}

impl Recipe {
    /// The effect in each of its weights. After an error it is silent, and `keys` say where it is.
    pub(super) fn resolve(
        &self,
        id: EffectId,
        keys: [&str; 2],
        weights: Weights,
        instruments: &Instruments,
        errors: &mut Vec<KeyError>,
    ) -> Vec<Effect> {
        let voices = self.voices(instruments).unwrap_or_else(|error| {
            errors.push(error.under(keys));
            Vec::new()
        });
        let mut effects = Vec::new();
        for &weight in id.weights() {
            let shift = match weight {
                Weight::Light => weights.light,
                Weight::Medium => Shift::default(),
                Weight::Heavy => weights.heavy,
            };
            // A layer with no `from` plays in every weight, since `None` is less than any `Some`.
            let plays = |voice: &&EffectVoice| voice.layer.from <= Some(weight);
            effects.push(Effect {
                id,
                weight,
                db: (*self.db + *shift.db).min(0.0),
                semitones: *shift.semitones,
                length: *shift.length,
                vary: *self.vary,
                catch_up: self.catch_up,
                duck: self.duck,
                reverse: self.reverse,
                strikes: voices.iter().filter(plays).copied().collect(),
            });
        }
        effects
    }

    /// A voice for each of the recipe's own layers, and for each layer of each note of its phrases.
    fn voices(&self, instruments: &Instruments) -> Result<Vec<EffectVoice>, KeyError> {
        let mut voices = Vec::new();
        for &layer in &self.layers {
            let hold = *layer.decay_ms / MS_PER_SECOND;
            voices.push(EffectVoice { layer, at: 0.0, hold, key: A440_KEY, db: 0.0 });
        }
        for (index, phrase) in self.phrases.iter().enumerate() {
            if voices.len() > MAX_VOICES {
                break;
            }
            if let Err(error) = phrase.add_voices(&mut voices, instruments) {
                return Err(error.under(["phrases", &index.to_string()]));
            }
        }
        if voices.len() > MAX_VOICES {
            let message =
                format!("an effect has at most {MAX_VOICES} layers, counting those of every note");
            return Err(KeyError::new(message));
        }
        Ok(voices)
    }
}

impl Phrase {
    fn add_voices(
        &self,
        voices: &mut Vec<EffectVoice>,
        instruments: &Instruments,
    ) -> Result<(), KeyError> {
        let layers = instruments.find(&self.instrument)?;
        let seconds = |steps: u32| steps as f32 * *self.step_ms / MS_PER_SECOND;
        let Line(pattern) = &self.notes;
        for note in &pattern.notes {
            let Pitch::Keys(keys) = &note.pitch else {
                let message = "a phrase has no chords or drums: name each note, as in `g4`";
                return Err(KeyError::new(message).under(["notes"]));
            };
            let at = seconds(note.step);
            let hold = seconds(note.steps);
            for &key in keys {
                for &layer in layers {
                    voices.push(EffectVoice { layer, at, hold, key: key as f32, db: *self.db });
                }
            }
        }
        Ok(())
    }
}
