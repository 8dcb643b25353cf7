//! The stretch of a replay that is marked to be saved as a clip.

use std::ops::RangeInclusive;

use hindsight_sim::{FRAMES_PER_SECOND, Frame};

/// With only one end to go by, a clip lasts this long: enough for most combos.
const USUAL_FRAMES: Frame = 5 * FRAMES_PER_SECOND;

/// If both ends are marked, the start is not after the end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClipMarks {
    start: Option<Frame>,
    end: Option<Frame>,
}

impl ClipMarks {
    pub(super) fn is_marked(self) -> bool {
        self.start.is_some() || self.end.is_some()
    }

    pub(super) fn mark_start(&mut self, frame: Frame) {
        self.start = Some(frame);
        self.end = self.end.filter(|&end| end > frame);
    }

    pub(super) fn mark_end(&mut self, frame: Frame) {
        self.end = Some(frame);
        self.start = self.start.filter(|&start| start < frame);
    }

    /// The frames to save while `current` is on show, in a replay that ends on `last`. An end that
    /// is not marked is the current frame, if that gives a clip.
    pub(super) fn frames(self, current: Frame, last: Frame) -> RangeInclusive<Frame> {
        let ending_on = |end: Frame| end.saturating_sub(USUAL_FRAMES) + 1..=end;
        match (self.start, self.end) {
            (Some(start), Some(end)) => start..=end,
            (Some(start), None) if current > start => start..=current,
            (Some(start), None) => start..=last.min(start + USUAL_FRAMES - 1),
            (None, end) => ending_on(end.unwrap_or(current)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAST: Frame = 2000;

    #[test]
    fn with_no_start_a_clip_is_the_last_five_seconds() {
        let mut marks = ClipMarks::default();
        assert_eq!([marks.frames(1000, LAST), marks.frames(40, LAST)], [701..=1000, 1..=40]);
        marks.mark_end(900);
        assert_eq!(marks.frames(1000, LAST), 601..=900);
    }

    #[test]
    fn with_no_end_a_clip_runs_to_the_current_frame_or_else_for_five_seconds() {
        let mut marks = ClipMarks::default();
        marks.mark_start(500);
        assert_eq!([marks.frames(560, LAST), marks.frames(500, LAST)], [500..=560, 500..=799]);
        assert_eq!(marks.frames(1, 600), 500..=600);
    }

    #[test]
    fn a_mark_on_the_wrong_side_of_the_other_replaces_both() {
        let mut marks = ClipMarks::default();
        marks.mark_start(500);
        marks.mark_end(600);
        marks.mark_start(700);
        assert_eq!(marks.frames(750, LAST), 700..=750);
        marks.mark_end(400);
        assert_eq!(marks.frames(750, LAST), 101..=400);
    }
}
