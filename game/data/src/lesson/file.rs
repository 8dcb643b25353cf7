//! The keys of a lesson file. The doc comments here are the help that editors show.

use std::collections::BTreeMap;
use std::ops::Deref;

use hindsight_sim::{FRAMES_PER_SECOND, Fx, Input};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Goal, MistakeKind, Text};
use crate::look::List;
use crate::number::Int;
use crate::parse_inputs;
use crate::story::Line;

/// After the built-in lessons, which count in tens.
const DEFAULT_ORDER: u16 = 1000;

/// One idea, in a few steps. Nothing here affects a match.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LessonFile {
    /// Its name in the list.
    pub title: Line,
    /// Lessons with the same chapter are listed together.
    pub chapter: Line,
    /// What it teaches, in one sentence.
    pub about: Line,
    /// Lower numbers come first. Default 1000.
    order: Option<Int<0, 10_000>>,
    /// The id of the player's fighter. Default: the one in whose folder this is, or else the first.
    pub fighter: Option<String>,
    /// The id of the other fighter. Default: the same as the player's.
    pub opponent: Option<String>,
    /// After this lesson, a match against a CPU of this level is offered.
    pub then_fight: Option<CpuLevel>,
    /// The player passes each in turn.
    pub steps: List<Step, 1, 8>,
}

impl LessonFile {
    pub(super) fn order(&self) -> u16 {
        self.order.map_or(DEFAULT_ORDER, Int::u16)
    }
}

/// How well a CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum CpuLevel {
    Beginner,
    Easy,
    Normal,
    Hard,
}

/// One of the two fighters of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Who {
    Player,
    Opponent,
}

/// One thing to do. Each try at it starts from the same position.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// The idea, in up to 240 characters. `{light}`, `{back}` and the like show the player's own keys.
    pub explain: Text<240>,
    /// What to do now, in up to 120 characters.
    pub task: Text<120>,
    /// What the player must do in one try, in this order.
    pub goals: List<Goal, 1, 8>,
    /// Inputs that reach the goals, such as `"5*20 2 3 6L"`, with 6 toward where the opponent starts.
    pub demonstration: Inputs,
    /// How many tries must succeed. Default 2.
    times: Option<Int<1, 10>>,
    /// The game's speed during a try, in percent. Default 100.
    speed: Option<Int<20, 100>>,
    /// Shows when to press, and says "too early" or "too late". The moments that work are found by
    /// holding the demonstration's first input for more and for fewer frames.
    #[serde(default)]
    pub timed: bool,
    /// Between the fighters' origins; 0 is touching. Default: as at the start of a round.
    distance: Option<Int<0, 1000>>,
    /// Who has their back to the wall.
    pub corner: Option<Who>,
    /// Who starts on the left. Default: the player.
    pub left: Option<Who>,
    /// The player's meter at the start. Default 0.
    meter: Option<Int<0, 100_000>>,
    /// What the player's gauges hold at the start, by id. Default: each one's `start`.
    #[serde(default)]
    gauges: BTreeMap<String, Int<0, 60_000>>,
    /// What the other fighter does. Default: stands still.
    #[serde(default)]
    pub opponent: Opponent,
    /// What to say after each kind of mistake, in place of the usual sentence.
    #[serde(default)]
    pub advice: BTreeMap<MistakeKind, Text<120>>,
}

impl Step {
    /// How many tries must succeed.
    pub fn times(&self) -> u8 {
        self.times.map_or(2, Int::u8)
    }

    /// The game's speed during a try, in percent.
    pub fn speed(&self) -> u8 {
        self.speed.map_or(100, Int::u8)
    }

    /// Between the fighters' origins, unless they stand as at the start of a round.
    pub fn distance(&self) -> Option<Fx> {
        self.distance.map(|units| Fx::from_num(units.0))
    }

    /// The player's meter at the start.
    pub fn meter(&self) -> i32 {
        self.meter.map_or(0, |meter| meter.0)
    }

    /// The id of each of the player's gauges that is set, and what it holds.
    pub fn gauges(&self) -> impl Iterator<Item = (&str, u16)> {
        self.gauges.iter().map(|(id, value)| (id.as_str(), value.u16()))
    }
}

/// What the other fighter does in each try.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Opponent {
    /// What it holds on each frame, such as `"5*50 2H"`, with 6 toward where the player starts.
    pub inputs: Inputs,
    /// How it blocks once those are over. Default: it stands still.
    pub blocks: Option<Block>,
    /// What it holds on each frame as soon as it can move, after the first attack that it blocks.
    pub after_block: Inputs,
    /// Its meter at the start. Default 0.
    meter: Option<Int<0, 100_000>>,
}

impl Opponent {
    /// Its meter at the start.
    pub fn meter(&self) -> i32 {
        self.meter.map_or(0, |meter| meter.0)
    }
}

/// A way to block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Block {
    /// It holds back, and so walks away unless it is in the corner.
    Standing,
    /// It holds down and back.
    Crouching,
}

/// What is held on each frame, in numpad notation, for up to 20 seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Inputs(#[schemars(with = "String")] Vec<Input>);

impl Inputs {
    /// Every lesson is played through when the list opens, so each has to be short.
    pub const MAX_FRAMES: usize = 20 * FRAMES_PER_SECOND as usize;
}

impl Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.0
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;

    fn try_from(text: String) -> Result<Inputs, String> {
        let inputs = parse_inputs(&text)?;
        if inputs.len() > Inputs::MAX_FRAMES {
            let (length, limit) = (inputs.len(), Inputs::MAX_FRAMES);
            return Err(format!("this lasts {length} frames; the limit in a lesson is {limit}"));
        }
        Ok(Inputs(inputs))
    }
}
