//! `host`, `join` and `meet` with `--headless`: one peer, in real time.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use hindsight_online::{Activity, Errand, Peer, Route};
use hindsight_sim::Input;

use super::{PAUSE, conclude, describe_match, describe_net, is_interrupted, say, tell};

/// Prints a host's address, which scripts wait for, and the addresses to give a friend.
pub fn announce(peer: &Peer) {
    say(format_args!("listening on {}", peer.local_address()));
    for invitation in peer.invitations().iter().filter(|_| peer.server().is_none()) {
        tell(format_args!("{}: hindsight join {}", invitation.reach, invitation.address));
    }
}

/// Plays until the connection ends. It fails unless it ended between matches, with `wanted` of them
/// played. With `asks`, a friend's address is read from standard input and called for that long.
pub fn play(
    mut peer: Peer,
    asks: Option<Duration>,
    wanted: Option<u32>,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    let began = Instant::now();
    let (mut narrator, mut prompt) = (Narrator::default(), asks.map(Prompt::new));
    while peer.activity() != Activity::Ended {
        peer.update(began.elapsed(), || Input::NEUTRAL);
        if is_interrupted() || peer.ending().is_some() {
            peer.leave();
        }
        // Nothing shows the cues, but the match keeps them until they are taken.
        peer.cues();
        narrator.follow(&mut peer);
        prompt.take_if(|prompt| prompt.is_over(&mut peer));
        std::thread::sleep(PAUSE);
    }
    let summary = peer.report();
    if !summary.matches.is_empty() {
        say(describe_net(&summary.net));
    }
    let ending = peer.ending().expect("the peer has ended").clone();
    // Dropping the peer waits for its replay to reach the disk, which the report promises.
    drop(peer);
    conclude(&ending, &summary, wanted, report)
}

/// Asks for a friend's address, once this side has one to give in return.
struct Prompt {
    patience: Duration,
    lines: Option<Receiver<String>>,
}

impl Prompt {
    fn new(patience: Duration) -> Self {
        Self { patience, lines: None }
    }

    fn is_over(&mut self, peer: &mut Peer) -> bool {
        if *peer.internet_address() == Errand::Working {
            return false;
        }
        let lines = self.lines.get_or_insert_with(|| {
            tell("Give your friend your address, and type theirs here.");
            let (sender, lines) = mpsc::sync_channel(1);
            std::thread::spawn(move || {
                std::io::stdin()
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(line))
            });
            lines
        });
        match lines.try_recv().map(|line| peer.call(&line, self.patience)) {
            Ok(Ok(())) => return true,
            Ok(Err(error)) => tell(error),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => {
                tell("No address was given, so this game only waits to be joined.");
                return true;
            }
        }
        false
    }
}

/// Says each thing that happens once.
#[derive(Default)]
struct Narrator {
    has_room: bool,
    errands: [Errand; 2],
    greeted: bool,
    route: Option<Route>,
    spectators: usize,
    results: usize,
    waiting: bool,
}

impl Narrator {
    fn follow(&mut self, peer: &mut Peer) {
        self.follow_doors(peer);
        if let Some(opponent) = peer.player(peer.side().other()).filter(|_| !self.greeted) {
            tell(format_args!("Connected to {}, who plays {}.", opponent.name, opponent.fighter));
            self.greeted = true;
        }
        self.follow_company(peer);
        for result in &peer.results()[self.results..] {
            self.results += 1;
            say(describe_match(self.results, result));
        }
        while let Some(notice) = peer.take_notice() {
            tell(notice);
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

    fn follow_doors(&mut self, peer: &Peer) {
        if let Some(room) = peer.room().filter(|_| !self.has_room && peer.destination().is_none()) {
            say(format_args!("room {}", room.code));
            tell(format_args!(
                "through the server: hindsight join --server {} --room {}",
                room.server, room.code
            ));
            self.has_room = true;
        }
        let errands =
            [("port open at", peer.opened_port()), ("internet address", peer.internet_address())];
        for (told, (label, errand)) in self.errands.iter_mut().zip(errands) {
            if told != errand {
                errand
                    .address()
                    .into_iter()
                    .for_each(|address| say(format_args!("{label} {address}")));
                errand.problem().into_iter().for_each(tell);
                *told = errand.clone();
            }
        }
    }

    fn follow_company(&mut self, peer: &Peer) {
        if peer.ending().is_some() {
            return;
        }
        if let Some(routes) =
            peer.routes().filter(|it| it.is_settled && self.route != Some(it.chosen))
        {
            self.route = Some(routes.chosen);
            let chosen =
                if routes.chosen == Route::Direct { "directly" } else { "through the relay" };
            let [direct, relay] = [routes.direct_ms, routes.relay_ms]
                .map(|ms| ms.map_or("no answer".into(), |ms| format!("{ms:.0} ms")));
            tell(format_args!("Playing {chosen} (direct: {direct}, relay: {relay})."));
        }
        if std::mem::replace(&mut self.spectators, peer.spectators()) != peer.spectators() {
            tell(format_args!("Spectators: {}.", self.spectators));
        }
    }
}
