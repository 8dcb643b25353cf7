//! The silhouettes that a fast or enhanced move leaves behind a fighter.

use std::collections::VecDeque;

use super::placement::Placement;
use crate::figure::{Figure, Shading};
use crate::math::ramp;
use crate::{Canvas, theme};

/// A pose whose `blur` is over this leaves after-images.
const MIN_BLUR: f32 = 0.05;
const AFTER_IMAGES: usize = 3;
/// The frames between two after-images, and for which each lasts.
const AFTER_IMAGE_INTERVAL: f32 = 3.0;
const AFTER_IMAGE_FRAMES: f32 = AFTER_IMAGE_INTERVAL * AFTER_IMAGES as f32;
const AFTER_IMAGE_OPACITY: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
struct AfterImage {
    placement: Placement,
    is_enhanced: bool,
    age: f32,
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct AfterImages(VecDeque<AfterImage>);

impl AfterImages {
    /// An enhanced special leaves them whatever its pose says, in the meter's colour.
    pub(super) fn update(&mut self, placement: Placement, is_enhanced: bool, frames: f32) {
        for image in &mut self.0 {
            image.age += frames;
        }
        self.0.retain(|image| image.age < AFTER_IMAGE_FRAMES);
        let is_due = self.0.back().is_none_or(|newest| newest.age >= AFTER_IMAGE_INTERVAL);
        if is_due && (is_enhanced || placement.pose.blur > MIN_BLUR) {
            self.0.push_back(AfterImage { placement, is_enhanced, age: 0.0 });
        }
    }

    /// Draws in the world.
    pub(super) fn draw(&self, canvas: &mut Canvas, figure: &Figure, shading: Shading) {
        // One that was left this instant is hidden behind the fighter.
        let visible = self.0.iter().filter(|image| image.age > 0.0);
        let count = if shading.is_low_quality() { 1 } else { AFTER_IMAGES };
        for &AfterImage { placement, is_enhanced, age } in visible.take(count) {
            let color = if is_enhanced {
                theme::CYAN
            } else {
                figure.energy[shading.palette].outer.fade(placement.pose.blur)
            };
            let opacity = AFTER_IMAGE_OPACITY * ramp(age, AFTER_IMAGE_FRAMES, 0.0);
            placement.draw_silhouette(canvas, figure, color.fade(opacity));
        }
    }
}
