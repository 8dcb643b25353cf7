//! Online play: hosting, joining, watching, rooms, the lobby, and the match with its network
//! overlay.

mod challenge;
mod chat;
mod choices;
mod ending;
mod follower;
mod form;
mod game_card;
mod game_list;
mod hosting;
mod invite_panel;
mod invite_search;
mod join;
mod lobby;
mod menu;
pub(super) mod net_overlay;
mod new_host;
mod party;
mod party_rules;
mod peer_views;
mod play;
mod rematch;
mod review_band;
mod rooms;
mod searching;
mod sharing;
mod spectator;
mod waiting;
mod while_waiting;

pub(crate) use join::JoinScreen;
pub(crate) use menu::OnlineMenu;
pub(crate) use party::PartyScreen;
pub(crate) use play::OnlinePlayScreen;
pub(crate) use sharing::{KeepScreen, OfferAnswer};
pub(crate) use spectator::SpectatorScreen;
