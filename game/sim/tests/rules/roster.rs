//! What the built-in fighters must do: cases in which the game once misread a player, and limits
//! that tuning must keep.

use hindsight_data::{command_inputs, format_inputs, shipped};
use hindsight_sim::data::Class;
use hindsight_sim::data::StartStates;
use hindsight_sim::{Action, Input};

use crate::setup::*;

fn between(fighters: [&str; 2], distance: i32) -> Setup {
    Setup::between(&shipped(), fighters, distance)
}

fn roster() -> Vec<String> {
    shipped().fighters().iter().map(|fighter| fighter.id.clone()).collect()
}

#[test]
fn a_quarter_circle_after_a_walk_is_a_fireball() {
    let run = between(["ember"; 2], 140).play("6*15 2M 2*9 3*2 6H 5*20", "");
    assert_eq!(run.moves(P1), ["crouch_medium", "fireball_h"]);
}

#[test]
fn a_rolled_charge_and_one_with_a_late_button_give_the_charge_move() {
    for inputs in ["1*45 2*2 3*2 6L 5", "4*45 6*2 5L 5"] {
        assert_eq!(between(["gale"; 2], 400).play(inputs, "").doing(P1), "wind_blade_l");
    }
}

#[test]
fn a_wobbly_half_circle_gives_the_grab() {
    let run = between(["basalt"; 2], 400).play("6*2 3*2 2*2 3 2*2 1*2 4L 5", "");
    assert_eq!(run.doing(P1), "command_grab_l");
}

#[test]
fn an_uppercut_that_ends_the_other_way_as_the_opponent_crosses_over_comes_out() {
    let jump_over = between(["ember"; 2], 0).play("5*40", "9");
    let crosses =
        (1..40).find(|&frame| jump_over.at(frame, P1).toward != jump_over.at(0, P1).toward);
    let wait = crosses.unwrap() - 4;
    for motion in ["6*2 2*2 1*2 1H", "6*2 2*2 3*2 3H"] {
        let run = between(["ember"; 2], 0).play(&format!("5*{wait} {motion}"), "9");
        assert_eq!(run.doing(P1), "uppercut_h", "{motion}");
    }
}

#[test]
fn only_the_end_of_a_freeze_is_buffered() {
    let run = between(["ember"; 2], 0).full_meter().play("2S 5*50", "4*3 5*3 4*3 1*42");
    assert_eq!((run.count("dash"), run.count("hit"), run.doing(P2)), (0, 0, "blockstun"));
    let answered = between(["ember"; 2], 0).full_meter().play("2S 5*45", "5*33 6S");
    assert_eq!(answered.moves(P2), ["uppercut_m"]);
}

#[test]
fn bodies_slide_out_of_each_other_in_the_corner() {
    let slipstream = between(["gale", "ember"], 0).cornered(P2).play("6S 5*60", "");
    assert!(slipstream.longest_stride() <= 17, "{}", slipstream.longest_stride());
    for jumper in roster() {
        for wait in 0..45 {
            let setup = between([&jumper, "basalt"], 150).cornered(P2);
            let run = setup.play("9 5*90", &format!("5*{wait} 8"));
            assert!(run.longest_stride() <= 17, "{jumper} {wait}: {}", run.longest_stride());
        }
    }
}

#[test]
fn each_shortcut_gives_its_move_with_no_charge() {
    for id in roster() {
        let library = shipped();
        let (fighter, table) = (library.fighter(&id).unwrap(), library.move_table(&id).unwrap());
        for command in table.commands().iter().filter(|command| command.shortcut) {
            let conditions = &table[command.starts].conditions;
            let needs_set_up = !conditions.states.contains(StartStates::NEUTRAL)
                || conditions.projectile.is_some()
                || !conditions.gauges.is_empty();
            if needs_set_up {
                continue;
            }
            let jump = if command.airborne == Some(true) { "8 5*15" } else { "" };
            let inputs = format!("{jump} {}", format_inputs(&command_inputs(command)));
            let run = between([&id; 2], 400).full_meter().play(&inputs, "");
            assert_eq!(run.doing(P1), fighter[command.starts].id);
        }
        for inputs in ["5S", "4S", "6S", "2S"] {
            assert_eq!(between([&id; 2], 400).full_meter().play(inputs, "").moves(P1).len(), 1);
        }
    }
}

/// A throw loops if another can catch the victim before it has had time to jump away.
#[test]
fn no_walk_or_dash_reaches_a_thrown_fighters_wake_up_at_mid_stage() {
    let library = shipped();
    for (thrower, table) in library.roster() {
        let throws: Vec<String> = (table.commands().iter())
            .filter(|command| {
                let listed = &thrower[command.starts];
                listed.throw.is_some() && listed.class != Class::Super && !command.shortcut
            })
            .map(|command| format_inputs(&command_inputs(command)))
            .collect();
        for victim in roster() {
            for first in &throws {
                assert_does_not_loop([&thrower.id, &victim], first);
            }
        }
    }
}

/// After `throw`, compares how near the thrower can come with how far its longest throw reaches.
fn assert_does_not_loop(fighters: [&str; 2], throw: &str) {
    let waiting = between(fighters, 0).full_meter().play(&format!("{throw} 5*250"), "");
    let last_frame_of = |side, is_doing: fn(Action) -> bool| {
        (0..250).rfind(|&frame| is_doing(waiting.at(frame, side).action)).unwrap()
    };
    let recovers = last_frame_of(P1, |action| matches!(action, Action::Throwing(_)));
    let wakes = last_frame_of(P2, |action| action == Action::WakeUp);
    let throwable = wakes + 1 + usize::from(waiting.data.rules.throw.immunity);

    let forward = Input::RIGHT.facing(waiting.end(P1).toward);
    let wait = recovers - 3 - throw.split(' ').count();
    let walk = format!("{throw} 5*{wait} {forward}*150");
    let dash = format!("{throw} 5*{wait} 5 {forward} 5 {forward}*150");
    for approach in [walk, dash] {
        let run = between(fighters, 0).full_meter().play(&approach, "");
        for listed in
            run.data.fighters[P1].moves.iter().filter(|listed| listed.class != Class::Super)
        {
            let Some(next) = listed.throw else { continue };
            let reach = next.area.right + run.data.fighters[P2].body.half_width();
            let distance = run.states[throwable - usize::from(listed.startup)].distance();
            assert!(distance > reach, "{fighters:?}: {approach}, then {}: {distance}", listed.id);
        }
    }
}
