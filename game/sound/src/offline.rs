//! Renders the mix into memory in place of a device, for tests and for listening to a file.

use std::sync::mpsc::Sender;
use std::time::Duration;

use kira::backend::Renderer;

use crate::fighters::Synthesis;
use crate::graph::AudioGraph;
use crate::queue::CommandReceiver;
use crate::{BLOCK_FRAMES, SAMPLE_RATE, Volumes};

const CHANNELS: u16 = 2;

/// Produces the samples of a [`Mixer::offline`](crate::Mixer::offline). The same calls give the same
/// samples on every run.
pub struct OfflineRenderer {
    graph: AudioGraph,
    renderer: Renderer,
    commands: CommandReceiver,
}

impl OfflineRenderer {
    /// Samples a second, in each channel.
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    pub(crate) fn new(
        volumes: Volumes,
        commands: CommandReceiver,
        notices: Sender<String>,
    ) -> Self {
        let mut graph = AudioGraph::new(volumes, Synthesis::Inline, notices);
        let renderer = graph.connect(SAMPLE_RATE);
        Self { graph, renderer, commands }
    }

    /// Does all that the mixer has been asked so far, and returns the next `seconds` of left and
    /// right samples.
    pub fn render(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        while let Ok(queued) = self.commands.receive(Duration::ZERO) {
            self.graph.execute(queued.command);
        }
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(SAMPLE_RATE)).round() as usize];
        for block in frames.chunks_mut(BLOCK_FRAMES) {
            self.renderer.on_start_processing();
            self.renderer.process(block.as_flattened_mut(), CHANNELS);
        }
        frames
    }
}
