//! The files in `sounds/`, which hold effects, instruments and music, and each fighter's `sounds.toml`.

mod cry;
mod effect;
mod fighter;
mod layer;
mod notation;
mod track;
mod value;

use std::sync::{Arc, LazyLock};

pub use cry::{FighterVoice, Syllable, Throat};
pub use effect::{Effect, EffectId, EffectVoice};
use effect::{EffectsFile, Weights};
use fighter::FighterSoundsFile;
pub use fighter::{FighterSounds, MoveSounds};
use indexmap::IndexMap;
pub use layer::{Filter, Fm, Layer, Pass, Wave};
use schemars::{JsonSchema, Schema, schema_for};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use track::TrackFile;
pub use track::{Note, Part, Track};

#[doc(hidden)]
pub use crate::compat::in_sound::*;
use crate::{Files, Problem, Problems, Source, parse, suggest};

/// The newest format of the instruments that can be read.
const FORMAT: u32 = 1;
/// The same for a track.
const MUSIC_FORMAT: u32 = 2;
/// The same for the effects.
const EFFECTS_FORMAT: u32 = 2;
pub(crate) const EFFECTS_PATH: &str = "sounds/effects.toml";
pub(crate) const INSTRUMENTS_PATH: &str = "sounds/instruments.toml";
/// The most layers in an instrument.
const MAX_LAYERS: usize = 8;
const MAX_TRACKS: usize = 64;
/// The most errors reported for one file. Finding each one's line parses the file again.
const MAX_ERRORS: usize = 20;
/// The most names that a misspelt one is compared with, which keeps a huge file quick to refuse.
const MAX_SUGGESTED: usize = 128;

/// The newer effects, as this build was made with them.
static BUILT_IN_EFFECTS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
    let source = Source::new(EFFECTS_PATH, include_str!("../../../../assets/sounds/effects.toml"));
    let file: EffectsFile = parse(&source, EFFECTS_FORMAT, &mut Problems::default())
        .expect("the built-in effects are valid");
    let mut effects = file.resolve(&BUILT_IN_INSTRUMENTS, &mut Vec::new());
    effects.retain(|effect| EffectId::SINCE_FORMAT_2.contains(&effect.id));
    effects
});

/// The instruments as this build was made with them. A file that was exported by an earlier release
/// lacks those of later tracks.
static BUILT_IN_INSTRUMENTS: LazyLock<Instruments> = LazyLock::new(|| {
    let text = include_str!("../../../../assets/sounds/instruments.toml");
    parse(&Source::new(INSTRUMENTS_PATH, text), FORMAT, &mut Problems::default())
        .expect("the built-in instruments are valid")
});

/// Every effect and track that could be read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sounds {
    effects: Vec<Effect>,
    tracks: IndexMap<String, Arc<Track>>,
    // Fighters' own sounds are made with these.
    instruments: Instruments,
    weights: Weights,
}

impl Sounds {
    /// The id of the menu theme.
    pub const MENU: &str = "menu";

    /// Reads the files in `sounds/`, adding what is wrong with them to `problems`. A broken effect or
    /// track is left out, and the rest can still play.
    pub fn load(files: &Files, problems: &mut Problems) -> Sounds {
        let instruments = match files.get(INSTRUMENTS_PATH) {
            Some(source) => parse::<Instruments>(source, FORMAT, problems),
            None => Some(Instruments::default()),
        };
        // With no usable instruments, each use of one would only repeat the same error.
        let Some(instruments) = instruments else { return Sounds::default() };

        let mut weights = Weights::default();
        let effects = files.get(EFFECTS_PATH).and_then(|source| {
            read(source, EFFECTS_FORMAT, problems, |file: EffectsFile, errors| {
                weights = file.weights;
                with_built_in_effects(file.resolve(&instruments, errors))
            })
        });
        let mut tracks = IndexMap::new();
        for (id, source) in files.matching("sounds/music/", ".toml") {
            if tracks.len() == MAX_TRACKS {
                let message = format!("holds more than {MAX_TRACKS} tracks");
                problems.push(Problem::in_file("sounds/music/", message));
                break;
            }
            let resolve =
                |file: TrackFile, errors: &mut Vec<KeyError>| file.resolve(&instruments, errors);
            if let Some(track) = read(source, MUSIC_FORMAT, problems, resolve).flatten() {
                tracks.insert(id.to_owned(), Arc::new(track));
            }
        }
        Sounds { effects: effects.unwrap_or_default(), tracks, instruments, weights }
    }

    /// The JSON Schemas of the effects, the instruments and a track, each with a name.
    pub fn schemas() -> [(&'static str, Schema); 3] {
        [
            ("effects", effects_schema()),
            ("instruments", instruments_schema()),
            ("music", music_schema()),
        ]
    }

    /// Each effect, in each of its weights.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// Each track, with its id.
    pub fn tracks(&self) -> impl Iterator<Item = (&str, &Arc<Track>)> {
        self.tracks.iter().map(|(id, track)| (id.as_str(), track))
    }

    /// The track in `sounds/music/<id>.toml`.
    pub fn track(&self, id: &str) -> Option<&Arc<Track>> {
        self.tracks.get(id)
    }

    /// What to play for a stage whose own track is missing.
    pub fn fallback_track(&self) -> Option<&Arc<Track>> {
        self.tracks().find(|(id, _)| *id != Self::MENU).map(|(_, track)| track)
    }
}

pub(crate) fn effects_schema() -> Schema {
    schema_for!(EffectsFile)
}

pub(crate) fn instruments_schema() -> Schema {
    schema_for!(Instruments)
}

pub(crate) fn fighter_schema() -> Schema {
    schema_for!(FighterSoundsFile)
}

pub(crate) fn music_schema() -> Schema {
    schema_for!(TrackFile)
}

/// A file that was exported by an earlier release lacks the effects of later mechanics.
fn with_built_in_effects(mut effects: Vec<Effect>) -> Vec<Effect> {
    for built_in in BUILT_IN_EFFECTS.iter() {
        if effects.iter().all(|effect| effect.id != built_in.id) {
            effects.push(built_in.clone());
        }
    }
    effects
}

/// Parses a file and resolves the names in it.
fn read<File: DeserializeOwned, T>(
    source: &Source,
    newest_format: u32,
    problems: &mut Problems,
    resolve: impl FnOnce(File, &mut Vec<KeyError>) -> T,
) -> Option<T> {
    let errors_before = problems.error_count();
    let mut errors = Vec::new();
    let resolved = resolve(parse(source, newest_format, problems)?, &mut errors);
    // After an error in parsing, a name may be missing only because its entry was taken out.
    if problems.error_count() == errors_before {
        for error in errors.into_iter().take(MAX_ERRORS) {
            problems.push(error.into_problem(source));
        }
    }
    Some(resolved)
}

/// The instruments of the music and the call-outs.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Instruments {
    /// Each instrument is a list of layers that sound together.
    instruments: IndexMap<String, Vec<Layer>>,
}

impl Instruments {
    fn find(&self, name: &str) -> Result<&[Layer], KeyError> {
        let built_in = || BUILT_IN_INSTRUMENTS.instruments.get(name);
        let Some(layers) = self.instruments.get(name).or_else(built_in) else {
            let error = KeyError::unknown("instrument", name, self.instruments.keys());
            return Err(error.under(["instrument"]));
        };
        let count = layers.len();
        if !(1..=MAX_LAYERS).contains(&count) {
            let message = format!("`{name}` has {count} layers, and needs 1 to {MAX_LAYERS}");
            return Err(KeyError::new(message).under(["instrument"]));
        }
        Ok(layers)
    }
}

/// Something wrong at a key of a file that was otherwise well formed.
#[derive(Debug)]
struct KeyError {
    /// The path to the key, from the top of the file.
    keys: Vec<String>,
    message: String,
    hint: Option<String>,
}

impl KeyError {
    fn new(message: impl Into<String>) -> Self {
        Self { keys: Vec::new(), message: message.into(), hint: None }
    }

    /// An error for a `name` that is none of the `known` names of a `what`.
    fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a (impl AsRef<str> + 'a)>,
    ) -> Self {
        let hint = suggest(name, known.take(MAX_SUGGESTED).map(AsRef::as_ref));
        Self { hint: Some(hint), ..Self::new(format!("there is no {what} `{name}`")) }
    }

    /// Puts `keys` in front of the error's path.
    fn under<'a>(mut self, keys: impl IntoIterator<Item = &'a str>) -> Self {
        self.keys.splice(..0, keys.into_iter().map(str::to_owned));
        self
    }

    fn into_problem(self, source: &Source) -> Problem {
        let keys: Vec<&str> = self.keys.iter().map(String::as_str).collect();
        let problem = source.problem(&keys, self.message);
        match self.hint {
            Some(hint) => problem.hint(hint),
            None => problem,
        }
    }
}
