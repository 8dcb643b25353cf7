//! Searches the simulation for a fighter's links, best combos, unsafe moves and endless strings.
//! Each finding carries a scenario that shows it.

mod punish;
mod search;
mod string;

use std::collections::HashSet;
use std::sync::Arc;

use hindsight_data::{Library, Scenario};
use hindsight_sim::data::{FighterData, GameData, MoveId};
use hindsight_sim::{Fx, Input, Side};

use crate::{longest_combo, rig};
use search::Effort;
use string::{Bench, Chain};

/// The most opponents whose punishes are listed, which keeps a large roster quick.
const MAX_PUNISHERS: usize = 4;

/// What an audit looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// One move combos into another without a cancel.
    Link,
    /// The most damage that was found.
    BestCombo,
    /// A blocked move can be hit before it recovers.
    Punish,
    /// A combo that does not end.
    InfiniteCombo,
    /// A block string that does not end.
    InfiniteBlockString,
}

impl FindingKind {
    /// What files and JSON call it.
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::Link => "link",
            FindingKind::BestCombo => "best_combo",
            FindingKind::Punish => "punish",
            FindingKind::InfiniteCombo => "infinite_combo",
            FindingKind::InfiniteBlockString => "infinite_block_string",
        }
    }

    /// Whether it breaks the game.
    pub fn is_infinite(self) -> bool {
        matches!(self, FindingKind::InfiniteCombo | FindingKind::InfiniteBlockString)
    }
}

/// One thing that an audit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The play that shows it. Its name says what was found.
    pub scenario: Scenario,
}

/// All that was found for one fighter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// Links, then best combos, punishes and infinites.
    pub findings: Vec<Finding>,
    /// How far the search went, in a sentence or two.
    pub extent: String,
}

/// Audits one fighter of `library`.
pub fn audit(library: &Library, fighter: &Arc<FighterData>) -> Audit {
    let mut auditor = Auditor { library, fighter, findings: Vec::new(), effort: Effort::default() };
    auditor.links();
    auditor.best_combos();
    auditor.punishes();
    auditor.infinites();
    let Effort { situations, cut_short } = auditor.effort;
    let extent = format!(
        "Searched {situations} situations, from touching distance, with moves on the floor joined by \
        cancels, waits, walks and dashes. Best combos: up to {} moves, keeping {} of each length. \
        Infinites ({} moves with no gap and no meter): {}.",
        search::DEPTH,
        search::BEAM,
        search::ENDLESS,
        if cut_short {
            "cut short, as there were too many strings"
        } else {
            "every such string was followed"
        },
    );
    Audit { findings: auditor.findings, extent }
}

struct Auditor<'a> {
    library: &'a Library,
    fighter: &'a Arc<FighterData>,
    findings: Vec<Finding>,
    effort: Effort,
}

const PLACES: [(Option<Side>, &str); 2] = [(None, "mid-screen"), (Some(Side::P2), "in the corner")];

fn bench(data: &GameData) -> Bench<'_> {
    Bench { data, corner: None, blocked: false, has_meter: false }
}

impl Auditor<'_> {
    fn links(&mut self) {
        let data = rig::game(self.library, [self.fighter; 2]);
        let (bench, mut seen) = (bench(&data), HashSet::new());
        for opener in bench.openers() {
            let verb =
                if opener.state.fighter(Side::P2).is_airborne() { "juggles" } else { "links" };
            for chain in bench.extensions(&opener) {
                if chain.linked && seen.insert(chain.moves.clone()) {
                    let [first, second] = [0, 1].map(|index| &self.fighter[chain.moves[index]].id);
                    self.add_combo(
                        FindingKind::Link,
                        &bench,
                        &chain,
                        format!("{first} {verb} into {second}"),
                    );
                }
            }
        }
    }

    fn best_combos(&mut self) {
        let data = rig::game(self.library, [self.fighter; 2]);
        for (corner, place) in PLACES {
            for (has_meter, meter) in [(false, "no meter"), (true, "full meter")] {
                let bench = Bench { corner, has_meter, ..bench(&data) };
                if let Some(chain) = search::best_combo(&bench, &mut self.effort) {
                    let name = format!("{place}, {meter}: {}", self.names(&chain.moves));
                    self.add_combo(FindingKind::BestCombo, &bench, &chain, name);
                }
            }
        }
    }

    fn punishes(&mut self) {
        for defender in self.library.fighters().iter().take(MAX_PUNISHERS) {
            let data = rig::game(self.library, [self.fighter, defender]);
            let bench = Bench { blocked: true, has_meter: true, ..bench(&data) };
            for blocked in bench.openers() {
                let mut found = punish::punishes(&bench, &blocked);
                found.sort_by_key(|punish| defender[punish.with].startup);
                let Some(fastest) = found.first() else { continue };
                let mut with: Vec<&str> = Vec::new();
                for family in found.iter().map(|punish| defender[punish.with].family.as_str()) {
                    with.extend((!with.contains(&family)).then_some(family));
                }
                let unsafe_move = &self.fighter[blocked.moves[0]].id;
                let mut scenario = scenario(&bench, &fastest.inputs);
                scenario.name =
                    format!("{unsafe_move} is punished by {}'s {}", defender.id, with.join(", "));
                scenario.parts[Side::P2].meter = data.rules.meter.max;
                self.findings.push(Finding { kind: FindingKind::Punish, scenario });
            }
        }
    }

    /// A body's width decides what reaches it, so the narrowest and the widest are both tried.
    fn infinites(&mut self) {
        let roster = self.library.fighters().iter();
        let width = |fighter: &&Arc<FighterData>| fighter.body.half_width();
        let defenders: Vec<_> =
            roster.clone().min_by_key(width).into_iter().chain(roster.max_by_key(width)).collect();
        for (blocked, kind) in
            [(false, FindingKind::InfiniteCombo), (true, FindingKind::InfiniteBlockString)]
        {
            for ((corner, place), defender) in
                PLACES.iter().flat_map(|p| defenders.iter().map(move |d| (*p, *d)))
            {
                let data = rig::game(self.library, [self.fighter, defender]);
                let bench = Bench { corner, blocked, ..bench(&data) };
                if let Some(chain) = search::endless_chain(&bench, &mut self.effort) {
                    let name = format!(
                        "{place}, on {}: {}, …",
                        defender.id,
                        self.names(&chain.moves[..8])
                    );
                    self.add_combo(kind, &bench, &chain, name);
                    break;
                }
            }
        }
    }

    fn add_combo(&mut self, kind: FindingKind, bench: &Bench, chain: &Chain, name: String) {
        let ending = bench.follow(chain).into_iter().map(|(_, inputs)| inputs);
        let inputs: Vec<_> = chain.inputs.iter().copied().chain(ending).collect();
        let mut scenario = scenario(bench, &inputs);
        scenario.name = name;
        scenario.expect =
            longest_combo(self.library, &scenario).ok().filter(|combo| combo.hits > 0);
        self.findings.push(Finding { kind, scenario });
    }

    fn names(&self, moves: &[MoveId]) -> String {
        moves.iter().map(|&id| self.fighter[id].id.as_str()).collect::<Vec<_>>().join(", ")
    }
}

fn scenario(bench: &Bench, inputs: &[[Input; 2]]) -> Scenario {
    let mut scenario =
        Scenario::between(bench.data.fighters.each_ref().map(|fighter| fighter.id.as_str()));
    (scenario.distance, scenario.corner) = (Some(Fx::ZERO), bench.corner);
    for side in Side::BOTH {
        let held: Vec<Input> =
            inputs.iter().map(|pair| pair[side].facing(side.starting_facing())).collect();
        if side == Side::P1 || held.iter().any(|&input| input != Input::NEUTRAL) {
            scenario.parts[side].inputs = held;
        }
    }
    scenario.parts[Side::P1].meter = if bench.has_meter { bench.data.rules.meter.max } else { 0 };
    scenario
}
