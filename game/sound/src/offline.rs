//! Renders the mix into memory in place of a device, for tests and for listening to a file.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, Sender};

use kira::backend::{Backend, Renderer};

use crate::desk::Desk;
use crate::request::Request;
use crate::{BLOCK_FRAMES, SAMPLE_RATE, Volumes};

/// The far end of [`Mixer::offline`](crate::Mixer::offline). The same calls give the same samples on every run.
pub struct OfflineRenderer {
    desk: Desk<Offline>,
    requests: Receiver<Request>,
    notices: Sender<String>,
}

impl OfflineRenderer {
    /// Samples a second.
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    pub(crate) fn new(
        volumes: Volumes,
        requests: Receiver<Request>,
        notices: Sender<String>,
    ) -> Self {
        let Ok(desk) = Desk::new(volumes);
        Self { desk, requests, notices }
    }

    /// Does all that the mixer has been asked so far, and returns the next `seconds` of left and right samples.
    pub fn render(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        for request in self.requests.try_iter() {
            request.carry_out(&mut self.desk, &self.notices);
        }
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(SAMPLE_RATE)).round() as usize];
        if let Some(renderer) = &mut self.desk.backend().0 {
            for block in frames.chunks_mut(BLOCK_FRAMES) {
                renderer.on_start_processing();
                renderer.process(block.as_flattened_mut(), 2);
            }
        }
        frames
    }
}

struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
