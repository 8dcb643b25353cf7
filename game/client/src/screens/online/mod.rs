//! Online play: hosting, joining, the lobby, and the match with its line of network figures.

mod connection;
mod door;
mod join;
mod lobby;
pub(super) mod net_line;
mod session;
mod waiting;

pub(crate) use door::Door;
pub(crate) use session::Session;
