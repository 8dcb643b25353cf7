//! The game, the inputs and the run that both libraries get.

use std::time::Duration;

use hindsight_netcode::{Conditions, SimulatedNetwork, SimulatedSocket};
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::meter::{Meter, set_virtual_time};

pub(crate) const INPUT_DELAY: u32 = 2;
pub(crate) const MAX_ROLLBACK: u32 = 8;
pub(crate) const SECONDS: u64 = 20;
/// The mean rollbacks are taken from this second on: after the late start, not during it.
const SETTLED_SECONDS: u64 = 3;
const STEP: Duration = Duration::from_micros(100);

/// The whole game: as little work as can show a wrong input.
pub(crate) fn step(state: &mut u64, inputs: [u8; 2]) {
    *state = (*state ^ u64::from(u16::from_le_bytes(inputs)))
        .wrapping_mul(0x100_0000_01b3)
        .rotate_left(9);
}

/// One player's inputs, which change about six times a second.
fn script(seed: u64, player: usize) -> Vec<u8> {
    let mut random = Pcg32::new(seed, player as u64);
    let mut held = 0;
    let mut next = || {
        if random.next_u32().is_multiple_of(10) {
            held = random.next_u32() as u8;
        }
        held
    };
    (0..(SECONDS + 2) * 60).map(|_| next()).collect()
}

/// One peer's counts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) frames: u64,
    pub(crate) packets: u64,
    pub(crate) bytes: u64,
    pub(crate) rollbacks: u64,
    pub(crate) rollback_frames: u64,
    pub(crate) stalled_frames: u64,
    pub(crate) meter: Meter,
}

/// One peer of one library.
pub(crate) trait Peer {
    fn new(player: usize, sockets: &[SimulatedSocket; 2], inputs: Vec<u8>) -> Self;

    /// One pass of the main loop. Only the library's own work goes through the meter in `counts`.
    fn update(&mut self, now: Duration, counts: &mut Counts);

    fn is_running(&self) -> bool;
}

pub(crate) struct Scenario {
    pub(crate) name: &'static str,
    pub(crate) link: Conditions,
    /// B's clock stands still for this many frames as its match begins.
    pub(crate) late_frames: u32,
    /// How fast A's clock runs.
    pub(crate) clock_rate: f64,
}

pub(crate) struct Run {
    pub(crate) counts: [Counts; 2],
    pub(crate) mean_rollbacks: [f64; 2],
}

/// Plays for [`SECONDS`] from the first frame, with each peer's loop running `loop_hz` times a second.
pub(crate) fn run<P: Peer>(scenario: &Scenario, loop_hz: u32, seed: u64) -> Run {
    let network = SimulatedNetwork::new(seed, scenario.link);
    let sockets = [network.socket(), network.socket()];
    set_virtual_time(Duration::ZERO);
    let mut peers = [0, 1].map(|player| P::new(player, &sockets, script(seed, player)));
    let period = Duration::from_secs(1) / loop_hz;
    // Two machines' loops are never in step.
    let mut wakes_at = [Duration::ZERO, period * (Pcg32::new(seed, 2).next_u32() % 100) / 100];
    let mut frozen_for = Duration::from_secs(1) * scenario.late_frames / 60;
    let mut now = Duration::ZERO;
    let mut played = Duration::ZERO;
    let mut clocks = [Duration::ZERO; 2];
    let mut counts = [Counts::default(); 2];
    let mut settled = counts;

    while played < Duration::from_secs(SECONDS) {
        now += STEP;
        assert!(now < Duration::from_secs(SECONDS + 30), "the match never began");
        network.set_time(now);
        clocks[0] += STEP.mul_f64(scenario.clock_rate);
        if peers[1].is_running() && !frozen_for.is_zero() {
            frozen_for = frozen_for.saturating_sub(STEP);
        } else {
            clocks[1] += STEP;
        }
        if peers.iter().any(P::is_running) {
            played += STEP;
        } else {
            counts = Default::default();
        }
        for player in 0..2 {
            if clocks[player] < wakes_at[player] {
                continue;
            }
            wakes_at[player] += period;
            set_virtual_time(clocks[player]);
            peers[player].update(clocks[player], &mut counts[player]);
        }
        if played <= Duration::from_secs(SETTLED_SECONDS) {
            settled = counts;
        }
    }
    let mean_rollbacks = [0, 1].map(|player| {
        let (before, after) = (settled[player], counts[player]);
        (after.rollback_frames - before.rollback_frames) as f64
            / (after.rollbacks - before.rollbacks).max(1) as f64
    });
    Run { counts, mean_rollbacks }
}
