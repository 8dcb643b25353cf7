//! For Hindsight's own crates only; it offers other programs nothing stable.
//!
//! What `hindsight` and `hindsight-server` share: the built-in data, the options that every command
//! takes, and how results, messages and errors are printed.

mod alert;
mod args;
mod assets;
mod console;
mod crash;
mod logger;
mod printer;
#[cfg(windows)]
mod windows;

pub use alert::{alert, attach_terminal};
pub use args::{CommonArgs, parse_ip, warn_of_broken_fighters};
pub use assets::data_source;
pub use console::{exit_code, print_message, print_result};
pub use crash::catch_crash;
pub use printer::BackgroundPrinter;
