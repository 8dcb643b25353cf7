//! The match in numbers: health over time, and what each side did with its chances.

mod count;
#[cfg(test)]
mod tests;

use hindsight_sim::{Frame, Outcome, Side};
use serde::{Serialize, Serializer};

use crate::MatchRecord;

/// What happened in a match. Its fields are the keys of `replay review --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// Each round in which play began, in order.
    pub rounds: Vec<RoundFigures>,
    /// How much meter makes one stock.
    pub stock: i32,
    /// What player 1 did.
    pub p1: SideFigures,
    /// What player 2 did.
    pub p2: SideFigures,
}

/// The part of a round in which the players had control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoundFigures {
    /// Which round it was, from 1.
    pub number: u8,
    /// The frame on which play began.
    pub first_frame: Frame,
    /// The frame on which play stopped, or the record did.
    pub last_frame: Frame,
    /// Who won it, unless the record stops first.
    #[serde(serialize_with = "winner_name")]
    pub winner: Option<Outcome>,
    /// Both healths on the first frame, and on each frame that changed either.
    pub health: Vec<HealthPoint>,
}

/// What both fighters' health was from a frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HealthPoint {
    /// The frame on which it became this.
    pub frame: Frame,
    /// P1's and P2's.
    pub health: [i32; 2],
}

/// What one side did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideFigures {
    /// The health with which it starts a round.
    pub full_health: i32,
    /// The health that it took: that of its openings, and its chip damage.
    pub damage: i32,
    /// The health that it took through a block or through armour.
    pub chip_damage: i32,
    /// Each time that it got through the opponent's defence, in order.
    pub openings: Vec<Opening>,
    /// The mean damage of those, rounded down.
    pub damage_per_opening: i32,
    /// Its throws that did their damage.
    pub throws_landed: u32,
    /// Its throws that the opponent broke.
    pub throws_broken: u32,
    /// The opponent's jumps at it.
    pub jumps_faced: u32,
    /// How many of those it hit from the floor.
    pub anti_airs: u32,
    /// The hits that it blocked.
    pub blocks: u32,
    /// The hits that it parried.
    pub parries: u32,
    /// The meter that it gained. A full meter gains nothing.
    pub meter_gained: i32,
    /// The meter that it spent.
    pub meter_spent: i32,
    /// For each round that it lost, the meter that it had when it was last free to spend it.
    pub meter_unspent: Vec<i32>,
}

/// A hit or a throw that was not part of a combo, and the combo that followed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The frame of its first damage.
    pub frame: Frame,
    /// How it began.
    pub kind: OpeningKind,
    /// The hits of the combo, the first included.
    pub hits: u32,
    /// The health that they took.
    pub damage: i32,
}

/// How an opening began. One that fits several kinds has the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OpeningKind {
    /// A throw that was not broken.
    Throw,
    /// A hit on a jumping opponent, by a fighter who had not jumped.
    AntiAir,
    /// An attack from a jump, on an opponent who had not jumped.
    JumpIn,
    /// A hit on an opponent who was recovering from a move.
    Punish,
    /// A hit on an opponent who was starting a move.
    CounterHit,
    /// Any other hit.
    Other,
}

impl Figures {
    /// Runs the match once, and counts.
    pub fn of(record: &MatchRecord) -> Figures {
        let mut counter = count::Counter::new(&record.data, &record.start);
        let mut state = record.start.clone();
        for &inputs in &record.inputs {
            let before = state.clone();
            let events = record.data.step(&mut state, inputs);
            counter.count(&before, &state, &events);
        }
        counter.finish()
    }

    /// What `side` did.
    pub fn side(&self, side: Side) -> &SideFigures {
        [&self.p1, &self.p2][side]
    }

    /// An amount of meter in stocks, which is how a player knows it.
    pub fn stocks(&self, meter: i32) -> f32 {
        meter as f32 / self.stock.max(1) as f32
    }
}

impl SideFigures {
    /// Its openings of one kind.
    pub fn openings_by(&self, kind: OpeningKind) -> impl Iterator<Item = &Opening> {
        self.openings.iter().filter(move |opening| opening.kind == kind)
    }
}

/// As `replay info --json` names a winner.
fn winner_name<S: Serializer>(winner: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    let name = winner.map(|outcome| match outcome {
        Outcome::Win(side) => ["p1", "p2"][side],
        Outcome::Draw => "draw",
    });
    name.serialize(serializer)
}
