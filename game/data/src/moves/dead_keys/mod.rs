//! Warns of keys that load, and do nothing or not what they seem to.
//!
//! The modules here look at a finished move, and list the keys that *would* do nothing in it. Those
//! that the file really has become warnings. So no check needs to ask whether its key was written.

mod attack;
mod links;
mod timeline;
mod versions;

use hindsight_sim::data::{EffectKind, Move, MoveId, MoveRules, Stance, StartStates};
use toml::{Table, Value};

use super::format::{FighterFile, MoveFile};
use super::inherit::MAX_DEPTH;
use super::names::Names;
use super::version::MoveVersion;
use crate::{Problem, Problems, Source};

/// A file of moves that has no errors, and what was built from it.
pub(super) struct Loaded<'a> {
    pub(super) source: &'a Source,
    pub(super) file: &'a FighterFile,
    /// The file's own moves come first, and then any shared ones.
    pub(super) names: &'a Names<'a>,
    pub(super) own_count: usize,
    pub(super) rules: &'a [MoveRules],
    /// The shared moves' file cannot know which moves a fighter will have.
    pub(super) is_shared: bool,
}

/// A warning for one key of a move, if the move has that key.
#[derive(PartialEq)]
struct DeadKey {
    /// Within the move, such as `["invulnerable", "0"]`.
    path: Vec<String>,
    /// What follows a semicolon is the hint.
    message: String,
    /// Most keys are wrong only if no version of the move uses them, and no move that is `like` it.
    is_wrong_by_itself: bool,
}

/// One version of a move, while it is looked at.
struct Check<'a> {
    loaded: &'a Loaded<'a>,
    id: MoveId,
    version: &'a MoveVersion<'a>,
    file: &'a MoveFile,
    built: &'a Move,
    rules: &'a MoveRules,
    /// For every move of the fighter. Working one out looks at all the others, so it is done once.
    footings: &'a [Footing],
    found: Vec<DeadKey>,
}

/// Where a move is, from its first frame to its last.
#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Floor,
    /// It ends when it lands.
    Air,
    /// Either, for all that can be told without playing it.
    Unknown,
}

pub(super) fn warn(loaded: &Loaded, problems: &mut Problems) {
    let source = loaded.source;
    let Ok(document) = source.text().parse::<Table>() else { return };
    if !loaded.is_shared && document.keys().all(|key| key == "format") {
        let problem = Problem::in_file(source.name(), "is empty, so the fighter has no moves");
        problems.push(problem.hint("`data new` starts a fighter from another").warning());
    }
    let problem = source.problem_maker();
    for (keys, message) in loaded.dead_keys_of_fighter() {
        problems.push(problem(&keys, &message).warning());
    }
    let Some(Value::Table(moves)) = document.get("moves") else { return };
    let footings: Vec<Footing> =
        loaded.names.each_move().map(|(id, ..)| loaded.footing(id)).collect();
    let own = loaded.names.each_move().take(loaded.own_count);
    let checks: Vec<Check> = own.map(|(id, ..)| Check::of(loaded, &footings, id)).collect();
    for (key, written) in moves {
        let own = checks.iter().filter(|check| check.version.key == key);
        let dead_keys = own.flat_map(|check| &check.found).filter(|dead| {
            // An empty list is how a move declines what it would take by `like`.
            let is_empty = |value: &Value| value.as_array().is_some_and(Vec::is_empty);
            value_at(written, &dead.path).is_some_and(|value| !is_empty(value))
                && (dead.is_wrong_by_itself || is_used_nowhere(dead, key, moves, &checks))
        });
        let of_versions = versions::check(key, moves, loaded);
        let mut reported: Vec<&[String]> = Vec::new();
        for dead in dead_keys.chain(&of_versions) {
            if !problems.has_room_for_warnings() {
                return;
            }
            // One warning is enough for a key, and for all that is within it.
            if !reported.iter().any(|path| dead.path.starts_with(path)) {
                reported.push(&dead.path);
                let path = dead.path.iter().map(String::as_str);
                let keys: Vec<&str> = ["moves", key].into_iter().chain(path).collect();
                problems.push(problem(&keys, &dead.message).warning());
            }
        }
    }
}

/// Whether the key is dead in every version of the move `key`, and in every move that inherits it.
fn is_used_nowhere(dead: &DeadKey, key: &str, moves: &Table, checks: &[Check]) -> bool {
    let takes_it = |check: &&Check| {
        let has_key =
            |id: &&str| moves.get(*id).and_then(|own| value_at(own, &dead.path)).is_some();
        likenesses(check.version.key, moves).find(has_key) == Some(key)
    };
    checks.iter().filter(takes_it).all(|check| check.found.iter().any(|own| own.path == dead.path))
}

/// The move `key`, the move that it is `like`, and so on.
fn likenesses<'a>(key: &'a str, moves: &'a Table) -> impl Iterator<Item = &'a str> {
    let like = |id: &&'a str| moves.get(*id)?.get("like")?.as_str();
    std::iter::successors(Some(key), like).take(1 + MAX_DEPTH)
}

fn value_at<'a>(written: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(written, |value, key| match value {
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => value.get(key),
    })
}

impl Loaded<'_> {
    fn dead_keys_of_fighter(&self) -> Vec<(Vec<&str>, String)> {
        let mut found = Vec::new();
        if let Some(chain) = &self.file.chain
            && self.names.versions.iter().all(|version| !links::chains(version, chain, self.names))
        {
            let hint = "no standing or crouching normal has one with a later button to go on to";
            found.push((vec!["chain"], format!("`chain` does nothing; {hint}")));
        }
        for (index, (id, gauge)) in self.file.gauges.iter().enumerate() {
            let mut needs = self.rules.iter().flat_map(|rules| &rules.conditions.gauges);
            let mut effects = self.rules.iter().flat_map(|rules| &rules.effects);
            let is_used = needs.any(|need| usize::from(need.gauge) == index)
                || effects.any(|effect| matches!(effect.kind, EffectKind::Gauge(gauge, _) if usize::from(gauge) == index));
            if !self.is_shared && !is_used && gauge.name.trim().is_empty() {
                let hint = "no move needs, spends or gains it, and it has no `name` to be shown by";
                found.push((vec!["gauges", id], format!("the gauge `{id}` does nothing; {hint}")));
            }
        }
        found
    }

    /// The first frame on which the move can have hit or been blocked, apart from by a throw.
    fn first_contact(&self, id: MoveId) -> Option<u16> {
        let built = &self.names.moves[usize::from(id.0)];
        let effects = self.rules[usize::from(id.0)].effects.iter();
        let fired = effects.filter(|effect| matches!(effect.kind, EffectKind::Fire(_)));
        let hits = built.hits.iter().map(|hit| hit.window.first);
        let own_projectile = built.projectile.map(|_| built.startup);
        hits.chain(own_projectile).chain(fired.map(|effect| effect.window.first)).min()
    }

    fn footing(&self, id: MoveId) -> Footing {
        let index = usize::from(id.0);
        let (version, built) = (&self.names.versions[index], &self.names.moves[index]);
        let rules = &self.rules[index];
        let mut branches = self.rules.iter().flat_map(|rules| &rules.branches);
        let teleports =
            rules.effects.iter().any(|effect| matches!(effect.kind, EffectKind::Teleport(..)));
        if teleports || branches.any(|branch| branch.to == id) {
            Footing::Unknown
        } else if version.needs_floor()
            && (StartStates::NEUTRAL | StartStates::DASH).contains(rules.conditions.states)
            && built.motion.iter().all(|motion| motion.value.y <= 0)
        {
            Footing::Floor
        } else if version.needs_air() && built.stance == Stance::Air && rules.branches.is_empty() {
            Footing::Air
        } else {
            Footing::Unknown
        }
    }
}

impl MoveVersion<'_> {
    fn needs_air(&self) -> bool {
        self.input().is_some_and(|input| input.is_airborne())
    }

    /// A command that cannot start from neutral works in the air too.
    fn needs_floor(&self) -> bool {
        !self.needs_air() && self.states().contains(StartStates::NEUTRAL)
    }
}

impl<'a> Check<'a> {
    fn of(loaded: &'a Loaded<'a>, footings: &'a [Footing], id: MoveId) -> Check<'a> {
        let index = usize::from(id.0);
        let version = &loaded.names.versions[index];
        let (built, rules) = (&loaded.names.moves[index], &loaded.rules[index]);
        let mut check = Check {
            loaded,
            id,
            version,
            file: version.file,
            built,
            rules,
            footings,
            found: Vec::new(),
        };
        check.attack();
        check.timeline();
        check.links();
        check
    }

    fn footing(&self, id: MoveId) -> Footing {
        self.footings[usize::from(id.0)]
    }

    /// Notes that each of `keys`, in the table at `within`, would do nothing.
    fn unused(&mut self, within: &[&str], keys: &[&str], reason: &str) {
        for key in keys {
            let path: Vec<String> = within.iter().chain([key]).map(|&key| key.into()).collect();
            let message = format!("{} does nothing; {reason}", describe(&path));
            self.found.push(DeadKey { path, message, is_wrong_by_itself: false });
        }
    }

    /// The same for one entry of the list `key`.
    fn unused_entry(&mut self, key: &str, index: usize, reason: &str) {
        self.unused(&[key], &[&index.to_string()], reason);
    }

    /// Notes a mistake at `path`, which is one whatever the other versions do.
    fn mistake(&mut self, path: &[&str], complaint: &str) {
        let path: Vec<String> = path.iter().map(|&key| key.into()).collect();
        let message = format!("{} {complaint}", describe(&path));
        self.found.push(DeadKey { path, message, is_wrong_by_itself: true });
    }
}

/// Such as "`damage`", or "entry 2 of `motion`".
fn describe(path: &[String]) -> String {
    let last = path.last().map_or("", String::as_str);
    match (path, last.parse::<usize>()) {
        ([.., list, _], Ok(index)) if list != "gain" => format!("entry {} of `{list}`", index + 1),
        _ => format!("`{last}`"),
    }
}
