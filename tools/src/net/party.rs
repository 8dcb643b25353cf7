//! `host --players` and a `join` that leads to a party, with `--headless`: one member, in real time.

use std::path::Path;

use hindsight_data::printable;
use hindsight_online::{Activity, Fault, Host, MatchResult, Participant, Party, PartyRoute};
use hindsight_sim::Outcome;

use super::chat::ChatPrinter;
use super::hosting::HostPrinter;
use super::{describe_net, describe_outcome, headless, print_message, print_result};

/// Plays and watches until this member's evening ends. It fails as [`play`](super::play) does.
pub fn play_in_party(party: Party, report: Option<&Path>) -> anyhow::Result<()> {
    let wanted = party.preferences().matches;
    let mut printer =
        MemberPrinter { chat: ChatPrinter::new(party.preferences()), ..Default::default() };
    let mut faults = PlannedFaults::of(&party);
    let mut run = headless::run(party, describe_named_match, |party| {
        faults.follow(party);
        printer.print_changes(party);
    });
    if printer.has_played {
        print_result(describe_net(&run.report.net));
    }
    run.fail_if_pending(faults.pending);
    run.conclude(wanted, report)
}

fn describe_named_match(number: usize, result: &MatchResult) -> String {
    let names = result.players.each_ref().map(|name| printable(name));
    let winner = match result.winner {
        Some(Outcome::Win(side)) => &names[side],
        _ => "",
    };
    let [p1, p2] = &names;
    format!("match {number}: {p1} v {p2}: {}", describe_outcome(result, winner))
}

/// The faults that a tester has asked for, which all go to this member's first turn.
struct PlannedFaults {
    pending: Option<Fault>,
    first_pairing: Option<u32>,
}

impl PlannedFaults {
    fn of(party: &Party) -> Self {
        let first = party.preferences().trouble.faults.first();
        Self { pending: first.map(|planned| planned.fault), first_pairing: None }
    }

    fn follow(&mut self, party: &Party) {
        self.first_pairing = self.first_pairing.or(party.pairing());
        if let Some(peer) = party.peer().filter(|_| party.pairing() == self.first_pairing) {
            self.pending = peer.pending_fault();
        }
    }
}

/// Remembers what has been printed, so that each change is printed once.
#[derive(Default)]
struct MemberPrinter {
    host: HostPrinter,
    chat: ChatPrinter,
    has_joined: bool,
    has_played: bool,
    /// Of this member's own match, while one is under way.
    route: Option<PartyRoute>,
    watched_match: u32,
    spectators: usize,
    is_host_silent: bool,
    is_opponent_silent: bool,
}

impl MemberPrinter {
    fn print_changes(&mut self, party: &Party) {
        if party.is_host() {
            self.host.print_changes(party);
        }
        self.print_arrival(party);
        self.chat.print_new_lines(party);
        if party.disconnect_reason().is_none() {
            self.print_own_match(party);
            self.print_watched_match(party);
            self.print_spectators(party);
            self.print_countdowns(party);
        }
        if party.activity() == Activity::Ended {
            print_standings(party);
        }
    }

    fn print_arrival(&mut self, party: &Party) {
        let Some(state) = party.state().filter(|_| !self.has_joined) else { return };
        self.has_joined = true;
        let names: Vec<&str> = state.members.iter().map(|member| member.name.as_str()).collect();
        let rules = state.rules;
        let opening = if party.is_host() { "Hosting" } else { "Connected to" };
        print_message(format_args!(
            "{opening} a party for {}: {}, first to {}. Here so far: {}.",
            rules.players,
            rules.rotation,
            rules.first_to,
            names.join(", ")
        ));
    }

    fn print_own_match(&mut self, party: &Party) {
        let playing = party.peer().filter(|peer| peer.activity() == Activity::Playing);
        let route = playing.and_then(|peer| peer.party_route());
        self.has_played |= playing.is_some();
        if std::mem::replace(&mut self.route, route) != route
            && let Some(route) = route
            && let Some(opponent) = playing.and_then(|peer| peer.player(peer.side().other()))
        {
            print_message(format_args!("Playing against {}. Route: {route}.", opponent.name));
        }
    }

    fn print_watched_match(&mut self, party: &Party) {
        if party.is_watching()
            && self.watched_match != party.watched_match()
            && let Some((_, setup)) = party.latest_match()
        {
            self.watched_match = party.watched_match();
            let [p1, p2] = setup.names.each_ref().map(|name| printable(name));
            print_message(format_args!("Watching {p1} against {p2}."));
        }
    }

    fn print_spectators(&mut self, party: &Party) {
        if self.spectators != party.spectators() {
            self.spectators = party.spectators();
            print_message(format_args!("Spectators: {}.", self.spectators));
        }
    }

    fn print_countdowns(&mut self, party: &Party) {
        match party.countdown() {
            Some(left) if !self.is_host_silent => {
                let seconds = left.as_secs_f32();
                print_message(format_args!("Waiting up to {seconds:.0} s for the host."));
            }
            // A member who gives up on the host has no countdown either, while it sees a match out.
            None if self.is_host_silent && party.is_joined() => print_message("The host is back."),
            _ => {}
        }
        self.is_host_silent = party.countdown().is_some();

        // The host decides how long an opponent is waited for, and says what came of it.
        let is_opponent_silent = party.peer().is_some_and(|peer| peer.countdown().is_some());
        if is_opponent_silent && !self.is_opponent_silent {
            print_message("Waiting for your opponent.");
        }
        self.is_opponent_silent = is_opponent_silent;
    }
}

fn print_standings(party: &Party) {
    let Some(state) = party.state().filter(|_| !party.results().is_empty()) else { return };
    print_message("Standings:");
    for member in state.final_standings() {
        let standing = member.standing;
        print_message(format_args!(
            "  {}: sets won {}, matches won {}, lost {}",
            member.name, standing.sets_won, standing.wins, standing.losses
        ));
    }
}
