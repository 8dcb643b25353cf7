//! A fighter's `moves.toml`: reads it, expands the versions of specials, and joins the moves up.

mod body;
mod builder;
mod command;
mod format;
mod timing;
mod versions;

use std::cmp::Reverse;

use hindsight_sim::data::{
    Binding, Cancel, Class, Command, FighterData, Motion, MoveId, MoveSet, Rules, Trigger,
};

use crate::{Problem, Problems, Source, parse, printable, suggest};
use builder::Builder;
pub(crate) use format::FighterFile;
use format::MoveFile;

use crate::is_valid_id;

const FORMAT: u32 = 1;
const MAX_NAME_LENGTH: usize = 40;
/// The most entries in any of a move's lists.
const MAX_LIST: usize = 128;

/// Returns the fighter with its place in character select.
pub(crate) fn load(
    id: &str,
    source: &Source,
    rules: Option<&Rules>,
    problems: &mut Problems,
) -> Option<(i32, FighterData)> {
    if !is_valid_id(id) {
        let message = "is in a folder whose name cannot be a fighter's id";
        problems.push(Problem::in_file(source.name(), message).hint(ID_HINT));
    }
    let errors_before = problems.error_count();
    let file: FighterFile = parse(source, FORMAT, problems)?;
    let is_whole = problems.error_count() == errors_before;
    let count: usize = file.moves.values().map(|entry| versions(entry).len()).sum();
    if count > MoveSet::CAPACITY {
        let message = format!("{count} moves and versions are too many; the limit is 128");
        problems.push(source.problem(&["moves"], message));
        return None;
    }

    let bare = without_moves(id, &file);
    let mut loader = Loader { source, problems, fighter: bare.clone() };
    if !(1..=MAX_NAME_LENGTH).contains(&bare.name.chars().count()) {
        loader.problems.push(source.problem(&["name"], "`name` must be 1 to 40 characters"));
    }
    let builders: Vec<(&str, Builder)> = (file.moves.iter())
        .flat_map(|(family, file)| versions(file).into_iter().map(move |v| (family, file, v)))
        .map(|(family, file, version)| {
            (family.as_str(), Builder { file, fighter: &bare, version, faults: Default::default() })
        })
        .collect();
    for (family, builder) in &builders {
        loader.add_move(family, builder, rules);
    }
    for (id, (family, builder)) in (0..).map(MoveId).zip(&builders) {
        loader.add_bindings(id, family, builder);
        loader.add_cancel(id, family, builder, is_whole);
    }
    let mut fighter = loader.fighter;
    let mut bindings = std::mem::take(&mut fighter.bindings);
    bindings.sort_by_key(|binding| priority(&fighter, binding));
    Some((file.order.map_or(100, |order| order.0), FighterData { bindings, ..fighter }))
}

pub(crate) const ID_HINT: &str = "use 1 to 32 letters, digits, `_` or `-`";

/// The button of each version of a move; `None` alone for a move that has no versions.
fn versions(file: &MoveFile) -> Vec<Option<Trigger>> {
    let triggers = &file.input.triggers;
    let has_versions = triggers.len() > 1
        && file.cost.is_none()
        && file.input.class() == Class::Special
        && triggers.iter().all(|&trigger| trigger <= Trigger::Heavy);
    if has_versions { triggers.iter().copied().map(Some).collect() } else { vec![None] }
}

fn without_moves(id: &str, file: &FighterFile) -> FighterData {
    FighterData {
        id: id.to_owned(),
        name: printable(file.name.as_deref().unwrap_or(id).trim()),
        about: printable(&file.about),
        health: file.health.map_or(10_000, |health| health.0),
        body: body::body(&file.body),
        walk_forward: body::or(file.walk.forward, 3.6),
        walk_back: body::or(file.walk.back, 2.7),
        dash_forward: body::dash(file.dash.forward, 19, 110.0),
        dash_back: body::dash(file.dash.back, 23, 85.0),
        jump: body::jump(&file.jump),
        moves: Vec::new(),
        bindings: Vec::new(),
    }
}

/// Supers, 623, other specials, throws, command normals, normals; then the more exact direction,
/// then the heavier button.
fn priority(fighter: &FighterData, binding: &Binding) -> impl Ord + use<> {
    let Command { motion, directions, trigger, .. } = binding.command;
    let class = fighter[binding.starts].class;
    (class, motion.is_none(), motion, directions.count(), Reverse(trigger))
}

struct Loader<'a> {
    source: &'a Source,
    problems: &'a mut Problems,
    fighter: FighterData,
}

impl Loader<'_> {
    /// Reports a message about a move's key. What follows a semicolon is the hint.
    fn blame(&mut self, family: &str, key: &str, message: &str) {
        // Finding the place parses the file again, which is not worth it for what will be dropped.
        if !self.problems.is_full() {
            self.problems.push(self.source.advice(&["moves", family, key], message));
        }
    }

    fn add_move(&mut self, family: &str, builder: &Builder, rules: Option<&Rules>) {
        let (built, file) = (builder.build(family), builder.file);
        let mut faults = builder.faults.take();
        let mut check =
            |wrong: bool, key, message: String| faults.extend(wrong.then_some((key, message)));
        let reserved = ["special", "super"].contains(&family);
        check(!is_valid_id(family), "", format!("`{family}` cannot be a move's id; {ID_HINT}"));
        check(reserved, "", format!("`{family}` has a meaning in `cancel`; choose another id"));
        let taken = self.fighter.find_move(&built.id).is_some();
        check(taken, "", format!("two moves have the id `{}`; rename one", built.id));
        let long_name =
            file.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH);
        check(long_name, "name", "`name` must be at most 40 characters".into());
        for (key, length) in
            [("motion", file.motion.len()), ("invulnerable", file.invulnerable.len())]
        {
            check(length > MAX_LIST, key, format!("`{key}` has more than {MAX_LIST} entries"));
        }
        let never = built.hits.iter().any(|hit| hit.window.first > hit.window.last);
        let fits = built.hits.len() <= usize::from(built.active);
        check(
            never && fits,
            "hits",
            "a hit is never active; its `during` is outside the move".into(),
        );
        if let Some(rules) = rules {
            let (max, window) = (rules.meter.max, rules.throw.break_window);
            check(
                built.cost > max,
                "cost",
                format!("`cost` is more than a full meter; use {max} or less"),
            );
            let early =
                built.throw.is_some_and(|throw| throw.breakable && throw.release <= 1 + window);
            let message =
                format!("`release` comes while it can be broken; use {} or more", window + 2);
            check(early, "throw", message);
        }
        for (key, message) in faults {
            self.blame(family, key, &message);
        }
        self.fighter.moves.push(built);
    }

    fn add_bindings(&mut self, starts: MoveId, family: &str, builder: &Builder) {
        let input = builder.input();
        let charge = match input.motion() {
            Some(Motion::ChargeForward) => Some(Motion::ChargedBack),
            Some(Motion::ChargeUp) => Some(Motion::ChargedDown),
            _ => None,
        };
        for (key, notation) in [("input", Some(input.clone())), ("shortcut", builder.shortcut())] {
            let Some(notation) = notation else { continue };
            let shortcut = key == "shortcut";
            for mut command in notation.commands() {
                if shortcut {
                    command.motion = charge.or(command.motion);
                }
                if command.airborne != input.commands().all(|own| own.airborne) {
                    let message =
                        "`shortcut` and `input` differ in `j.`; give it to both or neither";
                    self.blame(family, key, message);
                }
                if let Some(twin) = self.fighter.bindings.iter().find(|b| b.command == command) {
                    let other = &self.fighter[twin.starts].id;
                    let message =
                        format!("`{notation}` already gives `{other}`; change one of them");
                    self.blame(family, key, &message);
                }
                self.fighter.bindings.push(Binding { command, starts, shortcut });
            }
        }
    }

    /// When the file `is_whole`; otherwise a name may be of a move that was too broken to read.
    fn add_cancel(&mut self, id: MoveId, family: &str, builder: &Builder, is_whole: bool) {
        let mut into = Vec::new();
        for name in builder.file.cancel.iter().take(MAX_LIST) {
            let named = self.fighter.each_move().filter(|(_, other)| match name.as_str() {
                "special" => other.class == Class::Special,
                "super" => other.class == Class::Super,
                name => other.id == name || other.family == name,
            });
            let found: Vec<MoveId> = named.map(|(other, _)| other).collect();
            let excused = !is_whole && self.source.text().contains(&format!("moves.{name}]"));
            if found.is_empty() && !excused && !["special", "super"].contains(&name.as_str()) {
                let mut known: Vec<&str> = self.fighter.moves.iter().map(|m| &*m.family).collect();
                known.dedup();
                let hint = suggest(name, ["special", "super"].into_iter().chain(known));
                self.blame(
                    family,
                    "cancel",
                    &format!("there is no move `{name}` to cancel into; {hint}"),
                );
            }
            into.extend(found);
        }
        if !into.is_empty() {
            let cancel =
                Cancel { window: builder.cancel_window(), into: into.into_iter().collect() };
            self.fighter.moves[usize::from(id.0)].cancels.push(cancel);
        }
    }
}
