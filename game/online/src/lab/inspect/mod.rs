//! Compares two records of one match, logs or replays, to find where and why they diverge.

mod fields;
mod trace;

use std::fmt;
use std::ops::RangeInclusive;

use hindsight_sim::Frame;

pub use self::fields::Table;
use self::trace::Entry;
pub use self::trace::{Trace, TraceError};

/// What comparing two records found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// They agree on every frame that both hold.
    Agree(RangeInclusive<Frame>),
    /// They hold no frame in common.
    NoOverlap,
    /// Their seeds or their fighters differ.
    DifferentMatches,
    /// The two ran this frame with different inputs.
    Inputs(Frame),
    /// The two made different states on this frame, from the same state and the same inputs.
    Simulation(Frame),
    /// They differ on this frame, the first that both hold, so the cause is earlier.
    Earlier(Frame),
}

impl Finding {
    /// Compares the frames that both records hold.
    pub fn of(a: &Trace, b: &Trace) -> Self {
        if !a.is_same_match(b) {
            return Self::DifferentMatches;
        }
        let mut agreed: Option<RangeInclusive<Frame>> = None;
        for (a, b) in common(a, b) {
            let frame = a.frame;
            if a.agrees_with(&b) {
                agreed = Some(agreed.map_or(frame, |agreed| *agreed.start())..=frame);
            } else if agreed.is_none() && frame > 1 {
                return Self::Earlier(frame);
            } else if a.inputs != b.inputs {
                return Self::Inputs(frame);
            } else {
                return Self::Simulation(frame);
            }
        }
        agreed.map_or(Self::NoOverlap, Self::Agree)
    }

    /// The first frame that differs.
    pub fn frame(&self) -> Option<Frame> {
        match *self {
            Self::Inputs(frame) | Self::Simulation(frame) | Self::Earlier(frame) => Some(frame),
            _ => None,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Agree(frames) => {
                write!(f, "They agree on frames {} to {}.", frames.start(), frames.end())
            }
            Self::NoOverlap => write!(f, "They hold no frame in common."),
            Self::DifferentMatches => {
                write!(f, "They are of different matches: the seeds or the fighters differ.")
            }
            Self::Inputs(frame) => write!(f, "The inputs diverged on frame {frame}."),
            Self::Simulation(frame) => {
                write!(
                    f,
                    "The simulation diverged on frame {frame}: the same inputs gave different states."
                )
            }
            Self::Earlier(frame) => {
                write!(
                    f,
                    "They already differ on frame {frame}, the first that both hold, so the cause is earlier."
                )
            }
        }
    }
}

/// Each of `frames` that either record holds, side by side.
pub fn tables<'a>(
    a: &'a Trace,
    b: &'a Trace,
    frames: RangeInclusive<Frame>,
) -> impl Iterator<Item = Table> + 'a {
    let (first, last) = frames.into_inner();
    let mut sides = [a, b].map(|trace| {
        trace
            .entries()
            .skip_while(move |entry| entry.frame < first)
            .take_while(move |entry| entry.frame <= last)
            .peekable()
    });
    std::iter::from_fn(move || {
        let frame = sides.iter_mut().filter_map(|side| Some(side.peek()?.frame)).min()?;
        Some(Table::new(
            frame,
            sides.each_mut().map(|side| side.next_if(|entry| entry.frame == frame)),
        ))
    })
}

fn common<'a>(a: &'a Trace, b: &'a Trace) -> impl Iterator<Item = (Entry<'a>, Entry<'a>)> {
    let first = a.first_frame().max(b.first_frame());
    let from_first =
        move |trace: &'a Trace| trace.entries().skip_while(move |entry| entry.frame < first);
    from_first(a).zip(from_first(b))
}
