//! Finds moves that can never start, and attacks that can never hit.
//!
//! The other searches have seen most moves do both. Each of the rest gets a search of its own, with
//! only the moves that lead to it, and with whatever it needs of the meter and the gauges.

use hindsight_sim::data::{EffectKind, MoveId, StartStates};
use hindsight_sim::{Fx, Input};

use super::choices::Choices;
use super::depth_first::DepthFirst;
use super::move_facts::MoveGraph;
use super::play::Play;
use super::space::Space;
use super::start::{self, Behaviour, Resources, Start};
use crate::harness::{ATTACKER, DEFENDER};

/// The most frames that are run for one move.
const FRAMES_FOR_A_MOVE: u64 = 600_000;
const DISTANCE_STEP: Fx = Fx::lit("24");
/// Besides the moves that lead to it, a move may need a jump and a dash, or a late start.
const SPARE_SETUPS: usize = 2;

pub(super) enum Verdict {
    Works,
    /// With the reason, or what was seen.
    NeverStarts(String),
    NeverHits,
    /// Why the search cannot say.
    Untried(&'static str),
}

pub(super) fn judge(space: &Space, id: MoveId) -> Verdict {
    let graph = space.graph();
    let has_started = || space.observed.has_started(id);
    let has_worked =
        || has_started() && (space.observed.has_made_contact(id) || !can_hurt(graph, id));
    if has_worked() {
        return Verdict::Works;
    }
    if !has_started()
        && let Some(reason) = why_it_cannot_start(space, id)
    {
        return Verdict::NeverStarts(reason);
    }
    let route = route_to(graph, id);
    let is_complete = search(space, &route, &has_worked);
    if has_worked() {
        Verdict::Works
    } else if !is_complete {
        Verdict::Untried("there were too many ways to try it")
    } else if route.iter().any(|&id| graph.answers_an_attack(id)) {
        Verdict::Untried("it answers an attack, and none of those that were tried brought it off")
    } else if has_started() {
        Verdict::NeverHits
    } else {
        Verdict::NeverStarts(what_comes_out_instead(space, id))
    }
}

/// The play of a move's command from touching distance, to show what it does, or does not.
pub(super) fn attempt(space: &Space, id: MoveId) -> Play {
    let graph = space.graph();
    let mut play = space.begin(Start::touching(resources_for(graph, &[id])));
    let presses =
        graph.table.command_of(id).map(hindsight_data::command_inputs).unwrap_or_default();
    let afterwards = std::iter::repeat_n(Input::NEUTRAL, graph.fighter[id].total().into());
    for held in presses.into_iter().chain(afterwards) {
        play = space.step(&play, held).expect("nothing breaks free play");
    }
    play
}

fn can_hurt(graph: MoveGraph, id: MoveId) -> bool {
    let listed = &graph.fighter[id];
    let has_live_projectile = listed.projectile.is_some() && !graph.table[id].projectile.harmless;
    has_live_projectile || listed.throw.is_some() || !listed.hits.is_empty()
}

/// What the tables show, with no need of a search.
fn why_it_cannot_start(space: &Space, id: MoveId) -> Option<String> {
    let graph = space.graph();
    let (cost, conditions) = (graph.fighter[id].cost, &graph.table[id].conditions);
    let max_meter = space.data.rules.meter.max;
    if graph.table.is_only_fired(id) {
        return None;
    }
    if cost > max_meter {
        return Some(format!("it costs {cost}, and a full meter is {max_meter}"));
    }
    for need in &conditions.gauges {
        let gauge = &graph.table.gauges()[usize::from(need.gauge)].id;
        let range = graph.gauge_range(need.gauge.into());
        let least = need.min.max(need.spend);
        if least > *range.end() {
            return Some(format!(
                "it needs {least} of `{gauge}`, which never rises above {}",
                range.end()
            ));
        }
        if let Some(most) = need.max.filter(|&most| most < least.max(*range.start())) {
            return Some(format!(
                "`{gauge}` is never as low as {most} when it has what the move takes"
            ));
        }
    }
    if conditions.closer_than.is_some_and(|far| far <= conditions.further_than.unwrap_or_default())
    {
        return Some("no gap is both near enough and far enough".to_owned());
    }
    let starts_alone = graph.has_command(id) && conditions.states != StartStates::NONE;
    if !starts_alone && graph.ids().all(|other| other == id || !graph.leads_to(other, id)) {
        return Some("no input starts it, and no other move leads to it".to_owned());
    }
    None
}

fn what_comes_out_instead(space: &Space, id: MoveId) -> String {
    let graph = space.graph();
    let is_from_neutral = graph.table[id].conditions.states.contains(StartStates::NEUTRAL);
    let is_on_floor =
        graph.table.command_of(id).is_some_and(|command| command.airborne != Some(true));
    match attempt(space, id).moves_since(0).last() {
        Some(&other) if is_from_neutral && is_on_floor => {
            format!("its input gave {} instead", graph.fighter[other].id)
        }
        _ => "no try met its conditions".to_owned(),
    }
}

/// The moves that the search for `id` may press.
fn route_to(graph: MoveGraph, id: MoveId) -> Vec<MoveId> {
    let mut route = graph.with_prerequisites(&[id]);
    let starts_alone = |&id: &MoveId| {
        graph.has_command(id) && graph.table[id].conditions.states.contains(StartStates::NEUTRAL)
    };
    if route.iter().any(|&id| graph.table[id].conditions.states.contains(StartStates::MOVE)) {
        // It needs a move to interrupt, and one with conditions of its own may never start.
        let needs = |&id: &MoveId| (graph.table[id].conditions.count(), graph.fighter[id].cost);
        route.extend(graph.ids().filter(starts_alone).min_by_key(needs));
    }
    // A height may be out of a jump's reach.
    if route.iter().any(|&id| graph.table[id].conditions.higher_than.is_some()) {
        let rises = |id: MoveId| graph.fighter[id].motion.iter().any(|motion| motion.value.y > 0);
        let teleports = |id: MoveId| {
            let mut effects = graph.table[id].effects.iter();
            effects.any(|effect| matches!(effect.kind, EffectKind::Teleport(_, to) if to.y > 0))
        };
        route.extend(graph.ids().filter(|&id| rises(id) || teleports(id)));
    }
    route
}

/// Just what `route` needs. More might bring out another move that has the same input.
fn resources_for(graph: MoveGraph, route: &[MoveId]) -> Resources {
    let full = graph.full_resources();
    let mut resources = graph.no_resources();
    for &id in route.iter().rev() {
        let conditions = &graph.table[id].conditions;
        resources.meter = full.meter.min(resources.meter + graph.fighter[id].cost);
        for need in &conditions.gauges {
            let range = graph.gauge_range(need.gauge.into());
            let most = need.max.unwrap_or(u16::MAX);
            resources.gauges[usize::from(need.gauge)] = most.clamp(*range.start(), *range.end());
        }
        if let Some(percent) = conditions.health_at_most {
            resources.health = Some((graph.fighter.health * i32::from(percent) / 100).max(1));
        }
    }
    resources
}

/// Plays `route` in every way until `is_done`. Returns false if the frames ran out first.
fn search(space: &Space, route: &[MoveId], is_done: &dyn Fn() -> bool) -> bool {
    let graph = space.graph();
    let frame_limit = space.frames_run() + space.observed.budget.scaled(FRAMES_FOR_A_MOVE);
    let mut behaviours =
        vec![Behaviour::Stands, Behaviour::Crouches, Behaviour::Blocks, Behaviour::Jumps];
    if route.iter().any(|&id| graph.answers_an_attack(id)) {
        behaviours.splice(0..0, Behaviour::attacks(space.data));
    }
    let needs_wall = route.iter().any(|&id| graph.table[id].conditions.wall_within.is_some());
    let corners = if needs_wall { &[Some(ATTACKER), Some(DEFENDER)][..] } else { &[None] };
    let mut starts =
        start::spread(space.data, resources_for(graph, route), corners, &behaviours, DISTANCE_STEP);
    for start in &mut starts {
        start.allows_setups = true;
    }

    // Few ways are tried before many, since one of the first most often does it.
    for setups in 0..=(route.len() - 1).min(4) + SPARE_SETUPS - 1 {
        let space = Space { max_setups: setups as u8, ..space.keeping(|id| route.contains(&id)) };
        let choices = Choices::new(&space);
        for start in &starts {
            let mut walk = DepthFirst::new(&choices);
            walk.add_roots(choices.roots(start.clone()));
            while let Some(visit) = walk.next() {
                walk.descend(visit);
                if is_done() || space.frames_run() > frame_limit {
                    return is_done();
                }
            }
        }
    }
    true
}
