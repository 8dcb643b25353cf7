//! Settings, bindings and the page that teaches the game.

mod button_check;
mod controls;
mod how_to_play;
mod input_rules;
mod installed;
mod rebind;
mod settings;

pub(crate) use button_check::ButtonCheckScreen;
pub(crate) use controls::ControlsScreen;
pub(crate) use how_to_play::HowToPlayScreen;
use input_rules::InputRulesScreen;
pub(crate) use installed::InstalledScreen;
pub(crate) use rebind::RebindScreen;
pub(crate) use settings::{SettingsScreen, delay_row, step_delay};
