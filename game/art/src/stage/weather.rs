//! Rain, snow and petals. A particle has no state: its place follows from the time, and wraps round
//! the screen.

use glam::{Vec2, vec2};
use hindsight_data::stage::Weather;

use super::{MAX_ZOOM, Moment, OVERSCAN};
use crate::convert::{FPS, color, point};
use crate::random::Rng;
use crate::{Canvas, Quality};

/// The share of the particles that low quality keeps.
const LOW_QUALITY_SHARE: f32 = 0.4;
/// A canvas wider than this gets no more particles.
const MAX_WIDTH: f32 = 4.0 * Canvas::WIDESCREEN_WIDTH;
/// The size, speed and opacity of the furthest particle, as a share of the nearest one's.
const MIN_NEARNESS: f32 = 0.35;

pub(super) fn draw(canvas: &mut Canvas, weather: &Weather, seed: u32, moment: &Moment) {
    let Moment { projection, time, mood, quality, .. } = *moment;
    let opacity = mood.opacity(weather.when, 0.0);
    if opacity <= 0.0 {
        return;
    }
    // The file is in world units with y up, and this draws in canvas units with y down.
    let half_size = vec2(weather.size[0].get(), weather.size[1].get()) * MAX_ZOOM / 2.0;
    let velocity = point(weather.speed) * vec2(MAX_ZOOM, -MAX_ZOOM) / FPS;
    let flutter = weather.flutter.get() * MAX_ZOOM;
    let scroll = Vec2::X * projection.x * projection.zoom;
    // Particles wrap round outside the screen, where the jump cannot be seen.
    let margin = half_size.x + OVERSCAN;
    let field = vec2(projection.width, Canvas::HEIGHT) + margin * 2.0;

    let share = if quality == Quality::High { 1.0 } else { LOW_QUALITY_SHARE };
    let count =
        weather.count.get() * share * projection.width.min(MAX_WIDTH) / Canvas::WIDESCREEN_WIDTH;
    let mut rng = Rng::new(seed);
    for _ in 0..count as usize {
        let start = vec2(rng.between(0.0, field.x), rng.between(0.0, field.y));
        let nearness = rng.between(MIN_NEARNESS, 1.0);
        // Each particle wanders and tumbles at its own rate, on sines of unrelated frequencies.
        let phase = time * rng.between(0.02, 0.05) + rng.between(0.0, 9.0);
        let wander = vec2(phase.sin(), (phase * 0.7).cos() * 0.5) * flutter;
        let travel = velocity * time + wander - scroll;
        let at = (start + travel * nearness).rem_euclid(field) - margin;

        // It is a diamond, which either tumbles or points the way that it falls.
        let (along, foreshortening) = if flutter > 0.0 {
            (Vec2::from_angle(phase * 1.3), 0.6 + 0.4 * (phase * 2.9).sin())
        } else {
            (velocity.try_normalize().unwrap_or(Vec2::X), 1.0)
        };
        let long = along * half_size.x * nearness;
        let wide = along.perp() * half_size.y * nearness * foreshortening;
        canvas.convex(
            &[at - long, at - wide, at + long, at + wide],
            color(weather.color).fade(nearness * opacity),
        );
    }
}
