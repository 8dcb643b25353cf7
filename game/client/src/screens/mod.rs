//! Every screen of the game.

mod common;
mod lab;
mod offline;
mod online;
mod options;
mod replays;
mod title;
mod training;

pub(crate) use common::*;
pub(crate) use lab::{LabScreen, lab};
pub(crate) use offline::*;
pub(crate) use online::{Door, Session, Watching};
pub(crate) use options::*;
pub(crate) use replays::{Browser, Viewer};
pub(crate) use title::Title;
pub(crate) use training::{TrainingRoom, training};
