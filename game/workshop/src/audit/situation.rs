//! When two frames count as the same to a search.

use hindsight_sim::data::Gauge;
use hindsight_sim::{Action, Frame};

use super::choices::Node;
use super::space::{Goal, Precision, Space, Spending, stun_left};
use super::start::Behaviour;
use crate::harness::ATTACKER;

/// A large gauge, such as an install's timer, is told apart in this many steps.
const GAUGE_STEPS: u16 = 4;

/// All that decides how a string can go on, apart from its [`Reserves`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Situation {
    /// The sim's hash of the fighters and projectiles.
    bodies: u64,
    /// For the defender and the attacker: whether the wall is just behind, or with nothing rounded,
    /// how far it is.
    walls: [i32; 2],
    gauges: [u16; Gauge::MAX_COUNT],
    /// A count of frames, while the defender is about to do something that its body does not show.
    clock: Frame,
    behaviour: Behaviour,
    /// Whether the attacker is keeping a move's button down.
    is_holding: bool,
}

impl Situation {
    pub(super) fn of(space: &Space, node: &Node) -> Situation {
        let play = &node.play;
        let Precision { length, timer, .. } = space.precision;
        let is_exact = space.precision == Precision::EXACT;
        let walls = [play.defender(), play.attacker()].map(|fighter| {
            let room = space.room_behind(fighter);
            if is_exact { room.to_bits() } else { (room < length).into() }
        });
        let mut gauges = [0; Gauge::MAX_COUNT];
        for (index, gauge) in space.graph().table.gauges().iter().enumerate() {
            let is_small = gauge.max <= 2 * GAUGE_STEPS;
            let step = if is_exact || is_small { 1 } else { gauge.max.div_ceil(GAUGE_STEPS) };
            gauges[index] = play.attacker().gauges()[index].div_ceil(step);
        }
        let clock = match space.goal {
            _ if play.contacts == 0 && !space.is_defender_idle(play) => play.frame(),
            Goal::ThrowLoop if play.contacts > 0 && play.defender().action.is_free() => {
                play.defender().frame.into()
            }
            _ => 0,
        };
        let behaviour = match play.start.behaviour {
            Behaviour::Jumps | Behaviour::Attacks(_) if play.contacts > 0 => Behaviour::Stands,
            behaviour => behaviour,
        };
        Situation {
            bodies: space.data.situation_hash(&play.state, ATTACKER, length, timer),
            walls,
            gauges,
            clock,
            behaviour,
            is_holding: matches!(play.attacker().action, Action::Move(_))
                && node.holding != space.idle,
        }
    }
}

/// What it never hurts the attacker to have more of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Reserves {
    /// The frames for which the defender is still stunned on the floor.
    pub(super) stun: u16,
    /// In steps.
    pub(super) meter: i32,
    /// The choices that the search still allows before the next contact.
    detours: u8,
}

impl Reserves {
    pub(super) fn of(space: &Space, node: &Node) -> Reserves {
        let meter = match space.spending {
            Spending::Nothing => 0,
            _ if space.precision == Precision::EXACT => node.play.attacker().meter,
            _ => node.play.attacker().meter / space.meter_step,
        };
        let is_limited = space.max_detours < u8::MAX || node.play.contacts == 0;
        let detours = if is_limited { u8::MAX - node.detours } else { 0 };
        Reserves { stun: stun_left(&node.play).unwrap_or(0), meter, detours }
    }

    pub(super) fn covers(self, other: Reserves) -> bool {
        self.stun >= other.stun && self.meter >= other.meter && self.detours >= other.detours
    }
}
