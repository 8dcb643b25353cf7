//! Leaning panels, tags and paragraphs: what screens are built from.

use hindsight_art::{Align, Canvas, Color, Paint, Rect, TextStyle, Vec2, vec2};

use super::theme::*;

/// The corners of `area`, leaning right about its middle.
pub(crate) fn leaning(area: Rect) -> [Vec2; 4] {
    let lean = vec2(area.h * LEAN / 2.0, 0.0);
    let [a, b, c, d] = area.corners();
    [a + lean, b + lean, c - lean, d - lean]
}

/// Fills `area` as a parallelogram that leans right, the interface's basic shape.
pub(crate) fn slanted_rect(canvas: &mut Canvas, area: Rect, paint: impl Into<Paint>) {
    canvas.convex(&leaning(area), paint);
}

/// The gold background of whatever is chosen.
pub(crate) fn highlight(canvas: &mut Canvas, area: Rect) {
    slanted_rect(canvas, Rect { x: area.x + 5.0, y: area.y + 4.0, ..area }, RED);
    slanted_rect(canvas, area, Paint::vertical(area.y, SUN, area.bottom(), GOLD));
}

/// A dark card with two cut corners and a coloured tab.
pub(crate) fn panel(canvas: &mut Canvas, area: Rect, accent: Color) {
    const CUT: f32 = 18.0;
    let [a, b, c, d] = area.corners();
    let (across, down) = (vec2(CUT, 0.0), vec2(0.0, CUT));
    let corners = [a, b - across, b + down, c, d + across, d - down];
    canvas.convex(&corners, PANEL);
    canvas.stroke_closed(&corners, 1.5, EDGE);
    slanted_rect(canvas, Rect::new(area.x, area.y - 2.0, (area.w * 0.3).min(120.0), 5.0), accent);
}

/// Draws a few words on a coloured background, centred on `at`. Returns its width.
pub(crate) fn tag(canvas: &mut Canvas, text: &str, at: Vec2, size: f32, color: Color) -> f32 {
    const MAX_TEXT_WIDTH: f32 = 420.0;
    fitted_tag(canvas, text, at, size, color, MAX_TEXT_WIDTH)
}

/// A [`tag`] whose text shrinks, and is then cut short, to stay within `max_text_width`.
pub(crate) fn fitted_tag(
    canvas: &mut Canvas,
    text: &str,
    at: Vec2,
    size: f32,
    color: Color,
    max_text_width: f32,
) -> f32 {
    let style = CENTERED.size(size).color(INK).fit(max_text_width);
    let (width, height) = (style.measure(text) + size * 1.2, size * 1.45);
    slanted_rect(canvas, Rect::new(at.x - width / 2.0, at.y - height / 2.0, width, height), color);
    canvas.text(text, at, style);
    width
}

/// A triangle that points along `direction`.
pub(crate) fn pointer(canvas: &mut Canvas, at: Vec2, direction: Vec2, color: Color) {
    let base = at - direction * 0.7;
    canvas.convex(&[at + direction * 0.7, base + direction.perp(), base - direction.perp()], color);
}

pub(crate) fn diamond(canvas: &mut Canvas, at: Vec2, radius: f32, color: Color) {
    canvas.convex(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| at + way * radius), color);
}

/// A ring centred on `at`, or with `is_ticked` a green disc with a tick in it.
pub(crate) fn tick_box(canvas: &mut Canvas, at: Vec2, is_ticked: bool) {
    const RADIUS: f32 = 12.0;
    canvas.circle(at, RADIUS, INK);
    if is_ticked {
        canvas.circle(at, RADIUS - 1.5, GREEN);
        let tick = [vec2(-5.5, 0.5), vec2(-1.5, 4.5), vec2(5.5, -4.0)];
        canvas.stroke(&tick.map(|point| at + point), 3.0, INK);
    } else {
        canvas.ring(at, Vec2::splat(RADIUS - 2.5), 2.0, FAINT);
    }
}

/// Wrapped text from the top of `area`, as many lines as fit. Returns the height used.
pub(crate) fn paragraph(
    canvas: &mut Canvas,
    text: &str,
    area: Rect,
    style: TextStyle,
    leading: f32,
) -> f32 {
    let lines = style.wrap(text, area.w);
    let shown = lines.len().min((area.h / leading) as usize);
    for (index, line) in lines[..shown].iter().enumerate() {
        let is_cut_short = index + 1 == shown && shown < lines.len();
        let line = if is_cut_short { &format!("{line}…") } else { *line };
        canvas.text(line, vec2(area.x, area.y + (index as f32 + 0.5) * leading), style);
    }
    shown as f32 * leading
}

/// A number or a word under its caption.
pub(crate) fn captioned_value(
    canvas: &mut Canvas,
    caption: &str,
    value: &str,
    at: Vec2,
    color: Color,
) {
    canvas.text(caption, at, CAPTION.size(13.0).color(MUTED).align(Align::Center));
    canvas.text(value, at + vec2(0.0, 27.0), CENTERED.size(26.0).color(color).fit(130.0));
}

/// Three diamonds chasing one another, while something is awaited.
pub(crate) fn spinner(canvas: &mut Canvas, at: Vec2, time: f32) {
    for index in 0..3 {
        let swell = (time * 6.0 - index as f32 * 0.9).sin().max(0.0);
        let at = at + vec2((index - 1) as f32 * 26.0, 0.0);
        diamond(canvas, at, 6.0 + 5.0 * swell, FAINT.mix(GOLD, swell));
    }
}
