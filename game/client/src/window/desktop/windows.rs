//! Fills the window library's gaps on Windows.
//!
//! The library cannot rename a window. Its full screen always takes the main monitor, and forgets
//! where the window was. It ignores a change of scale, and it opens the input method again whenever
//! the player closes it.

#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::GetDpiForSystem;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DefWindowProcW, FindWindowW, GWL_STYLE, GetSystemMetrics, GetWindowLongW, GetWindowPlacement,
    SM_CXSCREEN, SM_CYSCREEN, SWP_FRAMECHANGED, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE,
    SWP_NOZORDER, SetWindowLongW, SetWindowPlacement, SetWindowPos, SetWindowTextW, WHEEL_DELTA,
    WINDOWPLACEMENT, WM_DISPLAYCHANGE, WM_DPICHANGED, WM_IME_NOTIFY, WM_SETFOCUS, WS_CAPTION,
    WS_MAXIMIZE, WS_THICKFRAME,
};

use super::windows_drop::DropQueue;
use super::{Desktop, Monitor, UNSCALED_DPI};
use crate::Error;
use crate::dropped::Dropped;
use crate::input::StampedInput;
use crate::window::windows_keys;

/// The parts of a window's style that full screen takes away.
const FRAME: u32 = WS_CAPTION | WS_THICKFRAME;
const KEEP_ORDER: u32 = SWP_NOZORDER | SWP_NOACTIVATE;

pub(in crate::window) struct WindowsDesktop {
    /// Null until the window is open. Every call here fails harmlessly on a null window.
    window: HWND,
    /// While in full screen, where the window was before and whether it was maximised.
    windowed: Option<WINDOWPLACEMENT>,
    drops: DropQueue,
}

impl Desktop for WindowsDesktop {
    const WHEEL_NOTCH: f32 = WHEEL_DELTA as f32;
    /// A window that opened so would have no place to go back to.
    const OPENS_IN_FULL_SCREEN: bool = false;

    fn connect() -> Result<WindowsDesktop, Error> {
        Ok(WindowsDesktop { window: null_mut(), windowed: None, drops: DropQueue::default() })
    }

    fn opening_title(&self) -> String {
        format!("Hindsight ({:x})", std::process::id())
    }

    fn monitor(&self) -> Option<Monitor> {
        // SAFETY: these calls take no pointers.
        let size = [SM_CXSCREEN, SM_CYSCREEN].map(|side| unsafe { GetSystemMetrics(side) } as f32);
        // SAFETY: as above.
        let dpi = unsafe { GetDpiForSystem() };
        Some(Monitor { size, scale: dpi as f32 / UNSCALED_DPI })
    }

    fn attach(&mut self, input: StampedInput) {
        // SAFETY: the title ends in zero, and the window with that title belongs to this thread.
        unsafe {
            self.window = FindWindowW(null(), wide(&self.opening_title()).as_ptr());
            SetWindowSubclass(self.window, Some(intercept), 0, 0);
        }
        _ = self.drops.register(self.window);
        _ = windows_keys::start(input);
    }

    fn set_title(&mut self, title: &str) {
        // SAFETY: the title ends in zero.
        unsafe { SetWindowTextW(self.window, wide(title).as_ptr()) };
    }

    fn set_full_screen(&mut self, is_on: bool) {
        if is_on && self.windowed.is_none() {
            self.windowed = enter_full_screen(self.window);
        } else if !is_on && let Some(placement) = self.windowed.take() {
            leave_full_screen(self.window, &placement);
        }
    }

    fn take_dropped(&mut self) -> Vec<Dropped> {
        self.drops.take()
    }
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// Returns the placement to go back to.
fn enter_full_screen(window: HWND) -> Option<WINDOWPLACEMENT> {
    let length = size_of::<WINDOWPLACEMENT>() as u32;
    let mut placement = WINDOWPLACEMENT { length, ..Default::default() };
    // SAFETY: `placement` may be written, and has its length set.
    if unsafe { GetWindowPlacement(window, &mut placement) } == 0 {
        return None;
    }
    // A maximised window would be kept clear of the task bar.
    set_style(window, style(window) & !(FRAME | WS_MAXIMIZE));
    fill_monitor(window);
    Some(placement)
}

fn leave_full_screen(window: HWND, placement: &WINDOWPLACEMENT) {
    set_style(window, style(window) | FRAME);
    let only_the_frame = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | KEEP_ORDER;
    // SAFETY: `placement` is one that Windows filled in.
    unsafe {
        SetWindowPlacement(window, placement);
        SetWindowPos(window, null_mut(), 0, 0, 0, 0, only_the_frame);
    }
}

/// Makes the window cover the monitor that most of it is on.
fn fill_monitor(window: HWND) {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: `info` may be written, and has its size set.
    if unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut info) }
        != 0
    {
        move_to(window, info.rcMonitor);
    }
}

fn move_to(window: HWND, RECT { left, top, right, bottom }: RECT) {
    let flags = SWP_FRAMECHANGED | KEEP_ORDER;
    // SAFETY: it takes no pointer but the windows' handles.
    unsafe { SetWindowPos(window, null_mut(), left, top, right - left, bottom - top, flags) };
}

fn style(window: HWND) -> u32 {
    // SAFETY: it takes no pointer but the window's handle.
    unsafe { GetWindowLongW(window, GWL_STYLE) }.cast_unsigned()
}

fn set_style(window: HWND, style: u32) {
    // SAFETY: it takes no pointer but the window's handle.
    unsafe { SetWindowLongW(window, GWL_STYLE, style.cast_signed()) };
}

/// Sees each of the window's messages before the library does.
unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    match message {
        // All that the library does with these is to force the input method open.
        WM_SETFOCUS | WM_IME_NOTIFY => {
            // SAFETY: the message is passed on as it came.
            return unsafe { DefWindowProcW(window, message, wparam, lparam) };
        }
        WM_DPICHANGED | WM_DISPLAYCHANGE if style(window) & FRAME == 0 => fill_monitor(window),
        // SAFETY: this message points to the rectangle that suits the new scale.
        WM_DPICHANGED => move_to(window, unsafe { *(lparam as *const RECT) }),
        _ => {}
    }
    // SAFETY: the message is passed on as it came.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}
