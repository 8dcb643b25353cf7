//! What a match shows and plays while rollbacks change its past.

use std::time::Duration;

use hindsight_data::{parse_inputs, shipped};
use hindsight_play::{Cue, LocalMatch, Match, RenderFrame};
use hindsight_sim::{Fx, Input, Side, State};

/// Stands in for the netcode: runs the same frames again with other inputs.
struct FakeNetcode {
    game: Match,
    start: State,
    cues: Vec<Cue>,
}

impl FakeNetcode {
    fn touching(health: i32) -> FakeNetcode {
        let data = shipped().match_data(["ember"; 2], shipped().rules().options).unwrap();
        let mut start = data.start_without_intro(0);
        data.place(&mut start, Fx::ZERO, None);
        data.set_health(&mut start, Side::P2, health);
        for side in Side::BOTH {
            data.set_meter(&mut start, side, data.rules.meter.max);
        }
        FakeNetcode { game: Match::with_data(data, start.clone()), start, cues: Vec::new() }
    }

    /// Runs from the start for as long as `p1`, confirms it all if asked, and draws one frame.
    fn run(&mut self, p1: &str, p2: &str, confirmed: bool) -> &mut FakeNetcode {
        let mut state = self.start.clone();
        let p2 = parse_inputs(p2).unwrap();
        for (frame, own) in parse_inputs(p1).unwrap().into_iter().enumerate() {
            let theirs =
                p2.get(frame).copied().unwrap_or_default().facing(Side::P2.starting_facing());
            self.game.simulate(&mut state, [own, theirs]);
            if confirmed {
                self.game.confirm([own, theirs], &state);
            }
        }
        self.cues.extend(self.game.cues());
        self
    }

    /// How many cues of `kind` were started, and how many of those were cancelled.
    fn heard(&self, kind: &str) -> (usize, usize) {
        let started = self.cues.iter().filter_map(|cue| match cue {
            Cue::Start { id, event, .. } if event.name() == kind => Some(*id),
            _ => None,
        });
        (
            started.clone().count(),
            started.filter(|&id| self.cues.contains(&Cue::Cancel(id))).count(),
        )
    }
}

#[test]
fn a_hit_that_is_simulated_five_times_makes_one_sound() {
    let mut game = FakeNetcode::touching(10_000);
    for frames in 8..13 {
        game.run(&format!("5L 5*{frames}"), "", false);
    }
    assert_eq!(game.run("5L 5*14", "", true).heard("hit"), (1, 0));
}

#[test]
fn a_hit_first_discovered_in_a_rollback_makes_one_sound() {
    let mut game = FakeNetcode::touching(10_000);
    assert_eq!(game.run("5*8", "", false).run("5*9", "5L", true).heard("hit"), (1, 0));
}

#[test]
fn a_cue_that_rollbacks_keep_putting_off_does_not_silence_the_real_one() {
    let mut game = FakeNetcode::touching(10_000);
    for wait in 1..=20 {
        game.run(&format!("5*{wait} 5L 5*3"), "", false);
    }
    assert_eq!(game.run("5*20 5L 5*12", "", true).heard("swing"), (2, 1));
}

#[test]
fn a_cue_that_a_rollback_moves_by_a_few_frames_plays_once() {
    let mut game = FakeNetcode::touching(10_000);
    game.run("5L 5*3", "", false).run("5*3 5L 5", "", false).run("5*3 5L 5*7", "", false).run(
        "5 5L 5*12",
        "",
        true,
    );
    assert_eq!([game.heard("swing"), game.heard("hit")], [(1, 0); 2]);
}

#[test]
fn a_swing_is_instant_and_a_hit_waits_three_frames() {
    let mut game = FakeNetcode::touching(10_000);
    game.run("5L 5*3", "", false);
    assert_eq!([game.heard("swing"), game.heard("hit")], [(1, 0), (0, 0)]);
    assert_eq!(game.run("5L 5*5", "", false).heard("hit"), (0, 0));
    assert_eq!(game.run("5L 5*6", "", false).heard("hit"), (1, 0));
}

#[test]
fn a_wrong_hit_is_dropped_if_caught_in_time_and_faded_if_not() {
    for (predicted, hit) in [("5L 5*4", (0, 0)), ("5L 5*7", (1, 1))] {
        let mut game = FakeNetcode::touching(10_000);
        game.run(predicted, "", false).run("5L 5*8", "1*9", true);
        assert_eq!([game.heard("hit"), game.heard("block")], [hit, (1, 0)]);
    }
}

#[test]
fn a_knock_out_is_announced_only_once_it_is_certain() {
    let mut game = FakeNetcode::touching(1);
    assert_eq!(game.run("5L 5*20", "", false).heard("ko"), (0, 0));
    assert_eq!(game.game.render_frame(0.0).confirmed.fighters[1].health, 1);
    assert_eq!(game.run("5L 5*21", "", true).heard("ko"), (1, 0));
}

#[test]
fn a_correction_is_shown_bit_by_bit_while_the_boxes_show_the_truth() {
    let mut game = FakeNetcode::touching(10_000);
    let mut shown = |frames: u32, theirs: &str| {
        let frame = game.run(&format!("5*{frames}"), theirs, false).game.render_frame(0.0);
        (frame.position(Side::P2)[0], frame.scene.fighters[1].boxes.push.centre().x.to_num::<f32>())
    };
    assert_eq!(shown(8, ""), (30.0, 30.0));
    let (drawn, truth) = shown(9, "4*8");
    assert!(truth > 51.0 && (30.1..39.0).contains(&drawn), "{drawn} {truth}");
    assert!((shown(20, "4*8").0 - truth).abs() < 0.2);
}

#[test]
fn a_parrys_attempt_is_instant_and_its_success_waits_like_a_hit() {
    let mut game = FakeNetcode::touching(10_000);
    game.run("5L 5*4", "5MH", false);
    assert_eq!([game.heard("parry"), game.heard("parried")], [(1, 0), (0, 0)]);
    assert_eq!(game.run("5L 5*6", "5MH", false).heard("parried"), (1, 0));
}

#[test]
fn a_wrong_parry_is_dropped_if_caught_in_time_and_faded_if_not() {
    for (predicted, parried) in [("5L 5*4", (0, 0)), ("5L 5*7", (1, 1))] {
        let mut game = FakeNetcode::touching(10_000);
        game.run(predicted, "5MH", false).run("5*12", "5MH", true);
        assert_eq!([game.heard("parry"), game.heard("parried")], [(1, 0), parried]);
    }
}

#[test]
fn a_rewind_is_instant_plays_once_and_is_faded_if_a_hit_came_first() {
    let mut game = FakeNetcode::touching(10_000);
    assert_eq!(game.run("5H 5*5 5LMH", "", false).heard("rewind"), (1, 0));
    assert_eq!(game.run("5H 5*5 5LMH 5*3", "", false).heard("rewind"), (1, 0));
    assert_eq!(game.run("5H 5*5 5LMH 5*5", "5L", true).heard("rewind"), (1, 1));
}

#[test]
fn a_burst_waits_like_the_hit_that_allows_it() {
    let mut game = FakeNetcode::touching(10_000);
    let mut waited = 0;
    for frames in 8..30 {
        game.run(&format!("5L 5*{frames}"), "5*8 5LMH", false);
        let has_burst = game.game.state().fighter(Side::P2).gauges()[0] == 0;
        waited += usize::from(has_burst && game.heard("burst") == (0, 0));
    }
    assert_eq!((waited, game.heard("burst")), (3, (1, 0)));
}

/// Ember steps away, and travels forward in Wildfire Kick for `frames`.
fn travelling(frames: u32) -> String {
    format!("4*60 4S 5*{frames}")
}

#[test]
fn a_teleport_is_not_blended() {
    // The shorter one is told from a step only by its freeze.
    for frames in [6, 17] {
        let scene =
            |inputs: &str| FakeNetcode::touching(10_000).run(inputs, "", true).game.full_scene();
        let before = scene(&travelling(frames));
        let moved = |next| {
            let halfway = RenderFrame::between(before.clone(), next, 0.5).position(Side::P1)[0];
            halfway - before.fighters[0].position.x.to_num::<f32>()
        };
        assert!(moved(scene(&travelling(frames + 1))) > 1.0);
        assert_eq!(moved(scene(&format!("{} 5LMH", travelling(frames)))), 0.0);
    }
}

#[test]
fn a_teleport_that_a_rollback_reveals_or_takes_back_is_not_smoothed() {
    let kicking = travelling(21);
    let rewound = format!("{} 5LMH 5*4", travelling(16));
    for [predicted, real] in [[&kicking, &rewound], [&rewound, &kicking]] {
        let mut game = FakeNetcode::touching(10_000);
        let before = game.run(predicted, "", false).game.render_frame(0.0).position(Side::P1)[0];
        let frame = game.run(real, "", false).game.render_frame(0.0);
        assert!((frame.position(Side::P1)[0] - before).abs() > 50.0);
        assert_eq!(frame.offsets[0], [0.0; 2]);
    }
}

#[test]
fn the_game_keeps_its_speed_at_any_display_rate_and_draws_ahead_not_behind() {
    for rate in [30, 60, 144, 240] {
        let mut game = LocalMatch::new(FakeNetcode::touching(10_000).game, [None, None]);
        let mut last = f32::MAX;
        for _ in 0..rate {
            game.update(Duration::from_secs(1) / rate + Duration::from_nanos(1), |_| Input::LEFT);
            let frame = game.render_frame();
            let drawn = frame.position(Side::P1)[0];
            let newest = frame.scene.fighters[0].position.x;
            assert!(drawn <= newest && (drawn < last || frame.scene.frame == 0), "{rate}");
            last = drawn;
        }
        assert_eq!(game.game().state().frame(), 60);
    }
}
