//! The examples in this module's documentation, with the same numbers.

use std::collections::VecDeque;
use std::time::Duration;

use super::*;
use crate::{Frame, Game, MAX_MATCH_PACKET_BYTES, Phase, Player, Session, SessionConfig};

const ANN: usize = 0;
const BOB: usize = 1;
const ONE_WAY: Duration = Duration::from_millis(50);
const STEP: Duration = Duration::from_micros(100);

struct Idle;

impl Game for Idle {
    type State = ();
    type Input = u8;

    fn advance(&mut self, _: Frame, (): &mut (), _: [u8; 2]) {}

    fn checksum(&self, (): &()) -> u64 {
        0
    }
}

/// Ann and Bob, with no input delay and inputs that change on every frame.
struct Example {
    sessions: [Session<Idle>; 2],
    /// The packets on their way to each, with the times at which they arrive.
    inboxes: [VecDeque<(Duration, Vec<u8>)>; 2],
    now: Duration,
}

impl Example {
    /// Stops at Ann's first tick.
    fn new() -> Self {
        let sessions = [Player::One, Player::Two].map(|player| {
            Session::new(SessionConfig { input_delay: 0, ..SessionConfig::new(player, 0) }, ())
        });
        let mut example = Self { sessions, inboxes: Default::default(), now: Duration::ZERO };
        while example.sessions[ANN].phase() == Phase::Starting {
            example.step();
        }
        example
    }

    fn step(&mut self) {
        // Bob takes the trip to be half of what it is, and so starts 25 ms late.
        let round_trips = [2 * ONE_WAY, ONE_WAY];
        self.now += STEP;
        for (side, other) in [(ANN, BOB), (BOB, ANN)] {
            let session = &mut self.sessions[side];
            while let Some((_, packet)) = self.inboxes[side].pop_front_if(|(at, _)| *at <= self.now)
            {
                session.handle_packet(self.now, round_trips[side], &packet);
            }
            session.advance(self.now, &mut Idle, |frame, ()| frame as u8);
            let mut buffer = [0; MAX_MATCH_PACKET_BYTES];
            if let Some(length) = session.write_packet(self.now, &mut buffer) {
                self.inboxes[other].push_back((self.now + ONE_WAY, buffer[..length].to_vec()));
            }
        }
    }

    /// Runs for a while, and gives each side's mean depth of rollback in that time.
    fn run(&mut self, ms: u64) -> [f64; 2] {
        let before = self.sessions.each_ref().map(Session::stats);
        let end = self.now + Duration::from_millis(ms);
        while self.now < end {
            self.step();
        }
        [ANN, BOB].map(|side| {
            let after = self.sessions[side].stats();
            let frames = after.rollback_frames - before[side].rollback_frames;
            frames as f64 / (after.rollbacks - before[side].rollbacks) as f64
        })
    }

    /// How many frames Ann's clock really is ahead, which neither of them can see.
    fn true_lead(&self) -> f64 {
        self.sessions[ANN].clock() - self.sessions[BOB].clock()
    }

    fn time_sync(&self, side: usize) -> &TimeSync {
        &self.sessions[side].time_sync
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not about {expected}");
}

#[test]
fn a_start_that_is_a_frame_and_a_half_apart_is_evened_out_in_a_second() {
    let mut example = Example::new();
    assert_eq!(example.run(100), [5.0, 2.0]);
    assert_near(example.true_lead(), 1.5, 0.05);
    assert_near(example.time_sync(ANN).local_advantage.unwrap(), 4.75, 0.05);
    assert_near(example.time_sync(BOB).local_advantage.unwrap(), 1.75, 0.05);

    while example.time_sync(ANN).remote_advantage.is_none() {
        example.step();
    }
    assert_near(example.time_sync(ANN).lead(), 1.5, 0.05);
    assert_near(example.time_sync(ANN).speed(), 0.981, 0.002);
    assert_near(example.time_sync(BOB).speed(), 1.019, 0.002);

    example.run(500);
    assert_near(example.true_lead(), 0.5, 0.05);
    example.run(500);
    assert_near(example.true_lead(), 0.0, 0.05);
    for depth in example.run(10_000) {
        assert_near(depth, 3.5, 0.05);
    }
}

#[test]
fn inputs_on_either_side_of_a_tick_show_as_a_lead() {
    // Both inputs were read at 100 on their senders' clocks.
    let ann = arrival_clock(102.9, 0.9, false) - 100.0;
    let bob = arrival_clock(103.1, 0.1, false) - 100.0;
    assert_near(ann, 2.95, 1e-9);
    assert_near(bob, 3.55, 1e-9);

    let mut time_sync = TimeSync { remote_advantage: Some(ann), ..TimeSync::default() };
    time_sync.observe(bob, 1);
    assert_near(time_sync.lead(), 0.3, 1e-9);
}
