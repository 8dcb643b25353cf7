//! Applies a player's rule to opposite directions that are held together.

use hindsight_settings::OppositeDirections;
use hindsight_sim::Input;

const DIRECTIONS: [Input; 4] = [Input::UP, Input::DOWN, Input::LEFT, Input::RIGHT];

/// The order in which the held directions were pressed.
///
/// Each has the number of the event that pressed it, or 0 if it is not held. Times would not do,
/// because the events of one drawn frame may share theirs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PressOrder([u64; 4]);

impl PressOrder {
    /// Notes that `held` is down after the event with this number, which counts from 1.
    pub(super) fn update(&mut self, held: Input, event_number: u64) {
        for (pressed, direction) in self.0.iter_mut().zip(DIRECTIONS) {
            if !held.holds(direction) {
                *pressed = 0;
            } else if *pressed == 0 {
                *pressed = event_number;
            }
        }
    }

    /// Takes in the presses of another device that moves the same fighter.
    pub(super) fn merge(&mut self, other: PressOrder) {
        for (pressed, other) in self.0.iter_mut().zip(other.0) {
            *pressed = other.max(*pressed);
        }
    }

    /// `held`, less the directions that lose under `rule`.
    pub(super) fn resolve(self, held: Input, rule: OppositeDirections) -> Input {
        let [up, down, left, right] = self.0;
        let axes = [(Input::UP, Input::DOWN, up > down), (Input::LEFT, Input::RIGHT, left > right)];
        let mut input = held;
        for (first, second, is_first_later) in axes {
            if !held.holds(first | second) {
                continue;
            }
            input = input.without(match rule {
                OppositeDirections::UpWins if first == Input::UP => second,
                OppositeDirections::LastWins if is_first_later => second,
                OppositeDirections::LastWins => first,
                _ => first | second,
            });
        }
        input
    }
}
