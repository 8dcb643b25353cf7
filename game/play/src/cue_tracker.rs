//! Turns events, which a rollback can repeat, move or erase, into cues that play once.
//!
//! The tracker keeps two lists: the events of the timeline as it was last simulated, and the cues
//! that it has started for events that are not yet confirmed. Once for each drawn frame it compares
//! them. An event with no cue starts one, as soon as its [`Urgency`] allows, and a cue with no
//! event is cancelled.
//!
//! An event and a cue belong together if they have the same kind, fighter, move and hit number, and
//! the move began at nearly the same time. The event's own frame is not compared, so that a
//! rollback which only shifts a move does not play its sounds again.
//!
//! # Example
//!
//! An attack swings on frame 100, and is predicted to hit on frame 101. Frames from 100 on are not yet
//! confirmed.
//!
//! | newest frame | what has happened | cues |
//! |---|---|---|
//! | 100 | the swing is simulated | start the swing, which is instant |
//! | 101 | the hit is simulated | none: a hit is deferred until frame 104 |
//! | 102 | a rollback runs 100 to 102 again, with the same events | none: the swing has its cue |
//! | 103 | a rollback shows that it was blocked, and 101 is confirmed | start the block |
//!
//! The wrong hit was never heard. Had the last rollback come on frame 105, the hit would have
//! started on frame 104, and been cancelled on frame 105 as the block started.

use std::collections::VecDeque;
use std::mem::discriminant;

use hindsight_sim::{Event, Frame};

use crate::{Cue, CueId, Urgency};

/// How long a deferred cue waits for its frame to be confirmed. Sound that is 50 ms behind the
/// picture is not noticed, and most wrong predictions are known by then.
const DEFERRAL: Frame = 3;
/// How many frames one rollback may shift a move and still leave its events the same ones.
pub const MAX_EVENT_DRIFT: Frame = 4;
/// How many frames all rollbacks together may shift it. Without this limit, a prediction that is
/// wrong on every frame could carry a cue along until it matched, and silenced, a much later event.
pub const MAX_TOTAL_EVENT_DRIFT: Frame = 12;
/// Events are dropped at this age, so that a match whose cues nobody asks for does not grow.
const MAX_AGE: Frame = 120;

/// A cue that has started, and whose event is not yet confirmed.
#[derive(Debug)]
struct ActiveCue {
    id: CueId,
    /// Its event, as last simulated.
    event: Event,
    /// The event's `began` when the cue started, from which [`MAX_TOTAL_EVENT_DRIFT`] is measured.
    original_began: Frame,
    /// Whether the current call of [`CueTracker::poll`] has found its event.
    is_matched: bool,
}

impl ActiveCue {
    /// How many frames `event`'s move is from this cue's.
    fn drift(&self, event: &Event) -> Frame {
        self.event.began.abs_diff(event.began)
    }

    /// Whether `event` could be this cue's event, simulated again.
    fn matches(&self, event: &Event) -> bool {
        discriminant(&self.event.kind) == discriminant(&event.kind)
            && self.event.by == event.by
            && self.event.action == event.action
            && self.event.hit == event.hit
            && self.drift(event) <= MAX_EVENT_DRIFT
            && self.original_began.abs_diff(event.began) <= MAX_TOTAL_EVENT_DRIFT
    }
}

/// Decides which cues to start and cancel. See the module's documentation.
#[derive(Debug, Default)]
pub(crate) struct CueTracker {
    /// The events of the current timeline, oldest first, until they are confirmed and played.
    events: VecDeque<Event>,
    active: Vec<ActiveCue>,
    next_id: u32,
    /// Plays every event as soon as it is simulated, to show what deferral hides.
    pub(crate) play_immediately: bool,
}

impl CueTracker {
    /// Takes the events of `frame`, in place of those from any earlier run of it and later frames.
    pub(crate) fn record(&mut self, frame: Frame, events: &[Event]) {
        while self.events.back().is_some_and(|event| event.frame >= frame) {
            self.events.pop_back();
        }
        while self.events.front().is_some_and(|event| event.frame + MAX_AGE < frame) {
            self.events.pop_front();
        }
        self.events.extend(events);
    }

    /// Forgets the timeline, when the match jumps to another state.
    pub(crate) fn clear_events(&mut self) {
        self.events.clear();
    }

    pub(crate) fn events_of(&self, frame: Frame) -> impl Iterator<Item = Event> {
        self.events.iter().copied().filter(move |event| event.frame == frame)
    }

    /// Compares what has been played with the current timeline, and returns the difference.
    pub(crate) fn poll(&mut self, newest: Frame, confirmed: Frame) -> Vec<Cue> {
        let mut cues = self.match_or_start(newest, confirmed);
        cues.extend(self.cancel_unmatched(newest));

        // No rollback can reach a confirmed event, so it and its cue need no more tracking.
        self.events.retain(|event| event.frame > confirmed);
        self.active.retain(|cue| !cue.is_matched || cue.event.frame > confirmed);
        cues
    }

    /// Pairs each event with the nearest active cue that matches it, or starts one if it is due.
    fn match_or_start(&mut self, newest: Frame, confirmed: Frame) -> Vec<Cue> {
        for cue in &mut self.active {
            cue.is_matched = false;
        }
        let mut started = Vec::new();
        for &event in &self.events {
            let nearest = self
                .active
                .iter_mut()
                .filter(|cue| !cue.is_matched && cue.matches(&event))
                .min_by_key(|cue| cue.drift(&event));
            let late = newest.saturating_sub(event.frame);
            if let Some(cue) = nearest {
                cue.event = event;
                cue.is_matched = true;
            } else if self.is_due(&event, late, confirmed) {
                let id = CueId(self.next_id);
                self.next_id += 1;
                started.push(Cue::Start { id, event, late });
                let original_began = event.began;
                self.active.push(ActiveCue { id, event, original_began, is_matched: true });
            }
        }
        started
    }

    fn is_due(&self, event: &Event, late: Frame, confirmed: Frame) -> bool {
        if self.play_immediately || event.frame <= confirmed {
            return true;
        }
        match Urgency::of_event(event) {
            Urgency::Instant => true,
            Urgency::Deferred => late >= DEFERRAL,
            Urgency::Confirmed => false,
        }
    }

    /// Cancels the cues whose events a rollback has erased.
    fn cancel_unmatched(&mut self, newest: Frame) -> impl Iterator<Item = Cue> {
        // An event that is missing may only have moved to a frame that has not been run yet, so
        // its cue is kept until all such frames have been.
        let is_erased = move |cue: &mut ActiveCue| {
            !cue.is_matched && newest >= cue.event.frame + MAX_EVENT_DRIFT
        };
        self.active.extract_if(.., is_erased).map(|cue| Cue::Cancel(cue.id))
    }
}
