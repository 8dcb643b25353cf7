//! Finds the combo that does the most damage, or has the most moves.
//!
//! There are too many combos to try them all. The best so far is a poor guide too, because a
//! launcher or a super leads at first, and then has nowhere to go. So combos wait in queues by
//! their kind, and the queues share the time.

use std::collections::{BTreeMap, HashMap};

use hindsight_sim::Fx;

use super::choices::{Choices, Node};
use super::play::Play;
use super::situation::{Reserves, Situation};
use super::space::Space;
use super::start::Start;

/// A queue that grows longer than this loses its worst.
const MAX_QUEUE_LENGTH: usize = 48;
/// Combos that have made this many choices since their last hit, or more, share queues.
const MAX_DETOURS: u8 = 4;
/// A juggle seldom adds more moves than this.
const JUGGLE_MOVES: u16 = 6;
/// The most that a juggle, or spent meter, may halve a queue's share, so that each queue gets some time.
const MAX_HALVINGS: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Damage,
    Moves,
}

impl Measure {
    pub(super) fn of(self, play: &Play) -> i32 {
        let combo = play.defender().combo;
        match self {
            Measure::Damage => combo.damage,
            Measure::Moves => combo.moves.into(),
        }
    }
}

/// Which goes first, of a queue's combos that measure the same.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// Any, which gives variety.
    Mixed,
    /// The one that leaves the fighters nearest. It keeps up a string that creeps out of range.
    NearestFirst,
}

/// Combos of one kind compete only with each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    detours: u8,
    moves: u16,
    juggle: u8,
    /// In steps.
    meter: i32,
}

#[derive(Default)]
struct Queue {
    /// By their measure, then by the search's [`Order`], and then in one that is as good as random.
    waiting: BTreeMap<(i32, Fx, Situation, Reserves), Node>,
    /// The frames that have been run for it.
    spent: u64,
}

struct Search<'a> {
    space: &'a Space<'a>,
    measure: Measure,
    order: Order,
    max_moves: u16,
    queues: BTreeMap<Kind, Queue>,
    /// The best measure with which each situation has been gone on from.
    seen: HashMap<(Situation, Reserves), i32>,
    best: Option<Play>,
    /// For each count of moves, the most meter that a combo on the floor has had left, in steps.
    most_meter: Vec<i32>,
}

/// The best combo of up to `max_moves` that is found before the audit has run `frame_limit` frames.
pub(super) fn best_combo(
    space: &Space,
    starts: &[Start],
    measure: Measure,
    order: Order,
    max_moves: u16,
    frame_limit: u64,
) -> Option<Play> {
    let choices = Choices::new(space);
    let mut search = Search {
        space,
        measure,
        order,
        max_moves,
        queues: BTreeMap::new(),
        seen: HashMap::new(),
        best: None,
        most_meter: vec![0; usize::from(max_moves) + 1],
    };
    let mut roots = starts.iter().flat_map(|start| choices.roots(start.clone()));
    let opening = Kind { detours: 0, moves: 0, juggle: 0, meter: 0 };
    search.queues.insert(opening, Queue::default());
    let mut has_roots = true;
    while space.frames_run() < frame_limit {
        // Starts are taken one at a time, as if from a queue of their own.
        let is_ready = |kind: &Kind, queue: &Queue| {
            !queue.waiting.is_empty() || (has_roots && *kind == opening)
        };
        let ready = search.queues.iter().filter(|(kind, queue)| is_ready(kind, queue));
        let next = ready.min_by_key(|&(&kind, queue)| queue.spent << search.halvings(kind));
        let Some((&kind, _)) = next else { break };
        let queue = search.queues.entry(kind).or_default();
        let node = queue.waiting.pop_last().map(|(_, node)| node).or_else(|| roots.next());
        has_roots &= node.is_some();
        let frames_before = space.frames_run();
        if let Some(node) = node {
            search.expand(&choices, node);
        }
        search.queues.entry(kind).or_default().spent += space.frames_run() - frames_before;
    }
    search.best.map(|best| choices.run_out(&best))
}

impl Search<'_> {
    /// How many times a queue's share of the time is halved. Each detour halves it. A long combo
    /// stays on the floor and saves its meter, so a search for one has less time for those that do not.
    fn halvings(&self, kind: Kind) -> u32 {
        let detours = u32::from(kind.detours);
        if self.measure == Measure::Damage {
            return detours;
        }
        let record = self.best.as_ref().map_or(0, |best| best.defender().combo.moves);
        let is_launched_too_soon = kind.juggle > 0 && kind.moves + JUGGLE_MOVES < record;
        let for_juggle = if is_launched_too_soon { MAX_HALVINGS } else { 0 };
        let meter_behind = self.most_meter[usize::from(kind.moves)].abs_diff(kind.meter);
        detours + for_juggle + (2 * meter_behind).min(MAX_HALVINGS)
    }

    /// Tries every choice from `node`, and from each frame that waiting leads to.
    fn expand(&mut self, choices: &Choices, node: Node) {
        let mut waiting = Some(node);
        let mut last_key = None;
        while let Some(node) = waiting.take() {
            let key = self.key(&node);
            if last_key.replace(key) == Some(key) {
                waiting = choices.wait(&node);
            } else if self.is_new(&node) {
                self.seen.insert(key, self.measure.of(&node.play));
                let chosen;
                (chosen, waiting) = choices.choices_and_wait(&node);
                for next in chosen {
                    self.run_choice(choices, next);
                }
            }
            if let Some(further_hit) = waiting.take_if(|next| next.play.contact.is_some()) {
                self.add(further_hit);
            }
        }
    }

    /// Runs a choice up to its hit, or the next choice. Only then is it known what kind it is.
    fn run_choice(&mut self, choices: &Choices, node: Node) {
        if node.play.contact.is_some() || node.play.action_begun().is_none() {
            self.add(node);
        } else if self.is_new(&node) {
            self.seen.insert(self.key(&node), self.measure.of(&node.play));
            if let Some(next) = choices.wait(&node) {
                self.add(next);
            }
        }
    }

    fn add(&mut self, node: Node) {
        let play = &node.play;
        let combo = play.defender().combo;
        if combo.moves > self.max_moves {
            return;
        }
        let value = self.measure.of(play);
        // Of two that are as good, the quicker is the plainer.
        let rank = |play: &Play| (self.measure.of(play), std::cmp::Reverse(play.frame()));
        if combo.hits > 0 && self.best.as_ref().is_none_or(|best| rank(play) > rank(best)) {
            self.best = Some(play.clone());
        }
        if !self.is_new(&node) {
            return;
        }
        let (situation, reserves) = self.key(&node);
        let meter = reserves.meter;
        let kind = Kind {
            detours: node.detours.saturating_add(node.delays).min(MAX_DETOURS),
            moves: combo.moves,
            juggle: combo.juggle,
            meter,
        };
        if combo.juggle == 0 {
            let most = &mut self.most_meter[usize::from(combo.moves)];
            *most = meter.max(*most);
        }
        let nearness = match self.order {
            Order::Mixed => Fx::ZERO,
            Order::NearestFirst => -play.state.distance(),
        };
        let waiting = &mut self.queues.entry(kind).or_default().waiting;
        waiting.entry((value, nearness, situation, reserves)).or_insert(node);
        if waiting.len() > MAX_QUEUE_LENGTH {
            waiting.pop_first();
        }
    }

    fn is_new(&self, node: &Node) -> bool {
        let is_root = node.play.contacts == 0 && node.detours == 0;
        is_root
            || self.seen.get(&self.key(node)).is_none_or(|&best| best < self.measure.of(&node.play))
    }

    fn key(&self, node: &Node) -> (Situation, Reserves) {
        (Situation::of(self.space, node), Reserves::of(self.space, node))
    }
}
