//! Each move of the cookbook does what its comment says. Between them they use every key that
//! says when a move starts, what it turns into, and what else it does.

use std::sync::LazyLock;

use hindsight_data::Library;
use hindsight_sim::{Action, Fx, Reaction};

use crate::setup::*;

const COOKBOOK: &str = include_str!("../../../../docs/cookbook/fighters/cook/moves.toml");

fn cooks(distance: i32) -> Setup {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| library_with_system(COOKBOOK));
    Setup::new(&LIBRARY, distance)
}

fn near(p1: &str, p2: &str) -> Run {
    cooks(0).play(p1, p2)
}

fn far(p1: &str) -> Run {
    cooks(500).play(p1, "")
}

#[test]
fn a_chain_goes_only_to_a_later_button_and_only_from_a_move_that_chains() {
    assert_eq!(near("2L 5*8 5M 5*14 5H 5*30", "").longest_combo(), 3);
    assert_eq!(near("5M 5*10 5L 5*8", "").moves(P1), ["close_poke"]);
    assert_eq!(cooks(150).play("5M 5*12 5H 5*10", "").moves(P1), ["far_poke"]);
}

#[test]
fn a_fighter_can_do_without_a_shared_move() {
    let moves_after_knockdown = |held| near("6 2 3H 5*120", held).moves(P2).len();
    assert_eq!(["5*15 4*100", "5*15 2*100"].map(moves_after_knockdown), [1, 0]);
}

#[test]
fn distance_picks_between_two_moves_with_one_input() {
    assert_eq!(cooks(89).play("5M", "").doing(P1), "close_poke");
    assert_eq!(cooks(90).play("5M", "").doing(P1), "far_poke");
}

#[test]
fn a_miss_can_take_longer_to_recover_from() {
    assert_eq!(far("5M 5*60").frames_of(P1, "far_poke").len(), 26 + 6);
    assert_eq!(cooks(150).play("5M 5*60", "").frames_of(P1, "far_poke").len(), 26 + 11);
}

#[test]
fn a_hit_can_stand_a_crouching_victim_up() {
    assert_ne!(near("5M 5*6", "2*7").end(P2).action, Action::Hitstun(Reaction::Crouch));
    assert_eq!(near("5L 5*6", "2*7").end(P2).action, Action::Hitstun(Reaction::Crouch));
}

#[test]
fn a_follow_up_starts_only_after_its_move_has_gone_as_it_asks() {
    assert_eq!(near("5L 5*8 5L 5*10", "").moves(P1), ["jab", "one_two"]);
    assert_eq!(near("5L 5*8 5L 5*10", "1*20").moves(P1), ["jab", "one_two"]);
    assert_eq!(far("5L 5*8 5L 5*10").moves(P1), ["jab", "jab"]);
}

#[test]
fn the_parts_of_a_rekka_share_an_input() {
    let rekka = "2 3 6M 5*14 2 3 6M 5*16 2 3 6M 5*12";
    assert_eq!(near(rekka, "").moves(P1), ["first_cut", "second_cut", "last_cut"]);
    assert_eq!(near(rekka, "1*60").moves(P1), ["first_cut", "second_cut"]);
    assert_eq!(far(rekka).moves(P1), ["first_cut", "second_cut"]);
}

#[test]
fn a_stance_has_its_own_moves_for_as_long_as_they_say() {
    assert_eq!(far("2 5 2M 5*30 5H").moves(P1), ["simmer", "ladle"]);
    assert_eq!(far("2 5 2M 5*70 5H 5*5").moves(P1), ["simmer", "swing"]);
    assert_eq!(far("2 5 2M 5*30 5L 5*5").moves(P1), ["simmer"]);
}

#[test]
fn how_long_a_button_is_held_picks_a_level_of_charge() {
    let damage = |inputs| near(inputs, "").damage_taken()[P2];
    assert_eq!(["5H*11 5*60", "5H*25 5*60", "5H*70"].map(damage), [800, 1000, 1400]);
}

#[test]
fn a_crumple_ends_in_a_knockdown() {
    let run = near("5H*120", "");
    assert_eq!(run.frames_of(P2, "hitstun").last().unwrap() + 1, run.when("knockdown")[0]);
    assert!(run.frames_of(P2, "air_hit").is_empty());
}

#[test]
fn letting_go_turns_a_move_into_a_feint() {
    assert_eq!(near("2 1 4H*10 5*30", "").moves(P1), ["bluff", "shrug"]);
    assert_eq!(near("2 1 4H*30", "").count("hit"), 1);
}

#[test]
fn a_hurt_box_replaces_the_bodys() {
    assert_eq!(near("3M 5*8", "5L").damage_taken(), [0, 0]);
    assert_eq!(near("6M 5*8", "2L").damage_taken(), [0, 0]);
    assert!(near("3M 5*8", "2L").damage_taken()[P1] > 0);
    assert!(near("6M 5*8", "5L").damage_taken()[P1] > 0);
}

#[test]
fn a_move_cancels_into_a_jump_or_a_dash_when_it_has_gone_as_it_asks() {
    assert_eq!(near("2H 5*12 8*16", "").doing(P1), "jump");
    assert_eq!(near("2H 5*12 6 5 6 5*10", "").doing(P1), "dash_forward");
    assert_eq!(near("2H 5*12 8*16", "1*30").doing(P1), "flip");
}

#[test]
fn a_hit_has_another_result_on_a_counter_a_punish_and_in_the_air() {
    assert_eq!(near("2H 5*9", "").end(P2).length, 25);
    assert_eq!(near("2H 5*9", "6H").end(P2).length, 40);
    let punish = near("5*30 2H 5*12", "2 5 2L");
    assert_eq!((punish.hits(), punish.doing(P2)), (vec![1200], "air_hit"));
    assert_eq!(near("2H 5*60", "8").count("ground_bounce"), 1);
}

#[test]
fn a_wall_bounce_sends_the_victim_back_from_a_wall_or_the_edge_of_the_screen() {
    let run = near("6H 5*100", "");
    let &[bounce] = &run.when("wall_bounce")[..] else { panic!("{:?}", run.events) };
    assert!(run.at(bounce + 5, P2).position.x < run.at(bounce, P2).position.x);
    assert_eq!(cooks(0).cornered(P2).play("6H 5*100", "").count("wall_bounce"), 1);
}

#[test]
fn each_bounce_happens_once_in_a_combo() {
    let run = cooks(0).cornered(P2).play("2H 5*48 2H 5*90", "8");
    assert_eq!((run.longest_combo(), run.count("ground_bounce")), (2, 1));
}

#[test]
fn a_hard_knockdown_allows_no_roll() {
    assert!(near("3H 5*80", "5*15 4*60").moves(P2).is_empty());
    assert_eq!(near("6 2 3H 5*120", "5*15 4*100").moves(P2), ["back_roll"]);
}

#[test]
fn a_move_branches_on_a_hit_and_not_on_a_block() {
    assert_eq!(near("6 2 3H 5*40", "").moves(P1), ["skewer", "skewer_twist"]);
    assert_eq!(near("6 2 3H 5*40", "1*40").moves(P1), ["skewer"]);
}

#[test]
fn a_fighter_has_one_air_dash_or_double_jump_until_it_lands() {
    let dash = "6 5 6 5*14";
    assert_eq!(far(&format!("8 5*12 {dash} {dash} 8 5*3")).moves(P1), ["air_dash"]);
    let twice = "8 5*20 8 5*10 8 5*60 ".repeat(2);
    assert_eq!(far(&twice).moves(P1), ["double_jump"; 2]);
    assert!(far("8*100").moves(P1).is_empty(), "holding up is not a tap");
}

#[test]
fn an_air_dash_needs_its_height_and_leaves_the_fighter_free() {
    assert!(far("8 5*38 6 5 6 5*3").moves(P1).is_empty());
    assert_eq!(far("8 5*12 6 5 6 5*14 5M").moves(P1), ["air_dash", "air_kick"]);
}

#[test]
fn an_air_move_cancels_into_a_double_jump() {
    assert_eq!(near("8 5*28 5M 5*10 8 5*12", "").moves(P1), ["air_kick", "double_jump"]);
}

#[test]
fn a_move_can_need_a_forward_jump() {
    let gives = |jump| far(&format!("{jump} 5*10 2 1 4H")).doing(P1).to_owned();
    assert_eq!(["9", "8", "7"].map(gives), ["air_spin", "jump", "jump"]);
}

#[test]
fn a_pushback_below_zero_pulls() {
    let run = cooks(200).play("4M 5*60", "");
    assert_eq!((run.moved(P2), run.end(P2).facing), (-80.0, run.end(P2).toward));
}

#[test]
fn a_wall_jump_needs_the_wall() {
    assert_eq!(cooks(400).cornered(P1).play("8 5*15 9", "").doing(P1), "wall_jump");
    assert_eq!(far("8 5*15 9").doing(P1), "jump");
}

#[test]
fn a_run_lasts_while_its_button_is_held() {
    assert_eq!([far("6S 5*60").moved(P1), far("6S*20 5*60").moved(P1)], [48.0, 192.0]);
}

#[test]
fn a_double_tap_and_a_button_works_from_the_dash_that_it_starts() {
    assert_eq!([far("6 5 6L").doing(P1), far("6 5 6*3 6L").doing(P1)], ["dash_punch"; 2]);
}

#[test]
fn a_teleport_goes_behind_the_opponent_and_turns_round() {
    let run = cooks(300).play("4 2 1L 5*16", "");
    assert_eq!(run.end(P1).position.x - run.end(P2).position.x, 90);
    assert_eq!((run.doing(P1), run.end(P1).facing), ("vanish", run.end(P1).toward));
}

#[test]
fn a_landing_can_start_another_move() {
    assert_eq!(far("8 5*20 2H 5*30").moves(P1), ["plunge", "splash"]);
    assert_eq!(cooks(140).play("8 5*20 2H 5*30", "1*60").count("block"), 1);
}

#[test]
fn an_enhanced_special_costs_a_stock_and_is_no_super() {
    let run = cooks(200).meter([500, 0]).play("2 3 6LM 5*80", "");
    assert_eq!((run.moves(P1), run.end(P1).meter), (vec!["big_dumpling"], 0));
    assert_eq!([run.count("hit"), run.count("enhanced"), run.count("super")], [2, 1, 0]);
}

#[test]
fn a_stock_is_gained_up_to_its_limit_and_spent_by_the_move_that_needs_it() {
    let season = "2 5 2S 5*30 ";
    let run = far(&season.repeat(4));
    assert_eq!((run.moves(P1).len(), run.gauge(P1, "spice"), run.count("power_up")), (3, 3, 3));
    let run = cooks(200).play(&format!("{season} 2 3 6L 5*80 2 3 6L 5*80"), "");
    assert_eq!((run.hits(), run.gauge(P1, "spice")), (vec![900, 500], 0));
}

#[test]
fn a_committed_move_cannot_be_rewound() {
    assert_eq!(cooks(500).full_meter().play("2 5 2S 5*8 5LMH 5*5", "").moves(P1), ["season"]);
}

#[test]
fn an_install_swaps_a_move_until_its_time_runs_out() {
    let run = cooks(0).meter([1000, 0]).play("6 3 2 1 4 6H 5*60 5L 5*320 5L", "");
    assert_eq!(run.moves(P1), ["boil_over", "boiling_jab", "jab"]);
    assert_eq!(run.end(P1).meter, 100 + 450 * 8 / 100);
}

#[test]
fn low_health_gives_another_super() {
    let gives = |health| cooks(500).full_meter().health([health, 1]).play("2 3 6 2 3 6H", "");
    assert_eq!([gives(2501).doing(P1), gives(2500).doing(P1)], ["feast", "last_supper"]);
}

#[test]
fn any_chord_forgives_a_gap_between_its_buttons() {
    for inputs in ["5LH", "5L 5LH", "5H 5H 5LH"] {
        assert_eq!(far(inputs).doing(P1), "whisk");
    }
    assert_eq!(far("5H*3 5LH").doing(P1), "swing");
}

#[test]
fn a_counter_answers_only_the_attacks_that_it_names() {
    let run = near("2 5 2L 5*50", "5*6 5L");
    assert_eq!((run.moves(P1), run.damage_taken()[P1]), (vec!["catch", "riposte"], 0));
    assert!(run.damage_taken()[P2] > 0);
    assert_eq!(near("2 5 2L 5*50", "5*6 2L").count("parried"), 0);
    assert_eq!(near("2 5 2L 5*50", "2 3 6L").count("parried"), 0);
}

#[test]
fn a_reflected_projectile_hits_the_fighter_who_fired_it() {
    assert_eq!(cooks(300).play("2 3 6L 5*120", "5*28 2 1 4L").damage_taken(), [500, 0]);
}

#[test]
fn a_guard_cancel_starts_only_in_blockstun() {
    let run = cooks(0).full_meter().play("5H 5*60", "1*16 6LH");
    assert_eq!((run.moves(P2), run.count("hit")), (vec!["elbow_room"], 1));
    assert_eq!(cooks(0).full_meter().play("6LH", "").doing(P1), "whisk");
}

#[test]
fn a_throw_catches_only_where_it_says() {
    let throws = |p1, p2| near(p1, p2).count("slam");
    assert_eq!([throws("8 5*10 5LM 5*80", "8"), throws("8 5*35 5LM 5*80", "")], [1, 0]);
    assert_eq!([throws("5*15 6 2 3M 5*80", "8"), throws("6 2 3M 5*80", "")], [1, 0]);
    assert_eq!(throws("5*5 5LM 5*80", "8"), 0);
}

#[test]
fn a_circle_goes_either_way_and_two_give_the_super() {
    assert_eq!([far("6 3 2 1 4 7M").doing(P1), far("4 1 2 3 6 9M").doing(P1)], ["knead"; 2]);
    let in_a_jab = "5L 6 3 2 1 4 7 8 9 6 3 2 1 4M 5";
    assert_eq!(cooks(500).full_meter().play(in_a_jab, "").doing(P1), "grind");
}

#[test]
fn a_throw_can_do_more_on_a_punish() {
    let damage = |p2| near("5*24 6 3 2 1 4 7M 5*80", p2).damage_taken()[P2];
    assert_eq!([damage(""), damage("2 5 2L")], [2000, 2400]);
}

#[test]
fn a_branch_waits_for_the_conditions_of_its_move() {
    let run = cooks(300).play("6 3 2 1 4L 5*120", "");
    assert_eq!((run.moves(P1), run.count("slam")), (vec!["chase", "chase_grab"], 1));
    assert_eq!(near("6 3 2 1 4L", "").doing(P1), "pan");
}

#[test]
fn a_group_of_projectiles_has_its_own_limit() {
    let run = far(&"2 3 6H 5*24 ".repeat(3));
    assert_eq!((run.last().projectiles(P1).count(), run.count("projectile")), (4, 4));
    assert_eq!(far("2 3 6H 5*26 2 3 6L 5*14").last().projectiles(P1).count(), 3);
    assert_eq!(far("2 3 6L 5*36 2 3 6L").doing(P1), "jab");
}

#[test]
fn a_trap_touches_nothing_until_it_is_set_off() {
    let run = cooks(160).play("2 1 4M 5*100 2 1 4M 5*30", "");
    assert_eq!((run.moves(P1), run.when("hit")), (vec!["egg", "crack"], vec![112]));
    assert_eq!(run.last().projectile(P1), None);
}

#[test]
fn a_delayed_projectile_waits_above_the_opponent() {
    let run = far("6 2 3L 5*80");
    let waiting = run.states[50].projectile(P1).unwrap();
    assert_eq!((waiting.x, waiting.y), (run.at(50, P2).position.x, Fx::from_num(300)));
    assert_eq!(run.count("hit"), 1);
}

#[test]
fn a_projectile_that_slows_down_comes_back() {
    let run = far("4 1 2 3 6H 5*75");
    let [early, furthest, late] =
        [15, 44, 75].map(|frame| run.states[frame].projectile(P1).unwrap().x);
    assert!(early < furthest && late < furthest - Fx::from_num(100));
}

/// The census names a recipe for each thing that a published move needs.
#[test]
fn nine_in_ten_published_moves_need_only_what_the_cookbook_has() {
    let census = include_str!("../../../../docs/cookbook/real-moves.tsv");
    let rows = census.lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows: Vec<Vec<&str>> = rows.map(|line| line.split('\t').collect()).collect();
    let cook = &cooks(0).data.fighters[P1];
    for recipe in rows.iter().flat_map(|row| row[3].split_whitespace()) {
        assert!(cook.find_move(recipe).is_some(), "{recipe}");
    }
    let faithful = rows.iter().filter(|row| row[2] == "faithful").count();
    assert_eq!(rows.len(), 169);
    assert!(faithful * 10 >= rows.len() * 9);
}
