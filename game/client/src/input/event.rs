//! What the window reports, and what screens are told.

use hindsight_art::Vec2;

use super::{Control, Half, Key, KeyboardLayout, PadAxis, PadButton, PadInfo};

/// A pad's number, which it keeps while it stays plugged in.
pub(crate) type PadId = usize;

/// What one player plays on: half of the keyboard, or a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Device {
    Keys(Half),
    Pad(PadId),
}

/// The devices that move one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputSource {
    /// Every device at once, for a player who is alone.
    Any,
    Only(Device),
    /// Every device but the one that the opponent has.
    AllBut(Device),
}

impl InputSource {
    pub(crate) fn includes(self, device: Device) -> bool {
        match self {
            InputSource::Any => true,
            InputSource::Only(only) => device == only,
            InputSource::AllBut(taken) => device != taken,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub(crate) shift: bool,
    /// Ctrl, or Cmd on a Mac.
    pub(crate) command: bool,
    pub(crate) alt: bool,
}

/// What the window reports. Pointer positions are in page units: see [`crate::ui`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RawEvent {
    /// Sent again and again while a key is held.
    KeyDown(Key, Modifiers),
    KeyUp(Key),
    Typed(char),
    Pasted(String),
    Layout(KeyboardLayout),
    /// A key was seen to type this, with no modifier.
    KeyLabel(Key, char),
    FocusLost,
    PointerMoved(Vec2),
    PointerDown(Vec2),
    PointerUp,
    RightClick,
    Wheel(f32),
    PadConnected(PadId, PadInfo),
    PadDisconnected(PadId),
    PadButton(PadId, PadButton, bool),
    PadAxis(PadId, PadAxis, f32),
}

/// A step through a menu, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// A screen's one further command: Tab, or a pad's top button.
    Extra,
}

/// What a screen is told.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum UiEvent {
    Nav(Nav, Device),
    /// Esc, Start, or what is bound to pause. Only sent while the buttons belong to the fighters.
    Pause(Device),
    /// A pad's button for the chat, in a menu.
    Chat(Device),
    /// A key that is neither a menu step nor a fighter's control. While it is held, a screen gets
    /// it again only if it edits or scrolls, or the screen asks for that.
    Key(Key, Modifiers),
    /// A pad's button that is neither a menu step nor a fighter's control, such as Select in a match
    /// or a bumper in a menu.
    Button(PadButton),
    /// A press, untranslated. Only sent while a binding is being chosen.
    Pressed(Device, Control),
    Typed(char),
    Pasted(String),
    Hover(Vec2),
    Click(Vec2),
    Drag(Vec2),
    /// The end of a click or a drag.
    Release,
    /// A turn of the mouse wheel. Positive is away from the player.
    Wheel(f32),
    FocusLost,
    PadFound(PadId),
    PadLost(PadId),
    /// A button was pressed on a pad whose buttons nobody has named yet.
    PadUnknown(PadId),
}

/// A smaller turn than this is not a scroll up. It makes a range pattern that leaves out zero.
pub(crate) const MIN_WHEEL_TURN: f32 = 0.001;
