//! The fighters and the colours that players have picked.

use hindsight_play::MatchSetup;

/// Both sides' choices.
#[derive(Clone, Debug)]
pub(crate) struct Picks {
    /// By id.
    pub(crate) fighters: [String; 2],
    /// They differ if the fighters do not.
    pub(crate) palettes: [u8; 2],
}

impl Picks {
    /// For fighters who were named without a visit to character select.
    pub(crate) fn in_first_colors(fighters: [String; 2]) -> Picks {
        let palettes = MatchSetup::distinct_palettes([0; 2], fighters[0] == fighters[1]);
        Picks { fighters, palettes }
    }
}

/// The palette `step` places on from `current`, going round, and past one that the opponent has `taken`.
pub(crate) fn step_palette(current: u8, step: i32, taken: Option<u8>) -> u8 {
    let after =
        |palette: u8| (i32::from(palette) + step).rem_euclid(MatchSetup::PALETTES.into()) as u8;
    let next = after(current);
    if Some(next) == taken { after(next) } else { next }
}
