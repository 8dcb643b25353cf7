//! The move's frames from left to right: its phases, and under them its windows or its keys.

use hindsight_art::{Align, Canvas, Color, KeyPose, Rect, TextStyle, Vec2, vec2};
use hindsight_editor::{Part, PartView, Timing};
use hindsight_sim::data::Window;

use super::pointer::Target;
use super::posing::GHOSTS;
use super::stage::{STAGE, color_of};
use super::{Mode, MoveViewerScreen, Shown};
use crate::context::Context;
use crate::ui::shapes::diamond;
use crate::ui::theme::*;

pub(super) const TIMELINE: Rect = Rect::new(STAGE.x, 458.0, STAGE.w, 158.0);
/// The part that the frames run along. The rows' names are to its left.
const TRACK: Rect = Rect { x: TIMELINE.x + 96.0, w: TIMELINE.w - 104.0, ..TIMELINE };
const RULER: Rect = Rect { h: 18.0, ..TRACK };
const PHASES: Rect = Rect { y: RULER.y + RULER.h, h: 24.0, ..TRACK };
const LANES: Rect = Rect { y: PHASES.y + PHASES.h + 3.0, h: 111.0, ..TRACK };
const KEYS_Y: f32 = LANES.y + 30.0;
const MAX_LANE_HEIGHT: f32 = 22.0;
/// A thinner lane has no room for words.
const MIN_LABELLED_HEIGHT: f32 = 10.0;
/// The track is a multiple of this many frames long, with some to spare for a longer recovery.
const LENGTH_STEP: u16 = 10;
const SPARE_FRAMES: u16 = 2;
/// Frames between the ruler's numbers: the first that leaves room for them.
const RULER_STEPS: [u16; 6] = [1, 2, 5, 10, 20, 50];
const MIN_RULER_GAP: f32 = 28.0;
const GRAB: f32 = 6.0;
const KEY_RADIUS: f32 = 9.0;
const NAME: TextStyle = SMALL.size(13.0).align(Align::Right);
/// The names and colours of the phases, which are the frame meter's.
pub(super) const PHASE_STYLES: [(&str, Color); 3] =
    [("startup", GREEN), ("active", RED), ("recovery", BLUE)];

#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// How many frames the track has room for.
    length: u16,
    /// The rows: each a key of the move, and those of its parts that do not overlap.
    lanes: Vec<(&'static str, Vec<Part>)>,
}

impl Timeline {
    pub(super) fn of(shown: &Shown) -> Timeline {
        let mut lanes: Vec<(&'static str, Vec<Part>)> = Vec::new();
        for view in shown.parts.iter().filter(|view| view.key != "body") {
            let overlaps = |&part: &Part| {
                let other = shown.view(part).map(|other| other.window);
                other.is_some_and(|other| {
                    other.first <= view.window.last && view.window.first <= other.last
                })
            };
            match lanes
                .iter_mut()
                .find(|(key, parts)| *key == view.key && !parts.iter().any(overlaps))
            {
                Some((_, parts)) => parts.push(view.part),
                None => lanes.push((view.key, vec![view.part])),
            }
        }
        Timeline { length: (shown.total() + SPARE_FRAMES).next_multiple_of(LENGTH_STEP), lanes }
    }

    /// The width of one frame.
    pub(super) fn pitch(&self) -> f32 {
        TRACK.w / f32::from(self.length.max(1))
    }

    /// Where `frame` begins.
    fn x(&self, frame: f32) -> f32 {
        TRACK.x + (frame - 1.0) * self.pitch()
    }

    pub(super) fn frame_at(&self, x: f32) -> i32 {
        ((x - TRACK.x) / self.pitch()).floor() as i32 + 1
    }

    /// The part of `row` that is over `window`. One with no frames is still wide enough to take hold of.
    fn span(&self, window: Window, row: Rect) -> Rect {
        let left = self.x(window.first.min(self.length).into());
        Rect { x: left, w: (self.x(f32::from(window.last) + 1.0) - left).max(3.0), ..row }
    }

    fn lane(&self, index: usize) -> Rect {
        let height = (LANES.h / self.lanes.len() as f32).min(MAX_LANE_HEIGHT);
        Rect { y: LANES.y + index as f32 * height, h: height, ..LANES }
    }

    fn bars<'a>(&'a self, shown: &'a Shown) -> impl Iterator<Item = (&'a PartView, Rect)> {
        self.lanes.iter().enumerate().flat_map(move |(index, (_, parts))| {
            let views = parts.iter().filter_map(|&part| shown.view(part));
            views.map(move |view| (view, self.span(view.window, self.lane(index))))
        })
    }

    /// The middle of the frame that a key falls on.
    fn key_point(&self, key: &KeyPose) -> Vec2 {
        vec2(self.x(key.frame() + 0.5).max(TRACK.x), KEYS_Y)
    }

    pub(super) fn target(&self, shown: &Shown, mode: Mode, point: Vec2) -> Target {
        let found = if (PHASES.y..PHASES.bottom()).contains(&point.y) {
            let ends = phase_windows(shown).map(|window| self.x(f32::from(window.last) + 1.0));
            // Of two ends in one place, the later is taken, which can always be drawn out.
            let distances = ends.map(|end| (end - point.x).abs());
            let nearest = (0..3).rev().min_by(|&a, &b| distances[a].total_cmp(&distances[b]));
            nearest.filter(|&phase| distances[phase] <= GRAB).map(Target::PhaseEnd)
        } else if mode == Mode::Poses {
            let written = shown
                .key_poses()
                .iter()
                .filter_map(|key| Some((key.index()?, self.key_point(key).distance(point))));
            let nearest = written.min_by(|a, b| a.1.total_cmp(&b.1));
            nearest
                .filter(|&(_, distance)| distance <= KEY_RADIUS + 3.0)
                .map(|(index, _)| Target::Key(index))
        } else {
            self.bar_at(shown, point)
        };
        found.unwrap_or(Target::Frames)
    }

    fn bar_at(&self, shown: &Shown, point: Vec2) -> Option<Target> {
        let within = |reach: f32| {
            self.bars(shown).find(|(_, bar)| {
                Rect { x: bar.x - reach, w: bar.w + 2.0 * reach, ..*bar }.contains(point)
            })
        };
        let (view, bar) = within(0.0).or_else(|| within(GRAB))?;
        // A short bar keeps a middle by which it can be moved.
        let grip = GRAB.min(bar.w / 3.0);
        let ends = [point.x < bar.x + grip, point.x > bar.right() - grip];
        let is_resized = view.timing == Timing::Range && ends.contains(&true);
        Some(Target::Bar(view.part, if is_resized { ends } else { [true; 2] }))
    }
}

fn phase_windows(shown: &Shown) -> [Window; 3] {
    let built = shown.sheet.built();
    let recovery = built.startup + built.active;
    [(1, built.startup - 1), (built.startup, recovery - 1), (recovery, built.total())]
        .map(|(first, last)| Window { first, last })
}

/// Draws the first of `texts` that fits in `area`, if any does.
fn draw_inside(canvas: &mut Canvas, texts: &[&str], area: Rect, size: f32) {
    let style = SMALL.size(size).color(INK).align(Align::Center);
    if let Some(text) = texts.iter().find(|text| style.measure(text) + 6.0 <= area.w) {
        canvas.text(text, area.center(), style);
    }
}

impl MoveViewerScreen {
    pub(super) fn draw_timeline(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        target: Option<Target>,
        context: &Context,
    ) {
        canvas.tile(TIMELINE, PANEL);
        canvas.clipped(TIMELINE, |canvas| {
            self.draw_ruler(canvas, shown);
            self.draw_phases(canvas, shown, target);
            match self.mode {
                Mode::Boxes => self.draw_bars(canvas, shown, target, context),
                Mode::Poses => self.draw_keys(canvas, shown, target),
            }
            let frame = Window { first: self.current_frame(), last: self.current_frame() };
            canvas.border(self.timeline.span(frame, TRACK), 0.0, 1.0, PAPER.fade(0.7));
        });
    }

    fn draw_ruler(&self, canvas: &mut Canvas, shown: &Shown) {
        let timeline = &self.timeline;
        let has_room = |&step: &u16| f32::from(step) * timeline.pitch() >= MIN_RULER_GAP;
        let step = RULER_STEPS.into_iter().find(has_room).unwrap_or(RULER_STEPS[5]);
        canvas.text("frame", vec2(TRACK.x - 10.0, RULER.center().y), NAME);
        for frame in 1..=shown.total() {
            let column = timeline.span(Window { first: frame, last: frame }, TRACK);
            if frame == self.current_frame() {
                canvas.tile(column, EDGE);
            } else if frame % 2 == 0 {
                canvas.tile(column, SURFACE.fade(0.6));
            }
            if frame % step == 0 {
                let style = SMALL.size(12.0).align(Align::Center);
                canvas.text(&frame.to_string(), vec2(column.center().x, RULER.center().y), style);
            }
        }
    }

    fn draw_phases(&self, canvas: &mut Canvas, shown: &Shown, target: Option<Target>) {
        canvas.text("phases", vec2(TRACK.x - 10.0, PHASES.center().y), NAME);
        let (windows, numbers) = (phase_windows(shown), shown.sheet.phase_numbers());
        for ((window, (name, color)), number) in windows.into_iter().zip(PHASE_STYLES).zip(numbers)
        {
            if window.first <= window.last {
                let (area, frames) = (self.timeline.span(window, PHASES), number.text());
                canvas.tile(area, color);
                draw_inside(canvas, &[&format!("{name} {frames}"), &frames], area, 14.0);
            }
        }
        for (phase, window) in windows.into_iter().enumerate() {
            let is_held = target == Some(Target::PhaseEnd(phase));
            let width = if is_held { 7.0 } else { 4.0 };
            let x = self.timeline.x(f32::from(window.last) + 1.0) - width / 2.0;
            let grip = Rect { x, w: width, ..PHASES };
            canvas.rounded(grip.inset(-1.0), 2.0, INK);
            canvas.rounded(grip, 2.0, if is_held { SUN } else { PAPER });
        }
    }

    fn draw_bars(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        target: Option<Target>,
        context: &Context,
    ) {
        let lanes = &self.timeline.lanes;
        let height = self.timeline.lane(0).h;
        let size = (height - 2.0).min(13.0);
        let has_words = height >= MIN_LABELLED_HEIGHT;
        for (index, (key, _)) in lanes.iter().enumerate() {
            if has_words && (index == 0 || lanes[index - 1].0 != *key) {
                let at = vec2(TRACK.x - 10.0, self.timeline.lane(index).center().y);
                canvas.text(key, at, NAME.size(size).fit(TRACK.x - TIMELINE.x - 12.0));
            }
        }
        for (view, bar) in self.timeline.bars(shown) {
            let held = match target {
                Some(Target::Bar(part, ends)) if part == view.part => Some(ends),
                _ => None,
            };
            let bar = Rect { y: bar.y + 1.0, h: bar.h - 2.0, w: bar.w - 1.0, ..bar };
            let is_chosen = self.part == Some(view.part);
            let strength = if is_chosen || held.is_some() { 1.0 } else { 0.72 };
            canvas.rounded(bar, 3.0, PANEL.mix(color_of(view.part, context), strength));
            if is_chosen {
                canvas.border(bar.inset(-1.0), 3.0, 1.5, PAPER);
            }
            if view.timing == Timing::Range {
                for (end, x) in [bar.x + 2.0, bar.right() - 4.0].into_iter().enumerate() {
                    let grip = Rect { x, w: 2.0, y: bar.y + bar.h / 4.0, h: bar.h / 2.0 };
                    if held.is_some_and(|ends| ends[end] && !ends[1 - end]) {
                        canvas.tile(Rect { x: x - 3.0, w: 8.0, ..bar }, INK);
                        canvas.tile(Rect { x: x - 2.0, w: 6.0, ..bar }, SUN);
                    } else if bar.w > 14.0 {
                        canvas.tile(grip, INK.fade(0.55));
                    }
                }
            }
            if has_words {
                draw_inside(
                    canvas,
                    &[&view.detail],
                    Rect { x: bar.x + 3.0, w: bar.w - 6.0, ..bar },
                    size,
                );
            }
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, shown: &Shown, target: Option<Target>) {
        canvas.text("keys", vec2(TRACK.x - 10.0, KEYS_Y), NAME);
        let keys = shown.key_poses();
        let chosen = self
            .chosen_key(shown)
            .and_then(|key| keys.iter().position(|other| other.index() == key.index()));
        if let [first, .., last] = keys {
            canvas.line(self.timeline.key_point(first), self.timeline.key_point(last), 2.0, EDGE);
        }
        for (place, key) in keys.iter().enumerate() {
            let color = match chosen {
                Some(chosen) if place == chosen => SUN,
                Some(chosen) if place + 1 == chosen => GHOSTS[0],
                Some(chosen) if place == chosen + 1 => GHOSTS[1],
                _ => MUTED,
            };
            let at = self.timeline.key_point(key);
            let Some(index) = key.index() else {
                canvas.circle(at, 4.0, color);
                continue;
            };
            let radius =
                if target == Some(Target::Key(index)) { KEY_RADIUS + 3.0 } else { KEY_RADIUS };
            diamond(canvas, at, radius + 2.0, INK);
            diamond(canvas, at, radius, color);
        }
    }
}
