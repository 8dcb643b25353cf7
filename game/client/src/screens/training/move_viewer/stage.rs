//! The fighter on a grid, with the boxes of the frame and the handles of the chosen one.

use hindsight_art::{Canvas, Color, Overlay, Rect, Vec2, vec2};
use hindsight_editor::{Area, Part, PartView};

use super::pointer::Target;
use super::{Mode, MoveViewerScreen, Shown};
use crate::context::Context;
use crate::ui::theme::*;

pub(super) const STAGE: Rect = Rect::new(198.0, 84.0, 762.0, 368.0);
/// Page units to a world unit.
const SCALES: std::ops::RangeInclusive<f32> = 0.15..=8.0;
const MAX_FITTED_SCALE: f32 = 1.7;
const ZOOM_PER_TURN: f32 = 1.15;
/// In world units: the room that is left round the boxes.
const MARGIN: f32 = 16.0;
/// World units between the lines of the grid: the first that leaves room for their numbers.
const GRID_STEPS: [i32; 4] = [10, 50, 100, 500];
const MIN_GRID_GAP: f32 = 44.0;
/// How near the pointer must be to an edge to take hold of it.
const GRAB: f32 = 6.0;
const HANDLE: f32 = 7.0;
/// The loader's limit on a box's edges.
const MAX_EDGE: f64 = 1000.0;

/// Which of a box's back, front, bottom and top are held. With all four, it is moved.
pub(super) type Edges = [bool; 4];

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    /// Where the fighter's origin is on the page.
    pub(super) feet: Vec2,
    pub(super) scale: f32,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { feet: STAGE.center(), scale: 1.0 }
    }
}

impl Camera {
    /// Shows the fighter and all of the move's boxes.
    pub(super) fn around(shown: &Shown) -> Camera {
        let height: f32 = shown.sheet.fighter().body.height().to_num();
        let (mut min, mut max) = (vec2(-height / 2.0, 0.0), vec2(height * 0.8, height + MARGIN));
        for [back, front, bottom, top] in shown.parts.iter().filter_map(|view| view.area) {
            min = min.min(vec2(back as f32, bottom as f32));
            max = max.max(vec2(front as f32, top as f32));
        }
        let fitted = vec2(STAGE.w, STAGE.h) / (max - min + 2.0 * MARGIN);
        let scale = fitted.min_element().clamp(*SCALES.start(), MAX_FITTED_SCALE);
        Camera { feet: STAGE.center() - min.midpoint(max) * vec2(scale, -scale), scale }
    }

    /// Keeps what is `at` the pointer there.
    pub(super) fn zoom(&mut self, turns: i32, at: Vec2) {
        let held = self.to_world(at);
        self.scale = (self.scale * ZOOM_PER_TURN.powi(turns)).clamp(*SCALES.start(), *SCALES.end());
        self.feet += at - self.to_page(held);
    }

    pub(super) fn to_page(self, point: Vec2) -> Vec2 {
        self.feet + point * vec2(self.scale, -self.scale)
    }

    pub(super) fn to_world(self, point: Vec2) -> Vec2 {
        (point - self.feet) / vec2(self.scale, -self.scale)
    }

    pub(super) fn rect(self, area: Area) -> Rect {
        let [back, front, bottom, top] = area.map(|edge| edge as f32);
        Rect::between(self.to_page(vec2(back, bottom)), self.to_page(vec2(front, top)))
    }
}

/// The edges that a part's file can move. A throw reaches from the fighter's origin.
fn movable(part: Part) -> Edges {
    if part == Part::Throw { [false, true, false, true] } else { [true; 4] }
}

/// A part's box, with `edges` moved by whole units `[forward, up]`. It is never turned inside out.
pub(super) fn moved_area(view: &PartView, edges: Edges, by: [f64; 2]) -> Option<Area> {
    let old = view.area?;
    let mut area = old;
    for (axis, by) in by.into_iter().enumerate().filter(|&(_, by)| by != 0.0) {
        let (low, high) = (2 * axis, 2 * axis + 1);
        let [holds_low, holds_high] =
            [low, high].map(|edge| edges[edge] && movable(view.part)[edge]);
        let room = (old[high] - old[low] - 2.0).max(0.0);
        let (low_by, high_by) = match (holds_low, holds_high) {
            (true, true) => (by, by),
            (false, false) => continue,
            // A projectile grows about its middle, so that only its `size` changes.
            _ if view.part == Part::Projectile => {
                let growth = if holds_high { by } else { -by }.max(-(room / 2.0).floor());
                (-growth, growth)
            }
            (true, false) => ((old[low] + by.min(room)).round() - old[low], 0.0),
            (false, true) => (0.0, (old[high] + by.max(-room)).round() - old[high]),
        };
        for (edge, by) in [(low, low_by), (high, high_by)] {
            // A sum of decimals would be written with a long tail.
            area[edge] = (((old[edge] + by) * 1000.0).round() / 1000.0).clamp(-MAX_EDGE, MAX_EDGE);
        }
    }
    Some(area)
}

/// The edges of `rect` that `point` is near enough to take hold of.
fn edges_near(rect: Rect, point: Vec2, part: Part) -> Option<Edges> {
    // A small box keeps a middle by which it can be moved.
    let inner = rect.inset(GRAB.min(rect.w.min(rect.h) / 4.0));
    let near =
        [point.x < inner.x, point.x > inner.right(), point.y > inner.bottom(), point.y < inner.y];
    let edges = std::array::from_fn(|edge| near[edge] && movable(part)[edge]);
    (rect.inset(-GRAB).contains(point) && edges.contains(&true)).then_some(edges)
}

/// The colour of a part's box, or of its bar in the timeline.
pub(super) fn color_of(part: Part, context: &Context) -> Color {
    let [_, hurt, throw, hit] = context.box_colors().legend().map(|(_, color)| color);
    match part {
        Part::Hit(_) | Part::Projectile => hit,
        Part::Throw => throw,
        Part::Limb(_) | Part::Hurtbox(_) | Part::Body(_) => hurt,
        Part::Invulnerable(_) | Part::Passes => PAPER,
        Part::Armor | Part::Parry => CYAN,
        Part::Motion(_) => MUTED,
        Part::Cancel | Part::FollowUp(_) => SUN,
        Part::Branch(_) | Part::Effect(_) => VIOLET,
    }
}

impl MoveViewerScreen {
    /// The boxes in sight, with their places: those of this frame, and the chosen one.
    fn boxes<'a>(&'a self, shown: &'a Shown) -> impl Iterator<Item = (Part, Rect)> + 'a {
        let in_sight = shown.parts.iter().filter(|view| {
            let is_there = view.window.contains(self.current_frame());
            self.shows_boxes && (is_there || self.part == Some(view.part))
        });
        in_sight.filter_map(|view| Some((view.part, self.camera.rect(view.area?))))
    }

    /// The chosen box's edges come first, and then any edge or inside, smaller kinds of box first.
    pub(super) fn box_at(&self, shown: &Shown, point: Vec2) -> Option<Target> {
        let by_edge = |(part, rect)| Some(Target::Box(part, edges_near(rect, point, part)?));
        let chosen = self.boxes(shown).find(|&(part, _)| self.part == Some(part));
        if let Some(target) = chosen.and_then(by_edge) {
            return Some(target);
        }
        let first = self.boxes(shown).find(|&(_, rect)| rect.inset(-GRAB).contains(point))?;
        // A limb lies under its hit box, and once chosen must still be movable.
        let is_alike = |rect: Rect| rect.w * rect.h <= 2.0 * first.1.w * first.1.h;
        match chosen.filter(|&(_, rect)| rect.contains(point) && is_alike(rect)) {
            Some((part, _)) => Some(Target::Box(part, [true; 4])),
            None => by_edge(first).or(Some(Target::Box(first.0, [true; 4]))),
        }
    }

    /// The next box under `part` at `point`, going round.
    pub(super) fn box_under(&self, shown: &Shown, part: Part, point: Vec2) -> Option<Part> {
        let here =
            || self.boxes(shown).filter(|(_, rect)| rect.contains(point)).map(|(part, _)| part);
        here().skip_while(|&other| other != part).nth(1).or(here().next())
    }

    pub(super) fn draw_stage(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        target: Option<Target>,
        context: &Context,
    ) {
        canvas.clipped(STAGE, |canvas| {
            draw_grid(canvas, self.camera);
            if self.mode == Mode::Poses && self.draw_key(canvas, shown, target, context) {
                return;
            }
            let overlay = Overlay {
                boxes: self.shows_boxes.then_some(context.box_colors()),
                skeleton: self.shows_skeleton,
            };
            let (Camera { feet, scale }, sheet) = (self.camera, &shown.sheet);
            let frame = self.current_frame();
            shown.model.draw_move(canvas, feet, scale, sheet.fighter(), sheet.id(), frame, overlay);
            if self.mode == Mode::Boxes {
                self.draw_handles(canvas, shown, target, context);
            }
        });
        self.draw_coordinates(canvas, shown, target);
    }

    fn draw_handles(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        target: Option<Target>,
        context: &Context,
    ) {
        for (part, rect) in self.boxes(shown) {
            let held = match target {
                Some(Target::Box(hovered, edges)) if hovered == part => Some(edges),
                _ => None,
            };
            let is_chosen = self.part == Some(part);
            if held == Some([true; 4]) {
                canvas.tile(rect, color_of(part, context).fade(0.22));
            }
            if is_chosen || held.is_some() {
                canvas.border(rect, 0.0, 1.5, if is_chosen { PAPER } else { PAPER.fade(0.6) });
            }
            let [top_left, top_right, bottom_right, bottom_left] = rect.corners();
            let sides = [
                [top_left, bottom_left],
                [top_right, bottom_right],
                [bottom_left, bottom_right],
                [top_left, top_right],
            ];
            let resized = held.filter(|edges| edges.contains(&false)).unwrap_or_default();
            for ([from, to], _) in sides.into_iter().zip(resized).filter(|&(_, is_held)| is_held) {
                canvas.line(from, to, 4.0, SUN);
            }
            if is_chosen {
                let spots = sides.iter().flat_map(|&[from, to]| [from, from.midpoint(to), to]);
                for spot in spots.filter(|&spot| edges_near(rect, spot, part).is_some()) {
                    let handle = Rect::between(spot, spot).inset(-HANDLE / 2.0);
                    canvas.tile(handle.inset(-1.5), INK);
                    canvas.tile(handle, PAPER);
                }
            }
        }
    }

    /// In the units of the data files: where the pointer is, and beside it what it is dragging.
    fn draw_coordinates(&self, canvas: &mut Canvas, shown: &Shown, target: Option<Target>) {
        let Some(at) = self.pointer else { return };
        let held = match target {
            Some(Target::Box(part, _)) if self.is_dragging() => {
                shown.view(part).and_then(|view| view.area).map(area_text)
            }
            Some(Target::Joint(joint)) => self.joint_text(shown, joint),
            _ => None,
        };
        let (text, color, wanted) = match held {
            Some(text) => (text, SUN, at + vec2(14.0, -34.0)),
            None if STAGE.contains(at) => {
                let world = self.camera.to_world(at).round() + Vec2::ZERO;
                (format!("forward {}, up {}", world.x, world.y), CYAN, STAGE.corners()[1])
            }
            None => return,
        };
        let size = vec2(SMALL.measure(&text) + 12.0, 22.0);
        // It keeps clear of the grid's numbers.
        let (least, most) = (STAGE.min() + vec2(40.0, 4.0), STAGE.max() - size - vec2(4.0, 20.0));
        let corner = wanted.min(most).max(least);
        canvas.rounded(Rect::between(corner, corner + size), 4.0, INK.fade(0.8));
        canvas.text(&text, corner + vec2(6.0, size.y / 2.0), SMALL.color(color));
    }
}

fn area_text([back, front, bottom, top]: Area) -> String {
    format!("[{}, {}, {}, {}]", back + 0.0, front + 0.0, bottom + 0.0, top + 0.0)
}

fn draw_grid(canvas: &mut Canvas, camera: Camera) {
    canvas.tile(STAGE, SURFACE);
    let is_wide = |&step: &i32| step as f32 * camera.scale >= MIN_GRID_GAP;
    let step = GRID_STEPS.into_iter().find(is_wide).unwrap_or(GRID_STEPS[3]);
    let seen = Rect::between(camera.to_world(STAGE.min()), camera.to_world(STAGE.max()));
    let lines = |from: f32, to: f32| {
        ((from / step as f32).ceil() as i32..=(to / step as f32).floor() as i32)
            .map(move |line| line * step)
    };
    let color = |units| if units == 0 { MUTED } else { EDGE.fade(0.5) };
    let label = SMALL.size(12.0).color(FAINT);
    for units in lines(seen.x, seen.right()) {
        let x = camera.to_page(vec2(units as f32, 0.0)).x;
        canvas.tile(Rect::new(x, STAGE.y, 1.0, STAGE.h), color(units));
        if (STAGE.x + 32.0..STAGE.right() - 34.0).contains(&x) {
            canvas.text(&units.to_string(), vec2(x + 4.0, STAGE.bottom() - 9.0), label);
        }
    }
    for units in lines(seen.y, seen.bottom()) {
        let y = camera.to_page(vec2(0.0, units as f32)).y;
        canvas.tile(Rect::new(STAGE.x, y, STAGE.w, 1.0), color(units));
        if y > STAGE.y + 15.0 {
            canvas.text(&units.to_string(), vec2(STAGE.x + 5.0, y - 9.0), label);
        }
    }
}
