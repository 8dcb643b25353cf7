//! Screens, and parts of screens, that several modes share.

mod arena;
mod dialog;
mod entry;
mod frame_meter;
mod input_history;
pub(crate) mod match_options;
mod move_list;
mod pause;
mod results;
pub(crate) mod roster;
mod select;

pub(crate) use arena::Arena;
pub(crate) use dialog::Dialog;
pub(crate) use entry::Entry;
pub(crate) use frame_meter::FrameMeter;
pub(crate) use input_history::{HISTORY_WIDTH, InputHistory};
pub(crate) use move_list::MoveList;
pub(crate) use pause::Pause;
pub(crate) use results::{Results, Verdict};
pub(crate) use select::{Pickers, Select};
