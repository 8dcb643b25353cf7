//! The root of a match's tables, and the view of them that a step reads.

use alloc::sync::Arc;

use super::move_table::NO_MOVE_TABLE;
use super::stick_motion::MotionSet;
use super::{
    FighterData, GameData, InputStyle, MoveCommand, MoveTable, Options, Rules, StickMotion,
    SystemRules,
};
use crate::{CounterState, Fx, Side};

/// All that decides a match, apart from its seed and the inputs.
///
/// Its methods run the match: [`start`](MatchData::start), [`step`](MatchData::step) and
/// [`scene`](MatchData::scene).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchData {
    /// The numbers that apply to everyone.
    pub rules: Arc<Rules>,
    /// The rest of them.
    pub system: Arc<SystemRules>,
    /// The body, movement and moves of each side's fighter.
    pub fighters: [Arc<FighterData>; 2],
    /// The commands, gauges and move rules of each. Change it together with `fighters`.
    pub move_tables: [Arc<MoveTable>; 2],
    /// What the players chose for this match.
    pub options: Options,
    /// How each player wants their inputs read.
    pub input_styles: [InputStyle; 2],
    /// For training: what the first hit of a combo on each side counts as, where it would have been
    /// plain. It applies only with [`Options::practice`], so it cannot change a real match.
    pub forced_counters: [CounterState; 2],
}

impl MatchData {
    /// `game`, with the tables that stand beside it.
    pub fn new(
        game: GameData,
        system: Arc<SystemRules>,
        move_tables: [Arc<MoveTable>; 2],
    ) -> MatchData {
        let GameData { rules, fighters, options } = game;
        let input_styles = [InputStyle::PLAIN; 2];
        let forced_counters = [CounterState::Plain; 2];
        MatchData { rules, system, fighters, move_tables, options, input_styles, forced_counters }
    }

    /// The part of it that a [`GameData`] can hold. That is playable, but it is another game
    /// unless [`is_plain`](MatchData::is_plain).
    pub fn game_data(&self) -> GameData {
        GameData {
            rules: self.rules.clone(),
            fighters: self.fighters.clone(),
            options: self.options,
        }
    }

    /// Whether [`game_data`](MatchData::game_data) leaves out nothing that affects play.
    pub fn is_plain(&self) -> bool {
        *self.system == SystemRules::FORMAT_1
            && self.input_styles == [InputStyle::PLAIN; 2]
            && Side::BOTH
                .into_iter()
                .all(|side| self.move_tables[side].is_plain(&self.fighters[side]))
    }

    pub(crate) fn tables(&self) -> Tables<'_> {
        Tables {
            rules: &self.rules,
            system: &self.system,
            fighters: self.fighters.each_ref().map(|fighter| &**fighter),
            move_tables: self.move_tables.each_ref().map(|table| &**table),
            options: self.options,
            input_styles: self.input_styles,
            forced_counters: self.forced_counters,
        }
    }
}

impl From<GameData> for MatchData {
    /// The same game, with nothing added.
    fn from(game: GameData) -> MatchData {
        let move_tables =
            game.fighters.each_ref().map(|fighter| Arc::new(MoveTable::plain(fighter)));
        MatchData::new(game, Arc::default(), move_tables)
    }
}

/// A borrowed [`MatchData`], or a [`GameData`] beside empty tables. So one engine runs both.
pub(crate) struct Tables<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) system: &'a SystemRules,
    pub(crate) fighters: [&'a FighterData; 2],
    pub(crate) move_tables: [&'a MoveTable; 2],
    pub(crate) options: Options,
    pub(crate) input_styles: [InputStyle; 2],
    pub(crate) forced_counters: [CounterState; 2],
}

impl<'a> Tables<'a> {
    pub(crate) fn of(game: &'a GameData) -> Tables<'a> {
        Tables {
            rules: &game.rules,
            system: &SystemRules::FORMAT_1,
            fighters: game.fighters.each_ref().map(|fighter| &**fighter),
            move_tables: [&NO_MOVE_TABLE; 2],
            options: game.options,
            input_styles: [InputStyle::PLAIN; 2],
            forced_counters: [CounterState::Plain; 2],
        }
    }

    /// The distance between the fighters' origins when their push boxes touch.
    pub(crate) fn touching_distance(&self) -> Fx {
        self.fighters[0].body.half_width() + self.fighters[1].body.half_width()
    }

    /// `side`'s commands, in order of priority: its move table's, or with none, its bindings.
    pub(crate) fn commands(&self, side: Side) -> impl Iterator<Item = MoveCommand> + use<'a> {
        let commands = self.move_tables[side].commands();
        let bindings = if commands.is_empty() { &self.fighters[side].bindings[..] } else { &[] };
        commands.iter().copied().chain(bindings.iter().map(MoveCommand::from))
    }

    /// The motions that `side`'s commands use.
    pub(crate) fn motions(&self, side: Side) -> MotionSet {
        if !self.move_tables[side].commands().is_empty() {
            return self.move_tables[side].motions();
        }
        let bindings = self.fighters[side].bindings.iter();
        bindings.filter_map(|binding| binding.command.motion).map(StickMotion::from).collect()
    }
}
