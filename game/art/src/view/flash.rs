//! The tint on a fighter: the flash of a hit, and the glow of armour, a parry or an enhanced special.

use crate::figure::Tint;
use crate::math::approach;
use crate::{Color, theme};

/// How white a hit turns a fighter, and the half-life of any flash in frames.
const HIT_FLASH: f32 = 0.22;
const FLASH_HALF_LIFE: f32 = 1.6;
/// How gold armour turns a fighter.
const ARMOR_TINT: f32 = 0.34;
/// How far a glow pulses, and how fast in radians a frame.
const PULSE: f32 = 0.08;
const PULSE_RATE: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flash {
    tint: Tint,
    /// What the fighter's move makes it glow with now.
    glow: Option<Tint>,
}

impl Flash {
    pub(super) fn hit(&mut self) {
        self.tint = Tint { color: Color::WHITE, amount: HIT_FLASH };
    }

    /// `frames` and `time` are the view's, which go on through hitstop. Armour is shown before
    /// `of_move`, because it changes what the opponent should do.
    pub(super) fn update(
        &mut self,
        has_armor: bool,
        of_move: Option<Tint>,
        frames: f32,
        time: f32,
    ) {
        self.tint.amount *= 1.0 - approach(frames, FLASH_HALF_LIFE);
        self.glow =
            if has_armor { Some(Tint { color: theme::GOLD, amount: ARMOR_TINT }) } else { of_move };
        if let Some(glow) = self.glow {
            let pulsing = glow.amount + PULSE * (time * PULSE_RATE).sin();
            self.tint = Tint { color: glow.color, amount: self.tint.amount.max(pulsing) };
        }
    }

    /// With flashes off, a glow still shows, steadily, because the opponent must be able to see it.
    pub(super) fn tint(&self, flashes: bool) -> Tint {
        if flashes { self.tint } else { self.glow.unwrap_or_default() }
    }
}
