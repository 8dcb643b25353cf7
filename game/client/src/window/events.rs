//! The keyboard and the mouse, as macroquad reports them.
//!
//! They come through an input subscriber, which keeps every event in order. Asking which keys are
//! down would miss a tap that began and ended within one frame.

use std::ops::RangeInclusive;
use std::time::Instant;

use hindsight_art::{Canvas, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::desktop::{Desktop, NativeDesktop};
use super::wheel::Wheel;
use crate::input::{Key, Modifiers, RawEvent};
use crate::ui;

/// A Mac gives its arrows and function keys characters from this private range.
const MAC_FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

pub(super) struct EventReader {
    subscriber: usize,
    wheel: Wheel,
}

impl EventReader {
    pub(super) fn subscribe() -> EventReader {
        let wheel = Wheel::new(NativeDesktop::WHEEL_NOTCH);
        EventReader { subscriber: register_input_subscriber(), wheel }
    }

    /// Everything since the last frame.
    pub(super) fn take(&mut self, canvas: &Canvas, desktop: &mut NativeDesktop) -> Vec<RawEvent> {
        // macroquad also queues every character for polling, and that queue grows until it is read.
        while macroquad::input::get_char_pressed().is_some() {}
        let raw_events = desktop.changed_layout().map(RawEvent::Layout).into_iter().collect();
        let mut collector = EventCollector {
            canvas,
            desktop,
            wheel: &mut self.wheel,
            raw_events,
            character: None,
            may_have_lost_focus: false,
        };
        repeat_all_miniquad_input(&mut collector, self.subscriber);
        let mut raw_events = collector.raw_events;
        // A key is labelled by what it typed. Systems differ on whether a key or its character
        // comes first, so the two are known to belong together only when the frame has no other
        // event.
        if let [RawEvent::KeyDown(key, modifiers), RawEvent::Typed(typed)]
        | [RawEvent::Typed(typed), RawEvent::KeyDown(key, modifiers)] = raw_events[..]
            && modifiers == Modifiers::default()
        {
            raw_events.insert(0, RawEvent::KeyLabel(key, typed));
        }
        raw_events
    }
}

struct EventCollector<'a> {
    canvas: &'a Canvas,
    desktop: &'a mut NativeDesktop,
    wheel: &'a mut Wheel,
    raw_events: Vec<RawEvent>,
    /// The character that came just before a key.
    character: Option<char>,
    /// Whether the library has said that the focus was lost, though the window has it now.
    may_have_lost_focus: bool,
}

/// Converts by name, because our keys are named as the library's are.
fn key(code: KeyCode) -> Option<Key> {
    Key::named(&format!("{code:?}"))
}

fn modifiers(modifiers: KeyMods) -> Modifiers {
    // AltGr arrives as Ctrl+Alt on Windows, and types.
    Modifiers {
        shift: modifiers.shift,
        command: (modifiers.ctrl && !modifiers.alt) || modifiers.logo,
        alt: modifiers.alt,
    }
}

impl EventHandler for EventCollector<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        self.character = Some(character);
        let is_text = !character.is_control() && !MAC_FUNCTION_KEYS.contains(&character);
        if is_text && !modifiers(held).command {
            self.raw_events.push(RawEvent::Typed(character));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _repeat: bool) {
        let place = self.desktop.pressed(key(code), self.character.take());
        self.raw_events.extend(place.map(|key| RawEvent::KeyDown(key, modifiers(held))));
    }

    fn key_up_event(&mut self, code: KeyCode, _held: KeyMods) {
        self.raw_events.extend(self.desktop.released(key(code)).into_iter().map(RawEvent::KeyUp));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.raw_events.push(RawEvent::PointerMoved(ui::page_point(self.canvas, vec2(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match button {
            MouseButton::Left => {
                self.raw_events.push(RawEvent::PointerDown(ui::page_point(self.canvas, vec2(x, y))))
            }
            MouseButton::Right => self.raw_events.push(RawEvent::RightClick),
            _ => {}
        }
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.raw_events.push(RawEvent::PointerUp);
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        let steps = self.wheel.steps(y, Instant::now());
        for _ in 0..steps.abs() {
            self.raw_events.push(RawEvent::Wheel(steps.signum() as f32));
        }
    }

    /// The library sends this, and nothing else, when the window loses the focus. On macOS it also
    /// sends it when the window moves.
    fn window_minimized_event(&mut self) {
        if self.desktop.has_kept_focus() {
            self.may_have_lost_focus = true;
        } else {
            self.raw_events.push(RawEvent::FocusLost);
        }
    }

    /// If the focus has come back, it had really gone, and a key's release may have been missed.
    fn window_restored_event(&mut self) {
        if std::mem::take(&mut self.may_have_lost_focus) {
            self.raw_events.push(RawEvent::FocusLost);
        }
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
