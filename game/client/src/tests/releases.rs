//! The player's files that were kept from each release, and the writing of this release's.

use std::path::{Path, PathBuf};
use std::{env, fs};

use hindsight_data::shipped;
use hindsight_play::Skill;
use hindsight_settings::{Category, PlayerFile, Progress, Record, Records, Settings, Store};
use serde::Serialize;
use tempfile::TempDir;
use toml::{Table, Value};

use super::Game;
use crate::Start;
use crate::screens::{Stars, TrainingFile};

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/releases");

/// The file called `name` of each release that has one.
fn kept(name: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(RELEASES).unwrap().map(|entry| entry.unwrap().path().join(name));
    let paths: Vec<_> = paths.filter(|path| path.exists()).collect();
    assert!(!paths.is_empty(), "no release has kept {name}");
    paths
}

/// Asserts that `opened` has every value of the file at `path`.
fn assert_whole(path: &Path, opened: &impl Serialize) {
    let mut then: Table = fs::read_to_string(path).unwrap().parse().unwrap();
    then.remove("format");
    assert!(!then.is_empty());
    let now = Value::try_from(opened).unwrap();
    assert_kept(&then.into(), Some(&now), &path.display().to_string());
}

/// Later releases may add keys, and may change none.
fn assert_kept(then: &Value, now: Option<&Value>, place: &str) {
    match (then, now) {
        (Value::Table(keys), Some(now)) => {
            for (key, then) in keys {
                assert_kept(then, now.get(key), &format!("{place}.{key}"));
            }
        }
        (Value::Array(then), Some(Value::Array(now))) if then.len() == now.len() => {
            for (then, now) in then.iter().zip(now) {
                assert_kept(then, Some(now), place);
            }
        }
        _ => assert_eq!(Some(then), now, "{place}"),
    }
}

#[test]
fn every_kept_setting_opens_with_its_value() {
    for path in kept("settings.toml") {
        let game = Game::new(&fs::read_to_string(&path).unwrap(), Start::Title);
        assert_whole(&path, &game.app.context.settings);
    }
}

#[test]
fn kept_records_progress_stars_and_training_open_with_every_value() {
    fn check<F: PlayerFile>() {
        for path in kept(F::NAME) {
            assert_whole(&path, &F::read(&path).unwrap());
        }
    }
    check::<Records>();
    check::<Progress>();
    check::<Stars>();
    check::<TrainingFile>();
}

/// Copies a kept file into `folder`, as a much later release might have written it.
fn from_a_newer_release(name: &str, folder: &Path) -> (PathBuf, String) {
    let mut table: Table = fs::read_to_string(&kept(name)[0]).unwrap().parse().unwrap();
    table["format"] = 200.into();
    let (path, text) = (folder.join(name), table.to_string());
    fs::write(&path, &text).unwrap();
    (path, text)
}

#[test]
fn a_players_file_from_a_newer_release_is_refused_and_left_untouched() {
    fn check<F: PlayerFile>(folder: &Path) {
        let (path, text) = from_a_newer_release(F::NAME, folder);
        let message = F::update(&path, |file| *file = F::default()).unwrap_err().to_string();
        assert!(message.contains("newer"), "{message}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
    let folder = TempDir::new().unwrap();
    check::<Records>(folder.path());
    check::<Progress>(folder.path());
    check::<Stars>(folder.path());
    check::<TrainingFile>(folder.path());

    let (path, text) = from_a_newer_release("settings.toml", folder.path());
    let (mut store, mut settings, message) = Store::open(path.clone());
    assert!(message.unwrap().contains("newer"));
    settings.name = "Ada".into();
    store.save(&settings).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

/// A setting that is kept at its default could be lost with no test noticing.
#[test]
fn the_settings_to_keep_are_all_away_from_their_defaults() {
    fn assert_differs(default: &Value, chosen: &Value, place: &str) {
        let Value::Table(keys) = default else { return assert_ne!(default, chosen, "{place}") };
        for (key, default) in keys {
            if key.ends_with("_keys") {
                // A few bindings stand for all.
                assert_ne!(default, &chosen[key], "{key}");
            } else {
                assert_differs(default, &chosen[key], key);
            }
        }
    }
    let chosen = Store::peek(&Path::new(RELEASES).join("settings.toml"));
    let [default, chosen] = [Settings::default(), chosen].map(|it| Value::try_from(it).unwrap());
    assert_differs(&default, &chosen, "");
}

/// `tools/keep-release.sh` names the folder, because no command writes these files.
#[test]
fn write_the_players_files() {
    let scratch = TempDir::new().unwrap();
    let folder = env::var_os("HINDSIGHT_KEEP").map_or(scratch.path().into(), PathBuf::from);

    let [chosen, written] = [Path::new(RELEASES), &folder].map(|it| it.join("settings.toml"));
    let (mut store, ..) = Store::open(written.clone());
    store.save(&Store::peek(&chosen)).unwrap();
    assert_whole(&chosen, &Store::peek(&written));

    let [chosen, written] = [Path::new(RELEASES), &folder].map(|it| it.join(TrainingFile::NAME));
    TrainingFile::update(&written, |file| *file = TrainingFile::read(&chosen).unwrap()).unwrap();
    assert_whole(&chosen, &TrainingFile::read(&written).unwrap());

    let runs = [
        ("ember", "hard", Record::cleared(412_300, 31_876, 2)),
        ("gale", "beginner", Record::unfinished(58_100)),
    ];
    for (fighter, difficulty, run) in runs {
        let difficulty: Skill = difficulty.parse().unwrap();
        let category = Category::new(fighter, difficulty, shipped().rules().options);
        Records::add(&folder.join(Records::NAME), &category, run).unwrap();
    }

    Progress::update(&folder.join(Progress::NAME), |progress| {
        progress.lessons_offered = true;
        progress.pass_lesson("moving");
        progress.pass_lesson("lows");
        progress.pass_trial("ember", "01-easy");
    })
    .unwrap();

    Stars::update(&folder.join(Stars::NAME), |stars| {
        stars.set(Path::new("2026-03-14_21-05-33_Ada_vs_Bo.hsreplay"), true);
        stars.set(Path::new("Zoë's comeback.hsreplay"), true);
    })
    .unwrap();
}
