//! A depth-first walk over situations, which knows the path to each, and skips those that can lead
//! to nothing new.

use std::collections::HashMap;

use super::choices::{Choices, Node};
use super::situation::{Reserves, Situation};

/// The caller takes a node with [`next`](DepthFirst::next), and may then [`descend`](DepthFirst::descend).
pub(super) struct DepthFirst<'a> {
    choices: &'a Choices<'a>,
    roots: Vec<Node>,
    path: Vec<Level>,
    /// Situations from which everything has been tried, with the reserves that each had then. With
    /// no more than those, there is nothing new to find from it.
    finished: HashMap<Situation, Vec<Reserves>>,
}

struct Level {
    visit: Visit,
    /// The last is tried first.
    untried: Vec<Node>,
}

pub(super) struct Visit {
    pub(super) node: Node,
    pub(super) situation: Situation,
    reserves: Reserves,
}

impl<'a> DepthFirst<'a> {
    pub(super) fn new(choices: &'a Choices<'a>) -> DepthFirst<'a> {
        DepthFirst { choices, roots: Vec::new(), path: Vec::new(), finished: HashMap::new() }
    }

    pub(super) fn add_roots(&mut self, roots: Vec<Node>) {
        self.roots.extend(roots.into_iter().rev());
    }

    pub(super) fn next(&mut self) -> Option<Visit> {
        loop {
            let Some(level) = self.path.last_mut() else {
                let root = self.roots.pop()?;
                let visit = self.visit(root);
                // The ways to meet an attack all start from one frame.
                if visit.node.play.contacts == 0 || !self.is_finished(&visit) {
                    return Some(visit);
                }
                continue;
            };
            let Some(node) = level.untried.pop() else {
                self.finish_level();
                continue;
            };
            let visit = self.visit(node);
            if self.has_only_lost_time(&visit) {
                // A walk takes some frames to reach the next distance, and a charge to grow.
                let later = self.choices.wait(&visit.node);
                self.path.last_mut()?.untried.extend(later);
            } else if !self.is_finished(&visit) {
                return Some(visit);
            }
        }
    }

    /// Goes on from `visit` to all of its successors.
    pub(super) fn descend(&mut self, visit: Visit) {
        let successors = self.choices.successors(&visit.node);
        self.descend_to(visit, successors);
    }

    /// Goes on from `visit` to `successors`, in their order.
    pub(super) fn descend_to(&mut self, visit: Visit, mut successors: Vec<Node>) {
        successors.reverse();
        self.path.push(Level { visit, untried: successors });
    }

    /// If the path has been in this situation before, with no more in reserve, the visits since then.
    /// The first is the one in that situation.
    pub(super) fn cycle_to(&self, visit: &Visit) -> Option<Vec<&Visit>> {
        let is_same = |level: &Level| {
            level.visit.situation == visit.situation && visit.reserves.covers(level.visit.reserves)
        };
        let first = self.path.iter().rposition(is_same)?;
        Some(self.path[first..].iter().map(|level| &level.visit).collect())
    }

    fn visit(&self, node: Node) -> Visit {
        let space = self.choices.space;
        Visit { situation: Situation::of(space, &node), reserves: Reserves::of(space, &node), node }
    }

    /// Whether the path has been in this situation since its last contact, with as much in reserve.
    fn has_only_lost_time(&self, visit: &Visit) -> bool {
        let earlier = self.path.iter().rev().map(|level| &level.visit);
        earlier.take_while(|earlier| earlier.node.play.contacts == visit.node.play.contacts).any(
            |earlier| {
                earlier.situation == visit.situation && earlier.reserves.covers(visit.reserves)
            },
        )
    }

    fn is_finished(&self, visit: &Visit) -> bool {
        let mut known = self.finished.get(&visit.situation).into_iter().flatten();
        known.any(|reserves| reserves.covers(visit.reserves))
    }

    fn finish_level(&mut self) {
        if let Some(Level { visit, .. }) = self.path.pop() {
            let known = self.finished.entry(visit.situation).or_default();
            known.retain(|&reserves| !visit.reserves.covers(reserves));
            known.push(visit.reserves);
        }
    }
}
