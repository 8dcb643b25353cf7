//! Runs each replay of a folder from its inputs, and prints a digest of every frame's checksum.
//! `tools/determinism.sh` compares that between builds. With `--record N` it fills the folder instead.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use hindsight_online::lab::{Lab, LabSettings};
use hindsight_play::replay::Replay;
use hindsight_sim::Input;
use xxhash_rust::xxh3::Xxh3;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [flag, count, folder] if flag == "--record" => record(count.parse()?, Path::new(folder)),
        [folder] => print_digests(Path::new(folder)),
        _ => Err("usage: checksums [--record N] FOLDER".into()),
    }
}

fn record(count: u64, folder: &Path) -> Outcome {
    let library = hindsight_data::shipped();
    for seed in 0..count {
        let mut settings = LabSettings::random(&library, seed);
        (settings.options, settings.replays) = (None, Some(folder.to_owned()));
        let mut lab = Lab::new(library.clone(), settings)?;
        while !lab.is_over() {
            lab.update(Duration::from_millis(100), |_| Input::NEUTRAL);
        }
        // Both players recorded the match, and one copy is enough.
        let copy = lab
            .report()
            .matches
            .pop()
            .and_then(|result| result.replay)
            .ok_or("nothing was recorded")?;
        drop(lab);
        std::fs::remove_file(copy)?;
    }
    Ok(())
}

fn print_digests(folder: &Path) -> Outcome {
    let mut paths = std::fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    if paths.is_empty() {
        return Err(format!("{} holds no replays", folder.display()).into());
    }
    for path in paths {
        let (replay, mut digest) = (Replay::open(&path)?, Xxh3::new());
        for state in replay.states()? {
            if replay.checksum(state.frame()).is_some_and(|recorded| recorded != state.checksum()) {
                return Err(format!(
                    "{} differs from its record on frame {}",
                    path.display(),
                    state.frame()
                )
                .into());
            }
            digest.update(&state.checksum().to_le_bytes());
        }
        let [p1, p2] = replay.header().players.each_ref().map(|player| &player.fighter);
        println!("{:016x} {:6} frames, {p1} against {p2}", digest.digest(), replay.frames());
    }
    Ok(())
}
