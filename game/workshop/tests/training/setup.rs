//! Places, levels, and what is kept of a session.

use hindsight_data::{Problems, Source, parse};
use hindsight_sim::Facing;
use hindsight_workshop::{Place, Recovery, Reversal, ReversalAction, TrainingSetup, WakeUp};

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

fn read(text: &str) -> Result<TrainingSetup, String> {
    let mut problems = Problems::default();
    let setup = parse(&Source::new("setup.toml", text), 1, &mut problems);
    setup.filter(|_| problems.is_empty()).ok_or_else(|| problems.summary())
}

fn xs(training: &Training) -> [i32; 2] {
    Side::BOTH.map(|side| training.state().fighter(side).position.x.to_num())
}

#[test]
fn a_restart_goes_to_each_place_with_either_fighter_on_the_left() {
    for (place, [left, right]) in [
        (Place::LeftCorner, [-560, -340]),
        (Place::Centre, [-110, 110]),
        (Place::RightCorner, [340, 560]),
    ] {
        for (swaps_sides, expected, facing) in
            [(false, [left, right], Facing::Right), (true, [right, left], Facing::Left)]
        {
            let mut training = session(["ember", "basalt"]);
            training.drill.place = place;
            training.drill.swaps_sides = swaps_sides;
            training.restart();
            assert_eq!(training.state().fighter(Side::P1).facing, facing);
            play(&mut training, "5*5");
            assert_eq!(xs(&training), expected);
        }
    }
}

#[test]
fn health_meter_and_gauges_start_at_their_levels_and_go_back_to_them() {
    let mut training = cornered_pair(["briar", "ember"], |settings| {
        let [player, dummy] = &mut settings.levels;
        player.meter = Some(500);
        player.gauges.insert("roses".into(), 1);
        dummy.health_percent = 30;
        dummy.gauges.insert("burst".into(), 0);
    });
    let levels = |training: &Training| {
        let gauge = |side: Side, id: &str| {
            let mut gauges = training.match_data().move_tables[side].gauges().iter();
            training.state().fighter(side).gauges()
                [gauges.position(|gauge| gauge.id == id).unwrap()]
        };
        let [player, dummy] = Side::BOTH.map(|side| training.state().fighter(side));
        (player.meter, gauge(Side::P1, "roses"), dummy.health, gauge(Side::P2, "burst"))
    };
    training.refill();
    assert_eq!(levels(&training), (500, 1, 3000, 0));
    play(&mut training, "5M 5*20");
    let (meter, _, health, _) = levels(&training);
    assert!(meter > 500 && health < 3000);
    play(&mut training, "5*90");
    assert_eq!(levels(&training), (500, 1, 3000, 0));
}

#[test]
fn a_dummy_that_never_stops_jumping_is_refilled_too() {
    let mut training = cornered(|_| {});
    play(&mut training, "5M 5*10");
    training.drill.habit = DummyMode::Jump;
    play(&mut training, "5*100");
    assert_eq!(training.state().fighter(Side::P2).health, 10_000);
}

#[test]
fn a_setup_outlives_a_patch_that_reorders_and_removes_moves_and_gauges() {
    let mut training = cornered(|settings| {
        settings.wake_up = WakeUp::Move("back_roll".into());
        settings.reversals[Recovery::Hit] =
            ["uppercut_l", "jab"].map(|id| Reversal::new(ReversalAction::Move(id.into()))).to_vec();
    });
    play(&mut training, "5M 5*8");
    training.save();
    let position = xs(&training);
    let kept = serde_json::to_string(&training.setup()).unwrap();

    let moves = r#"
        format = 2
        health = 5000
        without = ["burst", "back_roll"]
        moves.poke = { input = "5M", startup = 4, recovery = 9, hitbox = [0, 400, 0, 150] }
        moves.jab = { input = "5H", startup = 4, recovery = 9 }
    "#;
    let patch = Files::from_texts([("fighters/ember/moves.toml", moves)]);
    let library = Library::load(shipped().files().overlaid(&patch)).unwrap();
    let mut patched = Training::with_data(embers(&library), 2);
    patched.restore(serde_json::from_str(&kept).unwrap());
    assert_eq!(patched.drill, training.drill);
    patched.load();
    assert_eq!(xs(&patched), position);
    assert_eq!(patched.state().fighter(Side::P2).health, 5000);
    assert_eq!(percent_with(&mut patched, "5M 5*50", "jab"), 100);
}

#[test]
fn a_number_past_its_limit_is_refused_by_name() {
    let nine_reversals = "{ action = 'jump', weight = 1, delay = 0 },".repeat(9);
    for (text, cause) in [
        ("settings.slot = 4", "from 0 to 3"),
        ("settings.speed = 0", "from 1 to 100"),
        ("settings.ping_ms = -1", "from 0 to 300"),
        ("settings.input_delay = 200", "from 0 to 10"),
        ("settings.blockng = 'all'", "did you mean `blocking`?"),
        ("settings.reversals.hit = [{ action = 'jump', weight = 99, delay = 0 }]", "0 to 10"),
        ("settings.reversals.hit = [{ action.recording = 9, weight = 1, delay = 0 }]", "0 to 3"),
        (&format!("settings.reversals.hit = [{nine_reversals}]"), "at most 8 reversals"),
        ("recordings = ['5*601']", "at most 600 frames"),
        ("recordings = ['', '', '', '', '']", "at most 4 recordings"),
        ("recordings = ['236L']", "cannot read `236L`"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn any_position_that_a_file_can_hold_loads_on_the_stage_and_plays_on() {
    let extremes = [i16::MIN, -560, 0, 1, i16::MAX];
    for (own, dummy) in extremes.into_iter().flat_map(|own| extremes.map(|dummy| (own, dummy))) {
        let fighter = |x, amount| {
            format!("{{ x = {x}, health = {amount}, meter = {amount}, gauges.burst = 65535 }}")
        };
        let text = format!("position = [{}, {}]", fighter(own, i32::MIN), fighter(dummy, i32::MAX));
        let mut training = session(["basalt", "gale"]);
        training.restore(read(&text).unwrap());
        training.load();
        let [own, dummy] = xs(&training);
        assert!(own.abs() <= 560 && dummy.abs() <= 560, "{text}");
        assert!((50..=560).contains(&(own - dummy).abs()), "{text}");
        assert_eq!(training.state().fighter(Side::P1).health, 1);
        play(&mut training, "5LM 5*60");
        assert_eq!(training.state().outcome(), None);
    }
}

#[test]
fn any_setup_that_is_accepted_plays_and_is_kept_unchanged() {
    const TEMPLATE: &str = r#"
        recordings = ["2 3 6L 5*#", "8*#"]
        position = [{ x = #, health = #, meter = # }, { x = #, health = #, meter = # }]
        [settings]
        dummy = "any_recording"
        blocking = "random"
        wake_up = "random"
        parry_percent = #
        ping_ms = #
        jitter_ms = #
        input_delay = #
        levels = [{ meter = # }, { health_percent = #, gauges = { burst = #, gone = # } }]
        reversals.hit = [{ action.move = "updraft_ex", weight = #, delay = # }]
        reversals.block = [{ action.recording = #, weight = #, delay = # }]
    "#;
    const WILD: [i64; 6] = [-1, 60, 300, 32_767, 65_536, i32::MAX as i64];
    let mut rng = Pcg32::seed_from_u64(1);
    let mut accepted = 0;
    for _ in 0..200 {
        let mut text = TEMPLATE.to_owned();
        while text.contains('#') {
            let draw = rng.next_u32() as usize % 64;
            let number = WILD.get(draw).copied().unwrap_or(draw as i64 % 4);
            text = text.replacen('#', &number.to_string(), 1);
        }
        let Ok(setup) = read(&text) else { continue };
        accepted += 1;
        let mut training = session(["ember", "gale"]);
        training.restore(setup);
        training.load();
        for _ in 0..200 {
            training.step(Input::from_bits(rng.next_u32() as u8));
        }
        let kept = serde_json::to_string(&training.setup()).unwrap();
        assert_eq!(serde_json::from_str::<TrainingSetup>(&kept).unwrap(), training.setup());
    }
    assert!((40..160).contains(&accepted), "{accepted}");
}
