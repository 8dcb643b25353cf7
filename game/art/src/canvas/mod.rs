//! A list of coloured triangles, and the state that places and clips what is added to it.
//!
//! There are no textures. Edges are anti-aliased by a *fringe*, one pixel wide, that fades to
//! nothing, and letters are polygons like any other. That keeps software renderers fast and text sharp.

mod budget;
mod collisions;
mod fill;
mod font;
mod outline;
mod overdraw;
mod paint;
mod picture;
mod polygon;
mod rect;
mod shapes;
mod stroke;
mod system_fonts;
mod text;

pub(crate) use budget::LookId;
pub use font::Font;
use glam::{Affine2, Vec2, vec2};
pub use paint::{Color, Paint};
pub use picture::Picture;
pub(crate) use polygon::Polygon;
pub(crate) use polygon::outward_steps;
pub use rect::Rect;
pub use system_fonts::{has_missed_letter, search_fonts_in_background};
pub use text::{Align, TextStyle};

/// The design space is never wider than this, so a window squashed flat does not ask for endless scenery.
const MAX_WIDTH: f32 = Canvas::HEIGHT * 16.0;

/// The colour at the outer edge of a fringe.
const TRANSPARENT: [u8; 4] = [0; 4];

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In pixels from the top left.
    pub position: [f32; 2],
    /// Premultiplied RGBA: blend with (one, one minus source alpha).
    pub color: [u8; 4],
}

/// Triangles for one draw call. They wind either way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// At most [`Canvas::BATCH_VERTICES`].
    pub vertices: &'a [Vertex],
    /// Three to a triangle, and at most [`Canvas::BATCH_INDICES`].
    pub indices: &'a [u16],
    /// The scissor rectangle, in whole pixels from the top left.
    pub clip: Rect,
}

#[derive(Clone, Copy, Debug)]
struct BatchStart {
    vertex: usize,
    index: usize,
    clip: Rect,
}

/// What applies to every shape that is drawn. Methods such as [`Canvas::placed`] change it for a while.
#[derive(Clone, Copy, Debug, Default)]
struct DrawState {
    to_pixels: Affine2,
    clip: Rect,
    width: f32,
    opacity: f32,
    antialias: bool,
}

/// A drawing surface, [`Canvas::HEIGHT`] units tall and as wide as its shape makes it, with y down.
///
/// Keep one and call [`Canvas::begin`] for each frame: it reuses its memory.
#[derive(Default)]
pub struct Canvas {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    batches: Vec<BatchStart>,
    pixels: [u32; 2],
    state: DrawState,
    budget: budget::Budget,
    // Scratch memory and a cache, which are kept from frame to frame.
    edge: fill::Edge,
    triangulator: polygon::Triangulator,
    path: Vec<Vec2>,
    glyphs: font::GlyphCache,
    /// `None` unless a test has asked for it.
    listed_text: Option<Vec<(String, Rect)>>,
}

impl Canvas {
    /// The height of the design space.
    pub const HEIGHT: f32 = 720.0;
    /// The width of the design space on a 16:9 screen.
    pub(crate) const WIDESCREEN_WIDTH: f32 = Self::HEIGHT * 16.0 / 9.0;
    /// The most vertices in a [`Batch`].
    pub const BATCH_VERTICES: usize = 1 << 15;
    /// The most indices in a [`Batch`].
    pub const BATCH_INDICES: usize = 1 << 17;

    /// An empty canvas of this many pixels.
    pub fn new(width: u32, height: u32) -> Self {
        let mut canvas = Self::default();
        canvas.begin(width, height);
        canvas
    }

    /// Empties the canvas for a new frame of this many pixels.
    pub fn begin(&mut self, width: u32, height: u32) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
        self.listed_text = None;
        self.pixels = [width.max(1), height.max(1)];
        let [width, height] = self.pixels.map(|side| side as f32);
        let scale = height / Self::HEIGHT;
        self.state = DrawState {
            to_pixels: Affine2::from_scale(Vec2::splat(scale)),
            clip: Rect::new(0.0, 0.0, width, height),
            width: (width / scale).min(MAX_WIDTH),
            opacity: 1.0,
            antialias: true,
        };
        self.budget = budget::Budget::for_picture(self.state.clip);
    }

    /// The width of the design space: 1280 on a 16:9 screen.
    pub fn width(&self) -> f32 {
        self.state.width
    }

    /// The whole design space.
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width(), Self::HEIGHT)
    }

    /// How many pixels one unit covers, under the current transform.
    pub(crate) fn pixels_per_unit(&self) -> f32 {
        self.state.to_pixels.matrix2.determinant().abs().sqrt()
    }

    /// Where a pixel, such as the mouse's, is under the current transform.
    pub fn from_pixels(&self, pixel: Vec2) -> Vec2 {
        self.state.to_pixels.inverse().transform_point2(pixel)
    }

    /// Draws with every point first put through `transform`.
    pub(crate) fn transformed<R>(
        &mut self,
        transform: Affine2,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.with_state(
            DrawState { to_pixels: self.state.to_pixels * transform, ..self.state },
            draw,
        )
    }

    /// Draws with the origin moved to `origin`, and `scale` times as large.
    pub fn placed<R>(&mut self, origin: Vec2, scale: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.transformed(
            Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, origin),
            draw,
        )
    }

    /// Draws each shape at `opacity` times its strength.
    pub fn faded<R>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.with_state(
            DrawState { opacity: self.state.opacity * opacity.clamp(0.0, 1.0), ..self.state },
            draw,
        )
    }

    /// Draws fills and lines with or without their fringes. Without, they take a third of the triangles.
    pub(crate) fn antialiased<R>(
        &mut self,
        antialias: bool,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.with_state(DrawState { antialias, ..self.state }, draw)
    }

    /// Draws only inside `area`.
    pub fn clipped<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let [a, b] = [area.min(), area.max()].map(|corner| self.to_pixels(corner).round());
        self.with_state(
            DrawState { clip: self.state.clip.intersection(Rect::between(a, b)), ..self.state },
            draw,
        )
    }

    /// Draws in `area` as if it were a whole canvas: [`Canvas::HEIGHT`] tall, and as wide as its shape.
    pub fn viewport<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let scale = (area.h / Self::HEIGHT).max(f32::EPSILON);
        self.clipped(area, |canvas| {
            canvas.state.width = (area.w / scale).clamp(0.0, MAX_WIDTH);
            canvas.with_own_budget(|canvas| canvas.placed(area.min(), scale, draw))
        })
    }

    /// The triangles, in the order in which to draw them.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        let end = (self.vertices.len(), self.indices.len());
        let ends = self.batches.iter().skip(1).map(|next| (next.vertex, next.index)).chain([end]);
        self.batches.iter().zip(ends).map(|(start, (vertex, index))| Batch {
            vertices: &self.vertices[start.vertex..vertex],
            indices: &self.indices[start.index..index],
            clip: start.clip,
        })
    }

    /// How many triangles have been drawn.
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    fn with_state<R>(&mut self, state: DrawState, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.state, state);
        let result = draw(self);
        self.state = outer;
        result
    }

    fn to_pixels(&self, point: Vec2) -> Vec2 {
        self.state.to_pixels.transform_point2(point)
    }

    /// Whether anything within `margin` pixels of these points can be seen.
    fn is_visible(&self, pixels: &[Vec2], margin: f32) -> bool {
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        // `min` and `max` ignore a NaN, but a sum keeps it.
        let mut sum = Vec2::ZERO;
        for &point in pixels {
            min = min.min(point);
            max = max.max(point);
            sum += point;
        }
        let clip = self.state.clip;
        // The fringe adds a pixel.
        let reach = vec2(margin, margin) + 1.0;
        let overlaps =
            (max + reach).cmpgt(clip.min()).all() && (min - reach).cmplt(clip.max()).all();
        overlaps && (sum + reach).is_finite() && self.state.opacity > 0.0 && clip.w * clip.h > 0.0
    }

    /// Makes room for a shape in one batch, and returns the index that its first vertex will have.
    /// Returns `None` if it is too large for any batch.
    fn reserve(&mut self, vertices: usize, indices: usize) -> Option<u16> {
        if vertices > Self::BATCH_VERTICES || indices > Self::BATCH_INDICES {
            return None;
        }
        let next = BatchStart {
            vertex: self.vertices.len(),
            index: self.indices.len(),
            clip: self.state.clip,
        };
        if let Some(open) = self.batches.last() {
            let used_vertices = next.vertex - open.vertex;
            let used_indices = next.index - open.index;
            let fits = used_vertices + vertices <= Self::BATCH_VERTICES
                && used_indices + indices <= Self::BATCH_INDICES;
            if fits && open.clip == next.clip {
                return Some(used_vertices as u16);
            }
        }
        self.batches.push(next);
        Some(0)
    }

    /// A vertex colour, at the current opacity.
    fn vertex_color(&self, color: Color) -> [u8; 4] {
        color.fade(self.state.opacity).bytes()
    }
}

fn vertex(position: Vec2, color: [u8; 4]) -> Vertex {
    Vertex { position: position.to_array(), color }
}

/// Two triangles between the edges `a`-`b` and `c`-`d`.
fn quad(a: u16, b: u16, c: u16, d: u16) -> [u16; 6] {
    [a, b, c, b, d, c]
}
