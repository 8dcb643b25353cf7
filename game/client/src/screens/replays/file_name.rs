//! A replay's title is the name of its file, so that it can be told apart in any folder or chat.
//! This turns what a player types into a name that every system can hold, and renames the file.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use hindsight_data::{clean_line, trim_invisible};
use hindsight_play::replay::EXTENSION;

/// At four bytes each, this many fit in the 255 bytes that file systems give a name.
pub(super) const MAX_TITLE_CHARS: usize = 60;
/// Windows refuses these in a name, and the slashes would lead to another folder.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];
/// How the game's own names begin, with 0 for any digit.
const AUTOMATIC_PREFIX: &str = "0000-00-00_00-00-00_";

/// The title of the file at `path`, unless it still has the name that the game gave it.
pub(super) fn title_of(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    let shape: String =
        stem.chars().map(|letter| if letter.is_ascii_digit() { '0' } else { letter }).collect();
    let is_automatic = shape.starts_with(AUTOMATIC_PREFIX) && shape.contains("_vs_");
    (!is_automatic).then(|| hindsight_data::printable(&stem))
}

/// As much of `typed` as is safe in a file's name, or `None` if that is nothing.
pub(super) fn safe_title(typed: &str) -> Option<String> {
    let typed = clean_line(typed, MAX_TITLE_CHARS).replace(FORBIDDEN, " ");
    let words = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let title = words.strip_suffix(&format!(".{EXTENSION}")).unwrap_or(&words);
    // A dot at the start hides a file, and a command would take a dash there for an option.
    let title = title.trim_start_matches(['.', '-', ' ']).trim_end_matches(['.', ' ']);
    let (first_part, rest) = title.split_at(title.find('.').unwrap_or(title.len()));
    if is_windows_device(first_part) {
        return Some(format!("{first_part}_{rest}"));
    }
    (!trim_invisible(title).is_empty()).then(|| title.to_owned())
}

/// Windows takes a file of such a name for a device, whatever follows its first dot.
fn is_windows_device(name: &str) -> bool {
    let name = name.trim_end().to_ascii_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    let is_port = port
        .is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric));
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&name.as_str())
}

/// Renames a file within its folder. It fails with `AlreadyExists` sooner than replace another.
pub(super) fn rename_without_replacing(from: &Path, to: &Path) -> io::Result<()> {
    if changes_only_case(from, to)? {
        return fs::rename(from, to);
    }
    // A rename replaces whatever has the new name, so first claim that name with an empty file.
    File::create_new(to)?;
    fs::rename(from, to).inspect_err(|_| _ = fs::remove_file(to))
}

/// On Windows and macOS such a new name seems to be taken, by the file itself.
fn changes_only_case(from: &Path, to: &Path) -> io::Result<bool> {
    let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
    if lowercase(from) != lowercase(to) {
        return Ok(false);
    }
    let is_new_name = |name: &OsStr| Some(name) == to.file_name();
    let mut files = fs::read_dir(to.parent().unwrap_or(to))?.flatten();
    Ok(!files.any(|file| is_new_name(&file.file_name())))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tempfile::TempDir;

    use super::*;
    use crate::tests::seeded;

    #[test]
    fn a_title_keeps_all_that_a_file_name_can_hold() {
        for (typed, title) in [
            ("  My best comeback! ", Some("My best comeback!")),
            ("決勝 №2 (Zoë)", Some("決勝 №2 (Zoë)")),
            ("Ada: 2/3?", Some("Ada 2 3")),
            ("../../settings.toml", Some("settings.toml")),
            ("C:\\Windows", Some("C Windows")),
            ("--help", Some("help")),
            ("final.hsreplay", Some("final")),
            ("\u{1b}[31mred\u{202e}\n", Some("[31mred")),
            ("nul", Some("nul_")),
            ("Com1.old", Some("Com1_.old")),
            ("Combo", Some("Combo")),
            ("", None),
            (" .. / ", None),
        ] {
            assert_eq!(safe_title(typed).as_deref(), title, "{typed:?}");
        }
    }

    #[test]
    fn only_a_name_that_the_game_did_not_make_is_a_title() {
        assert_eq!(title_of(Path::new("2026-03-14_21-05-33_Ada_vs_Bo_2.hsreplay")), None);
        assert_eq!(title_of(Path::new("Ada_vs_Bo 1.5.hsreplay")).unwrap(), "Ada_vs_Bo 1.5");
    }

    #[test]
    fn a_rename_replaces_nothing_and_leaves_nothing_if_it_fails() {
        let folder = TempDir::new().unwrap();
        let [first, second, gone, new, shouted] =
            ["first", "second", "gone", "new", "FIRST"].map(|name| folder.path().join(name));
        fs::write(&first, "1").unwrap();
        fs::write(&second, "2").unwrap();
        let refusal = rename_without_replacing(&first, &second).unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
        assert!(rename_without_replacing(&gone, &new).is_err() && !new.exists());
        rename_without_replacing(&first, &shouted).unwrap();
        assert_eq!([shouted, second].map(|path| fs::read_to_string(path).unwrap()), ["1", "2"]);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_title_names_one_visible_file_in_the_folder(
            typed in "(?s)([./\\\\: \u{200c}-]|.){0,80}|😀{60,80}",
        ) {
            let Some(title) = safe_title(&typed) else { return Ok(()) };
            let folder = TempDir::new().unwrap();
            let name = format!("{title}.{EXTENSION}");
            File::create_new(folder.path().join(&name)).unwrap();
            let made = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap();
            prop_assert!(made.file_type().unwrap().is_file());
            prop_assert!(!name.starts_with(['.', '-', ' ']) && !name.contains(FORBIDDEN));
        }
    }
}
