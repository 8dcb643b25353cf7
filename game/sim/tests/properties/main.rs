//! What must hold on every frame of random play. `HINDSIGHT_FRAMES` sets how many frames each of
//! the invariant tests plays, and with that, how many matches are mirrored.

mod editing;
mod generate;
mod recorded;

use std::collections::HashSet;

use generate::{
    RandomPlayer, TestRng, format_2, random_game, random_game_and_rules, random_rules, shipped_game,
};
use hindsight_sim::data::{EffectKind, MatchData};
use hindsight_sim::{Action, Event, FullScene, Fx, Input, Outcome, RoundPhase, Side, State};

/// The longest that a move or a fall can hold a fighter under the loader's bounds.
const LONGEST_ACTION: u16 = 1000;
/// In frames. A match that is still going after this many is taken never to end.
const LONGEST_MATCH: u32 = 1_000_000;

/// Plays a match to its end, and calls `check` with the state before each step, the inputs, the
/// state after it and its events. Returns how many frames the match lasted.
fn play(
    data: &MatchData,
    seeds: [u64; 2],
    mut check: impl FnMut(&State, [Input; 2], &State, &[Event]),
) -> u32 {
    let mut state = data.start(seeds[0]);
    let mut players = seeds.map(RandomPlayer::new);
    while state.outcome().is_none() {
        let inputs = Side::BOTH.map(|side| players[side].input(data, &state, side));
        let before = state.clone();
        let events = data.step(&mut state, inputs);
        check(&before, inputs, &state, &events);
        assert!(state.frame() < LONGEST_MATCH, "match {seeds:?} does not end");
    }
    state.frame()
}

/// The first invariant that the step from `before` to `state` has broken, if any.
fn broken_invariant(data: &MatchData, before: &State, state: &State) -> Option<&'static str> {
    broken_by_both(data, before, state)
        .or_else(|| broken_by_side(data, before, state, Side::P1))
        .or_else(|| broken_by_side(data, before, state, Side::P2))
}

fn broken_by_both(data: &MatchData, before: &State, state: &State) -> Option<&'static str> {
    let [p1, p2] = Side::BOTH.map(|side| state.fighter(side));
    let distance = state.distance();
    // Bodies may find themselves overlapping, and must then slide apart on every frame of play.
    let may_overlap = data.system.slide_out > 0
        && (!bodies_overlap(data, before)
            || distance > before.distance()
            || before.is_frozen()
            || state.round().phase != RoundPhase::Fight
            || Side::BOTH.into_iter().any(|side| is_put_in_place(data, state, side)));
    first_broken([
        (bodies_overlap(data, state) && !may_overlap, "bodies overlap"),
        (distance > data.rules.stage.max_distance, "too far apart"),
        (p1.toward == p2.toward, "both on one side"),
        (p1.toward.apply(p2.position.x - p1.position.x) < 0, "sides are wrong"),
    ])
}

fn bodies_overlap(data: &MatchData, state: &State) -> bool {
    let is_solid = |side: Side| {
        let fighter = state.fighter(side);
        let passes = fighter.current_move(&data.fighters[side]).and_then(|current| current.passes);
        fighter.action != Action::Thrown
            && !passes.is_some_and(|window| window.contains(fighter.frame))
    };
    let [push1, push2] = Side::BOTH.map(|side| data.boxes(state, side).push);
    Side::BOTH.into_iter().all(is_solid) && push1.overlap(push2).is_some()
}

/// Whether `side` is in a move that teleports, or has just been hit, perhaps out of one that passes.
fn is_put_in_place(data: &MatchData, state: &State, side: Side) -> bool {
    if state.fighter(side).action.is_stunned() && state.fighter(side).frame == 1 {
        return true;
    }
    let (Action::Move(id) | Action::Throwing(id)) = state.fighter(side).action else {
        return false;
    };
    let effects = &data.move_tables[side][id].effects;
    effects.iter().any(|effect| matches!(effect.kind, EffectKind::Teleport(..)))
}

fn broken_by_side(
    data: &MatchData,
    before: &State,
    state: &State,
    side: Side,
) -> Option<&'static str> {
    let fighter = state.fighter(side);
    let same_round = before.round().number == state.round().number;
    let is_fighting = state.round().phase == RoundPhase::Fight;
    let may_last =
        fighter.action.is_free() || matches!(fighter.action, Action::Defeated | Action::Intro);
    let is_held = matches!(state.fighter(side.other()).action, Action::Throwing(_));
    let mut gauges = data.move_tables[side].gauges().iter().zip(fighter.gauges());
    first_broken([
        (gauges.any(|(gauge, &value)| value > gauge.max), "gauge out of range"),
        (!(0..=data.fighters[side].health).contains(&fighter.health), "health out of range"),
        (same_round && fighter.health > before.fighter(side).health, "health came back"),
        (fighter.health == 0 && is_fighting, "fighting with no health"),
        (!(0..=data.rules.meter.max).contains(&fighter.meter), "meter out of range"),
        (fighter.position.x.abs() > data.rules.stage.limit(), "outside the walls"),
        (fighter.position.y < 0, "under the floor"),
        (fighter.action.is_free() && fighter.is_airborne(), "standing on air"),
        (fighter.action == Action::Thrown && !is_held, "thrown by nobody"),
        (!may_last && fighter.frame > LONGEST_ACTION, "stuck"),
    ])
}

/// Each check is whether an invariant is broken, and what to call that.
fn first_broken<const N: usize>(checks: [(bool, &'static str); N]) -> Option<&'static str> {
    let (_, description) = checks.into_iter().find(|&(is_broken, _)| is_broken)?;
    Some(description)
}

fn wanted_frames() -> u64 {
    std::env::var("HINDSIGHT_FRAMES").map_or(500_000, |frames| frames.parse().unwrap())
}

fn holds_invariants(game: fn(u64) -> MatchData) {
    let wanted = wanted_frames();
    let mut played = 0;
    let mut seed = 0;
    let mut seen = HashSet::new();
    while played < wanted {
        let data = game(seed);
        played += u64::from(play(&data, [seed, !seed], |before, _, state, events| {
            seen.extend(events.iter().map(Event::name));
            if let Some(what) = broken_invariant(&data, before, state) {
                panic!(
                    "{what}, in match {seed} on frame {}:\n{before:?}\n{state:?}",
                    state.frame()
                );
            }
        }));
        seed += 1;
    }
    println!("{played} frames in {seed} matches");
    let kinds = "hit block armor slam throw_break clash blast super ko parried wall_bounce \
        ground_bounce enhanced push_block rewind burst roll late_rise";
    for kind in kinds.split_whitespace() {
        assert!(seen.contains(kind), "random play never reached a {kind}");
    }
}

#[test]
fn random_play_on_the_shipped_data_breaks_no_invariant() {
    holds_invariants(shipped_game);
}

#[test]
fn random_play_on_random_valid_data_breaks_no_invariant() {
    holds_invariants(random_game);
}

#[test]
fn random_play_under_random_rules_breaks_no_invariant() {
    holds_invariants(random_game_and_rules);
}

#[test]
fn the_random_data_draws_on_every_key_of_format_2() {
    /// Keys of format 1. Drawing them would change the matches that `recorded` is held to.
    const NEVER_DRAWN: [&str; 8] =
        ["about", "order", "landing", "limbs", "min_scaling", "weight", "crouching", "breakable"];
    let mut rng = TestRng::new(0);
    let fighters: String = (0..20).map(|_| format_2::random_fighter(&mut rng)).collect();
    let text = fighters + &random_rules(0);
    let mut pending: Vec<serde_json::Value> =
        hindsight_data::FILE_KINDS[..2].iter().map(|kind| kind.schema()).collect();
    let mut missing = Vec::new();
    while let Some(schema) = pending.pop() {
        let keys = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
        let is_drawn =
            |key: &str| [" =", "."].iter().any(|end| text.contains(&format!("{key}{end}")));
        missing.extend(
            keys.filter(|key| !is_drawn(key) && !NEVER_DRAWN.contains(&key.as_str())).cloned(),
        );
        pending.extend(schema.as_object().into_iter().flat_map(|inner| inner.values().cloned()));
    }
    assert_eq!(missing, [""; 0]);
}

/// All that `side` shows, as seen from its own starting end of the stage.
fn own_view(scene: &FullScene, side: Side) -> impl PartialEq + std::fmt::Debug + use<> {
    let fighter = &scene.fighters[side];
    let facing = side.starting_facing();
    let events = scene.events.iter().filter(|event| event.by == Some(side));
    let mut events: Vec<(&str, Fx, Fx, Option<i32>)> = events
        .map(|event| (event.name(), facing.apply(event.at.x), event.at.y, event.kind.damage()))
        .collect();
    events.sort();
    (
        (
            fighter.position.facing(facing),
            fighter.velocity.facing(facing),
            fighter.facing == facing,
        ),
        (fighter.action, fighter.frame, fighter.length, fighter.hitstop),
        (
            fighter.health,
            fighter.meter,
            fighter.combo_hits,
            scene.round.wins[side],
            scene.round.clock,
        ),
        (scene.gauges[side], scene.is_crumpling[side]),
        Vec::from_iter(scene.projectiles_of(side).map(|projectile| {
            (projectile.position.facing(facing), projectile.velocity.facing(facing))
        })),
        events,
    )
}

fn assert_mirrors(data: &MatchData, seeds: [u64; 2]) {
    let mut swapped = data.clone();
    swapped.fighters.reverse();
    swapped.move_tables.reverse();
    swapped.input_styles.reverse();
    let mut mirror = swapped.start(seeds[0]);
    play(data, seeds, |_, [p1, p2], state, events| {
        let flipped = [p2, p1].map(|input| input.facing(hindsight_sim::Facing::Left));
        let mirrored = swapped.step(&mut mirror, flipped);
        let scenes =
            [data.scene(state, events.iter().copied().collect()), swapped.scene(&mirror, mirrored)];
        for side in Side::BOTH {
            assert_eq!(
                own_view(&scenes[0], side),
                own_view(&scenes[1], side.other()),
                "{seeds:?} {}",
                state.frame()
            );
        }
    });
    assert!(mirror.outcome().is_some());
}

#[test]
fn swapping_the_players_mirrors_every_frame_for_every_pair_of_fighters() {
    for seed in 0..(wanted_frames() / 18_000) {
        assert_mirrors(&shipped_game(seed), [seed, !seed]);
        assert_mirrors(&shipped_game(seed), [seed, seed]);
        assert_mirrors(&random_game(seed), [seed, !seed]);
        assert_mirrors(&random_game_and_rules(seed), [seed, !seed]);
    }
}

#[test]
fn the_same_fighter_with_the_same_presses_always_draws() {
    for seed in 0..24 {
        let mut data = if seed < 12 { shipped_game(seed) } else { random_game(seed) };
        data.fighters[1] = data.fighters[0].clone();
        data.move_tables[1] = data.move_tables[0].clone();
        data.input_styles[1] = data.input_styles[0];
        play(&data, [seed; 2], |_, _, state, events| {
            let scene = data.scene(state, events.iter().copied().collect());
            assert_eq!(
                own_view(&scene, Side::P1),
                own_view(&scene, Side::P2),
                "{seed} {}",
                state.frame()
            );
            assert!(state.outcome().is_none_or(|outcome| outcome == Outcome::Draw));
        });
    }
}

#[test]
fn rolling_back_on_every_frame_changes_nothing() {
    for seed in 0..18 {
        let data = if seed < 9 { shipped_game(seed) } else { random_game(seed) };
        let mut past: Vec<(State, [Input; 2])> = Vec::new();
        play(&data, [seed, !seed], |before, inputs, state, _| {
            past.push((before.clone(), inputs));
            let window = &past[past.len().saturating_sub(8)..];
            // Through bytes, so that nothing can live outside the canonical encoding.
            let config = bincode::config::standard();
            let saved = bincode::serde::encode_to_vec(&window[0].0, config).unwrap();
            let (mut again, _): (State, _) =
                bincode::serde::decode_from_slice(&saved, config).unwrap();
            for (_, inputs) in window {
                data.step(&mut again, *inputs);
            }
            assert_eq!((again.checksum(), &again), (state.checksum(), state));
            assert_ne!(before.checksum(), state.checksum());
        });
    }
}
