//! Which effect each of the match's events makes, and where.

use hindsight_data::sound::EffectId;
use hindsight_play::{Cue, Urgency};
use hindsight_sim::{Event, EventKind, Outcome, Timing};

use crate::desk::{Order, Shot};

/// A sound is as far to one side as it goes at this many units from the middle of the screen.
const HALF_SCREEN: f32 = 300.0;
/// Never all the way: one ear alone is tiring in headphones.
const WIDEST_PAN: f32 = 0.7;

pub(crate) fn order(cue: &Cue, camera_x: f32) -> Option<Order> {
    match *cue {
        Cue::Cancel(id) => Some(Order::Cancel(id)),
        Cue::Start { id, event, late } => Some(Order::Play(Shot {
            effect: effect(event.kind)?,
            weight: event.weight,
            cue: Some(id),
            seed: seed(&event),
            pan: pan(&event, camera_x),
            frames_late: late,
        })),
    }
}

fn effect(kind: EventKind) -> Option<EffectId> {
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
        EventKind::Hit { timing: Timing::Counter, .. } => EffectId::Counter,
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

/// Made of the event's identity, so it is the same for both players and in the replay.
fn seed(event: &Event) -> u64 {
    let by = event.by.map_or(0, |side| side.index() as u8 + 1);
    let action = event.action.map_or(0, |id| id.0);
    u64::from(event.began) << 32 | u64::from(u32::from_le_bytes([by, action, event.hit, 0]))
}

/// Call-outs come from the middle.
fn pan(event: &Event, camera_x: f32) -> f32 {
    let is_call_out =
        event.kind == EventKind::Fight || Urgency::of(event.kind) == Urgency::Confirmed;
    let offset = (event.at.x.to_num::<f32>() - camera_x) / HALF_SCREEN;
    if is_call_out || offset.is_nan() { 0.0 } else { offset.clamp(-1.0, 1.0) * WIDEST_PAN }
}
