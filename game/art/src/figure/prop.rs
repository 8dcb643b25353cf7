//! How a hand holds a weapon or another prop.

use glam::Vec2;
use hindsight_data::look::Look;

use crate::math::lerp;

/// A hand keeps this far from the butt of a prop that slides, and this share of its length from the tip.
const BUTT_MARGIN: f32 = 8.0;
const TIP_MARGIN: f32 = 0.3;

/// What a skeleton needs to know of a prop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PropOutline {
    /// Its place in the look's `props`.
    pub(super) index: usize,
    /// The x of each end. One that is no weapon has its tip at 0.
    pub(super) tip: f32,
    pub(super) butt: f32,
    pub(super) slides: bool,
    pub(super) closes_hand: bool,
}

impl PropOutline {
    /// `None` if the look has no prop of that name.
    pub(super) fn named(look: &Look, name: &str) -> Option<Self> {
        let (index, _, prop) = look.props.get_full(name)?;
        Some(Self {
            index,
            tip: prop.tip.map_or(0.0, |tip| tip.get()),
            butt: prop.butt.map_or(0.0, |butt| butt.get()),
            slides: prop.slides,
            closes_hand: !prop.open_hand,
        })
    }
}

/// What one hand of a pose holds, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Held {
    pub(super) prop: Option<PropOutline>,
    /// In radians, as it would be with the spine upright. So a fighter who falls takes it along.
    pub(super) angle: f32,
    /// The x of the prop that is in the hand.
    pub(super) grip: f32,
}

impl Held {
    pub(super) fn mix(self, other: Self, t: f32) -> Self {
        if self.prop != other.prop {
            return if t < 0.5 { self } else { other };
        }
        let angle = lerp(self.angle, other.angle, t);
        Self { prop: self.prop, angle, grip: lerp(self.grip, other.grip, t) }
    }

    /// Lets a prop that slides go this much further through the hand.
    pub(super) fn slide(&mut self, distance: f32) {
        let Some(prop) = self.prop.filter(|prop| prop.slides) else { return };
        let furthest = prop.tip - (prop.tip - prop.butt) * TIP_MARGIN;
        self.grip = (self.grip - distance).min(furthest).max(prop.butt + BUTT_MARGIN);
    }

    /// Turns `direction` as little as keeps both ends over the floor, from a hand `height` above it.
    pub(super) fn kept_over_floor(self, direction: Vec2, height: f32) -> Vec2 {
        let Some(prop) = self.prop else { return direction };
        let height = height.max(0.0);
        let lowest = -height / (prop.tip - self.grip).max(1.0);
        let highest = height / (self.grip - prop.butt).max(1.0);
        let y = direction.y.clamp(lowest, highest);
        Vec2::new((1.0 - y * y).max(0.0).sqrt().copysign(direction.x), y)
    }
}
