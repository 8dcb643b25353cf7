//! A case of each kind, made on purpose, and the cases beside it that are no finding.

use hindsight_data::{Files, Library, parse_inputs, shipped};
use hindsight_review::FindingKind::*;
use hindsight_review::{
    Finding, FindingKind, MatchRecord, REACTION_FRAMES, findings, turning_points,
};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, CounterState, Event, EventKind, Facing, Fx, Input, Side, State};

use crate::check::check_all;

/// Long enough for any move to end after the last input.
const SETTLE_FRAMES: usize = 150;

/// In both lists, 6 is toward the opponent.
fn record_of(data: MatchData, start: State, lists: [Vec<Input>; 2]) -> MatchRecord {
    let held = |frame: usize, side: Side| {
        lists[side].get(frame).copied().unwrap_or_default().facing(side.starting_facing())
    };
    let frames = lists[0].len().max(lists[1].len()) + SETTLE_FRAMES;
    let inputs = (0..frames).map(|frame| Side::BOTH.map(|side| held(frame, side))).collect();
    MatchRecord::new(data, start, inputs)
}

fn standing(library: &Library, ids: [&str; 2], distance: i32) -> (MatchData, State) {
    let data = library.match_data(ids, library.rules().options).unwrap();
    let mut start = data.start_without_intro(0);
    data.place(&mut start, Fx::from_num(distance), None);
    (data, start)
}

fn lists(p1: &str, p2: &str) -> [Vec<Input>; 2] {
    [p1, p2].map(|list| parse_inputs(list).unwrap())
}

/// Ember against Ember.
pub(crate) fn planted(distance: i32, p1: &str, p2: &str) -> MatchRecord {
    let (data, start) = standing(&shipped(), ["ember"; 2], distance);
    record_of(data, start, lists(p1, p2))
}

/// P1's findings, each of which has been held to its sentence.
pub(crate) fn of_p1(record: &MatchRecord) -> Vec<Finding> {
    let mut found = findings(record, &|| true);
    check_all(record, &found);
    found.retain(|finding| finding.by == Side::P1);
    found
}

fn kinds(record: &MatchRecord) -> Vec<FindingKind> {
    of_p1(record).iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_blocked_uppercut_that_goes_unpunished_is_found() {
    let found = of_p1(&planted(0, "1*120", "6 2 3H"));
    let [punish] = &found[..] else { panic!("{found:?}") };
    assert_eq!(punish.kind, MissedPunish);
    assert!(punish.text("You").starts_with("You blocked Rising Flame H, and could have punished"));
    assert!(punish.moves.len() > 1, "there is time for a combo");
    assert_eq!(punish.stake, punish.damage);
}

#[test]
fn a_punish_that_was_made_is_no_missed_punish() {
    let record = planted(0, "1*30 5*26 5H", "6 2 3H");
    assert!(
        record.state_after(120).fighter(Side::P2).health < record.start.fighter(Side::P2).health
    );
    assert!(!kinds(&record).contains(&MissedPunish));
}

#[test]
fn a_jab_where_there_was_time_for_a_combo_is_a_weak_punish() {
    let found = of_p1(&planted(0, "1*30 5*26 5L", "6 2 3H"));
    assert_eq!(found[0].kind, WeakPunish);
    assert!(found[0].text("You").ends_with("instead of 300."));
}

#[test]
fn a_parried_move_and_a_missed_parry_can_be_punished() {
    let found = of_p1(&planted(0, "5*2 5MH", "6 2 3H"));
    assert!(found[0].text("You").starts_with("You parried Rising Flame H"));
    assert!(of_p1(&planted(0, "5", "5MH"))[0].text("You").contains("the missed Parry"));
}

#[test]
fn a_combo_that_is_burst_was_not_dropped() {
    assert_eq!(kinds(&planted(0, "5M 5*14 5H 5*20 6S", "5*24 5LMH")), []);
}

#[test]
fn a_move_that_was_punished_is_found() {
    let found = of_p1(&planted(0, "6 2 3H", "1*56 5H"));
    assert_eq!(found[0].kind, UnsafeMove);
    assert!(found[0].text("You").starts_with("You got punished for Rising Flame H"));
}

#[test]
fn being_hit_by_quick_attacks_is_found_only_as_a_habit() {
    let jabs = |count| "6*40 5L 5*40 ".repeat(count);
    let presses = "5*39 5H 5*41 ".repeat(3);
    assert_eq!(kinds(&planted(0, "5", &jabs(2))), []);
    assert_eq!(kinds(&planted(0, "5", &jabs(3))), [OpenGuard; 3]);
    assert_eq!(kinds(&planted(0, &presses, &jabs(3))), [CounterHit; 3]);
    assert_eq!(kinds(&planted(0, "1*320 5", &jabs(7))), [], "most were blocked");
    let fireballs_and_a_jab = format!("{} 6*150 5L", "2 3 6L 5*120 ".repeat(2));
    assert_eq!(kinds(&planted(400, "5", &fireballs_and_a_jab)), [MissedBlock; 2]);
}

#[test]
fn a_hit_on_the_frame_of_getting_up_could_have_been_blocked() {
    let is_hit_getting_up = |record: &MatchRecord| {
        let mut state = record.start.clone();
        record.inputs.iter().any(|&inputs| {
            let was_getting_up = state.fighter(Side::P1).action == Action::WakeUp;
            record.data.step(&mut state, inputs);
            was_getting_up && matches!(state.fighter(Side::P1).action, Action::Hitstun(_))
        })
    };
    let sweep_and_kick = |wait| format!("6*60 2H 6*{wait} 5H 5*60 ").repeat(2);
    let mut records = (40..100).map(|wait| planted(0, "5", &sweep_and_kick(wait)));
    assert_eq!(kinds(&records.find(is_hit_getting_up).unwrap()), [OpenGuard; 4]);
}

#[test]
fn being_thrown_is_found_only_as_a_habit() {
    let throws = |count| "6*60 5LM 5*120 ".repeat(count);
    assert_eq!(kinds(&planted(0, "1*500", &throws(2))), []);
    let found = of_p1(&planted(0, "1*500", &throws(3)));
    assert_eq!(found.len(), 3);
    assert!(found[0].text("You").starts_with("You could have broken Collar Slam"));
}

#[test]
fn a_hit_costs_no_more_than_the_health_that_was_left() {
    let (data, mut start) = standing(&shipped(), ["ember"; 2], 400);
    data.set_health(&mut start, Side::P1, 550);
    let found = of_p1(&record_of(data, start, lists("5", "2 3 6L")));
    assert!(found[0].text("You").ends_with("It cost 550 health, and the round."));
}

#[test]
fn the_strengths_of_one_special_are_one_mistake() {
    let record = planted(400, "5", "2 3 6L 5*120 2 3 6M 5*120");
    let [mistake] = &turning_points(&of_p1(&record), None)[..] else { panic!() };
    assert_eq!((mistake.kind, mistake.times), (MissedBlock, 2));
}

#[test]
fn a_miss_is_found_only_if_there_is_time_to_see_it_and_reach_it() {
    assert_eq!(kinds(&planted(230, "5", "6 2 3H")), [MissedWhiffPunish]);
    assert_eq!(kinds(&planted(600, "5", "6 2 3H")), []);
    assert_eq!(kinds(&planted(230, "5", "5H")), []);
}

#[test]
fn a_link_that_was_pressed_too_late_is_a_dropped_combo() {
    let found = of_p1(&planted(0, "5M 5*33 2M", "5*10 1*80"));
    assert_eq!(found[0].kind, DroppedCombo);
    assert!(found[0].text("You").starts_with("You hit with Straight, and could have gone on"));
}

#[test]
fn a_lone_hit_is_a_dropped_combo_only_if_there_is_time_to_see_it() {
    assert_eq!(kinds(&planted(0, "5M", "5")), [DroppedCombo]);
    // A jab can be cancelled, but only by a player who has not waited to see it hit.
    assert_eq!(kinds(&planted(0, "5L", "5")), []);
    assert_eq!(kinds(&planted(0, "5L 5*22 5H", "5*10 1*80"))[0], DroppedCombo);
}

#[test]
fn a_gap_in_a_string_is_found_and_a_string_without_one_is_not() {
    let found = of_p1(&planted(0, "1*120", "5M 5*31 5H"));
    let gap = found.iter().find(|finding| finding.kind == MissedGap).unwrap();
    assert!(gap.text("You").contains("in the gap between Straight and Roundhouse"));
    assert!(!kinds(&planted(0, "1*120", "5M 5*12 5H")).contains(&MissedGap));
}

#[test]
fn a_jump_in_is_found_with_the_damage_that_it_did_at_stake_too() {
    let record = planted(220, "5", "9*4 5*24 5H");
    let found = of_p1(&record);
    let [anti_air] = &found[..] else { panic!("{found:?}") };
    assert_eq!(anti_air.kind, MissedAntiAir);
    let health = |state: &State| state.fighter(Side::P1).health;
    let taken = health(&record.start) - health(&record.state_after(100));
    assert!(taken > 0);
    assert_eq!(anti_air.stake, anti_air.damage + taken);
    assert_eq!(kinds(&planted(220, "5", "7*4")), []);
}

#[test]
fn a_slow_attack_could_have_been_blocked_and_a_quick_one_could_not() {
    let found = of_p1(&planted(400, "5", "2 3 6L"));
    assert_eq!(found[0].kind, MissedBlock);
    assert!(found[0].text("You").starts_with("You had time to block Cinder Shot L"));
    assert_eq!(kinds(&planted(0, "5", "5H")), []);
}

#[test]
fn a_punish_that_would_have_won_a_lost_round_is_a_missed_finish() {
    let with_ending = |p2: &str| {
        let (data, mut start) = standing(&shipped(), ["ember"; 2], 0);
        data.set_health(&mut start, Side::P1, 700);
        data.set_health(&mut start, Side::P2, 1000);
        record_of(data, start, lists("1*120", p2))
    };
    let found = of_p1(&with_ending("6 2 3H 5*120 6*60 5H"));
    assert_eq!(found[0].kind, MissedFinish);
    assert!(found[0].text("You").ends_with("for a K.O. in round 1."));
    assert_eq!(kinds(&with_ending("6 2 3H")), [MissedPunish]);
}

#[test]
fn a_player_who_used_no_motions_is_shown_none() {
    let has_motion = |finding: &Finding| {
        finding.moves.iter().any(|m| m.command.contains("23") || m.command.contains("21"))
    };
    let three_fireballs = "2 3 6L 5*80 ".repeat(3);
    let blocked_uppercut = |before: &str| {
        let p2 = "1*250 6*90 5*20 6 2 3H";
        let found = of_p1(&planted(0, &format!("{before} 5*110 1*120"), p2));
        found.into_iter().find(|finding| finding.kind == MissedPunish).unwrap()
    };
    assert!(!has_motion(&blocked_uppercut("5*249")));
    assert!(has_motion(&blocked_uppercut(&three_fireballs)));
}

/// Each ground move of each fighter is blocked by each fighter. Whether it is safe is measured here
/// from when the two are free, and not from the review's own rules.
#[test]
fn a_safe_move_is_never_called_punishable_and_a_plainly_unsafe_one_always_is() {
    let library = shipped();
    let mut safe_moves = 0;
    let mut punished_moves = 0;
    for blocker in library.fighters() {
        for attacker in library.fighters() {
            let (data, mut start) = standing(&library, [&blocker.id, &attacker.id], 0);
            Side::BOTH.into_iter().for_each(|side| data.set_meter(&mut start, side, i32::MAX));
            let attacks = blocker.moves.iter().filter(|listed| listed.attacks().next().is_some());
            let fastest = attacks.map(|listed| u32::from(listed.startup)).min().unwrap();
            for command in data.move_tables[Side::P2].commands() {
                let mut attack = vec![Input::DOWN | Input::LEFT; 50];
                attack.extend(hindsight_data::command_inputs(command));
                let guard = vec![Input::DOWN | Input::LEFT; 200];
                let record = record_of(data.clone(), start.clone(), [guard, attack]);
                let Some(lead) = blockers_lead(&record) else { continue };
                let is_called_punishable = kinds(&record).contains(&MissedPunish);
                punished_moves += u32::from(is_called_punishable);
                let id = &attacker[command.starts].id;
                let case = format!("{}'s {id} against {}", attacker.id, blocker.id);
                if lead < i64::from(fastest) {
                    safe_moves += 1;
                    assert!(!is_called_punishable, "{case}");
                } else if !is_called_punishable {
                    assert!(!is_punished_by_one_button(&record), "{case}");
                }
            }
        }
    }
    assert!(safe_moves > 100 && punished_moves > 100, "{safe_moves}, {punished_moves}");
}

/// Tries each of P1's plain buttons on every frame after the last block and a reaction. One must
/// punish for 300 or more, on five frames in a row.
fn is_punished_by_one_button(record: &MatchRecord) -> bool {
    let mut state = record.start.clone();
    let events = record.inputs.iter().flat_map(|&inputs| record.data.step(&mut state, inputs));
    let block =
        events.filter(|event| matches!(event.kind, EventKind::Block { .. })).last().unwrap();
    let start = record.state_after(block.frame.max(block.began + REACTION_FRAMES));
    let punishes = |held: Input, wait: usize| {
        let mut state = start.clone();
        (0..wait + 40).any(|frame| {
            let own = if frame == wait { held } else { Input::DOWN | Input::LEFT };
            let events =
                record.data.step(&mut state, [own, Input::DOWN | Input::LEFT.facing(Facing::Left)]);
            let is_punish = |event: &Event| {
                matches!(event.kind, EventKind::Hit { timing: CounterState::Punish, damage: 300.. })
            };
            events.iter().any(is_punish)
        })
    };
    parse_inputs("5L 5M 5H 2L 2M 2H").unwrap().into_iter().any(|held| {
        let tries: Vec<bool> = (0..50).map(|wait| punishes(held, wait)).collect();
        tries.windows(5).any(|run| run.iter().all(|&punishes| punishes))
    })
}

/// How many frames sooner P1 is free than P2, after P1's last block.
fn blockers_lead(record: &MatchRecord) -> Option<i64> {
    let mut state = record.start.clone();
    let mut has_blocked = false;
    let mut last_busy = [0; 2];
    for &inputs in &record.inputs {
        let events = record.data.step(&mut state, inputs);
        has_blocked |= events.iter().any(|event| matches!(event.kind, EventKind::Block { .. }));
        for side in Side::BOTH {
            let action = state.fighter(side).action;
            if !action.is_free() && action != (Action::Land { can_block: true }) {
                last_busy[side] = i64::from(state.frame());
            }
        }
    }
    has_blocked.then_some(last_busy[Side::P2] - last_busy[Side::P1])
}

#[test]
fn a_modded_fighter_is_reviewed_from_its_own_data() {
    let library = shipped();
    let moves = library.files().get("fighters/ember/moves.toml").unwrap().text();
    let slow_jab = moves
        .replacen("name = \"Ember\"", "name = \"Slowpoke\"", 1)
        .replacen("name = \"Jab\"", "name = \"Lazy Jab\"", 1)
        .replacen("recovery = 7", "recovery = 40", 1);
    let added = Files::from_texts([("fighters/slowpoke/moves.toml", slow_jab.as_str())]);
    let modded = Library::load(library.files().overlaid(&added)).unwrap();
    let blocked_jab = |id| {
        let (data, start) = standing(&modded, ["slowpoke", id], 0);
        of_p1(&record_of(data, start, lists("1*60", "5L")))
    };
    assert!(blocked_jab("slowpoke")[0].text("You").starts_with("You blocked Lazy Jab, and could"));
    assert_eq!(blocked_jab("ember"), []);
}

#[test]
fn a_record_that_stops_anywhere_is_reviewed() {
    let whole = planted(220, "5*70 1*80 5M", "9*4 5*24 5H 5*50 6 2 3H");
    for length in 0..whole.inputs.len() {
        let inputs = whole.inputs[..length].to_vec();
        let record = MatchRecord::new(whole.data.clone(), whole.start.clone(), inputs);
        assert!(of_p1(&record).iter().all(|finding| finding.frame <= record.last_frame()));
    }
}
