//! Matches over bad links end as an offline run of their inputs does.

mod common;

use common::*;
use hindsight_netcode::*;
use proptest::prelude::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn any_link_and_any_settings_give_the_offline_result(
        seed: u64,
        (rtt, jitter, loss) in (0.0..400.0, 0.0..80.0, 0.0..30.0),
        (burst, duplicates, damage, asymmetry) in (1..6u32, 0.0..20.0, 0.0..10.0, -100.0..100.0),
        limits in [(0..=10u32, 0..=20u32), (0..=10u32, 0..=20u32)],
        holds in [1..12u32, 1..12u32],
        frame_ms in [2..60u64, 2..60u64],
    ) {
        let mut link = Conditions::new(rtt, jitter, loss);
        link.burst = burst;
        link.duplicate_percent = duplicates;
        link.corrupt_percent = damage;
        link.asymmetry_percent = asymmetry;
        let mut pair = Pair::playing(seed, link, 400);
        for (index, side) in pair.sides.iter_mut().enumerate() {
            side.session().set_limits(limits[index].0, limits[index].1);
            side.hold = holds[index];
            side.frame_time = std::time::Duration::from_millis(frame_ms[index]);
        }
        pair.run(3.0);
        for (side, (_, limit)) in pair.sides.iter_mut().zip(limits) {
            prop_assert!(side.stats().max_rollback_frames <= limit);
        }
        pair.sides[0].session().set_limits(limits[1].0, limits[1].1);
        pair.finish();
    }
}

#[test]
fn mashing_at_300_ms_with_no_delay_reports_no_false_desync() {
    let mut pair = Pair::playing(1, Conditions::new(300.0, 0.0, 0.0), 600);
    for side in &mut pair.sides {
        side.session().set_limits(0, 8);
        side.hold = 1;
    }
    pair.finish();
    assert!(pair.sides.iter().all(|side| side.stats().rollbacks > 100));
}

#[test]
fn an_input_that_arrives_during_a_stall_causes_its_rollback() {
    let mut pair = Pair::playing(1, Conditions::new(100.0, 0.0, 0.0), 600);
    pair.sides[1].hold = 1;
    pair.run(2.0);
    pair.network.control().blackout(seconds(1.0));
    pair.run(0.9);
    let stalled = pair.sides[0].stats();
    assert_eq!(stalled.simulated, stalled.confirmed + 8);
    assert!(pair.sides[0].session().stalled_for() > seconds(0.5));
    pair.run_until(1.0, |pair| pair.sides[0].stats().rollbacks > stalled.rollbacks);
    assert_eq!(pair.sides[0].stats().last_rollback_frames, 8);
    pair.finish();
}

#[test]
fn a_limit_of_zero_is_delay_based_play() {
    let mut pair = Pair::playing(1, Conditions::new(100.0, 5.0, 0.0), 600);
    for side in &mut pair.sides {
        side.session().set_limits(5, 0);
    }
    pair.finish();
    for side in &pair.sides {
        assert_eq!((side.stats().predicted_frames, side.stats().stalled_frames), (0, 0));
    }
}

#[test]
fn a_press_takes_effect_after_exactly_the_input_delay() {
    for delay in [0, 3, 10] {
        let mut pair = Pair::playing(1, Conditions::default(), 600);
        pair.sides[0].session().set_limits(delay, 8);
        pair.run(1.0);
        let now = pair.now + seconds(1.0 / 60.0);
        let Side { session, game, .. } = &mut pair.sides[0];
        let mut ahead = None;
        session.as_mut().unwrap().advance(now + STEP, game, |frame, state| {
            ahead = Some(frame - state.frames);
            0
        });
        assert_eq!(ahead, Some(delay));
    }
}

#[test]
fn both_sides_notice_a_desync_within_a_second() {
    for (seed, faulty) in (0..20).zip([0, 1].into_iter().cycle()) {
        let mut pair = Pair::playing(seed, Conditions::new(150.0, 20.0, 10.0), 6000);
        pair.sides[faulty].game.desync_at = Some(200);
        pair.run_until(10.0, |pair| pair.sides[faulty].stats().simulated > 200);
        pair.run(1.0);
        for side in &pair.sides {
            assert!(
                matches!(side.phase(), Phase::Desynced { frames } if frames > 200),
                "{:?}",
                side.phase()
            );
            assert!(side.stats().agreed <= 200);
        }
    }
}

#[test]
fn a_desync_on_the_last_frames_is_not_a_result() {
    for seed in 0..40 {
        let mut pair = Pair::playing(seed, Conditions::new(150.0, 20.0, 20.0), 100 + seed as u32);
        pair.sides[0].game.desync_at = Some(99 + seed as u32);
        pair.run(6.0);
        assert!(pair.sides.iter().all(|side| matches!(side.phase(), Phase::Desynced { .. })));
    }
}

#[test]
fn losing_the_packets_around_the_last_frame_hangs_neither_side() {
    for (frames_before, one_way) in (0..12).flat_map(|frames| [(frames, false), (frames, true)]) {
        let mut pair = Pair::playing(1, Conditions::new(100.0, 0.0, 0.0), 120);
        pair.run_until(5.0, |pair| pair.sides[0].stats().simulated >= 120 - frames_before);
        if one_way {
            pair.network.control().lag_switch(seconds(3.0));
        } else {
            pair.network.control().blackout(seconds(3.0));
        }
        pair.finish();
    }
}

#[test]
fn a_settled_match_goes_quiet() {
    let mut pair = Pair::playing(1, Conditions::new(100.0, 10.0, 10.0), 60);
    pair.finish();
    pair.run(1.0);
    let before = pair.sides[0].endpoint.stats().sent_packets;
    pair.run(5.0);
    assert!(pair.sides[0].endpoint.stats().sent_packets - before <= 60, "only keep-alives");
}

#[test]
fn late_packets_of_the_last_match_do_nothing_to_the_next() {
    let mut link = Conditions::new(200.0, 100.0, 0.0);
    link.duplicate_percent = 50.0;
    let mut pair = Pair::playing(1, link, 6000);
    pair.run(2.0);
    pair.sides[0].begin(1, 200);
    pair.run(0.5);
    assert_eq!(pair.sides[0].phase(), Phase::Starting);
    pair.sides[1].begin(1, 200);
    pair.finish();
}

#[test]
fn a_peer_cannot_rewrite_an_input_or_run_far_ahead() {
    let packet_of = |input: u8, frames: u32| {
        let mut cheat = Session::new(SessionConfig::new(Player::One, 0), Digest::default());
        let mut buffer = [0; MAX_MATCH_PACKET_BYTES];
        cheat.handle_packet(seconds(0.0), seconds(0.0), &[0, 0, 0]);
        cheat.advance(seconds(0.201 + f64::from(frames - 1) / 60.0), &mut Toy::new(600), |_, _| {
            input
        });
        let length = cheat.write_packet(seconds(1.0), &mut buffer).unwrap();
        buffer[..length].to_vec()
    };
    let mut session = Session::new(SessionConfig::new(Player::Two, 0), Digest::default());
    let mut game = Toy::new(600);
    session.handle_packet(seconds(1.0), seconds(0.0), &packet_of(7, 3));
    session.handle_packet(seconds(1.0), seconds(0.0), &packet_of(9, 5));
    // 64 frames of one input, to a side that has sent nothing.
    session.handle_packet(seconds(1.0), seconds(0.0), &[64, 0, 0x0f, 0x80, 0x00]);
    session.advance(seconds(1.1), &mut game, |_, _| 0);
    assert_eq!(session.stats().rejected_packets, 2);
    assert_eq!(game.confirmed, [[7, 0]; 3]);
}

#[test]
fn a_tick_allocates_nothing_and_takes_under_twenty_bytes() {
    let mut pair = Pair::playing(1, Conditions::new(100.0, 10.0, 5.0), 6000);
    // Mashing fills the simulated network's own pool of buffers first.
    for side in &mut pair.sides {
        side.hold = 1;
    }
    pair.network.control().spike(seconds(0.2), seconds(10.0));
    pair.run(20.0);
    for side in &mut pair.sides {
        side.hold = 10;
    }
    let before = pair.sides[0].endpoint.stats();
    assert_eq!(allocation_counter::measure(|| pair.run(20.0)).count_total, 0);
    let after = pair.sides[0].endpoint.stats();
    assert!(
        after.sent_bytes - before.sent_bytes <= 20 * 1200,
        "{}",
        after.sent_bytes - before.sent_bytes
    );
    assert!(after.sent_packets - before.sent_packets <= 1210);
}

#[test]
fn the_sync_test_finds_state_kept_outside_the_state() {
    struct Leaky(u64);
    impl Game for Leaky {
        type State = u64;
        type Input = u8;
        fn advance(&mut self, frame: Frame, state: &mut u64, _: [u8; 2]) {
            self.0 += u64::from(frame == 30);
            *state += self.0;
        }
        fn checksum(&self, state: &u64) -> u64 {
            *state
        }
    }
    let inputs = || (0..100).map(|frame| [frame, 1]);
    assert_eq!(sync_test(&mut Toy::new(600), Digest::default(), 8, inputs()).unwrap().frames, 100);
    assert_eq!(sync_test(&mut Leaky(0), 0, 1, inputs()).unwrap_err().frame, 30);
}
