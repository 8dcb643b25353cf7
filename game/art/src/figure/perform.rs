//! A fighter together with what its move gives off.

use glam::{Affine2, Vec2};
use hindsight_data::look::Element;

use super::{Acting, Air, Figure, Finish, Painter, Skeleton, Sway};
use crate::curve::ramp;
use crate::{Canvas, Color, effects};

/// Draws a fighter with its smear and its element, in its own space. `swing` is the striking limb's speed.
pub(crate) fn perform(
    canvas: &mut Canvas,
    figure: &Figure,
    acting: &Acting,
    cloth: (&[Sway], Air),
    finish: Finish,
    swing: Vec2,
) {
    let (pose, energy) = (&acting.pose, figure.energy[finish.palette]);
    let skeleton = Skeleton::new(&figure.build, pose);
    if let Some(smear) = &acting.smear {
        effects::smear(canvas, smear, Color::WHITE.mix(energy.outer, 0.15 + pose.glow * 0.7));
    }
    let glowing = pose.strike.filter(|_| pose.glow > 0.05).map(|strike| skeleton.striker(strike));
    if let Some([root, tip]) = glowing {
        // It streams back along the limb, away from the way that the limb is moving. Flames also rise.
        let rise = if energy.element == Element::Fire {
            1.4 * ramp(swing.length(), 3.0, 0.0)
        } else {
            0.0
        };
        let heading =
            (tip - root).normalize_or_zero() * (1.0 - rise * 0.55) + swing * 0.12 - Vec2::Y * rise;
        let place = Affine2::from_scale_angle_translation(
            Vec2::splat(figure.build.size),
            heading.to_angle(),
            tip,
        );
        canvas.transformed(place, |canvas| effects::aura(canvas, energy, pose.glow, cloth.1.time));
    }
    Painter::new(figure, &skeleton, cloth, finish, canvas.pixels_per_unit()).paint(canvas);
    if let Some([_, tip]) = glowing {
        canvas.glow(
            tip,
            Vec2::splat(30.0 * figure.build.size),
            energy.outer.mix(energy.core, 0.3).fade(pose.glow * 0.8).additive(),
        );
    }
}
