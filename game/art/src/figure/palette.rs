//! Looks up the colours that a look's shapes name.

use hindsight_data::look::{Look, Palette};

use crate::Color;
use crate::convert::color;

/// What a lit tone is multiplied by, where the palette gives no shaded one. It makes shadows a
/// little violet.
const DEFAULT_SHADE: Color = Color::hex(0xb4a0c4);
const SHADE_SUFFIX: &str = "_shade";

/// A material's colour in the light and in shadow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub(super) lit: Color,
    pub(super) shade: Color,
}

/// A fighter's two palettes, with the generic ones to fall back on.
pub(super) struct Palettes<'a> {
    pub(super) own: &'a Look,
    pub(super) generic: &'a Look,
}

impl Palettes<'_> {
    /// A material in the first palette and the second.
    pub(super) fn tones(&self, name: &str) -> [Tone; 2] {
        // A shape may be coloured `skin_shade`. Going through `skin` keeps that right in a palette
        // that changes `skin` and gives it no shaded tone.
        if let Some(material) = name.strip_suffix(SHADE_SUFFIX)
            && !material.ends_with(SHADE_SUFFIX)
        {
            let darker =
                |tone: Tone| Tone { lit: tone.shade, shade: tone.shade.lit_by(DEFAULT_SHADE) };
            return self.tones(material).map(darker);
        }
        let Self { own, generic } = self;
        // A fighter with no second palette must still differ from its opponent in a mirror match.
        let second = if own.second_palette.is_empty() {
            &generic.second_palette
        } else {
            &own.second_palette
        };
        [
            find(name, &[&own.palette, &generic.palette]),
            find(name, &[second, &own.palette, &generic.second_palette, &generic.palette]),
        ]
    }
}

/// The material from the first of the palettes that has it, or else white.
fn find(name: &str, palettes: &[&Palette]) -> Tone {
    for palette in palettes {
        let Some(&lit) = palette.get(name) else { continue };
        let lit = color(lit);
        let shade = match palette.get(&format!("{name}{SHADE_SUFFIX}")) {
            Some(&shade) => color(shade),
            None => lit.lit_by(DEFAULT_SHADE),
        };
        return Tone { lit, shade };
    }
    Tone { lit: Color::WHITE, shade: DEFAULT_SHADE }
}
