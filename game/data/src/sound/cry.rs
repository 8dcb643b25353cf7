//! A fighter's voice: the throat, the cries that it makes, and when it makes them.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::KeyError;
use super::value::{Bounded, Db, Fraction};

const MAX_CRIES: usize = 24;
const MAX_SYLLABLES: usize = 8;
const MAX_LETTERS: usize = 8;
const MAX_PITCHES: usize = 8;
const MAX_CRY_MS: f32 = 3000.0;

/// A fighter's voice.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct VoiceFile {
    /// What makes it this fighter's.
    throat: Throat,
    /// The level of a cry's peak, in decibels below full scale.
    db: Bounded<-60, 0>,
    /// How far the pitch may differ from one time to the next, in semitones.
    #[serde(default)]
    vary: Bounded<0, 12>,
    /// Cries for some of the heavy attacks that have none of their own.
    #[serde(default)]
    effort: Vec<String>,
    /// Cries for some of the blows that the fighter takes.
    #[serde(default)]
    pain: Vec<String>,
    /// Cries for being knocked out.
    #[serde(default)]
    ko: Vec<String>,
    /// Cries for winning a round.
    #[serde(default)]
    win: Vec<String>,
    /// Each cry, by name, as a list of syllables.
    cries: IndexMap<String, Vec<Syllable>>,
}

/// What tells one voice from another.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Throat {
    /// The pitch from which each syllable's is counted.
    pub hz: Bounded<50, 1000>,
    /// Multiplies the formants: 1 is a man's, 1.17 a woman's, and 0.85 a giant's.
    #[serde(default)]
    pub formants: Bounded<6, 15, 10, 10>,
    /// How much air is in the tone, from 0 (pressed) to 1 (nearly a whisper).
    #[serde(default)]
    pub breath: Fraction,
    /// How rough the tone is, from 0 (clear) to 1 (a growl).
    #[serde(default)]
    pub rasp: Fraction,
    /// The depth of the wobble in a long syllable's pitch, in cents.
    #[serde(default)]
    pub vibrato: Bounded<0, 200>,
}

/// One syllable of a cry.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Syllable {
    /// Its sounds, a letter each: the vowels `aeiour` and the consonants `wylmnhsfkt`. With none, it is a pause.
    pub say: String,
    /// Its length.
    pub ms: Bounded<20, 3000>,
    /// The pitches that it glides through, in semitones above the throat's.
    #[serde(default)]
    pub pitch: Vec<Bounded<-24, 24>>,
    /// Its level among the other syllables, in decibels.
    #[serde(default)]
    pub db: Db,
    /// How many decibels quieter its end is than its start. A negative fade swells.
    #[serde(default)]
    pub fade: Bounded<-24, 60, 1, 6>,
}

impl Syllable {
    /// The letters that can be said.
    pub const LETTERS: &str = "aeiourwylmnhsfkt";

    fn check(&self) -> Result<(), KeyError> {
        if !self.say.chars().all(|letter| Self::LETTERS.contains(letter)) {
            let message = format!("a voice can say only the letters `{}`", Self::LETTERS);
            return Err(KeyError::new(message).under(["say"]));
        }
        if self.say.len() > MAX_LETTERS || self.pitch.len() > MAX_PITCHES {
            return Err(KeyError::new(format!(
                "a syllable has at most {MAX_LETTERS} letters and {MAX_PITCHES} pitches"
            )));
        }
        Ok(())
    }
}

/// A fighter's voice, ready to synthesise. Each list of numbers picks from its `cries`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FighterVoice {
    /// What makes it this fighter's.
    pub throat: Throat,
    /// The level of a cry's peak, in decibels.
    pub db: f32,
    /// How far its pitch may vary, in semitones.
    pub vary: f32,
    /// The syllables of each cry. A cry that had an error has none.
    pub cries: Vec<Vec<Syllable>>,
    /// For a heavy attack.
    pub effort: Vec<usize>,
    /// For a blow taken.
    pub pain: Vec<usize>,
    /// For being knocked out.
    pub ko: Vec<usize>,
    /// For winning a round.
    pub win: Vec<usize>,
}

impl VoiceFile {
    /// Builds as much of the voice as it can, and adds what is wrong to `errors`.
    pub(super) fn resolve(&self, errors: &mut Vec<KeyError>) -> FighterVoice {
        if self.cries.len() > MAX_CRIES {
            let message = format!("a voice has at most {MAX_CRIES} cries");
            errors.push(KeyError::new(message).under(["voice", "cries"]));
        }
        let mut cries = Vec::new();
        for (name, syllables) in self.cries.iter().take(MAX_CRIES) {
            match check_cry(syllables) {
                Ok(()) => cries.push(syllables.clone()),
                Err(error) => {
                    errors.push(error.under(["voice", "cries", name]));
                    cries.push(Vec::new());
                }
            }
        }
        FighterVoice {
            throat: self.throat,
            db: *self.db,
            vary: *self.vary,
            cries,
            effort: self.find_all("effort", &self.effort, errors),
            pain: self.find_all("pain", &self.pain, errors),
            ko: self.find_all("ko", &self.ko, errors),
            win: self.find_all("win", &self.win, errors),
        }
    }

    /// The names of the cries, in the order of their numbers.
    pub(super) fn cry_names(&self) -> impl Iterator<Item = &String> {
        self.cries.keys().take(MAX_CRIES)
    }

    /// The number of each cry in `names`, which is the list at `key`.
    fn find_all(&self, key: &str, names: &[String], errors: &mut Vec<KeyError>) -> Vec<usize> {
        if names.len() > MAX_CRIES {
            let message = format!("a list has at most {MAX_CRIES} cries");
            errors.push(KeyError::new(message).under(["voice", key]));
        }
        let mut found = Vec::new();
        for name in names.iter().take(MAX_CRIES) {
            match self.cry_names().position(|known| known == name) {
                Some(index) => found.push(index),
                None => errors
                    .push(KeyError::unknown("cry", name, self.cry_names()).under(["voice", key])),
            }
        }
        found
    }
}

fn check_cry(syllables: &[Syllable]) -> Result<(), KeyError> {
    let ms: f32 = syllables.iter().map(|syllable| *syllable.ms).sum();
    if syllables.len() > MAX_SYLLABLES || ms > MAX_CRY_MS {
        return Err(KeyError::new(format!(
            "a cry has at most {MAX_SYLLABLES} syllables, and lasts at most {MAX_CRY_MS} ms"
        )));
    }
    for (index, syllable) in syllables.iter().enumerate() {
        syllable.check().map_err(|error| error.under([index.to_string().as_str()]))?;
    }
    Ok(())
}
