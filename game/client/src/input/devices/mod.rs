//! The state of every device: turns raw events into menu steps and game inputs.

mod presses;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use hindsight_sim::{Input, Side};

use self::presses::back;
use super::key_repeat::RepeatDetector;
use super::navigation::Repeat;
use super::pad::Pad;
use super::{
    Action, Bindings, Control, Controls, Device, Half, InputSource, KeyboardLayout, PadId, PadInfo,
    RawEvent, StampedInput, UiEvent,
};

/// What presses mean on the screen that is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum InputMode {
    #[default]
    Menu,
    /// Bound controls belong to the fighters.
    Play,
    /// Letters belong to a text box.
    Typing,
    /// The next press is being bound.
    Binding,
}

/// The keyboard, the mouse and every connected pad.
#[derive(Debug)]
pub(crate) struct Devices {
    layout: KeyboardLayout,
    /// The keys that are down.
    keys: BTreeSet<Control>,
    pads: BTreeMap<PadId, Pad>,
    stamped: StampedInput,
    /// When the latest frame began.
    now: Instant,
    /// When the frame began whose events were last handled in full.
    last_frame: Instant,
    repeat: Option<Repeat>,
    last_used: Option<Device>,
    /// The half of the keyboard last used, leaving out the arrows in menus, which everyone uses.
    playing_half: Half,
    /// The half last attacked with. It comes first, because a player may move with the other.
    attack_half: Option<Half>,
    is_dragging: bool,
    key_repeats: RepeatDetector,
    is_key_repeating: bool,
    /// The letter of a key that has just worked a menu. Some systems send the letter after the key,
    /// and it must not be typed into the text box that the key opened.
    suppressed_letter: Option<char>,
}

impl Devices {
    /// `stamped` is where the devices' threads record, if there are any.
    pub(crate) fn new(stamped: StampedInput, now: Instant) -> Devices {
        Devices {
            layout: KeyboardLayout::default(),
            keys: BTreeSet::new(),
            pads: BTreeMap::new(),
            stamped,
            now,
            last_frame: now,
            repeat: None,
            last_used: None,
            playing_half: Half::Left,
            attack_half: None,
            is_dragging: false,
            key_repeats: RepeatDetector::default(),
            is_key_repeating: false,
            suppressed_letter: None,
        }
    }

    /// Notes that the events which follow are those until `now`.
    pub(crate) fn begin_events(&mut self, now: Instant) {
        self.now = now;
    }

    /// Takes in one raw event, and returns the events that the screen should get.
    pub(crate) fn handle(
        &mut self,
        raw: RawEvent,
        mode: InputMode,
        controls: &Controls,
    ) -> Vec<UiEvent> {
        self.stamped.set_controls(controls);
        self.stamped.record_unstamped(self.last_frame, &raw);
        let suppressed_letter = self.suppressed_letter.take();
        self.is_key_repeating = false;
        let event = match raw {
            RawEvent::KeyDown(key, modifiers) => self.key_down(key, modifiers, mode, controls),
            RawEvent::KeyUp(key) => {
                self.keys.remove(&Control::Key(key));
                self.key_repeats.release(key);
                None
            }
            RawEvent::Typed(letter) => {
                let is_text = mode == InputMode::Typing && suppressed_letter != Some(letter);
                is_text.then_some(UiEvent::Typed(letter))
            }
            RawEvent::Pasted(text) => Some(UiEvent::Pasted(text)),
            RawEvent::KeyLabel(key, character) => {
                self.layout.learn(key, character);
                None
            }
            RawEvent::Layout(layout) => {
                self.layout = layout;
                None
            }
            RawEvent::FocusLost => {
                self.keys.clear();
                self.is_dragging = false;
                Some(UiEvent::FocusLost)
            }
            RawEvent::PointerMoved(at) if self.is_dragging => Some(UiEvent::Drag(at)),
            RawEvent::PointerMoved(at) => Some(UiEvent::Hover(at)),
            RawEvent::PointerDown(at) => {
                self.is_dragging = true;
                Some(UiEvent::Click(at))
            }
            RawEvent::PointerUp => {
                std::mem::take(&mut self.is_dragging).then_some(UiEvent::Release)
            }
            RawEvent::RightClick => Some(back(Device::Keys(Half::Left), mode)),
            RawEvent::Wheel(turn) => Some(UiEvent::Wheel(turn)),
            RawEvent::PadConnected(id, info) => {
                let is_new = self.pads.insert(id, Pad::new(info)).is_none();
                is_new.then_some(UiEvent::PadFound(id))
            }
            RawEvent::PadDisconnected(id) => {
                self.last_used.take_if(|device| *device == Device::Pad(id));
                self.pads.remove(&id).map(|_| UiEvent::PadLost(id))
            }
            RawEvent::PadButton(id, button, is_down) => {
                self.pad_changed(id, Control::Button(button), is_down, mode, controls)
            }
            RawEvent::PadAxis(id, axis, value) => {
                return self.axis_moved(id, axis, value, mode, controls);
            }
        };
        event.into_iter().collect()
    }

    /// Notes that the events until `now` have been handled, and what they left the controls doing.
    pub(crate) fn end_events(&mut self, now: Instant, mode: InputMode, controls: &Controls) {
        self.now = now;
        self.last_frame = now;
        self.stamped.set_controls(controls);
        self.stamped.end_events(now, mode != InputMode::Play);
    }

    /// Lets time pass: a direction held in a menu repeats, at one speed on any display.
    pub(crate) fn advance(&mut self, elapsed: Duration, mode: InputMode) -> Option<UiEvent> {
        self.suppressed_letter = None;
        let repeat = self.repeat.as_ref()?;
        let is_held = self.down(repeat.device).is_some_and(|down| down.contains(&repeat.control));
        if !is_held || !matches!(mode, InputMode::Menu | InputMode::Typing) {
            self.repeat = None;
        }
        self.repeat.as_mut()?.advance(elapsed)
    }

    /// The input of `source` for a tick that falls now, such as one that is stepped by hand.
    pub(crate) fn sample(&mut self, source: InputSource) -> Input {
        self.sample_ago(source, Duration::ZERO)
    }

    /// The input of `source` for a tick that fell `ago` before this frame began, for a player who
    /// is alone.
    pub(crate) fn sample_ago(&mut self, source: InputSource, ago: Duration) -> Input {
        self.sample_for(Side::P1, source, ago)
    }

    /// The same, by the settings of `player`.
    pub(crate) fn sample_for(&mut self, player: Side, source: InputSource, ago: Duration) -> Input {
        self.stamped.sample(source, player, self.now.checked_sub(ago).unwrap_or(self.now))
    }

    /// The fighters' input, for a thread that runs ticks by itself.
    pub(crate) fn stamped(&self) -> &StampedInput {
        &self.stamped
    }

    /// Drops the presses that worked a menu, so that they do not reach the fighters.
    pub(crate) fn flush(&mut self) {
        self.stamped.flush(self.now);
        self.repeat = None;
    }

    /// Whether `action` is held now, for a button check.
    pub(crate) fn holds(&self, source: InputSource, action: Action) -> bool {
        self.stamped.holds(source, action)
    }

    pub(crate) fn is_key_down(&self, key: Control) -> bool {
        self.keys.contains(&key)
    }

    /// Whether the event that is being handled comes from a key that was already down.
    pub(crate) fn is_key_repeating(&self) -> bool {
        self.is_key_repeating
    }

    /// Both halves of the keyboard, then every pad.
    pub(crate) fn all(&self) -> Vec<Device> {
        let pads = self.pads.keys().map(|&id| Device::Pad(id));
        Half::BOTH.map(Device::Keys).into_iter().chain(pads).collect()
    }

    pub(crate) fn is_connected(&self, device: Device) -> bool {
        self.down(device).is_some()
    }

    /// The device whose buttons the hints should show.
    pub(crate) fn last_used(&self) -> Device {
        self.last_used.unwrap_or(Device::Keys(Half::Left))
    }

    /// The device with which someone who is alone is likely to fight.
    pub(crate) fn last_played(&self) -> Device {
        match self.last_used() {
            Device::Keys(_) => Device::Keys(self.attack_half.unwrap_or(self.playing_half)),
            pad => pad,
        }
    }

    /// The one device that stands for `source`, in hints and for rumble.
    pub(crate) fn device_of(&self, source: InputSource) -> Device {
        match source {
            InputSource::Only(device) => device,
            InputSource::Any | InputSource::AllBut(_) => self.last_played(),
        }
    }

    pub(crate) fn layout(&self) -> &KeyboardLayout {
        &self.layout
    }

    pub(crate) fn pad(&self, id: PadId) -> Option<&PadInfo> {
        self.pads.get(&id).map(|pad| &pad.info)
    }

    /// The key of a pad's bindings in the settings. It is empty if the pad has been unplugged.
    pub(crate) fn pad_model(&self, id: PadId) -> &str {
        self.pad(id).map_or("", |pad| &pad.model)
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
            Device::Pad(id) => controls.pad(self.pad_model(id)),
        }
    }

    /// The controls that are down on `device`, or `None` if it is not connected.
    fn down(&self, device: Device) -> Option<&BTreeSet<Control>> {
        match device {
            Device::Keys(_) => Some(&self.keys),
            Device::Pad(id) => self.pads.get(&id).map(|pad| &pad.down),
        }
    }
}
