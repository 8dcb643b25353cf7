//! Draws a figure together with the effects on its striking limb: the smear, the aura and the glow.

use glam::{Affine2, Vec2};
use hindsight_data::look::Element;

use super::{Figure, Painter, PoseSample, Shading, Skeleton, StrandContext, StrikingLimb};
use crate::math::ramp;
use crate::{Canvas, Color, effects};

/// A pose whose `glow` is no more than this has no aura.
const MIN_GLOW: f32 = 0.05;
/// The radius of the light on a glowing limb, on a standard figure.
const GLOW_RADIUS: f32 = 30.0;
/// How far a limb's velocity, in units a frame, turns its aura.
const AURA_DRAG: f32 = 0.12;
/// How strongly the flames on a still limb rise, and the speed at which they no longer do.
const FLAME_RISE: f32 = 1.4;
const FLAME_FLAT_SPEED: f32 = 3.0;

/// Draws in the fighter's space, which `limb_velocity` is in too.
pub(crate) fn draw_fighter(
    canvas: &mut Canvas,
    figure: &Figure,
    sample: &PoseSample,
    strands: StrandContext,
    shading: Shading,
    limb_velocity: Vec2,
) {
    let pose = &sample.pose;
    let energy = figure.energy[shading.palette];
    let size = figure.proportions.size;
    let skeleton = Skeleton::new(&figure.proportions, pose);
    let glowing_limb = match pose.strike {
        Some(strike) if pose.glow > MIN_GLOW => Some(skeleton.striking_limb(strike)),
        _ => None,
    };

    if let Some(smear) = &sample.smear {
        // It is nearly white, and takes the element's colour as the limb glows.
        effects::smear(canvas, smear, Color::WHITE.mix(energy.outer, 0.15 + pose.glow * 0.7));
    }
    if let Some(limb) = glowing_limb {
        let angle = aura_angle(limb, limb_velocity, energy.element);
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(size), angle, limb.tip);
        canvas.transformed(transform, |canvas| {
            effects::aura(canvas, energy, pose.glow, strands.time)
        });
    }
    Painter::new(figure, &skeleton, strands, shading, canvas.pixels_per_unit()).paint(canvas);
    if let Some(limb) = glowing_limb {
        let color = energy.outer.mix(energy.core, 0.3).fade(pose.glow * 0.8).additive();
        canvas.glow(limb.tip, Vec2::splat(GLOW_RADIUS * size), color);
    }
}

/// The way that an aura's head points. Its tail streams back along the limb and behind its motion,
/// and a flame's tail also rises.
fn aura_angle(limb: StrikingLimb, velocity: Vec2, element: Element) -> f32 {
    let rise = if element == Element::Fire {
        FLAME_RISE * ramp(velocity.length(), FLAME_FLAT_SPEED, 0.0)
    } else {
        0.0
    };
    let along_limb = (limb.tip - limb.root).normalize_or_zero() * (1.0 - rise * 0.55);
    (along_limb + velocity * AURA_DRAG - Vec2::Y * rise).to_angle()
}
