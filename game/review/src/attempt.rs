//! A player's own try at a finding.

use hindsight_sim::{Frame, Input, State};

use crate::findings::play_up_to;
use crate::play_out::{PlayOut, Progress, StartedMove};
use crate::route::{DOWN_BACK, FORWARD, Opponent};
use crate::{Finding, FindingKind, MatchRecord, Verdict};

/// Any route passes that gains this many percent of what the finding's does.
const PASS_PERCENT: i64 = 75;
/// After a try has failed, the verdict waits this long for a press that is merely late.
const LATE_PRESS_FRAMES: Frame = 30;
/// Half a minute of the record is more than any try can use.
const KEPT_FRAMES: usize = 1800;

/// One try. The match plays as recorded up to the moment, and then the player has control, against
/// what the opponent really did.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// From the start of the run-up.
    record: MatchRecord,
    finding: Finding,
    run_up: State,
    /// The last frame on which the player's recorded inputs are used.
    hands_over: Frame,
    /// There is one from when the opportunity arose.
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
        let mut record = finding.rest_of_match(record);
        record.inputs.truncate(KEPT_FRAMES);
        let mut attempt = Attempt {
            hands_over: finding.opportunity.arose,
            run_up: record.start.clone(),
            record,
            finding: finding.clone(),
            play_out: None,
            started: Vec::new(),
            presses: Vec::new(),
            failed_on: None,
            verdict: None,
        };
        // The player has control early, to get ready, unless the advice rests on what they really
        // did meanwhile, such as walking into range.
        let advised = |frame: Frame| {
            let index = frame.checked_sub(finding.frame);
            let held = index.and_then(|index| finding.inputs.get(index as usize));
            held.map(|held| held.facing(finding.facing))
        };
        let ready = finding.route.before.facing(finding.facing);
        let is_fair = attempt.passes(|frame| advised(frame).unwrap_or_default())
            && (ready == FORWARD.facing(finding.facing)
                || attempt.passes(|frame| advised(frame).unwrap_or(ready)))
            && !attempt.passes(|_| Input::NEUTRAL);
        if !is_fair {
            attempt.hands_over = finding.frame - 1;
        }
        attempt
    }

    fn passes(&self, held_on: impl Fn(Frame) -> Input) -> bool {
        let mut attempt = self.clone();
        while attempt.verdict.is_none() && attempt.failed_on.is_none() {
            attempt.step(held_on(attempt.state().frame() + 1));
        }
        attempt.verdict.is_some_and(|verdict| verdict.is_pass())
    }

    /// The match as it stands.
    pub fn state(&self) -> &State {
        self.play_out.as_ref().map_or(&self.run_up, |play_out| &play_out.state)
    }

    /// How many more steps will ignore what the player holds.
    pub fn frames_until_control(&self) -> u32 {
        self.hands_over.saturating_sub(self.state().frame())
    }

    /// How it went, once that is known. The match can go on after it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict.clone()
    }

    /// Runs a frame, with what the player holds in screen directions. Returns what both sides held.
    pub fn step(&mut self, held: Input) -> [Input; 2] {
        let frame = self.state().frame() + 1;
        let mut inputs = self.record.inputs_on(frame);
        if frame <= self.finding.opportunity.arose {
            self.record.data.step(&mut self.run_up, inputs);
            return inputs;
        }
        let by = self.finding.by;
        let play_out = self
            .play_out
            .get_or_insert_with(|| PlayOut::new(self.finding.opportunity, self.run_up.clone()));
        if frame <= self.hands_over {
            play_out.step(&self.record.data, inputs);
            return inputs;
        }
        if held.buttons().without(play_out.state.fighter(by).held()) != Input::NEUTRAL {
            self.presses.push((frame, held.buttons()));
        }
        inputs[by] = held;
        play_out.step(&self.record.data, inputs);
        // A move from before the player's first press was left in the buffer by the record.
        let first_press = self.presses.first().map_or(Frame::MAX, |&(frame, _)| frame);
        if let Some(latest) = play_out.latest.filter(|latest| latest.began >= first_press) {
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
        if finding.moves.is_empty() {
            let own = end.state.fighter(finding.by);
            let has_backed_away =
                end.progress == Progress::Failed && own.held().numpad(own.toward).is_back();
            let is_low = finding.route.before == DOWN_BACK;
            return Some(if has_succeeded || has_backed_away {
                Verdict::Blocked
            } else {
                Verdict::NotBlocked { is_low }
            });
        }
        if finding.kind == FindingKind::MissedThrowBreak && has_succeeded {
            return Some(Verdict::NotThrown);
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
