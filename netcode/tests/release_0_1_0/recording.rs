//! A socket that replays a file of datagrams, or with `HINDSIGHT_0_1_0` set, records that file.
//!
//! A line of the file is the time in milliseconds, `from` or `to`, an address, the datagram in
//! hexadecimal up to its padding, the length of that padding, and the last four bytes.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hindsight_netcode::{MAX_DATAGRAM_BYTES, Transport, UdpTransport};

const TICK: Duration = Duration::from_millis(50);
const MAC_BYTES: usize = 4;

fn old_binary() -> Option<PathBuf> {
    std::env::var_os("HINDSIGHT_0_1_0").map(PathBuf::from)
}

/// The times of a test's passes. While recording, they come in real time.
pub(crate) fn ticks(length: Duration) -> impl Iterator<Item = Duration> {
    let pause = if old_binary().is_some() { TICK } else { Duration::ZERO };
    (0..).map(|tick| TICK * tick).take_while(move |&now| now < length).inspect(move |_| {
        std::thread::sleep(pause);
    })
}

/// A process of release 0.1.0, which is ended when this is dropped.
pub(crate) struct OldGame(Child);

impl OldGame {
    /// There is one only while recording.
    pub(crate) fn start(arguments: &str) -> Option<OldGame> {
        let mut command = Command::new(old_binary()?);
        command.args(arguments.split(' ')).arg("--home").arg(env!("CARGO_TARGET_TMPDIR"));
        Some(OldGame(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    pub(crate) fn listening_address(&mut self) -> SocketAddr {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line.trim().strip_prefix("listening on ").unwrap().parse().unwrap()
    }

    /// Ends it, and gives all that it printed.
    pub(crate) fn stop(mut self) -> String {
        self.0.kill().unwrap();
        let streams = self.0.stdout.take().unwrap().chain(self.0.stderr.take().unwrap());
        std::io::read_to_string(streams).unwrap()
    }
}

impl Drop for OldGame {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[derive(Debug, PartialEq)]
struct Entry {
    at: Duration,
    is_sent: bool,
    peer: SocketAddr,
    datagram: Vec<u8>,
}

impl Entry {
    fn parse(line: &str) -> Entry {
        let fields: Vec<&str> = line.split(' ').collect();
        let [at, direction, peer, body, padding, mac] = fields[..] else { panic!("{line}") };
        let hex = [body, &"00".repeat(padding.parse().unwrap()), mac].concat();
        let byte = |index| u8::from_str_radix(&hex[index..index + 2], 16).unwrap();
        Entry {
            at: Duration::from_millis(at.parse().unwrap()),
            is_sent: direction == "to",
            peer: peer.parse().unwrap(),
            datagram: (0..hex.len()).step_by(2).map(byte).collect(),
        }
    }

    fn line(&self) -> String {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let (padded, mac) = self.datagram.split_at(self.datagram.len() - MAC_BYTES);
        let padding = padded.iter().rev().take_while(|&&byte| byte == 0).count();
        let body = hex(&padded[..padded.len() - padding]);
        let direction = if self.is_sent { "to" } else { "from" };
        format!("{} {direction} {} {body} {padding} {}\n", self.at.as_millis(), self.peer, hex(mac))
    }
}

struct State {
    path: PathBuf,
    /// Those that have been recorded, or those still to be replayed.
    entries: VecDeque<Entry>,
    /// There is one only while recording.
    socket: Option<UdpTransport>,
}

#[derive(Clone)]
pub(crate) struct Recording(Arc<Mutex<State>>);

impl Recording {
    pub(crate) fn open(name: &str) -> Recording {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_0_1_0");
        let path = folder.join(name).with_extension("txt");
        let loopback = Some(Ipv4Addr::LOCALHOST.into());
        let socket = old_binary().map(|_| UdpTransport::bind(loopback, 0).unwrap());
        let entries = match socket {
            Some(_) => VecDeque::new(),
            None => std::fs::read_to_string(&path).unwrap().lines().map(Entry::parse).collect(),
        };
        Recording(Arc::new(Mutex::new(State { path, entries, socket })))
    }

    /// In a replay nothing is sent to it, so any will do.
    pub(crate) fn local_address(&self) -> SocketAddr {
        let state = self.0.lock().unwrap();
        state.socket.as_ref().map_or((Ipv4Addr::LOCALHOST, 0).into(), UdpTransport::local_address)
    }

    pub(crate) fn first_peer(&self) -> SocketAddr {
        self.0.lock().unwrap().entries[0].peer
    }

    /// Writes the file, or checks that all of it was replayed.
    pub(crate) fn finish(self) {
        let state = self.0.lock().unwrap();
        if state.socket.is_some() {
            let lines: String = state.entries.iter().map(Entry::line).collect();
            std::fs::write(&state.path, lines).unwrap();
        } else {
            assert_eq!(state.entries.front(), None, "in {}", state.path.display());
        }
    }
}

impl Transport for Recording {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        let State { path, entries, socket } = &mut *self.0.lock().unwrap();
        let sent = Entry { at: now, is_sent: true, peer: to, datagram: datagram.into() };
        if let Some(socket) = socket {
            socket.send(now, to, datagram);
            entries.push_back(sent);
        } else {
            let recorded = entries.pop_front().map(|entry| entry.line());
            assert_eq!(Some(sent.line()), recorded, "in {}", path.display());
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let State { entries, socket, .. } = &mut *self.0.lock().unwrap();
        if let Some(socket) = socket {
            let (length, peer) = socket.receive(now, buffer)?;
            let datagram = buffer[..length].into();
            entries.push_back(Entry { at: now, is_sent: false, peer, datagram });
            return Some((length, peer));
        }
        let entry = entries.pop_front_if(|entry| !entry.is_sent && entry.at <= now)?;
        buffer[..entry.datagram.len()].copy_from_slice(&entry.datagram);
        Some((entry.datagram.len(), entry.peer))
    }
}
