//! Screens, and parts of screens, that several modes share.

mod after_match;
mod character_select;
mod dialog;
pub(crate) mod fighter_panel;
mod frame_meter;
mod frame_overlays;
mod input_history;
mod margins;
pub(crate) mod match_options;
mod move_list;
mod pause;
pub(crate) mod picks;
pub(crate) mod posed_scene;
mod presenter;
mod result_card;
mod result_figures;
mod results;
pub(crate) mod roster;
mod shortcut;
mod text_entry;

pub(crate) use after_match::{AfterMatch, accepts_input_after_match};
pub(crate) use character_select::{CharacterSelectScreen, SelectMode};
pub(crate) use dialog::Dialog;
pub(crate) use frame_meter::FrameMeter;
pub(crate) use frame_overlays::FrameOverlays;
pub(crate) use margins::Margins;
pub(crate) use move_list::{MoveListScreen, Preview};
pub(crate) use pause::PauseScreen;
pub(crate) use picks::Picks;
pub(crate) use presenter::MatchPresenter;
pub(crate) use result_card::{FinishedMatch, ResultCard, tag_color};
pub(crate) use result_figures::{Figures, Tally, TallyLine, Tone, with_commas};
pub(crate) use results::ResultsScreen;
pub(crate) use shortcut::Shortcut;
pub(crate) use text_entry::TextEntryScreen;
