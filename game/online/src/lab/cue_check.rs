//! Checks that each event that really happened had exactly one cue that was never cancelled.

use std::collections::VecDeque;
use std::mem::discriminant;

use hindsight_play::{Cue, CueId, MAX_TOTAL_EVENT_DRIFT, Urgency};
use hindsight_sim::{Event, Frame};

/// An event's cue has started, or been cancelled, by the time that this many more frames are confirmed.
const SETTLED_FRAMES: Frame = 60;

/// Each error is the end of a sentence about a player.
#[derive(Default)]
pub(super) struct CueCheck {
    /// The events of the offline run that have not been paired with a cue yet.
    pub(super) expected: VecDeque<Event>,
    started: Vec<StartedCue>,
}

struct StartedCue {
    id: CueId,
    event: Event,
    may_be_cancelled: bool,
}

impl CueCheck {
    pub(super) fn record(&mut self, cue: Cue, deferral: bool) -> Result<(), String> {
        match cue {
            Cue::Start { id, event, .. } => {
                let may_be_cancelled = !deferral || Urgency::of(event.kind) != Urgency::Confirmed;
                self.started.push(StartedCue { id, event, may_be_cancelled });
            }
            Cue::Cancel(id) => {
                let Some(index) = self.started.iter().position(|started| started.id == id) else {
                    return Err("cancelled a cue that was not in doubt".into());
                };
                let cancelled = self.started.remove(index);
                if !cancelled.may_be_cancelled {
                    return Err(format!(
                        "announced {} and took it back",
                        describe(&cancelled.event)
                    ));
                }
            }
        }
        Ok(())
    }

    /// Pairs off the events that are old enough, now that `confirmed` is.
    pub(super) fn check_up_to(&mut self, confirmed: Frame) -> Result<(), String> {
        while let Some(event) =
            self.expected.pop_front_if(|event| event.frame + SETTLED_FRAMES <= confirmed)
        {
            // The earliest is taken, so that none is taken from a later event that needs it.
            let earliest = (0..self.started.len())
                .filter(|&index| is_same_event(&self.started[index].event, &event))
                .min_by_key(|&index| self.started[index].event.began);
            let Some(index) = earliest else {
                return Err(format!("had no cue for {}", describe(&event)));
            };
            self.started.remove(index);
        }
        // A rollback may have moved the real event later, so a spare cue is given twice as long.
        let is_spare = |cue: &&StartedCue| cue.event.frame + 2 * SETTLED_FRAMES <= confirmed;
        match self.started.iter().find(is_spare) {
            Some(spare) => Err(format!("had one cue too many for {}", describe(&spare.event))),
            None => Ok(()),
        }
    }
}

fn is_same_event(cued: &Event, real: &Event) -> bool {
    discriminant(&cued.kind) == discriminant(&real.kind)
        && cued.by == real.by
        && cued.action == real.action
        && cued.hit == real.hit
        && cued.began.abs_diff(real.began) <= MAX_TOTAL_EVENT_DRIFT
}

fn describe(event: &Event) -> String {
    format!("the `{}` of frame {}", event.kind.name(), event.frame)
}
