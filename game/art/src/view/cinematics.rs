//! The cinematics: the close-ups of a super and a K.O., and the fade between rounds.

use std::f32::consts::TAU;

use glam::Vec2;
use hindsight_sim::data::{Class, MatchData};
use hindsight_sim::{Action, RoundPhase, Scene, Side};

use super::find_move;
use crate::math::{approach, ease_out, ramp, smoothstep};
use crate::random::Rng;
use crate::stage::OVERSCAN;
use crate::theme::INK;
use crate::{Canvas, Color};

/// A super's close-up comes and goes with this half-life in frames. It starts to go this many
/// frames before the freeze ends, so that it is over when play goes on.
const SUPER_HALF_LIFE: f32 = 2.2;
const SUPER_EXIT_FRAMES: u16 = 7;
/// A K.O.'s close-up lasts this long. It takes this long to come, and starts to go at this frame.
pub(super) const KO_CLOSE_UP_FRAMES: f32 = 70.0;
const KO_ENTER_FRAMES: f32 = 8.0;
const KO_EXIT_FRAME: f32 = KO_CLOSE_UP_FRAMES * 0.4;
const KO_FLASH_FRAMES: f32 = 8.0;
const KO_FLASH_STRENGTH: f32 = 0.55;
/// How long the screen takes to go dark between rounds, and to come back.
const ROUND_FADE_FRAMES: f32 = 12.0;

/// How much a close-up dims the stage.
const BACKDROP_DIM: f32 = 0.78;
const RAYS: usize = 22;
/// How fast the rays turn, in radians a frame, and shoot outward, in cycles a frame.
const RAY_SPIN: f32 = 0.004;
const RAY_SPEED: f32 = 0.05;
/// The rays are scattered the same way every time, so any seed does.
const RAY_SEED: u32 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SuperCloseUp {
    /// How far it has come, from 0 to 1.
    pub(super) amount: f32,
    /// Who started the latest super: either side, or both.
    pub(super) by: [bool; 2],
}

impl SuperCloseUp {
    pub(super) fn update(&mut self, data: &MatchData, scene: &Scene, frames: f32) {
        let by = freezing_supers(data, scene);
        let is_super = by.contains(&true);
        let target = if is_super && scene.freeze.left > SUPER_EXIT_FRAMES { 1.0 } else { 0.0 };
        self.amount += (target - self.amount) * approach(frames, SUPER_HALF_LIFE);
        if is_super {
            self.by = by;
        }
    }
}

/// Who is holding the world still with a super. Other moves, such as a rewind, freeze it too.
pub(super) fn freezing_supers(data: &MatchData, scene: &Scene) -> [bool; 2] {
    Side::BOTH.map(|side| {
        // A grab may catch on the frame that it starts.
        let (Action::Move(id) | Action::Throwing(id)) = scene.fighters[side].action else {
            return false;
        };
        let is_super = find_move(data, side, id).is_some_and(|action| action.class == Class::Super);
        scene.freeze.left > 0 && scene.freeze.by[side] && is_super
    })
}

/// How far a K.O.'s close-up has come, from 0 to 1 and back.
pub(super) fn ko_close_up(since_ko: f32) -> f32 {
    ease_out(ramp(since_ko, 0.0, KO_ENTER_FRAMES))
        * smoothstep(ramp(since_ko, KO_CLOSE_UP_FRAMES, KO_EXIT_FRAME))
}

pub(super) fn draw_ko_flash(canvas: &mut Canvas, since_ko: f32) {
    if since_ko < KO_FLASH_FRAMES {
        let strength = KO_FLASH_STRENGTH * ramp(since_ko, KO_FLASH_FRAMES, 0.0);
        canvas.tile(canvas.bounds(), Color::WHITE.fade(strength).additive());
    }
}

/// Darkens the screen at the end of a round that another follows, and at the start of that one.
pub(super) fn draw_round_fade(canvas: &mut Canvas, data: &MatchData, scene: &Scene) {
    let round = &scene.round;
    let frame = round.phase_frame as f32;
    let result_frames = f32::from(data.rules.round.result);
    let match_goes_on = round.wins.iter().all(|&wins| wins < data.options.rounds);
    let opacity = match round.phase {
        RoundPhase::Result(_) if match_goes_on => {
            ramp(frame, result_frames - ROUND_FADE_FRAMES, result_frames - 1.0)
        }
        RoundPhase::Intro if round.number > 1 => ramp(frame, ROUND_FADE_FRAMES, 1.0),
        _ => 0.0,
    };
    if opacity > 0.0 {
        canvas.tile(canvas.bounds(), INK.fade(opacity));
    }
}

/// Dims the stage behind a close-up, and sends rays out from `focus`. `strength` is from 0 to 1.
pub(super) fn draw_backdrop(
    canvas: &mut Canvas,
    focus: Vec2,
    color: Color,
    strength: f32,
    time: f32,
) {
    // A close-up that is easing away never quite reaches 0.
    if strength < 0.01 {
        return;
    }
    canvas.tile(canvas.bounds().inset(-OVERSCAN), INK.fade(BACKDROP_DIM * strength));
    canvas.glow(focus, Vec2::splat(300.0), color.fade(0.5 * strength).additive());
    // Each ray is a thin triangle, with its point near the focus and its base off the screen.
    let off_screen = canvas.width().max(Canvas::HEIGHT);
    let mut rng = Rng::new(RAY_SEED);
    for ray in 0..RAYS {
        let angle = (ray as f32 + rng.between(-0.4, 0.4)) * TAU / RAYS as f32 + time * RAY_SPIN;
        let out = Vec2::from_angle(angle);
        let start = 110.0 + 240.0 * (rng.between(0.0, 1.0) + time * RAY_SPEED).fract();
        let base = focus + out * off_screen;
        let across = out.perp() * rng.between(6.0, 30.0);
        canvas.convex(
            &[focus + out * start, base + across, base - across],
            color.fade(0.42 * strength),
        );
    }
}
