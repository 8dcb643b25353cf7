//! Plays a move for its designer: after the move that it follows, and against a dummy that may block.

use hindsight_sim::data::{Conditions, MatchData, MoveId, StartStates};
use hindsight_sim::{Action, Event, EventKind, Input, Side, State};

use super::occasion::{ANSWER_FRAMES, FIRST_PRESS};
use super::{Demonstration, MAX_FRAMES, Spacing, best_at, best_of, perform};
use crate::harness::{self, ATTACKER, DEFENDER, PRESS};

/// What a move did to the dummy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It did this much damage.
    Hit(i32),
    /// It was blocked, and did not hit.
    Blocked,
    /// It touched nothing.
    Untouched,
    /// The move before it did not allow it.
    NotStarted,
}

impl Demonstration {
    /// As [`Demonstration::in_match`], but a follow-up comes after the move that it follows. With
    /// `blocks`, the dummy blocks all that it can.
    pub fn on_dummy(
        data: &MatchData,
        side: Side,
        id: MoveId,
        blocks: bool,
    ) -> (Demonstration, Outcome) {
        let mirror = harness::mirror_match(data, side);
        // One that needs the other kind of contact is still pressed, and is seen not to start.
        let shown = as_follow_up(&mirror, id, blocks)
            .or_else(|| as_follow_up(&mirror, id, !blocks))
            .unwrap_or_else(|| Demonstration::in_match(data, side, id, Spacing::InRange));
        play(shown, id, blocks)
    }
}

/// `None` unless the move `id` starts only after another, and does so in a try.
fn as_follow_up(data: &MatchData, id: MoveId, blocks: bool) -> Option<Demonstration> {
    let table = &data.move_tables[ATTACKER];
    if table[id].conditions.states != StartStates::NONE {
        return None;
    }
    let mut conditions = Conditions::default();
    conditions.states = StartStates::NONE;
    let mut earlier =
        data.fighters[ATTACKER].each_move().map(|(earlier, _)| earlier).filter(|&earlier| {
            earlier != id && table[earlier].cancels.iter().any(|rule| rule.into.contains(id))
        });
    earlier.find_map(|earlier| {
        let alone = harness::with_only_command(data.clone(), earlier);
        let mut both = data.clone();
        let commands =
            [(FIRST_PRESS, earlier, Conditions::default()), (PRESS, id, conditions.clone())];
        harness::set_commands(&mut both, ATTACKER, &commands);
        best_of(data, Spacing::InRange, |distance| {
            follow(&both, best_at(&alone, earlier, distance).start, id, blocks)
        })
    })
}

/// Does the earlier move from `start`, and presses the follow-up `id` as soon as that starts it. The
/// dummy's blocking is left out of the inputs.
fn follow(data: &MatchData, start: State, id: MoveId, blocks: bool) -> Option<Demonstration> {
    let guard =
        |state: &State, press| if blocks { block(data, state, press) } else { Input::NEUTRAL };
    let mut inputs = Vec::new();
    let mut state = start.clone();
    for frame in 0..ANSWER_FRAMES {
        let press = if frame == 0 { FIRST_PRESS } else { Input::NEUTRAL };
        inputs.push([press, Input::NEUTRAL]);
        let held = [press, guard(&state, press)];
        data.step(&mut state, held);
        let mut pressed = state.clone();
        data.step(&mut pressed, [PRESS, guard(&state, PRESS)]);
        if pressed.fighter(ATTACKER).action == Action::Move(id) {
            // Counting both moves' damage prefers a distance at which both touch.
            let first_damage = start.fighter(DEFENDER).health - state.fighter(DEFENDER).health;
            let answer = perform(data, state);
            inputs.extend(&answer.inputs);
            let damage = first_damage + answer.damage;
            return Some(Demonstration { start, inputs, damage, ..answer });
        }
    }
    None
}

/// What the dummy holds so as not to be hit on the next frame. It waits until then, since holding back
/// sooner would walk it out of range, and crouching would duck a high attack.
fn block(data: &MatchData, state: &State, attack: Input) -> Input {
    let back = Input::LEFT.facing(state.fighter(DEFENDER).toward);
    let is_safe = |&held: &Input| {
        let events = data.step(&mut state.clone(), [attack, held]);
        let is_hit = |event: &Event| matches!(event.kind, EventKind::Hit { .. });
        !events.iter().any(|event| event.by == Some(ATTACKER) && is_hit(event))
    };
    [Input::NEUTRAL, back, back | Input::DOWN].into_iter().find(is_safe).unwrap_or(Input::NEUTRAL)
}

/// Runs `shown` again, for as long as it now takes, and sees what comes of the move `id`.
fn play(mut shown: Demonstration, id: MoveId, blocks: bool) -> (Demonstration, Outcome) {
    let mut state = shown.start.clone();
    let (mut has_started, mut was_blocked, mut damage) = (false, false, None);
    for frame in 0..MAX_FRAMES {
        if frame == shown.inputs.len() {
            if !matches!(state.fighter(ATTACKER).action, Action::Move(_)) {
                break;
            }
            shown.inputs.push([Input::NEUTRAL; 2]);
        }
        let inputs = &mut shown.inputs[frame];
        if blocks && inputs[DEFENDER] == Input::NEUTRAL {
            inputs[DEFENDER] = block(&shown.data, &state, inputs[ATTACKER]);
        }
        let events = shown.data.step(&mut state, *inputs);
        // A move of one frame may be over by the end of its first step, so its press counts too.
        has_started |= state.fighter(ATTACKER).action == Action::Move(id)
            || (frame == 0 && inputs[ATTACKER] == PRESS);
        for event in events.iter().filter(|event| has_started && event.by == Some(ATTACKER)) {
            match event.kind {
                EventKind::Hit { damage: dealt, .. } | EventKind::Slam { damage: dealt } => {
                    *damage.get_or_insert(0) += dealt;
                }
                EventKind::Block { .. } => was_blocked = true,
                _ => {}
            }
        }
    }
    shown.damage = damage.unwrap_or(0);
    let outcome = match damage {
        _ if !has_started => Outcome::NotStarted,
        Some(damage) => Outcome::Hit(damage),
        None if was_blocked => Outcome::Blocked,
        None => Outcome::Untouched,
    };
    (shown, outcome)
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;

    use super::*;

    fn outcomes(fighter: &str, id: &str) -> [Outcome; 2] {
        let library = shipped();
        let fighter = library.fighter(fighter).unwrap();
        let data = harness::match_data(&library, [fighter; 2]);
        let id = fighter.find_move(id).unwrap();
        [false, true].map(|blocks| Demonstration::on_dummy(&data, ATTACKER, id, blocks).1)
    }

    #[test]
    fn the_dummy_blocks_lows_overheads_jump_ins_projectiles_and_follow_ups() {
        for id in ["crouch_medium", "overhead", "jump_heavy", "fireball_m", "flare_knee"] {
            assert!(matches!(outcomes("ember", id), [Outcome::Hit(1..), Outcome::Blocked]), "{id}");
        }
        // It would pass over a crouch.
        assert_eq!(outcomes("ember", "rising_elbow")[1], Outcome::Blocked);
        assert_eq!(outcomes("ember", "throw_forward"), [Outcome::Hit(1200); 2]);
    }

    #[test]
    fn a_follow_up_that_needs_a_hit_does_not_start_on_block() {
        assert!(matches!(
            outcomes("ember", "falling_star"),
            [Outcome::Hit(_), Outcome::NotStarted]
        ));
    }

    #[test]
    fn one_that_needs_a_block_starts_only_then() {
        assert_eq!(outcomes("basalt", "scree"), [Outcome::NotStarted, Outcome::Blocked]);
    }

    #[test]
    fn every_shipped_follow_up_is_shown_after_its_move() {
        let library = shipped();
        for (fighter, table) in library.roster() {
            let data = harness::match_data(&library, [fighter; 2]);
            for (id, listed) in fighter.each_move() {
                if table[id].conditions.states == StartStates::NONE && !listed.input.is_empty() {
                    let is_shown = |blocks| as_follow_up(&data, id, blocks).is_some();
                    assert!(is_shown(false) || is_shown(true), "{} {}", fighter.id, listed.id);
                }
            }
        }
    }
}
