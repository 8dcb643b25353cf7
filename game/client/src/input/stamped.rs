//! What the fighters' controls held at each instant.
//!
//! The threads that read the keyboard and the pads record each change here, with its time. A tick
//! then asks for the input at its own instant, from whichever thread runs it. So what a fighter does
//! never depends on when frames are drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hindsight_sim::{Input, Side};

use super::latch::Latch;
use super::opposites::PressOrder;
use super::pad::Pad;
use super::{Action, Control, Controls, Device, Half, InputSource, Key, PadId, RawEvent};

/// Keys that only the window reports count as released once it has been stopped for this long.
/// Through a shorter hitch, the player still holds what they held.
const RELEASE_KEYS_AFTER: Duration = Duration::from_millis(600);

/// The record of every device's changes. Its clones share one record.
#[derive(Clone, Debug, Default)]
pub(crate) struct StampedInput(Arc<Mutex<Record>>);

#[derive(Debug, Default)]
struct Record {
    controls: Controls,
    /// The keys that are down.
    keys: BTreeSet<Control>,
    pads: BTreeMap<PadId, Pad>,
    latches: BTreeMap<Device, Latch>,
    /// How many events have been recorded.
    event_count: u64,
    /// Whether a thread records the keyboard. If none does, the window's events stand in.
    has_key_thread: bool,
    /// Whether a thread records the pads.
    has_pad_thread: bool,
    /// Whether a menu has the controls.
    is_in_menu: bool,
    /// When the window last took its events.
    last_frame: Option<Instant>,
    /// When a menu last opened or closed.
    flushed_at: Option<Instant>,
    /// A press of pause that the window may not have seen yet. What follows it is for the menu.
    paused_at: Option<Instant>,
}

impl StampedInput {
    /// Says whether a thread records the keyboard from now on.
    pub(crate) fn set_key_thread(&self, is_running: bool) {
        self.lock().has_key_thread = is_running;
    }

    /// Says whether a thread records the pads from now on.
    pub(crate) fn set_pad_thread(&self, is_running: bool) {
        self.lock().has_pad_thread = is_running;
    }

    /// Records an event that a device's thread saw happen `at` that instant.
    pub(crate) fn record(&self, at: Instant, event: &RawEvent) {
        let mut record = self.lock();
        let was_pausing = record.is_pause_down();
        record.apply(at, event);
        if record.flushed_at.is_some_and(|flushed_at| at < flushed_at) {
            // The window heard of this press first, and has already closed a menu with it.
            record.flush();
        } else if record.is_pause_down() && !was_pausing {
            record.paused_at.get_or_insert(at);
        }
    }

    /// Records an event of the window's, unless a thread records its device. It has no time, so it
    /// counts from the earliest at which it can have happened: the last frame.
    pub(super) fn record_unstamped(&self, last_frame: Instant, event: &RawEvent) {
        let mut record = self.lock();
        let has_thread = match event {
            RawEvent::KeyDown(..) | RawEvent::KeyUp(_) | RawEvent::FocusLost => {
                record.has_key_thread
            }
            _ => record.has_pad_thread,
        };
        if !has_thread {
            record.apply(last_frame, event);
        }
    }

    /// Sets the bindings by which later changes are read.
    pub(super) fn set_controls(&self, controls: &Controls) {
        let mut record = self.lock();
        if record.controls != *controls {
            record.controls = controls.clone();
        }
    }

    /// Notes that the window has handled its events for the frame that began at `now`.
    pub(super) fn end_events(&self, now: Instant, is_in_menu: bool) {
        let mut record = self.lock();
        record.is_in_menu = is_in_menu;
        // The window's events are gathered some time between two frames, so only those from before
        // the last frame are certain to have been handled.
        if let Some(handled_until) = record.last_frame.replace(now) {
            record.paused_at.take_if(|paused_at| *paused_at < handled_until);
        }
    }

    /// Drops the presses made until `now`, which worked a menu.
    pub(super) fn flush(&self, now: Instant) {
        let mut record = self.lock();
        record.flushed_at = Some(now);
        // A menu may just have opened. The end of this frame's events will tell.
        record.is_in_menu = true;
        record.flush();
    }

    /// The input of `source` for the tick that fell `at` that instant, by `player`'s own settings.
    pub(super) fn sample(&self, source: InputSource, player: Side, at: Instant) -> Input {
        let mut record = self.lock();
        let at = record.paused_at.map_or(at, |paused_at| paused_at.min(at));
        record.sample(at, player, |device| source.includes(device))
    }

    /// The input of every device for a tick of an online match, which goes on behind a menu, and
    /// while the window is stopped.
    pub(crate) fn sample_online(&self, at: Instant) -> Input {
        let mut record = self.lock();
        if record.is_in_menu || record.paused_at.is_some_and(|paused_at| paused_at <= at) {
            return Input::NEUTRAL;
        }
        let is_window_stopped =
            record.last_frame.is_some_and(|last_frame| at > last_frame + RELEASE_KEYS_AFTER);
        let knows_keys = record.has_key_thread || !is_window_stopped;
        record.sample(at, Side::P1, |device| knows_keys || matches!(device, Device::Pad(_)))
    }

    /// Whether `action` is held now.
    pub(super) fn holds(&self, source: InputSource, action: Action) -> bool {
        let record = self.lock();
        let mut latches = record.latches.iter();
        latches.any(|(&device, latch)| source.includes(device) && latch.held().has(action))
    }

    /// A panic on one thread has been reported there, and need not take the others with it.
    fn lock(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Record {
    fn apply(&mut self, at: Instant, event: &RawEvent) {
        match *event {
            RawEvent::KeyDown(key, _) => _ = self.keys.insert(Control::Key(key)),
            RawEvent::KeyUp(key) => _ = self.keys.remove(&Control::Key(key)),
            RawEvent::FocusLost => self.keys.clear(),
            RawEvent::PadConnected(id, ref info) => {
                self.pads.insert(id, Pad::new(info.clone()));
            }
            RawEvent::PadDisconnected(id) => {
                self.pads.remove(&id);
                self.latches.remove(&Device::Pad(id));
            }
            RawEvent::PadButton(id, button, is_down) => {
                let Some(pad) = self.pads.get_mut(&id) else { return };
                pad.set(Control::Button(button), is_down);
            }
            RawEvent::PadAxis(id, axis, value) => {
                let Some(pad) = self.pads.get_mut(&id) else { return };
                for (end, is_down) in pad.tilt(axis, value, self.controls.dead_zone) {
                    pad.set(end, is_down);
                }
            }
            _ => return,
        }
        self.latch_all(at);
    }

    /// Tells each device's latch which actions are held from `at` on.
    fn latch_all(&mut self, at: Instant) {
        self.event_count += 1;
        let keyboards =
            Half::BOTH.map(|half| (Device::Keys(half), self.controls.keys(half), &self.keys));
        let pads = self
            .pads
            .iter()
            .map(|(&id, pad)| (Device::Pad(id), self.controls.pad(&pad.info.model), &pad.down));
        for (device, bindings, down) in keyboards.into_iter().chain(pads) {
            let held = down.iter().filter_map(|&control| bindings.action(control)).collect();
            self.latches.entry(device).or_default().set(at, self.event_count, held);
        }
    }

    fn is_pause_down(&self) -> bool {
        self.keys.contains(&Control::Key(Key::Escape))
            || self.latches.values().any(|latch| latch.held().has(Action::Pause))
    }

    fn sample(&mut self, at: Instant, player: Side, counts: impl Fn(Device) -> bool) -> Input {
        let mut input = Input::NEUTRAL;
        let mut order = PressOrder::default();
        for (&device, latch) in &mut self.latches {
            if counts(device) {
                input |= latch.sample(at);
                order.merge(latch.sampled_order());
            }
        }
        order.resolve(input, self.controls.player(player).opposite_directions)
    }

    fn flush(&mut self) {
        for latch in self.latches.values_mut() {
            latch.flush();
        }
        self.paused_at = None;
    }
}
