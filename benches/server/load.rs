//! The real server on one core, and on another the real players of many relayed, refereed matches.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use hindsight_online::{Address, Destination, Peer, PeerSettings, Route, Socket};
use hindsight_play::Level;
use hindsight_sim::{FRAMES_PER_SECOND, Input, data::Options};

use crate::timed_socket::{TimedSocket, Trips};

const MEASURED: Duration = Duration::from_secs(30);
const SERVER_CORE: &str = "0";
const PLAYERS_CORE: &str = "1";

struct Players {
    peers: Vec<Peer>,
    began: Instant,
    turns: u64,
}

impl Players {
    fn add(&mut self, room: usize, is_host: bool, server: SocketAddr, trips: &Arc<Mutex<Trips>>) {
        let library = hindsight_data::shipped();
        let mut settings = PeerSettings::default();
        settings.bot = Some(Level::Masher);
        settings.headless = true;
        settings.fighter = Some(
            library.fighters()[(room + usize::from(is_host)) % library.fighters().len()].id.clone(),
        );
        // Short, and of many lengths, so that matches begin and end all through the measurement.
        settings.options = Some(Options {
            rounds: 1,
            round_seconds: 8 + room as u16 % 12,
            ..library.rules().options
        });
        let socket = TimedSocket::new(room, server, trips.clone());
        let address = socket.socket.local_addr().unwrap();
        let socket = Socket::over(socket, address, &settings).unwrap();
        let (server, code) = (Address::Numeric(server), format!("ROOM{room}").parse().unwrap());
        let destination = (!is_host).then(|| Destination::Room(server.clone(), code));
        let mut peer = Peer::open(library, settings, socket, destination).unwrap();
        if is_host {
            peer.open_room(server, Some(code), false, true);
        }
        self.peers.push(peer);
    }

    /// Updates each player once a frame, as a window does, with their turns spread over the frame.
    fn run(&mut self, lasting: Duration) {
        let (start, first_turn) = (Instant::now(), self.turns);
        let turns_a_second = self.peers.len() as f64 * f64::from(FRAMES_PER_SECOND);
        while start.elapsed() < lasting {
            if start.elapsed().as_secs_f64() * turns_a_second >= (self.turns - first_turn) as f64 {
                let turn = self.turns as usize % self.peers.len();
                self.peers[turn].update(self.began.elapsed(), || Input::NEUTRAL);
                self.turns += 1;
            }
        }
        assert_eq!(self.peers.iter().find_map(Peer::disconnect_reason), None);
    }
}

/// A process's time on a core, and its resident memory in kibibytes.
fn usage(process: u32) -> (Duration, f64) {
    let read = |file: &str| fs::read_to_string(format!("/proc/{process}/{file}")).unwrap();
    let number = |text: &str| text.split_whitespace().next().unwrap().parse::<u64>().unwrap();
    let resident = number(read("status").split_once("VmRSS:").unwrap().1);
    (Duration::from_nanos(number(&read("schedstat"))), resident as f64)
}

/// Measures a new server with this many matches, and gives its row of the table.
pub(crate) fn run(matches: usize) -> String {
    let own_id = std::process::id().to_string();
    let pinned = Command::new("taskset").args(["-pc", PLAYERS_CORE, &own_id]).output().unwrap();
    assert!(pinned.status.success(), "the benchmark needs a second core");
    let mut server = Command::new("taskset")
        .args(["-c", SERVER_CORE, env!("CARGO_BIN_EXE_hindsight"), "server"])
        .args(["--bind", "127.0.0.1", "--port", "0", "--max-rooms", &matches.to_string()])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.next().unwrap().replace("listening on ", "").parse().unwrap();
    let log = thread::spawn(|| lines.collect::<Vec<_>>());

    let trips = Arc::new(Mutex::new(Trips::default()));
    let mut players = Players { peers: Vec::new(), began: Instant::now(), turns: 0 };
    for (is_host, settling) in [(true, 1), (false, 5)] {
        for room in 0..matches {
            players.add(room, is_host, address, &trips);
        }
        players.run(Duration::from_secs(settling));
    }
    assert!(
        players
            .peers
            .iter()
            .all(|peer| peer.match_number() == 1 && peer.routes().unwrap().chosen == Route::Relay)
    );

    trips.lock().unwrap().times.reserve(matches * 5000);
    trips.lock().unwrap().is_timing = true;
    let (busy_before, _) = usage(server.id());
    players.run(MEASURED);
    let (busy, memory) = usage(server.id());
    trips.lock().unwrap().is_timing = false;
    players.run(Duration::from_millis(500));
    server.kill().unwrap();
    server.wait().unwrap();

    let rulings = log.join().unwrap();
    assert_eq!(rulings.iter().find(|line| !line.contains("checksum")), None);
    let Trips { times, under_way, bytes, .. } = &mut *trips.lock().unwrap();
    times.sort();
    let [median, p99, p999, worst] = [0.5, 0.99, 0.999, 1.0].map(|share| {
        format!(
            "{:.2} ms",
            times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
        )
    });
    format!(
        "| {matches} | {} | {median} | {p99} | {p999} | {worst} | {} | {:.0}% | {:.1} MB | {:.2} MB/s | {} |",
        times.len() as u64 / MEASURED.as_secs(),
        under_way.len(),
        100.0 * (busy - busy_before).div_duration_f64(MEASURED),
        memory * 1024.0 / 1e6,
        *bytes as f64 / 1e6 / MEASURED.as_secs_f64(),
        rulings.len(),
    )
}
