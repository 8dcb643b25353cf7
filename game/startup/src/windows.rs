//! The console and the message box on Windows.
//!
//! `hindsight.exe` is marked as a windowed program, so that a double click opens no console. Such a
//! program is not given its parent's console either, and has to ask for it.

#![allow(unsafe_code)]

use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    MB_ICONERROR, MB_OK, MB_SETFOREGROUND, MB_TOPMOST, MessageBoxW,
};
use windows_sys::w;

/// A message box does not scroll, and a longer one would push its button off the screen.
const MAX_BOX_LINES: usize = 24;

/// Whether standard error leads nowhere. A program that never asks, such as the server, shows no box.
static IS_STDERR_UNSEEN: AtomicBool = AtomicBool::new(false);

pub(crate) fn attach_console() {
    // Attaching may point all three streams at the console, even one that goes to a pipe or a file.
    let redirected = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
        .map(|stream| (stream, open_handle(stream)));
    // SAFETY: it takes no pointer. It fails harmlessly if there is no console, or we have one already.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    for (stream, handle) in redirected {
        if let Some(handle) = handle {
            // SAFETY: the handle is the one that this stream had, and is still open.
            unsafe { SetStdHandle(stream, handle) };
        }
    }
    IS_STDERR_UNSEEN.store(open_handle(STD_ERROR_HANDLE).is_none(), Ordering::Relaxed);
}

/// A standard stream's handle, if it leads to a console, a pipe or a file.
fn open_handle(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: neither call takes a pointer, and a null or stale handle has an unknown type.
    unsafe {
        let handle = GetStdHandle(stream);
        (GetFileType(handle) != FILE_TYPE_UNKNOWN).then_some(handle)
    }
}

pub(crate) fn show_if_unseen(message: &str) {
    if !IS_STDERR_UNSEEN.load(Ordering::Relaxed) {
        return;
    }
    let mut lines: Vec<&str> = message.lines().collect();
    if lines.len() > MAX_BOX_LINES {
        lines.truncate(MAX_BOX_LINES);
        lines.push("\nRun Hindsight in a terminal to see the rest.");
    }
    let text: Vec<u16> = lines.join("\n").encode_utf16().chain([0]).collect();
    let style = MB_OK | MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
    // A box passes on the messages of its thread's other windows, which would run the game's next
    // frame from inside this one. So it gets a thread of its own.
    _ = std::thread::spawn(move || {
        // SAFETY: both strings end in zero, and outlive the call.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("Hindsight"), style) };
    })
    .join();
}
