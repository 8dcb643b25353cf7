//! Colours and gradients.

use glam::{Vec2, Vec4};

/// An sRGB colour with premultiplied alpha, so that one blend mode gives both normal and additive
/// blending.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color(Vec4);

impl Color {
    /// Draws nothing.
    pub const CLEAR: Self = Self(Vec4::ZERO);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self(Vec4::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0))
    }

    /// This colour at `opacity` times its strength, from 0 to 1.
    #[must_use]
    pub const fn fade(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0.to_array();
        let k = opacity.clamp(0.0, 1.0);
        Self(Vec4::new(r * k, g * k, b * k, a * k))
    }

    /// This colour at 0, `other` at 1.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(self.0.lerp(other.0, amount.clamp(0.0, 1.0)))
    }

    /// This colour under a light of the colour `light`: the two are multiplied.
    #[must_use]
    pub fn lit_by(self, light: Self) -> Self {
        Self(self.0 * light.0)
    }

    /// This colour for additive blending: it brightens what is behind it and hides nothing.
    #[must_use]
    pub(crate) fn additive(self) -> Self {
        Self(self.0.truncate().extend(0.0))
    }

    /// Premultiplied red, green, blue and alpha.
    pub fn bytes(self) -> [u8; 4] {
        (self.0 * 255.0 + 0.5).to_array().map(|channel| channel as u8)
    }
}

/// What fills a shape. A [`Color`] converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// Two colours at two points, blended between the shape's corners.
    Linear([(Vec2, Color); 2]),
}

impl Paint {
    /// A gradient from the height `top` to the height `bottom`.
    pub fn vertical(top: f32, above: Color, bottom: f32, below: Color) -> Self {
        Self::Linear([(Vec2::new(0.0, top), above), (Vec2::new(0.0, bottom), below)])
    }

    /// A gradient from x = `left` to x = `right`.
    pub fn horizontal(left: f32, first: Color, right: f32, last: Color) -> Self {
        Self::Linear([(Vec2::new(left, 0.0), first), (Vec2::new(right, 0.0), last)])
    }

    pub(super) fn at(&self, point: Vec2) -> Color {
        match *self {
            Self::Solid(color) => color,
            Self::Linear([(from, first), (to, last)]) => {
                let axis = to - from;
                first.mix(last, (point - from).dot(axis) / axis.length_squared().max(f32::EPSILON))
            }
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}
