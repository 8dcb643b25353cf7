//! The sorts of finding, and their words.

/// The sorts of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A blocked or parried move that could have been punished.
    MissedPunish,
    /// A move that missed, and could have been punished.
    MissedWhiffPunish,
    /// A punish that could have done twice the damage.
    WeakPunish,
    /// A combo that could have gone on.
    DroppedCombo,
    /// A gap between two attacks, in which a normal would have hit first.
    MissedGap,
    /// A jump that a move from the floor would have beaten.
    MissedAntiAir,
    /// Any of those, where it would have won a round that was not won.
    MissedFinish,
    /// An attack that hit, though there was time to see it and block.
    MissedBlock,
    /// A move that was punished, where a block would have been safe.
    UnsafeMove,
    /// A move that was counter-hit, where a block would have been safe, by a player who seldom blocks.
    CounterHit,
    /// A quick attack that hit a player who was in no move, and who seldom blocks.
    OpenGuard,
    /// A throw that was not broken, by a player who seldom breaks one.
    MissedThrowBreak,
}

impl FindingKind {
    /// The name in tools' output, such as `missed_punish`.
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::MissedPunish => "missed_punish",
            FindingKind::MissedWhiffPunish => "missed_whiff_punish",
            FindingKind::DroppedCombo => "dropped_combo",
            FindingKind::MissedGap => "missed_gap",
            FindingKind::MissedAntiAir => "missed_anti_air",
            FindingKind::MissedFinish => "missed_finish",
            FindingKind::MissedBlock => "missed_block",
            FindingKind::WeakPunish => "weak_punish",
            FindingKind::UnsafeMove => "unsafe_move",
            FindingKind::CounterHit => "counter_hit",
            FindingKind::OpenGuard => "open_guard",
            FindingKind::MissedThrowBreak => "missed_throw_break",
        }
    }

    /// A heading for players.
    pub fn title(self) -> &'static str {
        match self {
            FindingKind::MissedPunish => "Missed punish",
            FindingKind::MissedWhiffPunish => "Unpunished miss",
            FindingKind::DroppedCombo => "Dropped combo",
            FindingKind::MissedGap => "Gap in their attack",
            FindingKind::MissedAntiAir => "Missed anti-air",
            FindingKind::MissedFinish => "Missed finish",
            FindingKind::MissedBlock => "Missed block",
            FindingKind::WeakPunish => "Weak punish",
            FindingKind::UnsafeMove => "Punished move",
            FindingKind::CounterHit => "Pressed too often",
            FindingKind::OpenGuard => "Guard down",
            FindingKind::MissedThrowBreak => "Thrown",
        }
    }

    /// The idea behind it, for someone who is new to fighting games.
    pub fn explanation(self) -> &'static str {
        match self {
            FindingKind::MissedPunish => {
                "After you block a big move, you can act before they can block. A hit then is a punish."
            }
            FindingKind::MissedWhiffPunish => {
                "A move that misses must still finish, and until then they cannot block."
            }
            FindingKind::DroppedCombo => {
                "While they reel from one hit they cannot block the next. That is a combo."
            }
            FindingKind::MissedGap => {
                "If they pause between attacks, a quick one of yours lands first. They may not pause next time."
            }
            FindingKind::MissedAntiAir => {
                "Nobody can block in the air. A move that hits upward, an anti-air, beats a jump."
            }
            FindingKind::MissedFinish => {
                "They had so little health left that this one chance would have won the round."
            }
            FindingKind::WeakPunish => {
                "When they are stuck for long, there is time for your strongest moves."
            }
            FindingKind::UnsafeMove => {
                "You cannot block until your move has finished. The bigger the move, the longer that is."
            }
            FindingKind::CounterHit => {
                "You cannot block while you attack. Block first, and press when their attack is over."
            }
            FindingKind::OpenGuard => {
                "Quick attacks come too fast to see. When they are close, block before they strike."
            }
            FindingKind::MissedThrowBreak => {
                "A throw beats a block. When they walk up close, expect one, and press Throw yourself."
            }
            FindingKind::MissedBlock => {
                "Hold away from them to block. Stand against a jump, and crouch against a low attack."
            }
        }
    }

    /// Whether its advice rests on a guess at what the opponent would do, and not on what was seen.
    pub(crate) fn is_guess(self) -> bool {
        use FindingKind::*;
        matches!(self, MissedGap | UnsafeMove | CounterHit | OpenGuard | MissedThrowBreak)
    }
}
