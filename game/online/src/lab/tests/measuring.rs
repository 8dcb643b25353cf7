//! The figures are the link's own, and a recorded link plays like the one that was recorded.

use super::*;
use crate::{NetReport, PlannedFault, read_link};

/// Both sides' figures after a round in which nobody moves.
fn measure(mut lab: Lab) -> [NetReport; 2] {
    while !lab.is_over() {
        run(&mut lab, 60);
    }
    let report = lab.report();
    assert_eq!(report.ended, EndKind::Finished, "{:?}", report.error);
    [report.net, report.net_p2.unwrap()]
}

fn over(link: Conditions, seed: u64, seconds: u16) -> LabSettings {
    LabSettings {
        trouble: FaultPlan { link, ..FaultPlan::default() },
        ..settings(seed, [None; 2], seconds)
    }
}

#[track_caller]
fn assert_close_ms(measured: f64, truth: f64) {
    assert!((measured - truth).abs() <= f64::max(2.0, truth * 0.05), "{measured} is not {truth}");
}

#[test]
fn ping_jitter_and_loss_are_the_links_own_on_every_preset_and_under_reordering() {
    let reordering = [Conditions::new(200.0, 100.0, 0.0), Conditions::new(1000.0, 500.0, 0.0)];
    for link in PRESETS.map(|preset| preset.conditions()).into_iter().chain(reordering) {
        // Bursts of loss are so few that it takes this long for a link to meet its own figure.
        let seconds = if link.burst > 1 { 1800 } else { 180 };
        for net in measure(lab(over(link, 1, seconds))) {
            assert_close_ms(net.rtt_ms, link.rtt_ms);
            assert_close_ms(net.rtt_ms_p50.into(), link.rtt_ms);
            // The mean deviation of the sum of two trips, each of which is spread evenly.
            assert_close_ms(net.jitter_ms, link.jitter_ms * 2.0 / 3.0);
            assert!((net.loss_percent - link.loss_percent).abs() <= 0.5, "{link:?} {net:?}");
        }
    }
}

#[test]
fn a_recorded_link_has_the_ping_jitter_loss_and_outages_of_the_original() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("link.json");
    for preset in PRESETS {
        let mut settings = over(preset.conditions(), 1, 120);
        settings.trouble.faults.push(PlannedFault { at_ms: 10_000, fault: Fault::BLACKOUT });
        let mut original = lab(settings);
        let recorder = LinkRecorder::default();
        original.measure(None, Some(recorder.clone()));
        let [original, _] = measure(original);
        recorder.save(&path).unwrap();

        let recorded_link = Some(read_link(&path).unwrap());
        for again in
            measure(lab(LabSettings { recorded_link, ..over(Conditions::default(), 2, 120) }))
        {
            assert_close_ms(again.rtt_ms, original.rtt_ms);
            assert!(
                (again.jitter_ms - original.jitter_ms).abs() <= 0.5 + original.jitter_ms / 10.0,
                "{original:?} {again:?}"
            );
            assert!(
                (again.loss_percent - original.loss_percent).abs() <= 0.7,
                "{original:?} {again:?}"
            );
            assert!(
                again.stalled_frames.abs_diff(original.stalled_frames) <= 30,
                "{original:?} {again:?}"
            );
        }
    }
}

#[test]
fn a_slow_side_shows_fewer_pictures_of_the_same_match() {
    let mut lab = lab(LabSettings { frame_rates: [None, Some(10)], ..mashers(1) });
    run(&mut lab, 120);
    let mut frames = [Vec::new(), Vec::new()];
    for _ in 0..120 {
        run(&mut lab, 1);
        for side in Side::BOTH {
            frames[side].push(lab.render_frame(side).unwrap().scene.frame);
        }
    }
    let [full, slow] = frames.map(|mut shown| {
        shown.dedup();
        shown.len()
    });
    assert!(full >= 115 && (19..=21).contains(&slow), "{full} and {slow} pictures");
}
