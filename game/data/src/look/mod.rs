//! How fighters look: `generic-look.toml`, and each `fighters/<id>/look.toml` over it.

mod body;
mod check;
mod drawing;
mod file;
mod pose;
pub(crate) mod screens;
mod values;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use body::{Anchor, BodyPart, Build, LimbSide, Prop, Shape, Strand, Streamer};
pub use drawing::{Drawing, ElementLook, Frames, Piece, PoseEffect, ProjectileLook, Stream};
pub use file::{AnimationState, Element, HitReaction, Look, Palette};
pub use pose::{Animation, CameraKey, Ease, Face, Grip, OpenHands, Pose, PropEnd, StrikingPart};
pub use values::{Corners, Fraction, Length, List, Number, Point, Rgba};

pub use crate::bounded::Bounded;
#[doc(hidden)]
pub use crate::compat::in_look::*;
pub use crate::number::Row;
use crate::{Files, Problem, Problems, Source, parse};

/// The generic look that this build was made with.
static BUILT_IN: LazyLock<Look> = LazyLock::new(|| {
    let text = include_str!("../../../../assets/generic-look.toml");
    parse(&Source::new(Looks::GENERIC_PATH, text), Looks::FORMAT, &mut Problems::default())
        .expect("the built-in generic look is valid")
});

/// Every look, checked.
#[derive(Clone, Debug)]
pub struct Looks {
    generic: Look,
    fighters: BTreeMap<String, Look>,
}

impl Looks {
    /// The newest format of a look file that can be read.
    pub const FORMAT: u32 = 3;
    /// The path of the generic look, which supplies whatever a fighter's look leaves out.
    pub(crate) const GENERIC_PATH: &str = "generic-look.toml";

    /// Reads and checks the generic look and each fighter's.
    pub fn load(files: &Files) -> Result<Looks, Problems> {
        let source = files
            .get(Looks::GENERIC_PATH)
            .ok_or_else(|| Problem::in_file(Looks::GENERIC_PATH, "is missing"))?;
        let mut problems = Problems::default();
        let Some(mut generic) = parse::<Look>(source, Looks::FORMAT, &mut problems) else {
            return Err(problems);
        };
        for (id, element) in &BUILT_IN.elements {
            generic.elements.entry(id.clone()).or_insert_with(|| element.clone());
        }
        check::look(source, &generic, &Look::default(), &mut problems);
        add_built_in_animations(&mut generic);
        let mut fighters = BTreeMap::new();
        for (id, source) in files.matching("fighters/", "/look.toml") {
            if let Some(look) = parse(source, Looks::FORMAT, &mut problems) {
                check::look(source, &look, &generic, &mut problems);
                fighters.insert(id.to_owned(), look);
            }
        }
        if problems.error_count() == 0 { Ok(Looks { generic, fighters }) } else { Err(problems) }
    }

    /// The look that supplies whatever a fighter's own leaves out.
    pub fn generic(&self) -> &Look {
        &self.generic
    }

    /// The fighters that have a look of their own, by id.
    pub fn fighters(&self) -> impl Iterator<Item = (&str, &Look)> {
        self.fighters.iter().map(|(id, look)| (id.as_str(), look))
    }
}

/// A generic look that was exported by an earlier release lacks the animations of later mechanics.
fn add_built_in_animations(generic: &mut Look) {
    for (name, pose) in &BUILT_IN.poses {
        generic.poses.entry(name.clone()).or_insert_with(|| pose.clone());
    }
    for (&reaction, animation) in &BUILT_IN.reactions {
        generic.reactions.entry(reaction).or_insert_with(|| animation.clone());
    }
    for (id, animation) in &BUILT_IN.moves {
        generic.moves.entry(id.clone()).or_insert_with(|| animation.clone());
    }
}
