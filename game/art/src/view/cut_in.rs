//! A super's cut-in: a huge portrait that sweeps in behind the fighters, and a band with its name.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::Move;
use hindsight_sim::{Action, Side};

use super::pose_selector::freeze_progress;
use super::{Quality, Shown, cinematics, find_move};
use crate::convert::sign;
use crate::effects::Energy;
use crate::figure::{Figure, Painter, Shading, Skeleton, StrandContext, Tint};
use crate::math::{ease_out, lerp, ramp, smoothstep};
use crate::random::Rng;
use crate::theme::{INK, lettering};
use crate::{Align, Canvas, Color, Paint, Rect};

/// The canvas y of the middle of the band.
const BAND_Y: f32 = 668.0;
const BAND_HALF_HEIGHT: f32 = 34.0;
const BAND_BORDER: f32 = 3.0;
const NAME_SIZE: f32 = 56.0;
/// Canvas units to a unit of a standard figure.
const PORTRAIT_SCALE: f32 = 7.0;
/// Where the portrait's face comes to rest: this far behind the middle of the screen, and at this y.
const PORTRAIT_AT: Vec2 = vec2(410.0, 270.0);
/// How far the portrait takes on the element's colour, so that it is not taken for a fighter.
const PORTRAIT_TINT: f32 = 0.38;
/// How far the portrait and the name rush in, and then drift on.
const RUSH: f32 = 620.0;
const DRIFT: f32 = 40.0;
const SPEED_LINES: usize = 12;
/// They are scattered the same way every time, so any seed does.
const SPEED_LINE_SEED: u32 = 5;

pub(super) struct CutIn<'a> {
    figure: &'a Figure,
    energy: &'a Energy,
    action: &'a Move,
    /// 1 for a fighter who faces right on the screen, and otherwise -1.
    forward: f32,
    /// From 0 to 1 over the freeze.
    progress: f32,
}

impl<'a> CutIn<'a> {
    /// There is none unless a super is freezing the match. When both start one on a frame, neither has one.
    /// `rightward` is -1 in a mirrored view, and otherwise 1.
    pub(super) fn of(shown: &'a Shown, rightward: f32) -> Option<Self> {
        let scene = &shown.frame.scene;
        let side = match cinematics::freezing_supers(&shown.data, scene) {
            [true, false] => Side::P1,
            [false, true] => Side::P2,
            _ => return None,
        };
        let fighter = &scene.fighters[side];
        let (Action::Move(id) | Action::Throwing(id)) = fighter.action else { return None };
        Some(Self {
            figure: &shown.figures[side],
            energy: shown.energy(side),
            action: find_move(&shown.data, side, id)?,
            forward: sign(fighter.facing) * rightward,
            progress: freeze_progress(scene.freeze, shown.frame.blend),
        })
    }

    /// How far short of its place a thing that rushes in is. It leaves the way that it came.
    fn slide(&self) -> f32 {
        let arrived = ease_out(ramp(self.progress, 0.0, 0.25)) * self.openness();
        lerp(RUSH, 0.0, arrived) - self.progress * DRIFT
    }

    fn openness(&self) -> f32 {
        ease_out(ramp(self.progress, 0.0, 0.18)) * smoothstep(ramp(self.progress, 1.0, 0.84))
    }

    /// `fighter_x` is where the fighter is on the canvas. The portrait goes behind its back, or to the
    /// far side if it is too near that edge.
    pub(super) fn draw_portrait(&self, canvas: &mut Canvas, fighter_x: f32, quality: Quality) {
        let middle = canvas.width() / 2.0;
        let is_cornered = (fighter_x - middle) * self.forward < -middle * 0.45;
        let forward = if is_cornered { -self.forward } else { self.forward };
        let squeeze = (canvas.width() / Canvas::WIDESCREEN_WIDTH).min(1.0);
        let face_at =
            vec2(middle - forward * (PORTRAIT_AT.x * squeeze + self.slide()), PORTRAIT_AT.y);

        let proportions = &self.figure.proportions;
        let skeleton = Skeleton::new(proportions, &self.figure.cut_in_pose(self.action.into()));
        let scale = vec2(forward, -1.0) * PORTRAIT_SCALE / proportions.size;
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, face_at)
            * Affine2::from_translation(-skeleton.face());
        let tint = Tint { color: self.energy.outer.mix(INK, 0.45), amount: PORTRAIT_TINT };
        let shading = Shading {
            tint,
            quality,
            rim: Some(self.energy.core),
            ..Shading::neutral(self.energy.palette)
        };
        // Its hair and cloth flutter fast, as if in a blast.
        let strands = StrandContext { time: self.progress * 120.0, ..StrandContext::AT_REST };
        canvas.transformed(transform, |canvas| {
            Painter::new(self.figure, &skeleton, strands, shading, canvas.pixels_per_unit())
                .paint(canvas);
        });
    }

    pub(super) fn draw_name(&self, canvas: &mut Canvas) {
        let width = canvas.width();
        let half_height = BAND_HALF_HEIGHT * self.openness();
        let band = Rect::new(0.0, BAND_Y - half_height, width, half_height * 2.0);
        let x_at = |offset: f32| width / 2.0 + self.forward * offset;
        canvas.tile(band.inset(-BAND_BORDER * self.openness()), self.energy.core);
        canvas.clipped(band, |canvas| {
            let dark = self.energy.dark.mix(INK, 0.8);
            let paint =
                Paint::horizontal(x_at(-width / 2.0), self.energy.outer, x_at(width / 2.0), dark);
            canvas.tile(band, paint);
            draw_speed_lines(canvas, self.progress * self.forward, self.energy.core.fade(0.3));
            let style = lettering(NAME_SIZE)
                .gradient(Color::WHITE, self.energy.core)
                .align(Align::Center)
                .fit(width * 0.7);
            canvas.text(&self.action.name.to_uppercase(), vec2(x_at(self.slide()), BAND_Y), style);
        });
    }
}

/// Level streaks that each cross the band two to four times as `travel` changes by 1.
fn draw_speed_lines(canvas: &mut Canvas, travel: f32, color: Color) {
    let mut rng = Rng::new(SPEED_LINE_SEED);
    for _ in 0..SPEED_LINES {
        let x = (rng.between(0.0, 1.0) + travel * rng.between(2.0, 4.0)).rem_euclid(1.0)
            * canvas.width();
        let y = BAND_Y + rng.between(-BAND_HALF_HEIGHT, BAND_HALF_HEIGHT);
        canvas.line(vec2(x - 120.0, y), vec2(x + 120.0, y), rng.between(1.0, 4.0), color);
    }
}
