//! A fighter together with what its move gives off.

use glam::{Affine2, Vec2};

use super::{Acting, Air, Figure, Finish, Painter, Skeleton, Sway};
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
    let aura = |canvas: &mut Canvas| {
        let Some([root, tip]) =
            pose.strike.filter(|_| pose.glow > 0.05).map(|strike| skeleton.striker(strike))
        else {
            return;
        };
        // It streams back along the limb, and away from the way that the limb is moving.
        let heading = (tip - root).normalize_or_zero() + swing * 0.12;
        let place = Affine2::from_scale_angle_translation(
            Vec2::splat(figure.build.size),
            heading.to_angle(),
            tip,
        );
        canvas.transformed(place, |canvas| effects::aura(canvas, energy, pose.glow, cloth.1.time));
    };
    aura(canvas);
    Painter::new(figure, &skeleton, cloth, finish, canvas.pixels_per_unit()).paint(canvas);
    canvas.faded(0.45, aura);
}
