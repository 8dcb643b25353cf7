//! Small pictures: keys, pad buttons, arrows, the four attack buttons, devices.
//!
//! Each is drawn rightward from `at`, centred on its height, and returns its width.

use hindsight_art::{Align, Canvas, Color, Rect, Vec2, vec2};

use super::theme::*;
use crate::input::{Action, Brand, Device, Glyph, Half, PadButton};

/// The height of every icon.
pub(crate) const SIZE: f32 = 26.0;
const RADIUS: f32 = SIZE / 2.0;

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

pub(crate) fn glyphs_width(all: &[Glyph]) -> f32 {
    all.iter().map(|one| glyph_width(one) + 3.0).sum()
}

pub(crate) fn glyphs(canvas: &mut Canvas, all: &[Glyph], at: Vec2) -> f32 {
    all.iter().fold(0.0, |x, one| x + glyph(canvas, one, at + vec2(x, 0.0)) + 3.0)
}

fn face_button(canvas: &mut Canvas, brand: Brand, button: PadButton, at: Vec2) {
    canvas.circle(at, RADIUS, FAINT);
    canvas.circle(at, RADIUS - 1.5, INK);
    let faces = [PadButton::South, PadButton::East, PadButton::North];
    let place = faces.iter().position(|&face| face == button).unwrap_or(faces.len());
    let (letter, color) = match brand {
        Brand::Xbox => [("A", GREEN), ("B", RED), ("Y", SUN), ("X", BLUE)][place],
        Brand::Nintendo => (["B", "A", "X", "Y"][place], PAPER),
        Brand::PlayStation => {
            match button {
                PadButton::South => [vec2(5.0, 5.0), vec2(5.0, -5.0)]
                    .into_iter()
                    .for_each(|arm| canvas.line(at - arm, at + arm, 2.2, BLUE)),
                PadButton::East => canvas.ring(at, Vec2::splat(6.0), 2.2, RED),
                PadButton::North => {
                    let corners = [vec2(0.0, -6.5), vec2(6.0, 4.0), vec2(-6.0, 4.0)];
                    canvas.stroke_closed(&corners.map(|corner| at + corner), 2.0, GREEN);
                }
                _ => canvas.frame(Rect::between(at - 6.0, at + 6.0), 0.0, 2.0, VIOLET),
            }
            return;
        }
    };
    canvas.text(letter, at, SMALL.color(color).align(Align::Center));
}

/// An arrow centred on `at`, toward a direction of numpad notation; 5 is a dot.
pub(crate) fn arrow(canvas: &mut Canvas, direction: u8, at: Vec2, radius: f32, color: Color) {
    let place = direction.clamp(1, 9) - 1;
    let Some(way) = vec2(f32::from(place % 3) - 1.0, 1.0 - f32::from(place / 3)).try_normalize()
    else {
        return canvas.circle(at, radius * 0.35, color);
    };
    let half = [(0.0, 0.85), (0.0, 0.33), (-0.9, 0.33)];
    let outline = half.into_iter().chain(half.into_iter().rev().map(|(x, y)| (x, -y)));
    let points = [(1.0, 0.0)].into_iter().chain(outline);
    canvas.fill(&points.map(|p| at + way.rotate(p.into()) * radius).collect::<Vec<_>>(), color);
}

pub(crate) fn action_color(action: Action) -> Color {
    match action {
        Action::Light => CYAN,
        Action::Medium => SUN,
        Action::Heavy => RED,
        Action::Special => VIOLET,
        Action::Throw => GREEN,
        _ => PAPER,
    }
}

/// A direction's arrow or a button's initial, centred on `at`.
pub(crate) fn action(canvas: &mut Canvas, action: Action, at: Vec2, is_lit: bool) {
    let color = if is_lit { action_color(action) } else { EDGE };
    if action.is_direction() {
        return arrow(canvas, [8, 2, 4, 6][action as usize], at, RADIUS - 2.0, color);
    }
    canvas.circle(at, RADIUS, INK);
    canvas.circle(at, RADIUS - 1.5, color);
    let style = SMALL.size(16.0).color(INK).align(Align::Center);
    canvas.text(&action.label()[..1], at, style);
}

/// A command in numpad notation, such as `236L` or `[4]6S`: digits as arrows, `LMHS` as buttons,
/// a direction in brackets as held. Anything else is written out.
pub(crate) fn notation(canvas: &mut Canvas, command: &str, at: Vec2) -> f32 {
    let (mut x, mut is_held) = (at.x, false);
    let mut rest = command;
    while let Some(symbol) = rest.chars().next() {
        let center = vec2(x + RADIUS, at.y);
        let word =
            rest.find(|c: char| !c.is_lowercase() && !" ,/+".contains(c)).unwrap_or(rest.len());
        x += match symbol {
            '[' | ']' => {
                is_held = symbol == '[';
                0.0
            }
            '1'..='9' => {
                if is_held {
                    canvas.rounded(Rect::between(center - RADIUS, center + RADIUS), 6.0, GOLD);
                }
                let color = if is_held { INK } else { PAPER };
                arrow(canvas, symbol as u8 - b'0', center, RADIUS - 3.0, color);
                if is_held { SIZE + 2.0 } else { SIZE - 3.0 }
            }
            'L' | 'M' | 'H' | 'S' => {
                let button = Action::ALL[4 + "LMHS".find(symbol).unwrap_or(0)];
                action(canvas, button, center + vec2(1.0, 0.0), true);
                SIZE + 1.0
            }
            _ => {
                canvas.text(&rest[..word.max(symbol.len_utf8())], vec2(x + 2.0, at.y), SMALL) + 4.0
            }
        };
        rest = &rest[word.max(symbol.len_utf8())..];
    }
    x - at.x
}

/// A keyboard with one half lit, or a pad, centred on `at` and about 56 wide.
pub(crate) fn device(canvas: &mut Canvas, device: Device, at: Vec2, color: Color) {
    match device {
        Device::Keys(half) => {
            canvas.frame(Rect::new(at.x - 29.0, at.y - 16.0, 58.0, 32.0), 5.0, 2.0, color);
            for (column, line) in (0..6).flat_map(|column| (0..3).map(move |line| (column, line))) {
                let key = at + vec2(column as f32 * 8.2 - 23.5, line as f32 * 8.0 - 11.0);
                let is_lit = (column < 3) == (half == Half::Left);
                canvas.rect(
                    Rect::between(key, key + 6.0),
                    color.fade(if is_lit { 1.0 } else { 0.25 }),
                );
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
