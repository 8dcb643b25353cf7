//! Fills the window library's gaps on X11.
//!
//! The library names keys by the layout and not by their position, and has no name at all for é or
//! ц. It also cannot rename a window, or leave full screen.
//!
//! A second connection to the display does those things.

use std::error::Error as StdError;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Desktop, Monitor, UNSCALED_DPI};
use crate::Error;
use crate::input::{Key, KeyboardLayout, StampedInput};
use crate::window::x11_keys;

pub(in crate::window) type Fallible<T> = Result<T, Box<dyn StdError>>;

/// X11 numbers keys by their scan code plus this.
pub(in crate::window) const KEYCODE_OFFSET: u8 = 8;
/// Window managers wrap a window in frames, but not in more than this many.
const MAX_NESTING: u8 = 3;

/// How much of a window's title is read, in units of four bytes. Ours is shorter.
const TITLE_WORDS: u32 = 16;
/// Marks a request to the window manager as coming from an ordinary application.
const SOURCE_APPLICATION: u32 = 1;

x11rb::atom_manager! {
    Atoms: AtomsCookie { UTF8_STRING, _NET_WM_NAME, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

pub(in crate::window) struct X11Desktop {
    x: RustConnection,
    atoms: Atoms,
    root: Window,
    window: Option<Window>,
    layout: Option<KeyboardLayout>,
    /// Held keys that the library has no name for, and so cannot say when they are released.
    nameless: Vec<Key>,
}

impl X11Desktop {
    fn window(&mut self) -> Option<Window> {
        self.window = self.window.or_else(|| self.find(self.root, MAX_NESTING));
        self.window
    }

    /// Searches `window`, and `depth` levels below it, for the one with our opening title.
    fn find(&self, window: Window, depth: u8) -> Option<Window> {
        let name = self.x.get_property(
            false,
            window,
            self.atoms._NET_WM_NAME,
            AtomEnum::ANY,
            0,
            TITLE_WORDS,
        );
        if name.ok()?.reply().ok()?.value == self.opening_title().as_bytes() {
            return Some(window);
        }
        let depth = depth.checked_sub(1)?;
        let children = self.x.query_tree(window).ok()?.reply().ok()?.children;
        children.into_iter().rev().find_map(|child| self.find(child, depth))
    }

    /// The physical key that types the character after which the library named a key.
    fn physical_key(&self, named: Key) -> Key {
        let physical_key = |character| self.layout.as_ref()?.key_typing(character);
        named.us_character().and_then(physical_key).unwrap_or(named)
    }
}

impl Desktop for X11Desktop {
    const WHEEL_NOTCH: f32 = 1.0;

    fn connect() -> Result<X11Desktop, Error> {
        let connect = || -> Fallible<X11Desktop> {
            let (x, screen) = x11rb::connect(None)?;
            let atoms = Atoms::new(&x)?.reply()?;
            let root = x.setup().roots[screen].root;
            Ok(X11Desktop { x, atoms, root, window: None, layout: None, nameless: Vec::new() })
        };
        connect().map_err(|_| Error::NoDisplay)
    }

    fn opening_title(&self) -> String {
        format!("Hindsight ({:x})", self.x.setup().resource_id_base)
    }

    fn monitor(&self) -> Option<Monitor> {
        let screen = self.x.get_geometry(self.root).ok()?.reply().ok()?;
        let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
        let resources = self.x.get_property(false, self.root, name, kind, 0, u32::MAX);
        let resources = resources.ok()?.reply().ok()?.value;
        // Desktops publish their scale as the resolution for fonts.
        let resources = String::from_utf8_lossy(&resources);
        let dpi = resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:"))?;
        let scale = dpi.trim().parse::<f32>().ok()? / UNSCALED_DPI;
        Some(Monitor { size: [screen.width, screen.height].map(f32::from), scale })
    }

    fn attach(&mut self, input: StampedInput) {
        if let Some(window) = self.window() {
            _ = x11_keys::start(window, input);
        }
    }

    fn set_title(&mut self, title: &str) {
        let Some(window) = self.window() else { return };
        for name in [AtomEnum::WM_NAME.into(), self.atoms._NET_WM_NAME] {
            let utf8 = self.atoms.UTF8_STRING;
            _ = self.x.change_property8(PropMode::REPLACE, window, name, utf8, title.as_bytes());
        }
        _ = self.x.flush();
    }

    fn set_full_screen(&mut self, is_on: bool) {
        let Some(window) = self.window else { return macroquad::window::set_fullscreen(is_on) };
        let data = [is_on.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, SOURCE_APPLICATION, 0];
        let request = ClientMessageEvent::new(32, window, self.atoms._NET_WM_STATE, data);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        _ = self.x.send_event(false, self.root, to_manager, request);
        _ = self.x.flush();
    }

    fn changed_layout(&mut self) -> Option<KeyboardLayout> {
        let mut is_stale = self.layout.is_none();
        while let Ok(Some(event)) = self.x.poll_for_event() {
            is_stale |= matches!(event, Event::MappingNotify(_));
        }
        if !is_stale {
            return None;
        }
        self.layout = Some(read_layout(&self.x).unwrap_or_default());
        self.layout.clone()
    }

    fn pressed(&mut self, reported: Option<Key>, typed: Option<char>) -> Option<Key> {
        if let Some(key) = reported {
            return Some(self.physical_key(key));
        }
        let key = self.layout.as_ref()?.key_typing(typed?)?;
        if !self.nameless.contains(&key) {
            self.nameless.push(key);
        }
        Some(key)
    }

    /// If the library has no name for the key, X11 is asked which of the nameless keys are still down.
    fn released(&mut self, reported: Option<Key>) -> Vec<Key> {
        if let Some(key) = reported {
            return vec![self.physical_key(key)];
        }
        let reply = self.x.query_keymap().ok().and_then(|cookie| cookie.reply().ok());
        let keymap = reply.map_or([0; 32], |reply| reply.keys);
        let mut released: Vec<Key> =
            self.nameless.extract_if(.., |key| !is_down(&keymap, *key)).collect();
        // A lone key that is down again was tapped twice within the frame.
        if released.is_empty() && self.nameless.len() == 1 {
            released.append(&mut self.nameless);
        }
        released
    }
}

/// `keymap` has one bit for each key code.
fn is_down(keymap: &[u8; 32], key: Key) -> bool {
    let Some((_, scan_code)) = Key::scan_codes().find(|&(other, _)| other == key) else {
        return false;
    };
    let code = usize::from(scan_code + KEYCODE_OFFSET);
    keymap[code / 8] & (1 << (code % 8)) != 0
}

fn read_layout(x: &RustConnection) -> Fallible<KeyboardLayout> {
    let last = Key::scan_codes().map(|(_, code)| code).max().unwrap_or(0);
    let mapping = x.get_keyboard_mapping(KEYCODE_OFFSET, last + 1)?.reply()?;
    let mut layout = KeyboardLayout::default();
    for (key, code) in Key::scan_codes() {
        let symbols =
            mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()).nth(code.into());
        let typed = symbols
            .into_iter()
            .flatten()
            .filter_map(|&symbol| xkeysym::Keysym::new(symbol).key_char());
        layout.set(key, typed.collect());
    }
    Ok(layout)
}
