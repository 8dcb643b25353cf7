//! What crosses from the game's thread to whichever works the desk.

use std::sync::mpsc::Sender;

use hindsight_data::sound::Sounds;
use hindsight_data::{Files, Problems};
use kira::backend::Backend;

use crate::desk::{Desk, Order};

pub(crate) enum Request {
    Order(Order),
    Load(Files),
}

impl Request {
    pub(crate) fn carry_out<B: Backend<Settings: Default>>(
        self,
        desk: &mut Desk<B>,
        notices: &Sender<String>,
    ) {
        match self {
            Request::Order(order) => desk.obey(order),
            Request::Load(files) => {
                let mut problems = Problems::default();
                let sounds = Sounds::load(&files, &mut problems);
                if !problems.is_empty() {
                    _ = notices.send(format!("Some sounds cannot play: {}.", problems.summary()));
                }
                desk.obey(Order::Load(Box::new(sounds)));
            }
        }
    }
}
