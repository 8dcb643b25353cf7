//! A fighter's boxes and movement, from the few numbers that the file gives.

use hindsight_sim::data::{Body, Dash, Jump};
use hindsight_sim::{Fx, Rect};

use super::format::{BodyFile, DashFile, JumpFile};
use crate::number::{Int, Num};

pub(super) fn or<const MIN: i32, const MAX: i32>(
    number: Option<Num<MIN, MAX>>,
    default: f64,
) -> Fx {
    number.unwrap_or(Num(default)).fx()
}

pub(super) fn body(file: &BodyFile) -> Body {
    let (half, height) = (or(file.width, 60.0) / 2, or(file.height, 180.0));
    let crouched = file.crouch_height.map_or(height * 2 / 3, Num::fx);
    let outer = half + or(file.margin, 6.0);
    let upright = |half: Fx, bottom, top| Rect { left: -half, right: half, bottom, top };
    // A jump tucks the legs, and the head is not solid, so that a jump can clear a standing body.
    let tucked = height / 4;
    Body {
        push: [
            upright(half, Fx::ZERO, height * 3 / 4),
            upright(half, Fx::ZERO, crouched * 3 / 4),
            upright(half, tucked, height * 3 / 4),
        ],
        hurt: [
            upright(outer, Fx::ZERO, height),
            upright(outer, Fx::ZERO, crouched),
            upright(outer, tucked, height),
        ],
    }
}

pub(super) fn dash(file: Option<DashFile>, frames: i32, distance: f64) -> Dash {
    let file = file.unwrap_or(DashFile { frames: Int(frames), distance: Num(distance) });
    Dash { frames: file.frames.u16(), distance: file.distance.fx() }
}

pub(super) fn jump(file: &JumpFile) -> Jump {
    let frames = file.frames.unwrap_or(Int(38));
    // After k frames the height is k·speed − gravity·k(k−1)/2. With speed = gravity·frames/2 that
    // is exactly zero on the frame after the last, and peaks at gravity·(frames+1)²/8.
    let half_gravity = or(file.height, 165.0) * 4 / (frames.0 + 1).pow(2);
    Jump {
        startup: file.startup.map_or(4, Int::u16),
        frames: frames.u16(),
        landing: file.landing.map_or(3, Int::u16),
        speed: half_gravity * frames.0,
        gravity: half_gravity * 2,
        forward: or(file.forward, 4.6),
        back: or(file.back, 3.8),
    }
}
