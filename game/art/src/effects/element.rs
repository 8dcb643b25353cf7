//! A fighter's element, and its uses: the aura of a glowing limb, debris, and a swirl round the body.
//!
//! A look draws each part of an element at the origin, moving toward +x.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::ElementLook;

use super::drawing::{ColorLookup, Drawing, DrawingClock};
use crate::canvas::LookId;
use crate::math::{ease_out, lerp};
use crate::random::Rng;
use crate::{Canvas, Color};

/// The radius that an element's aura and projectile are drawn for, and its debris.
pub(super) const ELEMENT_RADIUS: f32 = 20.0;
const DEBRIS_RADIUS: f32 = 10.0;
/// The width and height that its column is drawn for.
const COLUMN_SIZE: Vec2 = vec2(40.0, 100.0);
/// The scale of an aura at full strength.
const AURA_SCALE: f32 = 0.85;
const DEBRIS_PIECES: u32 = 7;
/// How long debris lasts, by its drawing's clock.
const DEBRIS_FRAMES: f32 = 22.0;
/// A swirl has this many pieces at full strength. Each takes this long to rise this far, as it goes
/// round this many times at this radius.
const SWIRL_PIECES: f32 = 14.0;
const SWIRL_FRAMES: f32 = 60.0;
const SWIRL_HEIGHT: f32 = 190.0;
const SWIRL_TURNS: f32 = 1.25;
const SWIRL_RADIUS: f32 = 58.0;
/// The fraction of the golden ratio, whose multiples are spread evenly however many are taken.
const EVEN_STEP: f32 = 0.618_034;

/// See [`ElementLook`].
#[derive(Debug)]
pub(crate) struct Element {
    aura: Drawing,
    pub(super) projectile: Drawing,
    debris: Drawing,
    column: Drawing,
    pub(crate) rise: f32,
    pub(super) has_walls: bool,
}

impl Element {
    pub(crate) fn new(look: &ElementLook, colors: ColorLookup) -> Self {
        Self {
            aura: Drawing::new(&look.aura, colors),
            projectile: Drawing::new(&look.projectile, colors),
            debris: Drawing::new(&look.debris, colors),
            column: Drawing::new(&look.column, colors),
            rise: look.rise.get(),
            has_walls: look.walls,
        }
    }
}

/// A fighter's element in one palette, with that palette's `energy` colours.
#[derive(Clone, Debug)]
pub(crate) struct Energy {
    /// The look whose budget pays for what is drawn in it.
    pub(crate) look: LookId,
    pub(crate) element: Arc<Element>,
    pub(crate) palette: usize,
    pub(crate) outer: Color,
    pub(crate) core: Color,
    /// The colour of smoke or rock.
    pub(crate) dark: Color,
}

/// The element around the tip of a limb. `strength` is from 0 to 1.
pub(crate) fn aura(canvas: &mut Canvas, energy: &Energy, strength: f32, time: f32) {
    canvas.placed(Vec2::ZERO, AURA_SCALE * strength, |canvas| {
        energy.element.aura.draw(canvas, energy, DrawingClock::looping(time));
    });
}

/// A column that stands on `foot` and reaches `up` from it, leaning if that is not upright.
pub(super) fn column(
    canvas: &mut Canvas,
    energy: &Energy,
    foot: Vec2,
    up: Vec2,
    width: f32,
    time: f32,
) {
    let transform = Affine2::from_cols(Vec2::X * width / COLUMN_SIZE.x, up / COLUMN_SIZE.y, foot);
    canvas.transformed(transform, |canvas| {
        energy.element.column.draw(canvas, energy, DrawingClock::looping(time));
    });
}

/// What a special move's hit throws off, as far as `radius`.
pub(super) fn debris(canvas: &mut Canvas, energy: &Energy, seed: u32, radius: f32, life: f32) {
    let mut rng = Rng::new(seed);
    for _ in 0..DEBRIS_PIECES {
        let out = Vec2::from_angle(rng.between(0.0, TAU));
        let drift = Vec2::Y * energy.element.rise * radius * 0.5 * life * life;
        let at = out * radius * rng.between(0.7, 1.5) * ease_out(life) + drift;
        let size = radius * rng.between(0.12, 0.2) * (1.0 - life * life);
        let age = life * DEBRIS_FRAMES;
        let clock = DrawingClock { age, time: age + rng.between(0.0, 100.0), tail: 1.0 };
        draw_debris(canvas, energy, at, out.to_angle(), size, clock);
    }
}

/// Debris that spirals up round a fighter: either the half in front of the body, or the half behind.
pub(crate) fn swirl(canvas: &mut Canvas, energy: &Energy, strength: f32, time: f32, front: bool) {
    for piece in 0..(SWIRL_PIECES * strength).ceil() as usize {
        let offset = piece as f32 * EVEN_STEP;
        let life = (time / SWIRL_FRAMES + offset).fract();
        let angle = (life * SWIRL_TURNS + offset * 3.0) * TAU;
        if (angle.sin() > 0.0) != front {
            continue;
        }
        let at = vec2(angle.cos() * SWIRL_RADIUS * lerp(1.0, 0.75, life), life * SWIRL_HEIGHT);
        // The last piece grows in as the strength rises.
        let grown = (SWIRL_PIECES * strength - piece as f32).min(1.0);
        let size = DEBRIS_RADIUS * 0.7 * (life * PI).sin().max(0.0).sqrt() * grown;
        draw_debris(canvas, energy, at, angle, size, DrawingClock::looping(time + offset * 40.0));
    }
}

fn draw_debris(
    canvas: &mut Canvas,
    energy: &Energy,
    at: Vec2,
    angle: f32,
    radius: f32,
    clock: DrawingClock,
) {
    // What rises has its tail above it, as a flame has.
    let angle = if energy.element.rise > 0.0 { -FRAC_PI_2 } else { angle };
    let scale = Vec2::splat(radius / DEBRIS_RADIUS);
    canvas.transformed(Affine2::from_scale_angle_translation(scale, angle, at), |canvas| {
        energy.element.debris.draw(canvas, energy, clock);
    });
}
