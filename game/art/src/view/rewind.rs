//! The look of a rewind: after-images that run back along the fighter's move to where it began,
//! inside a clock whose hand turns backwards.
//!
//! A rollback is hidden as well as it can be, so none of this ever appears for one.

use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};
use hindsight_play::CueId;

use super::placement::Placement;
use crate::effects::CANCEL_FRAMES;
use crate::figure::{Figure, Tint};
use crate::math::{ease_out, lerp, ramp, smoothstep};
use crate::stage::OVERSCAN;
use crate::theme::{INK, VIOLET};
use crate::{Canvas, Color, Quality};

/// The most frames of a fighter's past that are remembered.
const MAX_HISTORY: usize = 120;
/// The move that is taken back began within this distance of where the rewind leads.
const ORIGIN_TOLERANCE: f32 = 24.0;
/// A move that was shown for fewer frames than this was only the first button of the rewind's chord.
const MIN_MOVE_FRAMES: usize = 3;
/// If its start was never shown, as after a rollback, the after-images run back this many frames.
const DEFAULT_PATH_FRAMES: usize = 20;
/// They run for what is left of the freeze, but for at least this long, and then all fades.
const MIN_RUN_FRAMES: f32 = 10.0;
const FADE_FRAMES: f32 = 6.0;
/// How many after-images follow the first, and how far apart they are as a share of the run.
const FOLLOWERS: usize = 4;
const FOLLOWER_LAG: f32 = 0.13;
const IMAGE_OPACITY: f32 = 0.75;
/// How violet the fighter is until the after-images reach it.
const TINT: f32 = 0.6;
/// The clock's radius and the height of its centre, on a standard figure.
const CLOCK_RADIUS: f32 = 112.0;
const CLOCK_HEIGHT: f32 = 100.0;
const CLOCK_TICKS: usize = 12;
/// How much the stage dims, and the bands that roll up it as on a tape that is wound back.
const BACKDROP_DIM: f32 = 0.5;
const BANDS: usize = 7;

#[derive(Clone, Copy, Debug)]
struct PastFrame {
    placement: Placement,
    starts_move: bool,
}

/// What one fighter has been shown doing lately, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct History(VecDeque<PastFrame>);

impl History {
    pub(super) fn push(&mut self, placement: Placement, starts_move: bool) {
        if self.0.len() == MAX_HISTORY {
            self.0.pop_front();
        }
        self.0.push_back(PastFrame { placement, starts_move });
    }

    /// From the newest frame back to the start of the move that began at `origin`. That may be several
    /// moves ago, since a branch keeps its first move's origin.
    fn path_back_to(&self, origin: Vec2) -> Vec<Placement> {
        let newest_first = || self.0.iter().rev();
        let is_start = |past: &PastFrame| {
            past.starts_move && past.placement.position.distance(origin) <= ORIGIN_TOLERANCE
        };
        let start = newest_first().skip(MIN_MOVE_FRAMES - 1).position(is_start);
        let frames = start.map_or(DEFAULT_PATH_FRAMES, |start| start + MIN_MOVE_FRAMES);
        newest_first().take(frames).map(|past| past.placement).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rewind {
    id: CueId,
    /// Newest first. It ends with the fighter as the rewind leaves it, so it is never empty.
    path: Vec<Placement>,
    run_frames: f32,
    age: f32,
    since_cancel: Option<f32>,
}

impl Rewind {
    /// `now` is the fighter, already back where its move began.
    pub(super) fn new(id: CueId, history: &History, now: Placement, freeze_left: u16) -> Self {
        let mut path = history.path_back_to(now.position);
        path.push(now);
        let run_frames = f32::from(freeze_left).max(MIN_RUN_FRAMES);
        Self { id, path, run_frames, age: 0.0, since_cancel: None }
    }

    pub(super) fn cancel(&mut self, id: CueId) {
        if id == self.id && self.since_cancel.is_none() {
            self.since_cancel = Some(0.0);
        }
    }

    /// `frames` is the view's time, which goes on through the freeze.
    pub(super) fn advance(&mut self, frames: f32) {
        self.age += frames;
        if let Some(since_cancel) = &mut self.since_cancel {
            *since_cancel += frames;
        }
    }

    /// How strongly it is drawn. At 0 it is over.
    pub(super) fn strength(&self) -> f32 {
        let uncancelled = self.since_cancel.map_or(1.0, |since| ramp(since, CANCEL_FRAMES, 0.0));
        uncancelled * ramp(self.age, self.run_frames + FADE_FRAMES, self.run_frames)
    }

    fn progress(&self) -> f32 {
        ramp(self.age, 0.0, self.run_frames)
    }

    pub(super) fn tint(&self) -> Tint {
        Tint { color: VIOLET, amount: TINT * self.strength() * ramp(self.progress(), 1.2, 0.6) }
    }

    /// Where an after-image is: 0 is the leader, and each later number follows further behind.
    pub(super) fn after_image(&self, number: usize) -> Placement {
        // The last one also arrives by the end of the run.
        let start = number as f32 * FOLLOWER_LAG;
        let end = 1.0 - (FOLLOWERS - number) as f32 * FOLLOWER_LAG;
        let last = self.path.len() - 1;
        let along = smoothstep(ramp(self.progress(), start, end)) * last as f32;
        let [from, to] =
            [along as usize, along as usize + 1].map(|index| self.path[index.min(last)]);
        Placement {
            position: from.position.lerp(to.position, along.fract()),
            forward: from.forward,
            pose: from.pose.mix(&to.pose.unwound_toward(&from.pose), along.fract()),
        }
    }

    /// Draws in the world, behind the fighters.
    pub(super) fn draw(&self, canvas: &mut Canvas, figure: &Figure, quality: Quality) {
        let size = figure.proportions.size;
        let origin = self.path[self.path.len() - 1].position;
        canvas.faded(self.strength(), |canvas| {
            canvas.placed(origin + Vec2::Y * CLOCK_HEIGHT * size, size, |canvas| {
                self.draw_clock(canvas);
            });
            let step = if quality == Quality::Low { 2 } else { 1 };
            for number in (0..=FOLLOWERS).step_by(step) {
                // The last is the brightest: it is the fighter as it was, leaving.
                let share = (number + 1) as f32 / (FOLLOWERS + 1) as f32;
                let color = VIOLET.mix(Color::WHITE, 0.35 * share * share);
                let opacity = IMAGE_OPACITY * lerp(0.35, 1.0, share * share);
                self.after_image(number).draw_silhouette(canvas, figure, color.fade(opacity));
            }
        });
    }

    /// A dial round the origin, whose hand makes one turn anticlockwise, under the sign on a
    /// rewind button. Neither is mirrored for a fighter who faces left.
    fn draw_clock(&self, canvas: &mut Canvas) {
        let progress = self.progress();
        let radius = CLOCK_RADIUS * lerp(1.25, 1.0, ease_out(progress));
        canvas.glow(Vec2::ZERO, Vec2::splat(radius * 1.5), VIOLET.fade(0.5).additive());
        canvas.ring(Vec2::ZERO, Vec2::splat(radius), 3.0, VIOLET);
        for tick in 0..CLOCK_TICKS {
            let out = Vec2::from_angle(tick as f32 * TAU / CLOCK_TICKS as f32) * radius;
            canvas.line(out * if tick % 3 == 0 { 0.8 } else { 0.88 }, out * 0.96, 3.5, VIOLET);
        }
        let hand = Vec2::from_angle(FRAC_PI_2 + TAU * smoothstep(progress));
        canvas.convex(&[hand * radius * 1.08, hand.perp() * 7.0, hand.perp() * -7.0], Color::WHITE);
        for x in [-22.0, 0.0] {
            let tip = vec2(x, radius + 20.0);
            let arrow = [tip, tip + vec2(22.0, -13.0), tip + vec2(22.0, 13.0)];
            canvas.outline(&arrow, 2.0, INK);
            canvas.convex(&arrow, Color::WHITE);
        }
    }

    /// Dims the stage to violet, on the canvas. With `flashes` off, no bands roll over it.
    pub(super) fn draw_backdrop(&self, canvas: &mut Canvas, flashes: bool) {
        let strength = self.strength();
        let screen = canvas.bounds().inset(-OVERSCAN);
        canvas.tile(screen, INK.mix(VIOLET, 0.18).fade(BACKDROP_DIM * strength));
        if !flashes {
            return;
        }
        for band in 0..BANDS {
            let share = (band as f32 / BANDS as f32 - 0.5 * self.progress()).rem_euclid(1.0);
            let y = screen.y + screen.h * share;
            let width = if band % 2 == 0 { 9.0 } else { 3.0 };
            canvas.line(
                vec2(screen.x, y),
                vec2(screen.right(), y),
                width,
                VIOLET.fade(0.16 * strength),
            );
        }
    }
}
