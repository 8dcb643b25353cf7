//! The names that release 0.1.0 used, so that programs written against it keep compiling.

use crate::data::GameData;
pub use crate::{ContactResult as Connection, CounterState as Timing, RoundResult as Ending};
use crate::{ContactResult, Fighter, State};

impl Fighter {
    #[doc(hidden)]
    pub fn connection(&self) -> ContactResult {
        self.contact_result()
    }
}

impl State {
    #[doc(hidden)]
    pub fn live(data: &GameData, seed: u64) -> State {
        State::new_without_intro(data, seed)
    }
}
