//! Small pictures: keys, pad buttons, arrows, the four attack buttons, devices.
//!
//! Unless it says that it is centred, each is drawn rightward from `at` and returns its width.

use hindsight_art::{Align, Canvas, Color, Rect, Vec2, vec2};

use super::theme::*;
use crate::input::{Action, Brand, Device, Glyph, Half, PadButton};

/// The height of every icon.
pub(crate) const SIZE: f32 = 26.0;
const RADIUS: f32 = SIZE / 2.0;
/// The space after each glyph in a row of them.
const GLYPH_GAP: f32 = 3.0;

pub(crate) fn glyph_width(glyph: &Glyph) -> f32 {
    match glyph {
        Glyph::Cap(name) => (SMALL.measure(name) + 14.0).max(SIZE),
        Glyph::Arrow(_) | Glyph::Face(..) => SIZE,
    }
}

pub(crate) fn glyph(canvas: &mut Canvas, glyph: &Glyph, at: Vec2) -> f32 {
    let area = Rect::new(at.x, at.y - RADIUS, glyph_width(glyph), SIZE);
    let face = area.center() - vec2(0.0, 1.5);
    if !matches!(glyph, Glyph::Face(..)) {
        canvas.rounded(area, 5.0, FAINT);
        canvas.rounded(Rect { h: SIZE - 3.0, ..area }, 5.0, PAPER);
    }
    match glyph {
        Glyph::Cap(name) => _ = canvas.text(name, face, SMALL.color(INK).align(Align::Center)),
        Glyph::Arrow(direction) => arrow(canvas, *direction, face, 7.5, INK),
        Glyph::Face(brand, button) => face_button(canvas, *brand, *button, area.center()),
    }
    area.w
}

pub(crate) fn glyphs_width(row: &[Glyph]) -> f32 {
    row.iter().map(|glyph| glyph_width(glyph) + GLYPH_GAP).sum()
}

pub(crate) fn glyphs(canvas: &mut Canvas, row: &[Glyph], at: Vec2) -> f32 {
    let mut x = 0.0;
    for next in row {
        x = x + glyph(canvas, next, at + vec2(x, 0.0)) + GLYPH_GAP;
    }
    x
}

fn face_button(canvas: &mut Canvas, brand: Brand, button: PadButton, at: Vec2) {
    canvas.circle(at, RADIUS, FAINT);
    canvas.circle(at, RADIUS - 1.5, INK);
    let (letter, color) = match (brand, button) {
        (Brand::PlayStation, _) => return playstation_symbol(canvas, button, at),
        (Brand::Xbox, PadButton::South) => ("A", GREEN),
        (Brand::Xbox, PadButton::East) => ("B", RED),
        (Brand::Xbox, PadButton::North) => ("Y", SUN),
        (Brand::Xbox, _) => ("X", BLUE),
        (Brand::Nintendo, PadButton::South) => ("B", PAPER),
        (Brand::Nintendo, PadButton::East) => ("A", PAPER),
        (Brand::Nintendo, PadButton::North) => ("X", PAPER),
        (Brand::Nintendo, _) => ("Y", PAPER),
    };
    canvas.text(letter, at, SMALL.color(color).align(Align::Center));
}

/// The cross, the circle, the triangle or the square.
fn playstation_symbol(canvas: &mut Canvas, button: PadButton, at: Vec2) {
    match button {
        PadButton::South => {
            for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
                canvas.line(at - arm, at + arm, 2.2, BLUE);
            }
        }
        PadButton::East => canvas.ring(at, Vec2::splat(6.0), 2.2, RED),
        PadButton::North => {
            let corners = [vec2(0.0, -6.5), vec2(6.0, 4.0), vec2(-6.0, 4.0)];
            canvas.stroke_closed(&corners.map(|corner| at + corner), 2.0, GREEN);
        }
        _ => canvas.border(Rect::between(at - 6.0, at + 6.0), 0.0, 2.0, VIOLET),
    }
}

/// An arrow centred on `at`, toward a direction of numpad notation; 5 is a dot.
pub(crate) fn arrow(canvas: &mut Canvas, direction: u8, at: Vec2, radius: f32, color: Color) {
    /// An arrow that points right, from its tip.
    const OUTLINE: [(f32, f32); 7] = [
        (1.0, 0.0),
        (0.0, 0.85),
        (0.0, 0.33),
        (-0.9, 0.33),
        (-0.9, -0.33),
        (0.0, -0.33),
        (0.0, -0.85),
    ];
    let index = direction.clamp(1, 9) - 1;
    let (column, row) = (f32::from(index % 3), f32::from(index / 3));
    match vec2(column - 1.0, 1.0 - row).try_normalize() {
        Some(heading) => {
            let points = OUTLINE.map(|point| at + heading.rotate(point.into()) * radius);
            canvas.fill(&points, color);
        }
        None => canvas.circle(at, radius * 0.35, color),
    }
}

pub(crate) fn action_color(action: Action) -> Color {
    match action {
        Action::Light => CYAN,
        Action::Medium => SUN,
        Action::Heavy => RED,
        Action::Special => VIOLET,
        Action::Throw => GREEN,
        Action::Parry => BLUE,
        Action::Rewind => GOLD,
        _ => PAPER,
    }
}

/// A direction's arrow or a button's initial, centred on `at`.
pub(crate) fn action(canvas: &mut Canvas, action: Action, at: Vec2, is_highlighted: bool) {
    let color = if is_highlighted { action_color(action) } else { EDGE };
    if let Some(direction) = numpad_direction(action) {
        return arrow(canvas, direction, at, RADIUS - 2.0, color);
    }
    canvas.circle(at, RADIUS, INK);
    canvas.circle(at, RADIUS - 1.5, color);
    if action == Action::Pause {
        // Its initial is Parry's too.
        for x in [-5.0, 1.5] {
            canvas.rect(Rect::new(at.x + x, at.y - 5.5, 3.5, 11.0), INK);
        }
        return;
    }
    let style = SMALL.size(16.0).color(INK).align(Align::Center);
    canvas.text(&action.label()[..1], at, style);
}

fn numpad_direction(action: Action) -> Option<u8> {
    match action {
        Action::Up => Some(8),
        Action::Down => Some(2),
        Action::Left => Some(4),
        Action::Right => Some(6),
        _ => None,
    }
}

/// A keyboard with one half lit, or a pad, centred on `at` and about 56 wide.
pub(crate) fn device(canvas: &mut Canvas, device: Device, at: Vec2, color: Color) {
    match device {
        Device::Keys(half) => {
            canvas.border(Rect::new(at.x - 29.0, at.y - 16.0, 58.0, 32.0), 5.0, 2.0, color);
            for column in 0..6 {
                let is_highlighted = (column < 3) == (half == Half::Left);
                let color = color.fade(if is_highlighted { 1.0 } else { 0.25 });
                for row in 0..3 {
                    let key = at + vec2(column as f32 * 8.2 - 23.5, row as f32 * 8.0 - 11.0);
                    canvas.rect(Rect::between(key, key + 6.0), color);
                }
            }
        }
        Device::Pad(_) => {
            canvas.rounded(Rect::new(at.x - 25.0, at.y - 15.0, 50.0, 23.0), 10.0, color);
            for side in [-1.0, 1.0] {
                canvas.ellipse(at + vec2(19.0 * side, 3.0), vec2(9.0, 14.0), color);
                canvas.circle(at + vec2(14.0 + 3.5 * side, -4.0 - 2.5 * side), 2.6, INK);
            }
            for arm in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
                let cross = at + vec2(-14.0, -4.0);
                canvas.line(cross - arm, cross + arm, 3.6, INK);
            }
        }
    }
}
