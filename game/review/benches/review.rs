//! What it costs to review three minutes of play.

use divan::Bencher;
use hindsight_data::shipped;
use hindsight_play::replay::Mode;
use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup};
use hindsight_review::{Attempt, Figures, MatchRecord, findings};
use hindsight_sim::data::Options;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Input, Side};

const THREE_MINUTES: Frame = 180 * FRAMES_PER_SECOND;
/// Between them they have every fighter.
const PAIRS: [&str; 3] = ["ember gale", "basalt volt", "indigo briar"];

fn main() {
    divan::main();
}

fn record(pair: &str, level: Level) -> MatchRecord {
    let library = shipped();
    let options = Options { rounds: Options::MAX_ROUNDS, ..library.rules().options };
    let (p1, p2) = pair.split_once(' ').unwrap();
    let setup = MatchSetup::new(Mode::Cpu, [p1.into(), p2.into()], "temple".into(), options);
    let cpus = Side::BOTH.map(|side| Some(Cpu::new(level, side, 1)));
    let mut local = LocalMatch::new(setup.start(&library, None).unwrap(), cpus);
    for _ in 0..THREE_MINUTES {
        local.tick(|_| Input::NEUTRAL);
    }
    assert_eq!(local.game().state().frame(), THREE_MINUTES);
    let (start, inputs) = local.game().confirmed_inputs();
    MatchRecord::new(local.game().match_data().clone(), start.clone(), inputs.to_vec())
}

fn review(bencher: Bencher, pair: &str, level: Level) {
    let record = record(pair, level);
    bencher.bench(|| (Figures::of(&record), findings(&record, &|| true)));
}

#[divan::bench(args = PAIRS, sample_count = 5)]
fn hard_cpus(bencher: Bencher, pair: &str) {
    review(bencher, pair, Level::Hard);
}

/// Mashers leave the most chances.
#[divan::bench(args = PAIRS, sample_count = 5)]
fn mashers(bencher: Bencher, pair: &str) {
    review(bencher, pair, Level::Masher);
}

/// This is done on the window's thread, when a player chooses the match's last finding.
#[divan::bench]
fn beginning_a_try(bencher: Bencher) {
    let record = record(PAIRS[0], Level::Hard);
    let last = findings(&record, &|| true).into_iter().max_by_key(|finding| finding.frame).unwrap();
    bencher.bench(|| Attempt::new(&record, &last));
}
