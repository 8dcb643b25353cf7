//! The names of findings, which say what the attacker did.

use hindsight_sim::data::MatchData;

use super::finding::FindingKind;
use super::loops::Loop;
use super::play::Play;
use super::start::Behaviour;
use super::unblockables::Unblockable;
use crate::harness::{ATTACKER, DEFENDER};

/// A name lists this many steps, and then trails off.
const MAX_STEPS_NAMED: usize = 24;

/// Such as `in the corner, on gale: jab, walk, and again`.
pub(super) fn of_loop(kind: FindingKind, found: &Loop, data: &MatchData) -> String {
    let [began, ended] = found.lap;
    let lap_end = found.play.history().find(|play| play.frame() == ended).unwrap_or(&found.play);
    let start = &found.play.start;
    let place = if kind == FindingKind::ThrowLoop { "mid-screen" } else { start.place() };
    let defender = &data.fighters[DEFENDER].id;
    let how = match start.behaviour {
        Behaviour::Crouches => ", crouching",
        Behaviour::Attacks(_) => ", who attacks",
        Behaviour::Stands | Behaviour::Blocks | Behaviour::Jumps => "",
    };
    match &lap_end.steps_since(data, began)[..] {
        [] => format!("{place}, on {defender}{how}: {}, which never ends", steps(lap_end, data)),
        lap => format!("{place}, on {defender}{how}: {}, and again", list(lap)),
    }
}

pub(super) fn of_unblockable(found: &Unblockable) -> String {
    let [first, second] = found.moves.map(|id| &found.data.fighters[ATTACKER][id].id);
    let what =
        if first == second { format!("{first} hits") } else { format!("{first} and {second} hit") };
    let when = match found.play.frame() - found.first_frame {
        0 => "on the same frame".to_owned(),
        1 => "1 frame apart".to_owned(),
        frames => format!("{frames} frames apart"),
    };
    format!("{what} high and low {when}")
}

/// All that the attacker did in `play`.
pub(super) fn steps(play: &Play, data: &MatchData) -> String {
    list(&play.steps_since(data, 0))
}

/// A step that is repeated is named once, with a count.
fn list(steps: &[&str]) -> String {
    let name = |run: &[&str]| match run.len() {
        1 | 2 => run.join(", "),
        count => format!("{} ×{count}", run[0]),
    };
    let mut named: Vec<String> = steps.chunk_by(|a, b| a == b).map(name).collect();
    if named.len() > MAX_STEPS_NAMED {
        named.truncate(MAX_STEPS_NAMED);
        named.push("…".to_owned());
    }
    named.join(", ")
}
