//! An item's colour: from its own keys, the palette or whatever placed it, and then through the haze
//! and the light.

use hindsight_data::look::Rgba;
use hindsight_data::stage::{self, Stage};

use super::motion::Reaction;
use crate::Color;
use crate::math::lerp;

const BLACK: Color = Color::hex(0x000000);

/// A colour with its opacity kept apart, so that it can be mixed with an opaque one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    opaque: Color,
    opacity: f32,
}

impl Tone {
    pub(super) const WHITE: Self = Self { opaque: Color::WHITE, opacity: 1.0 };

    pub(super) fn new(rgba: Rgba) -> Self {
        Self { opaque: Color::hex(rgba.rgb()), opacity: rgba.opacity() }
    }

    fn mix(self, other: Self, amount: f32) -> Self {
        Self {
            opaque: self.opaque.mix(other.opaque, amount),
            opacity: lerp(self.opacity, other.opacity, amount),
        }
    }

    pub(super) fn darkened(self, share: f32) -> Self {
        Self { opaque: self.opaque.mix(BLACK, share), ..self }
    }

    /// The colour as it was written.
    pub(super) fn color(self) -> Color {
        self.opaque.fade(self.opacity)
    }

    /// The colour seen through `haze`, under a light of the colour `tint`.
    pub(super) fn seen(self, haze: Option<Tone>, tint: Color) -> Color {
        let hazy = haze.map_or(self.opaque, |haze| self.opaque.mix(haze.opaque, haze.opacity));
        hazy.lit_by(tint).fade(self.opacity)
    }
}

/// The keys that choose an item's colour.
#[derive(Debug)]
pub(super) struct Coloring {
    /// The copies take these in turn. With none, they take the colour of whatever placed them.
    tones: Vec<Tone>,
    cheer: Option<Tone>,
    last_round: Option<Tone>,
}

impl Coloring {
    pub(super) fn new(item: &stage::Item, stage: &Stage) -> Self {
        let painted = item.paint.as_ref().and_then(|name| stage.palette.get(name));
        let colors = painted.map_or(item.color.as_slice(), |colors| colors);
        let changed = |change: &Option<stage::Change>| change.as_ref()?.color.map(Tone::new);
        Self {
            tones: colors.iter().copied().map(Tone::new).collect(),
            cheer: changed(&item.cheer),
            last_round: changed(&item.last_round),
        }
    }

    /// The colour of the copy with this `number`, before any change.
    pub(super) fn usual_tone(&self, inherited: Tone, number: usize) -> Tone {
        match self.tones[..] {
            [] => inherited,
            [only] => only,
            _ => self.tones[number % self.tones.len()],
        }
    }

    pub(super) fn tone(&self, inherited: Tone, number: usize, reaction: Reaction) -> Tone {
        let mut tone = self.usual_tone(inherited, number);
        if let Some(last_round) = self.last_round {
            tone = tone.mix(last_round, reaction.last_round);
        }
        if let Some(cheer) = self.cheer {
            tone = tone.mix(cheer, reaction.cheer);
        }
        tone
    }
}
