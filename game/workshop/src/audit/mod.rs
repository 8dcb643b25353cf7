//! Searches the simulation for a fighter's links, best combos, unsafe moves and infinites.
//! Each finding carries a scenario that shows it.

mod move_string;
mod punish;
mod search;
mod search_space;

use std::collections::HashSet;
use std::sync::Arc;

use hindsight_data::{Library, Scenario};
use hindsight_sim::data::{FighterData, MoveId};
use hindsight_sim::{Fx, Input, Side};
use move_string::MoveString;
use search::SearchStats;
use search_space::SearchSpace;

use crate::harness::{self, ATTACKER, DEFENDER};
use crate::longest_combo;

/// The most opponents whose punishes are listed, which keeps a large roster quick.
const MAX_PUNISHERS: usize = 4;
/// How many of an infinite's moves its name lists, which is enough to show the loop.
const INFINITE_MOVES_NAMED: usize = 8;
/// Where combos are tried: who has their back to the wall, and what a finding's name calls that.
const PLACES: [(Option<Side>, &str); 2] = [(None, "mid-screen"), (Some(DEFENDER), "in the corner")];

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
    let mut auditor =
        Auditor { library, fighter, findings: Vec::new(), stats: SearchStats::default() };
    auditor.find_links();
    auditor.find_best_combos();
    auditor.find_punishes();
    auditor.find_infinites();
    let SearchStats { situations, cut_short } = auditor.stats;
    let extent = format!(
        "Searched {situations} situations, from touching distance, with moves on the floor joined by \
        cancels, waits, walks and dashes. Best combos: up to {} moves, keeping {} of each length. \
        Infinites ({} moves with no gap and no meter): {}.",
        search::MAX_COMBO_MOVES,
        search::BEAM_WIDTH,
        search::INFINITE_MOVES,
        if cut_short {
            "cut short, as there were too many strings"
        } else {
            "every such string was followed"
        },
    );
    Audit { findings: auditor.findings, extent }
}

/// An audit that is under way.
struct Auditor<'a> {
    library: &'a Library,
    fighter: &'a Arc<FighterData>,
    findings: Vec<Finding>,
    stats: SearchStats,
}

impl Auditor<'_> {
    fn find_links(&mut self) {
        let data = harness::match_data(self.library, [self.fighter; 2]);
        let space = SearchSpace::new(&data);
        let mut seen = HashSet::new();
        for opener in space.openers() {
            let verb = if opener.is_juggle() { "juggles" } else { "links" };
            for string in space.extensions(&opener) {
                // A pair often links with several timings, and is reported once.
                if string.ends_in_link && seen.insert(string.moves.clone()) {
                    let first = &self.fighter[string.moves[0]].id;
                    let second = &self.fighter[string.moves[1]].id;
                    let name = format!("{first} {verb} into {second}");
                    self.add_string(FindingKind::Link, &space, &string, name);
                }
            }
        }
    }

    fn find_best_combos(&mut self) {
        let data = harness::match_data(self.library, [self.fighter; 2]);
        for (corner, place) in PLACES {
            for (has_meter, meter) in [(false, "no meter"), (true, "full meter")] {
                let space = SearchSpace { corner, has_meter, ..SearchSpace::new(&data) };
                if let Some(string) = search::best_combo(&space, &mut self.stats) {
                    let name = format!("{place}, {meter}: {}", self.move_list(&string.moves));
                    self.add_string(FindingKind::BestCombo, &space, &string, name);
                }
            }
        }
    }

    fn find_punishes(&mut self) {
        for defender in self.library.fighters().iter().take(MAX_PUNISHERS) {
            let data = harness::match_data(self.library, [self.fighter, defender]);
            let space =
                SearchSpace { is_blocked: true, has_meter: true, ..SearchSpace::new(&data) };
            for blocked in space.openers() {
                self.findings.extend(self.punish_finding(&space, &blocked));
            }
        }
    }

    /// A finding that names every punish of one blocked move, and whose scenario shows the fastest.
    fn punish_finding(&self, space: &SearchSpace, blocked: &MoveString) -> Option<Finding> {
        let defender = space.defender();
        let mut punishes = punish::punishes(space, blocked);
        punishes.sort_by_key(|punish| defender[punish.move_id].startup);
        let fastest = punishes.first()?;

        // The versions of a special are named once.
        let mut families: Vec<&str> = Vec::new();
        for punish in &punishes {
            let family = defender[punish.move_id].family.as_str();
            if !families.contains(&family) {
                families.push(family);
            }
        }
        let unsafe_move = &self.fighter[blocked.moves[0]].id;
        let mut scenario = to_scenario(space, &fastest.inputs);
        scenario.name =
            format!("{unsafe_move} is punished by {}'s {}", defender.id, families.join(", "));
        scenario.parts[DEFENDER].meter = space.data.rules.meter.max;
        Some(Finding { kind: FindingKind::Punish, scenario })
    }

    fn find_infinites(&mut self) {
        self.find_first_infinite(FindingKind::InfiniteCombo);
        self.find_first_infinite(FindingKind::InfiniteBlockString);
    }

    fn find_first_infinite(&mut self, kind: FindingKind) {
        // A body's width decides what reaches it, so the narrowest and the widest are both tried.
        let roster = self.library.fighters();
        let narrowest = roster.iter().min_by_key(|fighter| fighter.body.half_width());
        let widest = roster.iter().max_by_key(|fighter| fighter.body.half_width());

        let is_blocked = kind == FindingKind::InfiniteBlockString;
        for (corner, place) in PLACES {
            for defender in [narrowest, widest].into_iter().flatten() {
                let data = harness::match_data(self.library, [self.fighter, defender]);
                let space = SearchSpace { corner, is_blocked, ..SearchSpace::new(&data) };
                if let Some(string) = search::infinite(&space, &mut self.stats) {
                    let moves = self.move_list(&string.moves[..INFINITE_MOVES_NAMED]);
                    let name = format!("{place}, on {}: {moves}, …", defender.id);
                    self.add_string(kind, &space, &string, name);
                    return;
                }
            }
        }
    }

    /// Adds a finding whose scenario plays `string`, and goes on until the defender's stun ends.
    fn add_string(
        &mut self,
        kind: FindingKind,
        space: &SearchSpace,
        string: &MoveString,
        name: String,
    ) {
        let mut inputs = string.inputs.clone();
        inputs.extend(space.remaining_stun(string).iter().map(|frame| frame.inputs));
        let mut scenario = to_scenario(space, &inputs);
        scenario.name = name;
        scenario.expect =
            longest_combo(self.library, &scenario).ok().filter(|combo| combo.hits > 0);
        self.findings.push(Finding { kind, scenario });
    }

    fn move_list(&self, moves: &[MoveId]) -> String {
        let ids: Vec<&str> = moves.iter().map(|&id| self.fighter[id].id.as_str()).collect();
        ids.join(", ")
    }
}

/// A scenario that starts as `space` does, and plays `inputs`, which are in screen directions.
fn to_scenario(space: &SearchSpace, inputs: &[[Input; 2]]) -> Scenario {
    let fighters = space.data.fighters.each_ref().map(|fighter| fighter.id.as_str());
    let mut scenario = Scenario::between(fighters);
    scenario.distance = Some(Fx::ZERO);
    scenario.corner = space.corner;
    for side in Side::BOTH {
        let held: Vec<Input> =
            inputs.iter().map(|pair| pair[side].facing(side.starting_facing())).collect();
        // A defender who does nothing needs no inputs in the file.
        if side == ATTACKER || held.iter().any(|&input| input != Input::NEUTRAL) {
            scenario.parts[side].inputs = held;
        }
    }
    scenario.parts[ATTACKER].meter = if space.has_meter { space.data.rules.meter.max } else { 0 };
    scenario
}
