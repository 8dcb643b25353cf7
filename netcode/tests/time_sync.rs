//! Time sync: neither player is left with more than their share of the rollback.

mod common;

use common::*;
use hindsight_netcode::*;

fn steady(link: Conditions) -> Pair {
    let mut pair = Pair::playing(3, link, 1 << 20);
    for side in &mut pair.sides {
        side.hold = 3;
    }
    pair.run(3.0);
    pair
}

fn link() -> Conditions {
    Conditions::new(120.0, 10.0, 0.0)
}

#[track_caller]
fn assert_even([one, two]: [f64; 2], within: f64) {
    assert!(one > 1.0 && (one - two).abs() <= within, "mean rollbacks of {one:.2} and {two:.2}");
}

#[test]
fn both_start_together_however_late_one_is_ready() {
    let mut pair = Pair::connected(1, Conditions::new(200.0, 0.0, 10.0));
    pair.sides[0].begin(0, 6000);
    pair.run(0.7);
    pair.sides[1].begin(0, 6000);
    pair.run_until(2.0, |pair| pair.sides[0].stats().simulated == 10);
    assert!(pair.sides[1].stats().simulated.abs_diff(10) <= 1);
    assert_eq!(pair.sides.each_ref().map(|side| side.stats().stalled_frames), [0, 0]);
}

#[test]
fn a_fast_clock_is_evened_out() {
    for (fast, rate) in [(0, 1.01), (1, 1.01), (0, 1.04)] {
        let mut pair = Pair::with_configs(1, link(), [config(), config()]);
        pair.sides[fast].clock_rate = rate;
        for side in &mut pair.sides {
            side.begin(0, 1 << 20);
        }
        pair.run(15.0);
        assert_even(pair.mean_rollbacks(30.0), 0.2);
    }
}

#[test]
fn a_hitch_of_any_length_is_soon_evened_out() {
    for hitch in [0.05, 0.1, 0.2, 0.5, 3.0] {
        let mut pair = steady(link());
        pair.sides[1].wakes_at = pair.now + seconds(hitch);
        pair.run(hitch + 2.5);
        assert_even(pair.mean_rollbacks(12.0), 0.2);
    }
}

#[test]
fn a_short_hitch_is_made_up_without_stalling_the_peer() {
    let mut pair = steady(link());
    pair.sides[1].wakes_at = pair.now + seconds(0.08);
    pair.run(0.1);
    assert!(pair.sides[0].stats().simulated.abs_diff(pair.sides[1].stats().simulated) <= 1);
    pair.run(1.0);
    assert_eq!(pair.sides[0].stats().stalled_frames, 0);
}

#[test]
fn a_lag_switch_buys_no_lasting_advantage() {
    let mut pair = steady(link());
    pair.network.control().lag_switch(seconds(2.0));
    pair.run(4.5);
    assert_even(pair.mean_rollbacks(12.0), 0.2);
}

#[test]
fn an_asymmetric_link_gives_both_the_same_rollback() {
    let mut asymmetric = link();
    asymmetric.asymmetry_percent = 70.0;
    let mut pair = steady(asymmetric);
    pair.run(3.0);
    assert_even(pair.mean_rollbacks(20.0), 0.2);
}

#[test]
fn input_delay_shortens_only_its_owners_rollbacks() {
    let mut pair = steady(Conditions::new(200.0, 10.0, 0.0));
    let [before, _] = pair.mean_rollbacks(10.0);
    pair.sides[1].session().set_limits(5, 8);
    let [one, two] = pair.mean_rollbacks(10.0);
    assert!((one - before).abs() < 0.2 && (one - two - 3.0).abs() < 0.3, "{before} {one} {two}");
}

#[test]
fn a_limit_too_low_for_the_link_delays_its_owners_frames_and_costs_the_peer_nothing() {
    for rtt_ms in [132.0, 300.0, 500.0] {
        let play = |guest_limit| {
            let mut pair = Pair::playing(3, Conditions::new(rtt_ms, 10.0, 2.0), 1 << 20);
            pair.sides[0].session().set_limits(1, 20);
            pair.sides[1].session().set_limits(0, guest_limit);
            pair.run(3.0);
            let [host_rollback, _] = pair.mean_rollbacks(20.0);
            (host_rollback, pair.sides.each_ref().map(|side| side.stats().simulated))
        };
        let ((even, [even_frames, _]), (uneven, [host_frames, guest_frames])) = (play(20), play(0));
        assert!((even - uneven).abs() < 0.05 && even_frames.abs_diff(host_frames) <= 1);
        let one_way_frames = (rtt_ms / 2.0 * 0.06) as u32;
        assert!((host_frames - guest_frames).abs_diff(one_way_frames) <= 2);
    }
}

#[test]
fn a_loop_that_runs_only_when_it_is_asked_to_misses_no_tick() {
    let mut pair = steady(Conditions::default());
    let side = &mut pair.sides[0];
    let (mut now, mut ticks) = (pair.now, Vec::new());
    let session = side.session.as_mut().unwrap();
    while ticks.len() < 5 {
        now = now.max(
            [session.poll_timeout(), side.endpoint.poll_timeout()]
                .into_iter()
                .flatten()
                .min()
                .unwrap(),
        );
        let ran = session.advance_timed(now, &mut side.game, |tick, _| {
            ticks.push(now - tick.due_at);
            0
        });
        side.endpoint.send(now, &mut side.socket, Some(session));
        assert_eq!(ran, 1, "it was woken for nothing, or late");
    }
    assert!(ticks.iter().all(|overdue| overdue.as_micros() <= 2), "{ticks:?}");
}

#[test]
fn the_game_keeps_its_speed_at_any_frame_rate() {
    for rate in [15.0, 30.0, 60.0, 144.0, 240.0] {
        let mut pair = steady(Conditions::new(60.0, 5.0, 2.0));
        pair.sides[0].frame_time = seconds(1.0 / rate);
        pair.run(5.0);
        let before = pair.sides[0].stats().simulated;
        pair.run(60.0);
        let frames = pair.sides[0].stats().simulated - before;
        assert!((3590..=3610).contains(&frames), "{frames} frames in a minute at {rate} Hz");
    }
}

#[test]
fn a_stutter_is_diagnosed_with_its_cause() {
    let causes = |link: Conditions, slow_side: bool| {
        let mut pair = steady(link);
        if slow_side {
            pair.sides[0].frame_time = seconds(0.07);
        }
        pair.run(10.0);
        pair.sides.each_ref().map(Side::stutter)
    };
    let mut bursty = Conditions::new(60.0, 0.0, 25.0);
    bursty.burst = 6;
    assert_eq!(causes(link(), false), [None; 2]);
    assert_eq!(
        causes(link(), true),
        [Some(StutterCause::LocalFrameRate), Some(StutterCause::RemoteFrameRate)]
    );
    assert_eq!(causes(bursty, false), [Some(StutterCause::Loss); 2]);
    assert_eq!(causes(Conditions::new(300.0, 130.0, 0.0), false), [Some(StutterCause::Jitter); 2]);
    assert_eq!(causes(Conditions::new(1200.0, 0.0, 0.0), false), [Some(StutterCause::Ping); 2]);
}

#[test]
fn the_suggested_delay_grows_with_the_link_and_covers_delay_based_play() {
    let delay = |rtt, jitter, limit| {
        let mut pair = Pair::connected(1, Conditions::new(rtt, jitter, 0.0));
        pair.run(5.0);
        suggested_delay(&pair.sides[0].endpoint.stats(), 60, limit)
    };
    assert_eq!([0.0, 50.0, 120.0, 200.0, 300.0].map(|rtt| delay(rtt, 0.0, 8)), [1, 1, 2, 3, 4]);
    assert!(delay(120.0, 50.0, 8) > 2);
    assert_eq!(delay(120.0, 0.0, 0), 5);
    assert_eq!(delay(2000.0, 0.0, 8), MAX_INPUT_DELAY);
}

#[test]
fn jitter_and_loss_are_not_mistaken_for_a_lead() {
    let mut pair = steady(Conditions::new(150.0, 20.0, 10.0));
    let before = pair.sides[0].stats().simulated;
    pair.run(300.0);
    let frames = pair.sides[0].stats().simulated - before;
    assert!(frames >= 17_910, "{frames} of 18,000 frames");
}
