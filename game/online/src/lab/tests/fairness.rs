//! A player's settings and machine cost only that player.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{MAX_INPUT_DELAY, MAX_ROLLBACK, NetReport};

/// All that one side can have of its own.
#[derive(Clone, Copy, Debug)]
struct Machine {
    delay: u32,
    max_rollback: u32,
    frame_rate: Option<u32>,
}

/// Each side's figures after a round of a minute, in which both walk about.
fn play(seed: u64, link: Conditions, machines: [Machine; 2], drift_percent: f64) -> [NetReport; 2] {
    let mut lab = lab(LabSettings {
        delays: machines.map(|machine| Delay::Frames(machine.delay)),
        max_rollback: machines[0].max_rollback,
        max_rollback_p2: Some(machines[1].max_rollback),
        frame_rates: machines.map(|machine| machine.frame_rate),
        trouble: FaultPlan { link, drift_percent, ..FaultPlan::default() },
        ..settings(seed, [None; 2], 60)
    });
    let mut ticks = [0u32; 2];
    while !lab.is_over() {
        lab.update(FRAME, |side| {
            ticks[side] += 1;
            Input::from_bits(
                ((ticks[side] / 5 + side.index() as u32).wrapping_mul(0x9e37_79b9) >> 28) as u8,
            )
        });
    }
    let report = lab.report();
    assert_eq!(report.ended, EndKind::Finished, "{:?}", report.error);
    [report.net, report.net_p2.unwrap()]
}

fn machine() -> impl Strategy<Value = Machine> {
    (0..=MAX_INPUT_DELAY, prop_oneof![0..3u32, 0..=MAX_ROLLBACK], prop::option::of(5..=240u32))
        .prop_map(|(delay, max_rollback, frame_rate)| Machine { delay, max_rollback, frame_rate })
}

/// Long enough that a delay of 1 leaves something to roll back.
fn link() -> impl Strategy<Value = Conditions> {
    let any = (70.0..230.0, 4.0..25.0, 0.0..6.0);
    prop_oneof![
        prop::sample::select(&PRESETS[1..]).prop_map(|preset| preset.conditions()),
        any.prop_map(|(rtt_ms, jitter_ms, loss)| Conditions::new(rtt_ms, jitter_ms, loss)),
    ]
}

/// Few enough to be quick, unless `PROPTEST_CASES` asks for more.
fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").map_or(48, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: cases(), rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_sides_settings_and_clock_do_not_change_the_others_rollback_or_speed(
        seed in 0..1000u64,
        link in link(),
        (own_delay, own_limit) in (0..=1u32, 8..=MAX_ROLLBACK),
        other in machine(),
        side in prop_oneof![1 => Just(Side::P1), 3 => Just(Side::P2)],
        drift_percent in prop_oneof![Just(0.0), Just(5.0), Just(-5.0), -5.0..5.0],
    ) {
        // In the lab only player 1's clock can be off.
        let drift_percent = if side == Side::P2 { drift_percent } else { 0.0 };
        let own = Machine { delay: own_delay, max_rollback: own_limit, frame_rate: None };
        let even = play(seed, link, [own; 2], 0.0)[side];
        let uneven = play(seed, link, side.pair(own, other), drift_percent)[side];
        let extra_rollback = uneven.mean_rollback_frames - even.mean_rollback_frames;
        let extra_speed = uneven.speed_percent - even.speed_percent;
        println!("rollback {extra_rollback:.2} speed {extra_speed:.2} drift {drift_percent:.1}");
        prop_assert!(extra_rollback.abs() <= 0.3, "{even:?} {uneven:?}");
        // Neither side can tell whose clock is right, so the game runs between the two.
        let between = drift_percent.min(0.0) - 1.0..=drift_percent.max(0.0) + 1.0;
        prop_assert!(between.contains(&extra_speed), "{even:?} {uneven:?}");
    }
}

#[test]
fn a_clock_that_is_further_off_is_evened_out_too_and_named() {
    for (drift_percent, told) in
        [(-10.0, Some("slower")), (10.0, Some("faster")), (-5.0, None), (5.0, None)]
    {
        let link = Conditions::new(100.0, 0.0, 0.0);
        let trouble = FaultPlan { link, drift_percent, ..FaultPlan::default() };
        let mut lab = lab(LabSettings { trouble, ..settings(1, [None; 2], 60) });
        run(&mut lab, 3000);
        let notice = lab.take_notice();
        assert_eq!(notice.is_some(), told.is_some(), "{notice:?}");
        if let (Some(notice), Some(way)) = (notice, told) {
            assert!(
                notice.starts_with("Player 1: Clock drift") && notice.contains(way),
                "{notice}"
            );
        }
        let stats = lab.peer(Side::P1).session_stats();
        assert!(stats.lead_frames.abs() < 0.3, "{stats:?}");
        assert!((stats.clock_drift * 100.0 - drift_percent).abs() < 1.5, "{stats:?}");
    }
}
