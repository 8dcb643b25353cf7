//! The top level of a look file. The doc comments here are the help that editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Animation, BodyPart, Build, ElementLook, List, Pose, PoseEffect, ProjectileLook, Prop, Rgba,
    Shape, Strand, Streamer,
};

/// The elements of format 1. [`Look::element_id`] can name any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    /// Flames and embers.
    #[default]
    Fire,
    /// Rocks and shock waves.
    Stone,
    /// Crescents and gusts.
    Wind,
}

/// Something that a fighter does, other than a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "State", rename_all = "snake_case")]
pub enum AnimationState {
    /// Standing ready.
    Idle,
    /// Crouching.
    Crouch,
    /// Walking forward. The feet step by themselves.
    WalkForward,
    /// Walking back.
    WalkBack,
    /// Dashing forward.
    DashForward,
    /// Dashing back.
    DashBack,
    /// About to jump.
    JumpSquat,
    /// Jumping straight up, from take-off to landing.
    JumpUp,
    /// Jumping forward.
    JumpForward,
    /// Jumping back.
    JumpBack,
    /// Falling, after an attack or a hit in the air.
    Fall,
    /// Landing.
    Land,
    /// Blocking while standing.
    BlockHigh,
    /// Blocking while crouching.
    BlockLow,
    /// Hit in the head.
    HitHigh,
    /// Hit in the body or legs.
    HitLow,
    /// Hit while crouching.
    HitCrouch,
    /// Knocked through the air: 0 is rising fast, and 1 is falling fast.
    HitAir,
    /// Knocked out of the air, to land on the feet.
    Flip,
    /// Held in a throw that has no `victim` keys.
    Thrown,
    /// Pushed apart by a broken throw.
    ThrowBreak,
    /// Hitting the floor and lying there.
    Knockdown,
    /// Getting up.
    WakeUp,
    /// Before the first round.
    Intro,
    /// After winning a round.
    Win,
    /// After winning the match.
    Victory,
    /// After losing on time, or a draw.
    Lose,
}

/// A way of being hit that is not one of the states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HitReaction {
    /// Sinking to the floor, over the whole of a crumple.
    Crumple,
    /// Striking the floor, for the first `frames` of the flight back up.
    GroundBounce,
    /// Striking a wall, for the first `frames` of the flight back.
    WallBounce,
}

/// Colours by name. Each is its lit tone, and the shaded tone is worked out unless `<name>_shade` gives it.
pub type Palette = IndexMap<String, Rgba>;

/// How a fighter is drawn. Whatever it leaves out comes from `generic-look.toml`. Nothing here affects play.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, remote = "Self")]
#[schemars(rename = "Look")]
#[non_exhaustive]
pub struct Look {
    /// The element, if it is one of the first three.
    #[serde(skip)]
    pub element: Option<Element>,
    /// What projectiles, blasts and glowing limbs are made of: a name in `elements`, here or in the generic look.
    #[serde(rename = "element")]
    pub element_id: Option<String>,
    /// Elements by name.
    pub elements: IndexMap<String, ElementLook>,
    /// The ids of gauges. While one holds anything, the element swirls round the fighter.
    pub aura_gauges: List<String, 0, 6>,
    /// The lengths of the bones.
    pub build: Build,
    /// Colours by name. `ink` draws outlines; `energy` and `energy_core` draw the element.
    pub palette: Palette,
    /// The colours that change in the second palette, which a player may choose.
    pub second_palette: Palette,
    /// The same for the third. If it is left out, the first one's hues are shifted.
    pub third_palette: Palette,
    /// The same for the fourth.
    pub fourth_palette: Palette,
    /// The shapes on each part, from back to front.
    pub shapes: IndexMap<BodyPart, List<Shape, 0, 64>>,
    /// Hair and cloth that trail.
    pub strands: Option<List<Strand, 0, 16>>,
    /// Cloth that trails from both forearms.
    pub sleeves: List<Streamer, 0, 4>,
    /// Weapons and other things that a pose can put in a hand, by name.
    pub props: IndexMap<String, Prop>,
    /// Each projectile's own shapes, by the id of its move. `<id>_l`, `_m` and `_h` share those of `<id>`.
    pub projectiles: IndexMap<String, ProjectileLook>,
    /// Drawings that a pose can show, by name.
    pub effects: IndexMap<String, PoseEffect>,
    /// Poses by name, for keys to start from.
    pub poses: IndexMap<String, Pose>,
    /// An animation for each state.
    pub states: IndexMap<AnimationState, Animation>,
    /// An animation for each special way of being hit. Its keys run from 0 to 1, as a state's do.
    pub reactions: IndexMap<HitReaction, Animation>,
    /// An animation for each move, by its id or its mechanic. `<id>_l`, `_m` and `_h` share that of `<id>`.
    pub moves: IndexMap<String, Animation>,
}

impl<'de> Deserialize<'de> for Look {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Look, D::Error> {
        // This calls the derived function, which `remote = "Self"` makes an inherent one.
        let mut look = Look::deserialize(deserializer)?;
        look.element_id = look.element_id.map(|id| id.to_lowercase());
        look.elements = look.elements.into_iter().map(|(id, e)| (id.to_lowercase(), e)).collect();
        look.element = match look.element_id.as_deref() {
            Some("fire") => Some(Element::Fire),
            Some("stone") => Some(Element::Stone),
            Some("wind") => Some(Element::Wind),
            _ => None,
        };
        Ok(look)
    }
}

impl Look {
    /// The word for an empty hand in `props`, and for no `effect`.
    pub const NONE: &str = "none";

    /// Every tag of its shapes and strands, once each.
    pub fn tags(&self) -> Vec<&str> {
        let of_props = self.props.values().map(|prop| &*prop.shapes);
        let shapes = self.shapes.values().map(|shapes| &**shapes).chain(of_props).flatten();
        let strands = self.strands.as_deref().unwrap_or_default();
        let tags = shapes.map(|shape| &shape.tag).chain(strands.iter().map(|strand| &strand.tag));
        let mut tags: Vec<&str> = tags.flatten().map(String::as_str).collect();
        tags.sort_unstable();
        tags.dedup();
        tags
    }
}
