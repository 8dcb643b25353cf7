//! The colours and text styles of the interface, which build on the HUD's.

pub(crate) use hindsight_art::theme::{BLUE, CYAN, GOLD, INK, PAPER, RED};
use hindsight_art::{Align, Color, Font, TextStyle};

/// The top of the sky, and plain backgrounds.
pub(crate) const NIGHT: Color = Color::hex(0x1d1846);
/// The bottom of the sky.
pub(crate) const DUSK: Color = Color::hex(0x6a2c68);
pub(crate) const PANEL: Color = Color::hex(0x1b1533);
/// A button or a cell that is not chosen.
pub(crate) const SURFACE: Color = Color::hex(0x2e2552);
/// Borders, and the empty part of a bar.
pub(crate) const EDGE: Color = Color::hex(0x5d4f94);
/// Secondary text.
pub(crate) const MUTED: Color = Color::hex(0xbcb0dc);
/// Disabled text and placeholders.
pub(crate) const FAINT: Color = Color::hex(0x7d70a6);
pub(crate) const SUN: Color = Color::hex(0xffe070);
pub(crate) const GREEN: Color = Color::hex(0x5fe39a);
pub(crate) const VIOLET: Color = Color::hex(0xb57bff);

/// Player 1 and player 2.
pub(crate) const SIDES: [Color; 2] = [RED, BLUE];

/// How far panels lean: their top is this share of their height to the right of their bottom.
pub(crate) const LEAN: f32 = 0.24;

pub(crate) const DISPLAY: TextStyle =
    TextStyle::new(Font::Display, 60.0).gradient(SUN, GOLD).outline(5.0, INK);
/// The title of a dialog.
pub(crate) const DIALOG_TITLE: TextStyle = DISPLAY.size(34.0).outline(3.0, INK);
pub(crate) const HEADING: TextStyle =
    TextStyle::new(Font::Display, 46.0).color(PAPER).outline(3.5, INK);
pub(crate) const LABEL: TextStyle = TextStyle::new(Font::BoldItalic, 22.0).color(PAPER);
pub(crate) const CENTERED: TextStyle = LABEL.align(Align::Center);
pub(crate) const BODY: TextStyle = TextStyle::new(Font::Regular, 19.0).color(MUTED);
pub(crate) const STRONG: TextStyle = TextStyle::new(Font::Bold, 19.0).color(PAPER);
pub(crate) const SMALL: TextStyle = TextStyle::new(Font::Bold, 15.0).color(MUTED);
/// Small capitals over a group of things.
pub(crate) const CAPTION: TextStyle =
    TextStyle::new(Font::BoldItalic, 15.0).color(GOLD).spacing(0.12);

/// The colour of a frame advantage: green for plus, red for minus.
pub(crate) fn advantage_color(frames: i32) -> Color {
    match frames {
        ..0 => RED,
        0 => PAPER,
        1.. => GREEN,
    }
}
