//! Two peers playing a toy game over a simulated network.
#![allow(dead_code, unreachable_pub, reason = "each test file uses its own part")]

use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::*;

pub const STEP: Duration = Duration::from_millis(2);

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Digest {
    pub frames: Frame,
    pub hash: u64,
}

/// Hashes every input, so that any frame run wrongly shows at the end.
pub struct Toy {
    pub length: Frame,
    /// A frame on which this side computes a wrong state.
    pub desync_at: Option<Frame>,
    pub confirmed: Vec<[u8; 2]>,
}

impl Toy {
    pub fn new(length: Frame) -> Self {
        Self { length, desync_at: None, confirmed: Vec::with_capacity(1 << 14) }
    }
}

impl Game for Toy {
    type State = Digest;
    type Input = u8;

    fn advance(&mut self, frame: Frame, state: &mut Digest, inputs: [u8; 2]) {
        assert_eq!(frame, state.frames);
        state.frames += 1;
        state.hash = (state.hash ^ u64::from(u16::from_le_bytes(inputs)))
            .wrapping_mul(0x100_0000_01b3)
            .rotate_left(9);
        state.hash ^= u64::from(self.desync_at == Some(frame));
    }

    fn checksum(&self, state: &Digest) -> u64 {
        state.hash
    }

    /// The end depends on the inputs, so a wrong prediction can end the match early or late.
    fn is_over(&self, state: &Digest) -> bool {
        state.frames >= self.length && state.hash.is_multiple_of(4)
    }

    fn confirm(&mut self, frame: Frame, inputs: [u8; 2], state: &Digest) {
        assert_eq!((frame as usize, state.frames), (self.confirmed.len(), frame + 1));
        self.confirmed.push(inputs);
    }
}

/// A player's input, which changes every `hold` frames.
pub fn input(player: Player, hold: Frame, frame: Frame) -> u8 {
    (((frame / hold + 1).wrapping_mul(0x9e37_79b9) >> 20) as u8).wrapping_add(player as u8 * 77)
}

pub fn config() -> EndpointConfig {
    EndpointConfig::new("toy", 1)
}

/// Keeps a copy of all that is sent.
pub struct Recorder {
    pub socket: SimulatedSocket,
    pub sent: Vec<Vec<u8>>,
}

impl Recorder {
    pub fn new(socket: SimulatedSocket) -> Self {
        Self { socket, sent: Vec::new() }
    }
}

impl Transport for Recorder {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        self.sent.push(datagram.to_vec());
        self.socket.send(now, to, datagram);
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.socket.receive(now, buffer)
    }
}

pub struct Side {
    pub endpoint: Endpoint<String>,
    pub socket: SimulatedSocket,
    pub session: Option<Session<Toy>>,
    pub game: Toy,
    /// For how many frames it holds each input.
    pub hold: Frame,
    pub clock_rate: f64,
    /// The time between passes of its main loop.
    pub frame_time: Duration,
    /// When the next pass runs. Putting it off makes a hitch.
    pub wakes_at: Duration,
}

impl Side {
    pub fn new(endpoint: Endpoint<String>, socket: SimulatedSocket) -> Self {
        Self {
            endpoint,
            socket,
            session: None,
            game: Toy::new(0),
            hold: 7,
            clock_rate: 1.0,
            frame_time: STEP,
            wakes_at: Duration::ZERO,
        }
    }

    pub fn update(&mut self, true_time: Duration) {
        if true_time < self.wakes_at {
            return;
        }
        self.wakes_at = (self.wakes_at + self.frame_time).max(true_time);
        let now = true_time.mul_f64(self.clock_rate);
        let player = self.endpoint.player();
        self.endpoint.receive(now, &mut self.socket, self.session.as_mut());
        if let Some(session) = &mut self.session {
            session.advance(now, &mut self.game, |frame, _| input(player, self.hold, frame));
        }
        self.endpoint.send(now, &mut self.socket, self.session.as_mut());
    }

    pub fn begin(&mut self, number: u32, length: Frame) {
        self.game = Toy::new(length);
        self.session = Some(Session::new(
            SessionConfig::new(self.endpoint.player(), number),
            Digest::default(),
        ));
    }

    pub fn session(&mut self) -> &mut Session<Toy> {
        self.session.as_mut().unwrap()
    }

    pub fn stats(&self) -> SessionStats {
        self.session.as_ref().unwrap().stats()
    }

    pub fn phase(&self) -> Phase {
        self.session.as_ref().unwrap().phase()
    }

    pub fn stutter(&self) -> Option<StutterCause> {
        StutterCause::diagnose(&self.stats(), &self.endpoint.stats())
    }
}

pub struct Pair {
    pub network: SimulatedNetwork,
    pub now: Duration,
    pub sides: [Side; 2],
}

impl Pair {
    pub fn with_configs(
        seed: u64,
        conditions: Conditions,
        [host, guest]: [EndpointConfig; 2],
    ) -> Self {
        let network = SimulatedNetwork::new(seed, conditions);
        let host = Side::new(Endpoint::host(host, [1; 16]), network.socket());
        let guest =
            Side::new(Endpoint::join(guest, [2; 16], &[host.socket.address()]), network.socket());
        Self { network, now: Duration::ZERO, sides: [host, guest] }
    }

    pub fn connected(seed: u64, conditions: Conditions) -> Self {
        let mut pair = Self::with_configs(seed, conditions, [config(), config()]);
        pair.run_until(15.0, |pair| {
            pair.sides.iter().all(|side| side.endpoint.stats().rtt_samples >= 4)
        });
        pair
    }

    pub fn playing(seed: u64, conditions: Conditions, length: Frame) -> Self {
        let mut pair = Self::connected(seed, conditions);
        for side in &mut pair.sides {
            side.begin(0, length);
        }
        pair
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.network.set_time(self.now);
        for side in &mut self.sides {
            side.update(self.now);
        }
    }

    pub fn run(&mut self, for_seconds: f64) {
        let end = self.now + seconds(for_seconds);
        while self.now < end {
            self.step();
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, within_seconds: f64, mut done: impl FnMut(&Self) -> bool) {
        let end = self.now + seconds(within_seconds);
        while !done(self) {
            assert!(
                self.now < end,
                "still waiting after {within_seconds} s: {:?}",
                self.statuses()
            );
            self.step();
        }
    }

    pub fn statuses(&self) -> [Status; 2] {
        self.sides.each_ref().map(|side| side.endpoint.status())
    }

    /// Plays to the end, and checks both sides against an offline run of the inputs that were read.
    #[track_caller]
    pub fn finish(&mut self) {
        self.run_until(600.0, |pair| {
            pair.sides.iter().all(|side| side.session.as_ref().unwrap().is_settled())
        });
        let mut offline = Toy::new(self.sides[0].game.length);
        let mut state = Digest::default();
        while !offline.is_over(&state) {
            let frame = state.frames;
            let inputs =
                self.sides.each_ref().map(|side| input(side.endpoint.player(), side.hold, frame));
            offline.advance(frame, &mut state, inputs);
            offline.confirm(frame, inputs, &state);
        }
        for side in &mut self.sides {
            assert_eq!(side.phase(), Phase::Finished);
            assert_eq!(*side.session().state(), state);
            assert_eq!(side.game.confirmed, offline.confirmed);
            assert_eq!(side.stats().rejected_packets, 0);
        }
    }

    /// Each side's mean rollback over the next while.
    pub fn mean_rollbacks(&mut self, for_seconds: f64) -> [f64; 2] {
        let before = self.sides.each_ref().map(Side::stats);
        self.run(for_seconds);
        [0, 1].map(|side| {
            let (before, after) = (before[side], self.sides[side].stats());
            (after.rollback_frames - before.rollback_frames) as f64
                / (after.rollbacks - before.rollbacks).max(1) as f64
        })
    }
}
