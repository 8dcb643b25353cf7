//! The big moments: a super's flash and close-up, and the K.O.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Face;

use crate::curve::{Dice, ease_out, lerp, ramp, smooth};
use crate::figure::{Figure, Finish, Painter, Skeleton};
use crate::theme::{INK, lettering};
use crate::{Align, Canvas, Color, Paint, Rect};

/// Dims the stage, and sends rays out from `focus`. `time` is in frames.
pub(super) fn backdrop(canvas: &mut Canvas, focus: Vec2, color: Color, strength: f32, time: f32) {
    if strength < 0.01 {
        return;
    }
    canvas.tile(canvas.bounds().inset(-24.0), INK.fade(0.78 * strength));
    canvas.glow(focus, Vec2::splat(300.0), color.fade(0.5 * strength).additive());
    let mut dice = Dice::new(3);
    for ray in 0..22 {
        let out =
            Vec2::from_angle((ray as f32 + dice.between(-0.4, 0.4)) * TAU / 22.0 + time * 0.004);
        let start = 110.0 + 240.0 * (dice.between(0.0, 1.0) + time * 0.05).fract();
        let (near, far) = (focus + out * start, focus + out * canvas.width().max(Canvas::HEIGHT));
        let across = out.perp() * dice.between(6.0, 30.0);
        canvas.convex(&[near, far + across, far - across], color.fade(0.42 * strength));
    }
}

/// A strip that sweeps in low on the screen with the fighter's face and the move's name.
/// `progress` runs from 0 to 1 over the freeze, and `forward` is 1 for the left of the screen.
pub(super) fn cut_in(
    canvas: &mut Canvas,
    figure: &Figure,
    palette: usize,
    name: &str,
    forward: f32,
    progress: f32,
) {
    const MIDDLE: f32 = 628.0;
    const HALF_HEIGHT: f32 = 54.0;
    let open = ease_out(ramp(progress, 0.0, 0.18)) * smooth(ramp(progress, 1.0, 0.86));
    let (energy, width) = (figure.energy[palette], canvas.width());
    let strip = Rect::new(0.0, MIDDLE - HALF_HEIGHT * open, width, HALF_HEIGHT * 2.0 * open);
    let slide = lerp(-260.0, 0.0, ease_out(ramp(progress, 0.0, 0.3))) + progress * 36.0;
    let across = |offset: f32| width / 2.0 + forward * offset * (width / 1280.0).min(1.0);
    canvas.tile(strip.inset(-4.0 * open), energy.core);
    canvas.clipped(strip, |canvas| {
        canvas.tile(
            strip,
            Paint::horizontal(
                across(-640.0),
                energy.outer,
                across(640.0),
                energy.dark.mix(INK, 0.8),
            ),
        );
        let mut dice = Dice::new(5);
        for _ in 0..16 {
            let x = (dice.between(0.0, 1.0) + progress * forward * dice.between(2.0, 4.0))
                .rem_euclid(1.0)
                * width;
            let y = MIDDLE + dice.between(-HALF_HEIGHT, HALF_HEIGHT);
            canvas.line(
                vec2(x - 120.0, y),
                vec2(x + 120.0, y),
                dice.between(1.0, 4.0),
                energy.core.fade(0.3),
            );
        }
        let pose = figure.posing(Face::Effort);
        let (skeleton, scale) = (Skeleton::new(&figure.build, &pose), 4.8 / figure.build.size);
        let place = Affine2::from_scale_angle_translation(
            vec2(forward, -1.0) * scale,
            0.0,
            vec2(across(slide - 330.0), MIDDLE),
        );
        canvas.transformed(place * Affine2::from_translation(-skeleton.face()), |canvas| {
            Painter::posed(figure, &skeleton, Finish::studio(palette), canvas.pixels_per_unit())
                .paint(canvas);
        });
        let style = lettering(58.0)
            .gradient(Color::WHITE, energy.core)
            .align(Align::Center)
            .fit(width.min(1280.0) * 0.5);
        canvas.text(&name.to_uppercase(), vec2(across(190.0 - slide), MIDDLE), style);
    });
}
