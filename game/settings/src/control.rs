//! Something a player can press, and its name in the settings file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Key;

/// A pad's button, by position. `Raw` is one that no mapping names, as on many arcade sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum PadButton {
    South,
    East,
    North,
    West,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftThumb,
    RightThumb,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    Raw(u32),
}

/// A pad's axis. Right and up are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    Raw(u32),
}

/// A key, a button, or one end of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[allow(missing_docs)]
pub enum Control {
    Key(Key),
    Button(PadButton),
    Plus(PadAxis),
    Minus(PadAxis),
}

const PAD_NAMES: [(Control, &str); 24] = {
    use {Control::*, PadAxis::*, PadButton::*};
    [
        (Button(South), "South"),
        (Button(East), "East"),
        (Button(North), "North"),
        (Button(West), "West"),
        (Button(LeftBumper), "LeftBumper"),
        (Button(RightBumper), "RightBumper"),
        (Button(LeftTrigger), "LeftTrigger"),
        (Button(RightTrigger), "RightTrigger"),
        (Button(LeftThumb), "LeftThumb"),
        (Button(RightThumb), "RightThumb"),
        (Button(Select), "Select"),
        (Button(Start), "Start"),
        (Button(Up), "DPadUp"),
        (Button(Down), "DPadDown"),
        (Button(Left), "DPadLeft"),
        (Button(Right), "DPadRight"),
        (Plus(LeftY), "StickUp"),
        (Minus(LeftY), "StickDown"),
        (Minus(LeftX), "StickLeft"),
        (Plus(LeftX), "StickRight"),
        (Plus(RightY), "RightStickUp"),
        (Minus(RightY), "RightStickDown"),
        (Minus(RightX), "RightStickLeft"),
        (Plus(RightX), "RightStickRight"),
    ]
};

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Control::Key(key) => f.write_str(key.name()),
            Control::Button(PadButton::Raw(code)) => write!(f, "Button{code}"),
            Control::Plus(PadAxis::Raw(code)) => write!(f, "Axis{code}+"),
            Control::Minus(PadAxis::Raw(code)) => write!(f, "Axis{code}-"),
            _ => f.write_str(PAD_NAMES.iter().find(|entry| entry.0 == *self).map_or("", |e| e.1)),
        }
    }
}

impl FromStr for Control {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_ascii_lowercase();
        let code = |prefix, suffix| name.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok();
        let on_pad = PAD_NAMES.iter().find(|entry| entry.1.eq_ignore_ascii_case(&name));
        Key::named(&name)
            .map(Control::Key)
            .or(on_pad.map(|entry| entry.0))
            .or(code("button", "").map(|code| Control::Button(PadButton::Raw(code))))
            .or(code("axis", "+").map(|code| Control::Plus(PadAxis::Raw(code))))
            .or(code("axis", "-").map(|code| Control::Minus(PadAxis::Raw(code))))
            .ok_or_else(|| format!("{text:?} is not a key or button"))
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Control> for String {
    fn from(control: Control) -> String {
        control.to_string()
    }
}
