//! The match that a spectator is watching: its buffered frames, run and checked one by one.

use std::collections::VecDeque;

use crate::feed::{ChecksumChain, FrameRecord};
use crate::{Frame, Game};

/// What [`Spectator::advance`](super::Spectator::advance) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackStatus {
    /// It ran the frames that were due, if any.
    Live,
    /// It is running through frames that are too old to show.
    CatchingUp,
    /// The match is over.
    Over {
        /// Whether it was played to its end, and the host counts the result.
        finished: bool,
    },
    /// The state after this many frames is not the host's. Nothing more of this match runs.
    Desynced(Frame),
}

pub(super) struct Playback<I> {
    /// Frames that have arrived and have not run, oldest first.
    pub(super) buffered: VecDeque<FrameRecord<I>>,
    /// Whether the host counts the result, once the match's end has arrived.
    pub(super) finished: Option<bool>,
    status: PlaybackStatus,
    /// How many frames have run.
    frames: Frame,
    chain: ChecksumChain,
}

impl<I: Copy> Playback<I> {
    pub(super) fn new() -> Self {
        Self {
            buffered: VecDeque::new(),
            finished: None,
            status: PlaybackStatus::Live,
            frames: 0,
            chain: ChecksumChain::default(),
        }
    }

    /// Runs and confirms the oldest `count` frames. The error is how many frames it took for the
    /// state to differ from the host's.
    pub(super) fn run<G: Game<Input = I>>(
        &mut self,
        count: usize,
        game: &mut G,
        state: &mut G::State,
    ) -> Result<(), Frame> {
        debug_assert!(count <= self.buffered.len(), "a spectator never predicts");
        for FrameRecord { inputs, checksum } in self.buffered.drain(..count) {
            // The host played on, so its state was not over.
            if game.is_over(state) {
                return Err(self.frames);
            }
            game.advance(self.frames, state, inputs);
            if self.chain.push(game.checksum(state)) != checksum {
                return Err(self.frames + 1);
            }
            game.confirm(self.frames, inputs, state);
            self.frames += 1;
        }
        Ok(())
    }

    pub(super) fn set_status(&mut self, new: PlaybackStatus) {
        let old = self.status;
        if new != old {
            let (frames, buffered) = (self.frames, self.buffered.len());
            log::info!("playback: {old:?} -> {new:?}: {frames} frames run, {buffered} buffered");
            self.status = new;
        }
    }
}
