//! The keyboard and the mouse, as macroquad reports them.
//!
//! They come through an input subscriber, which keeps every event in order. Asking which keys are
//! down would miss a tap that began and ended within one frame.

use hindsight_art::{Canvas, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::desktop::Desktop;
use crate::input::{Key, Mods, Raw};
use crate::ui;

pub(super) struct Events {
    subscriber: usize,
}

impl Events {
    pub(super) fn subscribe() -> Events {
        Events { subscriber: register_input_subscriber() }
    }

    /// Everything since the last frame.
    pub(super) fn take(&mut self, canvas: &Canvas, desktop: &mut Desktop) -> Vec<Raw> {
        // macroquad queues characters without limit for those who ask this way.
        while macroquad::input::get_char_pressed().is_some() {}
        let raws = desktop.changed_layout().map(Raw::Layout).into_iter().collect();
        let mut listener = Listener { canvas, desktop, raws, character: None };
        repeat_all_miniquad_input(&mut listener, self.subscriber);
        let mut raws = listener.raws;
        // Systems differ on whether a key or its character comes first, so only a lone pair is sure.
        if let [Raw::KeyDown(key, mods), Raw::Typed(typed)]
        | [Raw::Typed(typed), Raw::KeyDown(key, mods)] = raws[..]
            && mods == Mods::default()
        {
            raws.insert(0, Raw::Printed(key, typed));
        }
        raws
    }
}

struct Listener<'a> {
    canvas: &'a Canvas,
    desktop: &'a mut Desktop,
    raws: Vec<Raw>,
    /// The character that came just before a key.
    character: Option<char>,
}

/// Our keys have the library's names.
fn key(code: KeyCode) -> Option<Key> {
    Key::named(&format!("{code:?}"))
}

fn mods(mods: KeyMods) -> Mods {
    // AltGr arrives as Ctrl+Alt on Windows, and types.
    Mods { shift: mods.shift, command: (mods.ctrl && !mods.alt) || mods.logo, alt: mods.alt }
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        self.character = Some(character);
        // A Mac gives its arrows and function keys characters from this private range.
        let is_text = !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character);
        if is_text && !mods(held).command {
            self.raws.push(Raw::Typed(character));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _repeat: bool) {
        let place = self.desktop.pressed(key(code), self.character.take());
        self.raws.extend(place.map(|key| Raw::KeyDown(key, mods(held))));
    }

    fn key_up_event(&mut self, code: KeyCode, _held: KeyMods) {
        self.raws.extend(self.desktop.released(key(code)).into_iter().map(Raw::KeyUp));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.raws.push(Raw::PointerMoved(ui::page_point(self.canvas, vec2(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match button {
            MouseButton::Left => {
                self.raws.push(Raw::PointerDown(ui::page_point(self.canvas, vec2(x, y))))
            }
            MouseButton::Right => self.raws.push(Raw::RightClick),
            _ => {}
        }
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.raws.push(Raw::PointerUp);
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.raws.push(Raw::Wheel(y));
    }

    /// This is all that a loss of focus sends.
    fn window_minimized_event(&mut self) {
        self.raws.push(Raw::FocusLost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_librarys_key_names_are_ours() {
        use KeyCode::*;
        let keys =
            [W, Key1, Semicolon, World1, Escape, Enter, LeftShift, Kp5, KpEnter, F11, Up, Unknown];
        let names = keys.map(|code| key(code).map_or("none", Key::name)).join(" ");
        assert_eq!(names, "W Key1 Semicolon World1 Escape Enter LeftShift Kp5 KpEnter F11 Up none");
    }
}
