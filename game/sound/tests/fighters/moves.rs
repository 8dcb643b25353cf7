//! Which of a fighter's own sounds plays, and when.

use super::*;

#[test]
fn a_fighters_effect_plays_for_that_fighter_alone() {
    let whoosh = format!("effects.whoosh = {BLIP}");
    let heard = |inputs| Fight::new([&whoosh, ""], FAR).play(inputs, 30).loud_frames();
    assert_eq!(heard(["5L", "5"]), [startup("jab")]);
    assert_eq!(heard(["5", "5L"]), NEVER);
}

#[test]
fn a_fighters_effect_replaces_the_shared_one_and_a_moves_sound_replaces_both() {
    let shared = format!(
        "weights.light = {{ semitones = 0, length = 1, db = 0 }}\n\
         weights.heavy = {{ semitones = 0, length = 1, db = 0 }}\n\
         effects.whoosh = {BLIP}"
    );
    let swings = |entries: &str| {
        let mut fight = Fight::new(["", ""], FAR);
        let shared = Files::from_texts([("sounds/effects.toml", shared.as_str())]);
        fight.mixer.reload(&files([entries, ""]).overlaid(&shared));
        fight.play(["5L", "5"], 30).loud_frames().len()
    };
    assert_eq!(swings(""), 1);
    assert_eq!(swings("effects.whoosh = { db = -60 }"), 0);
    assert_eq!(swings(&format!("effects.whoosh = {BLIP}\nmoves.jab.swing = 'nothing'")), 0);
}

#[test]
fn a_move_sounds_as_it_starts_swings_fires_and_hits() {
    let heard = |entry, input, distance| {
        Fight::new([entry, ""], distance).play([input, "5"], 40).loud_frames()
    };
    assert_eq!(heard("moves.jab.start = 'blip'", "5*5 5L", FAR), [6]);
    assert_eq!(heard("moves.jab.swing = 'blip'", "5L", FAR), [startup("jab")]);
    assert_eq!(heard("moves.jab.hit = 'blip'", "5L", NEAR), [startup("jab")]);
    assert_eq!(heard("moves.jab.hit = 'blip'", "5L", FAR), NEVER);
    assert_eq!(heard("moves.fireball.fire = 'blip'", "2 3 6L", FAR), [2 + startup("fireball_l")]);
    assert_eq!(heard("moves.throw_forward.hit = 'blip'", "5L", NEAR), NEVER);
}

#[test]
fn versions_and_like_moves_share_an_entry_except_for_the_keys_that_they_give() {
    let entries = "moves.fireball = { start = 'blip', fire = 'blip' }\n\
                   moves.fireball_ex.start = 'nothing'\n\
                   moves.fireball_h.fire = 'nothing'";
    let heard = |input| Fight::new([entries, ""], FAR).play([input, "5"], 30).loud_frames();
    assert_eq!(heard("2 3 6M"), [3, 2 + startup("fireball_m")]);
    assert_eq!(heard("2 3 6H"), [3]);
    assert_eq!(heard("5SH"), [startup("fireball_ex")]);
}

#[test]
fn one_hit_of_a_move_can_have_a_sound_of_its_own() {
    let heard = |entry| Fight::new([entry, ""], NEAR).play(["2 1 4L", "5"], 90).loud_frames();
    let every_hit = heard("moves.spin_kick.hit = 'blip'");
    assert_eq!(every_hit.len(), 3);
    assert_eq!(heard("moves.spin_kick.hits.2 = 'blip'"), [every_hit[1]]);
}

#[test]
fn a_counter_hit_still_rings_when_the_move_has_a_hit_of_its_own() {
    let entries = format!("effects.counter = {BLIP}\nmoves.jab.hit = 'nothing'");
    let heard = |inputs| Fight::new([&entries, ""], NEAR).play(inputs, 12).loud_frames();
    assert_eq!(heard(["5L", "6M"]), [startup("jab")]);
    assert_eq!(heard(["5L", "5"]), NEVER);
}

#[test]
fn armour_sounds_like_the_fighter_who_wears_it() {
    let armor = format!("effects.armor = {BLIP}");
    let heard = |entries| Fight::new(entries, NEAR).play(["5*5 5L", "5H"], 14).loud_frames().len();
    assert_eq!((heard(["", &armor]), heard([&armor, ""])), (1, 0));
}

#[test]
fn a_move_starts_once_through_hitstop_and_again_when_it_is_repeated() {
    let fight = || Fight::new(["moves.jab.start = 'blip'", ""], NEAR);
    assert_eq!(fight().play(["5L", "5"], 60).loud_frames(), [1]);
    assert_eq!(fight().play(["5L 5*39 5L", "5"], 60).loud_frames(), [1, 41]);
    assert_eq!(fight().play(["5L 5*10 5L", "5"], 60).loud_frames().len(), 2);
}

#[test]
fn a_chord_whose_second_button_is_late_cuts_off_the_start_of_the_plain_version() {
    let entries = "moves.fireball.start = 'drone'\nmoves.fireball_ex.start = 'nothing'";
    let heard = |input| Fight::new([entries, ""], FAR).play([input, "5"], 20).loud_frames();
    assert_eq!(heard("2 3 6L").len(), 18);
    assert_eq!(heard("2 3 6L 6LM"), [3, 4]);
}

#[test]
fn a_broken_file_is_reported_once_and_the_rest_of_it_plays() {
    let entries = "moves.jab = { start = 'blop', swing = 'blip' }";
    let mut fight = Fight::new([entries, ""], FAR).play(["5L", "5"], 30);
    assert!(fight.mixer.take_notice().unwrap().contains("there is no sound `blop`"));
    assert_eq!(fight.loud_frames(), [startup("jab")]);
}

#[test]
fn a_file_that_is_saved_during_a_match_is_heard_in_it() {
    let inputs = ["5L 5*39 5L", "5"];
    let mut fight = Fight::new(["", ""], FAR).play(inputs, 30);
    fight.mixer.reload(&files(["moves.jab.start = 'blip'", ""]));
    assert_eq!(fight.play(inputs, 60).loud_frames(), [41]);
}
