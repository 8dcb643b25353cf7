//! The paths that a pack may name. The game never writes to them, but a player may unzip a pack
//! on any system, so they must be harmless on all.

use super::PackError;
use crate::{FileKind, Library, is_valid_id, printable};

/// The longest name of a file that every common file system can hold.
const MAX_NAME_BYTES: usize = 255;
/// Besides `/`, these cannot be in a name on Windows, where `\` and `:` can also lead elsewhere.
const FORBIDDEN_CHARACTERS: [char; 8] = ['\\', ':', '*', '?', '"', '<', '>', '|'];

/// Whether a lower-case `name` is one of Windows's device names, such as `con` or `com1.toml`.
#[doc(hidden)]
pub fn is_reserved_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    let port_number = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    let is_one_digit = |number: &str| {
        number.chars().count() == 1 && number.chars().all(|digit| "0123456789¹²³".contains(digit))
    };
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem)
        || port_number.is_some_and(is_one_digit)
}

pub(super) fn check_id(id: &str) -> Result<(), PackError> {
    let is_plain = id == id.to_lowercase() && id == printable(id).trim();
    if is_valid_id(id) && is_plain && !is_reserved_on_windows(id) {
        Ok(())
    } else {
        Err(PackError::bad_id(id))
    }
}

/// Checks the lower-case path of a file in the pack of this fighter, or else of the rules.
pub(super) fn check(path: &str, fighter_id: Option<&str>) -> Result<(), PackError> {
    let refuse = |cause| Err(PackError::bad_path(path, cause));
    let Some(id) = fighter_id else {
        let is_rules = [Library::RULES_PATH, Library::SHARED_MOVES_PATH].contains(&path);
        return if is_rules { Ok(()) } else { refuse("is not one of the rules' files") };
    };
    check_within(path, &Library::fighter_folder(id))?;
    if FileKind::of(path).is_none() {
        return refuse("is not a file that the game reads");
    }
    Ok(())
}

/// Zip programs add an entry for each folder, such as `fighters/` and `fighters/x/combos/`.
pub(super) fn check_folder(path: &str, fighter_id: Option<&str>) -> Result<(), PackError> {
    let Some(id) = fighter_id else { return check(path, None) };
    let folder = Library::fighter_folder(id);
    if path == "fighters/" || path == folder {
        return Ok(());
    }
    check_within(path.strip_suffix('/').unwrap_or(path), &folder)
}

fn check_within(path: &str, folder: &str) -> Result<(), PackError> {
    let refuse = |cause| Err(PackError::bad_path(path, cause));
    let inside = path.strip_prefix(folder);
    let Some(inside) = inside.filter(|rest| rest.split(['/', '\\']).all(|name| name != ".."))
    else {
        return refuse("is outside its fighter's folder");
    };
    for name in inside.split('/') {
        let is_ordinary = (1..=MAX_NAME_BYTES).contains(&name.len())
            && !name.starts_with('.')
            && !name.contains(FORBIDDEN_CHARACTERS)
            && name == printable(name);
        if !is_ordinary || is_reserved_on_windows(name) {
            return refuse("is not a name that every system can give a file");
        }
    }
    Ok(())
}
