//! The part of the state that belongs to one fighter.

use rand_core::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::data::{Bounce, FighterData, Gauge, Immunity, Move, Phase, Stance, Tables};
use crate::input_buffer::InputBuffer;
use crate::move_state::{MoveState, Situation};
use crate::{Action, Event, EventKind, Facing, Frame, Fx, Input, Numpad, Reaction, Side, Vec2};

/// Whether a move has hit or been blocked. Either one lets it be cancelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ContactResult {
    /// It has not touched the opponent.
    #[default]
    None,
    /// It was blocked, or absorbed by armour.
    Blocked,
    /// It hit.
    Hit,
}

/// The combo that a fighter is being hit by. It is cleared when they recover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Combo {
    /// Hits taken.
    pub hits: u16,
    /// Health lost.
    pub damage: i32,
    /// How many moves have hit, which picks the damage scaling. A multi-hit move counts once.
    pub moves: u16,
    /// Juggle points: one for each move that launched, or hit in the air.
    pub juggle: u8,
    /// When the latest of those moves began, which tells its further hits from a new move.
    #[serde(rename = "latest")]
    pub(crate) last_move_began: Frame,
    /// Whether that move has already added its juggle point.
    #[serde(rename = "latest_juggled")]
    pub(crate) last_move_juggled: bool,
    /// What the fighter will bounce off, if the launch gets there.
    pub(crate) bounce: Option<Bounce>,
    /// Whether the hitstun will end in a knockdown.
    pub(crate) is_crumpling: bool,
    /// Whether a knockdown will leave no choice of how to get up.
    pub(crate) is_hard_knockdown: bool,
    /// Each of these happens once in a combo, so that none can loop.
    pub(crate) has_ground_bounced: bool,
    pub(crate) has_wall_bounced: bool,
    pub(crate) has_crumpled: bool,
}

/// How far a fighter has still to slide after a hit, a block, a blast or a throw break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pushback {
    pub(crate) distance: Fx,
    pub(crate) direction: Facing,
    /// Whether any distance that the wall cuts off pushes the opponent away instead.
    pub(crate) rebounds: bool,
}

impl Pushback {
    pub(crate) const NONE: Pushback =
        Pushback { distance: Fx::ZERO, direction: Facing::Right, rebounds: false };
}

/// One fighter, as a [`State`](crate::State) shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    /// The origin, between the feet.
    pub position: Vec2,
    /// In units a frame, not counting pushback.
    pub velocity: Vec2,
    /// Which way the body is turned. It only turns when free.
    pub facing: Facing,
    /// Which way the opponent is. Blocking follows this, so a cross-up reverses it.
    pub toward: Facing,
    /// What it is doing.
    pub action: Action,
    /// Which frame of the action this is, from 1.
    pub frame: u16,
    /// The action's last frame, or 0 when no timer ends it.
    pub length: u16,
    /// Frames of hitstop left, during which it does not move.
    pub hitstop: u8,
    /// Health left.
    pub health: i32,
    /// Super meter.
    pub meter: i32,
    /// The combo that it is being hit by.
    pub combo: Combo,
    #[serde(rename = "attempt")]
    pub(crate) move_state: MoveState,
    #[serde(rename = "slide")]
    pub(crate) pushback: Pushback,
    /// Frames left for which throws miss it, after stun or wake-up.
    pub(crate) throw_immunity: u8,
    #[serde(rename = "controls")]
    pub(crate) input_buffer: InputBuffer,
    /// Each fighter has its own generator, so that it does not matter which side draws first.
    #[serde(rename = "luck")]
    pub(crate) rng: Pcg32,
    pub(crate) gauges: [u16; Gauge::MAX_COUNT],
    /// The frame on which its latest combo or block string began.
    pub(crate) stunned_since: Frame,
    /// The frame on which the move that it last parried began, until it does something else.
    pub(crate) parried: Option<Frame>,
}

impl Fighter {
    /// A fighter at the start of a match.
    pub(crate) fn new(data: &Tables, side: Side, seed: u64) -> Fighter {
        let facing = side.starting_facing();
        let x = facing.apply(-data.rules.stage.start_distance / 2);
        let mut gauges = [0; Gauge::MAX_COUNT];
        for (value, gauge) in gauges.iter_mut().zip(data.move_tables[side].gauges()) {
            *value = gauge.start;
        }
        Fighter {
            position: Vec2 { x, y: Fx::ZERO },
            velocity: Vec2::ZERO,
            facing,
            toward: facing,
            action: Action::Intro,
            frame: 1,
            length: 0,
            hitstop: 0,
            health: data.fighters[side].health,
            meter: 0,
            combo: Combo::default(),
            move_state: MoveState::default(),
            pushback: Pushback::NONE,
            throw_immunity: 0,
            input_buffer: InputBuffer::default(),
            rng: Pcg32::seed_from_u64(seed),
            gauges,
            stunned_since: 0,
            parried: None,
        }
    }

    /// Whether it is off the floor.
    pub fn is_airborne(&self) -> bool {
        self.position.y > 0 || self.velocity.y > 0
    }

    /// What its player held on the last frame.
    pub fn held(&self) -> Input {
        self.input_buffer.held()
    }

    /// Whether the current move has hit or been blocked.
    pub fn contact_result(&self) -> ContactResult {
        self.move_state.contact
    }

    /// What each of its gauges holds, in the order of its [`MoveTable`](crate::data::MoveTable).
    pub fn gauges(&self) -> &[u16] {
        &self.gauges
    }

    /// Whether its knockdown, or the one that it is flying into, leaves no choice of how to get up.
    pub fn is_hard_knockdown(&self) -> bool {
        self.combo.is_hard_knockdown
    }

    /// The move being performed. A throw no longer counts once it has caught the opponent.
    pub fn current_move<'a>(&self, data: &'a FighterData) -> Option<&'a Move> {
        match self.action {
            Action::Move(id) => Some(&data[id]),
            _ => None,
        }
    }

    /// The phase of the move being performed.
    pub fn phase(&self, data: &FighterData) -> Option<Phase> {
        self.current_move(data).map(|current| current.phase(self.frame))
    }

    /// Whether it is standing, crouching or in the air, which picks its push and hurt boxes.
    pub fn stance(&self, data: &FighterData) -> Stance {
        if self.is_airborne() {
            return Stance::Air;
        }
        match self.action {
            Action::Move(id) if data[id].stance == Stance::Crouch => Stance::Crouch,
            Action::Crouch
            | Action::Hitstun(Reaction::Crouch)
            | Action::Blockstun { crouching: true }
            | Action::Knockdown
            | Action::WakeUp
            | Action::Defeated => Stance::Crouch,
            _ => Stance::Stand,
        }
    }

    /// What it is invulnerable to on this frame. The rules on who can be thrown or juggled apply
    /// as well.
    pub fn immunity(&self, data: &FighterData) -> Immunity {
        match self.action {
            Action::Move(id) => data[id]
                .immunity
                .iter()
                .filter(|timed| timed.window.contains(self.frame))
                .fold(Immunity::NONE, |all, timed| all | timed.value),
            Action::Knockdown
            | Action::WakeUp
            | Action::Throwing(_)
            | Action::Thrown
            | Action::ThrowBreak
            | Action::Defeated => Immunity::ALL,
            _ => Immunity::NONE,
        }
    }

    /// Whether a hit on this frame would be absorbed by armour.
    pub(crate) fn has_armor(&self, data: &FighterData) -> bool {
        let Some(armor) = self.current_move(data).and_then(|current| current.armor) else {
            return false;
        };
        armor.window.contains(self.frame) && self.move_state.armor_used < armor.hits
    }

    pub(crate) fn can_choose_wake_up(&self, data: &Tables) -> bool {
        self.action == Action::Knockdown
            && self.frame <= 1 + data.system.wake_up_choice
            && !self.combo.is_hard_knockdown
    }

    pub(crate) fn situation(&self) -> Situation {
        Situation {
            action: self.action,
            frame: self.frame,
            contact: self.move_state.contact,
            since: if self.action.is_stunned() {
                self.stunned_since
            } else {
                self.move_state.began
            },
            origin: self.move_state.origin,
            is_airborne: self.is_airborne(),
            meter: self.meter,
            gauges: self.gauges,
        }
    }

    /// Ends the combo that it was being hit by, and protects it from throws for a moment.
    pub(crate) fn recover(&mut self, data: &Tables) {
        self.combo = Combo::default();
        self.throw_immunity = data.rules.throw.immunity;
    }

    /// The held direction, with 6 toward the opponent.
    pub(crate) fn direction(&self) -> Numpad {
        self.held().numpad(self.toward)
    }

    /// Begins `action` on this frame, to last for `length` frames.
    pub(crate) fn begin(&mut self, action: Action, length: u16) {
        self.action = action;
        self.frame = 1;
        self.length = length;
    }

    /// Begins `action` on this frame, to last until something ends it.
    pub(crate) fn begin_untimed(&mut self, action: Action) {
        self.begin(action, 0);
    }

    /// Whether the current action has a length, and has run past it.
    pub(crate) fn is_action_over(&self) -> bool {
        self.length > 0 && self.frame > self.length
    }

    /// Adds `amount`, which may be negative, and keeps the meter between empty and `max`.
    pub(crate) fn gain_meter(&mut self, amount: i32, max: i32) {
        self.meter = (self.meter + amount).clamp(0, max);
    }

    /// An event at the fighter's feet, which belongs to no move.
    pub(crate) fn event(&self, kind: EventKind, side: Side, frame: Frame) -> Event {
        Event {
            by: Some(side),
            at: self.position,
            facing: self.facing,
            ..Event::of_round(kind, frame)
        }
    }

    /// An event that belongs to the move being performed, if there is one.
    pub(crate) fn move_event(
        &self,
        kind: EventKind,
        data: &FighterData,
        side: Side,
        frame: Frame,
    ) -> Event {
        let event = self.event(kind, side, frame);
        match self.action {
            Action::Move(id) | Action::Throwing(id) => Event {
                action: Some(id),
                began: self.move_state.began,
                weight: data[id].weight,
                ..event
            },
            _ => event,
        }
    }
}
