//! The colours and type of the interface, which build on the HUD's.

pub(crate) use hindsight_art::theme::{BLUE, CYAN, GOLD, INK, PAPER, RED};
use hindsight_art::{Align, Color, Font, TextStyle};

pub(crate) const NIGHT: Color = Color::hex(0x1d1846);
pub(crate) const DUSK: Color = Color::hex(0x6a2c68);
pub(crate) const PANEL: Color = Color::hex(0x1b1533).fade(0.96);
pub(crate) const SLAB: Color = Color::hex(0x2e2552);
pub(crate) const EDGE: Color = Color::hex(0x5d4f94);
pub(crate) const MUTED: Color = Color::hex(0xbcb0dc);
pub(crate) const FAINT: Color = Color::hex(0x7d70a6);
pub(crate) const SUN: Color = Color::hex(0xffe070);
pub(crate) const GREEN: Color = Color::hex(0x5fe39a);
pub(crate) const VIOLET: Color = Color::hex(0xb57bff);

/// Player 1 and player 2.
pub(crate) const SIDES: [Color; 2] = [RED, BLUE];

/// How far panels lean: their top is this share of their height to the right of their bottom.
pub(crate) const LEAN: f32 = 0.24;

pub(crate) const DISPLAY: TextStyle =
    TextStyle::new(Font::BoldItalic, 60.0).gradient(SUN, GOLD).outline(5.0, INK);
pub(crate) const HEADING: TextStyle =
    TextStyle::new(Font::BoldItalic, 40.0).color(PAPER).outline(3.5, INK);
pub(crate) const LABEL: TextStyle = TextStyle::new(Font::BoldItalic, 22.0).color(PAPER);
pub(crate) const CENTERED: TextStyle = LABEL.align(Align::Center);
pub(crate) const BODY: TextStyle = TextStyle::new(Font::Regular, 19.0).color(MUTED);
pub(crate) const STRONG: TextStyle = TextStyle::new(Font::Bold, 19.0).color(PAPER);
pub(crate) const SMALL: TextStyle = TextStyle::new(Font::Bold, 15.0).color(MUTED);
/// Small capitals over a group of things.
pub(crate) const CAPTION: TextStyle =
    TextStyle::new(Font::BoldItalic, 15.0).color(GOLD).spacing(0.12);
