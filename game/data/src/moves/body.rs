//! A fighter's health, boxes and movement, from the few numbers that the file gives.
//!
//! The defaults here are also in the help in `format/`, and in `docs/frame-data.md`.

use hindsight_sim::data::{Body, Dash, FighterData, Jump};
use hindsight_sim::{Fx, Rect};

use super::format::{BodyFile, DashFile, FighterFile, JumpFile};
use crate::number::{Int, Num, fx_or};
use crate::printable;

const DEFAULT_HEALTH: i32 = 10_000;
const DEFAULT_WIDTH: f64 = 60.0;
const DEFAULT_HEIGHT: f64 = 180.0;
const DEFAULT_HURT_MARGIN: f64 = 6.0;
const DEFAULT_WALK_FORWARD: f64 = 3.6;
const DEFAULT_WALK_BACK: f64 = 2.7;
const DEFAULT_DASH_FORWARD: DashFile = DashFile { frames: Int(19), distance: Num(110.0) };
const DEFAULT_DASH_BACK: DashFile = DashFile { frames: Int(23), distance: Num(85.0) };
const DEFAULT_JUMP_STARTUP: u16 = 4;
const DEFAULT_JUMP_FRAMES: u16 = 38;
const DEFAULT_JUMP_LANDING: u16 = 3;
const DEFAULT_JUMP_HEIGHT: f64 = 165.0;
const DEFAULT_JUMP_FORWARD: f64 = 4.6;
const DEFAULT_JUMP_BACK: f64 = 3.8;

/// All of a fighter except its moves and their bindings.
pub(super) fn fighter_without_moves(id: &str, file: &FighterFile) -> FighterData {
    FighterData {
        id: id.to_owned(),
        name: printable(file.name.as_deref().unwrap_or(id).trim()),
        about: printable(&file.about),
        health: file.health.map_or(DEFAULT_HEALTH, |health| health.0),
        body: body(&file.body),
        walk_forward: fx_or(file.walk.forward, DEFAULT_WALK_FORWARD),
        walk_back: fx_or(file.walk.back, DEFAULT_WALK_BACK),
        dash_forward: dash(file.dash.forward.unwrap_or(DEFAULT_DASH_FORWARD)),
        dash_back: dash(file.dash.back.unwrap_or(DEFAULT_DASH_BACK)),
        jump: jump(&file.jump),
        moves: Vec::new(),
        bindings: Vec::new(),
    }
}

/// Where a push box ends on a body of this height. The head is not solid, so that a jump can clear
/// a standing fighter.
pub(super) fn shoulder_height(height: Fx) -> Fx {
    height * 3 / 4
}

fn body(file: &BodyFile) -> Body {
    let height = fx_or(file.height, DEFAULT_HEIGHT);
    let crouch_height = file.crouch_height.map_or(height * 2 / 3, Num::fx);
    // A jump tucks the legs up, so the boxes in the air start above the origin.
    let tucked_feet = height / 4;
    let push_half_width = fx_or(file.width, DEFAULT_WIDTH) / 2;
    let hurt_half_width = push_half_width + fx_or(file.margin, DEFAULT_HURT_MARGIN);
    let centred = |half: Fx, bottom, top| Rect { left: -half, right: half, bottom, top };
    // Each list is for standing, crouching and in the air.
    Body {
        push: [
            centred(push_half_width, Fx::ZERO, shoulder_height(height)),
            centred(push_half_width, Fx::ZERO, shoulder_height(crouch_height)),
            centred(push_half_width, tucked_feet, shoulder_height(height)),
        ],
        hurt: [
            centred(hurt_half_width, Fx::ZERO, height),
            centred(hurt_half_width, Fx::ZERO, crouch_height),
            centred(hurt_half_width, tucked_feet, height),
        ],
    }
}

fn dash(file: DashFile) -> Dash {
    Dash { frames: file.frames.u16(), distance: file.distance.fx() }
}

fn jump(file: &JumpFile) -> Jump {
    let frames = file.frames.map_or(DEFAULT_JUMP_FRAMES, Int::u16);
    let height = fx_or(file.height, DEFAULT_JUMP_HEIGHT);
    // After k frames the height is k·speed − gravity·k(k−1)/2. With speed = gravity·frames/2 that
    // is exactly zero on the frame after the last, and peaks at gravity·(frames+1)²/8.
    let half_gravity = height * 4 / (i32::from(frames) + 1).pow(2);
    Jump {
        startup: file.startup.map_or(DEFAULT_JUMP_STARTUP, Int::u16),
        frames,
        landing: file.landing.map_or(DEFAULT_JUMP_LANDING, Int::u16),
        speed: half_gravity * i32::from(frames),
        gravity: half_gravity * 2,
        forward: fx_or(file.forward, DEFAULT_JUMP_FORWARD),
        back: fx_or(file.back, DEFAULT_JUMP_BACK),
    }
}
