//! The simulated connection.

use hindsight_play::Cue;
use hindsight_sim::{EventKind, FullScene};
use hindsight_workshop::{FirstHit, Recovery, Reversal, ReversalAction};

use super::*;

fn shown(training: &mut Training) -> FullScene {
    training.render_frame().scene
}

#[test]
fn the_input_delay_covers_part_of_the_trip_and_the_rest_is_predicted() {
    for (ping_ms, jitter_ms, delay, predicted) in
        [(0, 0, 0, 0..=0), (100, 0, 1, 2..=2), (100, 0, 5, 0..=0), (200, 50, 2, 4..=7)]
    {
        let mut settings = TrainingSettings::default();
        settings.ping_ms = ping_ms;
        settings.jitter_ms = jitter_ms;
        settings.delay = delay;
        assert_eq!(settings.predicted_frames(), predicted);
    }
}

#[test]
fn the_dummys_jump_is_seen_late_and_already_under_way() {
    let mut training = cornered(|settings| settings.ping_ms = 100);
    play(&mut training, "5*10");
    training.drill.habit = DummyMode::Jump;
    let seen = [0; 4].map(|_| {
        training.step(Input::NEUTRAL);
        shown(&mut training).fighters[Side::P2].action
    });
    assert_eq!(seen, [Action::Stand, Action::Stand, Action::Stand, Action::JumpSquat]);
    assert_eq!(shown(&mut training).fighters[Side::P2].frame, 4);
    assert_eq!(training.rollbacks(), 1);
    let frame = training.render_frame();
    assert_eq!(frame.scene.frame - frame.confirmed.frame, 3);
}

#[test]
fn a_predicted_hit_is_rolled_back_into_a_block_and_is_never_heard() {
    let mut training = cornered(|settings| {
        settings.ping_ms = 60;
        settings.blocking = Blocking::All;
    });
    training.cues();
    let (mut seen, mut heard) = (Vec::new(), Vec::new());
    for input in parse_inputs("5L 5*12").unwrap() {
        training.step(input);
        seen.push(shown(&mut training).fighters[Side::P2].action);
        for cue in training.cues() {
            if let Cue::Start { event, .. } = cue {
                heard.push(event.kind);
            }
        }
    }
    seen.dedup();
    assert!(matches!(seen[..], [Action::Stand, Action::Hitstun(_), Action::Blockstun { .. }]));
    assert_eq!(heard, [EventKind::Swing, EventKind::Block { damage: 0 }]);
}

/// Random counter hits, refills and given charges all change a frame from outside the sim.
#[test]
fn whatever_the_connection_the_confirmed_frames_are_those_of_offline_play() {
    let busy = |ping_ms, jitter_ms| {
        cornered_pair(["ember", "gale"], |settings| {
            settings.ping_ms = ping_ms;
            settings.jitter_ms = jitter_ms;
            settings.blocking = Blocking::Random;
            settings.first_hit = FirstHit::Random;
            settings.reversals[Recovery::Block] =
                vec![Reversal::new(ReversalAction::Move("updraft_l".into()))];
        })
    };
    let inputs = parse_inputs(&"6*50 5M 5*28 2M 5*140 ".repeat(8)).unwrap();
    let mut offline = busy(0, 0);
    let first_frame = offline.state().frame() + 1;
    let true_scene = |&input| {
        offline.step(input);
        shown(&mut offline)
    };
    let truth: Vec<FullScene> = inputs.iter().map(true_scene).collect();
    assert_eq!(offline.rollbacks(), 0);

    for (ping_ms, jitter_ms) in [(40, 0), (0, 60), (300, 60)] {
        let mut online = busy(ping_ms, jitter_ms);
        let longest = *online.drill.predicted_frames().end() as u32;
        for (index, &input) in inputs.iter().enumerate() {
            // The last frames arrive at once, as when the player turns the ping off.
            let is_last = index + 1 == inputs.len();
            if is_last {
                online.drill.ping_ms = 0;
                online.drill.jitter_ms = 0;
            }
            online.step(input);
            let frame = online.render_frame();
            assert_eq!(frame.scene.frame, online.state().frame());
            assert!(frame.scene.frame - frame.confirmed.frame <= longest);
            if let Some(index) = frame.confirmed.frame.checked_sub(first_frame) {
                assert_eq!(frame.confirmed, truth[index as usize]);
            }
            if frame.scene.frame == frame.confirmed.frame || is_last {
                assert_eq!(frame.scene, truth[index]);
            }
        }
        assert!(online.rollbacks() > 8);
    }
}

#[test]
fn a_rewind_a_load_and_a_reload_leave_no_stale_prediction() {
    let jumps: [fn(&mut Training); 4] = [
        |training| assert!(training.rewind()),
        Training::load,
        Training::restart,
        |training| training.reload_data(embers(&shipped())),
    ];
    for jump in jumps {
        let mut training = cornered(|settings| settings.ping_ms = 300);
        training.save();
        training.drill.habit = DummyMode::Jump;
        play(&mut training, "5*7");
        jump(&mut training);
        let state = training.state().clone();
        let scene = shown(&mut training);
        assert_eq!(scene.frame, state.frame());
        assert_eq!(scene.fighters[Side::P2].action, state.fighter(Side::P2).action);
    }
}
