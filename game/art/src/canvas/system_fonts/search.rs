//! Finds the best of the installed fonts for a character.

use fontdb::{Database, FaceInfo, ID, Style};
use ttf_parser::{Face, Tag};

use super::{Request, SystemGlyph};
use crate::canvas::outline::Outline;

/// How the names of each system's sans-serif families begin, best first. Japanese comes before
/// Chinese and Korean, which draw some shared characters differently.
const PREFERRED_FAMILIES: [&str; 12] = [
    "Noto Sans CJK JP",
    "Noto Sans",
    "Source Han Sans",
    "Segoe UI",
    "Yu Gothic",
    "Meiryo",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Hiragino Sans",
    "PingFang",
    "Apple SD Gothic Neo",
    "DejaVu Sans",
];
/// macOS has this for every character, and its glyphs are boxes.
const PLACEHOLDER_FONT: &str = "LastResort";

pub(super) struct InstalledFonts {
    database: Database,
    /// The faces for regular text and for bold, best first.
    ranked: [Vec<ID>; 2],
}

impl InstalledFonts {
    pub(super) fn find() -> InstalledFonts {
        let mut database = Database::new();
        if cfg!(test) {
            database.load_fonts_dir("tests/fonts");
        } else {
            database.load_system_fonts();
        }
        InstalledFonts::rank(database)
    }

    pub(super) fn rank(database: Database) -> InstalledFonts {
        let ranked = [false, true].map(|is_bold| {
            let is_real = |face: &&FaceInfo| !face.post_script_name.contains(PLACEHOLDER_FONT);
            let mut faces: Vec<&FaceInfo> = database.faces().filter(is_real).collect();
            faces.sort_by_cached_key(|face| {
                let is_of = |family| face.families.iter().any(|(name, _)| name.starts_with(family));
                let family = PREFERRED_FAMILIES.into_iter().position(is_of).unwrap_or(usize::MAX);
                let weight_gap = face.weight.0.abs_diff(weight(is_bold));
                // The name settles ties, so that the order of a folder's files does not.
                (family, face.style != Style::Normal, weight_gap, &face.post_script_name)
            });
            faces.into_iter().map(|face| face.id).collect()
        });
        InstalledFonts { database, ranked }
    }

    /// The glyph for each request, if any font has it.
    pub(super) fn glyphs(&self, requests: &[Request]) -> Vec<Option<SystemGlyph>> {
        let mut glyphs: Vec<Option<SystemGlyph>> = requests.iter().map(|_| None).collect();
        for is_bold in [false, true] {
            let mut wanted: Vec<usize> =
                (0..requests.len()).filter(|&index| requests[index].is_bold == is_bold).collect();
            for &id in &self.ranked[usize::from(is_bold)] {
                if wanted.is_empty() {
                    break;
                }
                self.database.with_face_data(id, |bytes, number| {
                    let Some(face) = open(bytes, number, is_bold) else { return };
                    wanted.retain(|&index| {
                        glyphs[index] = read_glyph(&face, requests[index].character);
                        glyphs[index].is_none()
                    });
                });
            }
        }
        glyphs
    }
}

fn weight(is_bold: bool) -> u16 {
    if is_bold { fontdb::Weight::BOLD.0 } else { fontdb::Weight::NORMAL.0 }
}

fn open(bytes: &[u8], number: u32, is_bold: bool) -> Option<Face<'_>> {
    // Apple's emoji are pictures, over outlines that show nothing.
    let mut face = Face::parse(bytes, number).ok().filter(|face| face.tables().sbix.is_none())?;
    // A variable font may start at its thinnest.
    face.set_variation(Tag::from_bytes(b"wght"), weight(is_bold).into());
    Some(face)
}

fn read_glyph(face: &Face, character: char) -> Option<SystemGlyph> {
    let id = face.glyph_index(character).filter(|id| id.0 != 0)?;
    let outline = Outline::read(face, id).or(character.is_whitespace().then(Outline::default))?;
    let advance = f32::from(face.glyph_hor_advance(id)?) / f32::from(face.units_per_em());
    Some(SystemGlyph { outline, advance })
}
