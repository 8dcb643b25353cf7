//! Keeps the screen awake while a pad is in use or a match is running. Systems count only keys and
//! the mouse as activity.
//!
//! The system's idle timer is reset and nothing is held, so the screen still sleeps over a menu or
//! a pause that has been left.

use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use crate::input::{PadAxis, RawEvent};

/// Well under a minute, the shortest wait that systems offer before the screen goes dark.
const RESET_EVERY: Duration = Duration::from_secs(10);
/// A worn stick that nobody touches drifts by less than this.
const DELIBERATE_TILT: f32 = 0.6;

pub(super) struct KeepAwake(SyncSender<()>);

impl KeepAwake {
    /// Starts a thread that talks to the system, because a frame must never wait for it.
    pub(super) fn start() -> KeepAwake {
        let (sender, activity) = mpsc::sync_channel(1);
        _ = thread::Builder::new().name("keep awake".into()).spawn(move || {
            for () in activity {
                reset_idle_timer();
                thread::sleep(RESET_EVERY);
            }
        });
        KeepAwake(sender)
    }

    /// Called once a frame, with that frame's events.
    pub(super) fn note(&self, events: &[RawEvent], has_match_advanced: bool) {
        if has_match_advanced || events.iter().any(is_activity) {
            // If the channel is full, a reset is on its way.
            _ = self.0.try_send(());
        }
    }
}

fn is_activity(event: &RawEvent) -> bool {
    match *event {
        RawEvent::PadButton(..) => true,
        // It may be a motion sensor, or a trigger that rests at one end.
        RawEvent::PadAxis(_, PadAxis::Raw(_), _) => false,
        RawEvent::PadAxis(_, _, tilt) => tilt.abs() > DELIBERATE_TILT,
        _ => false,
    }
}

#[cfg(target_os = "linux")]
fn reset_idle_timer() {
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
    if let Ok((x, _)) = x11rb::connect(None)
        && let Ok(request) = x.force_screen_saver(ScreenSaver::RESET)
    {
        // This waits until the server has done it, before the connection closes.
        _ = request.check();
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn reset_idle_timer() {
    use windows_sys::Win32::System::Power::{
        ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
    };
    // SAFETY: it takes only flags.
    unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED) };
}

/// Every Mac has this program. `-u` declares that the user is active.
#[cfg(not(any(target_os = "linux", windows)))]
fn reset_idle_timer() {
    _ = std::process::Command::new("/usr/bin/caffeinate").args(["-u", "-t", "1"]).status();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::PadButton;

    fn resets_after(events: &[RawEvent], has_match_advanced: bool) -> bool {
        let (sender, activity) = mpsc::sync_channel(1);
        KeepAwake(sender).note(events, has_match_advanced);
        activity.try_recv().is_ok()
    }

    #[test]
    fn a_match_keeps_the_screen_awake_with_nothing_pressed() {
        assert!(resets_after(&[], true));
        assert!(!resets_after(&[], false));
    }

    #[test]
    fn a_press_or_a_push_keeps_the_screen_awake_but_a_drifting_stick_does_not() {
        let resets = |event| resets_after(&[event], false);
        assert!(resets(RawEvent::PadButton(0, PadButton::Raw(3), true)));
        assert!(resets(RawEvent::PadAxis(0, PadAxis::LeftX, -1.0)));
        assert!(!resets(RawEvent::PadAxis(0, PadAxis::LeftX, 0.2)));
        assert!(!resets(RawEvent::PadAxis(0, PadAxis::Raw(5), -1.0)));
    }
}
