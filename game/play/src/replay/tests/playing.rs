//! Watching a replay, taking it over, and doing so after the game has changed.

use std::time::Duration;

use hindsight_data::Files;
use hindsight_sim::{
    Action, CounterState, Event, EventKind, Facing, RULES_VERSION, Reaction, RoundPhase, Scene,
    Side,
};

use super::*;
use crate::Cue;
use crate::replay::{Playback, ReplayError, VerifyError, bundle};

const TICK: Duration = Duration::from_nanos(16_666_667);

fn watch(bytes: &[u8]) -> Playback {
    Playback::new(Replay::from_bytes(bytes).unwrap(), shipped().files()).unwrap()
}

fn started(cues: Vec<Cue>) -> impl Iterator<Item = Event> {
    cues.into_iter()
        .filter_map(|cue| if let Cue::Start { event, .. } = cue { Some(event) } else { None })
}

fn assert_plays(playback: &mut Playback, scenes: &[FullScene]) {
    for scene in scenes {
        assert_eq!(playback.render_frame().scene, *scene);
        playback.update(TICK);
    }
    assert!(playback.is_at_end());
}

fn ember_edited(from: &str, to: &str) -> Files {
    let library = shipped();
    let path = Library::moves_path("ember");
    let text = library.files().get(&path).unwrap().text();
    assert!(text.contains(from));
    library.files().overlaid(&Files::from_texts([(path.as_str(), text.replace(from, to).as_str())]))
}

#[test]
fn it_keeps_its_speed_and_cues_each_event_once_at_any_display_rate() {
    for rate in [30, 60, 144, 240] {
        let mut playback = watch(&WHOLE.bytes);
        let mut heard = Vec::new();
        for _ in 0..10 * rate {
            playback.update(Duration::from_secs(1) / rate);
            heard.extend(started(playback.cues()));
        }
        assert!(playback.frame().abs_diff(601) <= 1);
        let played = &WHOLE.scenes[..playback.frame() as usize];
        assert!(heard.len() > 10 && heard.iter().eq(played.iter().flat_map(|scene| &scene.events)));
    }
}

#[test]
fn speeds_run_from_an_eighth_to_eight_times() {
    let mut playback = watch(&WHOLE.bytes);
    let frames_in_two_seconds = |playback: &mut Playback| {
        playback.seek(1);
        for _ in 0..20 {
            playback.update(Duration::from_millis(100));
        }
        playback.frame() - 1
    };
    for _ in 0..9 {
        playback.faster();
    }
    assert_eq!(frames_in_two_seconds(&mut playback), 960);
    assert!(playback.cues().is_empty());
    for _ in 0..9 {
        playback.slower();
    }
    assert_eq!(frames_in_two_seconds(&mut playback), 15);
}

#[test]
fn seeks_and_steps_land_on_the_recorded_frame_and_stay_inside() {
    let mut playback = watch(&WHOLE.bytes);
    let last = WHOLE.scenes.len() as Frame;
    for (asked, frame) in [(700, 700), (60, 60), (61, 61), (0, 1), (Frame::MAX, last), (333, 333)] {
        playback.seek(asked);
        assert_eq!(playback.render_frame().scene, WHOLE.scenes[frame as usize - 1]);
        assert!(playback.cues().is_empty());
    }
    for (frames, frame) in [(1, 334), (-1, 333), (i32::MIN, 1), (i32::MAX, last), (1, last)] {
        playback.step(frames);
        playback.update(Duration::from_secs(1));
        assert_eq!((playback.frame(), playback.is_paused()), (frame, true));
    }
}

#[test]
fn marks_can_be_walked_both_ways() {
    let mut playback = watch(&WHOLE.bytes);
    playback.set_paused(true);
    let mut landings = Vec::new();
    while !playback.is_at_end() {
        landings.push(playback.frame());
        playback.next_mark();
    }
    assert_eq!(landings.len(), playback.replay().marks().len());
    for &landing in landings.iter().rev() {
        playback.previous_mark();
        assert_eq!(playback.frame(), landing);
    }
}

#[test]
fn after_a_balance_patch_a_replay_plays_as_it_was() {
    let patched = ember_edited("startup = 4", "startup = 6");
    let mut playback = Playback::new(WHOLE.replay(), &patched).unwrap();
    assert_plays(&mut playback, &WHOLE.scenes);
    assert_eq!(playback.state().unwrap().checksum(), playback.replay().result().unwrap().checksum);
    assert_eq!(
        playback.files().get("fighters/ember/moves.toml"),
        playback.replay().files().get("fighters/ember/moves.toml")
    );
}

#[test]
fn a_replay_plays_with_no_data_installed() {
    assert_plays(&mut Playback::new(SHORT.replay(), &Files::default()).unwrap(), &SHORT.scenes);
}

#[test]
fn another_rules_version_that_gives_the_same_scenes_verifies_and_can_be_taken_over() {
    let mut playback = watch(&WHOLE.with_header(|header| header.rules_version = RULES_VERSION - 1));
    playback.seek(Frame::MAX);
    assert_eq!(playback.notice(), None);
    assert!(playback.take_over(Side::P1).is_ok() && playback.replay().verify(true).is_ok());
}

#[test]
fn another_rules_version_that_differs_from_the_start_can_only_be_watched() {
    let old = WHOLE.with_header(|header| header.rules_version = RULES_VERSION + 1);
    let old = Recording { bytes: old, scenes: Vec::new() }.with_chunks(|chunks| {
        let edited = ember_edited("health = 10000", "health = 9000");
        chunks[1].1 = bundle::encode(&bundle::select(&edited, WHOLE.replay().header()));
    });
    let mut playback = watch(&old);
    assert_plays(&mut playback, &WHOLE.scenes);
    assert!(playback.notice().unwrap().contains("rules version"));
    assert!(matches!(playback.take_over(Side::P1), Err(ReplayError::OtherRules { .. })));
    assert!(matches!(
        playback.replay().verify(false),
        Err(VerifyError::Replay(ReplayError::OtherRules { .. }))
    ));
}

/// This file is from before the first release, whose rules it leaves on frame 1687.
#[test]
fn a_replay_of_other_rules_can_be_taken_over_for_as_long_as_they_agree() {
    let mut playback = watch(include_bytes!("format-1.hsreplay"));
    assert!(playback.notice().unwrap().contains("only up to frame 1686 (0:28)"));
    playback.seek(1686);
    assert!(playback.take_over(Side::P1).is_ok());
    playback.seek(1687);
    assert!(matches!(playback.take_over(Side::P1), Err(ReplayError::OtherRulesAfter(1686))));
}

#[test]
fn a_replay_of_the_first_release_can_be_taken_over_to_its_end() {
    let mut playback = watch(include_bytes!("../../../../../tests/releases/0.1.0/match.hsreplay"));
    playback.seek(Frame::MAX);
    assert!(playback.take_over(Side::P2).unwrap().is_over());

    let mut style = hindsight_sim::data::InputStyle::default();
    style.negative_edge = true;
    let own = playback.take_over(Side::P2).unwrap().with_input_style(style);
    assert_eq!(
        own.game().match_data().input_styles.map(|style| style.negative_edge),
        [false, true]
    );
}

#[test]
fn gauges_crumples_later_projectiles_and_input_styles_are_recorded() {
    let cook = include_str!("../../../../../docs/cookbook/fighters/cook/moves.toml");
    let texts = [("fighters/cook/moves.toml", cook), ("rules.toml", "stun.wake_up = 9")];
    let library = Library::load(shipped().files().overlaid(&Files::from_texts(texts))).unwrap();
    let mut data = TestMatch::new(&library, ["cook"; 2], 1).data;
    data.input_styles[Side::P1].negative_edge = true;
    let header = Header::of(Mode::Local, ["Ada", "Bo"], "training", 1, &data);

    let disk = Disk::with_capacity(usize::MAX);
    let mut recorder = Recorder::to(disk.clone(), &header, library.files());
    let mut state = data.start(1);
    let mut scenes = Vec::new();
    let inputs = "5*100 6*40 5H*120 4H*120 2H 3H 6H 6 5*24 2 3 6H 5*24 2 5 2S 5*40";
    for held in hindsight_data::parse_inputs(inputs).unwrap() {
        let events = data.step(&mut state, [held, Input::NEUTRAL]);
        scenes.push(data.scene(&state, events));
        recorder.record([held, Input::NEUTRAL], &state, &scenes[scenes.len() - 1]);
    }
    drop(recorder);

    assert!(scenes.iter().any(|scene| scene.is_crumpling[Side::P2]));
    assert!(scenes.iter().any(|scene| scene.projectiles_of(Side::P1).count() > 2));
    assert!(scenes.iter().any(|scene| scene.gauges[Side::P1][0] > 0));
    let replay = Replay::from_bytes(&disk.bytes()).unwrap();
    assert!(replay.full_scenes(&data).eq(scenes) && replay.verify(true).is_ok());
    assert!(replay.files().get("rules.toml").unwrap().text().contains("knockdown"));
}

#[test]
#[expect(clippy::disallowed_methods, reason = "it stands for a program written against 0.1.0")]
fn a_match_on_the_closed_tables_alone_verifies_and_gives_them_back() {
    let closed = shipped().game(["ember", "gale"], shipped().rules().options).unwrap();
    let header = Header::new(Mode::Local, ["Ada", "Bo"], "training", 1, &closed);
    let replay = TestMatch { data: closed.into(), header }.record(&shipped(), 900).replay();
    assert!(replay.verify(false).is_ok() && replay.exact_data().is_ok());
    assert!(matches!(SHORT.replay().exact_data(), Err(ReplayError::NeedsMatchData)));
}

#[test]
fn data_that_no_longer_loads_is_drawn_with_the_installed_fighters_by_move_id() {
    let unreadable = WHOLE.with_chunks(|chunks| {
        chunks[1].1 = bundle::encode(&Files::from_texts([("rules.toml", "format = 99")]))
    });
    let extra_move = "[moves.wave]\nname = \"Wave\"\ninput = \"3S\"\nstartup = 9\nactive = 1\nrecovery = 9\n\n[moves.jab]";
    let installed = ember_edited("[moves.jab]", extra_move);
    let mut playback = Playback::new(Replay::from_bytes(&unreadable).unwrap(), &installed).unwrap();
    assert!(!playback.can_take_over() && matches!(playback.state(), Err(ReplayError::Data(_))));

    let original = TestMatch::usual().data;
    let mut moves = 0;
    for scene in &WHOLE.scenes {
        let [was, is] =
            [scene.fighters[0].action, playback.full_scene_at(scene.frame).fighters[0].action];
        assert_eq!(is.name(&playback.match_data().fighters[0]), was.name(&original.fighters[0]));
        moves += usize::from(matches!(is, Action::Move(_)) && is != was);
    }
    assert!(moves > 0);
    assert!(matches!(
        Playback::new(Replay::from_bytes(&unreadable).unwrap(), &Files::default()),
        Err(ReplayError::Data(_))
    ));
}

#[test]
fn the_state_of_any_frame_is_the_one_that_was_played() {
    let mut playback = watch(&WHOLE.bytes);
    let states: Vec<State> = WHOLE.replay().states().unwrap().collect();
    for frame in [900, 1, 59, 60, 61, WHOLE.scenes.len(), 480] {
        playback.seek(frame as Frame);
        assert_eq!(playback.state().unwrap(), states[frame]);
    }
}

#[test]
fn taking_over_and_doing_the_same_ends_the_same_and_a_retry_starts_again() {
    for side in Side::BOTH {
        let mut playback = watch(&WHOLE.bytes);
        playback.seek(500);
        let mut take_over = playback.take_over(side).unwrap();
        for _ in 0..300 {
            take_over.update(TICK, || Input::UP);
        }
        assert_ne!(take_over.render_frame().scene.fighters, WHOLE.scenes[799].fighters);

        take_over.retry();
        assert_eq!(take_over.render_frame().scene.fighters, WHOLE.scenes[499].fighters);
        let mut recorded = playback.replay().inputs()[500..].iter();
        while !take_over.is_over() {
            take_over.update(TICK, || recorded.next().unwrap()[side]);
        }
        assert_eq!(
            take_over.game().state().checksum(),
            playback.replay().result().unwrap().checksum
        );
    }
}

#[test]
fn the_recorded_opponent_keeps_holding_back_when_the_sides_change() {
    let data = TestMatch::new(&shipped(), ["ember", "ember"], 1).data;
    let mut start = data.start_without_intro(1);
    data.place(&mut start, hindsight_sim::Fx::ZERO, None);
    let crouch_back = [[Input::NEUTRAL, Input::DOWN | Input::RIGHT]; 90];
    let mut take_over = crate::replay::TakeOver::new(data, start, Side::P1, &crouch_back);
    let mut jump = [Input::UP | Input::RIGHT; 8].into_iter();
    for _ in 0..80 {
        take_over.update(TICK, || jump.next().unwrap_or_default());
    }
    let [p1, p2] = take_over.render_frame().scene.base.fighters;
    assert!(p1.position.x > p2.position.x);
    assert_eq!(p2.input, Input::DOWN | Input::LEFT);
}

/// The file was recorded once, and the figures taken from the simulation as it ran. Neither may ever change.
#[test]
fn a_replay_of_the_first_format_still_shows_what_it_showed() {
    let mut playback = watch(include_bytes!("format-1.hsreplay"));
    let replay = playback.replay();
    assert_eq!((replay.frames(), replay.defect()), (2113, None));
    assert_eq!(replay.result().unwrap().describe(replay.header()), "Normal CPU wins 1-0");
    let events: Vec<Event> =
        replay.full_scenes(playback.match_data()).flat_map(|scene| scene.base.events).collect();
    let count = |name| events.iter().filter(|event| event.kind.name() == name).count();
    assert_eq!(
        ["swing", "hit", "block", "knockdown", "projectile", "super", "ko"].map(count),
        [43, 32, 13, 13, 12, 1, 1]
    );

    let Scene { round, fighters: [p1, p2], events, .. } = playback.full_scene_at(482).base;
    assert_eq!((round.phase, round.phase_frame, round.clock), (RoundPhase::Fight, 382, 5558));
    assert_eq!(
        (p1.action.name(&playback.match_data().fighters[0]), p1.frame, p1.length),
        ("spin_kick_m", 18, 48)
    );
    assert_eq!(
        (p1.hitstop, p1.health, p1.meter, p1.input),
        (7, 5138, 302, Input::DOWN | Input::LEFT)
    );
    let hit = p1.boxes.hit.unwrap();
    let edges = [p1.position.x, hit.left, hit.right, hit.bottom, hit.top];
    assert_eq!(edges.map(|edge| edge.round().to_num::<i32>()), [-468, -448, -356, 84, 136]);
    assert_eq!(
        (p2.action, p2.facing, p2.combo_hits, p2.combo_damage),
        (Action::Hitstun(Reaction::Low), Facing::Left, 1, 412)
    );
    let counter = EventKind::Hit { damage: 412, timing: CounterState::Counter };
    assert_eq!(
        (events[1].kind, events[1].by, events[1].hit, events[1].began),
        (counter, Some(Side::P1), 1, 458)
    );
}
