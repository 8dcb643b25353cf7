//! The colours of the HUD, for menus to match.

use crate::{Color, Font, TextStyle};

/// Outlines, and the darkest tone of anything.
pub const INK: Color = Color::hex(0x120d20);
/// Empty bars and badges.
pub(crate) const SLATE: Color = Color::hex(0x2c2546);
/// Borders and plain text.
pub const PAPER: Color = Color::hex(0xf6f0ff);
/// Text that matters less.
pub(crate) const MIST: Color = Color::hex(0xcfc4e6);
/// The top of a gold gradient.
pub(crate) const CREAM: Color = Color::hex(0xfff2a8);
/// Health, wins and combos.
pub const GOLD: Color = Color::hex(0xffc232);
/// The bottom of a gold gradient.
pub(crate) const AMBER: Color = Color::hex(0xff8c1e);
/// Damage and danger.
pub const RED: Color = Color::hex(0xf0383c);
/// Meter that is still filling.
pub const BLUE: Color = Color::hex(0x3f86f0);
/// Full meter, the moves that spend it, and blocks.
pub const CYAN: Color = Color::hex(0x6ceaff);
/// Counter hits.
pub(crate) const PINK: Color = Color::hex(0xff4f9a);
/// Throw breaks and reversals.
pub(crate) const MINT: Color = Color::hex(0x7dffb8);

/// Parries.
pub(crate) const LIME: Color = Color::hex(0xc8ff5a);
/// Rewinds, and nothing else.
pub(crate) const VIOLET: Color = Color::hex(0xb98cff);

/// Slanted, outlined lettering that reads over any stage.
pub(crate) const fn lettering(size: f32) -> TextStyle {
    outlined(Font::Display, size)
}

/// The same in a plainer face, for small labels and for players' names, which keep their case.
pub(crate) const fn label(size: f32) -> TextStyle {
    outlined(Font::BoldItalic, size)
}

const fn outlined(font: Font, size: f32) -> TextStyle {
    let outline_width = 1.4 + size * 0.055;
    TextStyle::new(font, size).color(PAPER).outline(outline_width, INK)
}
