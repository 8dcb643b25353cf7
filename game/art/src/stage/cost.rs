//! Counts what a stage asks of a renderer: triangles, and the pixels that they fill.

use super::{MAX_ZOOM, Mood, Projection, Scenery};
use crate::{Canvas, Quality};

const SCREEN: [u32; 2] = [1280, 720];
/// The camera's x and zoom: across the stage, and pulled back for a jump.
const CAMERAS: [(f32, f32); 8] = [
    (-325.0, MAX_ZOOM),
    (-160.0, MAX_ZOOM),
    (0.0, MAX_ZOOM),
    (160.0, MAX_ZOOM),
    (325.0, MAX_ZOOM),
    (-218.0, MAX_ZOOM * 0.75),
    (0.0, MAX_ZOOM * 0.75),
    (218.0, MAX_ZOOM * 0.75),
];
/// Each camera is tried this many frames after the last, so that what drifts is seen in several places.
const TIME_STEP: f32 = 450.0;

/// The most of each that any view of a stage takes on a 16:9 screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub(super) triangles: usize,
    /// Pixels filled, in screens. A pixel that is filled twice counts twice.
    pub(super) fill: f32,
}

impl Cost {
    pub(super) fn of(scenery: &Scenery, quality: Quality) -> Self {
        let [width, height] = SCREEN;
        let mut canvas = Canvas::default();
        let mut most = Self::default();
        for (step, (x, zoom)) in CAMERAS.into_iter().enumerate() {
            for (is_cheering, is_last_round) in [(false, false), (true, false), (true, true)] {
                canvas.begin(width, height);
                let projection = Projection { x, lift: 0.0, zoom, width: canvas.width() };
                let mood = Mood::settled(is_cheering, is_last_round);
                let time = step as f32 * TIME_STEP;
                scenery.draw(&mut canvas, &projection, time, &mood, quality);
                scenery.draw_foreground(&mut canvas, &projection, time, &mood, quality);
                most.triangles = most.triangles.max(canvas.triangles());
                most.fill = most.fill.max(canvas.pixels_filled() / (width * height) as f32);
            }
        }
        most
    }
}
