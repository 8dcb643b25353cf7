//! The CPU finds the use of each kind of move from its rules alone.

use crate::sparring::{JAB, Record, Sparring, assert_often};

/// The CPU, with `moves` and a jab, against a player who does nothing.
fn against_a_dummy(moves: &str) -> Record {
    Sparring::new(&format!("{JAB}{moves}"), JAB).against("5")
}

#[test]
fn it_chains_light_into_medium_into_heavy() {
    let record = against_a_dummy(
        "chain = 'LMH'
        moves.b = { input = '5M', startup = 8, recovery = 24, pushback = 5 }
        moves.c = { input = '5H', startup = 14, recovery = 28 }",
    );
    assert_often(record.hits("c", 2));
    assert!(record.hits("c", 3) > 0);
}

#[test]
fn it_takes_each_follow_up_of_a_series() {
    let record = against_a_dummy(
        "moves.a = { input = '236M', startup = 9, recovery = 22, pushback = 5 }
        moves.b = { input = '236M', after = ['a'], startup = 8, recovery = 22, pushback = 5 }
        moves.c = { input = '214H', after = ['b'], startup = 8, recovery = 22 }",
    );
    assert_often(record.hits("c", 3));
}

#[test]
fn it_enters_a_stance_for_the_moves_that_follow_it() {
    let record = against_a_dummy(
        "moves.a = { input = '214L', startup = 5, active = 40, recovery = 8, hits = [] }
        moves.b = { input = 'H', after = ['a'], startup = 6, recovery = 14, damage = 1200 }",
    );
    assert_often(record.hits("b", 1));
}

#[test]
fn it_holds_a_button_through_two_levels_of_charge() {
    let record = against_a_dummy(
        "moves.a = { input = '5H', startup = 12, recovery = 14, damage = 100, branch = [{ on = 'hold', during = '8', to = 'b' }] }
        moves.b = { like = 'a', damage = 200, branch = [{ on = 'hold', during = '8', to = 'c' }] }
        moves.c = { like = 'a', damage = 1500, branch = [] }",
    );
    assert_often(record.hits("c", 1));
}

#[test]
fn it_jumps_after_a_launcher_to_juggle() {
    let record = against_a_dummy(
        "moves.a = { input = '5H', startup = 8, recovery = 50, launch = [1, 16], cancel = ['jump'] }
        moves.b = { input = 'j.M', startup = 6, active = 6, recovery = 10, juggle = 1, hitbox = [0, 110, 20, 140] }",
    );
    assert_often(record.hits("b", 2));
}

#[test]
fn it_dashes_out_of_a_move_to_go_on_with_a_combo() {
    let record = against_a_dummy(
        "moves.a = { input = '5H', startup = 8, recovery = 40, hitstun = 40, cancel = ['dash'] }",
    );
    assert_often(record.hits("a", 2));
}

#[test]
fn it_attacks_out_of_a_dash() {
    let record = against_a_dummy(
        "moves.a = { input = '5H', while = ['dash'], startup = 6, recovery = 12, damage = 1200, pushback = 150 }",
    );
    assert_often(record.hits("a", 1));
}

#[test]
fn it_air_dashes_and_double_jumps() {
    let record = against_a_dummy(
        "gauges.air = { start = 1, resets = 'landing' }
        moves.kick = { input = 'j.M', startup = 6, active = 6, recovery = 10, pushback = 200 }
        moves.a = { input = 'j.66', spend = { air = 1 }, startup = 2, active = 10, recovery = 0, free_in_air = true, motion = [{ during = 'active', speed = [10, 0] }] }
        moves.b = { input = 'j.8', spend = { air = 1 }, startup = 1, recovery = 2, free_in_air = true, motion = [{ at = 'active', speed = [0, 12] }] }",
    );
    assert_often(record.uses("a"));
    assert_often(record.uses("b"));
}

#[test]
fn it_meets_a_jump_with_an_air_throw() {
    let moves = "moves.a = { input = 'j.LM', startup = 3, active = 3, recovery = 20, damage = 1200, throw = { range = 50 } }";
    assert_often(Sparring::new(moves, JAB).against("8").hits("a", 1));
}

#[test]
fn it_builds_stocks_to_pay_for_an_install_and_uses_what_that_unlocks() {
    let record = against_a_dummy(
        "gauges.stocks = { max = 2 }
        gauges.power = { max = 300, per_frame = -1 }
        moves.a = { input = '22L', startup = 10, recovery = 10, hits = [], effects = [{ gain = { stocks = 1 } }] }
        moves.b = { input = '22H', startup = 10, recovery = 10, hits = [], spend = { stocks = 2 }, effects = [{ gain = { power = 300 } }] }
        moves.c = { input = '5H', startup = 6, recovery = 14, damage = 1000, when = { at_least = { power = 1 } } }",
    );
    assert_often(record.hits("c", 1));
}

#[test]
fn it_teleports_to_an_opponent_who_is_out_of_reach() {
    let moves = format!(
        "{JAB}moves.a = {{ input = '623L', startup = 10, recovery = 6, hits = [], effects = [{{ teleport = [-70, 0], origin = 'opponent' }}] }}"
    );
    assert_often(Sparring::new(&moves, JAB).placed(540, None).against("4").uses("a"));
}

#[test]
fn it_lays_a_trap_and_sets_it_off() {
    let record = against_a_dummy(
        "moves.a = { input = '214L', startup = 12, recovery = 14, projectile = { from = [110, 40], speed = [0, 0], life = 240, harmless = true, then = 'blast' } }
        moves.b = { input = '22H', startup = 6, recovery = 14, hits = [], when = { projectile = ['a'] }, effects = [{ detonate = ['a'] }] }
        moves.blast = { startup = 1, recovery = 1, damage = 1000, projectile = { from = [0, 0], speed = [0, 0], size = [160, 160], life = 6 } }",
    );
    assert_often(record.uses("b"));
    assert_often(record.hits("blast", 1));
}

#[test]
fn it_times_a_counter_to_an_attack_that_it_sees_coming() {
    let moves = "without = ['parry']
        moves.a = { input = '214M', startup = 3, active = 8, recovery = 30, parry = { during = 'active', then = 'b' } }
        moves.b = { startup = 4, recovery = 12, damage = 900, hitbox = [0, 400, 0, 160] }";
    let slow = "moves.a = { input = '5H', startup = 30, recovery = 20, hitbox = [0, 400, 0, 160] }";
    assert_often(Sparring::new(moves, slow).against("5H 5*70").hits("b", 1));
}

#[test]
fn it_plays_on_with_data_at_the_limits() {
    let moves = "health = 100000
        walk = { forward = 0, back = 0 }
        jump = { startup = 30, frames = 90, height = 500 }
        gauges.huge = { max = 60000, per_frame = -1000 }
        moves.a = { input = '5L', startup = 1, recovery = 1, hits = [], branch = [{ on = 'hold', during = '2', to = 'a' }], effects = [{ gain = { huge = 60000 }, meter = 100000 }] }
        moves.b = { input = '720H', startup = 240, active = 240, recovery = 240, damage = 100000, motion = [{ during = 'all', speed = [40, 40] }] }
        moves.c = { input = '5M', startup = 1, recovery = 0, freeze = 120, spend = { huge = 1 }, while = ['neutral', 'move', 'hitstun', 'blockstun', 'knockdown'] }
        moves.d = { input = 'LM', startup = 1, recovery = 0, throw = { range = 300 } }";
    let record = Sparring::new(moves, JAB).against("6*20 5L");
    assert_often(["a", "b", "c", "d"].map(|id| record.uses(id)).iter().sum());
}
