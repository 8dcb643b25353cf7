//! What a hit does to its victim's body: hitstun, a crumple, or a launch that may bounce.

use super::collision::Impact;
use crate::data::{Attack, Bounce, HitResult, Stance, Tables};
use crate::fighter::Pushback;
use crate::{Action, Facing, Fighter, Fx, Reaction, Side, State, Vec2};

/// A hit above this fraction of a standing fighter's height is in the chest or the head.
const HIGH_REACTION_HEIGHT: Fx = Fx::lit("0.62");

/// Launches the victim of a hit, or puts them in hitstun on the floor.
pub(super) fn start(
    data: &Tables,
    state: &mut State,
    victim_side: Side,
    impact: &Impact,
    pushback: Pushback,
) {
    let victim = &mut state.fighters[victim_side];
    let victim_data = data.fighters[victim_side];
    let stun = &data.rules.stun;
    let (attack, result) = (&impact.landed.attack, &impact.landed.result);
    let away = impact.event.facing;
    victim.facing = away.flipped();
    if let Some(speed) = attack.launch {
        launch(victim, speed, away, true);
        set_landing(victim, result, false);
    } else if victim.is_airborne() {
        // A further hit does not save a fighter from a knockdown.
        let knockdown = victim.action == Action::AirHit { knockdown: true };
        launch(victim, stun.air_hit, away, knockdown);
    } else {
        let crumples = result.crumple == Some(true) && !victim.combo.has_crumpled;
        let stays_low =
            victim.stance(victim_data) == Stance::Crouch && result.force_stand != Some(true);
        let reaction = if crumples {
            Reaction::Low
        } else if stays_low {
            Reaction::Crouch
        } else if impact.event.at.y >= victim_data.body.height() * HIGH_REACTION_HEIGHT {
            Reaction::High
        } else {
            Reaction::Low
        };
        let extra_stun = if impact.landed.has_bonus_stun { stun.counter } else { 0 };
        victim.begin(Action::Hitstun(reaction), attack.hitstun + extra_stun);
        victim.velocity = Vec2::ZERO;
        victim.pushback = pushback;
        victim.combo.is_crumpling = crumples;
        victim.combo.has_crumpled |= crumples;
        victim.combo.is_hard_knockdown = result.hard_knockdown == Some(true);
    }
}

/// Sends a fighter through the air. A move adds one juggle point, however often it launches.
pub(super) fn launch(victim: &mut Fighter, speed: Vec2, away: Facing, knockdown: bool) {
    victim.begin_untimed(Action::AirHit { knockdown });
    victim.velocity = speed.facing(away);
    victim.pushback = Pushback::NONE;
    if !victim.is_airborne() {
        // Only landing ends a launch, so one that is aimed at the floor must start above it.
        victim.position.y = Fx::DELTA;
    }
    victim.combo.is_crumpling = false;
    victim.combo.bounce = None;
    if !victim.combo.last_move_juggled {
        victim.combo.last_move_juggled = true;
        victim.combo.juggle = victim.combo.juggle.saturating_add(1);
    }
}

/// Sets how a launch will end: with a bounce that this combo has not had yet, or a hard knockdown.
pub(super) fn set_landing(victim: &mut Fighter, result: &HitResult, is_hard_by_default: bool) {
    let combo = &mut victim.combo;
    combo.bounce = result.bounce.filter(|bounce| match bounce {
        Bounce::Ground => !combo.has_ground_bounced,
        Bounce::Wall => !combo.has_wall_bounced,
    });
    combo.is_hard_knockdown = result.hard_knockdown.unwrap_or(is_hard_by_default);
}

/// A K.O. always launches, at least as hard as the rules' `ko_launch`.
pub(super) fn knock_out(data: &Tables, victim: &mut Fighter, attack: &Attack, away: Facing) {
    let min_speed = data.rules.stun.ko_launch;
    let speed = attack.launch.unwrap_or(min_speed);
    launch(victim, Vec2 { x: speed.x.max(min_speed.x), y: speed.y.max(min_speed.y) }, away, true);
}
