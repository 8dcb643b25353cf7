//! `data balance`: who wins between CPUs, and how often they use each special and mechanic.

use std::io::Write;
use std::sync::Mutex;

use hindsight_data::Library;
use hindsight_play::Skill;
use hindsight_sim::Side;
use hindsight_sim::data::{Class, Mechanic, Move, MoveRules, StartStates};
use hindsight_workshop::MatchupResult;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::columns::Columns;

/// Each level is played against the one below it.
const LEVEL_STEPS: [[Skill; 2]; 3] =
    [[Skill::Hard, Skill::Normal], [Skill::Normal, Skill::Easy], [Skill::Easy, Skill::Beginner]];

/// Who plays whom. With no fighters, the matches go through every pair of the roster.
#[derive(Clone, Copy)]
struct Pairing {
    fighters: Option<[usize; 2]>,
    skills: [Skill; 2],
}

/// What one fighter did in its matches at `hard`.
struct Usage {
    matches: u64,
    /// How often it started each of its moves.
    uses: Vec<u64>,
}

/// One part of the output, in both of its forms.
struct Section {
    table: Columns,
    json: Vec<Value>,
}

/// Plays `matches` matches for each pair of fighters at `hard`, and for each step between levels.
pub fn balance(library: &Library, matches: u32, seed: u64, as_json: bool) -> anyhow::Result<()> {
    report(library, pairings(library.fighters().len()), matches, seed, as_json)
}

/// As [`balance`], for one fighter's matchups alone.
pub fn balance_of(
    library: &Library,
    fighter: &str,
    matches: u32,
    seed: u64,
    as_json: bool,
) -> anyhow::Result<()> {
    let id = &library.fighter(fighter)?.id;
    let mut pairings = pairings(library.fighters().len());
    pairings.retain(|pairing| {
        pairing.fighters.into_iter().flatten().any(|index| library.fighters()[index].id == *id)
    });
    report(library, pairings, matches, seed, as_json)
}

fn report(
    library: &Library,
    pairings: Vec<Pairing>,
    matches: u32,
    seed: u64,
    as_json: bool,
) -> anyhow::Result<()> {
    let (results, usage) = play(library, pairings, matches, seed);
    let pairings = pairing_section(library, &results);
    let moves = move_section(library, &usage);
    let mechanics = mechanic_section(library, &usage);
    let mut out = std::io::stdout().lock();
    if as_json {
        let report = json!({
            "matches": matches,
            "seed": seed,
            "pairings": pairings.json,
            "moves": moves.json,
            "mechanics": mechanics.json,
        });
        writeln!(out, "{report:#}")?;
    } else {
        pairings.table.write_text(&mut out)?;
        writeln!(out, "\nUses by one fighter in one match, between hard CPUs:\n")?;
        moves.table.write_text(&mut out)?;
        writeln!(out)?;
        mechanics.table.write_text(&mut out)?;
    }
    Ok(())
}

/// Returns each pairing's result, and each fighter's usage in the order of the roster.
fn play(
    library: &Library,
    pairings: Vec<Pairing>,
    matches: u32,
    seed: u64,
) -> (Vec<(Pairing, MatchupResult)>, Vec<Usage>) {
    let bar = ProgressBar::new(pairings.len() as u64 * u64::from(matches));
    let roster = library.fighters().iter();
    let unused = roster.map(|fighter| Usage { matches: 0, uses: vec![0; fighter.moves.len()] });
    let usage = Mutex::new(unused.collect::<Vec<_>>());
    let mut results = Vec::new();
    for pairing in pairings {
        let after_match = |uses: [Vec<u32>; 2]| {
            bar.inc(1);
            let Some(fighters) = pairing.fighters else { return };
            let mut usage = usage.lock().expect("counting does not panic");
            for side in Side::BOTH {
                usage[fighters[side]].add_match(&uses[side]);
            }
        };
        let Pairing { fighters, skills } = pairing;
        let result = MatchupResult::play(library, fighters, skills, matches, seed, after_match);
        results.push((pairing, result));
    }
    bar.finish_and_clear();
    (results, usage.into_inner().expect("counting does not panic"))
}

impl Usage {
    fn add_match(&mut self, uses: &[u32]) {
        self.matches += 1;
        for (total, &count) in self.uses.iter_mut().zip(uses) {
            *total += u64::from(count);
        }
    }
}

fn pairings(roster_size: usize) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    for first in 0..roster_size {
        for second in first + 1..roster_size {
            pairings.push(Pairing { fighters: Some([first, second]), skills: [Skill::Hard; 2] });
        }
    }
    pairings.extend(LEVEL_STEPS.map(|skills| Pairing { fighters: None, skills }));
    pairings
}

fn pairing_section(library: &Library, results: &[(Pairing, MatchupResult)]) -> Section {
    let mut section = Section::headed(&["player", "opponent", "wins", "losses", "draws", "share"]);
    for &(pairing, result) in results {
        let [player, opponent] = Side::BOTH.map(|side| label(library, pairing, side));
        section.json.push(json!({
            "player": player,
            "opponent": opponent,
            "wins": result.wins,
            "losses": result.losses,
            "draws": result.draws,
            "percent": result.percent(),
        }));
        section.table.push(vec![
            player,
            opponent,
            result.wins.to_string(),
            result.losses.to_string(),
            result.draws.to_string(),
            format!("{:.1}%", result.percent()),
        ]);
    }
    section
}

/// One side of a pairing: `hard ember`, or just `hard` if it goes through the whole roster.
fn label(library: &Library, pairing: Pairing, side: Side) -> String {
    let skill = pairing.skills[side];
    match pairing.fighters {
        Some(indices) => format!("{skill} {}", library.fighters()[indices[side]].id),
        None => skill.to_string(),
    }
}

fn move_section(library: &Library, usage: &[Usage]) -> Section {
    let mut section = Section::headed(&["fighter", "move", "kind", "uses"]);
    for ((fighter, move_table), usage) in library.roster().zip(usage) {
        for ((id, listed), &uses) in fighter.each_move().zip(&usage.uses) {
            let fired = move_table.is_only_fired(id).then_some("projectile");
            let Some(kind) = fired.or(kind_of(listed, &move_table[id])) else { continue };
            let per_match = per_match(uses, usage.matches);
            section.json.push(json!({
                "fighter": fighter.id,
                "move": listed.id,
                "kind": kind,
                "uses": uses,
                "per_match": per_match,
            }));
            section.table.push(vec![
                fighter.id.clone(),
                listed.id.clone(),
                kind.to_owned(),
                format!("{per_match:.2}"),
            ]);
        }
    }
    section
}

/// What the report calls a move. It leaves out ordinary normals and throws.
fn kind_of(listed: &Move, rules: &MoveRules) -> Option<&'static str> {
    if let Some(mechanic) = rules.mechanic {
        return Some(mechanic.name());
    }
    match listed.class {
        _ if rules.conditions.states == StartStates::NONE => Some("follow_up"),
        Class::Super => Some("super"),
        Class::Special => Some("special"),
        Class::Throw | Class::CommandNormal | Class::Normal => None,
    }
}

/// Each mechanic that any fighter has, over the whole roster.
fn mechanic_section(library: &Library, usage: &[Usage]) -> Section {
    let mut section = Section::headed(&["mechanic", "uses"]);
    let matches = usage.iter().map(|usage| usage.matches).sum();
    for &mechanic in Mechanic::ALL {
        let mut counts = Vec::new();
        for ((fighter, move_table), usage) in library.roster().zip(usage) {
            for ((id, _), &uses) in fighter.each_move().zip(&usage.uses) {
                if move_table[id].mechanic == Some(mechanic) {
                    counts.push(uses);
                }
            }
        }
        if counts.is_empty() {
            continue;
        }
        let uses = counts.iter().sum();
        let per_match = per_match(uses, matches);
        let name = mechanic.name();
        section.json.push(json!({ "mechanic": name, "uses": uses, "per_match": per_match }));
        section.table.push(vec![name.to_owned(), format!("{per_match:.2}")]);
    }
    section
}

fn per_match(uses: u64, matches: u64) -> f64 {
    uses as f64 / matches.max(1) as f64
}

impl Section {
    fn headed(heading: &[&str]) -> Section {
        Section { table: Columns::headed(heading), json: Vec::new() }
    }
}
