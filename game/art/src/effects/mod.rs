//! Visual effects: sparks, dust and shock waves.
//!
//! There are no particles to simulate. Each effect is drawn from its event and its age alone, so a
//! rollback that runs the event again cannot change it. Throughout, `life` runs from 0 when an effect
//! starts to 1 when it ends, and `seed` fixes its random shape.

mod blast;
mod drawing;
mod effect;
mod element;
mod mechanics;
mod projectile;
mod shapes;
mod smear;
mod sparks;

pub(crate) use drawing::{Drawing, DrawingClock};
use effect::Effect;
pub(crate) use element::{Element, Energy, aura, swirl};
use glam::{Affine2, vec2};
use hindsight_play::CueId;
use hindsight_sim::Event;
use hindsight_sim::data::Mechanic;
pub(crate) use mechanics::dizzy_stars;
pub(crate) use projectile::{
    PROJECTILE_GROW_FRAMES, ProjectileShapes, dormant_projectile, enhanced_halo, is_row, projectile,
};
pub(crate) use smear::smear;

use crate::Canvas;
use crate::convert::{sign, vector};

/// How long an effect takes to fade once a rollback has cancelled it.
pub(crate) const CANCEL_FRAMES: f32 = 3.0;
/// Beyond this many effects at once, the oldest is dropped.
const MAX_EFFECTS: usize = 48;

/// Where an effect is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// For what rises from the floor, and for all that is large enough to hide a pose.
    BehindFighters,
    /// For what is small or thin.
    InFront,
}

/// What an effect needs to know of the move that caused its event.
#[derive(Clone, Debug)]
pub(crate) struct Cause {
    /// The fighter's element, if the event is made of it.
    pub(crate) energy: Option<Energy>,
    /// How far the move's blast, or else its first hit, reaches.
    pub(crate) range: f32,
    pub(crate) mechanic: Option<Mechanic>,
}

/// The effects that are playing, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub(crate) fn start(&mut self, id: CueId, event: Event, cause: Cause) {
        let effect = Effect { id, event, cause, age: 0.0, since_cancel: None };
        if effect.duration() > 0.0 {
            if self.0.len() == MAX_EFFECTS {
                self.0.remove(0);
            }
            self.0.push(effect);
        }
    }

    pub(crate) fn cancel(&mut self, id: CueId) {
        for effect in &mut self.0 {
            if effect.id == id && effect.since_cancel.is_none() {
                effect.since_cancel = Some(0.0);
            }
        }
    }

    /// `speed` is below 1 in slow motion, which does not slow a cancelled effect's fade.
    pub(crate) fn advance(&mut self, frames: f32, speed: f32) {
        for effect in &mut self.0 {
            effect.age += frames * speed;
            if let Some(since_cancel) = &mut effect.since_cancel {
                *since_cancel += frames;
            }
        }
        self.0.retain(|effect| effect.age < effect.duration() && effect.opacity() > 0.0);
    }

    #[cfg(test)]
    pub(crate) fn shown(&self) -> impl Iterator<Item = (CueId, &Event)> {
        self.0.iter().map(|effect| (effect.id, &effect.event))
    }

    #[cfg(test)]
    pub(crate) fn keep_only(&mut self, event_name: &str) {
        self.0.retain(|effect| effect.event.name() == event_name);
    }

    /// Draws the effects at one depth, in the world.
    pub(crate) fn draw(&self, canvas: &mut Canvas, depth: Depth) {
        for effect in &self.0 {
            let flip = vec2(sign(effect.event.facing), 1.0);
            let transform =
                Affine2::from_scale_angle_translation(flip, 0.0, vector(effect.event.at));
            canvas.faded(effect.opacity(), |canvas| {
                canvas.transformed(transform, |canvas| effect.draw(canvas, depth));
            });
        }
    }
}
