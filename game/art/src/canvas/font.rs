//! The typefaces, and their glyphs as polygons.

use std::collections::HashMap;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::polygon::{Polygon, Triangulator, contours, signed_area};
use crate::curve::bezier;

/// A typeface: a weight of Noto Sans, or the display face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Font {
    /// For running text.
    Regular,
    /// For labels.
    Bold,
    /// For menus and names.
    BoldItalic,
    /// Bangers, for call-outs, banners, counts and headings. It has only capitals, and is hard to
    /// read under a size of 18. A character that it lacks is drawn in [`Font::BoldItalic`].
    Display,
}

const DISPLAY_TTF: &[u8] = include_bytes!("../../fonts/Bangers-Regular.ttf");
/// The display face's letters almost touch, so this many ems are added to make room for outlines.
const DISPLAY_TRACKING: f32 = 0.035;

static FACES: LazyLock<[Face<'static>; 4]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::BOLD_ITALIC_TTF, DISPLAY_TTF]
        .map(|bytes| Face::parse(bytes, 0).expect("the embedded fonts are valid"))
});

/// The height of a capital letter, in ems.
pub(super) const CAP_HEIGHT: f32 = 0.714;

/// The width of an arrow with its margins, in ems.
const ARROW_ADVANCE: f32 = 0.9;
/// The cache is emptied at this many glyphs, so no text can make it grow without end.
const MAX_CACHED_GLYPHS: usize = 4096;
/// A glyph's level of detail n suits sizes up to 2ⁿ pixels: from 16 to 1024.
const MIN_DETAIL: f32 = 4.0;
const MAX_DETAIL: f32 = 10.0;
/// How far a flattened curve may be from the true one, in pixels.
const TOLERANCE_PIXELS: f32 = 0.25;

/// What a character is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Glyph {
    /// A glyph of the font, by its id.
    Outline(Font, u16),
    /// Noto Sans has no arrows. The number counts quarter turns clockwise from right.
    Arrow(u8),
}

impl Font {
    fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    /// The glyph for a character, and its advance in ems. A character that the font lacks becomes a
    /// box, and an invisible one has no glyph.
    pub(super) fn glyph(self, character: char) -> Option<(Glyph, f32)> {
        let character = if matches!(character, '\t' | '\n') { ' ' } else { character };
        if is_invisible(character) {
            return None;
        }
        if let Some(turns) = "→↓←↑".chars().position(|arrow| arrow == character) {
            return Some((Glyph::Arrow(turns as u8), ARROW_ADVANCE));
        }
        let face = self.face();
        let glyph = match face.glyph_index(character) {
            Some(glyph) => glyph,
            None if self == Font::Display => return Font::BoldItalic.glyph(character),
            None => GlyphId(0),
        };
        let tracking = if self == Font::Display { DISPLAY_TRACKING } else { 0.0 };
        let advance =
            f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(face.units_per_em());
        Some((Glyph::Outline(self, glyph.0), advance + tracking))
    }
}

/// Glyphs as polygons one em large, with y down from the baseline, in a few levels of detail.
#[derive(Default)]
pub(super) struct GlyphCache(HashMap<(Glyph, u8), Polygon>);

impl GlyphCache {
    pub(super) fn get(&mut self, glyph: Glyph, pixels_per_em: f32) -> &Polygon {
        if self.0.len() >= MAX_CACHED_GLYPHS {
            self.0.clear();
        }
        let detail = pixels_per_em.log2().ceil().clamp(MIN_DETAIL, MAX_DETAIL) as u8;
        self.0.entry((glyph, detail)).or_insert_with(|| match glyph {
            Glyph::Outline(font, id) => {
                flatten(font.face(), GlyphId(id), TOLERANCE_PIXELS / f32::from(1u16 << detail))
            }
            Glyph::Arrow(turns) => arrow(turns),
        })
    }
}

fn is_invisible(character: char) -> bool {
    match character {
        // Zero-width characters, separators and marks of direction.
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => true,
        // Variation selectors and the byte order mark.
        '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => true,
        _ => character.is_control(),
    }
}

fn arrow(turns: u8) -> Polygon {
    // One side of an arrow that points right: the tail, the end of the shaft, and the barb.
    let side = [vec2(-0.36, 0.06), vec2(0.04, 0.06), vec2(0.04, 0.24)];
    let tip = vec2(0.38, 0.0);
    let other_side = side.into_iter().rev().map(|point| vec2(point.x, -point.y));
    let points = side.into_iter().chain([tip]).chain(other_side);
    let turn = Vec2::from_angle(f32::from(turns) * std::f32::consts::FRAC_PI_2);
    let center = vec2(ARROW_ADVANCE / 2.0, -CAP_HEIGHT / 2.0);
    Polygon::new(points.map(|point| turn.rotate(point) + center).collect())
}

/// Triangulates a glyph. A contour that winds against the glyph as a whole is a hole.
fn flatten(face: &Face, glyph: GlyphId, tolerance: f32) -> Polygon {
    let scale = vec2(1.0, -1.0) / f32::from(face.units_per_em());
    let mut flattener = Flattener { scale, tolerance, points: Vec::new(), ends: Vec::new() };
    face.outline_glyph(glyph, &mut flattener);
    let rings: Vec<&[Vec2]> =
        contours(&flattener.ends).map(|contour| &flattener.points[contour]).collect();
    let filled: f32 = rings.iter().map(|ring| signed_area(ring)).sum();
    let (solids, holes): (Vec<&[Vec2]>, Vec<_>) =
        rings.iter().partition(|ring| signed_area(ring) * filled > 0.0);

    let mut polygon = Polygon::default();
    let mut triangulator = Triangulator::default();
    // In a letter such as ®, a hole is inside two solids, and belongs to the smaller.
    let owner = |hole: &[Vec2]| {
        let around = solids.iter().filter(|solid| encloses(solid, hole[0]));
        around.min_by(|a, b| signed_area(a).abs().total_cmp(&signed_area(b).abs())).copied()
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
        let triangles = triangulator.triangulate(&polygon.points[start..], &hole_starts);
        polygon.triangles.extend(triangles.iter().map(|corner| corner + start as u16));
    }
    polygon
}

/// The even-odd rule: a ray from a point inside crosses an odd number of sides.
fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides.filter(crossed).count() % 2 == 1
}

/// Turns a glyph's curves into straight segments.
struct Flattener {
    scale: Vec2,
    tolerance: f32,
    points: Vec<Vec2>,
    ends: Vec<usize>,
}

impl OutlineBuilder for Flattener {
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
        self.points.extend(along.map(|t| bezier(from, control, to, t)));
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
