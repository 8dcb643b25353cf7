//! Searches for loops of one kind at rising levels of thoroughness, and says how far it got.

use std::collections::HashMap;

use hindsight_sim::Side;
use hindsight_sim::data::{MatchData, MoveId};

use super::choices::Node;
use super::loops::{self, Loop, Outcome};
use super::observations::Observations;
use super::play::Play;
use super::space::{Goal, Precision, Space, Spending};
use super::start::{self, Behaviour, Resources, Start};
use crate::harness::{ATTACKER, DEFENDER};

/// The most loops of one kind that are reported. Each lacks a move of the one before.
const MAX_LOOPS: usize = 3;

/// How much a search tries.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// The most things that the attacker does between two contacts, besides the attack.
    max_detours: u8,
    spending: Spending,
    precision: Precision,
    /// Whether the defender is the smallest fighter, and not the largest.
    is_on_smallest: bool,
}

/// Each costs several times as much as the one before. `coverage` puts them into words.
pub(super) const LEVELS: [Level; 6] = {
    let first = Level {
        max_detours: 1,
        spending: Spending::Nothing,
        precision: Precision::COARSE,
        is_on_smallest: false,
    };
    let with_meter = Level { spending: Spending::WhatItEarnsBack, ..first };
    let two_detours = Level { max_detours: 2, ..with_meter };
    let on_smallest = Level { is_on_smallest: true, ..two_detours };
    let unlimited = Level { max_detours: u8::MAX, spending: Spending::Anything, ..first };
    let fine = Level { precision: Precision::FINE, ..unlimited };
    [first, with_meter, two_detours, on_smallest, unlimited, fine]
};

#[derive(Default)]
pub(super) struct Searched<'a> {
    pub(super) loops: Vec<(Loop, &'a MatchData)>,
    /// At how many of [`LEVELS`] every string was followed.
    pub(super) levels_done: usize,
    /// The moves that it went on without, since each is in a loop that it had found.
    left_out: Vec<MoveId>,
    /// Of the strings that seemed to repeat and did not, the one that could be kept up longest.
    pub(super) longest_false_cycle: Option<(Play, &'a MatchData)>,
}

pub(super) struct LoopSearch<'a> {
    pub(super) observed: &'a Observations,
    pub(super) goal: Goal,
    pub(super) corners: &'a [Option<Side>],
    /// It stops once the audit has run this many frames in all.
    pub(super) frame_limit: u64,
}

impl LoopSearch<'_> {
    /// `matchups` are against the largest fighter and the smallest.
    pub(super) fn run<'a>(&self, matchups: &'a [MatchData; 2]) -> Searched<'a> {
        let mut searched = Searched::default();
        // They are the same at every level that has this defender and precision.
        let mut openers = HashMap::new();
        for level in LEVELS {
            let data = &matchups[usize::from(level.is_on_smallest)];
            let openers = openers
                .entry((level.is_on_smallest, level.precision.length))
                .or_insert_with(|| self.openers(data, level));
            let Some(openers) = openers else { break };
            if !self.search_level(data, level, openers, &mut searched) {
                break;
            }
            searched.levels_done += 1;
        }
        searched
    }

    /// Searches on from each hit of one long combo, with only its moves and no other limit. So it finds a
    /// loop that needs a level which there was no time for with every move.
    pub(super) fn follow(&self, combo: &Play, data: &MatchData) -> Option<Loop> {
        let moves = combo.moves_since(0);
        let space = Space::new(data, self.observed, self.goal).keeping(|id| moves.contains(&id));
        let hits = combo.since(0).into_iter().filter(|play| play.contact.is_some());
        let node = |play: &Play| Node {
            play: play.clone(),
            holding: space.idle,
            detours: 0,
            delays: 0,
            waited: 0,
        };
        let openers: Vec<Node> = hits.map(node).collect();
        [Precision::COARSE, Precision::FINE].into_iter().find_map(|precision| {
            let space = Space { precision, ..space.clone() };
            match loops::find_loop(&space, &openers, self.frame_limit, &mut None) {
                Outcome::Found(found) => Some(self.simplified(&space, found)),
                Outcome::NoLoop | Outcome::CutShort => None,
            }
        })
    }

    /// It is `None` if time runs out.
    fn openers(&self, data: &MatchData, level: Level) -> Option<Vec<Node>> {
        let space = Space { spending: Spending::Anything, ..self.space(data, level) };
        let graph = space.graph();
        let full = graph.full_resources();
        // A full gauge may bring out another move in the place of one that loops.
        let only_meter = Resources { meter: full.meter, ..graph.no_resources() };
        let mut resources = vec![only_meter, full];
        resources.dedup();

        let mut openers = Vec::new();
        let mut add = |space: &Space, behaviours: &[Behaviour], allows_setups: bool| {
            let mut starts = self.starts(space, &resources, behaviours);
            for start in &mut starts {
                start.allows_setups &= allows_setups;
            }
            openers.extend(loops::openers(space, &starts, self.frame_limit)?);
            Some(())
        };
        match self.goal {
            Goal::BlockString => add(&space, &[Behaviour::Blocks], true)?,
            Goal::ThrowLoop | Goal::FreePlay => add(&space, &[Behaviour::Stands], true)?,
            Goal::Combo => {
                add(&space, &[Behaviour::Stands, Behaviour::Crouches], true)?;
                // Any attack can be countered or punished, but a parry may need one of its own kind.
                let attacks = Behaviour::attacks(data);
                add(&space, &attacks[..attacks.len().min(1)], false)?;
                add(&space.only_answers(), &attacks, true)?;
            }
        }
        Some(loops::best_first(&space, openers))
    }

    /// Returns whether it followed every string.
    fn search_level<'a>(
        &self,
        data: &'a MatchData,
        level: Level,
        openers: &[Node],
        searched: &mut Searched<'a>,
    ) -> bool {
        loop {
            let space = self.space(data, level).keeping(|id| !searched.left_out.contains(&id));
            let mut false_cycle = None;
            let outcome = loops::find_loop(&space, openers, self.frame_limit, &mut false_cycle);
            let false_cycles = searched
                .longest_false_cycle
                .take()
                .into_iter()
                .chain(false_cycle.map(|play| (play, data)));
            searched.longest_false_cycle = false_cycles.max_by_key(|(play, _)| play.contacts);
            let found = match outcome {
                Outcome::Found(found) => self.simplified(&space, found),
                Outcome::NoLoop => return true,
                Outcome::CutShort => return false,
            };
            let culprit = culprit(&space, &found);
            searched.loops.push((found, data));
            match culprit {
                Some(id) if searched.loops.len() < MAX_LOOPS && self.goal != Goal::ThrowLoop => {
                    searched.left_out.push(id);
                }
                _ => return false,
            }
        }
    }

    fn simplified(&self, space: &Space, found: Loop) -> Loop {
        let graph = space.graph();
        let meter = if found.moves.iter().any(|&id| graph.fighter[id].cost > 0) {
            found.play.start.resources.meter
        } else {
            0
        };
        let resources = Resources { meter, ..found.play.start.resources };
        let behaviour = match found.play.start.behaviour {
            Behaviour::Attacks(_) => Behaviour::Stands,
            behaviour => behaviour,
        };
        let corners = [found.play.start.corner];
        let starts =
            start::spread(space.data, resources, &corners, &[behaviour], Precision::COARSE.length);
        loops::simplify(space, &starts, found)
    }

    fn space<'a>(&'a self, data: &'a MatchData, level: Level) -> Space<'a> {
        let Level { max_detours, spending, precision, .. } = level;
        let space = Space {
            max_detours,
            spending,
            precision,
            ..Space::new(data, self.observed, self.goal)
        };
        if self.goal != Goal::ThrowLoop {
            return space;
        }
        // Throws, and ways to get nearer.
        let graph = space.graph();
        let throws: Vec<MoveId> =
            graph.ids().filter(|&id| graph.fighter[id].throw.is_some()).collect();
        let throws = graph.with_prerequisites(&throws);
        let may_approach = |id: MoveId| {
            let listed = &graph.fighter[id];
            !listed.motion.is_empty() || listed.attacks().next().is_none()
        };
        space.keeping(|id| throws.contains(&id) || may_approach(id))
    }

    fn starts(
        &self,
        space: &Space,
        resources: &[Resources],
        behaviours: &[Behaviour],
    ) -> Vec<Start> {
        let graph = space.graph();
        let mut corners = self.corners.to_vec();
        let minds_walls = graph.ids().any(|id| graph.table[id].conditions.wall_within.is_some());
        if minds_walls && corners == [None, Some(DEFENDER)] {
            corners.push(Some(ATTACKER));
        }
        let step = space.precision.length;
        let spread = |&resources| start::spread(space.data, resources, &corners, behaviours, step);
        resources.iter().flat_map(spread).collect()
    }
}

/// The move to leave out in the search for another loop: the one of its own that is pressed least.
fn culprit(space: &Space, found: &Loop) -> Option<MoveId> {
    let played = found.play.moves_since(found.lap[0]);
    let pressed = found.moves.iter().copied().filter(|&id| space.graph().has_command(id));
    pressed.min_by_key(|id| played.iter().filter(|&other| other == id).count())
}
