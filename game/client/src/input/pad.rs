//! One connected pad: what it is, and which of its buttons and stick directions are down.

use std::collections::{BTreeMap, BTreeSet};

use super::{Control, PadAxis};

/// A stick must come back this much inside the dead zone to let go, or it chatters at the edge.
const HYSTERESIS: f32 = 0.08;
/// tan(22.5°): each of the eight directions gets an equal slice of the stick's circle.
const DIAGONAL_SLOPE: f32 = 0.414;

/// The first report of an unnamed axis falls between -1 and this only if it is a trigger at rest.
const TRIGGER_REST_BELOW: f32 = -0.7;
const SONY_USB_VENDOR: u16 = 0x054c;
const NINTENDO_USB_VENDOR: u16 = 0x057e;

/// The style of the labels on a pad's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brand {
    Xbox,
    PlayStation,
    Nintendo,
}

impl Brand {
    /// From the USB vendor number. Most other makers print Xbox letters.
    pub(crate) fn of_vendor(vendor: Option<u16>) -> Brand {
        match vendor {
            Some(SONY_USB_VENDOR) => Brand::PlayStation,
            Some(NINTENDO_USB_VENDOR) => Brand::Nintendo,
            _ => Brand::Xbox,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PadInfo {
    pub(crate) name: String,
    /// The same for every pad of one make, and the key of its bindings in the settings.
    pub(crate) model: String,
    pub(crate) brand: Brand,
}

#[derive(Debug)]
pub(super) struct Pad {
    pub(super) info: PadInfo,
    pub(super) down: BTreeSet<Control>,
    axes: BTreeMap<PadAxis, f32>,
    /// Unnamed axes that rest at their lower end, which must not count as held.
    triggers: BTreeSet<PadAxis>,
}

impl Pad {
    pub(super) fn new(info: PadInfo) -> Pad {
        Pad { info, down: BTreeSet::new(), axes: BTreeMap::new(), triggers: BTreeSet::new() }
    }

    /// Presses or releases `control`. Returns whether that changed it.
    pub(super) fn set(&mut self, control: Control, is_down: bool) -> bool {
        if is_down { self.down.insert(control) } else { self.down.remove(&control) }
    }

    /// Records an axis's position. Returns each end of it, and of the same stick's other axis, with
    /// whether that end now counts as pressed.
    pub(super) fn tilt(
        &mut self,
        axis: PadAxis,
        value: f32,
        dead_zone_percent: u8,
    ) -> Vec<(Control, bool)> {
        let dead_zone = f32::from(dead_zone_percent) / 100.0;
        let is_first = self.axes.insert(axis, value).is_none();
        // A stick starts near the middle, and a digital lever jumps to exactly -1.
        let is_near_lower_end = value > -1.0 && value < TRIGGER_REST_BELOW;
        if is_first && matches!(axis, PadAxis::Raw(_)) && is_near_lower_end {
            self.triggers.insert(axis);
        }
        let mut ends = Vec::new();
        for axis in [Some(axis), partner(axis)].into_iter().flatten() {
            let value = |axis| self.axes.get(&axis).copied().unwrap_or(0.0);
            let along = value(axis);
            let across = partner(axis).map_or(0.0, value);
            for (end, along) in [(Control::Plus(axis), along), (Control::Minus(axis), -along)] {
                let slack = if self.down.contains(&end) { HYSTERESIS } else { 0.0 };
                let is_resting = end == Control::Minus(axis) && self.triggers.contains(&axis);
                let is_down = along.hypot(across) > dead_zone - slack
                    && along > across.abs() * (DIAGONAL_SLOPE - slack);
                ends.push((end, is_down && !is_resting));
            }
        }
        // Releases first, so that a flick never holds both ends at once.
        ends.sort_by_key(|&(_, is_down)| is_down);
        ends
    }
}

/// The other axis of the same stick.
fn partner(axis: PadAxis) -> Option<PadAxis> {
    match axis {
        PadAxis::LeftX => Some(PadAxis::LeftY),
        PadAxis::LeftY => Some(PadAxis::LeftX),
        PadAxis::RightX => Some(PadAxis::RightY),
        PadAxis::RightY => Some(PadAxis::RightX),
        PadAxis::Raw(_) => None,
    }
}
