//! Lessons: each `lessons/<id>.toml`, and each `fighters/<fighter>/lessons/<id>.toml`.
//!
//! A lesson is in no digest and in no replay. Only its form is checked here. Whether it can be passed
//! depends on the fighters' moves, and a change to those must not stop the data from loading.

mod file;
mod goal;
mod text;

pub use file::{Block, CpuLevel, Inputs, LessonFile, Opponent, Step, Who};
pub use goal::{Goal, GoalKind, MistakeKind};
pub use text::{Control, Text, TextPiece};

use crate::{Files, Problems, Source, parse};

/// A lesson, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// What the player's progress knows it by: `walking`, or `ember/flashpoint` in a fighter's folder.
    pub id: String,
    /// The fighter in whose folder it is.
    pub owner: Option<String>,
    /// Its file's text, for messages that point at a line.
    pub source: Source,
    /// What its file says.
    pub file: LessonFile,
    /// Whether its file is in the binary, and not in a data folder.
    pub is_built_in: bool,
}

impl Lesson {
    /// The newest format of a lesson file that can be read.
    pub const FORMAT: u32 = 1;

    /// Reads every lesson that has no errors. Chapters come in the order of their first lessons, and
    /// each has its own lessons together.
    pub fn load_all(files: &Files, problems: &mut Problems) -> Vec<Lesson> {
        let mut lessons: Vec<Lesson> = files
            .iter()
            .filter_map(|(path, source)| Lesson::read(path, source, problems))
            .collect();
        lessons.sort_by_key(|lesson| lesson.file.order());
        let chapters: Vec<_> = lessons.iter().map(|lesson| lesson.file.chapter.clone()).collect();
        lessons.sort_by_cached_key(|lesson| {
            chapters.iter().position(|chapter| *chapter == lesson.file.chapter)
        });
        lessons
    }

    /// `None` if it has errors, or if `path` is not a lesson's.
    fn read(path: &str, source: &Source, problems: &mut Problems) -> Option<Lesson> {
        let names: Vec<&str> = path.strip_suffix(".toml")?.split('/').collect();
        let (id, owner) = match names[..] {
            ["lessons", name] => (name.to_owned(), None),
            ["fighters", owner, "lessons", name] => {
                (format!("{owner}/{name}"), Some(owner.to_owned()))
            }
            _ => return None,
        };
        let mut found = Problems::default();
        let file = parse(source, Lesson::FORMAT, &mut found).filter(|_| found.is_empty());
        problems.extend(found);
        // A file from a folder is named by its full path.
        let is_built_in = source.name() == path;
        Some(Lesson { id, owner, source: source.clone(), file: file?, is_built_in })
    }
}
