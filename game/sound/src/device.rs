//! The thread that opens the sound device, reads the files and works the desk, so the game never waits.

use std::sync::mpsc::{Receiver, Sender};

use kira::backend::Backend;

use crate::Volumes;
use crate::desk::{Desk, Order};
use crate::request::Request;

/// Serves requests until the mixer is dropped, or says why it cannot.
pub(crate) fn serve<B: Backend>(
    volumes: Volumes,
    requests: &Receiver<Request>,
    notices: &Sender<String>,
) where
    B::Settings: Default,
    B::Error: std::fmt::Display,
{
    // ALSA would print a page of its own about a missing card.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();

    let mut desk = match Desk::<B>::new(volumes) {
        Ok(desk) => desk,
        Err(error) => {
            let cause = error.to_string();
            let cause = cause.split('.').next().unwrap_or_default();
            _ = notices
                .send(format!("There is no sound, because no device could be opened ({cause})."));
            return;
        }
    };
    while let Ok(request) = requests.recv() {
        let slow = matches!(request, Request::Load(_));
        request.carry_out(&mut desk, notices);
        if slow {
            // The moments of the effects that were asked for meanwhile have passed.
            let still_wanted = requests
                .try_iter()
                .filter(|request| !matches!(request, Request::Order(Order::Play(_))));
            still_wanted.for_each(|request| request.carry_out(&mut desk, notices));
        }
    }
}
