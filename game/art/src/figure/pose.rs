//! A pose with every value filled in, and blending between two of them.

use glam::Vec2;
use hindsight_data::look::{self, Face, Grip, Look, OpenHands, PropEnd, StrikingPart};

use super::prop::{Held, PropOutline};
use super::shape::Tags;
use crate::convert::point;
use crate::math::lerp;

/// The index of the limb that is nearer to the opponent, and further from the viewer.
pub(crate) const LEAD: usize = 0;
/// The index of the other one.
pub(crate) const REAR: usize = 1;
/// The points of a victim that a thrower can hold.
pub(super) const GRIPS: [Grip; 6] =
    [Grip::Head, Grip::Neck, Grip::Chest, Grip::Waist, Grip::Wrist, Grip::Ankle];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limb {
    /// An arm's wrist, measured from the neck, or a leg's heel, measured from the origin.
    pub(crate) end: Vec2,
    /// Which way the elbow or knee points: 1 as usual, 0 at the viewer, and -1 the other way.
    pub(crate) fold: f32,
    /// The hand's or foot's own angle, in radians.
    pub(crate) flex: f32,
    /// How much longer than its bones it may become, as a share of them.
    pub(crate) stretch: f32,
}

impl Limb {
    fn mix(self, other: Self, t: f32) -> Self {
        Self {
            end: self.end.lerp(other.end, t),
            fold: lerp(self.fold, other.fold, t),
            flex: lerp(self.flex, other.flex, t),
            stretch: lerp(self.stretch, other.stretch, t),
        }
    }
}

/// See [`look::Pose`]. Angles are in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) hip: Vec2,
    pub(crate) lean: f32,
    pub(crate) bend: f32,
    pub(crate) twist: f32,
    pub(crate) head: f32,
    pub(crate) arms: [Limb; 2],
    pub(crate) legs: [Limb; 2],
    pub(crate) spin: f32,
    pub(crate) turn: f32,
    pub(crate) glow: f32,
    pub(crate) blur: f32,
    pub(crate) open: OpenHands,
    pub(crate) face: Face,
    pub(crate) strike: Option<StrikingPart>,
    pub(crate) held: [Held; 2],
    /// How far along the prop the free hand goes, and how far it has come there, from 0 to 1.
    pub(crate) second_grip: f32,
    pub(crate) both_hands: f32,
    pub(crate) prop_end: PropEnd,
    pub(crate) hidden: Tags,
    pub(crate) sink: f32,
    pub(crate) swirl: f32,
    /// Its place in the look's `effects`.
    pub(crate) effect: Option<usize>,
    pub(crate) effect_at: Vec2,
    pub(crate) effect_size: f32,
    /// A thrower's hold on each of [`GRIPS`], from 0 to 1. As weights, two grips can be blended.
    pub(crate) grips: [f32; GRIPS.len()],
    /// Moves the whole figure from where the simulation has it, in the fighter's space.
    pub(crate) shift: Vec2,
}

impl Pose {
    /// This pose, with each value that the file's pose gives put in its place. The props, effects
    /// and tags that it names are those of `look`.
    pub(crate) fn edited(mut self, edit: &look::Pose, look: &Look) -> Self {
        let radians = |degrees: look::Number| degrees.get().to_radians();
        set(&mut self.hip, edit.hip.map(point));
        set(&mut self.lean, edit.lean.map(radians));
        set(&mut self.bend, edit.bend.map(|degrees| degrees.get().to_radians()));
        set(&mut self.twist, edit.twist.map(|twist| twist.get()));
        set(&mut self.head, edit.head.map(radians));
        for side in [LEAD, REAR] {
            let (arm, leg) = (&mut self.arms[side], &mut self.legs[side]);
            set(&mut arm.end, [edit.lead_hand, edit.rear_hand][side].map(point));
            set(&mut leg.end, [edit.lead_foot, edit.rear_foot][side].map(point));
            set(&mut arm.fold, edit.elbows.map(|folds| folds[side].get()));
            set(&mut leg.fold, edit.knees.map(|folds| folds[side].get()));
            set(&mut arm.flex, edit.wrists.map(|angles| radians(angles[side])));
            set(&mut leg.flex, edit.toes.map(|angles| radians(angles[side])));
        }
        set(&mut self.spin, edit.spin.map(radians));
        set(&mut self.turn, edit.turn.map(radians));
        set(&mut self.glow, edit.glow.map(|glow| glow.get()));
        set(&mut self.blur, edit.blur.map(|blur| blur.get()));
        set(&mut self.open, edit.open);
        set(&mut self.face, edit.face);
        self.strike = edit.strike.or(self.strike);
        set(&mut self.hidden, edit.hide.as_ref().map(|tags| Tags::named(look, tags)));
        set(&mut self.sink, edit.sink.map(|sink| sink.get()));
        set(&mut self.swirl, edit.swirl.map(|swirl| swirl.get()));
        set(&mut self.effect, edit.effect.as_ref().map(|name| look.effects.get_index_of(name)));
        set(&mut self.effect_at, edit.effect_at.map(point));
        set(&mut self.effect_size, edit.effect_size.map(|size| size.get()));
        set(&mut self.grips, edit.grip.map(|grip| GRIPS.map(|each| f32::from(each == grip))));
        self.edit_props(edit, look);
        self
    }

    fn edit_props(&mut self, edit: &look::Pose, look: &Look) {
        for (side, held) in self.held.iter_mut().enumerate() {
            let prop = edit.props.as_ref().map(|names| PropOutline::named(look, &names[side]));
            set(&mut held.prop, prop);
            let angle = edit.prop_angles.map(|angles| angles[side].get().to_radians());
            set(&mut held.angle, angle.map(|angle| angle + self.lean));
            set(&mut held.grip, edit.prop_grips.map(|grips| grips[side].get()));
        }
        set(&mut self.prop_end, edit.prop_end);
        let free_hand = [edit.lead_hand, edit.rear_hand][1 - self.holding_side()];
        match edit.both_hands.map(|distance| distance.get()) {
            Some(0.0) => self.both_hands = 0.0,
            Some(distance) => {
                self.second_grip = distance;
                self.both_hands = 1.0;
            }
            None if free_hand.is_some() => self.both_hands = 0.0,
            None => {}
        }
    }

    /// The hand whose prop the other may hold too.
    pub(super) fn holding_side(&self) -> usize {
        if self.held[REAR].prop.is_some() { REAR } else { LEAD }
    }

    /// The hand that strikes with a weapon, and the x of the end that hits.
    pub(super) fn striking_prop(&self, strike: StrikingPart) -> Option<(usize, f32)> {
        let side = match strike {
            StrikingPart::LeadHand => LEAD,
            StrikingPart::RearHand => REAR,
            StrikingPart::Hands => self.holding_side(),
            _ => return None,
        };
        let prop = self.held[side].prop.filter(|prop| prop.tip > 0.0)?;
        match self.prop_end {
            PropEnd::Tip => Some((side, prop.tip)),
            PropEnd::Butt => Some((side, prop.butt)),
            _ => None,
        }
    }

    /// This pose at 0 and `other` at 1. What cannot be blended is taken from the nearer one.
    pub(crate) fn mix(&self, other: &Self, t: f32) -> Self {
        let nearer = if t < 0.5 { self } else { other };
        Self {
            hip: self.hip.lerp(other.hip, t),
            lean: lerp(self.lean, other.lean, t),
            bend: lerp(self.bend, other.bend, t),
            twist: lerp(self.twist, other.twist, t),
            head: lerp(self.head, other.head, t),
            arms: [LEAD, REAR].map(|side| self.arms[side].mix(other.arms[side], t)),
            legs: [LEAD, REAR].map(|side| self.legs[side].mix(other.legs[side], t)),
            spin: lerp(self.spin, other.spin, t),
            turn: lerp(self.turn, other.turn, t),
            glow: lerp(self.glow, other.glow, t),
            blur: lerp(self.blur, other.blur, t),
            open: nearer.open,
            face: nearer.face,
            strike: nearer.strike.or(self.strike).or(other.strike),
            held: [LEAD, REAR].map(|side| self.held[side].mix(other.held[side], t)),
            second_grip: lerp(self.second_grip, other.second_grip, t),
            both_hands: lerp(self.both_hands, other.both_hands, t),
            prop_end: nearer.prop_end,
            hidden: nearer.hidden,
            sink: lerp(self.sink, other.sink, t),
            swirl: lerp(self.swirl, other.swirl, t),
            effect: nearer.effect.or(self.effect).or(other.effect),
            // An effect that appears or goes stays where it is.
            effect_at: match (self.effect, other.effect) {
                (Some(_), None) => self.effect_at,
                (None, Some(_)) => other.effect_at,
                _ => self.effect_at.lerp(other.effect_at, t),
            },
            effect_size: lerp(self.effect_size, other.effect_size, t),
            grips: std::array::from_fn(|grip| lerp(self.grips[grip], other.grips[grip], t)),
            shift: self.shift.lerp(other.shift, t),
        }
    }

    /// The same pose, with whole turns added or removed so that a blend to `other` takes the short way.
    pub(crate) fn unwound_toward(mut self, other: &Self) -> Self {
        let turns = |angle: f32| (angle / std::f32::consts::TAU).round() * std::f32::consts::TAU;
        self.spin += turns(other.spin - self.spin);
        self.turn += turns(other.turn - self.turn);
        for (held, other) in self.held.iter_mut().zip(other.held) {
            held.angle += turns(other.angle - held.angle);
        }
        self
    }

    /// How much longer than its bones the most stretched limb is: 0.1 is a tenth.
    pub(crate) fn stretch(&self) -> f32 {
        self.arms.iter().chain(&self.legs).map(|limb| limb.stretch).fold(0.0, f32::max)
    }

    pub(crate) fn is_hand_open(&self, side: usize) -> bool {
        let is_gripping = self.held[side].prop.is_some_and(|prop| prop.closes_hand)
            || (self.both_hands > 0.5 && side != self.holding_side());
        let is_open =
            self.open == OpenHands::Both || self.open == [OpenHands::Lead, OpenHands::Rear][side];
        is_open && !is_gripping
    }
}

fn set<T>(value: &mut T, new: Option<T>) {
    if let Some(new) = new {
        *value = new;
    }
}
