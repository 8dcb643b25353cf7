//! A fighter's `moves.toml`: reads it, expands the versions of specials, and resolves the commands
//! and cancels.

mod body;
mod builder;
mod command;
mod defaults;
mod format;
mod timing;
mod versions;

use std::cmp::Reverse;

use builder::MoveBuilder;
use command::Notation;
pub(crate) use format::FighterFile;
use format::MoveFile;
use hindsight_sim::data::{
    Binding, Cancel, Class, Command, FighterData, Motion, Move, MoveId, MoveSet, Rules, Trigger,
};

use crate::{Problem, Problems, Source, is_valid_id, parse, suggest};

/// The newest format of the file that can be read.
const FORMAT: u32 = 1;
/// The most characters in the name of a fighter or a move.
const MAX_NAME_LENGTH: usize = 40;
/// The most entries in any of a move's lists.
const MAX_LIST_LENGTH: usize = 128;
/// The place in character select of a fighter who gives none: after the built-in ones.
const DEFAULT_ORDER: i32 = 100;
/// In `cancel`, each of these words means every move of its class.
const CANCEL_CLASSES: [(&str, Class); 2] = [("special", Class::Special), ("super", Class::Super)];
const ID_HINT: &str = "use 1 to 32 letters, digits, `_` or `-`";

/// A fighter, with its place in character select.
pub(crate) struct RosterEntry {
    pub(crate) order: i32,
    pub(crate) fighter: FighterData,
}

/// Reads as much of the fighter as it can, and adds what is wrong to `problems`. Without `rules`,
/// the checks that need them are left out.
pub(crate) fn load(
    id: &str,
    source: &Source,
    rules: Option<&Rules>,
    problems: &mut Problems,
) -> Option<RosterEntry> {
    if !is_valid_id(id) {
        let message = "is in a folder whose name cannot be a fighter's id";
        problems.push(Problem::in_file(source.name(), message).hint(ID_HINT));
    }
    let errors_before = problems.error_count();
    let file: FighterFile = parse(source, FORMAT, problems)?;
    let had_parse_errors = problems.error_count() > errors_before;

    let without_moves = body::fighter_without_moves(id, &file);
    let mut builders = Vec::new();
    for (family, move_file) in &file.moves {
        for version in versions(move_file) {
            builders.push(MoveBuilder::new(family, move_file, &without_moves, version));
        }
    }
    let count = builders.len();
    if count > MoveSet::CAPACITY {
        let limit = MoveSet::CAPACITY;
        let message = format!("{count} moves and versions are too many; the limit is {limit}");
        problems.push(source.problem(&["moves"], message));
        return None;
    }
    if !(1..=MAX_NAME_LENGTH).contains(&without_moves.name.chars().count()) {
        let message = format!("`name` must be 1 to {MAX_NAME_LENGTH} characters");
        problems.push(source.problem(&["name"], message));
    }

    let mut loader = Loader { source, problems, had_parse_errors, fighter: without_moves.clone() };
    for builder in &builders {
        loader.add_move(builder, rules);
    }
    // Bindings and cancels refer to other moves, so they come once every move is there.
    for (id, builder) in (0..).map(MoveId).zip(&builders) {
        loader.add_bindings(id, builder);
        loader.add_cancel(id, builder);
    }
    let mut fighter = loader.fighter;
    fighter.bindings.sort_by_key(|binding| priority(&fighter.moves, binding));
    Some(RosterEntry { order: file.order.map_or(DEFAULT_ORDER, |order| order.0), fighter })
}

/// The button of each version of a move; `None` alone for a move that has no versions.
fn versions(file: &MoveFile) -> Vec<Option<Trigger>> {
    let triggers = &file.input.triggers;
    let has_versions = triggers.len() > 1
        && file.cost.is_none()
        && file.input.class() == Class::Special
        && triggers.iter().all(|&trigger| trigger <= Trigger::Heavy);
    if has_versions { triggers.iter().copied().map(Some).collect() } else { vec![None] }
}

/// The least comes first: supers, 623, other specials, throws, command normals, normals. Ties go to
/// the more exact direction, and then to the heavier button.
fn priority(moves: &[Move], binding: &Binding) -> impl Ord + use<> {
    let Command { motion, directions, trigger, .. } = binding.command;
    let class = moves[usize::from(binding.starts.0)].class;
    (class, motion.is_none(), motion, directions.count(), Reverse(trigger))
}

/// The class that `name` means in `cancel`, if it is not a move's id.
fn cancel_class(name: &str) -> Option<Class> {
    let (_, class) = CANCEL_CLASSES.into_iter().find(|&(word, _)| word == name)?;
    Some(class)
}

/// Adds moves to a fighter, and reports what is wrong with them.
struct Loader<'a> {
    source: &'a Source,
    problems: &'a mut Problems,
    /// If so, a move that is in the file may have been too broken to read.
    had_parse_errors: bool,
    fighter: FighterData,
}

impl Loader<'_> {
    /// Reports an error in one key of a move, or with an empty `key`, in the move as a whole. What
    /// follows a semicolon in `message` is the hint.
    fn report(&mut self, family: &str, key: &str, message: &str) {
        // Finding the place parses the file again, which is not worth it for what will be dropped.
        if !self.problems.is_full() {
            self.problems.push(self.source.problem_with_hint(&["moves", family, key], message));
        }
    }

    fn add_move(&mut self, builder: &MoveBuilder, rules: Option<&Rules>) {
        let (built, errors) = builder.build();
        for error in errors {
            self.report(builder.family, error.key, &error.message);
        }
        self.check_id(&built);
        self.check_limits(&built, builder.file);
        if let Some(rules) = rules {
            self.check_against_rules(&built, rules);
        }
        self.fighter.moves.push(built);
    }

    fn check_id(&mut self, built: &Move) {
        let family = &built.family;
        if !is_valid_id(family) {
            self.report(family, "", &format!("`{family}` cannot be a move's id; {ID_HINT}"));
        }
        if cancel_class(family).is_some() {
            let message = format!("`{family}` has a meaning in `cancel`; choose another id");
            self.report(family, "", &message);
        }
        if self.fighter.find_move(&built.id).is_some() {
            self.report(family, "", &format!("two moves have the id `{}`; rename one", built.id));
        }
    }

    fn check_limits(&mut self, built: &Move, file: &MoveFile) {
        let family = &built.family;
        if file.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
            let message = format!("`name` must be at most {MAX_NAME_LENGTH} characters");
            self.report(family, "name", &message);
        }
        let lists = [("motion", file.motion.len()), ("invulnerable", file.invulnerable.len())];
        for (key, length) in lists {
            if length > MAX_LIST_LENGTH {
                let message = format!("`{key}` has more than {MAX_LIST_LENGTH} entries");
                self.report(family, key, &message);
            }
        }
        // Hits that do not fit in the active frames have been reported already.
        let hits_fit = built.hits.len() <= usize::from(built.active);
        if hits_fit && built.hits.iter().any(|hit| hit.window.first > hit.window.last) {
            self.report(family, "hits", "a hit is never active; its `during` is outside the move");
        }
    }

    fn check_against_rules(&mut self, built: &Move, rules: &Rules) {
        let family = &built.family;
        let full_meter = rules.meter.max;
        if built.cost > full_meter {
            let message = format!("`cost` is more than a full meter; use {full_meter} or less");
            self.report(family, "cost", &message);
        }
        // The catch is frame 1, and the break window follows it.
        let last_break_frame = 1 + rules.throw.break_window;
        if built.throw.is_some_and(|throw| throw.breakable && throw.release <= last_break_frame) {
            let earliest = last_break_frame + 1;
            let message = format!("`release` comes while it can be broken; use {earliest} or more");
            self.report(family, "throw", &message);
        }
    }

    fn add_bindings(&mut self, starts: MoveId, builder: &MoveBuilder) {
        let input = builder.input();
        for command in input.commands() {
            self.add_binding(builder.family, &input, Binding { command, starts, shortcut: false });
        }

        let Some(shortcut) = builder.shortcut() else { return };
        if shortcut.is_airborne() != input.is_airborne() {
            let message = "`shortcut` and `input` differ in `j.`; give it to both or neither";
            self.report(builder.family, "shortcut", message);
        }
        for mut command in shortcut.commands() {
            // The shortcut of a charge move still needs the charge.
            command.motion = match input.motion() {
                Some(Motion::ChargeForward) => Some(Motion::ChargedBack),
                Some(Motion::ChargeUp) => Some(Motion::ChargedDown),
                _ => command.motion,
            };
            let binding = Binding { command, starts, shortcut: true };
            self.add_binding(builder.family, &shortcut, binding);
        }
    }

    fn add_binding(&mut self, family: &str, written: &Notation, binding: Binding) {
        let mut earlier = self.fighter.bindings.iter();
        if let Some(duplicate) = earlier.find(|other| other.command == binding.command) {
            let other = &self.fighter[duplicate.starts].id;
            let message = format!("`{written}` already gives `{other}`; change one of them");
            self.report(family, if binding.shortcut { "shortcut" } else { "input" }, &message);
        }
        self.fighter.bindings.push(binding);
    }

    fn add_cancel(&mut self, id: MoveId, builder: &MoveBuilder) {
        let mut into = Vec::new();
        for name in builder.file.cancel.iter().take(MAX_LIST_LENGTH) {
            let class = cancel_class(name);
            let count_before = into.len();
            for (other_id, other) in self.fighter.each_move() {
                let is_named = match class {
                    Some(class) => other.class == class,
                    None => other.id == *name || other.family == *name,
                };
                if is_named {
                    into.push(other_id);
                }
            }
            if class.is_none() && into.len() == count_before {
                self.report_unknown_cancel(builder.family, name);
            }
        }
        if !into.is_empty() {
            let cancel =
                Cancel { window: builder.cancel_window(), into: into.into_iter().collect() };
            self.fighter.moves[usize::from(id.0)].cancels.push(cancel);
        }
    }

    fn report_unknown_cancel(&mut self, family: &str, name: &str) {
        // A move that was too broken to read has had its own error.
        if self.had_parse_errors && self.source.text().contains(&format!("moves.{name}]")) {
            return;
        }
        let mut families: Vec<&str> =
            self.fighter.moves.iter().map(|known| known.family.as_str()).collect();
        families.dedup();
        let classes = CANCEL_CLASSES.into_iter().map(|(word, _)| word);
        let hint = suggest(name, classes.chain(families));
        self.report(family, "cancel", &format!("there is no move `{name}` to cancel into; {hint}"));
    }
}
