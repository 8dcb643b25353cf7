//! An item's own shape, drawn upright, as a reflection, or lying on the floor.

use glam::{Affine2, Vec2, vec2};
use hindsight_data::stage;

use super::paint::Tone;
use super::pass::{Pass, Surface};
use super::{bounds, outline};
use crate::math::ramp;
use crate::{Canvas, Color, Paint, Polygon, Quality, Rect};

/// Each has its form on high quality, and then on low.
#[derive(Debug)]
enum Geometry {
    Filled([Polygon; 2]),
    Line {
        paths: [Vec<Vec2>; 2],
        width: f32,
        closed: bool,
    },
    /// It fills the shape's bounds.
    Glow,
}

#[derive(Debug)]
pub(super) struct Shape {
    geometry: Geometry,
    bounds: Rect,
    bottom_tone: Option<Tone>,
    /// How much darker it is at the top, and at the bottom.
    shade: Option<[f32; 2]>,
    is_additive: bool,
    is_lit: bool,
}

impl Shape {
    pub(super) fn new(item: &stage::Item, paths: [Vec<Vec2>; 2]) -> Self {
        let bounds = bounds::around(paths[0].iter().copied());
        let geometry = if item.glow.is_some() {
            Geometry::Glow
        } else if let Some(width) = item.line {
            Geometry::Line { paths, width: width.get(), closed: outline::is_closed(item) }
        } else {
            Geometry::Filled(paths.map(Polygon::new))
        };
        Self {
            geometry,
            bounds,
            bottom_tone: item.below.map(Tone::new),
            shade: item.shade.map(|shade| shade.map(|share| share.get())),
            is_additive: item.shine,
            is_lit: item.lit,
        }
    }

    /// The rectangle that it stays within.
    pub(super) fn extent(&self) -> Rect {
        match self.geometry {
            Geometry::Line { width, .. } => self.bounds.inset(-width),
            _ => self.bounds,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, pass: &Pass, transform: Affine2, tone: Tone) {
        let [top, bottom] = self.colors(pass, tone);
        let detail = usize::from(pass.quality() == Quality::Low);
        let project = |point: Vec2| pass.to_canvas(transform.transform_point2(point));
        let gradient = |from: Vec2, to: Vec2, [top, bottom]: [Color; 2]| {
            if top == bottom { top.into() } else { Paint::Linear([(from, top), (to, bottom)]) }
        };
        let middle = self.bounds.center();
        let (highest, lowest) =
            (vec2(middle.x, self.bounds.max().y), vec2(middle.x, self.bounds.y));

        match pass.surface {
            Surface::Upright => canvas.transformed(transform, |canvas| {
                self.draw_flat(canvas, detail, top, gradient(highest, lowest, [top, bottom]));
            }),
            Surface::Reflection { from, to } => {
                let strength = |point: Vec2| ramp(project(point).y, to, from);
                let colors = [top.fade(strength(highest)), bottom.fade(strength(lowest))];
                let color = top.fade(strength(middle));
                canvas.transformed(transform, |canvas| {
                    self.draw_flat(canvas, detail, color, gradient(highest, lowest, colors));
                });
            }
            Surface::Floor { .. } => {
                let [far, near] = [highest, lowest].map(|point| project(point) * Vec2::Y);
                let paint = gradient(far, near, [top, bottom]);
                self.draw_projected(canvas, detail, project, top, paint);
            }
        }
    }

    /// Its colours at the top and at the bottom.
    fn colors(&self, pass: &Pass, tone: Tone) -> [Color; 2] {
        let seen = |tone: Tone| {
            if self.is_additive {
                tone.color().additive()
            } else if self.is_lit {
                tone.color()
            } else {
                tone.seen(pass.haze, pass.moment.tint)
            }
        };
        match (self.bottom_tone, self.shade) {
            (None, None) => [seen(tone); 2],
            (Some(bottom), None) => [seen(tone), seen(bottom)],
            (bottom, Some([at_top, at_bottom])) => {
                [seen(tone.darkened(at_top)), seen(bottom.unwrap_or(tone).darkened(at_bottom))]
            }
        }
    }

    /// A line or a glow is drawn in `color`, and a polygon with `paint`.
    fn draw_flat(&self, canvas: &mut Canvas, detail: usize, color: Color, paint: Paint) {
        match &self.geometry {
            Geometry::Filled(polygons) => canvas.polygon(&polygons[detail], paint),
            Geometry::Line { paths, width, closed } => {
                stroke(canvas, &paths[detail], *closed, *width, color);
            }
            Geometry::Glow => {
                canvas.glow(self.bounds.center(), vec2(self.bounds.w, self.bounds.h) / 2.0, color);
            }
        }
    }

    /// The same, with each point put through `project`, which no transform of the canvas could do.
    fn draw_projected(
        &self,
        canvas: &mut Canvas,
        detail: usize,
        project: impl Fn(Vec2) -> Vec2,
        color: Color,
        paint: Paint,
    ) {
        let middle = self.bounds.center();
        match &self.geometry {
            Geometry::Filled(polygons) => {
                let polygon = &polygons[detail];
                let points = polygon.points().iter().map(|&point| project(point));
                canvas.with_path(points, |canvas, path| match paint {
                    Paint::Solid(color) => {
                        canvas.fill_triangulated(path, polygon.triangles(), color)
                    }
                    _ => canvas.fill(path, paint),
                });
            }
            Geometry::Line { paths, width, closed } => {
                let scale = project(middle + Vec2::X).distance(project(middle));
                let points = paths[detail].iter().map(|&point| project(point));
                canvas.with_path(points, |canvas, path| {
                    stroke(canvas, path, *closed, width * scale, color);
                });
            }
            Geometry::Glow => {
                let half = vec2(self.bounds.w, self.bounds.h) / 2.0;
                let ends = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                let area = bounds::around(ends.map(|end| project(middle + end * half)));
                canvas.glow(area.center(), vec2(area.w, area.h) / 2.0, color);
            }
        }
    }
}

fn stroke(canvas: &mut Canvas, path: &[Vec2], closed: bool, width: f32, color: Color) {
    if closed {
        canvas.stroke_closed(path, width, color);
    } else {
        canvas.stroke(path, width, color);
    }
}
