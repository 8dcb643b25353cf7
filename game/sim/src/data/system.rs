//! The numbers of `rules.toml` that [`Rules`](super::Rules) has no field for.

use serde::{Deserialize, Serialize};

use crate::{Fx, Vec2};

/// The rest of `rules.toml`, which documents each number. The default is a format 1 file's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SystemRules {
    /// Whether play is exactly as under format 1, so that its replays compute the same frames:
    ///
    /// - Of the motions that match, a fixed order picks one, and none may miss a direction.
    /// - A charge move's button must come while forward or up is held.
    /// - Only a throw forgives a gap between its buttons.
    /// - A throw that lands after time is up still earns meter.
    pub is_format_1: bool,
    /// The meter of one stock, for showing it. With 0, the meter is one bar.
    pub stock: i32,
    /// Presses wait for the end of a freeze only in this many of its last frames.
    pub freeze_buffer: u16,
    /// Whether the shortcut of a charge move still needs the charge.
    pub shortcut_charge: bool,
    /// How fast bodies that find themselves overlapping slide apart. With 0, it is at once.
    pub slide_out: Fx,
    /// For how many frames on the floor a fighter may choose how to get up.
    pub wake_up_choice: u16,
    /// The speed, onward and up, of a fighter who bounces off the floor.
    pub ground_bounce: Vec2,
    /// The speed, back and up, of a fighter who bounces off a wall.
    pub wall_bounce: Vec2,
    /// Frames for which both pause on a parry.
    pub parry_hitstop: u8,
    /// More frames for which the fighter whose strike was parried does.
    pub parry_stun: u8,
}

impl SystemRules {
    pub(crate) const FORMAT_1: SystemRules = SystemRules {
        is_format_1: true,
        stock: 0,
        freeze_buffer: u16::MAX,
        shortcut_charge: true,
        slide_out: Fx::ZERO,
        wake_up_choice: 6,
        ground_bounce: Vec2 { x: Fx::lit("1.5"), y: Fx::lit("12") },
        wall_bounce: Vec2 { x: Fx::lit("5"), y: Fx::lit("11") },
        parry_hitstop: 12,
        parry_stun: 4,
    };
}

impl Default for SystemRules {
    fn default() -> SystemRules {
        SystemRules::FORMAT_1
    }
}

/// How one player wants their own inputs read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct InputStyle {
    /// Whether letting go of a button ends a special's motion, as pressing it does.
    pub negative_edge: bool,
}

impl InputStyle {
    pub(crate) const PLAIN: InputStyle = InputStyle { negative_edge: false };
}
