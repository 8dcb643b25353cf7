//! What to draw at one instant, between two ticks.

use hindsight_sim::{Scene, Side, Vec2};

/// The newest frame, a throw-away guess at the next, and how far it is between them.
///
/// Blending the last two ticks would show everything a frame late; blending toward a look-ahead
/// shows each tick as soon as it has run.
#[derive(Clone, Debug)]
pub struct RenderFrame {
    /// The newest frame. Online, it may be a prediction.
    pub scene: Scene,
    /// The next frame on which the world moves, if both players go on holding what they hold.
    pub next: Scene,
    /// From 0 at `scene` to 1 at `next`.
    pub blend: f32,
    /// The newest frame that no rollback can change. What must not flicker is read from here.
    pub confirmed: Scene,
    /// What is left of each fighter's last corrections, as `[x, y]`.
    pub offsets: [[f32; 2]; 2],
}

impl RenderFrame {
    /// One frame, standing still.
    pub fn still(scene: Scene) -> RenderFrame {
        RenderFrame::between(scene.clone(), scene, 0.0)
    }

    /// Between two frames that are both certain, as in a replay.
    pub fn between(scene: Scene, next: Scene, blend: f32) -> RenderFrame {
        // A new round is a cut.
        let next = if next.round.number == scene.round.number { next } else { scene.clone() };
        RenderFrame { confirmed: scene.clone(), scene, next, blend, offsets: [[0.0; 2]; 2] }
    }

    /// Where to draw a fighter: blended, with its correction fading out.
    pub fn position(&self, side: Side) -> [f32; 2] {
        let [x, y] =
            self.mix(self.scene.fighters[side].position, self.next.fighters[side].position);
        let [dx, dy] = self.offsets[side];
        [x + dx, (y + dy).max(0.0)]
    }

    /// Where to draw a fighter's projectile.
    pub fn projectile_position(&self, side: Side) -> Option<[f32; 2]> {
        let now = self.scene.projectiles[side]?;
        let next = self.next.projectiles[side].filter(|next| next.age >= now.age);
        Some(self.mix(now.position, next.unwrap_or(now).position))
    }

    fn mix(&self, from: Vec2, to: Vec2) -> [f32; 2] {
        let ([x, y], [to_x, to_y]) = (floats(from), floats(to));
        [x + (to_x - x) * self.blend, y + (to_y - y) * self.blend]
    }
}

pub(crate) fn floats(point: Vec2) -> [f32; 2] {
    [point.x.to_num(), point.y.to_num()]
}
