//! Ranges of frames written by phase, so that they follow a change to a move's timing.

use hindsight_sim::data::{Move, Phase, Window};
use schemars::JsonSchema;
use serde::Deserialize;

/// Further than any move lasts, and small enough that no sum of frames overflows.
const MAX_OFFSET: i32 = 1000;

const PHASE_NAMES: [(&str, Phase); 3] =
    [("startup", Phase::Startup), ("active", Phase::Active), ("recovery", Phase::Recovery)];

/// Such as `"active"`, `"all"`, `"startup..active"`, `"active-2..active+4"` or `"1..7"`.
///
/// The start counts from the first frame of its phase, and the end from the last frame of its phase.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(crate) struct During {
    start: Endpoint,
    end: Endpoint,
}

/// One end of a range: an offset from a phase, or with no phase, a frame of the move.
#[derive(Clone, Copy, Debug)]
struct Endpoint {
    phase: Option<Phase>,
    offset: i32,
}

/// A move's timing, which every range is worked out from.
#[derive(Clone, Copy)]
pub(super) struct FrameData {
    pub(super) startup: u16,
    pub(super) active: u16,
    pub(super) recovery: u16,
}

impl FrameData {
    pub(super) fn of(built: &Move) -> FrameData {
        FrameData { startup: built.startup, active: built.active, recovery: built.recovery }
    }

    /// From the first frame of one phase to the last of another.
    pub(super) fn phases(self, first: Phase, last: Phase) -> Window {
        Window { first: self.first_frame(first) as u16, last: self.last_frame(last) as u16 }
    }

    fn first_frame(self, phase: Phase) -> i32 {
        match phase {
            Phase::Startup => 1,
            Phase::Active => i32::from(self.startup),
            Phase::Recovery => i32::from(self.startup) + i32::from(self.active),
        }
    }

    fn last_frame(self, phase: Phase) -> i32 {
        match phase {
            Phase::Startup => self.first_frame(Phase::Active) - 1,
            Phase::Active => self.first_frame(Phase::Recovery) - 1,
            Phase::Recovery => self.first_frame(Phase::Recovery) + i32::from(self.recovery) - 1,
        }
    }
}

impl During {
    /// From `before` frames ahead of the active ones to `after` frames behind them.
    pub(super) const fn around_active(before: i32, after: i32) -> During {
        let phase = Some(Phase::Active);
        During {
            start: Endpoint { phase, offset: -before },
            end: Endpoint { phase, offset: after },
        }
    }

    /// The frames that it means, limited to those of the move.
    pub(super) fn window(self, frame_data: FrameData) -> Window {
        let During { start, end } = self;
        let first = start.offset + start.phase.map_or(0, |phase| frame_data.first_frame(phase));
        let last = end.offset + end.phase.map_or(0, |phase| frame_data.last_frame(phase));
        let total = frame_data.last_frame(Phase::Recovery);
        Window { first: first.max(1) as u16, last: last.clamp(0, total) as u16 }
    }
}

impl TryFrom<String> for During {
    type Error = String;

    fn try_from(text: String) -> Result<During, String> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        let plain = if plain == "all" { "startup..recovery" } else { &plain };
        let (start, end) = plain.split_once("..").unwrap_or((plain, plain));
        match (Endpoint::parse(start), Endpoint::parse(end)) {
            (Some(start), Some(end)) => Ok(During { start, end }),
            _ => Err(format!(
                "cannot read `{text}`; write a phase or a range, such as \"active..active+4\""
            )),
        }
    }
}

impl Endpoint {
    /// Reads `active`, `active+4` or `7`.
    fn parse(text: &str) -> Option<Endpoint> {
        for (name, phase) in PHASE_NAMES {
            let Some(rest) = text.strip_prefix(name) else { continue };
            let offset: i32 = if rest.is_empty() {
                0
            } else if rest.starts_with(['+', '-']) {
                rest.parse().ok()?
            } else {
                return None;
            };
            let in_range = (-MAX_OFFSET..=MAX_OFFSET).contains(&offset);
            return in_range.then_some(Endpoint { phase: Some(phase), offset });
        }
        let frame = text.parse().ok()?;
        (1..=MAX_OFFSET).contains(&frame).then_some(Endpoint { phase: None, offset: frame })
    }
}
