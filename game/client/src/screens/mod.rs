//! Every screen of the game.

mod common;
mod lab;
mod learn;
mod offline;
mod online;
mod options;
mod replays;
mod review;
mod title;
mod training;

pub(crate) use common::*;
pub(crate) use lab::{LabScreen, lab};
pub(crate) use learn::{LearnScreen, WelcomeScreen};
pub(crate) use offline::*;
pub(crate) use online::{
    JoinScreen, KeepScreen, OfferAnswer, OnlineMenu, OnlinePlayScreen, PartyScreen, SpectatorScreen,
};
pub(crate) use options::*;
pub(crate) use replays::{ReplayBrowserScreen, ReplayViewerScreen};
pub(crate) use review::{ReviewOffer, ReviewScreen, ReviewSource};
pub(crate) use title::TitleScreen;
pub(crate) use training::{TrainingScreen, last_opponent, training};
#[cfg(test)]
pub(crate) use {replays::Stars, training::TrainingFile};
