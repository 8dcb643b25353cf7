//! What an audit reports.

use hindsight_data::Scenario;

/// What an audit looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// One move combos into another without a cancel.
    Link,
    /// The most damage that was found.
    BestCombo,
    /// A blocked move can be hit before it recovers.
    Punish,
    /// A combo that does not end.
    InfiniteCombo,
    /// A block string that does not end.
    InfiniteBlockString,
    /// At mid-screen, a throw leads to another on the first frame that the victim can be thrown.
    ThrowLoop,
    /// The same, but only in the corner, where many games allow it.
    CornerThrowLoop,
    /// A high and a low land too close together to block both.
    Unblockable,
    /// A move that nothing starts.
    NeverStarts,
    /// An attack that touches nobody.
    NeverHits,
    /// The combo with the most moves that was found.
    LongestCombo,
    /// The same, when it is so long that the designer is unlikely to have meant it.
    NearInfinite,
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// It breaks the game.
    Fault,
    /// It is most likely a mistake.
    Warning,
    /// It is worth knowing.
    Note,
}

impl Severity {
    /// What reports call it.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Fault => "fault",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

impl FindingKind {
    /// What files and JSON call it.
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::Link => "link",
            FindingKind::BestCombo => "best_combo",
            FindingKind::Punish => "punish",
            FindingKind::InfiniteCombo => "infinite_combo",
            FindingKind::InfiniteBlockString => "infinite_block_string",
            FindingKind::ThrowLoop => "throw_loop",
            FindingKind::CornerThrowLoop => "corner_throw_loop",
            FindingKind::Unblockable => "unblockable",
            FindingKind::NeverStarts => "never_starts",
            FindingKind::NeverHits => "never_hits",
            FindingKind::LongestCombo => "longest_combo",
            FindingKind::NearInfinite => "near_infinite",
        }
    }

    /// Whether it is a combo or a block string that does not end.
    pub fn is_infinite(self) -> bool {
        matches!(self, FindingKind::InfiniteCombo | FindingKind::InfiniteBlockString)
    }

    /// How much it matters.
    pub fn severity(self) -> Severity {
        use FindingKind::*;
        match self {
            InfiniteCombo | InfiniteBlockString | ThrowLoop | Unblockable => Severity::Fault,
            NeverStarts | NeverHits | NearInfinite => Severity::Warning,
            Link | BestCombo | Punish | CornerThrowLoop | LongestCombo => Severity::Note,
        }
    }
}

/// One thing that an audit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The play that shows it. Its name says what was found.
    pub scenario: Scenario,
}

/// All that was found for one fighter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// Faults, then warnings, then notes.
    pub findings: Vec<Finding>,
    /// How far the search went: all of the fields below, in sentences.
    pub extent: String,
    /// What was tried and what was not, a sentence or two each. It is the same for every fighter.
    pub method: Vec<String>,
    /// Loops are sought at rising levels. This says what each level adds to the one before.
    pub levels: Vec<String>,
    /// For each kind of loop, at how many of those levels every string was followed.
    pub levels_done: Vec<(FindingKind, usize)>,
    /// Where this fighter's audit fell short, and the moves that it could not try.
    pub limits: Vec<String>,
}
