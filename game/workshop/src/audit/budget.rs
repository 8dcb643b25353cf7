//! How long each search may run, and how far the audit has come.
//!
//! Time is counted in frames of the sim and not in seconds, so an audit finds the same on any machine.

use std::cell::Cell;

pub(super) const INFINITE_COMBOS: u64 = 9_000_000;
pub(super) const BLOCK_STRINGS: u64 = 5_000_000;
/// For each of two places.
pub(super) const THROW_LOOPS: u64 = 500_000;
pub(super) const UNBLOCKABLES: u64 = 1_500_000;
/// For each of five cases.
pub(super) const BEST_COMBO: u64 = 800_000;
/// For each of three searches.
pub(super) const LONGEST_COMBO: u64 = 2_000_000;
/// For each of three more, with fewer moves.
pub(super) const LONGER_COMBO: u64 = 1_000_000;
pub(super) const LOOP_IN_LONGEST_COMBO: u64 = 1_000_000;
const ALL: u64 = INFINITE_COMBOS
    + BLOCK_STRINGS
    + 2 * THROW_LOOPS
    + UNBLOCKABLES
    + 5 * BEST_COMBO
    + 3 * (LONGEST_COMBO + LONGER_COMBO)
    + LOOP_IN_LONGEST_COMBO;

/// Progress is reported each time that this many frames have been run.
const FRAMES_BETWEEN_REPORTS: u64 = 100_000;

pub(super) struct Budget {
    /// Multiplies each search's frames.
    effort: u64,
    on_progress: Box<dyn Fn(f64)>,
    frames_run: Cell<u64>,
    /// The frames that have been granted to searches, the current one too.
    granted: Cell<u64>,
    frame_limit: Cell<u64>,
}

impl Budget {
    pub(super) fn new(effort: u32, on_progress: Box<dyn Fn(f64)>) -> Budget {
        let effort = effort.max(1).into();
        Budget {
            effort,
            on_progress,
            frames_run: 0.into(),
            granted: 0.into(),
            frame_limit: 0.into(),
        }
    }

    pub(super) fn frames_run(&self) -> u64 {
        self.frames_run.get()
    }

    /// `frames`, or more if the audit was asked for more effort.
    pub(super) fn scaled(&self, frames: u64) -> u64 {
        frames * self.effort
    }

    /// Begins a search that has `frames`. Returns the count of frames run at which it must stop.
    pub(super) fn grant(&self, frames: u64) -> u64 {
        self.granted.update(|granted| granted + self.scaled(frames));
        self.frame_limit.set(self.frames_run() + self.scaled(frames));
        self.frame_limit.get()
    }

    pub(super) fn note_frame(&self) {
        self.frames_run.update(|frames| frames + 1);
        if self.frames_run().is_multiple_of(FRAMES_BETWEEN_REPORTS) {
            let unspent = self.frame_limit.get().saturating_sub(self.frames_run());
            (self.on_progress)((self.granted.get() - unspent) as f64 / self.scaled(ALL) as f64);
        }
    }
}
