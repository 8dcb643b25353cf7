//! What the dummy does as it recovers, and when.

use hindsight_workshop::{Recovery, Reversal, ReversalAction, WakeUp};

use super::*;

/// For each kind of recovery: how the dummy blocks, the attack, and the action that it recovers from.
const CAUSES: [(Recovery, Blocking, &str, &str); 3] = [
    (Recovery::WakeUp, Blocking::Never, "2H 5*120", "wake_up"),
    (Recovery::Block, Blocking::All, "5M 5*80", "blockstun"),
    (Recovery::Hit, Blocking::Never, "5M 5*80", "hitstun"),
];

fn with_move(id: &str) -> Reversal {
    Reversal::new(ReversalAction::Move(id.into()))
}

/// The actions that follow the last frame of `stun`.
fn after<'a>(actions: &'a [String], stun: &str) -> &'a [String] {
    &actions[actions.iter().rposition(|action| action == stun).unwrap() + 1..]
}

#[test]
fn each_list_answers_only_its_own_kind_of_recovery() {
    for (listed, ..) in CAUSES {
        for (recovery, blocking, attack, stun) in CAUSES {
            let mut training = cornered(|settings| {
                settings.blocking = blocking;
                settings.reversals[listed].push(with_move("uppercut_l"));
            });
            let expected = if listed == recovery { "uppercut_l" } else { "stand" };
            let actions = watch(&mut training, attack);
            assert_eq!(after(&actions, stun)[0], expected, "{listed:?} after {recovery:?}");
        }
    }
}

#[test]
fn every_kind_of_action_starts_exactly_as_late_as_its_delay_on_either_side() {
    let kinds = [
        (ReversalAction::Move("uppercut_h".into()), "uppercut_h"),
        (ReversalAction::Move("inferno".into()), "inferno"),
        (ReversalAction::DashBack, "dash_back"),
        (ReversalAction::DashForward, "dash_forward"),
        (ReversalAction::JumpBack, "jump_squat"),
    ];
    for (recovery, blocking, attack, stun) in CAUSES {
        for (action, name) in &kinds {
            for (delay, swaps_sides) in [(0, false), (0, true), (1, true), (7, false)] {
                let mut training = session(["ember"; 2]);
                training.drill.swaps_sides = swaps_sides;
                training.restart();
                play(&mut training, if swaps_sides { "4*60 5*20" } else { "6*60 5*20" });
                let mut reversal = Reversal::new(action.clone());
                reversal.delay = delay;
                training.drill.blocking = blocking;
                training.drill.reversals[recovery].push(reversal);
                let actions = watch(&mut training, attack);
                let started = after(&actions, stun).iter().position(|action| action == name);
                assert_eq!(started, Some(delay.into()), "{name} after {recovery:?}");
            }
        }
    }
}

#[test]
fn a_jump_goes_the_way_that_it_is_named_for() {
    use ReversalAction::{Jump, JumpBack, JumpForward};
    for (action, way) in [(JumpBack, 1), (Jump, 0), (JumpForward, -1)] {
        let mut training = session(["ember"; 2]);
        play(&mut training, "6*60 5*20");
        training.drill.habit = DummyMode::Crouch;
        training.drill.reversals[Recovery::Hit].push(Reversal::new(action));
        assert_eq!(watch(&mut training, "5M 5*50").last().unwrap(), "jump");
        assert_eq!(training.state().fighter(Side::P2).velocity.x.signum(), way);
    }
}

#[test]
fn reversals_come_as_often_as_their_weights_say_and_impossible_ones_are_skipped() {
    let mut training = cornered(|settings| {
        let weighted = |action, weight| {
            let mut reversal = Reversal::new(action);
            reversal.weight = weight;
            reversal
        };
        settings.reversals[Recovery::Hit] = vec![
            weighted(ReversalAction::DashBack, 3),
            weighted(ReversalAction::Nothing, 1),
            weighted(ReversalAction::Jump, 0),
            weighted(ReversalAction::Move("patched_out".into()), 10),
            weighted(ReversalAction::Recording(2), 10),
        ];
    });
    let dashes = percent_with(&mut training, "5L 5*35", "dash_back");
    assert!((62..=88).contains(&dashes), "{dashes}");
    assert_eq!(percent_with(&mut training, "5L 5*35", "jump_squat"), 0);
}

#[test]
fn a_recording_plays_once_as_a_reversal() {
    let mut training = cornered(|_| {});
    training.toggle_recording();
    play(&mut training, "2L 5*3");
    training.toggle_recording();
    training.drill.habit = DummyMode::Stand;
    training.drill.reversals[Recovery::Hit].push(Reversal::new(ReversalAction::Recording(0)));
    play(&mut training, "5*80 6*30 5*5");
    let mut actions = after(&watch(&mut training, "5M 5*120"), "hitstun").to_vec();
    actions.dedup();
    assert_eq!(actions, ["crouch_light", "stand"]);
}

#[test]
fn a_dummy_with_a_charge_reversal_stands_and_does_not_block() {
    for id in ["updraft_l", "wind_blade_l", "updraft_ex"] {
        let mut training =
            cornered_pair(["ember", "gale"], |settings| settings.reversal = Some(id.into()));
        assert!(watch(&mut training, "5*60").iter().all(|action| action == "stand"));
        let actions = watch(&mut training, "5L 5*60");
        assert_eq!(after(&actions, "hitstun")[0], id);
    }
}

#[test]
fn a_reversal_beats_an_attack_that_is_timed_to_meet_the_wake_up() {
    let outcome = |reversal: Reversal| {
        let mut training = cornered(|settings| {
            settings.reversals[Recovery::WakeUp] = vec![reversal.clone()];
        });
        training.save();
        let actions = watch(&mut training, "2H 5*120");
        let first_free = actions.iter().rposition(|action| action == "wake_up").unwrap() + 1;
        training.load();
        // The Straight is active from its sixth frame.
        play(&mut training, &format!("2H 5*{} 6*15 5M 5*25", first_free - 21));
        Side::BOTH.map(|side| training.state().fighter(side).combo.hits > 0)
    };
    assert_eq!(outcome(with_move("uppercut_ex")), [true, false]);
    assert_eq!(outcome(Reversal::new(ReversalAction::Nothing)), [false, true]);
}

#[test]
fn a_reversal_waits_for_the_end_of_a_roll_a_late_rise_or_a_fall() {
    for way in ["back_roll", "late_rise"] {
        let mut training = cornered(|settings| {
            settings.wake_up = WakeUp::Move(way.into());
            settings.reversals[Recovery::WakeUp].push(with_move("uppercut_l"));
        });
        assert_eq!(after(&watch(&mut training, "6S 5*200"), way)[0], "uppercut_l");
    }
    let mut training = cornered(|settings| {
        settings.habit = DummyMode::Jump;
        settings.reversals[Recovery::Hit].push(with_move("uppercut_l"));
    });
    let actions = watch(&mut training, "5*3 5L 5*70");
    let landing = after(&actions, "air_hit");
    assert_eq!(landing.iter().find(|&action| action != "land").unwrap(), "uppercut_l");
}

#[test]
fn a_crumple_neither_sets_off_a_reversal_nor_chooses_a_way_to_get_up() {
    let mut training = cornered_pair(["basalt", "ember"], |settings| {
        settings.habit = DummyMode::Crouch;
        settings.reversals[Recovery::Hit].push(with_move("crouch_light"));
    });
    let mut actions = watch(&mut training, "5H*70 5*160");
    actions.dedup();
    assert_eq!(actions, ["crouch", "hitstun", "knockdown", "wake_up", "crouch"]);
}

#[test]
fn a_move_that_the_dummy_cannot_pay_for_never_comes_out_as_another() {
    for dummy in shipped().fighters() {
        let mut training = cornered_pair(["ember", &dummy.id], |settings| {
            settings.levels[Side::P2].meter = Some(0);
        });
        training.refill();
        training.save();
        for id in training.reversals().into_iter().filter(|&id| dummy[id].class.is_special()) {
            let reversal = with_move(&dummy[id].id);
            training.load();
            let is_possible = training.can_reverse_with(&reversal.action);
            assert!(!is_possible || dummy[id].cost == 0);
            training.drill.reversals[Recovery::Hit] = vec![reversal];
            let expected = if is_possible { &dummy[id].id } else { "stand" };
            assert_eq!(after(&watch(&mut training, "5L 5*30"), "hitstun")[0], expected);
        }
    }
}

#[test]
fn stepping_back_and_on_shows_the_same_reversal_on_the_same_frame() {
    let mut training = cornered(|settings| {
        let mut late = with_move("inferno");
        late.delay = 4;
        settings.reversals[Recovery::Hit].push(late);
    });
    let actions = watch(&mut training, "5L 5*40");
    assert_eq!(after(&actions, "hitstun")[4], "inferno");
    for frames in 1..actions.len() {
        assert!((0..frames).all(|_| training.rewind()));
        assert_eq!(watch(&mut training, &format!("5*{frames}")), actions[actions.len() - frames..]);
    }
}
