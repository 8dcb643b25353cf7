//! Stamps the keyboard on Windows: a thread takes Raw Input through a hidden window of its own.
//!
//! The window library still gets its usual key messages, for the menus. A hidden window never has
//! the focus, so it must ask for the keys of every program. Those that are pressed while the game is
//! not in front are dropped at once.

#![allow(unsafe_code)]

use std::ptr::{null, null_mut};
use std::sync::mpsc;
use std::time::Instant;
use std::{io, process, thread};

use windows_sys::Win32::UI::Input::{
    GetRawInputData, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RAWKEYBOARD, RID_INPUT,
    RIDEV_INPUTSINK, RIM_TYPEKEYBOARD, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DispatchMessageW, GetClassNameW, GetForegroundWindow, GetMessageW,
    GetWindowThreadProcessId, HWND_MESSAGE, MSG, RI_KEY_BREAK, RI_KEY_E0, RI_KEY_E1, SetTimer,
    WM_INPUT, WM_TIMER,
};
use windows_sys::w;

use crate::input::{Key, Modifiers, RawEvent, StampedInput};

/// How the USB standard names a keyboard.
const GENERIC_DESKTOP_PAGE: u16 = 1;
const KEYBOARD_USAGE: u16 = 6;
/// How often the thread looks whether the game is still in front, in milliseconds. The lock screen
/// swallows the releases of the keys that were down.
const FOCUS_CHECK_MS: u32 = 100;
const FOCUS_TIMER: usize = 1;
/// The class of a console's window, which Windows counts as belonging to the program in it.
const CONSOLE_CLASS: &str = "ConsoleWindowClass";

/// Starts recording the keyboard in `input`, for as long as the program runs.
pub(super) fn start(input: StampedInput) -> io::Result<()> {
    let (report, outcome) = mpsc::channel();
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        let registered = register();
        let is_registered = registered.is_ok();
        input.set_key_thread(is_registered);
        _ = report.send(registered);
        if is_registered {
            run(&input);
            // The window library's events stand in from then on.
            input.record(Instant::now(), &RawEvent::FocusLost);
            input.set_key_thread(false);
        }
    })?;
    outcome.recv().map_err(io::Error::other)?
}

/// Makes the hidden window, and has the keyboard's input and a timer sent to it. It belongs to the
/// calling thread, and goes when that does.
fn register() -> io::Result<()> {
    // SAFETY: the class name is a static string that ends in zero, and the other pointers may be null.
    let window = unsafe {
        CreateWindowExW(
            0,
            w!("STATIC"),
            null(),
            0,
            0,
            0,
            0,
            0,
            HWND_MESSAGE,
            null_mut(),
            null_mut(),
            null(),
        )
    };
    if window.is_null() {
        return Err(io::Error::last_os_error());
    }
    let keyboard = RAWINPUTDEVICE {
        usUsagePage: GENERIC_DESKTOP_PAGE,
        usUsage: KEYBOARD_USAGE,
        dwFlags: RIDEV_INPUTSINK,
        hwndTarget: window,
    };
    // SAFETY: `keyboard` is one device of the size given, and `window` is this thread's.
    let is_ready = unsafe {
        RegisterRawInputDevices(&keyboard, 1, size_of::<RAWINPUTDEVICE>() as u32) != 0
            && SetTimer(window, FOCUS_TIMER, FOCUS_CHECK_MS, None) != 0
    };
    if is_ready { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn run(input: &StampedInput) {
    let mut message = MSG::default();
    // SAFETY: `message` may be written, and a null window stands for all of this thread's.
    while unsafe { GetMessageW(&mut message, null_mut(), 0, 0) } > 0 {
        // A message's own time moves in steps of 16 ms, which is too coarse.
        let arrived = Instant::now();
        let event = match message.message {
            WM_INPUT | WM_TIMER if !is_game_in_front() => Some(RawEvent::FocusLost),
            WM_INPUT => read_keyboard(&message).and_then(key_event),
            _ => None,
        };
        if let Some(event) = event {
            input.record(arrived, &event);
        }
        // SAFETY: it is the message that was just received. This lets Windows free its data.
        unsafe { DispatchMessageW(&message) };
    }
}

fn is_game_in_front() -> bool {
    let mut owner = 0;
    let mut class = [0; 32];
    // SAFETY: both calls fail harmlessly on a window that is null or has gone, and write no more
    // than they are given room for.
    let length = unsafe {
        let window = GetForegroundWindow();
        GetWindowThreadProcessId(window, &mut owner);
        GetClassNameW(window, class.as_mut_ptr(), class.len() as i32)
    };
    owner == process::id() && String::from_utf16_lossy(&class[..length as usize]) != CONSOLE_CLASS
}

/// The data of a `WM_INPUT` message, if it is a keyboard's.
fn read_keyboard(message: &MSG) -> Option<RAWKEYBOARD> {
    let mut raw = RAWINPUT::default();
    let mut size = size_of::<RAWINPUT>() as u32;
    let header_size = size_of::<RAWINPUTHEADER>() as u32;
    // SAFETY: the handle is valid until the message is dispatched, and `raw` has `size` bytes.
    let copied = unsafe {
        GetRawInputData(
            message.lParam as _,
            RID_INPUT,
            (&raw mut raw).cast(),
            &mut size,
            header_size,
        )
    };
    if copied == u32::MAX || raw.header.dwType != RIM_TYPEKEYBOARD {
        return None;
    }
    // SAFETY: the header says that this is the union's member that was written.
    Some(unsafe { raw.data.keyboard })
}

fn key_event(keyboard: RAWKEYBOARD) -> Option<RawEvent> {
    let has = |flag| u32::from(keyboard.Flags) & flag != 0;
    // Only the Pause key has this prefix, and its code is that of Ctrl.
    if has(RI_KEY_E1) {
        return None;
    }
    let code = keyboard.MakeCode;
    let key = if has(RI_KEY_E0) { extended_key(code) } else { plain_key(code) }?;
    Some(if has(RI_KEY_BREAK) {
        RawEvent::KeyUp(key)
    } else {
        RawEvent::KeyDown(key, Modifiers::default())
    })
}

/// The key with this scan code, if it is Esc or can be bound.
fn plain_key(code: u16) -> Option<Key> {
    Some(match code {
        0x01 => Key::Escape,
        0x0e => Key::Backspace,
        0x0f => Key::Tab,
        0x1d => Key::LeftControl,
        0x2a => Key::LeftShift,
        0x36 => Key::RightShift,
        0x37 => Key::KpMultiply,
        0x38 => Key::LeftAlt,
        0x39 => Key::Space,
        0x3a => Key::CapsLock,
        0x47 => Key::Kp7,
        0x48 => Key::Kp8,
        0x49 => Key::Kp9,
        0x4a => Key::KpSubtract,
        0x4b => Key::Kp4,
        0x4c => Key::Kp5,
        0x4d => Key::Kp6,
        0x4e => Key::KpAdd,
        0x4f => Key::Kp1,
        0x50 => Key::Kp2,
        0x51 => Key::Kp3,
        0x52 => Key::Kp0,
        0x53 => Key::KpDecimal,
        _ => Key::scan_codes().find(|&(_, printed)| u16::from(printed) == code)?.0,
    })
}

/// The same for a scan code that came after the prefix E0.
fn extended_key(code: u16) -> Option<Key> {
    Some(match code {
        0x1c => Key::KpEnter,
        0x1d => Key::RightControl,
        0x35 => Key::KpDivide,
        0x38 => Key::RightAlt,
        0x47 => Key::Home,
        0x48 => Key::Up,
        0x49 => Key::PageUp,
        0x4b => Key::Left,
        0x4d => Key::Right,
        0x4f => Key::End,
        0x50 => Key::Down,
        0x51 => Key::PageDown,
        0x52 => Key::Insert,
        0x53 => Key::Delete,
        _ => return None,
    })
}
