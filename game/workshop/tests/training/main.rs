//! Training mode: the dummy, and control of time.

mod defence;
mod online;
mod reversals;
mod setup;

use std::time::Duration;

use hindsight_data::{Files, Library, parse_inputs, shipped};
use hindsight_play::{Level, Skill};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Input, Side};
use hindsight_workshop::{Blocking, DummyMode, Training, TrainingSettings};

fn embers(library: &Library) -> MatchData {
    library.match_data(["ember"; 2], library.rules().options).unwrap()
}

/// The player has walked up to a cornered dummy.
fn cornered(set: impl Fn(&mut TrainingSettings)) -> Training {
    cornered_pair(["ember"; 2], set)
}

fn cornered_pair(fighters: [&str; 2], set: impl Fn(&mut TrainingSettings)) -> Training {
    let mut training = session(fighters);
    training.reset(Some(Side::P2));
    play(&mut training, "6*60 5*20");
    set(&mut training.drill);
    training
}

fn session(fighters: [&str; 2]) -> Training {
    let library = shipped();
    Training::with_data(library.match_data(fighters, library.rules().options).unwrap(), 1)
}

/// Returns the name of the dummy's action on each frame.
fn watch(training: &mut Training, inputs: &str) -> Vec<String> {
    let action_after = |input| {
        training.step(input);
        let action = training.state().fighter(Side::P2).action;
        action.name(&training.match_data().fighters[Side::P2]).to_owned()
    };
    parse_inputs(inputs).unwrap().into_iter().map(action_after).collect()
}

/// In how many of 100 tries from the same position the dummy is seen in `action`.
fn percent_with(training: &mut Training, inputs: &str, action: &str) -> usize {
    training.save();
    let is_seen = |_: &u32| {
        training.load();
        watch(training, inputs).iter().any(|seen| seen == action)
    };
    (0..100).filter(is_seen).count()
}

/// Returns the kinds of contact that followed.
fn play(training: &mut Training, inputs: &str) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for input in parse_inputs(inputs).unwrap() {
        training.step(input);
        kinds.extend(
            training.scenes().next_back().unwrap().events.iter().map(|event| event.kind.name()),
        );
    }
    kinds.retain(|kind| ["hit", "block", "slam", "throw_break", "reversal", "jump"].contains(kind));
    kinds
}

#[test]
fn the_dummy_stands_crouches_and_jumps() {
    for (mode, action) in [
        (DummyMode::Stand, Action::Stand),
        (DummyMode::Crouch, Action::Crouch),
        (DummyMode::Jump, Action::Jump),
    ] {
        let mut training = cornered(|settings| settings.habit = mode);
        play(&mut training, "5*10");
        assert_eq!(training.state().fighter(Side::P2).action, action);
    }
}

#[test]
fn the_dummy_blocks_lows_overheads_jump_ins_and_fireballs() {
    for attack in ["2M", "6M", "8 5*28 5H", "5S"] {
        let mut contacts = play(
            &mut cornered(|settings| settings.blocking = Blocking::All),
            &format!("{attack} 5*60"),
        );
        contacts.retain(|&kind| kind != "jump");
        assert_eq!(contacts, ["block"], "{attack}");
    }
}

#[test]
fn blocking_after_the_first_hit_tells_a_link_from_a_gap() {
    let against = |inputs| {
        play(&mut cornered(|settings| settings.blocking = Blocking::AfterFirstHit), inputs)
    };
    assert_eq!(against("5M 5*28 2M 5*30"), ["hit", "hit"]);
    assert_eq!(against("5M 5*34 2M 5*30"), ["hit", "block"]);
}

#[test]
fn random_blocking_blocks_some_strings_and_not_others() {
    let contacts = play(
        &mut cornered(|settings| settings.blocking = Blocking::Random),
        &"5L 5*50 6*20 5*9 ".repeat(30),
    );
    assert!(
        (8..=22).contains(&contacts.iter().filter(|&&kind| kind == "block").count()),
        "{contacts:?}"
    );
}

#[test]
fn the_dummy_breaks_throws_when_told_to() {
    assert_eq!(play(&mut cornered(|_| {}), "5LM 5*60"), ["slam"]);
    assert_eq!(
        play(&mut cornered(|settings| settings.breaks_throws = true), "5LM 5*60"),
        ["throw_break"]
    );
}

#[test]
fn the_dummy_reverses_after_a_block_and_on_waking_up() {
    let reversing = |blocking| {
        cornered(|settings| {
            settings.blocking = blocking;
            settings.reversal = Some("uppercut_l".into());
        })
    };
    assert_eq!(play(&mut reversing(Blocking::All), "5L 5*40"), ["block", "reversal", "hit"]);
    assert_eq!(play(&mut reversing(Blocking::Never), "2H 5*100"), ["hit", "reversal", "hit"]);
}

#[test]
fn the_dummy_plays_back_what_was_recorded_in_each_slot() {
    let mut training = cornered(|_| {});
    for (slot, inputs) in [(0, "5*30 8 5*60"), (1, "5L 5*60")] {
        training.drill.slot = slot;
        training.toggle_recording();
        play(&mut training, inputs);
        training.toggle_recording();
    }
    assert_eq!(training.recordings(), [61, 61, 0, 0]);
    training.drill.slot = 0;
    assert_eq!(play(&mut training, "5*120"), ["jump", "jump"]);
    training.drill.habit = DummyMode::AnyRecording;
    let seen = play(&mut training, "6*900");
    assert!(seen.contains(&"jump") && seen.contains(&"hit"), "{seen:?}");
}

#[test]
fn a_step_back_takes_a_frame_off_a_recording_and_does_not_restart_its_playback() {
    let mut training = session(["ember"; 2]);
    training.toggle_recording();
    play(&mut training, "2*10 8*3");
    assert!((0..3).all(|_| training.rewind()));
    play(&mut training, "5*10");
    training.toggle_recording();
    assert_eq!(training.recordings()[0], 20);
    let actions = watch(&mut training, "5*20");
    assert!((0..12).all(|_| training.rewind()));
    assert_eq!(watch(&mut training, "5*12"), actions[8..]);
}

#[test]
fn a_side_swap_before_the_first_press_does_not_mirror_the_recording() {
    let mut training = session(["ember"; 2]);
    training.toggle_recording();
    training.drill.swaps_sides = true;
    training.restart();
    let recorded = watch(&mut training, "6*5");
    training.toggle_recording();
    assert_eq!(watch(&mut training, "5*5"), recorded);
}

#[test]
fn the_dummy_can_be_the_cpu() {
    assert!(
        play(&mut cornered(|settings| settings.habit = DummyMode::Cpu(Level::Hard)), "5*300")
            .contains(&"hit")
    );
}

#[test]
fn the_readout_follows_a_combo_and_health_comes_back_after_it() {
    let mut training = cornered(|_| {});
    play(&mut training, "5M 5*28 2M 5*30");
    let readout = training.readout();
    assert_eq!((readout.damage, readout.combo_hits, readout.combo_damage), (500, 2, 1100));
    assert_eq!(training.state().fighter(Side::P2).health, 8900);
    play(&mut training, "5*80");
    assert_eq!(training.state().fighter(Side::P2).health, 10_000);
}

#[test]
fn rewinding_and_loading_return_to_the_exact_state() {
    let mut training = cornered(|_| {});
    play(&mut training, "5M 5*7");
    let mid_hit = training.state().clone();
    training.save();
    play(&mut training, "5*20");
    for _ in 0..20 {
        assert!(training.rewind());
    }
    assert_eq!(training.state(), &mid_hit);
    training.reset(None);
    training.load();
    assert_eq!(training.state(), &mid_hit);
}

#[test]
fn slow_motion_and_pause_change_how_many_frames_run() {
    for (speed, is_paused, frames) in [(100, false, 60), (25, false, 15), (100, true, 0)] {
        let mut training = Training::with_data(embers(&shipped()), 1);
        training.drill.speed = speed;
        training.is_paused = is_paused;
        for _ in 0..100 {
            training.update(Duration::from_millis(10), || Input::NEUTRAL);
        }
        assert_eq!(training.state().frame(), frames);
    }
}

#[test]
fn input_delay_holds_a_press_back() {
    let mut training = cornered(|settings| settings.delay = 3);
    play(&mut training, "5L 5*2");
    assert_eq!(training.state().fighter(Side::P1).action, Action::Stand);
    play(&mut training, "5");
    assert!(matches!(training.state().fighter(Side::P1).action, Action::Move(_)));
}

#[test]
fn a_move_may_vanish_while_it_is_being_performed_or_saved() {
    let bare = Files::from_texts([("fighters/ember/moves.toml", "health = 5000")]);
    let edited = Library::load(shipped().files().overlaid(&bare)).unwrap();
    for under_way in ["5S 5*15", "5LM 5*20", "6S 5*25", "2S 5*3"] {
        let mut training = cornered(|settings| settings.reversal = Some("jab".into()));
        play(&mut training, under_way);
        training.save();
        training.reload_data(embers(&edited));
        training.load();
        play(&mut training, "5*150");
        assert!(
            Side::BOTH.iter().all(|&side| training.state().fighter(side).action.is_free()),
            "{under_way}"
        );
    }
}

#[test]
fn in_slow_motion_each_frame_still_reads_the_input_of_its_own_instant() {
    let mut training = Training::with_data(embers(&shipped()), 1);
    training.drill.speed = 50;
    let mut milliseconds_ago = Vec::new();
    training.update_timed(Duration::from_millis(110), |ago| {
        milliseconds_ago.push(ago.as_millis());
        Input::NEUTRAL
    });
    assert_eq!(milliseconds_ago, [76, 43, 10]);
    assert_eq!(training.until_next_tick().unwrap().as_millis(), 23);
}

#[test]
fn the_dummys_skill_replaces_its_level() {
    let damage_from = |skill| {
        let mut training = cornered(|settings| {
            settings.habit = DummyMode::Cpu(Level::Hard);
            settings.cpu_skill = skill;
            settings.refills = false;
        });
        play(&mut training, "5*600");
        training.match_data().fighters[0].health - training.state().fighter(Side::P1).health
    };
    assert!(damage_from(Some(Skill::Beginner)) < damage_from(None));
}

#[test]
fn the_reversals_leave_out_follow_ups_air_moves_and_what_only_interrupts() {
    let training = cornered(|_| {});
    let dummy = &training.match_data().fighters[Side::P2];
    let is_offered = |id| training.reversals().contains(&dummy.find_move(id).unwrap());
    for id in ["jab", "uppercut_l", "uppercut_ex", "parry"] {
        assert!(is_offered(id), "{id}");
    }
    for id in ["jump_light", "flare_knee", "push_block", "rewind", "burst", "back_roll"] {
        assert!(!is_offered(id), "{id}");
    }
}

#[test]
fn every_reversal_on_offer_is_the_dummys_first_move_after_a_knockdown() {
    let library = shipped();
    for (dummy, table) in library.roster() {
        let data = library.match_data(["ember", &dummy.id], library.rules().options).unwrap();
        // A move with conditions may need another place, or a projectile to be out.
        let mut reversals = Training::with_data(data.clone(), 1).reversals();
        reversals.retain(|&id| table[id].conditions.count() == 0);
        for id in reversals {
            let mut training = Training::with_data(data.clone(), 1);
            training.drill.reversal = Some(dummy[id].id.clone());
            play(&mut training, "6*90 5*20 2H");
            let first_move = (0..200).find_map(|_| {
                training.step(Input::NEUTRAL);
                match training.state().fighter(Side::P2).action {
                    Action::Move(started) => Some(started),
                    _ => None,
                }
            });
            // Or else a version of it that has conditions, such as a close normal.
            let input = first_move.map(|started| &dummy[started].input);
            assert_eq!(input, Some(&dummy[id].input), "{} {}", dummy.id, dummy[id].id);
        }
    }
}

#[test]
fn a_crouching_dummy_does_not_rise_late() {
    let mut training = cornered(|settings| settings.habit = DummyMode::Crouch);
    play(&mut training, "6S 5*200");
    let actions: Vec<_> = training.scenes().map(|scene| scene.fighters[1].action).collect();
    assert!(actions.contains(&Action::Knockdown));
    assert!(!actions.iter().any(|action| matches!(action, Action::Move(_))));
}

#[test]
fn a_refill_fills_ammunition_restarts_a_match_gauge_and_leaves_a_timer_alone() {
    let moves = r#"
        format = 2
        gauges.ammo = { name = "Ammo", max = 6, start = 2 }
        gauges.install = { name = "Install", max = 600, start = 0, per_frame = -1 }
        gauges.trump = { name = "Trump", max = 3, start = 1, resets = "match" }
        moves.shot = { input = "5L", startup = 4, recovery = 9, spend = { ammo = 1, trump = 1 } }
    "#;
    let edit = Files::from_texts([("fighters/ember/moves.toml", moves)]);
    let library = Library::load(shipped().files().overlaid(&edit)).unwrap();
    let mut training = Training::with_data(embers(&library), 1);
    let gauges = |training: &Training| training.state().fighter(Side::P1).gauges()[..3].to_vec();
    play(&mut training, "5L 5*5");
    assert_eq!(gauges(&training), [5, 0, 0]);
    play(&mut training, "5*80");
    assert_eq!(gauges(&training), [6, 0, 1]);
}
