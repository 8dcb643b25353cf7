//! The typefaces, and their letters as polygons.

use std::collections::HashMap;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::polygon::{Polygon, Triangulator, contours, winding};

/// A weight of Noto Sans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Font {
    /// For running text.
    Regular,
    /// For labels.
    Bold,
    /// For titles and call-outs.
    BoldItalic,
}

static FACES: LazyLock<[Face<'static>; 3]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::BOLD_ITALIC_TTF]
        .map(|bytes| Face::parse(bytes, 0).expect("the embedded fonts are valid"))
});

/// The height of a capital letter, in ems.
pub(super) const CAP_HEIGHT: f32 = 0.714;

/// What a character is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Letter {
    Glyph(Font, u16),
    /// Noto Sans has no arrows. The number counts quarter turns clockwise from right.
    Arrow(u8),
}

impl Font {
    fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    /// The letter for a character and its width in ems. One that the font lacks becomes a box, and
    /// one that only steers other text becomes nothing.
    pub(super) fn letter(self, character: char) -> Option<(Letter, f32)> {
        let character = match character {
            '\t' | '\n' => ' ',
            '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => {
                return None;
            }
            '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
            _ if character.is_control() => return None,
            _ => character,
        };
        if let Some(turns) = "→↓←↑".chars().position(|arrow| arrow == character) {
            return Some((Letter::Arrow(turns as u8), 0.9));
        }
        let face = self.face();
        let glyph = face.glyph_index(character).unwrap_or(GlyphId(0));
        let advance =
            f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(face.units_per_em());
        Some((Letter::Glyph(self, glyph.0), advance))
    }
}

/// Letters as polygons one em large, with y down from the baseline, in a few levels of detail.
#[derive(Default)]
pub(super) struct Glyphs(HashMap<(Letter, u8), Polygon>);

impl Glyphs {
    /// The cache starts again past this many, so no text can make it grow without end.
    const MOST: usize = 4096;

    pub(super) fn get(&mut self, letter: Letter, pixels_per_em: f32) -> &Polygon {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        let detail = pixels_per_em.log2().ceil().clamp(4.0, 10.0) as u8;
        self.0.entry((letter, detail)).or_insert_with(|| match letter {
            Letter::Glyph(font, glyph) => {
                flatten(font.face(), GlyphId(glyph), 0.25 / f32::from(1u16 << detail))
            }
            Letter::Arrow(turns) => arrow(turns),
        })
    }
}

fn arrow(turns: u8) -> Polygon {
    let half = [vec2(-0.36, 0.06), vec2(0.04, 0.06), vec2(0.04, 0.24)];
    let points = half
        .into_iter()
        .chain([vec2(0.38, 0.0)])
        .chain(half.into_iter().rev().map(|p| vec2(p.x, -p.y)));
    let turn = Vec2::from_angle(f32::from(turns) * std::f32::consts::FRAC_PI_2);
    Polygon::new(points.map(|point| turn.rotate(point) + vec2(0.45, -CAP_HEIGHT / 2.0)).collect())
}

fn flatten(face: &Face, glyph: GlyphId, tolerance: f32) -> Polygon {
    let scale = vec2(1.0, -1.0) / f32::from(face.units_per_em());
    let mut pen = Pen { scale, tolerance, points: Vec::new(), ends: Vec::new() };
    face.outline_glyph(glyph, &mut pen);
    let rings: Vec<&[Vec2]> = contours(&pen.ends).map(|contour| &pen.points[contour]).collect();
    let filled: f32 = rings.iter().map(|ring| winding(ring)).sum();
    let (solids, holes): (Vec<&[Vec2]>, Vec<_>) =
        rings.iter().partition(|ring| winding(ring) * filled > 0.0);

    let mut polygon = Polygon::default();
    let mut triangulator = Triangulator::default();
    // In a letter such as ®, a hole is inside two solids, and belongs to the smaller.
    let owner = |hole: &[Vec2]| {
        let around = solids.iter().filter(|solid| encloses(solid, hole[0]));
        around.min_by(|a, b| winding(a).abs().total_cmp(&winding(b).abs())).copied()
    };
    for &solid in &solids {
        let start = polygon.points.len();
        let mut hole_starts = Vec::new();
        polygon.points.extend(solid);
        polygon.ends.push(polygon.points.len());
        for hole in holes.iter().filter(|hole| owner(hole) == Some(solid)) {
            hole_starts.push((polygon.points.len() - start) as u16);
            polygon.points.extend(*hole);
            polygon.ends.push(polygon.points.len());
        }
        let triangles = triangulator.cut(&polygon.points[start..], &hole_starts);
        polygon.triangles.extend(triangles.iter().map(|corner| corner + start as u16));
    }
    polygon
}

fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides.filter(crossed).count() % 2 == 1
}

/// Turns a glyph's curves into straight sides.
struct Pen {
    scale: Vec2,
    tolerance: f32,
    points: Vec<Vec2>,
    ends: Vec<usize>,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.points.push(vec2(x, y) * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let point = vec2(x, y) * self.scale;
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (vec2(x1, y1) * self.scale, vec2(x, y) * self.scale);
        let from = self.points.last().copied().unwrap_or(control);
        let bulge = (from + to - control * 2.0).length() / 4.0;
        let steps = (bulge / self.tolerance).sqrt().ceil().max(1.0) as usize;
        let along = (1..steps).map(|step| step as f32 / steps as f32);
        self.points.extend(along.map(|t| from.lerp(control, t).lerp(control.lerp(to, t), t)));
        self.points.push(to);
    }

    // TrueType outlines have no cubic curves.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.points.len() > start + 1 && self.points.last() == self.points.get(start) {
            self.points.pop();
        }
        self.ends.push(self.points.len());
    }
}
