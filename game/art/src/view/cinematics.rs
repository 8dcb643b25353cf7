//! The cinematics: the close-ups of a super and a K.O., a super's cut-in, and the fade between rounds.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Face;
use hindsight_sim::data::{Class, MatchData};
use hindsight_sim::{Action, RoundPhase, Scene, Side};

use super::find_move;
use crate::figure::{Figure, Painter, Shading, Skeleton};
use crate::math::{approach, ease_out, lerp, ramp, smoothstep};
use crate::random::Rng;
use crate::stage::OVERSCAN;
use crate::theme::{INK, lettering};
use crate::{Align, Canvas, Color, Paint, Rect};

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
/// The canvas y of the middle of the cut-in's strip.
const CUT_IN_Y: f32 = 628.0;
const CUT_IN_HALF_HEIGHT: f32 = 54.0;
const CUT_IN_BORDER: f32 = 4.0;
const CUT_IN_TEXT_SIZE: f32 = 58.0;
/// Canvas units to a unit of a standard figure.
const CUT_IN_FACE_SCALE: f32 = 4.8;
/// Where the face and the name come to rest, from the middle, for a fighter who faces right.
const CUT_IN_FACE_X: f32 = -330.0;
const CUT_IN_NAME_X: f32 = 190.0;
const SPEED_LINES: usize = 16;
/// These are scattered the same way every time, so any seed does.
const RAY_SEED: u32 = 3;
const SPEED_LINE_SEED: u32 = 5;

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

/// A strip that opens low on the screen, with the fighter's face and the super's name. `progress`
/// runs from 0 to 1 over the freeze. `forward` is 1 for a fighter who faces right, and otherwise -1.
pub(super) fn draw_cut_in(
    canvas: &mut Canvas,
    figure: &Figure,
    palette: usize,
    name: &str,
    forward: f32,
    progress: f32,
) {
    let energy = figure.energy[palette];
    let width = canvas.width();
    // It opens in the first 18% of the freeze, and closes in the last 14%.
    let open = ease_out(ramp(progress, 0.0, 0.18)) * smoothstep(ramp(progress, 1.0, 0.86));
    let strip = Rect::new(
        0.0,
        CUT_IN_Y - CUT_IN_HALF_HEIGHT * open,
        width,
        CUT_IN_HALF_HEIGHT * 2.0 * open,
    );
    // The face and the name rush in from opposite sides, and then go on drifting.
    let slide = lerp(-260.0, 0.0, ease_out(ramp(progress, 0.0, 0.3))) + progress * 36.0;
    // The layout is for a 16:9 screen, and is squeezed on a narrower one.
    let squeeze = (width / Canvas::WIDESCREEN_WIDTH).min(1.0);
    let x_at = |offset: f32| width / 2.0 + forward * offset * squeeze;

    canvas.tile(strip.inset(-CUT_IN_BORDER * open), energy.core);
    canvas.clipped(strip, |canvas| {
        let edge = Canvas::WIDESCREEN_WIDTH / 2.0;
        let dark = energy.dark.mix(INK, 0.8);
        canvas.tile(strip, Paint::horizontal(x_at(-edge), energy.outer, x_at(edge), dark));
        draw_speed_lines(canvas, progress * forward, energy.core.fade(0.3));

        let skeleton = Skeleton::new(&figure.proportions, &figure.portrait_pose(Face::Effort));
        let scale = vec2(forward, -1.0) * (CUT_IN_FACE_SCALE / figure.proportions.size);
        let face_at = vec2(x_at(CUT_IN_FACE_X + slide), CUT_IN_Y);
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, face_at)
            * Affine2::from_translation(-skeleton.face());
        canvas.transformed(transform, |canvas| {
            Painter::at_rest(
                figure,
                &skeleton,
                Shading::neutral(palette),
                canvas.pixels_per_unit(),
            )
            .paint(canvas);
        });

        let style = lettering(CUT_IN_TEXT_SIZE)
            .gradient(Color::WHITE, energy.core)
            .align(Align::Center)
            .fit(width.min(Canvas::WIDESCREEN_WIDTH) * 0.5);
        canvas.text(&name.to_uppercase(), vec2(x_at(CUT_IN_NAME_X - slide), CUT_IN_Y), style);
    });
}

/// Level streaks that each cross the cut-in two to four times as `travel` changes by 1.
fn draw_speed_lines(canvas: &mut Canvas, travel: f32, color: Color) {
    let mut rng = Rng::new(SPEED_LINE_SEED);
    for _ in 0..SPEED_LINES {
        let x = (rng.between(0.0, 1.0) + travel * rng.between(2.0, 4.0)).rem_euclid(1.0)
            * canvas.width();
        let y = CUT_IN_Y + rng.between(-CUT_IN_HALF_HEIGHT, CUT_IN_HALF_HEIGHT);
        canvas.line(vec2(x - 120.0, y), vec2(x + 120.0, y), rng.between(1.0, 4.0), color);
    }
}
