//! Shows an error where the player will see it.

use std::fmt::Display;

use crate::print_message;

/// Prints `message` to standard error. On Windows, if [`attach_terminal`] found nowhere to print
/// it, it also shows it in a message box, and returns when the player has closed that.
pub fn alert(message: impl Display) {
    let message = message.to_string();
    print_message(&message);
    #[cfg(windows)]
    crate::windows::show_if_unseen(&message);
}

/// Lets a windowed program print to the terminal that started it. Call it before anything is
/// printed. Only Windows needs it.
pub fn attach_terminal() {
    #[cfg(windows)]
    crate::windows::attach_console();
}
