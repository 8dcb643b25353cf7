//! What a player holds on one frame.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::Facing;

/// Four directions and four buttons, one bit each. Every byte is a valid input.
///
/// Directions are those of the screen. [`Input::numpad`] reads them relative to a fighter.
///
/// ```
/// use hindsight_sim::{Facing, Input};
///
/// let input = Input::DOWN | Input::RIGHT | Input::LIGHT;
/// assert!(input.holds(Input::LIGHT));
/// assert_eq!(input.to_string(), "3L");
///
/// // For a fighter who faces left, down-right is down-back.
/// assert_eq!(input.numpad(Facing::Left).digit(), 1);
///
/// // One byte is all that a player sends for a frame.
/// assert_eq!(Input::from_bits(input.bits()), input);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input(u8);

impl Input {
    /// Nothing held.
    pub const NEUTRAL: Input = Input(0);
    /// Up: jump.
    pub const UP: Input = Input(1);
    /// Down: crouch.
    pub const DOWN: Input = Input(1 << 1);
    /// Toward the left of the screen.
    pub const LEFT: Input = Input(1 << 2);
    /// Toward the right of the screen.
    pub const RIGHT: Input = Input(1 << 3);
    /// The Light button.
    pub const LIGHT: Input = Input(1 << 4);
    /// The Medium button.
    pub const MEDIUM: Input = Input(1 << 5);
    /// The Heavy button.
    pub const HEAVY: Input = Input(1 << 6);
    /// The Special button.
    pub const SPECIAL: Input = Input(1 << 7);
    /// Light and Medium together.
    pub const THROW: Input = Input(Self::LIGHT.0 | Self::MEDIUM.0);
    /// Each button with its letter in numpad notation.
    pub const BUTTONS: [(Input, char); 4] =
        [(Self::LIGHT, 'L'), (Self::MEDIUM, 'M'), (Self::HEAVY, 'H'), (Self::SPECIAL, 'S')];

    const DIRECTION_BITS: u8 = 0x0F;
    const BUTTON_BITS: u8 = 0xF0;

    /// The inverse of [`Input::bits`].
    pub const fn from_bits(bits: u8) -> Input {
        Input(bits)
    }

    /// Directions in the low four bits, buttons in the high four.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether all of `other` is held.
    pub const fn holds(self, other: Input) -> bool {
        self.0 & other.0 == other.0
    }

    /// This input with all of `other` let go.
    pub const fn without(self, other: Input) -> Input {
        Input(self.0 & !other.0)
    }

    /// Only the buttons.
    pub const fn buttons(self) -> Input {
        Input(self.0 & Self::BUTTON_BITS)
    }

    /// Only the directions.
    pub const fn directions(self) -> Input {
        Input(self.0 & Self::DIRECTION_BITS)
    }

    /// The held direction, with 6 toward `forward`. Opposite directions cancel.
    pub fn numpad(self, forward: Facing) -> Numpad {
        // Columns and rows count from 0, starting at the keypad's bottom left.
        let column = 1 + u8::from(self.holds(Self::RIGHT)) - u8::from(self.holds(Self::LEFT));
        let row = 1 + u8::from(self.holds(Self::UP)) - u8::from(self.holds(Self::DOWN));
        Numpad(1 + column + Numpad::COLUMNS * row).facing(forward)
    }

    /// Swaps left and right when `forward` is left: turns an input written for a fighter who faces
    /// right into one for the screen, or back.
    pub const fn facing(self, forward: Facing) -> Input {
        match forward {
            Facing::Right => self,
            Facing::Left => {
                // The bit for right is one above the bit for left.
                let left = self.0 & Self::LEFT.0;
                let right = self.0 & Self::RIGHT.0;
                let others = self.0 & !(left | right);
                Input(others | (left << 1) | (right >> 1))
            }
        }
    }
}

impl core::ops::BitOr for Input {
    type Output = Input;

    fn bitor(self, other: Input) -> Input {
        Input(self.0 | other.0)
    }
}

impl core::ops::BitOrAssign for Input {
    fn bitor_assign(&mut self, other: Input) {
        self.0 |= other.0;
    }
}

/// Numpad notation with 6 to the right, such as `3LM`.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numpad(Facing::Right).digit())?;
        for (button, letter) in Self::BUTTONS {
            if self.holds(button) {
                write!(f, "{letter}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A direction as on a numeric keypad: 6 forward, 4 back, 2 down, 8 up, 5 neutral.
///
/// ```text
/// 7 8 9
/// 4 5 6
/// 1 2 3
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Numpad(u8);

impl Numpad {
    /// No direction.
    pub const NEUTRAL: Numpad = Numpad(5);

    const COLUMNS: u8 = 3;

    /// The direction of a digit from 1 to 9.
    pub const fn new(digit: u8) -> Option<Numpad> {
        if matches!(digit, 1..=9) { Some(Numpad(digit)) } else { None }
    }

    /// The digit, from 1 to 9.
    pub const fn digit(self) -> u8 {
        self.0
    }

    /// Whether it is 1, 2 or 3.
    pub const fn is_down(self) -> bool {
        self.0 <= 3
    }

    /// Whether it is 7, 8 or 9.
    pub const fn is_up(self) -> bool {
        self.0 >= 7
    }

    /// Whether it is 1, 4 or 7.
    pub const fn is_back(self) -> bool {
        self.0 % Self::COLUMNS == 1
    }

    /// Whether it is 3, 6 or 9.
    pub const fn is_forward(self) -> bool {
        self.0.is_multiple_of(Self::COLUMNS)
    }

    /// The input that holds this direction for a fighter who faces right.
    pub fn input(self) -> Input {
        let bit = |held: bool, input: Input| if held { input } else { Input::NEUTRAL };
        bit(self.is_up(), Input::UP)
            | bit(self.is_down(), Input::DOWN)
            | bit(self.is_back(), Input::LEFT)
            | bit(self.is_forward(), Input::RIGHT)
    }

    /// Swaps the keypad's left and right columns when `forward` is left.
    pub(crate) const fn facing(self, forward: Facing) -> Numpad {
        match forward {
            Facing::Left if self.is_back() => Numpad(self.0 + 2),
            Facing::Left if self.is_forward() => Numpad(self.0 - 2),
            _ => self,
        }
    }
}
