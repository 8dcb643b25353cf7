//! Turns the match's cues into commands: which effect each event plays, and where it is panned.

use hindsight_data::sound::EffectId;
use hindsight_play::{Cue, Urgency};
use hindsight_sim::data::{Bounce, MatchData, Mechanic};
use hindsight_sim::{CounterState, Event, EventDetail, EventKind, Fx, Outcome};

use crate::command::{Command, PlayEffect};

/// A sound this many world units from the middle of the screen is panned by [`MAX_PAN`].
const FULL_PAN_DISTANCE: f32 = 300.0;
/// Less than 1, because sound in one ear alone is tiring in headphones.
pub(crate) const MAX_PAN: f32 = 0.7;

/// `None` for an event that makes no sound.
pub(crate) fn command(cue: &Cue, data: Option<&MatchData>, camera_x: f32) -> Option<Command> {
    match *cue {
        Cue::Cancel(id) => Some(Command::Cancel(id)),
        Cue::Start { id, event, late } => Some(Command::Play(PlayEffect {
            effect: effect(&event, data)?,
            weight: event.weight,
            cue: Some(id),
            seed: seed(&event),
            pan: pan(&event, camera_x),
            frames_late: late,
        })),
    }
}

fn effect(event: &Event, data: Option<&MatchData>) -> Option<EffectId> {
    if let Some(effect) = event.detail().and_then(effect_of_detail) {
        return Some(effect);
    }
    match (event.kind, data.and_then(|data| mechanic(event, data))) {
        (EventKind::Swing | EventKind::Blast, Some(Mechanic::Burst)) => Some(EffectId::Burst),
        // The sound of its start is the sound of its shove.
        (EventKind::Blast, Some(Mechanic::PushBlock)) => None,
        (kind, _) => effect_of_kind(kind),
    }
}

/// The mechanic of the move that caused the event.
fn mechanic(event: &Event, data: &MatchData) -> Option<Mechanic> {
    data.move_tables[event.by?][event.action?].mechanic
}

fn effect_of_detail(detail: EventDetail) -> Option<EffectId> {
    Some(match detail {
        EventDetail::Parried => EffectId::Parry,
        EventDetail::Bounce(Bounce::Ground) => EffectId::GroundBounce,
        EventDetail::Bounce(Bounce::Wall) => EffectId::WallBounce,
        EventDetail::Start(Mechanic::Enhanced) => EffectId::Enhanced,
        EventDetail::Start(Mechanic::Parry) => EffectId::ParryAttempt,
        EventDetail::Start(Mechanic::PushBlock) => EffectId::PushBlock,
        EventDetail::Start(Mechanic::Rewind) => EffectId::Rewind,
        EventDetail::Start(Mechanic::Burst) => EffectId::BurstStart,
        EventDetail::Start(Mechanic::Roll) => EffectId::Roll,
        EventDetail::Start(Mechanic::LateRise) => EffectId::LateRise,
        EventDetail::Start(Mechanic::PowerUp) => EffectId::PowerUp,
        _ => return None,
    })
}

fn effect_of_kind(kind: EventKind) -> Option<EffectId> {
    Some(match kind {
        EventKind::Step => EffectId::Step,
        EventKind::Dash => EffectId::Dash,
        EventKind::Jump => EffectId::Jump,
        EventKind::Land => EffectId::Land,
        EventKind::Knockdown => EffectId::BodyFall,
        EventKind::Swing => EffectId::Whoosh,
        EventKind::Projectile => EffectId::Projectile,
        EventKind::Blast => EffectId::Blast,
        EventKind::Super => EffectId::SuperFlash,
        EventKind::Reversal => EffectId::Reversal,
        EventKind::Hit { timing: CounterState::Counter, .. } => EffectId::Counter,
        EventKind::Hit { .. } => EffectId::Hit,
        EventKind::Block { .. } => EffectId::Block,
        EventKind::Armor { .. } => EffectId::Armor,
        EventKind::Clash => EffectId::Clash,
        EventKind::Throw => EffectId::Throw,
        EventKind::Slam { .. } => EffectId::Slam,
        EventKind::ThrowBreak => EffectId::ThrowBreak,
        EventKind::RoundStart { .. } => EffectId::Round,
        EventKind::Fight => EffectId::Fight,
        EventKind::Ko => EffectId::Ko,
        EventKind::TimeUp => EffectId::Time,
        EventKind::RoundEnd { outcome: Outcome::Win(_), .. } => EffectId::Win,
        EventKind::RoundEnd { outcome: Outcome::Draw, .. } => EffectId::Draw,
        // The last round's own result has just been heard.
        EventKind::MatchEnd { .. } => return None,
    })
}

/// The seed is made of the event's identity, so an effect sounds the same to both players and in
/// the replay.
fn seed(event: &Event) -> u64 {
    let by = event.by.map_or(0, |side| side.index() as u8 + 1);
    let action = event.action.map_or(0, |id| id.0);
    (u64::from(event.began) << 32) | u64::from(u32::from_le_bytes([by, action, event.hit, 0]))
}

/// Announcements, such as "Fight" and "K.O.", come from the middle. The rest come from where they happen.
fn pan(event: &Event, camera_x: f32) -> f32 {
    let is_announcement =
        event.kind == EventKind::Fight || Urgency::of_event(event) == Urgency::Confirmed;
    if is_announcement { 0.0 } else { pan_at(event.at.x, camera_x) }
}

/// The pan of a sound at `x` in the world.
pub(crate) fn pan_at(x: Fx, camera_x: f32) -> f32 {
    let offset = (x.to_num::<f32>() - camera_x) / FULL_PAN_DISTANCE;
    if offset.is_nan() { 0.0 } else { offset.clamp(-1.0, 1.0) * MAX_PAN }
}
