//! Ranges of frames as a file spells them, such as `"active-2..active+4"`.
//!
//! An end that is moved keeps the phase that it counts from, and one that is not keeps its text.

use hindsight_sim::data::{Move, Window};

const PHASES: [&str; 3] = ["startup", "active", "recovery"];

/// The first and the last frame of each of a move's [`PHASES`].
#[derive(Clone, Copy)]
pub(super) struct Phases([[i32; 2]; 3]);

impl Phases {
    pub(super) fn of(built: &Move) -> Phases {
        let active = i32::from(built.startup);
        let recovery = active + i32::from(built.active);
        Phases([[1, active - 1], [active, recovery - 1], [recovery, built.total().into()]])
    }

    /// The frames that `range` means, limited to those of the move. It may have none.
    pub(super) fn window(self, range: &str) -> Window {
        let [start, end] = ends(range);
        let total = self.0[2][1];
        Window {
            first: self.frame(start, 0).max(1) as u16,
            last: self.frame(end, 1).clamp(0, total) as u16,
        }
    }

    /// `range`, changed to mean `wanted`.
    pub(super) fn respell(self, range: &str, wanted: Window) -> String {
        let old = self.window(range);
        let [start, end] = ends(range);
        let start =
            if wanted.first == old.first { start } else { &self.moved(start, 0, wanted.first) };
        let end = if wanted.last == old.last { end } else { &self.moved(end, 1, wanted.last) };
        if start == end { start.into() } else { format!("{start}..{end}") }
    }

    /// A range of which only the start matters, changed to start on `frame`.
    pub(super) fn respell_start(self, range: &str, frame: u16) -> String {
        self.moved(ends(range)[0], 0, frame)
    }

    /// A new range, each end of which counts from the phase that it is in.
    pub(super) fn spell(self, wanted: Window) -> String {
        if (wanted.first, i32::from(wanted.last)) == (1, self.0[2][1]) {
            return "all".into();
        }
        let [start, end] = [wanted.first, wanted.last].map(|frame| {
            let phase = self.0.iter().position(|&[_, last]| i32::from(frame) <= last);
            PHASES[phase.unwrap_or(2)]
        });
        let (start, end) = (self.moved(start, 0, wanted.first), self.moved(end, 1, wanted.last));
        if start == end { start } else { format!("{start}..{end}") }
    }

    /// `side` is 0 for a range's start, and 1 for its end.
    fn frame(self, end: &str, side: usize) -> i32 {
        let (phase, offset) = split(end);
        offset + phase.map_or(0, |phase| self.0[phase][side])
    }

    fn moved(self, end: &str, side: usize, frame: u16) -> String {
        let Some(phase) = split(end).0 else { return frame.to_string() };
        match i32::from(frame) - self.0[phase][side] {
            0 => PHASES[phase].into(),
            offset => format!("{}{offset:+}", PHASES[phase]),
        }
    }
}

fn ends(range: &str) -> [&str; 2] {
    if range.trim().eq_ignore_ascii_case("all") {
        return ["startup", "recovery"];
    }
    range.split_once("..").unwrap_or((range, range)).into()
}

/// The index of the phase that `end` counts from, if any, and how far.
fn split(end: &str) -> (Option<usize>, i32) {
    let plain: String = end.to_lowercase().split_whitespace().collect();
    let phase = PHASES.iter().position(|name| plain.starts_with(name));
    let offset = &plain[phase.map_or(0, |phase| PHASES[phase].len())..];
    (phase, offset.parse().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_keeps_its_phase_and_the_other_end_its_text() {
        let phases = Phases([[1, 4], [5, 7], [8, 20]]);
        let cases = [
            ("active-2..active+4", 4, 11, "active-1..active+4"),
            ("Active - 2..active+4", 3, 7, "Active - 2..active"),
            ("active", 5, 9, "active..active+2"),
            ("active", 6, 8, "active+1"),
            ("all", 1, 18, "startup..recovery-2"),
            ("3..active", 2, 7, "2..active"),
            ("active..active+90", 6, 20, "active+1..active+90"),
        ];
        for (range, first, last, expected) in cases {
            let wanted = Window { first, last };
            assert_eq!(phases.respell(range, wanted), expected);
            assert_eq!(phases.window(expected), wanted);
        }
    }
}
