//! How a control is shown to the player: as it looks on the device in their hands.

use super::navigation::{CHAT_ACTION, CHAT_BUTTON};
use super::{Action, Brand, Control, Controls, Device, Devices, Key, Nav, PadAxis, PadButton};

/// A picture of a control.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Glyph {
    /// A key cap, a bumper or a trigger, with its name.
    Cap(String),
    /// An arrow key, a D-pad or a stick, pointing in a direction of numpad notation.
    Arrow(u8),
    /// One of a pad's four face buttons.
    Face(Brand, PadButton),
}

impl Devices {
    pub(crate) fn glyph(&self, device: Device, control: Control) -> Glyph {
        use {Control::*, PadButton::*};
        let pad = if let Device::Pad(id) = device { self.pad(id) } else { None };
        let brand = pad.map_or(Brand::Xbox, |pad| pad.brand);
        // The names are in the order of `Brand`: Xbox, PlayStation, Nintendo.
        let branded = |names: [&str; 3]| Glyph::Cap(names[brand as usize].into());
        // Linux keeps the kind of control in a code's upper half.
        let number = |code: u32| code & 0xff;
        match control {
            Key(self::Key::Up) | Button(Up) | Plus(PadAxis::LeftY) => Glyph::Arrow(8),
            Key(self::Key::Down) | Button(Down) | Minus(PadAxis::LeftY) => Glyph::Arrow(2),
            Key(self::Key::Left) | Button(Left) | Minus(PadAxis::LeftX) => Glyph::Arrow(4),
            Key(self::Key::Right) | Button(Right) | Plus(PadAxis::LeftX) => Glyph::Arrow(6),
            Key(key) => Glyph::Cap(self.layout().label(key)),
            Button(face @ (South | East | North | West)) => Glyph::Face(brand, face),
            Button(LeftBumper) => branded(["LB", "L1", "L"]),
            Button(RightBumper) => branded(["RB", "R1", "R"]),
            Button(LeftTrigger) => branded(["LT", "L2", "ZL"]),
            Button(RightTrigger) => branded(["RT", "R2", "ZR"]),
            Button(LeftThumb) => branded(["LS", "L3", "LS"]),
            Button(RightThumb) => branded(["RS", "R3", "RS"]),
            Button(Select) => branded(["View", "Share", "-"]),
            Button(Start) => branded(["Menu", "Options", "+"]),
            Button(Raw(code)) => Glyph::Cap(format!("Button {}", number(code))),
            Plus(PadAxis::Raw(code)) => Glyph::Cap(format!("Axis {}+", number(code))),
            Minus(PadAxis::Raw(code)) => Glyph::Cap(format!("Axis {}-", number(code))),
            Plus(PadAxis::RightX) => Glyph::Cap("RS right".into()),
            Minus(PadAxis::RightX) => Glyph::Cap("RS left".into()),
            Plus(PadAxis::RightY) => Glyph::Cap("RS up".into()),
            Minus(PadAxis::RightY) => Glyph::Cap("RS down".into()),
        }
    }

    /// Every control that does `action`.
    pub(crate) fn action_glyphs(
        &self,
        device: Device,
        action: Action,
        controls: &Controls,
    ) -> Vec<Glyph> {
        let mut glyphs = Vec::new();
        // Esc always pauses, though it is in no binding.
        if matches!(device, Device::Keys(_)) && action == Action::Pause {
            glyphs.push(self.glyph(device, Control::Key(Key::Escape)));
        }
        for &control in self.bindings(device, controls).controls(action) {
            glyphs.push(self.glyph(device, control));
        }
        glyphs.dedup();
        glyphs
    }

    /// The first control that does `action`.
    pub(crate) fn action_glyph(
        &self,
        device: Device,
        action: Action,
        controls: &Controls,
    ) -> Glyph {
        let first = self.action_glyphs(device, action, controls).into_iter().next();
        first.unwrap_or_else(|| Glyph::Cap("not set".into()))
    }

    /// The button of a pad that opens the chat.
    pub(crate) fn chat_glyph(&self, pad: Device, controls: &Controls) -> Glyph {
        match self.bindings(pad, controls).controls(CHAT_ACTION) {
            &[unnamed @ Control::Button(PadButton::Raw(_)), ..] => self.glyph(pad, unnamed),
            _ => self.glyph(pad, CHAT_BUTTON),
        }
    }

    /// The control that takes a step in a menu.
    pub(crate) fn nav_glyph(&self, device: Device, nav: Nav, controls: &Controls) -> Glyph {
        let (key, button, action) = match nav {
            Nav::Up => (Key::Up, PadButton::Up, Action::Up),
            Nav::Down => (Key::Down, PadButton::Down, Action::Down),
            Nav::Left => (Key::Left, PadButton::Left, Action::Left),
            Nav::Right => (Key::Right, PadButton::Right, Action::Right),
            Nav::Confirm => (Key::Enter, PadButton::South, Action::Light),
            Nav::Back => (Key::Escape, PadButton::East, Action::Medium),
            Nav::Extra => (Key::Tab, PadButton::North, Action::Heavy),
        };
        let control = match (device, self.bindings(device, controls).controls(action)) {
            (Device::Keys(_), _) => Control::Key(key),
            // A stick with no mapping has only the buttons that the player bound.
            (_, &[unnamed @ Control::Button(PadButton::Raw(_)), ..]) => unnamed,
            _ => Control::Button(button),
        };
        self.glyph(device, control)
    }
}
