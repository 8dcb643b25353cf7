//! Random bad conditions for a soak, all drawn from one seed.

use std::ops::RangeInclusive;

use hindsight_data::Library;
use hindsight_netcode::{MAX_INPUT_DELAY, MAX_ROLLBACK};
use hindsight_play::Level;
use hindsight_sim::data::Options;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::LabSettings;
use crate::{Conditions, DEFAULT_MAX_ROLLBACK, Delay, Fault, FaultPlan, PlannedFault};

// The worst that a soak tries. Each is past what players meet, and short of the timeout.
const MAX_RTT_MS: u32 = 400;
const MAX_JITTER_MS: u32 = 80;
const MAX_LOSS_PERCENT: u32 = 25;
const MAX_BURST: u32 = 8;
const MAX_DUPLICATE_PERCENT: u32 = 20;
const MAX_CORRUPT_PERCENT: u32 = 5;
const MAX_DRIFT_PERCENT: u32 = 5;
const MAX_FAULTS: u32 = 3;
const MAX_FAULT_MS: u32 = 5000;
const MAX_SPIKE_MS: u32 = 1500;
/// Faults come within this long of the start, so that most matches last to meet them.
const LATEST_FAULT_MS: u32 = 30_000;
/// Matches are short, so that a soak plays many.
const ROUNDS: RangeInclusive<u32> = 1..=2;
const ROUND_SECONDS: RangeInclusive<u32> = 5..=60;

/// Besides the lab's own, which comes up as often as all of these.
const FRAME_RATES: [u32; 5] = [8, 10, 15, 30, 144];

/// The order in which numbers are drawn is what a seed means, so it must not change.
struct Generator(Pcg32);

impl Generator {
    /// From 0 to `most`.
    fn up_to(&mut self, most: u32) -> u32 {
        self.0.next_u32() % (most + 1)
    }

    fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.up_to(range.end() - range.start())
    }

    /// Zero a third of the time, so that each fault is also tried without the others.
    fn zero_or_up_to(&mut self, most: u32) -> f64 {
        if self.up_to(2) == 0 { 0.0 } else { self.up_to(most).into() }
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.0.next_u32() as usize % choices.len().max(1)).cloned()
    }

    fn link(&mut self) -> Conditions {
        let mut link = Conditions::new(
            self.up_to(MAX_RTT_MS).into(),
            self.zero_or_up_to(MAX_JITTER_MS),
            self.zero_or_up_to(MAX_LOSS_PERCENT),
        );
        link.burst = 1 + self.zero_or_up_to(MAX_BURST - 1) as u32;
        link.duplicate_percent = self.zero_or_up_to(MAX_DUPLICATE_PERCENT);
        link.corrupt_percent = self.zero_or_up_to(MAX_CORRUPT_PERCENT);
        link.asymmetry_percent = self.zero_or_up_to(100) - self.zero_or_up_to(100);
        link
    }

    fn fault(&mut self) -> PlannedFault {
        let lasting_ms = self.up_to(MAX_FAULT_MS);
        let fault = match self.up_to(4) {
            0 => Fault::Spike { extra_ms: self.up_to(MAX_SPIKE_MS), lasting_ms },
            1 => Fault::Blackout { lasting_ms },
            2 => Fault::LagSwitch { lasting_ms },
            3 => Fault::Hitch { lasting_ms: lasting_ms / 4 },
            _ => Fault::Mispredict(self.up_to(1) == 1),
        };
        PlannedFault { at_ms: self.up_to(LATEST_FAULT_MS), fault }
    }

    fn delay(&mut self) -> Delay {
        if self.up_to(1) == 0 { Delay::Auto } else { Delay::Frames(self.up_to(MAX_INPUT_DELAY)) }
    }

    fn max_rollback(&mut self) -> u32 {
        if self.up_to(1) == 0 { DEFAULT_MAX_ROLLBACK } else { self.up_to(MAX_ROLLBACK) }
    }

    fn frame_rate(&mut self) -> Option<u32> {
        if self.up_to(1) == 0 { None } else { self.one_of(&FRAME_RATES) }
    }
}

impl LabSettings {
    /// One match between bots, with the fighters, the options, each side's settings, the link and the
    /// faults all drawn from `seed`.
    pub fn random(library: &Library, seed: u64) -> Self {
        let mut generator = Generator(Pcg32::seed_from_u64(seed));
        let roster: Vec<String> =
            library.fighters().iter().map(|fighter| fighter.id.clone()).collect();
        let options = Options {
            rounds: generator.within(ROUNDS) as u8,
            round_seconds: generator.within(ROUND_SECONDS) as u16,
            ..library.rules().options
        };
        let fault_plan = FaultPlan {
            link: generator.link(),
            drift_percent: generator.zero_or_up_to(MAX_DRIFT_PERCENT)
                - generator.zero_or_up_to(MAX_DRIFT_PERCENT),
            faults: (0..generator.up_to(MAX_FAULTS)).map(|_| generator.fault()).collect(),
        };
        Self {
            seed,
            fighters: [(); 2].map(|()| generator.one_of(&roster)),
            options: Some(options),
            bots: [(); 2].map(|()| generator.one_of(&[Level::Normal, Level::Hard, Level::Masher])),
            delays: [generator.delay(), generator.delay()],
            max_rollback: generator.max_rollback(),
            max_rollback_p2: Some(generator.max_rollback()),
            frame_rates: [generator.frame_rate(), generator.frame_rate()],
            trouble: fault_plan,
            matches: Some(1),
            ..Self::default()
        }
    }
}
