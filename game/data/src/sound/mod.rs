//! The files in `sounds/`: recipes for effects, instruments, and music.

mod effect;
mod layer;
mod notation;
mod track;
mod value;

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, schema_for};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[doc(hidden)]
pub use crate::compat::in_sound::*;
use crate::{Files, Problem, Problems, Source, parse, suggest};
use effect::EffectsFile;
pub use effect::{Effect, EffectId, EffectVoice};
pub use layer::{Filter, Fm, Layer, Pass, Wave};
use track::TrackFile;
pub use track::{Note, Part, Track};

const FORMAT: u32 = 1;
const EFFECTS_PATH: &str = "sounds/effects.toml";
const INSTRUMENTS_PATH: &str = "sounds/instruments.toml";
const MAX_LAYERS: usize = 8;
const MAX_TRACKS: usize = 64;
/// These two keep a hopeless file quick to refuse.
const MAX_FAULTS: usize = 20;
const MAX_SUGGESTED: usize = 128;

/// Every effect and track that could be read.
#[derive(Clone, Debug, Default)]
pub struct Sounds {
    effects: Vec<Effect>,
    tracks: IndexMap<String, Arc<Track>>,
}

impl Sounds {
    /// The id of the menu theme.
    pub const MENU: &str = "menu";

    /// Reads the files in `sounds/`, adding what is wrong with them to `problems`. A broken effect or
    /// track is left out, and the rest can still play.
    pub fn load(files: &Files, problems: &mut Problems) -> Sounds {
        let instruments = files
            .get(INSTRUMENTS_PATH)
            .map(|source| read(source, problems, |file: Instruments, _| file));
        // With no usable instruments, each use of one would only repeat the same fault.
        let Some(instruments) = instruments.unwrap_or(Some(Instruments::default())) else {
            return Sounds::default();
        };

        let effects = files.get(EFFECTS_PATH).and_then(|source| {
            read(source, problems, |file: EffectsFile, faults| file.resolve(&instruments, faults))
        });
        let mut tracks = IndexMap::new();
        for (id, source) in files.matching("sounds/music/", ".toml") {
            if tracks.len() == MAX_TRACKS {
                problems.push(Problem::in_file(
                    "sounds/music/",
                    format!("holds more than {MAX_TRACKS} tracks"),
                ));
                break;
            }
            let resolve = |file: TrackFile, faults: &mut Vec<Fault>| {
                Some(file.resolve(&instruments, faults)).filter(|_| faults.is_empty())
            };
            tracks.extend(
                read(source, problems, resolve)
                    .flatten()
                    .map(|track| (id.to_owned(), Arc::new(track))),
            );
        }
        Sounds { effects: effects.unwrap_or_default(), tracks }
    }

    /// The JSON Schemas of the effects, the instruments and a track, each with a name.
    pub fn schemas() -> [(&'static str, Schema); 3] {
        [
            ("effects", schema_for!(EffectsFile)),
            ("instruments", schema_for!(Instruments)),
            ("music", schema_for!(TrackFile)),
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

/// Parses a file and resolves the names in it.
fn read<File: DeserializeOwned, T>(
    source: &Source,
    problems: &mut Problems,
    resolve: impl FnOnce(File, &mut Vec<Fault>) -> T,
) -> Option<T> {
    let errors_before = problems.error_count();
    let mut faults = Vec::new();
    let resolved = resolve(parse(source, FORMAT, problems)?, &mut faults);
    // After an error in parsing, a name may be missing only because its entry was set aside.
    if problems.error_count() == errors_before {
        for Fault { keys, message, hint } in faults.into_iter().take(MAX_FAULTS) {
            let problem =
                source.problem(&keys.iter().map(String::as_str).collect::<Vec<_>>(), message);
            problems.push(hint.into_iter().fold(problem, Problem::hint));
        }
    }
    Some(resolved)
}

/// The instruments of the music and the call-outs.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Instruments {
    /// Each instrument is a list of layers that sound together.
    instruments: IndexMap<String, Vec<Layer>>,
}

impl Instruments {
    fn find(&self, name: &str) -> Result<&[Layer], Fault> {
        let fault = match self.instruments.get(name) {
            Some(layers) if (1..=MAX_LAYERS).contains(&layers.len()) => return Ok(layers),
            Some(layers) => Fault::new(format!(
                "`{name}` has {} layers, and needs 1 to {MAX_LAYERS}",
                layers.len()
            )),
            None => Fault::unknown("instrument", name, self.instruments.keys()),
        };
        Err(fault.under(["instrument"]))
    }
}

/// Something wrong at a key of a file that was otherwise well formed.
#[derive(Debug)]
struct Fault {
    keys: Vec<String>,
    message: String,
    hint: Option<String>,
}

impl Fault {
    fn new(message: impl Into<String>) -> Self {
        Self { keys: Vec::new(), message: message.into(), hint: None }
    }

    fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a (impl AsRef<str> + 'a)>,
    ) -> Self {
        let hint = suggest(name, known.take(MAX_SUGGESTED).map(AsRef::as_ref));
        Self { hint: Some(hint), ..Self::new(format!("there is no {what} `{name}`")) }
    }

    fn under<'a>(mut self, keys: impl IntoIterator<Item = &'a str>) -> Self {
        self.keys.splice(..0, keys.into_iter().map(str::to_owned));
        self
    }
}
