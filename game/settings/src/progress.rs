//! The lessons and trials that the player has passed, in `progress.toml`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::PlayerFile;

/// What the progress file holds. An id that the game does not know is kept: its data folder may come
/// back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// Whether the game has offered the lessons, which it does once.
    pub lessons_offered: bool,
    lessons: BTreeSet<String>,
    /// Each is a fighter's id, a slash, and the name of the combo's file without `.toml`.
    trials: BTreeSet<String>,
}

impl PlayerFile for Progress {
    const NAME: &str = "progress.toml";
    const FORMAT: u32 = 1;
    const CONTENTS: &str = "progress";
}

impl Progress {
    /// Adds all that `other` has passed.
    pub fn merge(&mut self, other: Progress) {
        self.lessons_offered |= other.lessons_offered;
        self.lessons.extend(other.lessons);
        self.trials.extend(other.trials);
    }

    /// Whether the lesson `id` has been passed.
    pub fn has_passed_lesson(&self, id: &str) -> bool {
        contains(&self.lessons, id)
    }

    /// Notes that the lesson `id` has been passed.
    pub fn pass_lesson(&mut self, id: &str) {
        insert(&mut self.lessons, id);
    }

    /// Whether the trial `id` of `fighter` has been passed.
    pub fn has_passed_trial(&self, fighter: &str, id: &str) -> bool {
        contains(&self.trials, &format!("{fighter}/{id}"))
    }

    /// Notes that the trial `id` of `fighter` has been passed.
    pub fn pass_trial(&mut self, fighter: &str, id: &str) {
        insert(&mut self.trials, &format!("{fighter}/{id}"));
    }
}

/// Letter case and spaces round an id do not matter, since the file may have been edited by hand.
fn contains(ids: &BTreeSet<String>, id: &str) -> bool {
    ids.iter().any(|kept| kept.trim().eq_ignore_ascii_case(id.trim()))
}

fn insert(ids: &mut BTreeSet<String>, id: &str) {
    if !contains(ids, id) {
        ids.insert(id.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    #[test]
    fn a_save_keeps_what_another_window_passed_and_what_the_game_does_not_know() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("progress.toml");
        fs::write(&path, "format = 1\nlessons = [' Of-A-Mod ']").unwrap();
        Progress::update(&path, |progress| progress.pass_lesson("walk")).unwrap();
        Progress::update(&path, |progress| progress.pass_trial("gale", "01-easy")).unwrap();

        let progress = Progress::read(&path).unwrap();
        assert!(progress.has_passed_lesson("walk") && progress.has_passed_lesson("of-a-mod"));
        assert!(progress.has_passed_trial("gale", "01-easy"));
        assert!(!progress.has_passed_trial("volt", "01-easy"));
    }

    #[test]
    fn a_damaged_or_newer_file_is_left_alone_and_the_message_says_why() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("progress.toml");
        for (text, cause) in [
            ("format = 2", "from a newer Hindsight"),
            ("lessons = [", "progress.toml:1"),
            ("lesons = []", "did you mean `lessons`?"),
        ] {
            fs::write(&path, text).unwrap();
            let saved = Progress::update(&path, |progress| progress.pass_lesson("walk"));
            let message = saved.unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
