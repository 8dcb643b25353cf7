//! What went wrong in an attempt at a trial, and the sentence that says so.

use std::fmt;

use hindsight_sim::Frame;

/// Why an attempt failed. It is displayed as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The index of the step that was done wrong. The combo may have ended only at a later one.
    pub step: usize,
    /// That step's name.
    pub name: String,
    /// What was wrong with it.
    pub kind: MistakeKind,
}

/// The kinds of [`Mistake`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MistakeKind {
    /// It works when it is pressed this many frames later.
    TooEarly(Frame),
    /// It works when it is pressed this many frames sooner.
    TooLate(Frame),
    /// The move of this name came out.
    WrongMove(String),
    /// The move of this name came out, because the button was let go.
    NotHeld(String),
    /// Up was let go before the jump could begin.
    JumpNotHeld,
    /// The same inputs work from where the file begins, which is closer.
    TooFar,
    /// The same, where it is further.
    TooClose,
    /// The same inputs give the move with a full charge, which takes this many frames.
    NotCharged {
        /// Whether it is down that must be held, rather than back.
        is_down: bool,
        /// For how long.
        frames: u8,
    },
    /// The same inputs give the move with a full meter.
    NoMeter,
    /// The same inputs give the move with the gauge of this name full.
    NoGauge(String),
    /// The dummy blocked it.
    Blocked,
    /// Its button was pressed in time, but not with its directions.
    MotionNotRead,
    /// It was never pressed, or was passed over.
    LeftOut,
    /// The dummy hit the player first.
    Interrupted,
    /// It came out and did not hit, and no one change was found that mends that.
    Missed,
    /// The same, for a combo that ended before it hit.
    Dropped,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        let frames = |count: &Frame| format!("{count} frame{}", if *count == 1 { "" } else { "s" });
        match &self.kind {
            MistakeKind::TooEarly(by) => write!(f, "Too early by {}: do {name} later.", frames(by)),
            MistakeKind::TooLate(by) => write!(f, "Too late by {}: do {name} sooner.", frames(by)),
            MistakeKind::WrongMove(other) => write!(f, "Wrong move: {other} came out, not {name}."),
            MistakeKind::NotHeld(other) => {
                write!(f, "Let go too soon: {other} came out. Keep the button held for {name}.")
            }
            MistakeKind::JumpNotHeld => {
                write!(f, "Let go too soon: keep up held until {name} begins.")
            }
            MistakeKind::TooFar => write!(f, "Too far for {name}: begin closer."),
            MistakeKind::TooClose => write!(f, "Too close for {name}: begin further away."),
            MistakeKind::NotCharged { is_down, frames } => {
                let way = if *is_down { "down" } else { "back" };
                write!(
                    f,
                    "Not charged: hold {way} or down-back for {frames} frames before {name}. You \
                     can start before the combo."
                )
            }
            MistakeKind::NoMeter => write!(f, "No meter: there was too little for {name}."),
            MistakeKind::NoGauge(gauge) => write!(f, "Not enough {gauge} for {name}."),
            MistakeKind::Blocked => write!(f, "Blocked: the dummy stopped {name}."),
            MistakeKind::MotionNotRead => {
                write!(f, "The button was in time, but not with all of the input for {name}.")
            }
            MistakeKind::LeftOut => write!(f, "Left out: {name} never came."),
            MistakeKind::Interrupted => write!(f, "The dummy hit you before {name} landed."),
            MistakeKind::Missed => {
                write!(f, "{name} missed. Watch where the demonstration does it.")
            }
            MistakeKind::Dropped => write!(f, "The combo ended before {name} hit."),
        }
    }
}
