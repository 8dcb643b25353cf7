//! The clock, the end of a round, the score and the next round.

use crate::data::{GaugeReset, Tables};
use crate::{
    Action, Event, EventKind, Events, Fighter, Freeze, Outcome, Round, RoundPhase, RoundResult,
    Side, State,
};

/// Where a step falls within the slow motion that follows a K.O.
pub(crate) struct SlowMotion {
    /// How many steps ago the fighters last moved. At 0 they move on this step.
    pub(crate) steps_since_move: u16,
    /// They move on one step in this many. At full speed it is 1.
    pub(crate) period: u16,
}

pub(crate) fn slow_motion(data: &Tables, round: &Round) -> SlowMotion {
    let rules = &data.rules.round;
    let start = u32::from(rules.ko_freeze);
    let end = start + u32::from(rules.ko_slow);
    if follows_ko(round) && (start..end).contains(&round.phase_frame) {
        let elapsed = (round.phase_frame - start) as u16;
        SlowMotion { steps_since_move: elapsed % rules.ko_slowdown, period: rules.ko_slowdown }
    } else {
        SlowMotion { steps_since_move: 0, period: 1 }
    }
}

/// Whether fighters and projectiles move on this step. A K.O. freezes them, and then slows them.
pub(super) fn fighters_move(data: &Tables, round: &Round) -> bool {
    let in_ko_freeze =
        follows_ko(round) && round.phase_frame < u32::from(data.rules.round.ko_freeze);
    !in_ko_freeze && slow_motion(data, round).steps_since_move == 0
}

fn follows_ko(round: &Round) -> bool {
    matches!(round.phase, RoundPhase::Settle(RoundResult { ko: true, .. }))
}

pub(super) fn advance(data: &Tables, state: &mut State, events: &mut Events) {
    let rules = &data.rules.round;
    let frame = state.frame;
    let phase_frame = state.round.phase_frame;
    let has_lasted = |frames: u16| phase_frame >= u32::from(frames);
    let mut announce = |kind| events.push(Event::of_round(kind, frame));
    match state.round.phase {
        RoundPhase::Intro => {
            if phase_frame == 1 {
                announce(EventKind::RoundStart { number: state.round.number });
            }
            if has_lasted(rules.intro) {
                state.start_fight();
                announce(EventKind::Fight);
            }
        }
        RoundPhase::Fight => {
            if !data.options.practice {
                state.round.clock = state.round.clock.saturating_sub(1);
                check_round_end(data, state, events);
            }
        }
        RoundPhase::Settle(result) => {
            if has_lasted(rules.settle) && state.fighters.iter().all(is_at_rest) {
                show_result(state, result);
                announce(EventKind::RoundEnd { outcome: result.outcome, perfect: result.perfect });
            }
        }
        RoundPhase::Result(_) if has_lasted(rules.result) => {
            if state.round.is_decided(data.options.rounds) {
                let outcome = Outcome::by_score(state.round.wins);
                state.round.enter(RoundPhase::Over(outcome));
                announce(EventKind::MatchEnd { outcome });
            } else {
                next_round(data, state);
            }
        }
        RoundPhase::Result(_) | RoundPhase::Over(_) => {}
    }
}

/// Stops play on a K.O. or when time is up. A K.O. on the last frame counts as a K.O.
fn check_round_end(data: &Tables, state: &mut State, events: &mut Events) {
    let health = state.fighters.each_ref().map(|fighter| fighter.health);
    let full_health = data.fighters.each_ref().map(|fighter_data| fighter_data.health);
    debug_assert!(
        Side::BOTH.into_iter().all(|side| (0..=full_health[side]).contains(&health[side])),
        "health {health:?} must be from 0 to {full_health:?}, or a K.O. or a perfect is missed"
    );
    let ko = health.contains(&0);
    if !ko && state.round.clock > 0 {
        return;
    }

    // The greater fraction of full health wins. Cross-multiplying compares them without rounding.
    let scores =
        Side::BOTH.map(|side| i64::from(health[side]) * i64::from(full_health[side.other()]));
    let outcome = Outcome::by_score(scores);
    let perfect = matches!(outcome, Outcome::Win(side) if health[side] == full_health[side]);
    state.round.enter(RoundPhase::Settle(RoundResult { outcome, ko, perfect }));
    state.freeze = Freeze::default();

    if !ko {
        events.push(Event::of_round(EventKind::TimeUp, state.frame));
        return;
    }
    for side in Side::BOTH {
        let fighter = &mut state.fighters[side];
        // The K.O. freeze takes the place of the last hit's hitstop.
        fighter.hitstop = 0;
        if fighter.health == 0 {
            events.push(fighter.event(EventKind::Ko, side.other(), state.frame));
        }
    }
}

fn is_at_rest(fighter: &Fighter) -> bool {
    matches!(fighter.action, Action::Stand | Action::Defeated)
}

/// Scores the round, and starts the fighters' win and lose poses.
fn show_result(state: &mut State, result: RoundResult) {
    state.round.enter(RoundPhase::Result(result));
    state.round.wins = state.round.wins_after(result);
    state.projectiles = Default::default();
    for side in Side::BOTH {
        let won = result.outcome == Outcome::Win(side);
        let fighter = &mut state.fighters[side];
        if fighter.action != Action::Defeated {
            fighter.begin_untimed(if won { Action::Win } else { Action::Lose });
        }
    }
}

/// Resets the fighters, except for their meter, the gauges that last all match, their random number generators and recent inputs.
fn next_round(data: &Tables, state: &mut State) {
    // The new fighter's generator is replaced by the old one, so its seed has no effect.
    const UNUSED_SEED: u64 = 0;
    state.round = Round::new(data, state.round.number + 1, state.round.wins);
    for side in Side::BOTH {
        let old = state.fighters[side].clone();
        let mut fresh = Fighter::new(data, side, UNUSED_SEED);
        for (index, gauge) in data.move_tables[side].gauges().iter().enumerate() {
            if gauge.resets == GaugeReset::Match {
                fresh.gauges[index] = old.gauges[index];
            }
        }
        state.fighters[side] =
            Fighter { meter: old.meter, rng: old.rng, input_buffer: old.input_buffer, ..fresh };
    }
}
