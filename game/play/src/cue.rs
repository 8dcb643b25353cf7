//! The ledger that turns the events of a changing past into sounds and sparks that play once.

use std::collections::VecDeque;
use std::mem::discriminant;

use hindsight_sim::{Event, EventKind, Frame};

/// How long a deferred cue waits for its frame to be confirmed. Sound that is 50 ms behind the
/// picture is not noticed, and most wrong guesses are known by then.
const DEFERRAL: Frame = 3;
/// How far a rollback may move an action and still leave its events the same ones.
const DRIFT: Frame = 4;
/// How far all rollbacks together may move it. Without this, a guess that is wrong on every frame
/// could carry a sound along until it stood in for, and silenced, a real one much later.
pub const TOTAL_DRIFT: Frame = 12;
/// Events that nobody has asked for by this age are dropped, so a match with no window stays small.
const MAX_AGE: Frame = 120;

/// Tells the cues of one match apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CueId(pub u32);

/// An order to the sound and the effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Play this event.
    Start {
        /// What a later [`Cue::Cancel`] would call it.
        id: CueId,
        /// What happened.
        event: Event,
        /// How many frames ago.
        late: u32,
    },
    /// A rollback has shown that this never happened: fade it out.
    Cancel(CueId),
}

/// When an event may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// As soon as it is simulated: a wrong whoosh costs less than a late one.
    Instant,
    /// When its frame is confirmed, or after three frames.
    Deferred,
    /// Only when its frame is confirmed, so it is never taken back.
    Confirmed,
}

impl Urgency {
    /// The urgency of this kind of event.
    pub fn of(kind: EventKind) -> Urgency {
        use EventKind::*;
        match kind {
            Step | Dash | Jump | Land | Swing | Projectile | Blast | Super | Fight => {
                Urgency::Instant
            }
            RoundStart { .. } | Ko | TimeUp | RoundEnd { .. } | MatchEnd { .. } => {
                Urgency::Confirmed
            }
            Hit { .. }
            | Block { .. }
            | Armor { .. }
            | Slam { .. }
            | Throw
            | ThrowBreak
            | Clash
            | Knockdown
            | Reversal => Urgency::Deferred,
        }
    }
}

/// A cue that has started, and whose event is not yet confirmed.
#[derive(Debug)]
struct Sounding {
    id: CueId,
    event: Event,
    /// When its action began, as it seemed when the cue started.
    first_began: Frame,
    /// Whether the event was found again in the current settling.
    stands: bool,
}

impl Sounding {
    fn is_for(&self, event: &Event) -> bool {
        let own = &self.event;
        discriminant(&own.kind) == discriminant(&event.kind)
            && (own.by, own.action, own.hit) == (event.by, event.action, event.hit)
            && own.began.abs_diff(event.began) <= DRIFT
            && self.first_began.abs_diff(event.began) <= TOTAL_DRIFT
    }
}

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    /// The events of the past as it now stands, but for the confirmed ones that have been played.
    events: VecDeque<Event>,
    sounding: Vec<Sounding>,
    started: u32,
    /// Plays every event as soon as it is simulated, to show what deferral hides.
    pub(crate) hasty: bool,
}

impl Ledger {
    /// Takes the events of `frame`, in place of those from any earlier run of it and later frames.
    pub(crate) fn record(&mut self, frame: Frame, events: &[Event]) {
        while self.events.pop_back_if(|event| event.frame >= frame).is_some() {}
        while self.events.pop_front_if(|event| event.frame + MAX_AGE < frame).is_some() {}
        self.events.extend(events);
    }

    pub(crate) fn events_of(&self, frame: Frame) -> impl Iterator<Item = Event> {
        self.events.iter().copied().filter(move |event| event.frame == frame)
    }

    /// Compares what has been played with the past as it now stands.
    pub(crate) fn settle(&mut self, newest: Frame, confirmed: Frame) -> Vec<Cue> {
        let mut cues = Vec::new();
        self.sounding.iter_mut().for_each(|cue| cue.stands = false);
        for &event in &self.events {
            let unclaimed = self.sounding.iter_mut().filter(|cue| !cue.stands);
            let same = unclaimed.filter(|cue| cue.is_for(&event));
            let late = newest.saturating_sub(event.frame);
            let is_due = event.frame <= confirmed
                || self.hasty
                || match Urgency::of(event.kind) {
                    Urgency::Instant => true,
                    Urgency::Deferred => late >= DEFERRAL,
                    Urgency::Confirmed => false,
                };
            if let Some(cue) = same.min_by_key(|cue| cue.event.began.abs_diff(event.began)) {
                (cue.event, cue.stands) = (event, true);
            } else if is_due {
                let id = CueId(self.started);
                self.started += 1;
                cues.push(Cue::Start { id, event, late });
                self.sounding.push(Sounding { id, event, first_began: event.began, stands: true });
            }
        }
        self.events.retain(|event| event.frame > confirmed);
        self.sounding.retain(|cue| {
            // An event that is gone may only have moved to a frame that has not been run yet.
            let may_return = newest < cue.event.frame + DRIFT;
            if !cue.stands && !may_return {
                cues.push(Cue::Cancel(cue.id));
            }
            if cue.stands { cue.event.frame > confirmed } else { may_return }
        });
        cues
    }
}
