//! `fighters/<id>/sounds.toml`: a fighter's own effects, the sounds of each move, and a voice.

use hindsight_sim::data::{FighterData, Move};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::cry::{FighterVoice, VoiceFile};
use super::effect::Recipe;
use super::{Effect, EffectId, KeyError, MAX_ERRORS, Sounds, read};
use crate::text::key_of;
use crate::{Files, Library, Problems, Source};

/// With the longest that a sound may be, this bounds a fighter's memory.
const MAX_SOUNDS: usize = 32;
const MAX_MOVES: usize = 256;
/// Only this many of a move's hits can each have a sound.
const MAX_HITS: usize = 16;

/// A fighter's own sounds. Whatever it leaves out comes from `sounds/effects.toml`. Nothing here affects play.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FighterSoundsFile {
    /// Recipes that replace the shared effects of these names, for this fighter.
    #[serde(default)]
    effects: IndexMap<EffectId, Recipe>,
    /// Recipes for moves to play, under names of your choice.
    #[serde(default)]
    sounds: IndexMap<String, Recipe>,
    /// The fighter's shouts and cries.
    voice: Option<VoiceFile>,
    /// What each move plays, by its id. The versions of a special share an entry, as do the moves that are `like` it.
    #[serde(default)]
    moves: IndexMap<String, MoveEntry>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MoveEntry {
    /// One of `sounds`, for the move's first frame.
    start: Option<String>,
    /// One of `sounds`, in place of `whoosh`.
    swing: Option<String>,
    /// One of `sounds`, in place of `projectile`.
    fire: Option<String>,
    /// One of `sounds`, in place of `blast`.
    blast: Option<String>,
    /// One of `sounds`, in place of `hit` or `slam`.
    hit: Option<String>,
    /// The same for single hits of the move, by their numbers from 1, as in `{ 3 = "finisher" }`.
    #[serde(default)]
    hits: IndexMap<String, String>,
    /// One of the voice's cries, for the move's first frame.
    start_cry: Option<String>,
    /// One of the voice's cries, for when it swings or fires.
    cry: Option<String>,
}

/// A fighter's own sounds, ready to synthesise.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FighterSounds {
    /// The effects that replace shared ones, in each of their weights.
    pub effects: Vec<Effect>,
    /// The sounds that moves play.
    pub sounds: Vec<Effect>,
    /// The voice, if the fighter has one.
    pub voice: Option<FighterVoice>,
    moves: IndexMap<String, MoveSounds>,
}

/// What one move plays. Each number picks from [`FighterSounds::sounds`], or from the voice's cries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveSounds {
    /// On its first frame.
    pub start: Option<usize>,
    /// As each hit becomes active.
    pub swing: Option<usize>,
    /// As it fires a projectile.
    pub fire: Option<usize>,
    /// As its shock wave goes off.
    pub blast: Option<usize>,
    /// As each of its hits lands, or as its throw does damage.
    hits: [Option<usize>; MAX_HITS],
    /// For a hit that has none of its own.
    hit: Option<usize>,
    /// The cry on its first frame.
    pub start_cry: Option<usize>,
    /// The cry as it swings or fires.
    pub cry: Option<usize>,
}

impl MoveSounds {
    /// The sound as a hit lands, or as a throw does its damage. `number` counts the move's hits from 0.
    pub fn hit(&self, number: u8) -> Option<usize> {
        self.hits.get(usize::from(number)).copied().flatten().or(self.hit)
    }
}

impl FighterSounds {
    /// The newest format that can be read.
    const FORMAT: u32 = 1;

    /// The path of a fighter's sounds.
    pub fn path(id: &str) -> String {
        format!("fighters/{id}/sounds.toml")
    }

    /// Reads a fighter's file, with the instruments and weights of `shared`, adding what is wrong to
    /// `problems`. A broken sound is left out, and the rest can still play.
    pub fn load(source: &Source, shared: &Sounds, problems: &mut Problems) -> FighterSounds {
        let resolve =
            |file: FighterSoundsFile, errors: &mut Vec<KeyError>| file.resolve(shared, errors);
        read(source, FighterSounds::FORMAT, problems, resolve).unwrap_or_default()
    }

    /// What `action` plays. Each sound comes from the most specific entry that gives it.
    pub fn of_move(&self, action: &Move) -> MoveSounds {
        let entries = action.entry_names().map(|name| self.moves.get(name));
        let entries = entries.into_iter().flatten();
        let first = |key: fn(&MoveSounds) -> Option<usize>| entries.clone().find_map(key);
        MoveSounds {
            start: first(|entry| entry.start),
            swing: first(|entry| entry.swing),
            fire: first(|entry| entry.fire),
            blast: first(|entry| entry.blast),
            hits: std::array::from_fn(|hit| entries.clone().find_map(|entry| entry.hits[hit])),
            hit: first(|entry| entry.hit),
            start_cry: first(|entry| entry.start_cry),
            cry: first(|entry| entry.cry),
        }
    }

    /// Checks every fighter's file. With a `library`, it also warns of moves that do not exist.
    pub(crate) fn check_all(
        files: &Files,
        shared: &Sounds,
        library: Option<&Library>,
        problems: &mut Problems,
    ) {
        for (id, source) in files.matching("fighters/", "/sounds.toml") {
            let sounds = FighterSounds::load(source, shared, problems);
            let Some(library) = library else { continue };
            match library.fighter(id) {
                Ok(_) if has_only_moves_replaced(files, id) => {}
                Ok(fighter) => sounds.warn_of_unknown_moves(source, fighter, problems),
                Err(unknown) => {
                    problems.push(source.problem_with_hint(&[], &unknown.to_string()).warning());
                }
            }
        }
    }

    fn warn_of_unknown_moves(
        &self,
        source: &Source,
        fighter: &FighterData,
        problems: &mut Problems,
    ) {
        let mut known: Vec<&str> = fighter.moves.iter().flat_map(Move::entry_names).collect();
        known.sort_unstable();
        known.dedup();
        let unknown = self.moves.keys().filter(|name| !known.contains(&name.as_str()));
        for name in unknown.take(MAX_ERRORS) {
            let error = KeyError::unknown("move", name, known.iter()).under(["moves", name]);
            problems.push(error.into_problem(source).warning());
        }
    }
}

/// Whether a data folder has a fighter's moves but not the sounds, as one from an earlier release
/// does. Its owner could do nothing about a warning in the built-in file.
fn has_only_moves_replaced(files: &Files, id: &str) -> bool {
    // A built-in file is named by its path alone, and any other starts with its folder.
    let is_built_in = |path: String| files.get(&path).is_some_and(|file| file.name() == path);
    is_built_in(FighterSounds::path(id)) && !is_built_in(Library::moves_path(id))
}

impl FighterSoundsFile {
    fn resolve(&self, shared: &Sounds, errors: &mut Vec<KeyError>) -> FighterSounds {
        if self.sounds.len() > MAX_SOUNDS || self.moves.len() > MAX_MOVES {
            let message =
                format!("a fighter has at most {MAX_SOUNDS} sounds and {MAX_MOVES} moves");
            errors.push(KeyError::new(message));
            return FighterSounds::default();
        }
        let mut resolved = FighterSounds::default();
        for (&id, recipe) in &self.effects {
            let name = key_of(&id);
            let keys = ["effects", name.as_str()];
            if id.belongs_to_a_fighter() {
                let effects = recipe.resolve(id, keys, shared.weights, &shared.instruments, errors);
                resolved.effects.extend(effects);
            } else {
                let message = format!("no fighter makes `{name}`, so it can only be shared");
                errors.push(KeyError::new(message).under(keys));
            }
        }
        for (name, recipe) in &self.sounds {
            let (id, keys) = (EffectId::OfMove, ["sounds", name.as_str()]);
            let sound = recipe.resolve(id, keys, shared.weights, &shared.instruments, errors);
            resolved.sounds.extend(sound);
        }
        resolved.voice = self.voice.as_ref().map(|voice| voice.resolve(errors));
        for (id, entry) in &self.moves {
            resolved.moves.insert(id.clone(), self.resolve_move(id, entry, errors));
        }
        resolved
    }

    fn resolve_move(&self, id: &str, entry: &MoveEntry, errors: &mut Vec<KeyError>) -> MoveSounds {
        let sounds: Vec<&String> = self.sounds.keys().collect();
        let cries: Vec<&String> = self.voice.iter().flat_map(VoiceFile::cry_names).collect();
        let mut numbered = [const { None }; MAX_HITS];
        for (number, name) in entry.hits.iter().take(MAX_ERRORS) {
            if let Ok(number @ 1..=MAX_HITS) = number.parse() {
                numbered[number - 1] = Some(name.clone());
            } else {
                let message = format!("a hit is named by its number, from 1 to {MAX_HITS}");
                errors.push(KeyError::new(message).under(["moves", id, "hits", number]));
            }
        }
        let mut find = |key: &str, name: &Option<String>, what: &str, known: &[&String]| {
            let name = name.as_ref()?;
            let index = known.iter().position(|known| *known == name);
            if index.is_none() {
                errors.push(KeyError::unknown(what, name, known.iter()).under(["moves", id, key]));
            }
            index
        };
        MoveSounds {
            start: find("start", &entry.start, "sound", &sounds),
            swing: find("swing", &entry.swing, "sound", &sounds),
            fire: find("fire", &entry.fire, "sound", &sounds),
            blast: find("blast", &entry.blast, "sound", &sounds),
            hits: numbered.map(|name| find("hits", &name, "sound", &sounds)),
            hit: find("hit", &entry.hit, "sound", &sounds),
            start_cry: find("start_cry", &entry.start_cry, "cry", &cries),
            cry: find("cry", &entry.cry, "cry", &cries),
        }
    }
}
