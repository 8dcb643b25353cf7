//! The names that 0.1.0 had for things that have since been renamed.

pub use crate::RenderFrame as Moment;
use crate::replay::{Playback, TakeOver};
use crate::{LocalMatch, Match, RenderFrame};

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
