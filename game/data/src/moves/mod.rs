//! A fighter's `moves.toml`, and the moves that everyone shares.
//!
//! A file is read into the types of `format`. Each move becomes one or more `version`s, and each of
//! those a body (`builder`) and the rules beside it (`move_rules`, `cancels`, `commands`).

mod attack;
mod body;
mod builder;
mod cancels;
mod check;
mod command;
mod commands;
mod dead_keys;
mod defaults;
mod format;
mod gauges;
mod inherit;
mod move_rules;
mod names;
mod timing;
mod version;
mod versioned;

use dead_keys::Loaded;
pub(crate) use format::FighterFile;
use format::SharedFile;
use hindsight_sim::data::{FighterData, Gauge, Move, MoveRules, MoveSet, MoveTable};
use names::Names;
use version::MoveVersion;

use crate::rules::LoadedRules;
use crate::text::parse_completed;
use crate::{Problem, Problems, Source, is_valid_id, suggest};

/// The newest format of the file that can be read.
const FORMAT: u32 = 2;
/// The most moves and versions in a fighter's own file. The shared ones have the rest of a set.
const MAX_OWN_MOVES: usize = 128;
/// The most characters in the name of a fighter, a move or a gauge.
pub(crate) const MAX_NAME_LENGTH: usize = 40;
/// The most entries in any of a move's lists.
const MAX_LIST_LENGTH: usize = 128;
/// The place in character select of a fighter who gives none: after the built-in ones.
const DEFAULT_ORDER: i32 = 100;
const ID_HINT: &str = "use 1 to 32 letters, digits, `_` or `-`";

/// A fighter, with its place in character select.
pub(crate) struct RosterEntry {
    pub(crate) order: i32,
    pub(crate) fighter: FighterData,
    pub(crate) table: MoveTable,
}

/// `shared-moves.toml`, which has been found to have no errors.
pub(crate) struct SharedMoves<'a> {
    source: &'a Source,
    file: SharedFile,
    /// The tables of a fighter who has only these moves.
    pub(crate) alone: (FighterData, MoveTable),
}

/// Checks the shared moves on a fighter who has no others, so that each error is reported once.
pub(crate) fn load_shared<'a>(
    source: &'a Source,
    rules: Option<&LoadedRules>,
    problems: &mut Problems,
) -> Option<SharedMoves<'a>> {
    let errors_before = problems.error_count();
    let SharedFile { gauges, moves } =
        parse_completed(source, FORMAT, problems, inherit::add_inherited_keys)?;
    let fighter = FighterFile { gauges, moves, ..FighterFile::default() };
    let is_broken = problems.error_count() > errors_before;
    let loader = Loader { source, file: &fighter, is_broken, is_shared: true, shared: None, rules };
    let alone = loader.build("shared", problems)?;
    let file = SharedFile { gauges: fighter.gauges, moves: fighter.moves };
    (problems.error_count() == errors_before).then_some(SharedMoves { source, file, alone })
}

/// Reads as much of the fighter as it can, and adds what is wrong to `problems`. Without `rules`,
/// the checks that need them are left out.
pub(crate) fn load(
    id: &str,
    source: &Source,
    shared: Option<&SharedMoves>,
    rules: Option<&LoadedRules>,
    problems: &mut Problems,
) -> Option<RosterEntry> {
    if !is_valid_id(id) {
        let message = "is in a folder whose name cannot be a fighter's id";
        problems.push(Problem::in_file(source.name(), message).hint(ID_HINT));
    }
    let errors_before = problems.error_count();
    let file: FighterFile = parse_completed(source, FORMAT, problems, inherit::add_inherited_keys)?;
    let is_broken = problems.error_count() > errors_before;
    let loader = Loader { source, file: &file, is_broken, is_shared: false, shared, rules };
    let (fighter, table) = loader.build(id, problems)?;
    if !(1..=MAX_NAME_LENGTH).contains(&fighter.name.chars().count()) {
        let message = format!("`name` must be 1 to {MAX_NAME_LENGTH} characters");
        problems.push(source.problem(&["name"], message));
    }
    Some(RosterEntry { order: file.order.map_or(DEFAULT_ORDER, |order| order.0), fighter, table })
}

/// Turns one file into a fighter's tables.
struct Loader<'a> {
    source: &'a Source,
    file: &'a FighterFile,
    /// If so, some of the file was too broken to read.
    is_broken: bool,
    /// Whether it is the file of the shared moves.
    is_shared: bool,
    shared: Option<&'a SharedMoves<'a>>,
    rules: Option<&'a LoadedRules>,
}

impl Loader<'_> {
    fn build(&self, id: &str, problems: &mut Problems) -> Option<(FighterData, MoveTable)> {
        let errors_before = problems.error_count();
        let mut versions = self.own_versions(problems)?;
        let own_count = versions.len();
        versions.extend(self.shared_versions(&versions, problems));
        let gauges = self.gauges(&versions, problems)?;

        let mut fighter = body::fighter_without_moves(id, self.file);
        let bodies: Vec<Move> = versions.iter().map(|version| version.build(&fighter)).collect();
        let broken_text = self.is_broken.then(|| self.source.text());
        let names = Names { versions: &versions, moves: &bodies, gauges: &gauges, broken_text };
        let mut rules: Vec<MoveRules> = Vec::new();
        for (_, version, built) in names.each_move() {
            let (cancels, cancel_rules) = cancels::of(version, self.file.chain.as_ref(), &names);
            fighter.moves.push(Move { cancels, ..built.clone() });
            let mut own_rules = version.rules(built, &names);
            own_rules.cancels = cancel_rules;
            rules.push(own_rules);
        }
        for (id, version, _) in names.each_move() {
            for (earlier, rule) in cancels::follow_ups(id, version, &names) {
                rules[usize::from(earlier.0)].cancels.push(rule);
            }
        }
        let shortcut_charge = self.rules.is_some_and(|loaded| loaded.system.shortcut_charge);
        let commands = commands::all(&names, &rules, shortcut_charge);
        fighter.bindings = (commands.iter())
            .filter_map(|command| commands::binding(command, &rules[usize::from(command.starts.0)]))
            .collect();
        check::all(&names, &rules, self.rules.map(|loaded| &loaded.rules));

        let (own, shared) = versions.split_at(own_count);
        report(own, self.source, problems);
        if let Some(SharedMoves { source, .. }) = self.shared {
            report(shared, source, problems);
        }
        // After an error, much would seem to do nothing that only lacks what could not be read.
        if !self.is_broken && !problems.is_full() && problems.error_count() == errors_before {
            let Loader { source, file, is_shared, .. } = *self;
            let loaded =
                Loaded { source, file, names: &names, own_count, rules: &rules, is_shared };
            dead_keys::warn(&loaded, problems);
        }
        Some((fighter, MoveTable::new(commands, rules, gauges)))
    }

    fn own_versions(&self, problems: &mut Problems) -> Option<Vec<MoveVersion<'_>>> {
        let limit = if self.is_shared { MoveSet::CAPACITY - MAX_OWN_MOVES } else { MAX_OWN_MOVES };
        let mut count = self.file.moves.len();
        if count <= limit {
            let versions = MoveVersion::all(&self.file.moves);
            count = versions.len();
            if count <= limit {
                return Some(versions);
            }
        }
        let message = format!("{count} moves and versions are too many; the limit is {limit}");
        problems.push(self.source.problem(&["moves"], message));
        None
    }

    /// The shared moves, less those that the fighter drops or has its own in place of.
    fn shared_versions(
        &self,
        own: &[MoveVersion],
        problems: &mut Problems,
    ) -> Vec<MoveVersion<'_>> {
        let Some(SharedMoves { file: SharedFile { moves, .. }, .. }) = self.shared else {
            return Vec::new();
        };
        let unknown = self.file.without.iter().filter(|name| !moves.contains_key(*name));
        for name in unknown.take(Problems::MAX) {
            let hint = suggest(name, moves.keys().map(String::as_str));
            let message = format!("there is no shared move `{name}`; {hint}");
            problems.push(self.source.problem_with_hint(&["without"], &message));
        }
        let replaces = |own: &MoveVersion, shared: &MoveVersion| {
            let has_same_start = own.input().is_some()
                && own.input() == shared.input()
                && own.states() == shared.states()
                && own.file.when.is_empty()
                && own.file.spend.is_empty();
            own.key == shared.key || own.id() == shared.id() || has_same_start
        };
        let mut versions = MoveVersion::all(moves);
        versions.retain(|shared| {
            !self.file.without.iter().any(|name| name == shared.key)
                && !own.iter().any(|own| replaces(own, shared))
        });
        versions
    }

    /// The fighter's own gauges, and then the shared ones that any of `versions` uses.
    fn gauges(&self, versions: &[MoveVersion], problems: &mut Problems) -> Option<Vec<Gauge>> {
        let own = &self.file.gauges;
        let is_used = |id: &String| {
            versions.iter().any(|version| version.file.gauge_ids().any(|used| used == id))
        };
        let shared = self.shared.iter().flat_map(|shared| &shared.file.gauges);
        let shared = shared.filter(|(id, _)| !own.contains_key(*id) && is_used(id));
        let all: Vec<Gauge> =
            own.iter().chain(shared).map(|(id, file)| gauges::build(id, file)).collect();
        if all.len() > Gauge::MAX_COUNT {
            let (count, limit) = (all.len(), Gauge::MAX_COUNT);
            let message =
                format!("{count} gauges, with the shared ones, are too many; the limit is {limit}");
            problems.push(self.source.problem(&["gauges"], message));
            return None;
        }
        for gauge in &all[..own.len()] {
            gauges::check(gauge, self.source, problems);
        }
        Some(all)
    }
}

fn report(versions: &[MoveVersion], source: &Source, problems: &mut Problems) {
    for version in versions {
        version.report(source, problems);
    }
}
