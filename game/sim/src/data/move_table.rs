//! The tables that stand beside a [`FighterData`]: its commands, its gauges, and the rules of each
//! move.
//!
//! A [`Move`](super::Move) is a move's body: its timing, boxes and attacks. Its [`MoveRules`] say
//! when it may start, what may follow it, and what else it does.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::stick_motion::MotionSet;
use super::{
    Binding, Branch, CancelRule, Conditions, Directions, Effect, EffectKind, FighterData,
    GrabRules, HitResults, MoveId, Parry, ProjectileRules, StartStates, StickMotion, Timed,
};
use crate::{Input, Rect};

/// All of a fighter that a [`FighterData`] has no field for.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MoveTable {
    commands: Vec<MoveCommand>,
    moves: Vec<MoveRules>,
    gauges: Vec<Gauge>,
    /// The motions that the commands use, so that no other is looked for.
    #[serde(skip)]
    motions: MotionSet,
    /// Whether a tap of the stick alone can start a move, so that each must be looked at.
    #[serde(skip)]
    has_taps: bool,
}

/// For a fighter who has only a [`FighterData`].
pub(crate) static NO_MOVE_TABLE: MoveTable = MoveTable {
    commands: Vec::new(),
    moves: Vec::new(),
    gauges: Vec::new(),
    motions: MotionSet::EMPTY,
    has_taps: false,
};

impl MoveTable {
    /// `commands` are in order of priority, and `moves` in the order of the fighter's. Gauges past
    /// [`Gauge::MAX_COUNT`] are dropped.
    pub fn new(
        commands: Vec<MoveCommand>,
        moves: Vec<MoveRules>,
        mut gauges: Vec<Gauge>,
    ) -> MoveTable {
        gauges.truncate(Gauge::MAX_COUNT);
        let motions = commands.iter().filter_map(|command| command.motion).collect();
        let mut table = MoveTable { commands, moves, gauges, motions, has_taps: false };
        table.has_taps = table.commands.iter().any(|command| {
            let is_wake_up = table[command.starts].conditions.states == StartStates::KNOCKDOWN;
            command.buttons == Input::NEUTRAL && !is_wake_up
        });
        table
    }

    /// The move table that adds nothing to `fighter`.
    pub fn plain(fighter: &FighterData) -> MoveTable {
        let commands = fighter.bindings.iter().map(MoveCommand::from).collect();
        MoveTable::new(commands, Vec::new(), Vec::new())
    }

    /// Every way to start a move, in order of priority.
    pub fn commands(&self) -> &[MoveCommand] {
        &self.commands
    }

    /// The full command of a move, and not its shortcut. A move that only another starts has none.
    pub fn command_of(&self, id: MoveId) -> Option<&MoveCommand> {
        self.commands.iter().find(|command| command.starts == id && !command.shortcut)
    }

    /// Whether nothing starts the move, which exists to lend its projectile to another.
    pub fn is_only_fired(&self, id: MoveId) -> bool {
        let is_fired_by = |rules: &MoveRules| {
            rules.projectile.then == Some(id)
                || rules.effects.iter().any(|effect| effect.kind == EffectKind::Fire(id))
        };
        let mut branches = self.moves.iter().flat_map(|rules| &rules.branches);
        self.moves.iter().any(is_fired_by)
            && self.commands.iter().all(|command| command.starts != id)
            && branches.all(|branch| branch.to != id)
    }

    /// The gauges, which conditions and effects refer to by index.
    pub fn gauges(&self) -> &[Gauge] {
        &self.gauges
    }

    /// Whether it adds nothing to `fighter`.
    pub(super) fn is_plain(&self, fighter: &FighterData) -> bool {
        self.commands.iter().copied().eq(fighter.bindings.iter().map(MoveCommand::from))
            && self.moves.iter().all(MoveRules::is_plain)
            && self.gauges.is_empty()
    }

    pub(crate) fn has_taps(&self) -> bool {
        self.has_taps
    }

    pub(crate) fn motions(&self) -> MotionSet {
        self.motions
    }
}

impl core::ops::Index<MoveId> for MoveTable {
    type Output = MoveRules;

    fn index(&self, id: MoveId) -> &MoveRules {
        static PLAIN: MoveRules = MoveRules::PLAIN;
        self.moves.get(usize::from(id.0)).unwrap_or(&PLAIN)
    }
}

/// One way to start a move: a motion or a held direction, and the buttons that end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveCommand {
    /// The move that it starts.
    pub starts: MoveId,
    /// Whether the fighter must be in the air, or on the floor. With `None`, either will do.
    pub airborne: Option<bool>,
    /// The motion before the press.
    pub motion: Option<StickMotion>,
    /// The directions that may be held at the press.
    pub directions: Directions,
    /// The buttons to press together. With none, the stick's last move is the press.
    pub buttons: Input,
    /// Whether this is a shortcut, which does less damage.
    pub shortcut: bool,
}

impl MoveCommand {
    /// `buttons` on the floor, with any direction.
    pub fn new(starts: MoveId, buttons: Input) -> MoveCommand {
        MoveCommand {
            starts,
            airborne: Some(false),
            motion: None,
            directions: Directions::ANY,
            buttons,
            shortcut: false,
        }
    }

    /// Whether it needs two or more buttons.
    pub fn is_chord(&self) -> bool {
        self.buttons.bits().count_ones() > 1
    }
}

impl From<&Binding> for MoveCommand {
    fn from(binding: &Binding) -> MoveCommand {
        MoveCommand {
            starts: binding.starts,
            airborne: Some(binding.command.airborne),
            motion: binding.command.motion.map(StickMotion::from),
            directions: binding.command.directions,
            buttons: binding.command.trigger.input(),
            shortcut: binding.shortcut,
        }
    }
}

/// A number that a fighter's moves need, spend and gain: stocks, ammunition, or an install's time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gauge {
    /// What files call it.
    pub id: String,
    /// The name on screen. A gauge with none is not shown.
    #[serde(skip)]
    pub name: String,
    /// Its greatest value. The least is 0.
    pub max: u16,
    /// Its value when it is reset.
    pub start: u16,
    /// Added on each frame of play, outside hitstop.
    pub per_frame: i16,
    /// When it goes back to `start`.
    pub resets: GaugeReset,
}

impl Gauge {
    /// The most gauges that a fighter can have.
    pub const MAX_COUNT: usize = 6;

    /// `value + amount`, kept between empty and full.
    pub(crate) fn add(&self, value: u16, amount: i32) -> u16 {
        (i32::from(value) + amount).clamp(0, self.max.into()) as u16
    }
}

/// When a gauge goes back to its starting value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum GaugeReset {
    /// At the start of the match alone.
    Match,
    /// At the start of each round.
    #[default]
    Round,
    /// Whenever the fighter lands, too.
    Landing,
}

/// A part of the game's system that a move is. It picks the move's effect, sound and call-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mechanic {
    /// A special that costs meter.
    Enhanced,
    /// An attempt to parry.
    Parry,
    /// A guard cancel that makes room.
    PushBlock,
    /// Takes back the fighter's own move.
    Rewind,
    /// Ends the opponent's combo.
    Burst,
    /// A way to get up: a roll.
    Roll,
    /// A way to get up: staying down for longer.
    LateRise,
    /// A move that fills a gauge, or starts an install.
    PowerUp,
}

impl Mechanic {
    /// Every mechanic. Replays store a mechanic by its place here, so a new one goes last.
    pub const ALL: &[Mechanic] = &[
        Mechanic::Enhanced,
        Mechanic::Parry,
        Mechanic::PushBlock,
        Mechanic::Rewind,
        Mechanic::Burst,
        Mechanic::Roll,
        Mechanic::LateRise,
        Mechanic::PowerUp,
    ];

    /// The name in files and in tools' output, such as `push_block`.
    pub fn name(self) -> &'static str {
        match self {
            Mechanic::Enhanced => "enhanced",
            Mechanic::Parry => "parry",
            Mechanic::PushBlock => "push_block",
            Mechanic::Rewind => "rewind",
            Mechanic::Burst => "burst",
            Mechanic::Roll => "roll",
            Mechanic::LateRise => "late_rise",
            Mechanic::PowerUp => "power_up",
        }
    }
}

/// When a move may start, what may follow it, and what it does besides its attacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveRules {
    /// What must hold for it to start.
    pub conditions: Conditions,
    /// What the player may cut it short with, besides [`Move::cancels`](super::Move::cancels).
    pub cancels: Vec<CancelRule>,
    /// The moves that it turns into by itself. The first that applies is taken.
    pub branches: Vec<Branch>,
    /// What happens on its timeline.
    pub effects: Vec<Effect>,
    /// Hurt boxes that replace the body's while they last.
    pub hurt_boxes: Vec<Timed<Rect>>,
    /// What it parries, and when.
    pub parry: Option<Parry>,
    /// The results of each of its hits. A hit with none here has only its attack.
    pub hits: Vec<HitResults>,
    /// More about its projectile.
    pub projectile: ProjectileRules,
    /// More about its throw.
    pub throw: GrabRules,
    /// More frames of recovery when it has touched nothing.
    pub miss_recovery: u16,
    /// Whether the fighter can act again when it ends in the air, as in a jump.
    pub free_in_air: bool,
    /// Whether it is closed to the moves that can interrupt any other, such as a rewind.
    pub committed: bool,
    /// The part of the system that it is.
    pub mechanic: Option<Mechanic>,
}

impl MoveRules {
    const PLAIN: MoveRules = MoveRules {
        conditions: Conditions::NONE,
        cancels: Vec::new(),
        branches: Vec::new(),
        effects: Vec::new(),
        hurt_boxes: Vec::new(),
        parry: None,
        hits: Vec::new(),
        projectile: ProjectileRules::PLAIN,
        throw: GrabRules::PLAIN,
        miss_recovery: 0,
        free_in_air: false,
        committed: false,
        mechanic: None,
    };

    /// Whether the move is no more than its body.
    pub fn is_plain(&self) -> bool {
        *self == MoveRules::PLAIN
    }

    /// The results of the hit at `index`.
    pub fn hit(&self, index: u8) -> &HitResults {
        self.hits.get(usize::from(index)).unwrap_or(&HitResults::PLAIN)
    }
}

impl Default for MoveRules {
    /// The rules of a move that is no more than its body.
    fn default() -> MoveRules {
        MoveRules::PLAIN
    }
}
