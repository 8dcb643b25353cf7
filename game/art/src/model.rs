//! One fighter outside a match: for menus, the move viewer and contact sheets.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::{Face, State};
use hindsight_sim::data::{FighterData, Move, MoveId, Stance};
use hindsight_sim::{Boxes, Facing};

use crate::figure::{Acting, Air, Figure, Finish, Painter, Skeleton, perform};
use crate::units::{float, rect, sign, vector};
use crate::{BoxColors, Canvas, Color, Rect, effects, overlay};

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
    /// Its boxes, in these colours.
    pub boxes: Option<BoxColors>,
    /// Its bones.
    pub skeleton: bool,
}

/// A fighter's look in one palette, from [`ArtAssets::model`](crate::ArtAssets::model).
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) figure: Arc<Figure>,
    finish: Finish,
}

impl Model {
    /// How long the intro takes in a menu, in frames.
    const INTRO: f32 = 100.0;

    pub(crate) fn new(figure: Arc<Figure>, palette: usize) -> Self {
        Self { figure, finish: Finish::studio(palette) }
    }

    /// The colour of its element, to tint a menu with.
    pub fn accent(&self) -> Color {
        self.figure.energy[self.finish.palette].outer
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
        let frames = seconds * 60.0;
        let pose = match animation {
            MenuAnimation::Intro if frames < Self::INTRO => {
                self.figure.state_at(State::Intro, frames / Self::INTRO)
            }
            MenuAnimation::Intro => self.figure.state_after(State::Idle, frames - Self::INTRO),
            MenuAnimation::Idle => self.figure.state_after(State::Idle, frames),
            MenuAnimation::Win => self.figure.state_after(State::Victory, frames),
            MenuAnimation::Lose => self.figure.state_after(State::Lose, frames),
        };
        canvas.transformed(standing(feet, scale, facing), |canvas| {
            self.act(canvas, &pose.into(), frames)
        });
    }

    /// Fills `area` with its head and shoulders. The background is left as it is.
    pub fn portrait(&self, canvas: &mut Canvas, area: Rect, facing: Facing) {
        /// How many units of a standard figure fit across the shorter side.
        const SHOWN: f32 = 60.0;
        let skeleton = Skeleton::new(&self.figure.build, &self.figure.posing(Face::Calm));
        let scale = area.w.min(area.h) / SHOWN / self.figure.build.size;
        let place =
            standing(area.center(), scale, facing) * Affine2::from_translation(-skeleton.face());
        canvas.clipped(area, |canvas| {
            canvas.transformed(place, |canvas| {
                Painter::posed(&self.figure, &skeleton, self.finish, canvas.pixels_per_unit())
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
        let acting = self.figure.performing(action, frame.into());
        canvas.transformed(standing(feet, scale, Facing::Right), |canvas| {
            self.act(canvas, &acting, frame.into());
            if let Some(shot) = action
                .projectile
                .filter(|_| (action.startup..action.startup + action.active).contains(&frame))
            {
                let (area, energy) = (rect(shot.area), self.figure.energy[self.finish.palette]);
                canvas.placed(vector(shot.from), 1.0, |canvas| {
                    effects::projectile(canvas, energy, vec2(area.w, area.h) / 2.0, 6.0, 0.0);
                    overlay.boxes.into_iter().for_each(|colors| colors.draw_hit(canvas, area));
                });
            }
            if let Some(colors) = overlay.boxes {
                colors.draw(canvas, &boxes(data, action, frame), false);
            }
            if overlay.skeleton {
                overlay::bones(canvas, &Skeleton::new(&self.figure.build, &acting.pose));
            }
        });
    }

    /// Draws in the fighter's space.
    pub(crate) fn act(&self, canvas: &mut Canvas, acting: &Acting, time: f32) {
        perform(
            canvas,
            &self.figure,
            acting,
            (&[], Air { time, ..Air::STILL }),
            self.finish,
            Vec2::ZERO,
        );
    }
}

/// From a fighter's space to the canvas.
pub(crate) fn standing(feet: Vec2, scale: f32, facing: Facing) -> Affine2 {
    Affine2::from_scale_angle_translation(vec2(sign(facing), -1.0) * scale, 0.0, feet)
}

/// A move's boxes on one frame, for a fighter at the origin.
fn boxes(data: &FighterData, action: &Move, frame: u16) -> Boxes {
    let leaps = action
        .motion
        .iter()
        .any(|motion| motion.window.first <= frame && float(motion.value.y) > 0.0);
    let stance = if leaps { Stance::Air } else { action.stance } as usize;
    let limbs =
        action.limbs.iter().filter(|limb| limb.window.contains(frame)).map(|limb| limb.value);
    Boxes {
        push: data.body.push[stance],
        hurt: std::iter::once(data.body.hurt[stance]).chain(limbs).collect(),
        hit: action.hits.iter().find(|hit| hit.window.contains(frame)).map(|hit| hit.area),
        throw: action
            .throw
            .filter(|_| (action.startup..action.startup + action.active).contains(&frame))
            .map(|throw| throw.area),
    }
}
