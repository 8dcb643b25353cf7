//! When a fighter cries out, and when not.

use super::*;

/// `input`, pressed once every `period` frames for `seconds`.
fn repeated(input: &str, period: usize, seconds: usize) -> String {
    format!("{input} 5*{} ", period - 1).repeat(seconds * 60 / period)
}

#[test]
fn a_moves_cry_is_not_repeated_for_eight_seconds() {
    let fight = Fight::new(["moves.jab.cry = 'short'", ""], FAR);
    let cries = fight.play([&repeated("5L", 30, 10), "5"], 600).onsets();
    assert_eq!(cries, [startup("jab"), startup("jab") + 480]);
}

#[test]
fn a_moves_cry_needs_a_silence_before_it_unless_the_move_is_a_super() {
    let entries =
        "moves.jab.cry = 'short'\nmoves.fireball.cry = 'other'\nmoves.inferno.cry = 'other'";
    let cries = |input| Fight::new([entries, ""], FAR).play([input, "5"], 240).onsets().len();
    assert_eq!([cries("5L 5*40 5S"), cries("5L 5*160 5S"), cries("5L 5*40 2S")], [1, 2, 2]);
}

#[test]
fn only_some_heavy_attacks_get_a_cry_of_effort_and_no_light_one_does() {
    let cries = |input| {
        let fight = Fight::new(["voice.effort = ['short', 'other']", ""], FAR);
        fight.play([&repeated(input, 60, 20), "5"], 1200).onsets()
    };
    let heavy = cries("5H");
    assert!((2..=5).contains(&heavy.len()), "{heavy:?}");
    assert!(heavy.windows(2).all(|pair| pair[1] - pair[0] >= 240), "{heavy:?}");
    assert_eq!(cries("5L"), NEVER);
}

#[test]
fn a_heavy_blow_hurts_its_victim_and_a_jab_does_not() {
    let pain = "voice.pain = ['short']";
    let cries = |entries, input| Fight::new(entries, NEAR).play([input, "5"], 40).onsets();
    assert_eq!(cries(["", pain], "5H"), [startup("stand_heavy")]);
    assert_eq!(cries([pain, ""], "5H"), NEVER);
    assert_eq!(cries(["", pain], "5L"), NEVER);
}

#[test]
fn a_new_cry_cuts_off_the_same_fighters_last() {
    let entries = "moves.jab.start_cry = 'long'\nmoves.stand_heavy.start_cry = 'short'";
    let loud = Fight::new([entries, ""], FAR).play(["5L 5*29 5H", "5"], 80).loud_frames();
    assert!(loud.last().is_some_and(|last| (31..40).contains(last)), "{loud:?}");
}

#[test]
fn each_fighter_cries_out_in_a_double_ko() {
    let ko = "voice.ko = ['short']";
    // Basalt's jab is slower, so it starts sooner.
    let library = shipped();
    let basalt = library.fighter("basalt").unwrap();
    let slower_by = usize::from(basalt[basalt.find_move("jab").unwrap()].startup) - startup("jab");
    let ember = format!("5*{} 5L", slower_by + 1);
    for entries in [[ko, ""], ["", ko]] {
        let fight = Fight::from_state(entries, |data, start| {
            data.place(start, Fx::from_num(NEAR), None);
            for side in Side::BOTH {
                data.set_health(start, side, 1);
            }
        });
        assert_eq!(fight.play([&ember, "5 5L"], 30).onsets().len(), 1);
    }
}

#[test]
fn only_the_winner_of_a_round_cheers() {
    let win = "voice.win = ['short']";
    let cheers = |entries| {
        let fight = Fight::from_state(entries, |data, start| {
            data.place(start, Fx::from_num(NEAR), None);
            data.set_health(start, Side::P2, 1);
        });
        fight.play(["5L", "5"], 400).onsets().len()
    };
    assert_eq!((cheers([win, ""]), cheers(["", win])), (1, 0));
}
