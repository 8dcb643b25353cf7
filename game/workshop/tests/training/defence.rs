//! Parries, throw breaks, wake-ups and forced counter hits.

use hindsight_sim::{CounterState, EventKind, Fx};
use hindsight_workshop::{FirstHit, WakeUp};

use super::*;

/// What each hit that follows counts as, and its damage.
fn hits(training: &mut Training, inputs: &str) -> Vec<(CounterState, i32)> {
    let frames = watch(training, inputs).len();
    let mut scenes: Vec<_> = training.scenes().rev().take(frames).collect();
    scenes.reverse();
    let events = scenes.into_iter().flat_map(|scene| &scene.events);
    let hit = |kind| match kind {
        EventKind::Hit { timing, damage } => Some((timing, damage)),
        _ => None,
    };
    events.filter_map(|event| hit(event.kind)).collect()
}

#[test]
fn only_the_first_hit_of_a_combo_is_forced() {
    use CounterState::{Counter, Plain, Punish};
    for (first_hit, first) in [
        (FirstHit::Plain, (Plain, 600)),
        (FirstHit::Counter, (Counter, 750)),
        (FirstHit::Punish, (Punish, 600)),
    ] {
        let mut training = cornered(|settings| settings.first_hit = first_hit);
        assert_eq!(hits(&mut training, "5M 5*28 2M 5*30"), [first, (Plain, 500)]);
        assert_eq!(training.match_data().forced_counters, [Plain; 2]);
    }
}

#[test]
fn a_forced_punish_gives_the_moves_own_longer_stun() {
    let stun = |first_hit| {
        let actions = watch(&mut cornered(|settings| settings.first_hit = first_hit), "5H 5*80");
        actions.iter().filter(|&action| action == "hitstun").count()
    };
    assert_eq!(stun(FirstHit::Punish) - stun(FirstHit::Plain), 34 - 27);
}

#[test]
fn random_counter_hits_come_about_half_of_the_time_and_never_on_the_player() {
    let mut training = cornered(|settings| settings.first_hit = FirstHit::Random);
    training.save();
    let is_counter = |_: &u32| {
        training.load();
        hits(&mut training, "5L 5*5")[0].0 == CounterState::Counter
    };
    assert!((35..=65).contains(&(0..100).filter(is_counter).count()));

    let mut training = cornered(|settings| settings.first_hit = FirstHit::Counter);
    training.toggle_recording();
    assert_eq!(hits(&mut training, "5L 5*5"), [(CounterState::Plain, 300)]);
}

#[test]
fn a_forced_counter_cannot_change_a_real_match() {
    let mut data = embers(&shipped());
    data.forced_counters = [CounterState::Counter; 2];
    let mut state = data.start_without_intro(0);
    data.place(&mut state, Fx::ZERO, None);
    for input in parse_inputs("5L 5*5").unwrap() {
        data.step(&mut state, [input, Input::NEUTRAL]);
    }
    assert_eq!(state.fighter(Side::P2).combo.damage, 300);
}

#[test]
fn every_dummy_parries_lows_overheads_jump_ins_and_fireballs_but_not_a_miss() {
    for dummy in shipped().fighters() {
        for attack in ["5L", "2M", "6M", "8 5*28 5H", "5S"] {
            let mut training =
                cornered_pair(["ember", &dummy.id], |settings| settings.parry_percent = 100);
            let actions = watch(&mut training, &format!("{attack} 5*60"));
            assert!(actions.contains(&"parry".into()), "{} {attack}", dummy.id);
            assert_eq!(training.readout().damage, 0, "{} {attack}", dummy.id);
        }
    }
    let mut far = session(["ember"; 2]);
    far.drill.parry_percent = 100;
    assert!(watch(&mut far, "5L 5*30").iter().all(|action| action == "stand"));
}

#[test]
fn parries_and_throw_breaks_come_as_often_as_they_are_set() {
    for (percent, expected) in [(0, 0..=0), (25, 12..=38), (75, 62..=88), (100, 100..=100)] {
        let mut training = cornered(|settings| {
            settings.parry_percent = percent;
            settings.breaks_throws = true;
            settings.throw_break_percent = percent;
        });
        let breaks = percent_with(&mut training, "5LM 5*25", "throw_break");
        training.load();
        let parries = percent_with(&mut training, "5M 5*12", "parry");
        assert!(expected.contains(&breaks), "{breaks} breaks at {percent}%");
        assert!(expected.contains(&parries), "{parries} parries at {percent}%");
    }
}

#[test]
fn the_dummy_gets_up_as_it_is_set_or_in_any_way() {
    let ways = ["wake_up", "back_roll", "late_rise"];
    let shares = |wake_up: WakeUp, attack| {
        ways.map(|way| {
            percent_with(&mut cornered(|settings| settings.wake_up = wake_up.clone()), attack, way)
        })
    };
    let roll = WakeUp::Move("back_roll".into());
    assert_eq!(shares(WakeUp::Normal, "6S 5*150"), [100, 0, 0]);
    assert_eq!(shares(roll.clone(), "6S 5*150"), [0, 100, 0]);
    assert_eq!(shares(roll, "5LM 5*130"), [100, 0, 0], "a throw leaves no choice");
    assert_eq!(shares(WakeUp::Move("jab".into()), "6S 5*150"), [100, 0, 0]);
    let random = shares(WakeUp::Random, "6S 5*150");
    assert!(random.iter().all(|share| (20..=47).contains(share)), "{random:?}");
}
