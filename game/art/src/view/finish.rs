//! A super's finishing frame: on its last hit the stage is replaced by a burst of the fighter's
//! colour, against which both stand out as silhouettes.

use std::f32::consts::TAU;

use glam::Vec2;
use hindsight_play::CueId;
use hindsight_sim::{Event, EventKind};

use super::{Shown, find_move};
use crate::convert::vector;
use crate::figure::{ShownMove, Tint};
use crate::math::ramp;
use crate::random::Rng;
use crate::stage::OVERSCAN;
use crate::theme::INK;
use crate::{Canvas, Color};

/// It is whole for this many frames, and gone after this many.
const HELD_FRAMES: f32 = 10.0;
const FRAMES: f32 = 20.0;
/// The fighters are silhouettes for this many frames, and then get their colours back over as many.
const SILHOUETTE_FRAMES: f32 = 4.0;
const SILHOUETTE_DARKNESS: f32 = 0.9;
const ZOOM: f32 = 0.16;
const RAYS: usize = 16;
const RAY_SEED: u32 = 9;
/// In radians a frame.
const RAY_SPIN: f32 = 0.004;
/// With flashes off, the burst is this much dimmer.
const GENTLE_DIM: f32 = 0.7;
/// Against a colour with no channel over this, the silhouettes are white.
const DARK_CHANNEL: u8 = 80;

#[derive(Clone, Copy, Debug)]
pub(super) struct Finish {
    pub(super) cue: CueId,
    /// Where the blow landed, in the world.
    pub(super) at: Vec2,
    ground: Color,
    rays: Color,
    age: f32,
}

impl Finish {
    /// The finishing frame that `event` begins, if any.
    pub(super) fn of(shown: &Shown, cue: CueId, event: &Event) -> Option<Finish> {
        let (by, id) = event.by.zip(event.action)?;
        let action = find_move(&shown.data, by, id)?;
        // A projectile's hits are numbered after the move's own.
        let hits = action.hits.len() + action.projectile.map_or(0, |fired| fired.hits.into());
        let is_last_hit = match event.kind {
            EventKind::Hit { .. } => usize::from(event.hit) + 1 == hits,
            kind => matches!(kind, EventKind::Slam { .. }),
        };
        if !is_last_hit {
            return None;
        }
        let shown_move = ShownMove::new(action, &shown.data.move_tables[by], id);
        let ground = shown.figures[by].finish_color(shown_move, shown.palette(by))?;
        let rays = ground.mix(shown.energy(by).core, if is_dark(ground) { 0.15 } else { 0.7 });
        Some(Finish { cue, at: vector(event.at), ground, rays, age: 0.0 })
    }

    /// `None` once it is over.
    pub(super) fn advanced(self, frames: f32) -> Option<Finish> {
        let age = self.age + frames;
        (age < FRAMES).then_some(Finish { age, ..self })
    }

    /// From 0 to 1.
    pub(super) fn strength(&self) -> f32 {
        ramp(self.age, FRAMES, HELD_FRAMES)
    }

    /// How much it adds to the picture's size.
    pub(super) fn zoom(&self) -> f32 {
        ZOOM * self.strength()
    }

    pub(super) fn tint(&self) -> Tint {
        let darkness = ramp(self.age, SILHOUETTE_FRAMES * 2.0, SILHOUETTE_FRAMES);
        let color = if is_dark(self.ground) { Color::WHITE } else { INK };
        Tint { color, amount: SILHOUETTE_DARKNESS * darkness }
    }

    /// Covers the stage. `center` is on the canvas.
    pub(super) fn draw(&self, canvas: &mut Canvas, center: Vec2, flashes: bool) {
        let dim = if flashes { 0.0 } else { GENTLE_DIM };
        let ground = self.ground.mix(INK, dim);
        let rays = self.rays.mix(INK, dim);
        canvas.faded(self.strength(), |canvas| {
            canvas.tile(canvas.bounds().inset(-OVERSCAN), ground);
            let off_screen = canvas.width() + Canvas::HEIGHT;
            let mut rng = Rng::new(RAY_SEED);
            for ray in 0..RAYS {
                let turns = (ray as f32 + rng.between(-0.3, 0.3)) / RAYS as f32;
                let out = Vec2::from_angle(turns * TAU + self.age * RAY_SPIN) * off_screen;
                let across = out.perp() * rng.between(0.02, 0.1);
                canvas.convex(&[center, center + out + across, center + out - across], rays);
            }
        });
    }
}

fn is_dark(color: Color) -> bool {
    color.bytes()[..3].iter().all(|&channel| channel <= DARK_CHANNEL)
}
