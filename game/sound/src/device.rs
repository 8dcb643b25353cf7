//! The thread that opens the sound device, reads the files and owns the audio graph, so the game
//! never waits.

use std::sync::mpsc::{Receiver, Sender};

use kira::backend::Backend;

use crate::Volumes;
use crate::command::Command;
use crate::fighters::Synthesis;
use crate::graph::AudioGraph;

/// Executes commands until the mixer is dropped, or says why it cannot.
pub(crate) fn serve<B: Backend>(
    volumes: Volumes,
    commands: &Receiver<Command>,
    notices: Sender<String>,
) where
    B::Settings: Default,
    B::Error: std::fmt::Display,
{
    // ALSA would print a page of its own about a missing card.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();

    let mut graph = match AudioGraph::<B>::new(volumes, Synthesis::background(), notices.clone()) {
        Ok(graph) => graph,
        Err(error) => {
            let message = error.to_string();
            // Only the first sentence is kept.
            let cause = message.split('.').next().unwrap_or_default();
            _ = notices
                .send(format!("There is no sound, because no device could be opened ({cause})."));
            return;
        }
    };
    while let Ok(command) = commands.recv() {
        let is_slow = matches!(command, Command::Load(_));
        graph.execute(command);
        if is_slow {
            // Effects that were asked for during the load would now play late, so they are dropped.
            for command in commands.try_iter() {
                if !matches!(command, Command::Play(_) | Command::Speak(_)) {
                    graph.execute(command);
                }
            }
        }
    }
}
