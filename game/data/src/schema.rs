//! The kinds of file that a data folder holds: where each goes, and its JSON Schema.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, json_schema, schema_for};

use crate::lesson::LessonFile;
use crate::look::{Look, Looks};
use crate::moves::FighterFile;
use crate::rules::RulesFile;
use crate::scenario::ScenarioFile;
use crate::stage::Stage;
use crate::story::Story;
use crate::{Library, sound};

/// One kind of data file.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// What its schema is called.
    pub name: &'static str,
    /// Its paths within a data folder, where `*` is any one name.
    pub paths: &'static [&'static str],
    schema: fn() -> Schema,
}

/// Every kind of data file. New kinds go at the end, because `KINDS` is the first eight.
pub const FILE_KINDS: [FileKind; 11] = [
    FileKind { name: "rules", paths: &["rules.toml"], schema: rules_schema },
    FileKind {
        name: "moves",
        paths: &["fighters/*/moves.toml", Library::SHARED_MOVES_PATH],
        schema: || schema_for!(FighterFile),
    },
    FileKind {
        name: "scenario",
        paths: &["fighters/*/combos/*.toml"],
        schema: || schema_for!(ScenarioFile),
    },
    FileKind {
        name: "look",
        paths: &["fighters/*/look.toml", Looks::GENERIC_PATH],
        schema: || schema_for!(Look),
    },
    FileKind { name: "stage", paths: &["stages/*.toml"], schema: || schema_for!(Stage) },
    FileKind { name: "effects", paths: &["sounds/effects.toml"], schema: sound::effects_schema },
    FileKind {
        name: "instruments",
        paths: &["sounds/instruments.toml"],
        schema: sound::instruments_schema,
    },
    FileKind { name: "music", paths: &["sounds/music/*.toml"], schema: sound::music_schema },
    FileKind { name: "story", paths: &["fighters/*/story.toml"], schema: || schema_for!(Story) },
    FileKind { name: "sounds", paths: &["fighters/*/sounds.toml"], schema: sound::fighter_schema },
    FileKind {
        name: "lesson",
        paths: &["lessons/*.toml", "fighters/*/lessons/*.toml"],
        schema: || schema_for!(LessonFile),
    },
];

impl FileKind {
    /// The kind of the file at `path`, if the game reads such a file.
    pub fn of(path: &str) -> Option<FileKind> {
        let has_path = |kind: &FileKind| kind.paths.iter().any(|pattern| matches(pattern, path));
        FILE_KINDS.into_iter().find(has_path)
    }

    /// The JSON Schema that gives editors completion and help.
    pub fn schema(&self) -> serde_json::Value {
        let mut schema = (self.schema)().to_value();
        let about = "The version of the file's format. Default 1.";
        schema["properties"]["format"] =
            json_schema!({ "description": about, "type": "integer", "minimum": 1 }).to_value();
        schema
    }
}

/// Any key may be left to the built-in file.
fn rules_schema() -> Schema {
    let mut schema = schema_for!(RulesFile);
    RecursiveTransform(require_nothing).transform(&mut schema);
    schema
}

/// For a table whose keys may come from elsewhere.
pub(crate) fn require_nothing(schema: &mut Schema) {
    schema.remove("required");
}

/// Whether `path` fits a pattern such as `stages/*.toml`, in which a name may start with `*`.
fn matches(pattern: &str, path: &str) -> bool {
    let name_matches = |(pattern, name): (&str, &str)| match pattern.strip_prefix('*') {
        Some(suffix) => name.ends_with(suffix),
        None => name == pattern,
    };
    pattern.split('/').count() == path.split('/').count()
        && pattern.split('/').zip(path.split('/')).all(name_matches)
}
