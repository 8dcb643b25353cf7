//! What to draw at one instant, between two ticks.

use hindsight_sim::{FullScene, ProjectileScene, Side, Vec2};

/// The newest frame, a throw-away prediction of the next, and how far to blend between them.
///
/// Blending the last two ticks would show everything a frame late; blending toward a look-ahead
/// shows each tick as soon as it has run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderFrame {
    /// The newest frame. Online, it may be a prediction.
    pub scene: FullScene,
    /// The next frame on which the world moves, if both players go on holding what they hold.
    pub next: FullScene,
    /// From 0 at `scene` to 1 at `next`.
    pub blend: f32,
    /// The newest frame that no rollback can change. What must not flicker is read from here.
    pub confirmed: FullScene,
    /// How far from its true position each fighter is drawn while a correction fades, as `[x, y]`.
    pub offsets: [[f32; 2]; 2],
}

impl RenderFrame {
    /// One frame, standing still.
    pub fn still(scene: FullScene) -> RenderFrame {
        RenderFrame::between(scene.clone(), scene, 0.0)
    }

    /// Between two frames that are both certain, as in a replay.
    pub fn between(scene: FullScene, next: FullScene, blend: f32) -> RenderFrame {
        // The fighters are put back for a new round, and must not be seen sliding there.
        let next = if next.round.number == scene.round.number { next } else { scene.clone() };
        RenderFrame { confirmed: scene.clone(), scene, next, blend, offsets: [[0.0; 2]; 2] }
    }

    /// Where to draw a fighter: blended, with its correction fading out.
    pub fn position(&self, side: Side) -> [f32; 2] {
        let [x, y] =
            self.lerp(self.scene.fighters[side].position, self.next.fighters[side].position);
        let [dx, dy] = self.offsets[side];
        [x + dx, (y + dy).max(0.0)]
    }

    /// Each projectile that `side` has fired, oldest first, and where to draw it.
    pub fn projectiles(&self, side: Side) -> impl Iterator<Item = (&ProjectileScene, [f32; 2])> {
        self.scene.projectiles_of(side).map(move |now| {
            // An older one may be gone by the next frame, so its place in the list says nothing.
            let is_same = |next: &&ProjectileScene| {
                next.source == now.source
                    && (now.age..=now.age.saturating_add(1)).contains(&next.age)
            };
            let next = self.next.projectiles_of(side).find(is_same).unwrap_or(now);
            (now, self.lerp(now.position, next.position))
        })
    }

    fn lerp(&self, from: Vec2, to: Vec2) -> [f32; 2] {
        let [x, y] = to_floats(from);
        let [to_x, to_y] = to_floats(to);
        [x + (to_x - x) * self.blend, y + (to_y - y) * self.blend]
    }
}

/// Where a frame is in slow motion, in which the world moves only on every few ticks. At normal
/// speed it moves on every tick.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    ticks_since_move: u16,
    ticks_per_move: u16,
}

impl Pace {
    pub(crate) fn of(scene: &FullScene) -> Pace {
        let (ticks_since_move, ticks_per_move) = scene.pace;
        Pace { ticks_since_move, ticks_per_move }
    }

    pub(crate) fn ticks_to_next_move(self) -> u16 {
        self.ticks_per_move.saturating_sub(self.ticks_since_move)
    }

    /// How far it is from the world's last move to its next, `tick_blend` of the way through a tick.
    pub(crate) fn blend(self, tick_blend: f32) -> f32 {
        (f32::from(self.ticks_since_move) + tick_blend) / f32::from(self.ticks_per_move)
    }
}

pub(crate) fn to_floats(point: Vec2) -> [f32; 2] {
    [point.x.to_num(), point.y.to_num()]
}
