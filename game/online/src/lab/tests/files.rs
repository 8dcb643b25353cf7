//! Logs and saved runs, whole and damaged.

use proptest::prelude::*;

use super::*;
use crate::lab::inspect::{Finding, Trace};

#[test]
fn inspect_tells_diverged_inputs_from_an_earlier_cause_and_another_match() {
    let log_of = |seed, frames| {
        let folder = tempfile::tempdir().unwrap();
        let mut lab = lab(LabSettings { logs: Some(folder.path().into()), ..mashers(seed) });
        run(&mut lab, frames);
        let json = std::fs::read(lab.save_logs()[0].as_ref().unwrap()).unwrap();
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()
    };
    let trace = |log: &serde_json::Value| Trace::of_log(log.to_string().as_bytes()).unwrap();
    let log = log_of(1, 600);
    let with_other_input = |place: usize| {
        let mut edited = log.clone();
        edited["frames"][place]["inputs"][0] =
            (log["frames"][place]["inputs"][0].as_u64().unwrap() ^ 1).into();
        Finding::of(&trace(&log), &trace(&edited))
    };
    let first = log["frames"][0]["frame"].as_u64().unwrap() as u32;
    assert_eq!(with_other_input(7), Finding::Inputs(first + 7));
    assert_eq!(with_other_input(0), Finding::Earlier(first));
    assert_eq!(Finding::of(&trace(&log), &trace(&log_of(2, 150))), Finding::DifferentMatches);
    assert_eq!(Finding::of(&trace(&log), &trace(&log_of(1, 150))), Finding::NoOverlap);
}

/// A real log, a real saved run and a real recorded link.
static FILES: std::sync::LazyLock<[Vec<u8>; 3]> = std::sync::LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let mut lab = lab(LabSettings {
        logs: Some(folder.path().into()),
        stop_at: "10".parse().ok(),
        ..mashers(1)
    });
    lab.apply(Change::Fault(Fault::SPIKE));
    let (recorder, link) = (LinkRecorder::default(), folder.path().join("link.json"));
    lab.measure(None, Some(recorder.clone()));
    run(&mut lab, 600);
    recorder.save(&link).unwrap();
    [lab.save_logs()[0].clone().unwrap(), lab.save().unwrap(), link]
        .map(|path| std::fs::read(path).unwrap())
});

/// Puts `text` in place of one of a file's numbers, or cuts the file there.
fn damaged(file: &[u8], place: prop::sample::Index, text: &str) -> Vec<u8> {
    let numbers: Vec<_> = (1..file.len())
        .filter(|&at| file[at].is_ascii_digit() && b":[,".contains(&file[at - 1]))
        .collect();
    let start = *place.get(&numbers);
    let length = file[start..].iter().position(|byte| !b"0123456789.".contains(byte)).unwrap();
    let rest = if text.is_empty() { &[] } else { &file[start + length..] };
    [&file[..start], text.as_bytes(), rest].concat()
}

proptest! {
    #[test]
    fn no_damage_to_a_log_a_saved_run_or_a_link_panics(
        place: prop::sample::Index,
        text in "|0|-1|255|4294967295|18446744073709551615|-?1e308|null|\"\\\\u001b\"|[0-9]{1,4}",
    ) {
        fuzzing::log(&damaged(&FILES[0], place, &text));
        fuzzing::saved_run(&damaged(&FILES[1], place, &text));
        fuzzing::link(&damaged(&FILES[2], place, &text));
    }
}
