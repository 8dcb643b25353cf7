//! Ranges of frames written by phase, so that they follow a change to a move's timing.

use hindsight_sim::data::{Phase, Window};
use schemars::JsonSchema;
use serde::Deserialize;

/// Such as `"active"`, `"all"`, `"startup..active"`, `"active-2..active+4"` or `"1..7"`.
///
/// The start counts from the first frame of its phase, and the end from the last frame of its.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(super) struct During {
    start: Mark,
    end: Mark,
}

/// A number of frames from an end of a phase, or from the start of the move.
#[derive(Clone, Copy, Debug)]
struct Mark {
    phase: Option<Phase>,
    offset: i32,
}

/// The three numbers that every range follows.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) startup: u16,
    pub(super) active: u16,
    pub(super) recovery: u16,
}

impl Timing {
    /// The first and last frames of `phase`.
    fn bounds(self, phase: Phase) -> (i32, i32) {
        let [startup, active, recovery] = [self.startup, self.active, self.recovery].map(i32::from);
        match phase {
            Phase::Startup => (1, startup - 1),
            Phase::Active => (startup, startup + active - 1),
            Phase::Recovery => (startup + active, startup + active + recovery - 1),
        }
    }
}

impl During {
    /// From `before` frames ahead of the active ones to `after` frames behind them.
    pub(super) const fn around_active(before: i32, after: i32) -> During {
        let phase = Some(Phase::Active);
        During { start: Mark { phase, offset: -before }, end: Mark { phase, offset: after } }
    }

    /// The frames that it means, cut to the move.
    pub(super) fn window(self, timing: Timing) -> Window {
        let first = self.start.offset + self.start.phase.map_or(0, |phase| timing.bounds(phase).0);
        let last = self.end.offset + self.end.phase.map_or(0, |phase| timing.bounds(phase).1);
        let total = timing.bounds(Phase::Recovery).1;
        Window { first: first.max(1) as u16, last: last.clamp(0, total) as u16 }
    }
}

impl TryFrom<String> for During {
    type Error = String;

    fn try_from(text: String) -> Result<During, String> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        let plain = if plain == "all" { "startup..recovery" } else { &plain };
        let (start, end) = plain.split_once("..").unwrap_or((plain, plain));
        let marks = Mark::read(start).zip(Mark::read(end));
        marks.map(|(start, end)| During { start, end }).ok_or_else(|| {
            format!("cannot read `{text}`; write a phase or a range, such as \"active..active+4\"")
        })
    }
}

impl Mark {
    fn read(text: &str) -> Option<Mark> {
        let phases =
            [("startup", Phase::Startup), ("active", Phase::Active), ("recovery", Phase::Recovery)];
        let named =
            phases.iter().find_map(|(name, phase)| Some((*phase, text.strip_prefix(name)?)));
        let offset = match named {
            Some((_, "")) => 0,
            Some((_, rest)) if rest.starts_with(['+', '-']) => rest.parse().ok()?,
            Some(_) => return None,
            None => text.parse().ok().filter(|frame| *frame >= 1)?,
        };
        let mark = Mark { phase: named.map(|(phase, _)| phase), offset };
        (-1000..=1000).contains(&offset).then_some(mark)
    }
}
