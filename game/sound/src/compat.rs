//! The names that release 0.1.0 used, so that programs written against it keep compiling.

use crate::OfflineRenderer;
pub use crate::{MenuSound as Menu, OfflineRenderer as Tape};

impl OfflineRenderer {
    #[doc(hidden)]
    pub fn record(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        self.render(seconds)
    }
}
