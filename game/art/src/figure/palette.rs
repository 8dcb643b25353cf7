//! Looks up the colours that a look's shapes name.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use hindsight_data::look::{Look, Palette};

use crate::Color;
use crate::convert::color;

/// What a lit tone is multiplied by, where the palette gives no shaded one. It makes shadows a
/// little violet.
const DEFAULT_SHADE: Color = Color::hex(0xb4a0c4);
const SHADE_SUFFIX: &str = "_shade";
/// How many palettes each fighter has.
pub(crate) const PALETTES: usize = 4;
/// These keep their colours in a palette that is made by shifting hues.
const UNSHIFTED: [&str; 4] = ["skin", "ink", "mouth", "white"];

/// A material's colour in the light and in shadow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub(super) lit: Color,
    pub(super) shade: Color,
}

/// A fighter's palettes, with the generic ones to fall back on.
pub(super) struct Palettes<'a> {
    pub(super) own: &'a Look,
    pub(super) generic: &'a Look,
}

impl Palettes<'_> {
    /// A material's lit tone in each palette.
    pub(super) fn colors(&self, name: &str) -> [Color; PALETTES] {
        self.tones(name).map(|tone| tone.lit)
    }

    /// A material in each palette.
    pub(super) fn tones(&self, name: &str) -> [Tone; PALETTES] {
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
        let first = find(name, &[&own.palette, &generic.palette]);
        let later = |palette: &Palette, turns: f32| {
            if !palette.is_empty() {
                find(name, &[palette, &own.palette, &generic.palette])
            } else if UNSHIFTED.contains(&name) {
                first
            } else {
                Tone { lit: shift_hue(first.lit, turns), shade: shift_hue(first.shade, turns) }
            }
        };
        [
            first,
            find(name, &[second, &own.palette, &generic.second_palette, &generic.palette]),
            later(&own.third_palette, 0.3),
            later(&own.fourth_palette, -0.2),
        ]
    }
}

/// Turns a colour round the colour wheel, whose axis is the line of greys.
fn shift_hue(color: Color, turns: f32) -> Color {
    let [red, green, blue, alpha] = color.bytes().map(f32::from);
    let opacity = alpha / 255.0;
    let rotation = Quat::from_axis_angle(Vec3::ONE.normalize(), turns * TAU);
    let shifted = rotation * Vec3::new(red, green, blue) / opacity.max(f32::EPSILON);
    let [red, green, blue] = shifted.to_array().map(|channel| channel as u8);
    Color::hex(u32::from_be_bytes([0, red, green, blue])).fade(opacity)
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
