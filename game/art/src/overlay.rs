//! Boxes and bones drawn over a fighter, for training and for designers.

use hindsight_sim::Boxes;

use crate::convert::rect;
use crate::figure::Skeleton;
use crate::{Canvas, Color, Rect, theme};

/// The opacity of the inside of each kind of box. A push box is hollow.
const HURT_FILL: f32 = 0.12;
const THROW_FILL: f32 = 0.25;
const HIT_FILL: f32 = 0.28;
/// The opacity of a push box's border, and of an invulnerable hurt box's.
const PUSH_BORDER: f32 = 0.7;
const IMMUNE_BORDER: f32 = 0.35;
/// A border is one world unit wide, and at least this many pixels.
const MIN_BORDER_PIXELS: f32 = 1.5;

/// The colours of the box overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoxColors {
    /// Red hits and green hurts, as in most fighting games.
    #[default]
    Standard,
    /// Orange hits and blue hurts, which differ for every common kind of colour blindness.
    ColorBlind,
}

impl BoxColors {
    /// The colours of push, hurt, throw and hit boxes, with their names.
    pub fn legend(self) -> [(&'static str, Color); 4] {
        let [push, hurt, throw, hit] = match self {
            Self::Standard => [0xf4f4f4, 0x46e070, 0xc070ff, 0xff3440],
            Self::ColorBlind => [0xf4f4f4, 0x2c8cff, 0xf0e442, 0xff7a00],
        }
        .map(Color::hex);
        [("Push", push), ("Hurt", hurt), ("Throw", throw), ("Hit", hit)]
    }

    /// Draws in the space that the boxes are in. A hurt box that strikes pass through is left hollow.
    pub(crate) fn draw(self, canvas: &mut Canvas, boxes: &Boxes, immune: bool) {
        let [push, hurt, throw, _] = self.legend().map(|(_, color)| color);
        draw_box(canvas, rect(boxes.push), push.fade(PUSH_BORDER), 0.0);
        for &area in &boxes.hurt {
            if immune {
                draw_box(canvas, rect(area), hurt.fade(IMMUNE_BORDER), 0.0);
            } else {
                draw_box(canvas, rect(area), hurt, HURT_FILL);
            }
        }
        if let Some(area) = boxes.throw {
            draw_box(canvas, rect(area), throw, THROW_FILL);
        }
        if let Some(area) = boxes.hit {
            self.draw_hit(canvas, rect(area));
        }
    }

    pub(crate) fn draw_hit(self, canvas: &mut Canvas, area: Rect) {
        let [.., (_, hit)] = self.legend();
        draw_box(canvas, area, hit, HIT_FILL);
    }
}

fn draw_box(canvas: &mut Canvas, area: Rect, color: Color, fill: f32) {
    if fill > 0.0 {
        canvas.tile(area, color.fade(fill));
    }
    let width = 1.0_f32.max(MIN_BORDER_PIXELS / canvas.pixels_per_unit());
    // A dark edge keeps the line visible on a pale stage.
    canvas.border(area.inset(-width * 0.6), 0.0, width * 0.6, theme::INK.fade(0.6));
    canvas.border(area, 0.0, width, color);
}

/// Draws in the fighter's space.
pub(crate) fn draw_bones(canvas: &mut Canvas, skeleton: &Skeleton) {
    let limbs =
        skeleton.arms.iter().chain(&skeleton.legs).map(|limb| [limb.root, limb.joint, limb.end]);
    for chain in limbs.chain([[skeleton.pose.hip, skeleton.neck, skeleton.skull]]) {
        let joints = chain.map(|joint| skeleton.body.transform_point2(joint));
        // Each bone is a line with a dot at each joint, over a wider dark copy.
        for (width, color) in [(2.6, theme::INK), (1.2, theme::CYAN)] {
            canvas.stroke(&joints, width, color);
            for joint in joints {
                canvas.circle(joint, width / 2.0 + 1.4, color);
            }
        }
    }
}
