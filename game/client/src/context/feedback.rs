//! Sound and rumble.

use std::time::Duration;

use hindsight_sound::Volumes;

use super::Context;
use crate::input::{Device, InputSource, PadId};

/// The weakest rumble lasts this long, so that a pad's motor has time to start.
const RUMBLE_BASE_SECONDS: f32 = 0.06;
/// The strongest lasts this much longer.
const RUMBLE_EXTRA_SECONDS: f32 = 0.2;

/// One rumble of one pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rumble {
    pub(crate) pad: PadId,
    /// From 0 to 1.
    pub(crate) strength: f32,
    pub(crate) length: Duration,
}

impl Context {
    /// Gives the mixer the volumes in the settings.
    pub(crate) fn apply_volumes(&mut self) {
        let sound = &self.settings.sound;
        let [master, effects, music] =
            [sound.master, sound.effects, sound.music].map(|percent| f32::from(percent) / 100.0);
        self.mixer.set_volumes(Volumes { master, effects, music });
    }

    /// Starts the menus' music, unless it is already playing.
    pub(crate) fn play_menu_music(&mut self) {
        self.mixer.music(Some("menu"));
    }

    /// Plays the sounds that widgets have queued, and shows any message from the mixer.
    pub(crate) fn play_menu_sounds(&mut self) {
        for sound in self.ui.sounds.drain(..) {
            self.mixer.menu(sound);
        }
        if let Some(notice) = self.mixer.take_notice() {
            self.ui.notices.info(notice);
        }
    }

    /// Rumbles the device behind `source`, if it is a pad and rumble is on. `strength` is from 0 to
    /// 1.
    pub(crate) fn rumble(&mut self, source: InputSource, strength: f32) {
        if self.settings.controls.rumble
            && let Device::Pad(pad) = self.devices.device_of(source)
        {
            let length =
                Duration::from_secs_f32(RUMBLE_BASE_SECONDS + RUMBLE_EXTRA_SECONDS * strength);
            self.rumbles.push(Rumble { pad, strength, length });
        }
    }
}
