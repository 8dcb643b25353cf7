//! What a match tells the sound and the effects to play, and how soon each event may be played.

use hindsight_sim::data::Mechanic;
use hindsight_sim::{Event, EventDetail, EventKind};

/// Tells the cues of one match apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CueId(pub u32);

/// An instruction to the sound and the effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Play this event.
    Start {
        /// The id that a later [`Cue::Cancel`] would name.
        id: CueId,
        /// What happened.
        event: Event,
        /// How many frames ago it happened.
        late: u32,
    },
    /// A rollback has shown that this never happened: fade it out.
    Cancel(CueId),
}

/// When an event may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// As soon as it is simulated: a wrong sound of a swing costs less than a late one.
    Instant,
    /// When its frame is confirmed, or after three frames.
    Deferred,
    /// Only when its frame is confirmed, so it is never taken back.
    Confirmed,
}

impl Urgency {
    /// The urgency of an event, by its [detail](Event::detail) if it has one.
    pub fn of_event(event: &Event) -> Urgency {
        use Mechanic::*;
        match event.detail() {
            None => Urgency::of(event.kind),
            // These answer the player's own press, and a rewind's sound must fit in its freeze.
            Some(EventDetail::Start(Enhanced | Parry | Rewind | PowerUp)) => Urgency::Instant,
            // The rest are contacts, or can start only after one, so they are no surer than a hit.
            Some(_) => Urgency::Deferred,
        }
    }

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
