//! A software rasteriser, which fills a canvas's triangles as a graphics card would, with no display.

use glam::{Vec2, Vec4, vec2};

use super::{Canvas, Rect, Vertex};

/// A triangle with less than this doubled area, in square pixels, is skipped.
const MIN_AREA: f32 = 1e-6;

/// An opaque image.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Renders a canvas over black.
    pub fn of(canvas: &Canvas) -> Self {
        let [width, height] = canvas.pixels.map(|side| side.max(1));
        let mut picture =
            Self { width, height, pixels: vec![[0; 3]; width as usize * height as usize] };
        for batch in canvas.batches() {
            for corners in batch.indices.chunks_exact(3) {
                picture.fill_triangle(
                    [0, 1, 2].map(|corner| batch.vertices[usize::from(corners[corner])]),
                    batch.clip,
                );
            }
        }
        picture
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Red, green and blue, row by row from the top left.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()))
            .expect("a picture is never empty, and memory takes every write");
        bytes
    }

    /// Covers the pixels whose centres are inside. A shared side belongs to exactly one of its triangles.
    fn fill_triangle(&mut self, mut corners: [Vertex; 3], clip: Rect) {
        corners.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        let [a, b, c] = corners.map(|corner| Vec2::from(corner.position));
        let [color_a, color_b, color_c] =
            corners.map(|corner| Vec4::from(corner.color.map(f32::from)));
        let area = (b - a).perp_dot(c - a);
        if area.abs() < MIN_AREA {
            return;
        }
        // How much the colour changes from one pixel to the next.
        let per_x = ((color_b - color_a) * (c.y - a.y) - (color_c - color_a) * (b.y - a.y)) / area;
        let per_y = ((color_c - color_a) * (b.x - a.x) - (color_b - color_a) * (c.x - a.x)) / area;
        // The pixels whose centres are between `from` and `to`, clipped to `min` and `max`.
        let covered = |from: f32, to: f32, min: f32, max: f32| {
            (from - 0.5).ceil().max(min) as usize..(to - 0.5).ceil().min(max) as usize
        };
        for row in covered(a.y, c.y, clip.y, clip.bottom()) {
            let y = row as f32 + 0.5;
            let x_on_side =
                |from: Vec2, to: Vec2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            // The row runs between the side that spans the whole height and one of the other two.
            let long = x_on_side(a, c);
            let short = if y < b.y { x_on_side(a, b) } else { x_on_side(b, c) };
            let columns = covered(long.min(short), long.max(short), clip.x, clip.right());
            if columns.is_empty() {
                continue;
            }
            let color_at = |column: usize| {
                let offset = vec2(column as f32 + 0.5, y) - a;
                (color_a + per_x * offset.x + per_y * offset.y)
                    .clamp(Vec4::ZERO, Vec4::splat(255.0))
            };
            let pixels = &mut self.pixels[row * self.width as usize..][columns.clone()];
            if per_x == Vec4::ZERO {
                fill_span(pixels, color_at(columns.start));
            } else {
                for (pixel, column) in pixels.iter_mut().zip(columns) {
                    *pixel = blend(color_at(column), *pixel);
                }
            }
        }
    }
}

/// Most of a picture is rows of one colour, and most of those are opaque. A clip is saved sooner
/// for not working out each of their pixels afresh.
fn fill_span(pixels: &mut [[u8; 3]], color: Vec4) {
    if color.w == 255.0 {
        return pixels.fill(blend(color, [0; 3]));
    }
    // What is behind is mostly runs of one colour too.
    for run in pixels.chunk_by_mut(|left, right| left == right) {
        run.fill(blend(color, run[0]));
    }
}

/// Puts a `color`, already multiplied by its opacity, over a pixel.
fn blend(color: Vec4, [red, green, blue]: [u8; 3]) -> [u8; 3] {
    let behind = Vec4::new(red.into(), green.into(), blue.into(), 0.0);
    let blended = color + behind * (1.0 - color.w / 255.0) + 0.5;
    [blended.x as u8, blended.y as u8, blended.z as u8]
}
