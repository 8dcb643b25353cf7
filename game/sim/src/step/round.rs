//! The clock, the end of a round, the score and the next round.

use crate::data::GameData;
use crate::{
    Action, Event, EventKind, Events, Fighter, Freeze, Outcome, Round, RoundPhase, RoundResult,
    Side, State,
};

/// How many steps ago the world last moved, and how many lie between its moves.
pub(crate) fn pace(data: &GameData, round: &Round) -> (u16, u16) {
    let rules = &data.rules.round;
    let slow = u32::from(rules.ko_freeze)..u32::from(rules.ko_freeze + rules.ko_slow);
    match round.phase {
        RoundPhase::Settle(RoundResult { ko: true, .. }) if slow.contains(&round.phase_frame) => {
            ((round.phase_frame - slow.start) as u16 % rules.ko_slowdown, rules.ko_slowdown)
        }
        _ => (0, 1),
    }
}

/// Whether bodies move on this step: a K.O. holds them still, and then lets them move slowly.
pub(super) fn world_moves(data: &GameData, round: &Round) -> bool {
    let held = matches!(round.phase, RoundPhase::Settle(RoundResult { ko: true, .. }))
        && round.phase_frame < u32::from(data.rules.round.ko_freeze);
    !held && pace(data, round).0 == 0
}

pub(super) fn advance(data: &GameData, state: &mut State, events: &mut Events) {
    let (rules, frame) = (&data.rules.round, state.frame);
    let waited = |frames: u16| state.round.phase_frame >= u32::from(frames);
    let mut announce = |kind| events.push(Event::of_round(kind, frame));
    match state.round.phase {
        RoundPhase::Intro => {
            if state.round.phase_frame == 1 {
                announce(EventKind::RoundStart { number: state.round.number });
            }
            if waited(rules.intro) {
                state.start_play();
                announce(EventKind::Fight);
            }
        }
        RoundPhase::Fight => judge(data, state, events),
        RoundPhase::Settle(ending)
            if waited(rules.settle) && state.fighters.iter().all(is_at_rest) =>
        {
            show_result(state, ending);
            announce(EventKind::RoundEnd { outcome: ending.outcome, perfect: ending.perfect });
        }
        RoundPhase::Result(_) if waited(rules.result) => {
            if state.round.wins.iter().any(|&wins| wins >= data.options.rounds) {
                let outcome = Outcome::by_score(state.round.wins);
                state.round.enter(RoundPhase::Over(outcome));
                announce(EventKind::MatchEnd { outcome });
            } else {
                next_round(data, state);
            }
        }
        _ => {}
    }
}

/// Runs the clock, and stops play on a K.O. or at time. A K.O. on the last frame is a K.O.
fn judge(data: &GameData, state: &mut State, events: &mut Events) {
    if data.options.practice {
        return;
    }
    state.round.clock = state.round.clock.saturating_sub(1);
    let ko = state.fighters.iter().any(|fighter| fighter.health == 0);
    if !ko && state.round.clock > 0 {
        return;
    }
    let full = data.fighters.each_ref().map(|own| own.health);
    // Shares of health, cross-multiplied so that nothing is rounded.
    let shares = Side::BOTH
        .map(|side| i64::from(state.fighters[side].health) * i64::from(full[side.other()]));
    let outcome = Outcome::by_score(shares);
    let perfect =
        matches!(outcome, Outcome::Win(side) if state.fighters[side].health == full[side]);
    state.round.enter(RoundPhase::Settle(RoundResult { outcome, ko, perfect }));
    state.freeze = Freeze::default();

    if !ko {
        return events.push(Event::of_round(EventKind::TimeUp, state.frame));
    }
    for side in Side::BOTH {
        let fighter = &mut state.fighters[side];
        // The K.O.'s own freeze takes the place of the last hit's.
        fighter.hitstop = 0;
        if fighter.health == 0 {
            events.push(fighter.event(EventKind::Ko, side.other(), state.frame));
        }
    }
}

fn is_at_rest(fighter: &Fighter) -> bool {
    matches!(fighter.action, Action::Stand | Action::Defeated)
}

fn show_result(state: &mut State, ending: RoundResult) {
    state.round.enter(RoundPhase::Result(ending));
    state.shots = [None; 2];
    for side in Side::BOTH {
        if ending.outcome != Outcome::Win(side.other()) {
            state.round.wins[side] += 1;
        }
        let fighter = &mut state.fighters[side];
        if fighter.action != Action::Defeated {
            let won = ending.outcome == Outcome::Win(side);
            fighter.begin(if won { Action::Win } else { Action::Lose }, 0);
        }
    }
}

fn next_round(data: &GameData, state: &mut State) {
    state.round = Round::new(data, state.round.number + 1, state.round.wins);
    for side in Side::BOTH {
        let old = state.fighters[side].clone();
        let fresh = State::starting_fighter(data, side, 0);
        state.fighters[side] =
            Fighter { meter: old.meter, luck: old.luck, controls: old.controls, ..fresh };
    }
}
