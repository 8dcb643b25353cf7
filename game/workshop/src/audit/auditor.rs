//! Runs each search in turn, and turns what it gives into findings.

use hindsight_data::{Library, Scenario};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Fx, Side};

use super::combos::{self, Measure, Order};
use super::coverage::Coverage;
use super::dead_moves::{self, Verdict};
use super::finding::{Audit, Finding, FindingKind};
use super::loop_levels::LoopSearch;
use super::observations::Observations;
use super::play::Play;
use super::space::{Goal, Precision, Space, Spending};
use super::start::{self, Behaviour, Start};
use super::{budget, links, names, punish, unblockables};
use crate::harness::{self, ATTACKER, DEFENDER};
use crate::longest_combo;

/// The most opponents whose punishes are listed, which keeps a large roster quick.
const MAX_PUNISHERS: usize = 8;
/// The most moves in a best combo of a fighter who has an infinite.
const MAX_MOVES_BESIDE_AN_INFINITE: u16 = 10;
/// And of any other.
const MAX_COMBO_MOVES: u16 = 200;
/// A combo of this many moves is reported as a near infinite.
const NEAR_INFINITE_MOVES: u16 = 30;
const COMBO_DISTANCE_STEP: Fx = Fx::lit("24");
/// Each of these finds the longest combo of some fighter, where the others fall short.
const LONGEST_COMBO_SEARCHES: [(Precision, Order); 3] = [
    (Precision::COARSE, Order::Mixed),
    (Precision::FINE, Order::Mixed),
    (Precision::FINE, Order::NearestFirst),
];
const BOTH_PLACES: [Option<Side>; 2] = [None, Some(DEFENDER)];

pub(super) struct Auditor<'a> {
    library: &'a Library,
    /// The fighter against itself.
    mirror: &'a MatchData,
    /// The fighter against the largest of the roster, and against the smallest.
    matchups: &'a [MatchData; 2],
    observed: &'a Observations,
    findings: Vec<Finding>,
    coverage: Coverage,
    /// The combo with the most moves so far. One that seemed to loop may have more than any other.
    longest: Option<(Play, &'a MatchData)>,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(
        library: &'a Library,
        mirror: &'a MatchData,
        matchups: &'a [MatchData; 2],
        observed: &'a Observations,
    ) -> Auditor<'a> {
        let (findings, coverage) = Default::default();
        Auditor { library, mirror, matchups, observed, findings, coverage, longest: None }
    }

    pub(super) fn run(mut self) -> Audit {
        use FindingKind::{CornerThrowLoop, InfiniteBlockString, InfiniteCombo, ThrowLoop};
        self.find_loops(InfiniteCombo, Goal::Combo, &BOTH_PLACES, budget::INFINITE_COMBOS);
        self.find_loops(
            InfiniteBlockString,
            Goal::BlockString,
            &BOTH_PLACES,
            budget::BLOCK_STRINGS,
        );
        // A loop at mid-screen needs room, so it starts from the far end of the stage.
        self.find_loops(ThrowLoop, Goal::ThrowLoop, &[Some(ATTACKER)], budget::THROW_LOOPS);
        if !self.has_found(ThrowLoop) {
            self.find_loops(
                CornerThrowLoop,
                Goal::ThrowLoop,
                &[Some(DEFENDER)],
                budget::THROW_LOOPS,
            );
        }
        self.find_unblockables();
        self.find_best_combos();
        if !self.has_found(InfiniteCombo) {
            self.find_longest_combo();
        }
        self.find_links();
        self.find_punishes();
        // It comes last, since it skips each move that the others have seen at work.
        self.find_dead_moves();

        self.findings.sort_by_key(|finding| finding.kind.severity());
        let defenders = self.matchups.each_ref().map(|data| &*data.fighters[DEFENDER]);
        self.coverage.into_audit(self.findings, defenders)
    }

    fn find_loops(&mut self, kind: FindingKind, goal: Goal, corners: &[Option<Side>], frames: u64) {
        let frame_limit = self.observed.budget.grant(frames);
        let search = LoopSearch { observed: self.observed, goal, corners, frame_limit };
        let searched = search.run(self.matchups);
        self.coverage.note_loops(kind, &searched);
        for (found, data) in &searched.loops {
            self.add(kind, found.play.to_scenario(data), names::of_loop(kind, found, data));
        }
        if let Some((play, data)) = searched.longest_false_cycle.filter(|_| goal == Goal::Combo) {
            self.note_combo(play, data);
        }
    }

    fn find_unblockables(&mut self) {
        let space = Space::new(self.mirror, self.observed, Goal::BlockString);
        if !unblockables::try_setups(&space, self.observed.budget.grant(budget::UNBLOCKABLES)) {
            self.coverage.note_unblockables_cut_short();
        }
        for found in self.observed.take_unblockables() {
            let inputs = unblockables::inputs_showing(&found);
            let scenario = found.play.scenario_with(&found.data, &inputs);
            self.add(FindingKind::Unblockable, scenario, names::of_unblockable(&found));
        }
    }

    fn find_best_combos(&mut self) {
        for corner in BOTH_PLACES {
            self.find_best_combo(corner, Spending::Nothing, Behaviour::Stands);
            self.find_best_combo(corner, Spending::Anything, Behaviour::Stands);
        }
        if let Some(&attack) = Behaviour::attacks(self.mirror).first() {
            self.find_best_combo(Some(DEFENDER), Spending::Anything, attack);
        }
    }

    fn find_best_combo(&mut self, corner: Option<Side>, spending: Spending, behaviour: Behaviour) {
        let space = Space { spending, ..Space::new(self.mirror, self.observed, Goal::Combo) };
        let (resources, meter) = match spending {
            Spending::Nothing => (space.graph().no_resources(), "no meter"),
            _ => (space.graph().full_resources(), "full meter"),
        };
        let starts =
            start::spread(self.mirror, resources, &[corner], &[behaviour], COMBO_DISTANCE_STEP);
        let has_infinite = self.has_found(FindingKind::InfiniteCombo);
        let max_moves = if has_infinite { MAX_MOVES_BESIDE_AN_INFINITE } else { MAX_COMBO_MOVES };
        let frame_limit = self.observed.budget.grant(budget::BEST_COMBO);
        let Some(play) = combos::best_combo(
            &space,
            &starts,
            Measure::Damage,
            Order::Mixed,
            max_moves,
            frame_limit,
        ) else {
            return;
        };
        let opponent = if behaviour == Behaviour::Stands { "" } else { ", against an attack" };
        let name = format!(
            "{}, {meter}{opponent}: {}",
            play.start.place(),
            names::steps(&play, self.mirror)
        );
        self.add(FindingKind::BestCombo, play.to_scenario(self.mirror), name);
        self.note_combo(play, self.mirror);
    }

    fn find_longest_combo(&mut self) {
        let space = Space::new(self.mirror, self.observed, Goal::Combo);
        for (precision, order) in LONGEST_COMBO_SEARCHES {
            self.search_for_longer(
                &Space { precision, ..space.clone() },
                order,
                budget::LONGEST_COMBO,
            );
        }
        // With only the moves of the longest so far, the same time goes much deeper.
        for (precision, order) in LONGEST_COMBO_SEARCHES {
            let Some((longest, _)) = &self.longest else { return };
            let moves = longest.moves_since(0);
            let narrowed = Space { precision, ..space.keeping(|id| moves.contains(&id)) };
            self.search_for_longer(&narrowed, order, budget::LONGER_COMBO);
        }
        let Some((play, data)) = self.longest.take() else { return };
        let moves = play.most_combo_moves();
        let kind = if moves >= NEAR_INFINITE_MOVES {
            if self.find_loop_in(&play, data) {
                return;
            }
            if moves >= MAX_COMBO_MOVES {
                self.coverage.note_combo_cut_short(moves);
            }
            FindingKind::NearInfinite
        } else {
            FindingKind::LongestCombo
        };
        let (place, defender) = (play.start.place(), &data.fighters[DEFENDER].id);
        let name = format!("{place}, on {defender}: {}", names::steps(&play, data));
        self.add(kind, play.to_scenario(data), name);
    }

    fn search_for_longer(&mut self, space: &Space, order: Order, frames: u64) {
        let resources = space.graph().full_resources();
        let behaviours = [Behaviour::Stands, Behaviour::Crouches];
        let starts =
            start::spread(self.mirror, resources, &BOTH_PLACES, &behaviours, COMBO_DISTANCE_STEP);
        let frame_limit = self.observed.budget.grant(frames);
        if let Some(play) =
            combos::best_combo(space, &starts, Measure::Moves, order, MAX_COMBO_MOVES, frame_limit)
        {
            self.note_combo(play, self.mirror);
        }
    }

    /// Returns whether the moves of `combo` make an infinite.
    fn find_loop_in(&mut self, combo: &Play, data: &MatchData) -> bool {
        let frame_limit = self.observed.budget.grant(budget::LOOP_IN_LONGEST_COMBO);
        let (observed, kind) = (self.observed, FindingKind::InfiniteCombo);
        let search = LoopSearch { observed, goal: Goal::Combo, corners: &BOTH_PLACES, frame_limit };
        let Some(found) = search.follow(combo, data) else { return false };
        self.add(kind, found.play.to_scenario(data), names::of_loop(kind, &found, data));
        true
    }

    fn note_combo(&mut self, play: Play, data: &'a MatchData) {
        let most = self.longest.as_ref().map_or(0, |(longest, _)| longest.most_combo_moves());
        if play.most_combo_moves() > most {
            self.longest = Some((play, data));
        }
    }

    fn find_links(&mut self) {
        let space = Space::new(self.mirror, self.observed, Goal::Combo);
        let space = Space { may_jump: false, spending: Spending::Nothing, ..space };
        let graph = space.graph();
        for link in links::find_links(&space, Start::touching(graph.no_resources())) {
            let [first, second] = link.moves.map(|id| &graph.fighter[id].id);
            let verb = if link.is_juggle { "juggles" } else { "links" };
            let name = format!("{first} {verb} into {second}");
            self.add(FindingKind::Link, link.play.to_scenario(self.mirror), name);
        }
    }

    fn find_punishes(&mut self) {
        for defender in self.library.fighters().iter().take(MAX_PUNISHERS) {
            let data =
                harness::match_data(self.library, [&self.mirror.fighters[ATTACKER], defender]);
            let space = Space::new(&data, self.observed, Goal::BlockString);
            let graph = space.graph();
            let resources =
                start::Resources { meter: data.rules.meter.max, ..graph.no_resources() };
            let start = Start { behaviour: Behaviour::Blocks, ..Start::touching(resources) };
            for blocked in links::openers(&space, start) {
                self.findings.extend(punish::finding(&space, &blocked.play));
            }
        }
    }

    fn find_dead_moves(&mut self) {
        let space = Space::new(self.mirror, self.observed, Goal::FreePlay);
        for (id, listed) in self.mirror.fighters[ATTACKER].each_move() {
            let (kind, reason) = match dead_moves::judge(&space, id) {
                Verdict::Works => continue,
                Verdict::Untried(reason) => {
                    self.coverage.note_untried(&listed.id, reason);
                    continue;
                }
                Verdict::NeverStarts(reason) => (FindingKind::NeverStarts, reason),
                Verdict::NeverHits => {
                    let reason = "it missed a standing, a crouching and a jumping opponent at every distance";
                    (FindingKind::NeverHits, reason.to_owned())
                }
            };
            let scenario = dead_moves::attempt(&space, id).to_scenario(self.mirror);
            self.add(kind, scenario, format!("{}: {reason}", listed.id));
        }
    }

    fn has_found(&self, kind: FindingKind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    fn add(&mut self, kind: FindingKind, mut scenario: Scenario, name: String) {
        scenario.name = name;
        scenario.expect =
            longest_combo(self.library, &scenario).ok().filter(|combo| combo.hits > 0);
        self.findings.push(Finding { kind, scenario });
    }
}
