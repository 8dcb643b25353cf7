//! Tells pressing buttons on purpose from pressing them as fast as possible.

use std::collections::VecDeque;

use hindsight_sim::{FRAMES_PER_SECOND, Input};

/// A player may press this many more times in a second than the whole demonstration does.
const SPARE_PRESSES: usize = 3;
/// Presses that are at most this many frames apart are one chord.
const CHORD_FRAMES: u32 = 2;
/// A frame at full speed takes this many units of [`MashDetector::clock`].
const UNITS_PER_FRAME: u32 = 100;

#[derive(Clone, Debug)]
pub(super) struct MashDetector {
    /// The most presses in a second that are not mashing.
    limit: usize,
    /// Real time, which in slow motion runs faster than the frames.
    clock: u64,
    /// When each press of the last second came.
    presses: VecDeque<u64>,
    held: Input,
    frames_since_press: u32,
}

impl MashDetector {
    pub(super) fn new(demonstration: &[Input]) -> MashDetector {
        let mut detector = MashDetector {
            limit: SPARE_PRESSES,
            clock: 0,
            presses: VecDeque::new(),
            held: Input::NEUTRAL,
            frames_since_press: u32::MAX,
        };
        let mut counter = detector.clone();
        detector.limit += demonstration.iter().filter(|&&held| counter.is_press(held)).count();
        detector
    }

    /// Takes in a frame that was played at `speed` percent. Returns whether the player is mashing.
    pub(super) fn record(&mut self, held: Input, speed: u8) -> bool {
        self.clock += u64::from(UNITS_PER_FRAME * 100 / u32::from(speed));
        if self.is_press(held) {
            self.presses.push_back(self.clock);
        }
        let second = u64::from(FRAMES_PER_SECOND * UNITS_PER_FRAME);
        self.presses.retain(|&time| self.clock - time < second);
        self.presses.len() > self.limit
    }

    fn is_press(&mut self, held: Input) -> bool {
        let has_new_button = held.buttons().without(self.held) != Input::NEUTRAL;
        self.held = held;
        self.frames_since_press = self.frames_since_press.saturating_add(1);
        let is_press = has_new_button && self.frames_since_press > CHORD_FRAMES;
        if is_press {
            self.frames_since_press = 0;
        }
        is_press
    }
}
