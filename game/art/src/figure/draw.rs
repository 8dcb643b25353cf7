//! Draws a figure together with its effects: the smear and aura of a blow, a swirl, and a pose's own.

use glam::{Affine2, Vec2, vec2};

use super::{Figure, Painter, PoseSample, Shading, Skeleton, StrandContext, StrikingLimb};
use crate::effects::{Drawing, DrawingClock, Energy};
use crate::math::ramp;
use crate::{Canvas, Color, Rect, effects};

/// A pose whose `glow` is no more than this has no aura.
const MIN_GLOW: f32 = 0.05;
/// The radius and the strength of the light on a glowing limb, on a standard figure.
const GLOW_RADIUS: f32 = 22.0;
const GLOW_STRENGTH: f32 = 0.45;
/// How far a limb's velocity, in units a frame, turns its aura.
const AURA_DRAG: f32 = 0.12;
/// The speed of a limb at which the flames on it no longer rise.
const FLAME_FLAT_SPEED: f32 = 3.0;
/// How much of the element's colour the smear of a limb has, of a weapon, and of one that glows.
const LIMB_SMEAR_TINT: f32 = 0.15;
const WEAPON_SMEAR_TINT: f32 = 0.55;
const GLOWING_SMEAR_TINT: f32 = 0.7;
/// Larger than any figure.
const FAR: f32 = 4000.0;

/// A figure in one pose, drawn in the fighter's space in two layers, so that the opponent can come
/// between them.
pub(crate) struct FighterDrawing<'a> {
    figure: &'a Figure,
    energy: &'a Energy,
    sample: PoseSample,
    painter: Painter<'a>,
    glowing_limb: Option<StrikingLimb>,
    limb_velocity: Vec2,
    /// The view's time, and the frames since the fighter's action began.
    time: f32,
    age: f32,
}

impl<'a> FighterDrawing<'a> {
    pub(crate) fn new(
        figure: &'a Figure,
        sample: &PoseSample,
        strands: StrandContext,
        shading: Shading,
        pixels_per_unit: f32,
    ) -> Self {
        let pose = &sample.pose;
        let skeleton = Skeleton::new(&figure.proportions, pose);
        let strike = pose.strike.filter(|_| pose.glow > MIN_GLOW);
        Self {
            figure,
            energy: &figure.energy[shading.palette],
            sample: *sample,
            painter: Painter::new(figure, &skeleton, strands, shading, pixels_per_unit),
            glowing_limb: strike.map(|strike| skeleton.striking_limb(strike)),
            limb_velocity: Vec2::ZERO,
            time: strands.time,
            age: strands.time,
        }
    }

    /// `limb_velocity` is that of the striking limb, and `age` the frames since the action began.
    pub(crate) fn in_motion(self, limb_velocity: Vec2, age: f32) -> Self {
        Self { limb_velocity, age, ..self }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        self.draw_backdrop(canvas);
        self.draw_body(canvas);
        self.draw_front(canvas);
    }

    /// The effects that go behind both fighters.
    pub(crate) fn draw_backdrop(&self, canvas: &mut Canvas) {
        let pose = &self.sample.pose;
        self.draw_effect(canvas, |[behind, _]| behind);
        self.draw_swirl(canvas, false);
        if let Some(smear) = &self.sample.smear {
            let is_weapon = pose.strike.is_some_and(|strike| pose.striking_prop(strike).is_some());
            let tint = if is_weapon { WEAPON_SMEAR_TINT } else { LIMB_SMEAR_TINT };
            let color = Color::WHITE.mix(self.energy.outer, tint + pose.glow * GLOWING_SMEAR_TINT);
            effects::smear(canvas, smear, color);
        }
    }

    pub(crate) fn draw_body(&self, canvas: &mut Canvas) {
        self.sunk(canvas, |canvas| {
            if let Some(limb) = self.glowing_limb {
                let angle = aura_angle(limb, self.limb_velocity, self.energy.element.rise);
                let size = Vec2::splat(self.figure.proportions.size);
                let transform = Affine2::from_scale_angle_translation(size, angle, limb.tip);
                canvas.transformed(transform, |canvas| {
                    effects::aura(canvas, self.energy, self.sample.pose.glow, self.time)
                });
            }
            self.painter.paint_body(canvas);
        });
    }

    /// The near arm, and the effects in front of it.
    pub(crate) fn draw_front(&self, canvas: &mut Canvas) {
        self.sunk(canvas, |canvas| {
            self.painter.paint_near_arm(canvas);
            if let Some(limb) = self.glowing_limb {
                let color = self.energy.outer.mix(self.energy.core, 0.3);
                let color = color.fade(self.sample.pose.glow * GLOW_STRENGTH).additive();
                canvas.glow(
                    limb.tip,
                    Vec2::splat(GLOW_RADIUS * self.figure.proportions.size),
                    color,
                );
            }
        });
        self.draw_swirl(canvas, true);
        self.draw_effect(canvas, |[_, front]| front);
    }

    /// Lowers what `draw` draws by the pose's `sink`, and cuts it off at the floor.
    fn sunk(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        let sink = self.sample.pose.sink;
        if sink <= 0.0 {
            return draw(canvas);
        }
        let over_floor = Rect::new(-FAR, 0.0, FAR * 2.0, FAR);
        canvas.clipped(over_floor, |canvas| canvas.placed(vec2(0.0, -sink), 1.0, draw));
    }

    fn draw_swirl(&self, canvas: &mut Canvas, front: bool) {
        let pose = &self.sample.pose;
        canvas.placed(pose.shift, self.figure.proportions.size, |canvas| {
            effects::swirl(canvas, self.energy, pose.swirl, self.time, front);
        });
    }

    fn draw_effect(&self, canvas: &mut Canvas, layer: impl Fn(&[Drawing; 2]) -> &Drawing) {
        let pose = &self.sample.pose;
        let Some(effect) = pose.effect.and_then(|index| self.figure.effects.get(index)) else {
            return;
        };
        if pose.effect_size > 0.0 {
            let clock = DrawingClock { age: self.age, time: self.time, tail: 1.0 };
            canvas.placed(pose.effect_at + pose.shift, pose.effect_size, |canvas| {
                layer(effect).draw(canvas, self.energy, clock)
            });
        }
    }
}

/// The way that an aura's head points. Its tail streams back along the limb and behind its motion,
/// and also rises if the element does.
fn aura_angle(limb: StrikingLimb, velocity: Vec2, rise: f32) -> f32 {
    let rise = rise.max(0.0) * ramp(velocity.length(), FLAME_FLAT_SPEED, 0.0);
    let along_limb = (limb.tip - limb.root).normalize_or_zero() * (1.0 - rise * 0.55);
    (along_limb + velocity * AURA_DRAG - Vec2::Y * rise).to_angle()
}
