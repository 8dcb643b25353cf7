//! Prints the fighters and rules that a player with no window is sent, and sends.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_online::{Sharing, Transfer, TransferId, TransferState};
use hindsight_workshop::patch_notes;
use indicatif::ProgressBar;

use super::{print_message, progress_bar};

/// Other rules can change every move of every fighter.
const MAX_DIFFERENCES: usize = 20;

/// Remembers what has been printed, so that each change is printed once.
pub(super) struct SharingPrinter {
    library: Arc<Library>,
    rules_digest: u64,
    receiving: Option<(TransferId, ProgressBar)>,
    /// The line for each upload under way.
    sending: Vec<String>,
}

impl SharingPrinter {
    pub(super) fn new(sharing: &Sharing) -> Self {
        let library = sharing.library().clone();
        Self { rules_digest: library.rules_digest(), library, receiving: None, sending: Vec::new() }
    }

    pub(super) fn print_changes(&mut self, sharing: &Sharing) {
        self.print_receiving(sharing.incoming().filter(|transfer| is_moving(transfer)));
        self.print_sending(sharing);
        if !Arc::ptr_eq(&self.library, sharing.library()) {
            self.library = sharing.library().clone();
            self.print_arrival(sharing);
        }
    }

    fn print_receiving(&mut self, transfer: Option<&Transfer>) {
        let id = transfer.map(|transfer| transfer.id);
        if let Some((_, bar)) = self.receiving.take_if(|(shown, _)| Some(*shown) != id) {
            bar.finish_and_clear();
        }
        let Some(transfer) = transfer else { return };
        let (_, bar) = self.receiving.get_or_insert_with(|| {
            print_message(format_args!("Receiving {} from {}.", describe(transfer), transfer.who));
            (transfer.id, progress_bar(transfer.bytes_total as u64, "bytes"))
        });
        bar.set_position(transfer.bytes_done as u64);
    }

    fn print_sending(&mut self, sharing: &Sharing) {
        let moving = sharing.outgoing().filter(|transfer| is_moving(transfer));
        let lines = moving.map(|it| format!("Sending {} to {}.", describe(it), it.who));
        let lines: Vec<String> = lines.collect();
        for line in lines.iter().filter(|line| !self.sending.contains(line)) {
            print_message(line);
        }
        self.sending = lines;
    }

    fn print_arrival(&mut self, sharing: &Sharing) {
        let rules_digest = self.library.rules_digest();
        if std::mem::replace(&mut self.rules_digest, rules_digest) != rules_digest {
            print_rules(sharing);
        } else if let Some(fighter) = sharing.received().last() {
            let (name, from) = (&fighter.name, &fighter.from);
            let beside = if fighter.is_another_version { ", beside your own" } else { "" };
            print_message(format_args!("You have {from}'s {name} for this connection{beside}."));
        }
    }
}

fn print_rules(sharing: &Sharing) {
    let notes = patch_notes(sharing.own_library(), sharing.library());
    if notes.is_empty() {
        return;
    }
    print_message("You have the host's rules for this connection. They differ from yours:");
    for note in notes.iter().take(MAX_DIFFERENCES) {
        print_message(format_args!("  {}", hindsight_data::printable(note)));
    }
    if notes.len() > MAX_DIFFERENCES {
        print_message(format_args!("  and {} more lines", notes.len() - MAX_DIFFERENCES));
    }
}

fn is_moving(transfer: &Transfer) -> bool {
    matches!(transfer.state, TransferState::Sending | TransferState::Loading)
}

fn describe(transfer: &Transfer) -> String {
    let what = if transfer.fighter.is_some() { &transfer.name } else { "the rules" };
    format!("{what} ({} kB)", transfer.bytes_total.div_ceil(1000))
}
