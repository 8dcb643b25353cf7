//! Random bad conditions for a soak, all drawn from one seed.

use hindsight_data::Library;
use hindsight_netcode::{MAX_INPUT_DELAY, MAX_ROLLBACK};
use hindsight_sim::data::Options;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::LabSettings;
use crate::{Conditions, Delay, Fault, PlannedFault, Trouble};
use hindsight_play::Level;

struct Dice(Pcg32);

impl Dice {
    /// From 0 to `most`.
    fn up_to(&mut self, most: u32) -> u32 {
        self.0.next_u32() % (most + 1)
    }

    /// Zero a third of the time, so that each fault is also tried without the others.
    fn often(&mut self, most: u32) -> f64 {
        if self.up_to(2) == 0 { 0.0 } else { self.up_to(most).into() }
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.0.next_u32() as usize % choices.len().max(1)).cloned()
    }

    fn link(&mut self) -> Conditions {
        let mut link = Conditions::new(self.up_to(400).into(), self.often(80), self.often(25));
        link.burst = 1 + self.often(7) as u32;
        link.duplicate_percent = self.often(20);
        link.corrupt_percent = self.often(5);
        link.asymmetry_percent = self.often(100) - self.often(100);
        link
    }

    fn fault(&mut self) -> PlannedFault {
        let lasting_ms = self.up_to(5000);
        let fault = match self.up_to(4) {
            0 => Fault::Spike { extra_ms: self.up_to(1500), lasting_ms },
            1 => Fault::Blackout { lasting_ms },
            2 => Fault::LagSwitch { lasting_ms },
            3 => Fault::Hitch { lasting_ms: lasting_ms / 4 },
            _ => Fault::Mispredict(self.up_to(1) == 1),
        };
        PlannedFault { at_ms: self.up_to(30_000), fault }
    }

    fn delay(&mut self) -> Delay {
        if self.up_to(1) == 0 { Delay::Auto } else { Delay::Frames(self.up_to(MAX_INPUT_DELAY)) }
    }
}

impl LabSettings {
    /// One match between bots, with the fighters, the options, the link and the faults all drawn from `seed`.
    pub fn random(library: &Library, seed: u64) -> Self {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        let roster: Vec<String> =
            library.fighters().iter().map(|fighter| fighter.id.clone()).collect();
        let options = Options {
            rounds: 1 + dice.up_to(1) as u8,
            round_seconds: 5 + dice.up_to(55) as u16,
            ..library.rules().options
        };
        let trouble = Trouble {
            link: dice.link(),
            drift_percent: dice.often(3) - dice.often(3),
            faults: (0..dice.up_to(3)).map(|_| dice.fault()).collect(),
        };
        Self {
            seed,
            fighters: [(); 2].map(|()| dice.one_of(&roster)),
            options: Some(options),
            bots: [(); 2].map(|()| dice.one_of(&[Level::Normal, Level::Hard, Level::Masher])),
            delays: [dice.delay(), dice.delay()],
            max_rollback: if dice.up_to(1) == 0 { 8 } else { dice.up_to(MAX_ROLLBACK) },
            trouble,
            matches: Some(1),
            ..Self::default()
        }
    }
}
