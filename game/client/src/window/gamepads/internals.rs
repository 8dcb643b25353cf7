//! What gilrs knows and has no method for: a pad's mapping, and how its elements are numbered.
//!
//! gilrs applies a mapping without its signs. Of `dpleft:-a0,dpright:+a0` it keeps only that axis 0
//! is Right, which is then held at rest, and Left never comes. So the game applies each mapping
//! itself. gilrs shows what that needs only in its `Debug` text, which is why `Cargo.toml` pins its
//! version.

use super::mapping::Element;

/// Finds the mapping for the pad `uuid` in the `Debug` text of a `Gilrs`. That has its database, with
/// the player's `SDL_GAMECONTROLLERCONFIG` over it, as `{01234567-89ab-…: "LINE", …}`.
pub(super) fn mapping_line(gilrs: &str, uuid: [u8; 16]) -> Option<&str> {
    let hex = format!("{:032x}", u128::from_be_bytes(uuid));
    let key = [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-");
    let (_, rest) = gilrs.split_once(&format!("{key}: \""))?;
    // A quote in the pad's name has a backslash before it.
    let (end, _) = rest.match_indices('"').find(|&(at, _)| !rest[..at].ends_with('\\'))?;
    Some(&rest[..end])
}

/// A pad's buttons and axes in the order by which mappings number them, each as its code's fields.
#[derive(Debug)]
pub(super) struct Numbering {
    buttons: Vec<String>,
    axes: Vec<String>,
}

impl Numbering {
    /// From the `Debug` text of a `Gamepad`, which has `axes: [EvCode { kind: 3, code: 0 }, …]`.
    pub(super) fn read(gamepad: &str) -> Numbering {
        Numbering { buttons: codes_in(gamepad, "buttons"), axes: codes_in(gamepad, "axes") }
    }

    /// The element that a code stands for, from the `Debug` text of the code.
    pub(super) fn element(&self, code: &str) -> Option<Element> {
        let fields = between_braces(code)?;
        let number = |codes: &[String]| codes.iter().position(|other| other == fields);
        number(&self.buttons).map(Element::Button).or(number(&self.axes).map(Element::Axis))
    }
}

fn codes_in(gamepad: &str, field: &str) -> Vec<String> {
    // The pad's state comes first, and has fields of the same names.
    let after_name = gamepad.rsplit_once(&format!(" {field}: ")).map_or("", |(_, after)| after);
    // On Windows the list is optional, and an Xbox pad has none.
    let list = after_name.trim_start_matches("Some(").strip_prefix('[').unwrap_or("");
    let list = list.split(']').next().unwrap_or("");
    list.split_inclusive('}').filter_map(between_braces).map(String::from).collect()
}

fn between_braces(text: &str) -> Option<&str> {
    Some(text.split_once('{')?.1.split_once('}')?.0)
}
