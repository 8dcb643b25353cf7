//! A fighter as it is drawn: its bones, the shapes on them, and its animations.
//!
//! A [`Figure`] is built once from a look. For each frame, `sample` finds a [`Pose`] in its
//! animations, a [`Skeleton`] solves that pose's joints, and a [`Painter`] draws the shapes on them.

mod aim;
mod animation;
mod camera_track;
mod crowding;
mod draw;
mod ik;
mod key_pose;
mod move_animation;
mod painter;
mod palette;
mod pose;
mod prop;
mod proportions;
mod sample;
mod shading;
mod shape;
mod skeleton;
mod strand;
mod supers;
#[cfg(test)]
mod tests;
mod throw;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use animation::THROW_RELEASE;
use animation::{Animation, MOVE_END, NamedPoses, STATE_END};
pub(crate) use camera_track::Shot;
pub(crate) use draw::FighterDrawing;
use hindsight_data::look::{AnimationState, BodyPart, ElementLook, HitReaction, Look};
pub use key_pose::{Joint, KeyPose, MoveKeys};
pub(crate) use move_animation::ShownMove;
pub(crate) use painter::Painter;
pub(crate) use palette::PALETTES;
use palette::{Palettes, Tone};
pub(crate) use pose::Pose;
use pose::{LEAD, REAR};
use proportions::Proportions;
pub(crate) use sample::{PoseSample, Smear};
pub(crate) use shading::{Shading, Tint};
use shape::Shape;
pub(crate) use skeleton::{Skeleton, StrikingLimb};
use strand::{Mount, Strand};
pub(crate) use strand::{StrandContext, StrandMotion};
pub(crate) use throw::{Hold, throw_time};

use crate::canvas::LookId;
use crate::effects::{Drawing, Element, Energy, ProjectileShapes};

/// The element of a look that names none.
const DEFAULT_ELEMENT: &str = "fire";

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
    /// The shapes of each of the look's `props`, in order. Their streamers are among the strands.
    props: Vec<Vec<Shape>>,
    /// In the order of the look's `effects`: what is behind the fighter, and what is in front.
    effects: Vec<[Drawing; 2]>,
    projectiles: HashMap<String, ProjectileShapes>,
    /// The ids of the gauges that give it an aura.
    pub(crate) aura_gauges: Vec<String>,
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

        let colors = |name: &str| palettes.colors(name);
        let props = own
            .props
            .values()
            .map(|prop| shape::build_part(None, &prop.shapes, &proportions, &palettes));
        let effects = own.effects.values().map(|effect| {
            [&effect.behind, &effect.front].map(|pieces| Drawing::new(pieces, &colors))
        });
        let projectiles = own
            .projectiles
            .iter()
            .map(|(id, projectile)| (id.clone(), ProjectileShapes::new(projectile, &colors)));

        // The fighter's own entries come second, and so replace the generic ones.
        let mut parts = HashMap::new();
        let mut states = HashMap::new();
        let mut reactions = HashMap::new();
        for look in [generic, own] {
            for (&part, shapes) in &look.shapes {
                parts.insert(part, shape::build_part(Some(part), shapes, &proportions, &palettes));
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
            energy: energies(&palettes),
            strands: strands(&palettes),
            props: props.collect(),
            effects: effects.collect(),
            projectiles: projectiles.collect(),
            aura_gauges: own.aura_gauges.to_vec(),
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

/// The look's element in each palette.
fn energies(palettes: &Palettes) -> [Energy; PALETTES] {
    let Palettes { own, generic } = palettes;
    let id = own.element_id.as_ref().or(generic.element_id.as_ref());
    let id = id.map_or(DEFAULT_ELEMENT, String::as_str);
    let empty = ElementLook::default();
    let look = own.elements.get(id).or(generic.elements.get(id)).unwrap_or(&empty);
    let element = Arc::new(Element::new(look, &|name| palettes.colors(name)));
    let outer = palettes.tones("energy");
    let core = palettes.tones("energy_core");
    let look_id = LookId::unique();
    std::array::from_fn(|palette| Energy {
        look: look_id,
        element: element.clone(),
        palette,
        outer: outer[palette].lit,
        core: core[palette].lit,
        dark: outer[palette].shade,
    })
}

/// All that trails: the look's strands, and then for each arm, its sleeves and its props' streamers.
fn strands(palettes: &Palettes) -> Vec<Strand> {
    let Palettes { own, generic } = palettes;
    let on_body = own.strands.as_deref().or(generic.strands.as_deref()).unwrap_or_default();
    let mut strands: Vec<_> = on_body.iter().map(|strand| Strand::new(strand, palettes)).collect();
    for side in [LEAD, REAR] {
        for sleeve in own.sleeves.iter() {
            strands.push(Strand::streamer(sleeve, Mount::Forearm { side }, palettes));
        }
        for (index, prop) in own.props.values().enumerate() {
            for streamer in prop.streamers.iter() {
                strands.push(Strand::streamer(streamer, Mount::Prop { index, side }, palettes));
            }
        }
    }
    strands
}
