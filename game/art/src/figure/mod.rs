//! A fighter as it is drawn: bones, the shapes on them, and its animations.

mod acting;
mod aim;
mod animation;
mod costume;
mod painter;
mod perform;
mod pose;
mod skeleton;
mod strand;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use hindsight_data::look::{Element, Look, Part, State};
use hindsight_sim::data::{Move, Stance};

pub(crate) use acting::{Acting, Smear};
use animation::{Animation, MOVE_END, Poses};
use costume::{Dyes, Patch, Tone};
pub(crate) use painter::{Finish, Painter};
pub(crate) use perform::perform;
pub(crate) use pose::Pose;
use skeleton::Build;
pub(crate) use skeleton::Skeleton;
use strand::Strand;
pub(crate) use strand::{Air, Sway};

use crate::Color;
use crate::units::rect;

/// What a fighter's special moves are made of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Energy {
    pub(crate) element: Element,
    pub(crate) outer: Color,
    pub(crate) core: Color,
    /// Smoke, or rock.
    pub(crate) dark: Color,
}

/// A look over the generic look, ready to pose and draw.
#[derive(Debug)]
pub(crate) struct Figure {
    pub(crate) build: Build,
    pub(crate) energy: [Energy; 2],
    pub(crate) strands: Vec<Strand>,
    ink: [Tone; 2],
    parts: HashMap<Part, Vec<Patch>>,
    states: HashMap<State, Animation>,
    /// The fighter's own, then the generic ones.
    moves: [HashMap<String, Animation>; 2],
    still: Animation,
}

impl Figure {
    pub(crate) fn new(own: &Look, generic: &Look) -> Self {
        let (dyes, poses) = (Dyes([own, generic]), Poses([own, generic]));
        let build = Build::STANDARD.edited(&generic.build).edited(&own.build);
        let element = own.element.or(generic.element).unwrap_or_default();
        let [outer, core] = ["energy", "energy_core"].map(|name| dyes.tones(name));
        // Where both files have an entry, the later one is kept.
        let files = || [generic, own].into_iter();
        Self {
            build,
            energy: [0, 1].map(|palette| Energy {
                element,
                outer: outer[palette].lit,
                core: core[palette].lit,
                dark: outer[palette].shade,
            }),
            strands: (own.strands.as_ref().or(generic.strands.as_ref()).into_iter())
                .flat_map(|strands| strands.iter().map(|strand| Strand::new(strand, &dyes)))
                .collect(),
            ink: dyes.tones("ink"),
            parts: (files().flat_map(|look| &look.shapes))
                .map(|(&part, shapes)| (part, costume::patches(part, shapes, &build, &dyes)))
                .collect(),
            states: (files().flat_map(|look| &look.states))
                .map(|(&state, animation)| (state, Animation::new(animation, &poses, 1.0)))
                .collect(),
            moves: [own, generic].map(|look| {
                look.moves
                    .iter()
                    .map(|(id, keys)| (id.clone(), Animation::new(keys, &poses, MOVE_END)))
                    .collect()
            }),
            still: Animation::still(&poses),
        }
    }

    fn patches(&self, part: Part) -> &[Patch] {
        self.parts.get(&part).map_or(&[], Vec::as_slice)
    }

    fn state(&self, state: State) -> &Animation {
        self.states.get(&state).unwrap_or(&self.still)
    }

    /// The animations that could show a move, best first: its own, then the generic one that suits what it does.
    fn animations(&self, action: &Move) -> impl Iterator<Item = &Animation> {
        let [own, generic] = &self.moves;
        let named = [own.get(&action.id), own.get(&action.family), generic.get(&action.family)];
        named.into_iter().chain([generic.get(self.stand_in(action))]).flatten()
    }

    fn stand_in(&self, action: &Move) -> &'static str {
        let Some(hit) = action.hits.first() else {
            return match action {
                Move { throw: Some(throw), .. } if throw.switches_sides => "throw_back",
                Move { throw: Some(_), .. } => "throw_forward",
                Move { stance: Stance::Air, .. } => "jump_light",
                Move { blast: Some(_), .. } => "any_blast",
                Move { projectile: Some(_), .. } => "any_cast",
                _ => "any_step",
            };
        };
        let area = rect(hit.area);
        let height = area.center().y / self.build.size;
        match action.stance {
            Stance::Air if height > 95.0 => "jump_light",
            Stance::Air => "jump_medium",
            _ if area.h > area.w && height > 100.0 => "any_rising",
            Stance::Crouch if height > 40.0 => "crouch_light",
            Stance::Crouch => "crouch_medium",
            Stance::Stand if height > 115.0 => "any_punch",
            Stance::Stand if height > 55.0 => "stand_medium",
            Stance::Stand => "any_low_kick",
        }
    }
}
