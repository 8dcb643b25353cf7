//! The typefaces, and their glyphs as polygons.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use ttf_parser::{Face, GlyphId};

use super::outline::Outline;
use super::polygon::Polygon;
use super::system_fonts::{self, Lookup, Request};

/// A typeface: a weight of Noto Sans, or the display face. A character that Noto Sans lacks is drawn
/// from the system's fonts.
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
/// The room kept for a glyph that is being searched for, in ems. Most turn out to be square.
const SEARCHING_ADVANCE: f32 = 1.0;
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
    /// A glyph of one of the system's fonts.
    System(Request),
}

impl Font {
    fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    /// The glyph for a character, and its advance in ems. A character that every font lacks becomes
    /// a box, and an invisible one has no glyph.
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
            None => {
                let request = Request { character, is_bold: self != Font::Regular };
                match system_fonts::look_up(request) {
                    Lookup::Found(glyph) => return Some((Glyph::System(request), glyph.advance)),
                    Lookup::Searching => return Some((Glyph::System(request), SEARCHING_ADVANCE)),
                    Lookup::Missing => GlyphId(0),
                }
            }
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
    /// `None` while the system's fonts are being searched for the glyph.
    pub(super) fn get(&mut self, glyph: Glyph, pixels_per_em: f32) -> Option<&Polygon> {
        if self.0.len() >= MAX_CACHED_GLYPHS {
            self.0.clear();
        }
        let detail = pixels_per_em.log2().ceil().clamp(MIN_DETAIL, MAX_DETAIL) as u8;
        let entry = match self.0.entry((glyph, detail)) {
            Entry::Occupied(entry) => return Some(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let tolerance = TOLERANCE_PIXELS / f32::from(1u16 << detail);
        Some(entry.insert(match glyph {
            Glyph::Outline(font, id) => {
                Outline::read(font.face(), GlyphId(id)).unwrap_or_default().polygon(tolerance)
            }
            Glyph::Arrow(turns) => arrow(turns),
            Glyph::System(request) => match system_fonts::look_up(request) {
                Lookup::Found(glyph) => glyph.outline.polygon(tolerance),
                Lookup::Searching | Lookup::Missing => return None,
            },
        }))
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
