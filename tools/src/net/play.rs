//! `host --headless` and `join --headless`: one peer, in real time.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::bail;
use hindsight_sim::Input;
use hindsight_versus::online::{Activity, EndKind, Peer};

use super::{describe_match, describe_net, is_interrupted, say, tell, tell_log, write_report};

/// Short beside a frame, so that waiting adds next to nothing to the ping.
const PAUSE: Duration = Duration::from_millis(1);

/// Prints a host's address, which scripts wait for, and the addresses to give a friend.
pub fn announce(peer: &Peer) {
    say(format_args!("listening on {}", peer.local_address()));
    for invitation in peer.invitations() {
        tell(format_args!("{}: hindsight join {}", invitation.reach, invitation.address));
    }
}

/// Plays until the connection ends. It fails unless it ended between matches, with `wanted` of them played.
pub fn play(mut peer: Peer, wanted: Option<u32>, report: Option<&Path>) -> anyhow::Result<()> {
    let began = Instant::now();
    let mut narrator = Narrator::default();
    while peer.activity() != Activity::Ended {
        if is_interrupted() {
            peer.leave();
        }
        peer.update(began.elapsed(), || Input::NEUTRAL);
        // Nothing shows the cues, but the match keeps them until they are taken.
        peer.cues();
        narrator.follow(&mut peer);
        std::thread::sleep(PAUSE);
    }
    let summary = peer.report();
    if !summary.matches.is_empty() {
        say(describe_net(&summary.net));
    }
    let ending = peer.ending().expect("the peer has ended").clone();
    // Dropping the peer waits for its replay to reach the disk, which the report promises.
    drop(peer);
    tell_log(&ending);
    let written = write_report(&summary, report);
    let between_matches = summary.matches.last().is_some_and(|last| last.winner.is_some());
    match ending.kind {
        EndKind::Finished | EndKind::Left => {}
        EndKind::PeerLeft if wanted.is_none() && between_matches => tell(&ending.sentence),
        _ => {
            written.unwrap_or_else(|error| tell(format_args!("{error:#}")));
            bail!(ending.sentence)
        }
    }
    written
}

/// Says each thing that happens once.
#[derive(Default)]
struct Narrator {
    greeted: bool,
    results: usize,
    waiting: bool,
}

impl Narrator {
    fn follow(&mut self, peer: &mut Peer) {
        while let Some(notice) = peer.take_notice() {
            tell(notice);
        }
        if let Some(opponent) = peer.player(peer.side().other()).filter(|_| !self.greeted) {
            tell(format_args!("Connected to {}, who plays {}.", opponent.name, opponent.fighter));
            self.greeted = true;
        }
        for result in &peer.results()[self.results..] {
            self.results += 1;
            say(describe_match(self.results, result));
        }
        match (self.waiting, peer.countdown()) {
            (false, Some(left)) => {
                tell(format_args!("Waiting up to {:.0} s for your opponent.", left.as_secs_f32()))
            }
            (true, None) if peer.ending().is_none() => tell("Your opponent is back."),
            _ => {}
        }
        self.waiting = peer.countdown().is_some();
    }
}
