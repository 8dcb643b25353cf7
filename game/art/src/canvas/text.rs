//! Measuring, fitting and drawing lines of text.

use glam::{Affine2, Vec2, vec2};

use super::font::{CAP_HEIGHT, Font, Glyph};
use super::{Canvas, Color, Paint, Polygon};

/// A line stops after this many characters, more than fit on any screen.
const MAX_LINE_CHARS: usize = 1024;
/// Text that is too wide shrinks to this share of its size, and then loses its end.
const MIN_FIT_SCALE: f32 = 0.7;

/// Text smaller than this many pixels is moved to a whole row of pixels, where it is crisper.
const SNAP_BELOW_PIXELS: f32 = 32.0;
const ELLIPSIS: &str = "…";

/// Which part of a line is at the given x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// The point is where the text begins.
    Left,
    /// The text is centred on the point.
    Center,
    /// The point is where the text ends.
    Right,
}

/// How text looks. It starts white and left-aligned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    font: Font,
    size: f32,
    colors: [Color; 2],
    align: Align,
    outline: Option<(f32, Color)>,
    spacing: f32,
    max_width: f32,
}

impl TextStyle {
    /// `size` is the em, in units: capitals are 0.71 of it. Any size is sharp, and it may be animated.
    pub const fn new(font: Font, size: f32) -> Self {
        let colors = [Color::WHITE; 2];
        Self {
            font,
            size,
            colors,
            align: Align::Left,
            outline: None,
            spacing: 0.0,
            max_width: f32::INFINITY,
        }
    }

    /// In another size.
    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// In one colour.
    pub const fn color(self, color: Color) -> Self {
        self.gradient(color, color)
    }

    /// In one colour at the top of the capitals and another at the baseline.
    pub const fn gradient(self, top: Color, bottom: Color) -> Self {
        Self { colors: [top, bottom], ..self }
    }

    /// With another alignment.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// With a line of this width around each letter. It triples the triangles.
    pub const fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// With this many ems added between letters.
    pub const fn spacing(self, ems: f32) -> Self {
        Self { spacing: ems, ..self }
    }

    /// Never wider than this: longer text shrinks a little, and then ends in an ellipsis.
    pub const fn fit(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    /// How wide the text is drawn.
    pub fn measure(&self, text: &str) -> f32 {
        self.lay_out(text).width
    }

    /// Breaks text into lines no wider than `width`: at newlines, at spaces, and inside a word that is
    /// too long by itself.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut rest = paragraph.trim_end();
            while let Some(overflow) = self.overflow(rest, width / self.size) {
                let end = line_break(rest, overflow);
                lines.push(rest[..end].trim_end());
                rest = rest[end..].trim_start();
            }
            lines.push(rest);
        }
        lines
    }

    /// The offset of the first character, other than the very first, that ends past `ems`.
    fn overflow(&self, text: &str, ems: f32) -> Option<usize> {
        let mut x = -self.spacing;
        text.char_indices().find_map(|(offset, character)| {
            x += self.font.glyph(character).map_or(0.0, |(_, advance)| advance + self.spacing);
            (x > ems && offset > 0).then_some(offset)
        })
    }

    /// Each glyph of `text` and then of `suffix`, with its advance in ems.
    fn glyphs<'a>(&'a self, text: &'a str, suffix: &'a str) -> impl Iterator<Item = (Glyph, f32)> {
        let characters = text.chars().take(MAX_LINE_CHARS).chain(suffix.chars());
        characters.filter_map(|character| self.font.glyph(character))
    }

    fn width_in_ems(&self, text: &str, suffix: &str) -> f32 {
        let total: f32 = self.glyphs(text, suffix).map(|(_, advance)| advance + self.spacing).sum();
        // No spacing follows the last glyph.
        (total - self.spacing).max(0.0)
    }

    fn lay_out<'a>(&self, text: &'a str) -> FittedLine<'a> {
        let ems = self.width_in_ems(text, "");
        let size = self.size.min(self.max_width / ems.max(f32::EPSILON));
        if size >= self.size * MIN_FIT_SCALE {
            return FittedLine { text, suffix: "", size, width: ems * size };
        }
        let size = self.size * MIN_FIT_SCALE;
        let room = self.max_width / size - self.width_in_ems(ELLIPSIS, "") - self.spacing;
        let text = &text[..self.overflow(text, room).unwrap_or(text.len())];
        FittedLine { text, suffix: ELLIPSIS, size, width: self.width_in_ems(text, ELLIPSIS) * size }
    }
}

/// Where to end a line whose first character that does not fit is at the offset `overflow`.
fn line_break(text: &str, overflow: usize) -> usize {
    if text[overflow..].starts_with(' ') {
        return overflow;
    }
    match text[..overflow].rfind(' ') {
        // Breaking in the indentation would give an empty line.
        Some(space) if !text[..space].trim().is_empty() => space,
        _ => overflow,
    }
}

/// A line of text, shrunk and cut to fit its style's width.
struct FittedLine<'a> {
    text: &'a str,
    /// An ellipsis if the text was cut, and otherwise empty.
    suffix: &'static str,
    size: f32,
    width: f32,
}

impl Canvas {
    /// Draws one line, with the middle of its capitals at the height `at.y`, and returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let line = style.lay_out(text);
        let before = match style.align {
            Align::Left => 0.0,
            Align::Center => line.width / 2.0,
            Align::Right => line.width,
        };
        let mut start = at + vec2(-before, CAP_HEIGHT * line.size / 2.0);
        if line.size * self.pixels_per_unit() < SNAP_BELOW_PIXELS {
            let pixel = self.to_pixels(start);
            start = self.from_pixels(vec2(pixel.x, pixel.y.round()));
        }
        self.note_text(text, [start, start + vec2(line.width, -CAP_HEIGHT * line.size)]);
        self.placed(start, line.size, |canvas| {
            if let Some((width, color)) = style.outline {
                canvas.for_each_glyph(&line, &style, |canvas, glyph| {
                    canvas.outline_contours(&glyph.points, &glyph.ends, width / line.size, color);
                });
            }
            let [top, bottom] = style.colors;
            let paint = if top == bottom {
                top.into()
            } else {
                Paint::vertical(-CAP_HEIGHT, top, 0.0, bottom)
            };
            canvas.for_each_glyph(&line, &style, |canvas, glyph| canvas.polygon(glyph, paint));
        });
        line.width
    }

    fn for_each_glyph(
        &mut self,
        line: &FittedLine,
        style: &TextStyle,
        draw: impl Fn(&mut Self, &Polygon),
    ) {
        let mut cache = std::mem::take(&mut self.glyphs);
        let pixels_per_em = self.pixels_per_unit();
        let mut x = 0.0;
        for (glyph, advance) in style.glyphs(line.text, line.suffix) {
            if let Some(polygon) = cache.get(glyph, pixels_per_em) {
                self.transformed(Affine2::from_translation(vec2(x, 0.0)), |canvas| {
                    draw(canvas, polygon)
                });
            }
            x += advance + style.spacing;
        }
        self.glyphs = cache;
    }
}
