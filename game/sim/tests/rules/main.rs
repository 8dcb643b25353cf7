//! Each rule of the game, as a short scenario named after it.

mod commands;
mod contact;
mod frame_data;
mod movement;
mod projectiles;
mod rounds;
mod setup;
mod throws;
