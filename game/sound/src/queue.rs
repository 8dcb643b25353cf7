//! The queue that carries commands from the game's thread to the audio graph.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::command::Command;

/// With this many commands waiting, effects are dropped. Only a stuck device lets them pile up.
/// Other commands are always kept: they are rare, and a lost one would leave the wrong music or
/// volume once the device came back.
const MAX_QUEUED: usize = 1024;

pub(crate) struct Queued {
    pub command: Command,
    pub sent_at: Instant,
}

pub(crate) struct CommandSender {
    channel: Sender<Queued>,
    waiting: Arc<AtomicUsize>,
}

pub(crate) struct CommandReceiver {
    channel: Receiver<Queued>,
    waiting: Arc<AtomicUsize>,
}

pub(crate) fn new() -> (CommandSender, CommandReceiver) {
    let (sender, receiver) = mpsc::channel();
    let waiting = Arc::new(AtomicUsize::new(0));
    let sender = CommandSender { channel: sender, waiting: waiting.clone() };
    (sender, CommandReceiver { channel: receiver, waiting })
}

impl CommandSender {
    pub(crate) fn send(&self, command: Command) {
        if command.starts_effect() && self.waiting.load(Relaxed) >= MAX_QUEUED {
            return;
        }
        self.waiting.fetch_add(1, Relaxed);
        // A silent mixer has no receiver.
        _ = self.channel.send(Queued { command, sent_at: Instant::now() });
    }
}

impl CommandReceiver {
    pub(crate) fn receive(&self, timeout: Duration) -> Result<Queued, RecvTimeoutError> {
        let queued = self.channel.recv_timeout(timeout)?;
        self.waiting.fetch_sub(1, Relaxed);
        Ok(queued)
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::sound::EffectId;
    use hindsight_sim::data::Weight;

    use super::*;
    use crate::command::PlayEffect;

    #[test]
    fn a_full_queue_drops_effects_but_keeps_a_change_of_music() {
        let (sender, receiver) = new();
        // The second round shows that the room comes back.
        for _ in 0..2 {
            for _ in 0..2 * MAX_QUEUED {
                sender.send(Command::Play(PlayEffect::shared(EffectId::Hit, Weight::Light)));
            }
            sender.send(Command::SetMusic(None));
            let kept = Vec::from_iter(std::iter::from_fn(|| receiver.receive(Duration::ZERO).ok()));
            assert_eq!(kept.len(), MAX_QUEUED + 1);
            assert!(matches!(kept[MAX_QUEUED].command, Command::SetMusic(None)));
        }
    }
}
