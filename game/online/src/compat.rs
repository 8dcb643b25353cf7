//! The names that 0.1.0 had for things that have since been renamed.

use hindsight_play::RenderFrame;
use hindsight_sim::Side;

use crate::lab::Lab;
use crate::{Onlooker, Peer};

impl Peer {
    #[doc(hidden)]
    pub fn moment(&mut self) -> Option<RenderFrame> {
        self.render_frame()
    }
}

impl Onlooker {
    #[doc(hidden)]
    pub fn moment(&mut self) -> Option<RenderFrame> {
        self.render_frame()
    }
}

impl Lab {
    #[doc(hidden)]
    pub fn moment(&mut self, side: Side) -> Option<RenderFrame> {
        self.render_frame(side)
    }
}
