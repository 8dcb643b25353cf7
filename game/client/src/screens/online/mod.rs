//! Online play: hosting, joining, watching, rooms, the lobby, and the match with its line of network figures.

mod door;
mod follower;
mod form;
mod games;
mod hosting;
mod join;
mod lobby;
pub(super) mod net_line;
mod rooms;
mod session;
mod waiting;
mod watching;

pub(crate) use door::Door;
pub(crate) use session::Session;
pub(crate) use watching::Watching;
