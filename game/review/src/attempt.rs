//! A player's own try at a finding, and a word on how it went.

use std::fmt;

use hindsight_sim::{Frame, Input, State};

use crate::finding::RUN_UP_FRAMES;
use crate::findings::play_up_to;
use crate::play_out::{PlayOut, Progress, StartedMove};
use crate::route::{DOWN_BACK, Opponent};
use crate::{Finding, FindingKind, MatchRecord};

/// Any route passes that gains this many percent of what the finding's does.
const PASS_PERCENT: i64 = 75;
/// After a try has failed, the verdict waits this long for a press that is merely late.
const LATE_PRESS_FRAMES: Frame = 30;

/// How a try went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It worked, for this much damage.
    Hit(i32),
    /// It won the round.
    Ko,
    /// The attack was blocked.
    Blocked,
    /// The attack was not blocked.
    NotBlocked {
        /// Whether it has to be blocked crouching.
        is_low: bool,
    },
    /// The button of this move was pressed this many frames before it would have worked.
    TooEarly(String, u32),
    /// The button of this move was pressed this many frames after it would have worked.
    TooLate(String, u32),
    /// Another move came out.
    WrongMove {
        /// The one that did.
        got: String,
        /// The one that should have.
        wanted: String,
    },
    /// This move's button was never pressed.
    NotPressed(String),
    /// This move's button was pressed in time, but it did not come out or did not reach.
    Missed(String),
    /// The try hit, but for too little.
    TooLittle {
        /// What it did.
        damage: i32,
        /// What the finding's route does.
        possible: i32,
    },
}

impl Verdict {
    /// Whether the player has got it.
    pub fn is_pass(&self) -> bool {
        matches!(self, Verdict::Hit(_) | Verdict::Ko | Verdict::Blocked)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |frames: &u32| if *frames == 1 { "frame" } else { "frames" };
        match self {
            Verdict::Hit(damage) => write!(f, "That's it: {damage} damage."),
            Verdict::Ko => write!(f, "That's it: the round is yours."),
            Verdict::Blocked => write!(f, "That's it: blocked."),
            Verdict::NotBlocked { is_low: true } => {
                write!(f, "Not blocked. Hold down and away from them, and press nothing.")
            }
            Verdict::NotBlocked { is_low: false } => {
                write!(f, "Not blocked. Hold away from them, standing, and press nothing.")
            }
            Verdict::TooEarly(name, frames) => {
                write!(f, "{name} was too early, by {frames} {}.", unit(frames))
            }
            Verdict::TooLate(name, frames) => {
                write!(f, "{name} was too late, by {frames} {}.", unit(frames))
            }
            Verdict::WrongMove { got, wanted } => write!(f, "That was {got}. Try {wanted}."),
            Verdict::NotPressed(name) => write!(f, "The chance passed. {name} was not pressed."),
            Verdict::Missed(name) => {
                write!(f, "{name} was on time, but did not connect. Check your directions.")
            }
            Verdict::TooLittle { damage, possible } => {
                write!(f, "That hit, for {damage} damage. {possible} is possible.")
            }
        }
    }
}

/// One try. The match plays as recorded up to the moment, and then the player has control, against
/// what the opponent really did.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// From the start of the run-up to the end of the match.
    record: MatchRecord,
    finding: Finding,
    run_up: State,
    /// There is one from when the player has control.
    play_out: Option<PlayOut>,
    /// The moves that the player has started.
    started: Vec<StartedMove>,
    /// Each frame on which buttons went down, and all that were then held.
    presses: Vec<(Frame, Input)>,
    failed_on: Option<Frame>,
    verdict: Option<Verdict>,
}

impl Attempt {
    /// `finding` must be one of `record`'s.
    pub fn new(record: &MatchRecord, finding: &Finding) -> Attempt {
        let start = record.state_after(finding.opportunity.arose.saturating_sub(RUN_UP_FRAMES));
        let skipped = (start.frame() - record.start.frame()) as usize;
        let inputs = record.inputs[skipped..].to_vec();
        Attempt {
            record: MatchRecord::new(record.data.clone(), start.clone(), inputs),
            finding: finding.clone(),
            run_up: start,
            play_out: None,
            started: Vec::new(),
            presses: Vec::new(),
            failed_on: None,
            verdict: None,
        }
    }

    /// The match as it stands.
    pub fn state(&self) -> &State {
        self.play_out.as_ref().map_or(&self.run_up, |play_out| &play_out.state)
    }

    /// How many more steps will ignore what the player holds.
    pub fn frames_until_control(&self) -> u32 {
        self.finding.opportunity.arose.saturating_sub(self.state().frame())
    }

    /// How it went, once that is known. The match can go on after it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict.clone()
    }

    /// Runs a frame, with what the player holds in screen directions. Returns what both sides held.
    pub fn step(&mut self, held: Input) -> [Input; 2] {
        let frame = self.state().frame() + 1;
        let mut inputs = self.record.inputs_on(frame);
        if self.frames_until_control() > 0 {
            self.record.data.step(&mut self.run_up, inputs);
            return inputs;
        }
        let by = self.finding.by;
        let play_out = self
            .play_out
            .get_or_insert_with(|| PlayOut::new(self.finding.opportunity, self.run_up.clone()));
        if held.buttons().without(play_out.state.fighter(by).held()) != Input::NEUTRAL {
            self.presses.push((frame, held.buttons()));
        }
        inputs[by] = held;
        play_out.step(&self.record.data, inputs);
        if let Some(latest) = play_out.latest {
            self.started.pop_if(|last| last.began == latest.began);
            self.started.push(latest);
        }
        if self.verdict.is_none() && play_out.is_over() {
            let end = play_out.clone();
            self.verdict = self.judge(&end);
        }
        inputs
    }

    fn judge(&mut self, end: &PlayOut) -> Option<Verdict> {
        let finding = &self.finding;
        let has_succeeded = end.progress == Progress::Succeeded;
        if finding.kind == FindingKind::MissedBlock {
            let is_low = finding.route.before == DOWN_BACK;
            return Some(if has_succeeded {
                Verdict::Blocked
            } else {
                Verdict::NotBlocked { is_low }
            });
        }
        if self.failed_on.is_none() {
            let gain = |damage: i32| i64::from(damage - finding.opportunity.dealt);
            let is_enough = finding.kind != FindingKind::MissedFinish
                && gain(end.damage) * 100 >= gain(finding.damage) * PASS_PERCENT;
            if end.is_ko() {
                return Some(Verdict::Ko);
            } else if has_succeeded && is_enough {
                return Some(Verdict::Hit(end.damage));
            }
        }
        let failed_on = *self.failed_on.get_or_insert(end.state.frame());
        let mistake = self.mistake(end);
        let may_yet_press = matches!(mistake, Verdict::NotPressed(_) | Verdict::TooEarly(..))
            && end.state.frame() < failed_on + LATE_PRESS_FRAMES
            && end.state.outcome().is_none();
        (!may_yet_press).then_some(mistake)
    }

    /// What went wrong with the first of the finding's moves that did not hit.
    fn mistake(&self, end: &PlayOut) -> Verdict {
        let Finding { moves, route, by, opportunity, .. } = &self.finding;
        let too_little = Verdict::TooLittle { damage: end.damage, possible: self.finding.damage };
        let done = moves.iter().zip(&self.started);
        let index = done.take_while(|(wanted, got)| got.id == wanted.id && got.has_hit).count();
        let Some(wanted) = moves.get(index) else { return too_little };
        let name = wanted.name.clone();
        let got = self.started.get(index);
        if let Some(got) = got.filter(|got| got.id != wanted.id) {
            let listed = &self.record.data.fighters[*by][got.id];
            return if got.has_hit && end.progress == Progress::Succeeded {
                too_little
            } else if listed.name == name {
                // Two versions of one special share a name.
                let got = format!("{name} ({})", listed.input);
                Verdict::WrongMove { got, wanted: wanted.command.clone() }
            } else {
                Verdict::WrongMove { got: listed.name.clone(), wanted: name }
            };
        }

        // The press that started the move, or else the last that could have been meant for it.
        let previous = index.checked_sub(1).map(|previous| self.started[previous]);
        let after = previous.map_or(0, |previous| previous.began);
        let until = got.map_or(Frame::MAX, |got| got.began);
        let buttons = route.presses[index].gesture.command.buttons;
        let mut presses = self.presses.iter().rev();
        let pressed =
            presses.find(|&&(frame, held)| after < frame && frame <= until && held.holds(buttons));
        let Some(&(pressed, _)) = pressed else { return Verdict::NotPressed(name) };

        let start =
            play_up_to(&self.record, *opportunity, &self.record.state_after(opportunity.arose));
        let window = route.window(index, &self.record, &start);
        // A later move is timed from the one before it, which the player may have begun sooner or later.
        let drift = previous.map_or(0, |previous| {
            i64::from(previous.began) - i64::from(self.planned_start(index - 1, &start))
        });
        let offset = i64::from(pressed) - i64::from(wanted.press) - drift;
        let early_by = i64::from(*window.start()) - offset;
        let late_by = offset - i64::from(*window.end());
        if early_by > 0 {
            Verdict::TooEarly(name, early_by as u32)
        } else if late_by > 0 {
            Verdict::TooLate(name, late_by as u32)
        } else {
            Verdict::Missed(name)
        }
    }

    /// The frame on which the finding's own route starts its move at `index`.
    fn planned_start(&self, index: usize, start: &PlayOut) -> Frame {
        let mut route = self.finding.route.clone();
        route.presses.truncate(index + 1);
        let end = route.play(&self.record, start, Opponent::Recorded);
        end.and_then(|end| end.latest).map_or(route.presses[index].frame, |latest| latest.began)
    }
}
