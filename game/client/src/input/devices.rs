//! The state of every device: turns raw events into menu steps and game inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hindsight_sim::Input;

use super::latch::Latch;
use super::pad::Pad;
use super::{
    Action, Bindings, Control, Controls, Device, Event, Half, Key, Layout, Mods, Nav, PadButton,
    PadId, PadInfo, Raw, Seat,
};

const REPEAT_AFTER: Duration = Duration::from_millis(380);
const REPEAT_EVERY: Duration = Duration::from_millis(85);

/// What presses mean on the screen that is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Menu,
    /// Bound controls belong to the fighters.
    Play,
    /// Letters belong to a text box.
    Typing,
    /// The next press is being bound.
    Binding,
}

/// A direction held in a menu.
#[derive(Debug)]
struct Repeat {
    nav: Nav,
    device: Device,
    control: Control,
    wait: Duration,
}

#[derive(Debug, Default)]
pub(crate) struct Devices {
    layout: Layout,
    keys: BTreeSet<Control>,
    pads: BTreeMap<PadId, Pad>,
    latches: BTreeMap<Device, Latch>,
    repeat: Option<Repeat>,
    last_used: Option<Device>,
    is_dragging: bool,
    /// The letter of a key that has just worked a menu. Some systems send it after the key.
    spent_letter: Option<char>,
}

impl Devices {
    /// Takes in one raw event, and returns what the screen should hear of it.
    pub(crate) fn handle(&mut self, raw: Raw, mode: Mode, controls: &Controls) -> Vec<Event> {
        let spent_letter = self.spent_letter.take();
        let event = match raw {
            Raw::KeyDown(key, mods) => self.key_down(key, mods, mode, controls),
            Raw::KeyUp(key) => {
                self.keys.remove(&Control::Key(key));
                None
            }
            Raw::Typed(letter) => (mode == Mode::Typing && spent_letter != Some(letter))
                .then_some(Event::Typed(letter)),
            Raw::Pasted(text) => Some(Event::Pasted(text)),
            Raw::Printed(key, character) => {
                self.layout.learn(key, character);
                None
            }
            Raw::Layout(layout) => {
                self.layout = layout;
                None
            }
            Raw::FocusLost => {
                self.keys.clear();
                self.is_dragging = false;
                Some(Event::FocusLost)
            }
            Raw::PointerMoved(at) if self.is_dragging => Some(Event::Drag(at)),
            Raw::PointerMoved(at) => Some(Event::Hover(at)),
            Raw::PointerDown(at) => {
                self.is_dragging = true;
                Some(Event::Click(at))
            }
            Raw::PointerUp => {
                self.is_dragging = false;
                None
            }
            Raw::RightClick => Some(back(Device::Keys(Half::Left), mode)),
            Raw::Wheel(turn) => Some(Event::Wheel(turn)),
            Raw::PadConnected(id, info) => {
                self.pads.insert(id, Pad::new(info)).is_none().then_some(Event::PadFound(id))
            }
            Raw::PadDisconnected(id) => {
                self.latches.remove(&Device::Pad(id));
                self.last_used.take_if(|device| *device == Device::Pad(id));
                self.pads.remove(&id).map(|_| Event::PadLost(id))
            }
            Raw::PadButton(id, button, is_down) => {
                self.pad_changed(id, Control::Button(button), is_down, mode, controls)
            }
            Raw::PadAxis(id, axis, value) => {
                let dead_zone = f32::from(controls.dead_zone) / 100.0;
                let ends = self.pads.get_mut(&id).map(|pad| pad.tilt(axis, value, dead_zone));
                let events = (ends.into_iter().flatten())
                    .filter_map(|(end, is_down)| self.pad_changed(id, end, is_down, mode, controls))
                    .collect();
                self.latch_all(controls);
                return events;
            }
        };
        self.latch_all(controls);
        event.into_iter().collect()
    }

    /// Lets time pass: a direction held in a menu repeats, at one speed on any display.
    pub(crate) fn advance(&mut self, elapsed: Duration, mode: Mode) -> Option<Event> {
        self.spent_letter = None;
        let mut repeat =
            self.repeat.take().filter(|_| matches!(mode, Mode::Menu | Mode::Typing))?;
        if !self.down(repeat.device)?.contains(&repeat.control) {
            return None;
        }
        let event = (elapsed >= repeat.wait).then_some(Event::Nav(repeat.nav, repeat.device));
        if event.is_some() {
            repeat.wait += REPEAT_EVERY;
        }
        repeat.wait = repeat.wait.saturating_sub(elapsed);
        self.repeat = Some(repeat);
        event
    }

    /// The input of `seat` for one tick.
    pub(crate) fn sample(&mut self, seat: Seat) -> Input {
        let latches = self.latches.iter_mut().filter(|(device, _)| seat.takes(**device));
        latches.fold(Input::NEUTRAL, |input, (_, latch)| input | latch.sample())
    }

    /// Drops the presses that worked a menu, so that they do not reach the fighters.
    pub(crate) fn flush(&mut self) {
        self.latches.values_mut().for_each(Latch::flush);
        self.repeat = None;
    }

    /// Whether `action` is held now, for a button check.
    pub(crate) fn holds(&self, seat: Seat, action: Action) -> bool {
        self.latches.iter().any(|(&device, latch)| seat.takes(device) && latch.held().has(action))
    }

    /// Both halves of the keyboard, then every pad.
    pub(crate) fn all(&self) -> Vec<Device> {
        let pads = self.pads.keys().map(|&id| Device::Pad(id));
        Half::BOTH.map(Device::Keys).into_iter().chain(pads).collect()
    }

    pub(crate) fn is_connected(&self, device: Device) -> bool {
        self.down(device).is_some()
    }

    /// The device that prompts should speak of.
    pub(crate) fn last_used(&self) -> Device {
        self.last_used.unwrap_or(Device::Keys(Half::Left))
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn pad(&self, id: PadId) -> Option<&PadInfo> {
        self.pads.get(&id).map(|pad| &pad.info)
    }

    pub(crate) fn name(&self, device: Device) -> String {
        match device {
            Device::Keys(Half::Left) => "Keyboard, left".into(),
            Device::Keys(Half::Right) => "Keyboard, right".into(),
            Device::Pad(id) => self.pad(id).map_or("Unplugged pad".into(), |pad| pad.name.clone()),
        }
    }

    pub(crate) fn bindings<'a>(&self, device: Device, controls: &'a Controls) -> &'a Bindings {
        match device {
            Device::Keys(half) => controls.keys(half),
            Device::Pad(id) => controls.pad(self.pad(id).map_or("", |pad| &pad.model)),
        }
    }

    fn down(&self, device: Device) -> Option<&BTreeSet<Control>> {
        match device {
            Device::Keys(_) => Some(&self.keys),
            Device::Pad(id) => self.pads.get(&id).map(|pad| &pad.down),
        }
    }

    fn latch_all(&mut self, controls: &Controls) {
        for device in self.all() {
            let bindings = self.bindings(device, controls);
            let down = self.down(device).into_iter().flatten();
            let held = down.filter_map(|&control| bindings.action(control)).collect();
            self.latches.entry(device).or_default().set(held);
        }
    }

    fn key_down(&mut self, key: Key, mods: Mods, mode: Mode, controls: &Controls) -> Option<Event> {
        let control = Control::Key(key);
        let is_new = self.keys.insert(control);
        let bound = (Half::BOTH.into_iter())
            .find_map(|half| Some((Device::Keys(half), controls.keys(half).action(control)?)));
        // Enter and Esc belong to whoever last used the keyboard.
        let typist = self.last_used.filter(|device| matches!(device, Device::Keys(_)));
        let device = bound.map(|bound| bound.0).or(typist).unwrap_or(Device::Keys(Half::Left));
        self.last_used = Some(device);

        let action = bound.map(|bound| bound.1);
        let is_editing = key.types() || matches!(key, Key::Left | Key::Right);
        let nav = match (mode, key) {
            (_, Key::Escape) => return is_new.then(|| back(device, mode)),
            (Mode::Binding, _) => return is_new.then_some(Event::Pressed(device, control)),
            (Mode::Play, _) if action.is_some() => {
                return (is_new && action == Some(Action::Pause)).then_some(Event::Pause(device));
            }
            (Mode::Play, _) => None,
            (Mode::Typing, _) if is_editing || mods.command => None,
            (Mode::Typing, _) => fixed_key(key),
            (Mode::Menu, _) if mods.command || mods.alt => None,
            (Mode::Menu, _) => fixed_key(key).or(action.and_then(bound_nav)),
        };
        let Some(nav) = nav else {
            return Some(Event::Key(
                if mods.command { self.layout.shortcut(key) } else { key },
                mods,
            ));
        };
        self.spent_letter = self.layout.character(key);
        is_new.then(|| self.navigate(nav, device, control))
    }

    fn pad_changed(
        &mut self,
        id: PadId,
        control: Control,
        is_down: bool,
        mode: Mode,
        controls: &Controls,
    ) -> Option<Event> {
        let pad = self.pads.get_mut(&id)?;
        if !is_down {
            pad.down.remove(&control);
        }
        if !is_down || !pad.down.insert(control) {
            return None;
        }
        let device = Device::Pad(id);
        self.last_used = Some(device);
        let action = controls.pad(&pad.info.model).action(control);
        let is_unnamed = matches!(control, Control::Button(PadButton::Raw(_)));
        let is_start = control == Control::Button(PadButton::Start) && action.is_none();
        let nav = match mode {
            Mode::Binding => return Some(Event::Pressed(device, control)),
            Mode::Play => {
                return (is_start || action == Some(Action::Pause)).then_some(Event::Pause(device));
            }
            _ if is_unnamed && !controls.knows_pad(&pad.info.model) => {
                return Some(Event::PadUnknown(id));
            }
            // Named buttons work menus as they do in every game, however they are bound.
            _ => fixed_button(control).or_else(|| {
                let is_named = matches!(control, Control::Button(_)) && !is_unnamed;
                action.filter(|action| action.is_direction() || !is_named).and_then(bound_nav)
            }),
        };
        Some(self.navigate(nav?, device, control))
    }

    fn navigate(&mut self, nav: Nav, device: Device, control: Control) -> Event {
        let repeats = matches!(nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right);
        self.repeat = repeats.then_some(Repeat { nav, device, control, wait: REPEAT_AFTER });
        Event::Nav(nav, device)
    }
}

fn back(device: Device, mode: Mode) -> Event {
    if mode == Mode::Play { Event::Pause(device) } else { Event::Nav(Nav::Back, device) }
}

fn fixed_key(key: Key) -> Option<Nav> {
    Some(match key {
        Key::Up => Nav::Up,
        Key::Down => Nav::Down,
        Key::Left => Nav::Left,
        Key::Right => Nav::Right,
        Key::Enter | Key::KpEnter => Nav::Confirm,
        Key::Tab => Nav::Extra,
        _ => return None,
    })
}

fn fixed_button(control: Control) -> Option<Nav> {
    let Control::Button(button) = control else { return None };
    Some(match button {
        PadButton::Up => Nav::Up,
        PadButton::Down => Nav::Down,
        PadButton::Left => Nav::Left,
        PadButton::Right => Nav::Right,
        PadButton::South | PadButton::Start => Nav::Confirm,
        PadButton::East => Nav::Back,
        PadButton::North => Nav::Extra,
        _ => return None,
    })
}

fn bound_nav(action: Action) -> Option<Nav> {
    Some(match action {
        Action::Up => Nav::Up,
        Action::Down => Nav::Down,
        Action::Left => Nav::Left,
        Action::Right => Nav::Right,
        Action::Light | Action::Pause => Nav::Confirm,
        Action::Medium => Nav::Back,
        Action::Heavy => Nav::Extra,
        Action::Special | Action::Throw => return None,
    })
}
