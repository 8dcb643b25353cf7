//! Planted cases of each figure, and whole matches against the result card's own count.

use hindsight_data::{parse_inputs, shipped};
use hindsight_play::replay::Mode;
use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Fx, Input, State};

use super::OpeningKind::*;
use super::*;

/// Long enough for any move to end after the last input.
const SETTLE_FRAMES: usize = 120;

/// Ember against Ember, `distance` apart. In both lists, 6 is toward the opponent.
fn planted_with(distance: i32, lists: [&str; 2], edit: fn(&MatchData, &mut State)) -> Figures {
    let library = shipped();
    let data = library.match_data(["ember"; 2], library.rules().options).unwrap();
    let mut start = data.start_without_intro(0);
    data.place(&mut start, Fx::from_num(distance), None);
    edit(&data, &mut start);
    let lists = lists.map(|list| parse_inputs(list).unwrap());
    let held = |frame: usize, side: Side| {
        lists[side].get(frame).copied().unwrap_or_default().facing(side.starting_facing())
    };
    let frames = lists[0].len().max(lists[1].len()) + SETTLE_FRAMES;
    let inputs = (0..frames).map(|frame| Side::BOTH.map(|side| held(frame, side))).collect();
    Figures::of(&MatchRecord::new(data, start, inputs))
}

fn planted(distance: i32, p1: &str, p2: &str) -> Figures {
    planted_with(distance, [p1, p2], |_, _| {})
}

fn kinds(side: &SideFigures) -> Vec<OpeningKind> {
    side.openings.iter().map(|opening| opening.kind).collect()
}

#[test]
fn a_combo_is_one_opening_and_a_later_hit_is_another() {
    let p1 = planted(0, "5L 5*7 5M 5*60 6*40 5L", "5").p1;
    assert_eq!(kinds(&p1), [Other, Other]);
    let [combo, jab] = [p1.openings[0], p1.openings[1]];
    assert_eq!([combo.hits, jab.hits], [2, 1]);
    assert!(combo.damage > jab.damage);
    assert_eq!(p1.damage_per_opening, (combo.damage + jab.damage) / 2);
}

#[test]
fn a_hit_is_a_counter_hit_before_the_opponents_move_and_a_punish_after_it() {
    assert_eq!(kinds(&planted(0, "5L", "5H").p1), [CounterHit]);
    let blocked_uppercut = planted(0, "4*20 5*40 5L 5*5 5L 5*5 5L", "6 2 3H");
    assert_eq!(kinds(&blocked_uppercut.p1).last(), Some(&Punish));
    assert!(blocked_uppercut.p1.blocks > 0);
}

#[test]
fn a_throw_either_lands_or_is_broken() {
    let landed = planted(0, "5LM", "5").p1;
    assert_eq!((kinds(&landed), landed.throws_landed, landed.throws_broken), (vec![Throw], 1, 0));
    let broken = planted(0, "5LM", "5*8 5LM");
    assert_eq!((broken.p1.throws_landed, broken.p1.throws_broken), (0, 1));
    assert_eq!((broken.p1.openings.len(), broken.p2.throws_broken), (0, 0));
}

#[test]
fn a_jump_at_the_opponent_is_a_jump_in_if_it_hits_and_an_anti_air_if_it_is_hit() {
    let jump = "9*4 5*24 5H";
    let unanswered = planted(220, jump, "5");
    assert_eq!(kinds(&unanswered.p1), [JumpIn]);
    assert_eq!((unanswered.p2.jumps_faced, unanswered.p2.anti_airs), (1, 0));
    let answered = planted(220, jump, "5*22 6 2 3H");
    assert_eq!(kinds(&answered.p2), [AntiAir]);
    assert_eq!((answered.p2.jumps_faced, answered.p2.anti_airs), (1, 1));
}

#[test]
fn a_jump_away_a_far_jump_and_an_uppercut_are_not_jumps_faced() {
    for (distance, inputs) in [(0, "7*4"), (500, "8*4"), (0, "6 2 3H")] {
        assert_eq!(planted(distance, inputs, "1*60").p2.jumps_faced, 0, "{inputs}");
    }
}

#[test]
fn a_blocked_special_is_chip_damage_and_a_parried_one_is_nothing() {
    let blocked = planted(0, "2 3 6L", "1*60");
    assert_eq!((blocked.p2.blocks, blocked.p1.openings.len()), (1, 0));
    assert!(blocked.p1.chip_damage > 0 && blocked.p1.chip_damage == blocked.p1.damage);
    let parried = planted(0, "5*2 5L", "5MH");
    assert_eq!((parried.p2.parries, parried.p2.blocks, parried.p1.damage), (1, 0, 0));
}

#[test]
fn meter_is_spent_by_an_enhanced_special_and_left_unspent_by_the_loser() {
    let figures = planted_with(0, ["2 3 6LM", "5"], |data, state| {
        data.set_meter(state, Side::P1, data.system.stock);
        data.set_meter(state, Side::P2, 700);
        data.set_health(state, Side::P2, 1);
    });
    assert_eq!((figures.p1.meter_spent, figures.p1.damage), (figures.stock, 1));
    assert_eq!((figures.p1.meter_unspent, figures.p2.meter_unspent), (vec![], vec![700]));
    assert!(figures.p2.meter_gained > 0, "the last hit gave meter that could not be used");
    assert_eq!(figures.rounds[0].winner, Some(Outcome::Win(Side::P1)));
}

#[test]
fn a_round_that_is_cut_short_has_no_winner_in_the_json() {
    let figures = planted(0, "5L", "5");
    let json = serde_json::to_value(&figures).unwrap();
    assert!(json["rounds"][0]["winner"].is_null());
    assert_eq!(json["p1"]["openings"][0]["kind"], "other");
    let left = figures.p2.full_health - figures.p1.damage;
    assert_eq!(json["rounds"][0]["health"][1]["health"][1], left);
}

#[test]
fn whole_matches_agree_with_the_result_card() {
    let library = shipped();
    for (seed, pair) in (0..).zip(library.fighters().windows(2)) {
        let fighters = [pair[0].id.clone(), pair[1].id.clone()];
        let mut setup = MatchSetup::new(Mode::Cpu, fighters, "".into(), library.rules().options);
        setup.seed = seed;
        let cpus = Side::BOTH.map(|side| Some(Cpu::new(Level::Easy, side, seed)));
        let mut local = LocalMatch::new(setup.start(&library, None).unwrap(), cpus);
        while local.game().outcome().is_none() {
            local.tick(|_| Input::NEUTRAL);
        }
        let game = local.game();
        let (start, inputs) = game.confirmed_inputs();
        let record = MatchRecord::new(game.match_data().clone(), start.clone(), inputs.to_vec());
        let figures = Figures::of(&record);
        for side in Side::BOTH {
            let (counted, stats) = (figures.side(side), &game.stats().sides[side]);
            assert_eq!(counted.damage as u32, stats.damage);
            assert_eq!(counted.parries, stats.parries);
            let of_openings: i32 = counted.openings.iter().map(|opening| opening.damage).sum();
            assert_eq!(of_openings + counted.chip_damage, counted.damage);
            assert!(counted.anti_airs <= counted.jumps_faced);
            let won =
                figures.rounds.iter().filter(|round| round.winner == Some(Outcome::Win(side)));
            assert_eq!(won.count(), stats.won_rounds.len());
            let health_lost = |round: &RoundFigures| {
                round.health[0].health[side.other()]
                    - round.health.last().unwrap().health[side.other()]
            };
            assert_eq!(figures.rounds.iter().map(health_lost).sum::<i32>(), counted.damage);
        }
    }
}
