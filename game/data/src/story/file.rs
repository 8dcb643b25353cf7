//! The keys of a story file. The doc comments here are the help that editors show.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::look::List;
use crate::printable;

/// Where a fighter comes from, and what they say. Nothing here affects play.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Story {
    /// The id of the stage on which this fighter is met in Arcade.
    pub stage: Option<String>,
    /// The id of the fighter whom they meet just before Arcade's last fight.
    pub rival: Option<String>,
    /// What they say after winning a match.
    pub quotes: Quotes,
    /// What is said in Arcade.
    pub arcade: ArcadeLines,
}

/// What a fighter says after winning a match.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Quotes {
    /// Lines that suit any opponent.
    pub general: List<Line, 0, 32>,
    /// The line for a win against the same fighter.
    pub mirror: Option<Line>,
    /// A line for each opponent, by id.
    pub against: BTreeMap<String, Line>,
}

/// What is said in Arcade when this fighter is the player's.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ArcadeLines {
    /// The conversation before the fight with the rival.
    pub before_rival: List<Speech, 0, 6>,
    /// The conversation before the last fight, with the fighter's double.
    pub before_final: List<Speech, 0, 6>,
    /// The closing lines, shown once the last fight is won.
    pub ending: List<Line, 0, 5>,
}

/// One line of a conversation, and who says it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "SpeechKeys")]
#[non_exhaustive]
pub enum Speech {
    /// Said by the fighter whose story this is.
    Me(Line),
    /// Said by their opponent.
    Them(Line),
}

impl Speech {
    /// What is said.
    pub fn line(&self) -> &Line {
        let (Speech::Me(line) | Speech::Them(line)) = self;
        line
    }
}

/// One line of a conversation. It has one of these two keys.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SpeechKeys {
    /// Said by the fighter whose story this is.
    me: Option<Line>,
    /// Said by their opponent.
    them: Option<Line>,
}

impl TryFrom<SpeechKeys> for Speech {
    type Error = &'static str;

    fn try_from(keys: SpeechKeys) -> Result<Speech, Self::Error> {
        match (keys.me, keys.them) {
            (Some(line), None) => Ok(Speech::Me(line)),
            (None, Some(line)) => Ok(Speech::Them(line)),
            _ => Err("each line of a conversation needs exactly one of `me` and `them`"),
        }
    }
}

/// One line of plain text, short enough for every screen that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Line(String);

impl Line {
    /// The most characters in a line.
    pub const MAX_CHARS: usize = 120;
}

impl Deref for Line {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(text: String) -> Result<Line, String> {
        let line = text.trim();
        let length = line.chars().count();
        if !(1..=Line::MAX_CHARS).contains(&length) {
            let limit = Line::MAX_CHARS;
            return Err(format!("a line needs 1 to {limit} characters, and this has {length}"));
        }
        if printable(line) != line {
            return Err("this line has a line break or an invisible character; take it out".into());
        }
        Ok(Line(line.to_owned()))
    }
}

impl JsonSchema for Line {
    fn schema_name() -> Cow<'static, str> {
        "Line".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "minLength": 1, "maxLength": Line::MAX_CHARS })
    }
}
