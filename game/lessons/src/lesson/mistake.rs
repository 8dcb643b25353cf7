//! What went wrong in a try, in words for the player and for the lesson's designer.

use hindsight_data::lesson::{MistakeKind, Step, Text, TextPiece};
use hindsight_sim::data::{MatchData, MoveId};

use super::PLAYER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mistake {
    pub(super) kind: MistakeKind,
    /// The player's move, if it was the wrong one.
    wrong_move: Option<MoveId>,
    /// Whether that move is one of the step's, but not its first.
    is_too_soon: bool,
}

impl From<MistakeKind> for Mistake {
    fn from(kind: MistakeKind) -> Mistake {
        Mistake { kind, wrong_move: None, is_too_soon: false }
    }
}

impl Mistake {
    pub(super) fn wrong_move(id: MoveId) -> Mistake {
        Mistake { kind: MistakeKind::WrongMove, wrong_move: Some(id), is_too_soon: false }
    }

    pub(super) fn too_soon(id: MoveId) -> Mistake {
        Mistake { is_too_soon: true, ..Mistake::wrong_move(id) }
    }

    /// The step's own advice, or else the usual sentence. A wrong move is named first.
    pub(super) fn for_player(self, step: &Step, data: &MatchData) -> Vec<TextPiece> {
        let advice = match step.advice.get(&self.kind) {
            _ if self.is_too_soon => vec![TextPiece::Words("It comes later in this step.".into())],
            Some(advice) => advice.to_vec(),
            None => {
                let usual = Text::<120>::try_from(sentences(self.kind).0.to_owned());
                usual.expect("a test reads each of these").to_vec()
            }
        };
        let named = self.move_name(data).map(|name| TextPiece::Words(format!("That was {name}. ")));
        named.into_iter().chain(advice).collect()
    }

    /// What became of a demonstration.
    pub(super) fn for_designer(self, data: &MatchData) -> String {
        match self.move_name(data) {
            Some(name) if self.is_too_soon => format!("it does {name} before the first goal"),
            Some(name) => format!("it does {name}, which no goal asks for"),
            None => sentences(self.kind).1.to_owned(),
        }
    }

    fn move_name(self, data: &MatchData) -> Option<&str> {
        self.wrong_move.map(|id| data.fighters[PLAYER][id].name.as_str())
    }
}

/// What the player is told, and what the designer is told.
fn sentences(kind: MistakeKind) -> (&'static str, &'static str) {
    use MistakeKind::*;
    match kind {
        GotHit => ("You were hit. Hold {back} to block, before the attack arrives.", "it is hit"),
        GotHitLow => ("That attack was low. Hold {down} and {back} together.", "it is hit low"),
        GotHitHigh => (
            "That attack came from above. Block it standing: hold {back} and not {down}.",
            "it is hit from above",
        ),
        GotThrown => ("You were thrown. Press {throw} as they grab you.", "it is thrown"),
        WrongMove => ("This step does not need it.", "it does the wrong move"),
        UsedShortcut => {
            ("That was the easy way. This time, do it without {special}.", "it presses Special")
        }
        Missed => ("That missed. Get closer first.", "its attack misses"),
        Blocked => ("They blocked it.", "its attack is blocked"),
        WrongHit => {
            ("That hit, but not at the right moment.", "its attack hits, but not as the goal asks")
        }
        TooEarly => ("Too early. Wait for the green part of the bar.", "it presses too early"),
        TooLate => ("Too late. Press as the marker reaches the green.", "it presses too late"),
        Mashed => ("Too many presses. Press once for each move.", "it presses too often"),
        _ => ("That was not all of it. Try again.", "it does not reach every goal"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_sentence_is_short_and_names_controls_that_exist() {
        use MistakeKind::*;
        let defence = [GotHit, GotHitLow, GotHitHigh, GotThrown];
        let attack = [WrongMove, UsedShortcut, Missed, Blocked, WrongHit];
        for kind in [&defence[..], &attack, &[TooEarly, TooLate, Unfinished, Mashed]].concat() {
            Text::<120>::try_from(sentences(kind).0.to_owned()).unwrap();
        }
    }
}
