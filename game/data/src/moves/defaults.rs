//! What a move gets for the keys that it leaves out.
//!
//! These are also in the help in `format/`, and in `docs/frame-data.md`.

use hindsight_sim::data::{Body, Bounce, Class, Stance, Weight};
use hindsight_sim::{Fx, Input, Rect, Vec2};

use super::timing::During;

/// A normal's limb can be hit from just before it is active until it has been drawn back.
pub(super) const LIMB_WINDOW: During = During::around_active(1, 5);
pub(super) const CANCEL_WINDOW: During = During::around_active(0, 3);

pub(super) const SUPER_FREEZE: u16 = 40;
/// In percent, so that a super is still worth its meter at the end of a long combo.
pub(super) const SUPER_MIN_SCALING: u16 = 40;

pub(super) const PROJECTILE_WIDTH: f64 = 44.0;
pub(super) const PROJECTILE_HEIGHT: f64 = 36.0;
pub(super) const PROJECTILE_LIFE: u16 = 180;

pub(super) const THROW_RELEASE: u16 = 32;
pub(super) const THROW_RECOVERY: u16 = 22;
pub(super) const THROW_LIFT: f64 = 50.0;

/// The numbers of an attack that depend on its weight.
pub(super) struct AttackDefaults {
    pub(super) damage: i32,
    pub(super) hitstun: u16,
    pub(super) blockstun: u16,
    pub(super) hitstop: u8,
    pub(super) pushback: f64,
}

pub(super) fn attack(weight: Weight) -> AttackDefaults {
    match weight {
        Weight::Light => {
            AttackDefaults { damage: 300, hitstun: 14, blockstun: 9, hitstop: 9, pushback: 24.0 }
        }
        Weight::Medium => {
            AttackDefaults { damage: 600, hitstun: 20, blockstun: 14, hitstop: 11, pushback: 34.0 }
        }
        Weight::Heavy => {
            AttackDefaults { damage: 800, hitstun: 25, blockstun: 19, hitstop: 13, pushback: 44.0 }
        }
    }
}

/// The weight follows the button, except that a super is heavy and a special is never light.
pub(super) fn weight(class: Class, buttons: Input) -> Weight {
    match (class, buttons) {
        (Class::Super, _) => Weight::Heavy,
        (Class::Special, Input::LIGHT) | (_, Input::MEDIUM) => Weight::Medium,
        (_, Input::LIGHT | Input::NEUTRAL) => Weight::Light,
        _ => Weight::Heavy,
    }
}

/// The launch of a hit that gives a `bounce` and no speed.
pub(super) fn launch_into(bounce: Bounce) -> Vec2 {
    let (away, up) = if bounce == Bounce::Wall { (24, 10) } else { (2, -12) };
    Vec2 { x: Fx::from_num(away), y: Fx::from_num(up) }
}

/// A punch in proportion to the body: at chest height when standing, and lower otherwise.
pub(super) fn hit_box(body: &Body, stance: Stance) -> Rect {
    let height = body.height();
    let reach = height * 2 / 5;
    let thickness = height / 4;
    let chest = height * 11 / 20;
    let knee = height / 4;
    let bottom = if stance == Stance::Stand { chest } else { knee };
    let left = body.half_width();
    Rect { left, right: left + reach, bottom, top: bottom + thickness }
}

/// The hurt box of a normal's limb. It leaves out the tip of the hit box, so that a poke from its
/// greatest range wins.
pub(super) fn limb(hit_box: Rect) -> Rect {
    let tip = (hit_box.right - hit_box.left) / 8;
    Rect { right: hit_box.right - tip, ..hit_box }
}
