//! `host`, `join` and `meet` with `--headless`: one peer, in real time.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use hindsight_data::printable;
use hindsight_online::{Activity, LookupStatus, Peer, Route};

use super::chat::ChatPrinter;
use super::hosting::HostPrinter;
use super::{describe_match, describe_net, headless, play_in_party, print_message, print_result};

/// Plays until the connection ends. It fails unless it ended between matches, with `wanted` of them
/// played. With `hole_punch_timeout`, a friend's address is read from standard input and tried for
/// that long. A guest whose host has a party goes on as its member.
pub fn play(
    peer: Peer,
    hole_punch_timeout: Option<Duration>,
    wanted: Option<u32>,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    let chat = ChatPrinter::new(&peer.current_settings());
    let mut printer = StatusPrinter { chat, ..StatusPrinter::default() };
    // Two who are swapping addresses have no use for an invite.
    printer.host.is_invite_done =
        hole_punch_timeout.is_some() || peer.hole_punch_target().is_some();
    let mut prompt = hole_punch_timeout.map(AddressPrompt::new);
    let mut pending_fault = None;
    let mut party = None;
    let mut run = headless::run(peer, describe_match, |peer| {
        pending_fault = peer.pending_fault();
        printer.print_changes(peer);
        if prompt.as_mut().is_some_and(|prompt| prompt.poll(peer)) {
            prompt = None;
        }
        if peer.activity() == Activity::Ended {
            party = peer.follow_to_party();
        }
    });
    match party {
        Some(Ok(party)) => return play_in_party(party, report),
        Some(Err(error)) => run.fail(error.to_string()),
        None => {}
    }
    if !run.report.matches.is_empty() {
        print_result(describe_net(&run.report.net));
    }
    run.fail_if_pending(pending_fault);
    run.conclude(wanted, report)
}

/// Asks for a friend's address, once this side has one to give in return.
struct AddressPrompt {
    timeout: Duration,
    lines: Option<Receiver<String>>,
}

impl AddressPrompt {
    fn new(timeout: Duration) -> Self {
        Self { timeout, lines: None }
    }

    /// True once there is nothing more to ask.
    fn poll(&mut self, peer: &mut Peer) -> bool {
        if *peer.internet_address() == LookupStatus::Working {
            return false;
        }
        let lines = self.lines.get_or_insert_with(|| {
            print_message("Give your friend your address, and type theirs here.");
            read_lines_in_background()
        });
        match lines.try_recv() {
            Ok(line) => peer.hole_punch(&line, self.timeout).map_err(print_message).is_ok(),
            Err(TryRecvError::Empty) => false,
            Err(TryRecvError::Disconnected) => {
                print_message("No address was given, so this game only waits to be joined.");
                true
            }
        }
    }
}

fn read_lines_in_background() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

/// Remembers what has been printed, so that each change is printed once.
#[derive(Default)]
struct StatusPrinter {
    host: HostPrinter,
    chat: ChatPrinter,
    is_searching: bool,
    has_opponent: bool,
    route: Option<Route>,
    spectators: usize,
    is_counting_down: bool,
}

impl StatusPrinter {
    fn print_changes(&mut self, peer: &Peer) {
        if peer.is_quick_match() {
            self.print_search(peer);
        } else if peer.destination().is_none() {
            self.host.print_changes(peer);
        }
        self.print_opponent(peer);
        self.chat.print_new_lines(peer);
        if peer.disconnect_reason().is_none() {
            self.print_route(peer);
            self.print_spectators(peer);
            self.print_countdown(peer);
        }
    }

    fn print_search(&mut self, peer: &Peer) {
        if !self.is_searching
            && peer.is_searching()
            && let Some(server) = peer.server()
        {
            self.is_searching = true;
            print_message(format_args!("Searching for an opponent on {server}."));
        }
    }

    fn print_opponent(&mut self, peer: &Peer) {
        if !self.has_opponent
            && let Some(opponent) = peer.player(peer.side().other())
        {
            self.has_opponent = true;
            let fighter = printable(opponent.fighter);
            print_message(format_args!("Connected to {}, who plays {fighter}.", opponent.name));
            if peer.current_settings().sits_out {
                print_message("That game is for two and not a party, so you cannot sit out.");
            }
        }
    }

    fn print_route(&mut self, peer: &Peer) {
        let Some(routes) = peer.routes() else { return };
        if !routes.is_settled || self.route == Some(routes.chosen) {
            return;
        }
        self.route = Some(routes.chosen);
        let chosen = if routes.chosen == Route::Direct { "directly" } else { "through the relay" };
        let [direct, relay] = [routes.direct_ms, routes.relay_ms]
            .map(|ms| ms.map_or("no answer".into(), |ms| format!("{ms:.0} ms")));
        print_message(format_args!("Playing {chosen} (direct: {direct}, relay: {relay})."));
    }

    fn print_spectators(&mut self, peer: &Peer) {
        if self.spectators != peer.spectators() {
            self.spectators = peer.spectators();
            print_message(format_args!("Spectators: {}.", self.spectators));
        }
    }

    fn print_countdown(&mut self, peer: &Peer) {
        match peer.countdown() {
            Some(left) if !self.is_counting_down => {
                let seconds = left.as_secs_f32();
                print_message(format_args!("Waiting up to {seconds:.0} s for your opponent."));
            }
            None if self.is_counting_down => print_message("Your opponent is back."),
            _ => {}
        }
        self.is_counting_down = peer.countdown().is_some();
    }
}
