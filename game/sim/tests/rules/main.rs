//! Each rule of the game, as a short scenario named after it.

mod commands;
mod contact;
mod cookbook;
mod frame_data;
mod movement;
mod projectiles;
mod roster;
mod rounds;
mod setup;
mod sloppy;
mod system;
mod throws;
