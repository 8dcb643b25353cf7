//! One fighter outside a match: for menus, the move viewer and contact sheets.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::{AnimationState, Face};
use hindsight_sim::data::{FighterData, Move, MoveId, MoveTable, Stance};
use hindsight_sim::{Boxes, Facing};

use crate::convert::{FPS, float, rect, sign, vector};
use crate::figure::{
    FighterDrawing, Figure, Painter, PoseSample, Shading, ShownMove, Skeleton, StrandContext, Tint,
};
use crate::{BoxColors, Canvas, Color, KeyPose, MoveKeys, Quality, Rect, effects, overlay};

/// How long the intro takes in a menu.
const INTRO_FRAMES: f32 = 100.0;
/// How many units of a standard figure fit across a portrait's shorter side.
const PORTRAIT_SPAN: f32 = 60.0;
/// How much of a ghost is its one colour.
const GHOST_TINT: f32 = 0.88;

/// What a fighter does in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuAnimation {
    /// Stands ready.
    Idle,
    /// Plays its intro, then stands ready.
    Intro,
    /// Celebrates.
    Win,
    /// Stands beaten.
    Lose,
}

/// What is drawn over a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    /// Draws the fighter's hit and hurt boxes, in these colours.
    pub boxes: Option<BoxColors>,
    /// Draws the skeleton's bones over the body.
    pub skeleton: bool,
}

/// A fighter's look in one palette, from [`ArtAssets::model`](crate::ArtAssets::model).
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) figure: Arc<Figure>,
    shading: Shading,
    move_table: Option<Arc<MoveTable>>,
}

impl Model {
    pub(crate) fn new(figure: Arc<Figure>, palette: usize) -> Self {
        Self { figure, shading: Shading::neutral(palette), move_table: None }
    }

    /// With its fighter's move table, [`Model::draw_move`] knows each move's mechanic and own hurt
    /// boxes, and so shows it as a match would.
    #[must_use]
    pub fn with_move_table(self, table: Arc<MoveTable>) -> Self {
        Self { move_table: Some(table), ..self }
    }

    pub(crate) fn shown_move<'a>(&'a self, action: &'a Move, id: MoveId) -> ShownMove<'a> {
        match &self.move_table {
            Some(table) => ShownMove::new(action, table, id),
            None => action.into(),
        }
    }

    /// The colour of its element, to tint a menu with.
    pub fn accent(&self) -> Color {
        self.figure.energy[self.shading.palette].outer
    }

    /// Draws it standing at `feet`, `scale` canvas units to a world unit, `seconds` into `animation`.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        feet: Vec2,
        scale: f32,
        facing: Facing,
        animation: MenuAnimation,
        seconds: f32,
    ) {
        let frames = seconds * FPS;
        let pose = match animation {
            MenuAnimation::Intro if frames < INTRO_FRAMES => {
                self.figure.state_at(AnimationState::Intro, frames / INTRO_FRAMES)
            }
            MenuAnimation::Intro => {
                self.figure.state_after(AnimationState::Idle, frames - INTRO_FRAMES)
            }
            MenuAnimation::Idle => self.figure.state_after(AnimationState::Idle, frames),
            MenuAnimation::Win => self.figure.state_after(AnimationState::Victory, frames),
            MenuAnimation::Lose => self.figure.state_after(AnimationState::Lose, frames),
        };
        canvas.transformed(fighter_to_canvas(feet, scale, facing), |canvas| {
            self.draw_sample(canvas, &pose.into(), frames)
        });
    }

    /// Fills `area` with its head and shoulders. The background is left as it is.
    pub fn portrait(&self, canvas: &mut Canvas, area: Rect, facing: Facing) {
        let skeleton =
            Skeleton::new(&self.figure.proportions, &self.figure.portrait_pose(Face::Calm));
        let scale = area.w.min(area.h) / PORTRAIT_SPAN / self.figure.proportions.size;
        let place = fighter_to_canvas(area.center(), scale, facing)
            * Affine2::from_translation(-skeleton.face());
        canvas.clipped(area, |canvas| {
            canvas.transformed(place, |canvas| {
                Painter::at_rest(&self.figure, &skeleton, self.shading, canvas.pixels_per_unit())
                    .paint(canvas);
            });
        });
    }

    /// Draws `frame` of a move, counting from 1, with the fighter's origin at `feet` and facing right.
    #[expect(clippy::too_many_arguments, reason = "each is a separate choice of the caller's")]
    pub fn draw_move(
        &self,
        canvas: &mut Canvas,
        feet: Vec2,
        scale: f32,
        data: &FighterData,
        id: MoveId,
        frame: u16,
        overlay: Overlay,
    ) {
        let Some(action) = data.moves.get(usize::from(id.0)) else { return };
        let shown = self.shown_move(action, id);
        let sample = self.figure.sample_move(shown, frame.into());
        let tint = Tint::of_move(shown, frame).unwrap_or(self.shading.tint);
        canvas.transformed(fighter_to_canvas(feet, scale, Facing::Right), |canvas| {
            let strands = StrandContext { time: frame.into(), ..StrandContext::AT_REST };
            let shading = Shading { tint, ..self.shading };
            FighterDrawing::new(&self.figure, &sample, strands, shading, canvas.pixels_per_unit())
                .draw(canvas);
            if is_active(action, frame)
                && let Some(projectile) = action.projectile
            {
                let area = rect(projectile.area);
                let energy = &self.figure.energy[self.shading.palette];
                canvas.placed(vector(projectile.from), 1.0, |canvas| {
                    let half_size = vec2(area.w, area.h) / 2.0;
                    effects::projectile(
                        canvas,
                        energy,
                        self.figure.projectile_shapes(action),
                        half_size,
                        effects::PROJECTILE_GROW_FRAMES,
                        0.0,
                    );
                    if let Some(colors) = overlay.boxes {
                        colors.draw_hit(canvas, area);
                    }
                });
            }
            if let Some(colors) = overlay.boxes {
                colors.draw(canvas, &boxes(data, shown, frame), false);
            }
            if overlay.skeleton {
                overlay::draw_bones(canvas, &Skeleton::new(&self.figure.proportions, &sample.pose));
            }
        });
    }

    /// The keys of the animation that a move is shown with.
    pub fn move_keys(&self, data: &FighterData, id: MoveId) -> Option<MoveKeys> {
        self.figure.move_keys(self.shown_move(data.moves.get(usize::from(id.0))?, id))
    }

    /// Draws a key as it is written, with no limb moved into a hitbox. With a `ghost` colour, it is
    /// nearly a silhouette, and has no effects.
    pub fn draw_key(
        &self,
        canvas: &mut Canvas,
        feet: Vec2,
        scale: f32,
        key: &KeyPose,
        ghost: Option<Color>,
    ) {
        canvas.transformed(fighter_to_canvas(feet, scale, Facing::Right), |canvas| {
            let Some(color) = ghost else {
                return self.draw_sample(canvas, &key.fitted.into(), key.frame());
            };
            let tint = Tint { color, amount: GHOST_TINT };
            let shading = Shading { tint, rim: None, quality: Quality::Low, ..self.shading };
            let skeleton = Skeleton::new(&self.figure.proportions, &key.fitted);
            Painter::at_rest(&self.figure, &skeleton, shading, canvas.pixels_per_unit())
                .paint(canvas);
        });
    }

    /// Draws in the fighter's space, as if the fighter were not moving.
    pub(crate) fn draw_sample(&self, canvas: &mut Canvas, sample: &PoseSample, time: f32) {
        let strands = StrandContext { time, ..StrandContext::AT_REST };
        FighterDrawing::new(&self.figure, sample, strands, self.shading, canvas.pixels_per_unit())
            .draw(canvas);
    }
}

/// The transform from a fighter's space to the canvas.
pub(crate) fn fighter_to_canvas(feet: Vec2, scale: f32, facing: Facing) -> Affine2 {
    Affine2::from_scale_angle_translation(vec2(sign(facing), -1.0) * scale, 0.0, feet)
}

fn is_active(action: &Move, frame: u16) -> bool {
    (action.startup..action.startup + action.active).contains(&frame)
}

/// A move's boxes on one frame, for a fighter at the origin.
pub(crate) fn boxes(data: &FighterData, shown: ShownMove, frame: u16) -> Boxes {
    let action = shown.action;
    let has_jumped = action
        .motion
        .iter()
        .any(|motion| motion.window.first <= frame && float(motion.value.y) > 0.0);
    let stance = if has_jumped { Stance::Air } else { action.stance };
    let limbs =
        action.limbs.iter().filter(|limb| limb.window.contains(frame)).map(|limb| limb.value);
    let mut body: Vec<_> = shown.hurt_boxes(frame).collect();
    if body.is_empty() {
        body.push(data.body.hurt[stance as usize]);
    }
    Boxes {
        push: data.body.push[stance as usize],
        hurt: body.into_iter().chain(limbs).take(1 + Move::MAX_LIMBS).collect(),
        hit: action.hits.iter().find(|hit| hit.window.contains(frame)).map(|hit| hit.area),
        throw: action.throw.filter(|_| is_active(action, frame)).map(|throw| throw.area),
    }
}
