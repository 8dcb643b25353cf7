//! The links to compare on, and the tables of results.

use hindsight_netcode::Conditions;

use crate::harness::{Counts, Peer, Run, SECONDS, Scenario, run};
use crate::{with_ggrs::GgrsPeer, with_hindsight::HindsightPeer};

const RUNS: u64 = 20;

fn scenarios() -> [Scenario; 5] {
    let plain = |name, link| Scenario { name, link, late_frames: 0, clock_rate: 1.0 };
    let steady = Conditions::new(100.0, 0.0, 0.0);
    [
        plain("0 ms", Conditions::default()),
        plain("100 ± 10 ms, 5% loss", Conditions::new(100.0, 10.0, 5.0)),
        plain("200 ms, 10% loss", Conditions::new(200.0, 0.0, 10.0)),
        Scenario { late_frames: 5, ..plain("100 ms, B starts 5 frames late", steady) },
        Scenario { clock_rate: 1.01, ..plain("100 ms, A's clock 1% fast", steady) },
    ]
}

pub(crate) fn print(loop_hz: u32) {
    println!("Main loop at {loop_hz} Hz; each peer, over {RUNS} runs of {SECONDS} s\n");
    println!(
        "| link | library | bytes/frame | packets/s | µs/tick | allocations/tick | mean rollback, A / B | gap \
         | stalled frames | frames/s |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for scenario in &scenarios() {
        print_row::<GgrsPeer>(scenario.name, "GGRS", scenario, loop_hz);
        print_row::<HindsightPeer>("", "ours", scenario, loop_hz);
    }
    println!();
}

fn print_row<P: Peer>(link: &str, library: &str, scenario: &Scenario, loop_hz: u32) {
    let runs: Vec<Run> = (0..RUNS).map(|seed| run::<P>(scenario, loop_hz, seed)).collect();
    let over_runs =
        |figure: &dyn Fn(&Run) -> f64| runs.iter().map(figure).sum::<f64>() / RUNS as f64;
    let mean = |count: fn(&Counts) -> u64| {
        over_runs(&|run| run.counts.iter().map(count).sum::<u64>() as f64 / 2.0)
    };
    let frames = mean(|counts| counts.frames);
    // The median, because a run that the system interrupts says nothing about either library.
    let mut micros: Vec<f64> = runs
        .iter()
        .flat_map(|run| run.counts)
        .map(|counts| counts.meter.nanos as f64 / counts.frames as f64 / 1e3)
        .collect();
    micros.sort_by(f64::total_cmp);
    println!(
        "| {link} | {library} | {:.1} | {:.0} | {:.2} | {:.0} | {:.1} / {:.1} | {:.2} | {:.1} | {:.1} |",
        mean(|counts| counts.bytes) / frames,
        mean(|counts| counts.packets) / SECONDS as f64,
        micros[micros.len() / 2],
        mean(|counts| counts.meter.allocations) / frames,
        over_runs(&|run| run.mean_rollbacks[0]),
        over_runs(&|run| run.mean_rollbacks[1]),
        over_runs(&|run| (run.mean_rollbacks[0] - run.mean_rollbacks[1]).abs()),
        mean(|counts| counts.stalled_frames),
        frames / SECONDS as f64,
    );
}
