//! The order in which the parts of two fighters are drawn, so that both can be read at close range.

use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Scene, Side};

use crate::convert::float;

/// A fighter who is this many times as wide as the other could hide them with one arm.
const MUCH_WIDER: f32 = 1.2;

/// A part of a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Body(Side),
    /// The arm that is nearest to the viewer.
    NearArm(Side),
}

/// From back to front. `attacker` is whoever attacked last.
pub(super) fn order(data: &MatchData, scene: &Scene, attacker: Side) -> [Layer; 4] {
    use Layer::{Body, NearArm};
    let half_width = |side: Side| float(data.fighters[side].body.half_width());
    for side in Side::BOTH {
        // A victim is held between the thrower's arms.
        if scene.fighters[side.other()].action == Action::Thrown {
            return [Body(side), Body(side.other()), NearArm(side.other()), NearArm(side)];
        }
    }
    for side in Side::BOTH {
        if half_width(side) > half_width(side.other()) * MUCH_WIDER {
            return [Body(side), NearArm(side), Body(side.other()), NearArm(side.other())];
        }
    }
    [Body(attacker.other()), Body(attacker), NearArm(attacker.other()), NearArm(attacker)]
}
