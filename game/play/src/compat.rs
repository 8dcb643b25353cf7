//! The names that 0.1.0 had for things that have since been renamed.

use crate::replay::{FileDefect, Playback, RecordedResult, Replay, TakeOver};
use crate::{Ladder, LadderFight, LocalMatch, Match, RenderFrame};

/// The old names in [`crate::replay`], which re-exports them.
pub(crate) mod in_replay {
    pub use crate::replay::{
        FileDefect as Flaw, RecordedPlayer as Player, RecordedResult as Verdict,
        VerifyError as Mismatch,
    };
}

impl Ladder {
    #[doc(hidden)]
    pub fn rungs(&self) -> &[LadderFight] {
        self.fights()
    }

    #[doc(hidden)]
    pub fn climbed(&self) -> usize {
        self.wins()
    }
}

impl Match {
    #[doc(hidden)]
    pub fn moment(&mut self, blend: f32) -> RenderFrame {
        self.render_frame(blend)
    }
}

impl LocalMatch {
    #[doc(hidden)]
    pub fn bout(&self) -> &Match {
        self.game()
    }

    #[doc(hidden)]
    pub fn moment(&mut self) -> RenderFrame {
        self.render_frame()
    }
}

impl Replay {
    #[doc(hidden)]
    pub fn flaw(&self) -> Option<FileDefect> {
        self.defect()
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> Option<RecordedResult> {
        self.result()
    }
}

impl Playback {
    #[doc(hidden)]
    pub fn moment(&mut self) -> RenderFrame {
        self.render_frame()
    }
}

impl TakeOver {
    #[doc(hidden)]
    pub fn bout(&self) -> &Match {
        self.game()
    }

    #[doc(hidden)]
    pub fn moment(&mut self) -> RenderFrame {
        self.render_frame()
    }
}
