//! A lesson's sentences, in which a name in braces stands for one of the player's own controls.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::{printable, suggest};

/// A control that a sentence can name. Forward is toward the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Control {
    Forward,
    Back,
    Up,
    Down,
    Light,
    Medium,
    Heavy,
    Special,
    Throw,
    Parry,
    Rewind,
}

const CONTROLS: [(&str, Control); 12] = [
    ("forward", Control::Forward),
    ("back", Control::Back),
    ("up", Control::Up),
    ("down", Control::Down),
    ("light", Control::Light),
    ("medium", Control::Medium),
    ("heavy", Control::Heavy),
    ("special", Control::Special),
    ("throw", Control::Throw),
    ("parry", Control::Parry),
    ("rewind", Control::Rewind),
    ("burst", Control::Rewind),
];

/// A part of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextPiece {
    /// Plain text, with its spaces.
    Words(String),
    /// To be drawn as the key or button that the player has for it.
    Control(Control),
}

/// Text of up to `MAX` characters. Line breaks and runs of spaces are read as one space.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(Vec<TextPiece>);

impl<const MAX: usize> Deref for Text<MAX> {
    type Target = [TextPiece];

    fn deref(&self) -> &[TextPiece] {
        &self.0
    }
}

impl<const MAX: usize> TryFrom<String> for Text<MAX> {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ");
        let length = text.chars().count();
        if !(1..=MAX).contains(&length) {
            return Err(format!("this text needs 1 to {MAX} characters, and has {length}"));
        }
        if printable(&text) != text {
            return Err("this text has an invisible character; take it out".into());
        }
        pieces(&text).map(Text)
    }
}

fn pieces(text: &str) -> Result<Vec<TextPiece>, String> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some((words, after)) = rest.split_once('{') {
        let (name, after) =
            after.split_once('}').ok_or("a `{` is not closed; write a control as `{light}`")?;
        pieces.extend([TextPiece::Words(words.into()), TextPiece::Control(control(name)?)]);
        rest = after;
    }
    pieces.push(TextPiece::Words(rest.into()));
    Ok(pieces)
}

fn control(name: &str) -> Result<Control, String> {
    match CONTROLS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) {
        Some(&(_, control)) => Ok(control),
        None => {
            let hint = suggest(name, CONTROLS.map(|(known, _)| known));
            Err(format!("there is no control `{name}`; {hint}"))
        }
    }
}

impl<const MAX: usize> JsonSchema for Text<MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("Text{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        // No `maxLength`: an editor would count the indentation of a text on several lines.
        json_schema!({ "type": "string", "minLength": 1 })
    }
}
