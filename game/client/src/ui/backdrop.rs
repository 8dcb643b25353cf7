//! What screens share behind their widgets: the sky, the heading, the dimming and the wipe
//! transition.

use hindsight_art::{Canvas, Color, Paint, Rect, vec2};

use super::shapes::{diamond, slanted_rect};
use super::theme::*;
use super::{PAGE, Ui, ease_out, margin, page, slide};

const WIPE_SECONDS: f32 = 0.32;
const DIM_SECONDS: f32 = 0.15;
const SPARKS: usize = 28;

/// A low sun, drifting bands of light and rising sparks.
pub(crate) fn sky(canvas: &mut Canvas, ui: &Ui) {
    let all = canvas.bounds();
    canvas.tile(all, Paint::vertical(0.0, NIGHT, all.h, DUSK));
    draw_sun(canvas, ui);
    draw_light_bands(canvas, ui);
    // The nearer ridge scrolls faster, for parallax.
    ridge(canvas, ui.time * 4.0, 590.0, Color::hex(0x47245c));
    ridge(canvas, ui.time * 9.0 + 4000.0, 650.0, Color::hex(0x2a1a45));
    draw_sparks(canvas, ui);
}

fn draw_sun(canvas: &mut Canvas, ui: &Ui) {
    let sun = vec2(margin(canvas) + PAGE.w * 0.8, 560.0);
    for ring in 0..4 {
        let phase = (ui.time * 0.06 + ring as f32 / 4.0).fract();
        let radius = 210.0 + 380.0 * phase;
        canvas.ring(sun, vec2(radius, radius), 26.0 * (1.0 - phase), SUN.fade(0.1 * (1.0 - phase)));
    }
    canvas.circle(
        sun,
        210.0,
        Paint::vertical(350.0, Color::hex(0xffd9a0).fade(0.8), 640.0, RED.fade(0.55)),
    );
}

fn draw_light_bands(canvas: &mut Canvas, ui: &Ui) {
    let all = canvas.bounds();
    for (index, width) in [90.0, 26.0, 150.0, 12.0, 54.0].into_iter().enumerate() {
        let along = (scatter(index) + ui.time * (0.006 + 0.5 / width / 40.0)).fract();
        let band = Rect::new(along * (all.w + 500.0) - 330.0, 0.0, width, all.h);
        slanted_rect(canvas, band, Paint::vertical(0.0, Color::CLEAR, all.h, PAPER.fade(0.06)));
    }
}

fn draw_sparks(canvas: &mut Canvas, ui: &Ui) {
    let all = canvas.bounds();
    for index in 0..SPARKS {
        let rise = (scatter(index + 50) + ui.time * (0.02 + 0.03 * scatter(index + 90))).fract();
        let x = scatter(index * 7 + 3) * all.w + rise * all.h * LEAN;
        let size = 1.5 + 3.0 * scatter(index + 20);
        diamond(canvas, vec2(x, all.h * (1.0 - rise)), size, GOLD.fade(0.6 * (1.0 - rise)));
    }
}

/// A line of peaks, `scrolled` units along.
fn ridge(canvas: &mut Canvas, scrolled: f32, base: f32, color: Color) {
    const STEP: f32 = 130.0;
    let first = (scrolled / STEP) as usize;
    let peaks = (first..first + (canvas.width() / STEP) as usize + 3).map(|index| {
        let height = (25.0 + 70.0 * (index % 2) as f32) * (0.3 + scatter(index * index));
        vec2(index as f32 * STEP - scrolled, base - height)
    });
    let floor = [vec2(canvas.width() + 2.0 * STEP, PAGE.h), vec2(-STEP, PAGE.h)];
    canvas.fill(&peaks.chain(floor).collect::<Vec<_>>(), color);
}

/// Numbers between 0 and 1 that look unrelated: the golden ratio's multiples, less their whole
/// part.
fn scatter(index: usize) -> f32 {
    (index as f64 * 0.618_033_988_75).fract() as f32
}

/// Darkens whatever lies under a dialog or a menu.
pub(crate) fn dim(canvas: &mut Canvas, ui: &Ui) {
    canvas.tile(canvas.bounds(), INK.fade(0.86 * ease_out(ui.age / DIM_SECONDS)));
}

/// A screen's name, on a banner that runs in from the window's left edge.
pub(crate) fn heading(canvas: &mut Canvas, ui: &Ui, title: &str, subtitle: &str) {
    let title = title.to_uppercase();
    let bleed = margin(canvas) + 40.0;
    let end = 64.0 + HEADING.measure(&title) + 36.0;
    page(canvas, |canvas| {
        slide(canvas, ui.entrance(0), -260.0, |canvas| {
            let paint = Paint::horizontal(0.0, Color::hex(0xa82450), end, RED);
            slanted_rect(canvas, Rect::new(-bleed, 26.0, bleed + end, 60.0), paint);
            slanted_rect(canvas, Rect::new(end + 8.0, 26.0, 14.0, 60.0), GOLD);
            slanted_rect(canvas, Rect::new(end + 29.0, 26.0, 5.0, 60.0), PAPER);
            canvas.text(&title, vec2(64.0, 56.0), HEADING);
            let style = LABEL.size(20.0).color(MUTED).fit(PAGE.w - end - 110.0);
            canvas.text(subtitle, vec2(end + 60.0, 56.0), style);
        });
    });
}

/// The bands that sweep away to show a new screen.
pub(crate) fn wipe(canvas: &mut Canvas, age: f32) {
    if age >= WIPE_SECONDS {
        return;
    }
    let reach = canvas.width() + 700.0;
    let edge = ease_out(age / WIPE_SECONDS) * reach - 200.0;
    for (offset, width, color) in [(-150.0, 30.0, GOLD), (-100.0, 110.0, RED), (0.0, reach, INK)] {
        slanted_rect(canvas, Rect::new(edge + offset, -2.0, width, PAGE.h + 4.0), color);
    }
}
