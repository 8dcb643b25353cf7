//! Two peers on a simulated network, driven as a window drives them.

mod absences;
mod chat;
mod choices;
mod decided;
mod delay;
mod input_style;
mod invites;
mod lobby;
mod matches;
mod palettes;
mod quick_match;
mod rejoin;
mod release_0_1_0;
mod room_list;
mod rooms;
mod sharing;
mod spectators;
mod world;

pub(crate) use self::sharing::{OTHER_RULES, accepting, modded, playing};

use std::sync::Arc;
use std::time::Duration;

use hindsight_data::{Files, Library, shipped as library};
use hindsight_netcode::{SimulatedNetwork, SimulatedSocket};
use hindsight_play::Level;
use hindsight_sim::{Input, Side, data::Options};

use super::*;

const STEP: Duration = Duration::from_millis(4);

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// The shipped data, with some files changed.
pub(crate) fn library_with(edits: &[(&str, &str, &str)]) -> Arc<Library> {
    let shipped = library();
    let texts: Vec<_> = edits
        .iter()
        .map(|&(path, from, to)| {
            let text = shipped.files().get(path).unwrap().text();
            assert!(text.contains(from));
            (path, text.replace(from, to))
        })
        .collect();
    let edited = Files::from_texts(texts.iter().map(|(path, text)| (*path, text.as_str())));
    Arc::new(Library::load(shipped.files().overlaid(&edited)).unwrap())
}

fn short_match(round_seconds: u16) -> Options {
    Options { rounds: 1, round_seconds, ..library().rules().options }
}

/// Somebody at a window, who has to ready up.
fn person() -> PeerSettings {
    PeerSettings { options: Some(short_match(5)), seed: Some(1), ..PeerSettings::default() }
}

fn bot(matches: u32) -> PeerSettings {
    PeerSettings { bot: Some(Level::Masher), headless: true, matches: Some(matches), ..person() }
}

fn bad_link() -> Conditions {
    let mut link = Conditions::new(150.0, 20.0, 10.0);
    (link.duplicate_percent, link.corrupt_percent) = (5.0, 5.0);
    link
}

/// Takes all that a player or a spectator has been told.
fn notices(participant: &mut impl Participant) -> String {
    std::iter::from_fn(|| participant.take_notice()).collect::<Vec<_>>().join("\n")
}

fn at(socket: &SimulatedSocket) -> Destination {
    Destination::Host(Address::Numeric(socket.address()))
}

struct Pair {
    network: SimulatedNetwork,
    sockets: [SimulatedSocket; 2],
    peers: [Peer; 2],
    now: Duration,
}

impl Pair {
    fn new(seed: u64, link: Conditions, settings: [PeerSettings; 2]) -> Self {
        Self::with_data(seed, link, settings, [library(), library()])
    }

    fn with_data(
        seed: u64,
        link: Conditions,
        settings: [PeerSettings; 2],
        data: [Arc<Library>; 2],
    ) -> Self {
        let network = SimulatedNetwork::new(seed, link);
        let sockets = [network.socket(), network.socket()];
        let peers = Side::BOTH.map(|side| {
            let role = (side == Side::P2).then(|| at(&sockets[0]));
            let socket = Socket::simulated(&network, sockets[side].clone(), seed);
            Peer::open(data[side].clone(), settings[side].clone(), socket, role).unwrap()
        });
        Self { network, sockets, peers, now: Duration::ZERO }
    }

    /// Another guest for the same host.
    fn newcomer(&self, settings: PeerSettings) -> Peer {
        let socket = Socket::simulated(&self.network, self.network.socket(), 99);
        Peer::open(library(), settings, socket, Some(at(&self.sockets[0]))).unwrap()
    }

    fn step(&mut self) {
        self.now += STEP;
        self.network.set_time(self.now);
        for peer in &mut self.peers {
            peer.update(self.now, || Input::NEUTRAL);
            peer.cues();
        }
    }

    fn run(&mut self, for_seconds: f64) {
        let end = self.now + seconds(for_seconds);
        self.run_until(for_seconds + 1.0, |pair| pair.now >= end);
    }

    #[track_caller]
    fn run_until(&mut self, within_seconds: f64, mut done: impl FnMut(&Self) -> bool) {
        let end = self.now + seconds(within_seconds);
        while !done(self) {
            assert!(
                self.now < end,
                "{:?}, {:?}",
                self.activities(),
                self.peers.each_ref().map(Peer::disconnect_reason)
            );
            self.step();
        }
    }

    #[track_caller]
    fn reach(&mut self, activity: Activity) {
        self.run_until(120.0, |pair| pair.activities() == [activity; 2]);
    }

    fn activities(&self) -> [Activity; 2] {
        self.peers.each_ref().map(Peer::activity)
    }

    /// Runs to the end, and gives how it ended for each.
    #[track_caller]
    fn end_kinds(&mut self) -> [EndKind; 2] {
        self.reach(Activity::Ended);
        self.peers.each_ref().map(|peer| peer.disconnect_reason().unwrap().kind)
    }

    fn sentence(&self, side: Side) -> &str {
        &self.peers[side].disconnect_reason().unwrap().sentence
    }

    fn ready_up(&mut self) {
        self.peers.iter_mut().for_each(|peer| peer.set_ready(true));
    }
}

#[test]
fn a_peer_can_move_to_another_thread() {
    let [host, _] = Pair::new(1, bad_link(), [person(), person()]).peers;
    assert_eq!(std::thread::spawn(move || host.activity()).join().unwrap(), Activity::Listening);
}
