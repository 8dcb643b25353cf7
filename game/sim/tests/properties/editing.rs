//! What training mode and live reload do to a match: its data and its state change between steps.

use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Fx, Side, State};

use crate::generate::{RandomPlayer, TestRng, random_game_and_rules, shipped_game};

/// About one frame in this many is followed by an edit.
const EDIT_INTERVAL: usize = 40;
const FRAMES_PER_MATCH: usize = 10_000;

/// Calls one of the state's public setters, or swaps `data` for one of `games`.
fn edit(rng: &mut TestRng, games: &[MatchData], data: &mut MatchData, state: &mut State) {
    let side = Side::BOTH[rng.below(2)];
    match rng.below(5) {
        0 => data.set_health(state, side, rng.in_range(-1, 200_000)),
        1 if rng.below(2) == 0 => {
            data.set_gauge(state, side, rng.below(8), rng.below(70_000) as u16)
        }
        1 => data.set_meter(state, side, rng.in_range(-1, 200_000)),
        2 => {
            let corner = [None, Some(side)][rng.below(2)];
            data.place(state, Fx::from_num(rng.in_range(-10, 1000)), corner);
        }
        3 => data.options.practice = !data.options.practice,
        _ => {
            let new = games[rng.below(games.len())].clone();
            new.adapt(state, data);
            *data = new;
        }
    }
}

/// In a debug build this also shows that no edit makes one of the step's own assertions fail.
#[test]
fn edits_between_steps_leave_a_state_that_fits_its_data() {
    let games: Vec<MatchData> =
        (0..24).map(random_game_and_rules).chain((0..9).map(shipped_game)).collect();
    for seed in 0..100 {
        let mut rng = TestRng::new(seed);
        let mut data = games[rng.below(games.len())].clone();
        let mut state = data.start_without_intro(seed);
        let mut players = [seed, !seed].map(RandomPlayer::new);
        for _ in 0..FRAMES_PER_MATCH {
            if rng.below(EDIT_INTERVAL) == 0 {
                edit(&mut rng, &games, &mut data, &mut state);
            }
            let inputs = Side::BOTH.map(|side| players[side].input(&data, &state, side));
            data.step(&mut state, inputs);

            for side in Side::BOTH {
                let fighter = state.fighter(side);
                let is_held = matches!(state.fighter(side.other()).action, Action::Throwing(_));
                assert!((0..=data.fighters[side].health).contains(&fighter.health), "{seed}");
                assert!((0..=data.rules.meter.max).contains(&fighter.meter), "{seed}");
                assert!(fighter.action != Action::Thrown || is_held, "{seed}");
            }
        }
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "must be from 0 to")]
fn a_debug_build_catches_data_that_changed_without_adapting_the_state() {
    let mut data = shipped_game(0);
    let mut state = data.start_without_intro(0);
    std::sync::Arc::make_mut(&mut data.fighters[Side::P1]).health /= 2;
    data.step(&mut state, Default::default());
}
