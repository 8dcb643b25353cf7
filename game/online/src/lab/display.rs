//! One side's screen in the lab, which may draw more slowly than the lab runs.
//!
//! As in the game, a frame rate decides only when the picture and the sounds are taken. The tick and the
//! network keep their own time.

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_play::{Cue, RenderFrame};

use super::FRAME_RATES;
use crate::Peer;

/// Cues that no screen takes are dropped beyond this many.
const MAX_QUEUED_CUES: usize = 256;

#[derive(Default)]
pub(super) struct Display {
    next_frame_at: Duration,
    /// Whether a frame has fallen due since `picture` was taken.
    is_stale: bool,
    picture: Option<RenderFrame>,
    cues: VecDeque<Cue>,
}

impl Display {
    /// Called sixty times a second. True if a frame is drawn now.
    pub(super) fn start_frame(&mut self, now: Duration, frame_rate: Option<u32>) -> bool {
        if let Some(rate) = frame_rate {
            if now < self.next_frame_at {
                return false;
            }
            let period =
                Duration::from_secs(1) / rate.clamp(*FRAME_RATES.start(), *FRAME_RATES.end());
            self.next_frame_at = (self.next_frame_at + period).max(now);
        }
        self.is_stale = true;
        true
    }

    /// What this side shows. A frame rate of sixty or more is as fast as the lab's own window.
    pub(super) fn picture(
        &mut self,
        peer: &mut Peer,
        frame_rate: Option<u32>,
    ) -> Option<RenderFrame> {
        let is_slow = frame_rate.is_some_and(|rate| rate < hindsight_sim::FRAMES_PER_SECOND);
        if std::mem::take(&mut self.is_stale) || !is_slow || self.picture.is_none() {
            self.picture = peer.render_frame();
        }
        self.picture.clone()
    }

    pub(super) fn queue_cues(&mut self, cues: Vec<Cue>) {
        self.cues.extend(cues);
        self.cues.drain(..self.cues.len().saturating_sub(MAX_QUEUED_CUES));
    }

    pub(super) fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.drain(..).collect()
    }
}
