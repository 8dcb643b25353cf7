//! The real binary, with two bots that meet on it.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use hindsight_data::shipped;
use hindsight_online::{Activity, Destination, Peer, PeerSettings, Search, server_address};
use hindsight_play::Level;
use hindsight_sim::Input;
use hindsight_sim::data::Options;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn server(port: u16) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hindsight-server"));
    command.args(["--bind", "127.0.0.1", "--port", &port.to_string()]);
    command
}

fn bot() -> PeerSettings {
    let mut settings = PeerSettings::default();
    settings.options = Some(Options { rounds: 1, round_seconds: 1, ..shipped().rules().options });
    settings.bot = Some(Level::Masher);
    settings.headless = true;
    settings.matches = Some(1);
    settings
}

#[test]
fn it_referees_a_match_with_its_built_in_data() {
    let mut server = Running(server(0).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.next().unwrap().strip_prefix("listening on ").unwrap().to_owned();

    let mut host = Peer::host(shipped(), bot(), Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
    host.open_room(server_address(&address).unwrap(), "DOJO".parse().ok(), false, true);
    let mut peers = vec![host];
    let began = Instant::now();
    while peers.iter().any(|peer| peer.activity() != Activity::Ended) {
        assert!(began.elapsed() < Duration::from_secs(120), "the match never ended");
        if peers.len() == 1 && peers[0].room().is_some() {
            let room = Destination::room(&address, "DOJO").unwrap();
            peers.push(Peer::join(shipped(), bot(), room).unwrap());
        }
        for peer in &mut peers {
            peer.update(began.elapsed(), || Input::NEUTRAL);
        }
        std::thread::sleep(Duration::from_millis(2));
    }

    let checksum = peers[1].results()[0].checksum;
    let ruling = lines.next().unwrap();
    assert!(ruling.ends_with(&format!("checksum {checksum:016x}")), "{ruling}");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    let output = server(port).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("Port {port} is already in use"))
    );
}

#[test]
fn it_goes_on_answering_when_nobody_reads_its_log() {
    let mut command = server(0);
    command.args(["--log-level", "debug"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = Running(command.spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.next().unwrap().strip_prefix("listening on ").unwrap().to_owned();

    // Each is logged as dropped, which is many times what a pipe holds.
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    for _ in 0..100 {
        for _ in 0..50 {
            socket.send_to(b"junk", &address).unwrap();
        }
        std::thread::sleep(Duration::from_millis(5));
    }

    let mut search = Search::rooms(server_address(&address).unwrap()).unwrap();
    let began = Instant::now();
    while search.outcome().is_none() {
        search.update(began.elapsed());
        std::thread::sleep(Duration::from_millis(2));
    }
    assert_eq!(search.outcome(), Some(Ok(())));
}
