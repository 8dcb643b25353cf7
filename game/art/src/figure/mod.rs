//! A fighter as it is drawn: its bones, the shapes on them, and its animations.
//!
//! A [`Figure`] is built once from a look. For each frame, `sample` finds a [`Pose`] in its
//! animations, a [`Skeleton`] solves that pose's joints, and a [`Painter`] draws the shapes on them.

mod aim;
mod animation;
mod draw;
mod ik;
mod move_animation;
mod painter;
mod palette;
mod pose;
mod proportions;
mod sample;
mod shading;
mod shape;
mod skeleton;
mod strand;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(crate) use animation::THROW_RELEASE;
use animation::{Animation, MOVE_END, NamedPoses, STATE_END};
pub(crate) use draw::draw_fighter;
use hindsight_data::look::{AnimationState, BodyPart, Element, HitReaction, Look};
pub(crate) use move_animation::ShownMove;
pub(crate) use painter::Painter;
pub(crate) use palette::PALETTES;
use palette::{Palettes, Tone};
pub(crate) use pose::Pose;
use proportions::Proportions;
pub(crate) use sample::{PoseSample, Smear};
pub(crate) use shading::{Shading, Tint};
use shape::Shape;
pub(crate) use skeleton::{Skeleton, StrikingLimb};
use strand::Strand;
pub(crate) use strand::{StrandContext, StrandMotion};

use crate::Color;

/// The element and colours of a fighter's special moves, from the `energy` entries of its palette.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Energy {
    pub(crate) element: Element,
    pub(crate) outer: Color,
    pub(crate) core: Color,
    /// The colour of smoke or rock.
    pub(crate) dark: Color,
}

/// A fighter's look, with its gaps filled from the generic look, ready to pose and draw.
#[derive(Debug)]
pub(crate) struct Figure {
    pub(crate) proportions: Proportions,
    /// For each palette.
    pub(crate) energy: [Energy; PALETTES],
    pub(crate) strands: Vec<Strand>,
    /// The colour of outlines, for each palette.
    ink: [Tone; PALETTES],
    parts: HashMap<BodyPart, Vec<Shape>>,
    states: HashMap<AnimationState, Animation>,
    reactions: HashMap<HitReaction, Animation>,
    own_moves: HashMap<String, Animation>,
    generic_moves: HashMap<String, Animation>,
    /// Shown for anything that has no animation at all.
    still: Animation,
}

impl Figure {
    pub(crate) fn new(own: &Look, generic: &Look) -> Self {
        let palettes = Palettes { own, generic };
        let poses = NamedPoses::new(own, generic);
        let proportions = Proportions::STANDARD.edited(&generic.build).edited(&own.build);

        let element = own.element.or(generic.element).unwrap_or_default();
        let outer = palettes.tones("energy");
        let core = palettes.tones("energy_core");
        let energy = std::array::from_fn(|palette| Energy {
            element,
            outer: outer[palette].lit,
            core: core[palette].lit,
            dark: outer[palette].shade,
        });
        let strands = match own.strands.as_ref().or(generic.strands.as_ref()) {
            Some(strands) => strands.iter().map(|strand| Strand::new(strand, &palettes)).collect(),
            None => Vec::new(),
        };

        // The fighter's own entries come second, and so replace the generic ones.
        let mut parts = HashMap::new();
        let mut states = HashMap::new();
        let mut reactions = HashMap::new();
        for look in [generic, own] {
            for (&part, shapes) in &look.shapes {
                parts.insert(part, shape::build_part(part, shapes, &proportions, &palettes));
            }
            for (&state, animation) in &look.states {
                states.insert(state, Animation::new(animation, &poses, STATE_END));
            }
            for (&reaction, animation) in &look.reactions {
                reactions.insert(reaction, Animation::new(animation, &poses, STATE_END));
            }
        }
        let moves_of = |look: &Look| {
            let moves = look.moves.iter();
            moves.map(|(id, keys)| (id.clone(), Animation::new(keys, &poses, MOVE_END))).collect()
        };

        Self {
            proportions,
            energy,
            strands,
            ink: palettes.tones("ink"),
            parts,
            states,
            reactions,
            own_moves: moves_of(own),
            generic_moves: moves_of(generic),
            still: Animation::still(&poses),
        }
    }

    fn shapes(&self, part: BodyPart) -> &[Shape] {
        self.parts.get(&part).map_or(&[], Vec::as_slice)
    }

    fn state_animation(&self, state: AnimationState) -> &Animation {
        self.states.get(&state).unwrap_or(&self.still)
    }

    fn reaction_animation(&self, reaction: HitReaction) -> &Animation {
        self.reactions.get(&reaction).unwrap_or(&self.still)
    }
}
