//! Turns the match's cues into commands: which effect each event plays, whose it is, where it is
//! panned, and who might cry out.

use hindsight_data::sound::EffectId;
use hindsight_play::{Cue, Urgency};
use hindsight_sim::data::{Bounce, MatchData, Mechanic, Weight};
use hindsight_sim::{CounterState, Event, EventDetail, EventKind, Fx, Outcome, Side};

use crate::command::{Cause, Command, Moment, Occasion, PlayEffect, Playback, Speak};

/// A sound this many world units from the middle of the screen is panned by [`MAX_PAN`].
const FULL_PAN_DISTANCE: f32 = 300.0;
/// Less than 1, because sound in one ear alone is tiring in headphones.
pub(crate) const MAX_PAN: f32 = 0.7;

/// Without `data`, nothing is known of the fighters, so only the shared effects play.
pub(crate) fn commands(cue: &Cue, data: Option<&MatchData>, camera_x: f32) -> Vec<Command> {
    let (id, event, late) = match *cue {
        Cue::Cancel(id) => return vec![Command::Cancel(Cause::Cue(id))],
        Cue::Start { id, event, late } => (id, event, late),
    };
    let playback = Playback {
        cause: Some(Cause::Cue(id)),
        seed: seed(&event),
        pan: pan(&event, camera_x),
        frames_late: late,
    };
    let effect = effect(&event, data);
    let shared = PlayEffect { effect, owner: None, moment: None, weight: event.weight, playback };
    if data.is_none() {
        return vec![Command::Play(shared)];
    }

    let owned = PlayEffect { owner: owner(&event), ..shared };
    let moment = event.action.zip(moment(&event));
    let mut commands = if effect == Some(EffectId::Counter) {
        // The player must hear that it was a counter hit, so the move's own sound only joins in.
        vec![Command::Play(owned), Command::Play(PlayEffect { effect: None, moment, ..owned })]
    } else {
        vec![Command::Play(PlayEffect { moment, ..owned })]
    };
    if let Some((side, occasion)) = occasion(&event) {
        commands.push(Command::Speak(Speak { side, occasion, frame: event.frame, playback }));
    }
    commands
}

/// The fighter whose own sounds an event may use.
fn owner(event: &Event) -> Option<Side> {
    match event.kind {
        // The event is the attacker's, but the armour is the other's.
        EventKind::Armor { .. } => event.by.map(Side::other),
        EventKind::RoundEnd { outcome: Outcome::Win(winner), .. } => Some(winner),
        _ => event.by,
    }
}

fn moment(event: &Event) -> Option<Moment> {
    match event.kind {
        _ if event.detail().is_some() => None,
        EventKind::Swing => Some(Moment::Swing),
        EventKind::Projectile => Some(Moment::Fire),
        EventKind::Blast => Some(Moment::Blast),
        EventKind::Hit { .. } | EventKind::Slam { .. } => Some(Moment::Hit(event.hit)),
        _ => None,
    }
}

/// Who might cry out at an event, and why.
fn occasion(event: &Event) -> Option<(Side, Occasion)> {
    let victim = event.by.map(Side::other);
    Some(match (event.kind, event.weight) {
        _ if event.detail().is_some() => return None,
        (EventKind::Swing | EventKind::Projectile, _) => {
            (event.by?, Occasion::Attack(event.action?))
        }
        (EventKind::Hit { timing: CounterState::Counter, .. } | EventKind::Slam { .. }, _)
        | (EventKind::Hit { .. }, Weight::Heavy) => (victim?, Occasion::BadlyHurt),
        (EventKind::Hit { .. }, Weight::Medium) => (victim?, Occasion::Hurt),
        (EventKind::Ko, _) => (victim?, Occasion::Ko),
        (EventKind::RoundEnd { outcome: Outcome::Win(winner), .. }, _) => (winner, Occasion::Win),
        _ => return None,
    })
}

/// `None` for an event that makes no sound.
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
