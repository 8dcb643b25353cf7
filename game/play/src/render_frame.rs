//! What to draw at one instant, between two ticks.

use hindsight_sim::{Action, Fighter, FighterScene, FullScene, ProjectileScene, Side, State, Vec2};

/// A fighter who ends a frame this far from where its velocity leads has teleported. The hardest
/// shove, a push block's, covers about 42 on its first frame.
const MIN_TELEPORT: f32 = 48.0;
/// A rewind may be much shorter than that, but it comes with a freeze.
const MIN_TELEPORT_IN_FREEZE: f32 = 1.0;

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

    /// Where to draw a fighter: blended, with its correction fading out. A teleport is not blended.
    pub fn position(&self, side: Side) -> [f32; 2] {
        let [now, next] = [&self.scene, &self.next].map(|scene| Body::in_scene(scene, side));
        let to = if now.teleports_to(next) { now } else { next };
        let [x, y] = self.lerp(now.position, to.position);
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
            // Of several that one move fired together, it is the one that its velocity leads to.
            let miss =
                |next: &ProjectileScene| distance(next.position, now.position + now.velocity);
            let candidates = self.next.projectiles_of(side).filter(is_same);
            let next = candidates.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(now);
            (now, self.lerp(now.position, next.position))
        })
    }

    fn lerp(&self, from: Vec2, to: Vec2) -> [f32; 2] {
        let [x, y] = to_floats(from);
        let [to_x, to_y] = to_floats(to);
        [x + (to_x - x) * self.blend, y + (to_y - y) * self.blend]
    }
}

/// As much of a fighter on one frame as tells a teleport from other movement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    position: Vec2,
    velocity: Vec2,
    action: Action,
    action_frame: u16,
    is_frozen: bool,
}

impl Body {
    pub(crate) fn in_state(state: &State, side: Side) -> Body {
        let &Fighter { position, velocity, action, frame, .. } = state.fighter(side);
        Body { position, velocity, action, action_frame: frame, is_frozen: state.is_frozen() }
    }

    fn in_scene(scene: &FullScene, side: Side) -> Body {
        let FighterScene { position, velocity, action, frame, .. } = scene.fighters[side];
        Body { position, velocity, action, action_frame: frame, is_frozen: scene.freeze.left > 0 }
    }

    /// Whether the fighter got to `next`, a frame later, without passing through the space between.
    pub(crate) fn teleports_to(self, next: Body) -> bool {
        // A throw carries its victim with no velocity.
        if self.action == Action::Thrown || next.action == Action::Thrown {
            return false;
        }
        let starts_freeze = next.is_frozen && !self.is_frozen && next.action_frame == 1;
        let least = if starts_freeze { MIN_TELEPORT_IN_FREEZE } else { MIN_TELEPORT };
        distance(self.position, next.position) > least
            && distance(self.position + next.velocity, next.position) > least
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

fn distance(from: Vec2, to: Vec2) -> f32 {
    let ([x, y], [to_x, to_y]) = (to_floats(from), to_floats(to));
    (to_x - x).hypot(to_y - y)
}
