//! Turns what a wheel or a trackpad reports into whole steps.
//!
//! A wheel reports a notch at a time. A trackpad reports a stream of small movements, and a step for
//! each would race through a menu.

use std::time::{Duration, Instant};

/// A movement that comes this long after the last begins a new gesture.
const GESTURE_GAP: Duration = Duration::from_millis(200);

pub(super) struct Wheel {
    /// The movement that makes one step.
    notch: f32,
    /// Movement that has not yet made a step.
    remainder: f32,
    moved_at: Option<Instant>,
}

impl Wheel {
    pub(super) fn new(notch: f32) -> Wheel {
        Wheel { notch, remainder: 0.0, moved_at: None }
    }

    /// The steps that `movement` completes, with its sign.
    pub(super) fn steps(&mut self, movement: f32, now: Instant) -> i32 {
        if movement == 0.0 {
            return 0;
        }
        let is_new_gesture = self.moved_at.is_none_or(|at| now - at >= GESTURE_GAP);
        self.moved_at = Some(now);
        if is_new_gesture || self.remainder * movement < 0.0 {
            self.remainder = 0.0;
        }
        // macOS reports a wheel's slow notch as a small movement, and that must still be a step.
        if is_new_gesture && movement.abs() < self.notch {
            return movement.signum() as i32;
        }
        self.remainder += movement;
        let steps = (self.remainder / self.notch).trunc();
        self.remainder -= steps * self.notch;
        steps as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps of each movement, when they come `gap_ms` apart.
    fn steps(movements: &[f32], gap_ms: u64) -> Vec<i32> {
        let mut wheel = Wheel::new(40.0);
        let mut now = Instant::now();
        let step = |&movement| {
            now += Duration::from_millis(gap_ms);
            wheel.steps(movement, now)
        };
        movements.iter().map(step).collect()
    }

    #[test]
    fn each_notch_of_a_wheel_is_a_step() {
        assert_eq!(steps(&[40.0, 40.0, -40.0, -80.0, 0.0], 5), [1, 1, -1, -2, 0]);
        assert_eq!(steps(&[1.0, 1.0, -1.0], 300), [1, 1, -1]);
    }

    #[test]
    fn a_trackpad_steps_at_once_and_then_by_distance() {
        assert_eq!(steps(&[-15.0; 7], 8), [-1, 0, 0, -1, 0, 0, -1]);
    }

    #[test]
    fn turning_back_forgets_the_part_of_a_step() {
        assert_eq!(steps(&[1.0, 39.0, -40.0], 8), [1, 0, -1]);
    }
}
