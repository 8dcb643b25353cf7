//! Renders the mix into memory in place of a device, for tests and for listening to a file.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, Sender};

use kira::backend::{Backend, Renderer};

use crate::command::Command;
use crate::fighters::Synthesis;
use crate::graph::AudioGraph;
use crate::{BLOCK_FRAMES, SAMPLE_RATE, Volumes};

const CHANNELS: u16 = 2;

/// Produces the samples of a [`Mixer::offline`](crate::Mixer::offline). The same calls give the same
/// samples on every run.
pub struct OfflineRenderer {
    graph: AudioGraph<OfflineBackend>,
    commands: Receiver<Command>,
}

impl OfflineRenderer {
    /// Samples a second, in each channel.
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    pub(crate) fn new(
        volumes: Volumes,
        commands: Receiver<Command>,
        notices: Sender<String>,
    ) -> Self {
        let Ok(graph) = AudioGraph::new(volumes, Synthesis::Inline, notices);
        Self { graph, commands }
    }

    /// Does all that the mixer has been asked so far, and returns the next `seconds` of left and
    /// right samples.
    pub fn render(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        for command in self.commands.try_iter() {
            self.graph.execute(command);
        }
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(SAMPLE_RATE)).round() as usize];
        if let Some(renderer) = &mut self.graph.backend().renderer {
            for block in frames.chunks_mut(BLOCK_FRAMES) {
                renderer.on_start_processing();
                renderer.process(block.as_flattened_mut(), CHANNELS);
            }
        }
        frames
    }
}

/// Keeps kira's renderer, where a real backend would hand it to the device's thread.
struct OfflineBackend {
    renderer: Option<Renderer>,
}

impl Backend for OfflineBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}
