//! What a designer's files mean in play: data folders, scenarios and packs.

use std::fs;
use std::path::Path;

use hindsight_data::{Files, write_atomically};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    RELEASES, assert_has_keys, assert_kept, assert_prints, hindsight, read_json, releases_with,
    run, run_at,
};

/// `data check` also plays each combo against its `expect`, and each lesson's demonstrations.
#[test]
fn a_kept_data_folder_has_no_errors_and_means_what_it_meant() {
    for release in releases_with("data") {
        assert!(run(&release, "data check data", 0).ends_with(" 0 warnings\n"));
        assert_prints(&release, "data table data --json", "table.json");
    }
}

#[test]
fn fighters_of_format_1_measure_the_same_under_the_built_in_rules() {
    let release = Path::new(RELEASES).join("0.1.0");
    let folder = TempDir::new().unwrap();
    let files = Files::read(&release.join("data")).unwrap();
    for (path, file) in files.iter().filter(|(path, _)| *path != "rules.toml") {
        write_atomically(&folder.path().join("data").join(path), file.text().as_bytes()).unwrap();
    }
    assert!(run(folder.path(), "data check data", 0).ends_with(" 0 warnings\n"));
    let table = run(folder.path(), "data table data --json", 0).parse().unwrap();
    assert_kept(&read_json(&release.join("table.json")), &table, "table");
}

#[test]
fn a_kept_scenario_gives_the_same_frames() {
    for release in releases_with("scenario.toml") {
        assert_prints(&release, "script scenario.toml --data data --json", "scenario.json");
    }
}

#[test]
fn a_balance_table_keeps_its_keys() {
    for release in releases_with("balance.json") {
        let then = read_json(&release.join("balance.json"));
        let command = "data balance data --fighter ember --matches 1 --json";
        let now: Value = run(&release, command, 0).parse().unwrap();
        assert_has_keys(&then, &now, "balance");
        for list in ["pairings", "moves"] {
            assert_has_keys(&then[list][0], &now[list][0], list);
        }
    }
}

#[test]
fn an_audit_still_finds_the_infinite_and_keeps_its_keys() {
    for release in releases_with("audit.json") {
        let home = TempDir::new().unwrap();
        let mut audit = hindsight(&release, "data audit data --fighter boxer --json", home.path());
        let now = serde_json::from_slice(&audit.assert().code(1).get_output().stdout).unwrap();
        let then = read_json(&release.join("audit.json"));
        let [then, now] = [&then, &now].map(|audit: &Value| &audit["fighters"]["boxer"]);
        assert_has_keys(then, now, "audit");
        assert_has_keys(&then["findings"][0], &now["findings"][0], "finding");
        assert_eq!(then["findings"][0]["kind"], now["findings"][0]["kind"]);
    }
}

fn assert_has_frost(home: &Path, release: &Path) {
    let json = |command| -> Value { run_at(home, release, command, 0).parse().unwrap() };
    let mut list = json("data list --data data --json");
    let file = &mut list["installed"][0]["file"];
    *file = Path::new(file.as_str().unwrap()).file_name().unwrap().to_str().into();
    assert_kept(&read_json(&release.join("installed.json")), &list, "list");

    let table = json("data table data --fighter frost --json");
    assert_kept(&read_json(&release.join("frost-table.json")), &table, "table");
}

#[test]
fn a_kept_pack_installs_the_same_fighter() {
    for release in releases_with("frost.hsfighter") {
        let home = TempDir::new().unwrap();
        run_at(home.path(), &release, "data install frost.hsfighter --data data", 0);
        assert_has_frost(home.path(), &release);
    }
}

#[test]
fn a_fighter_that_a_release_installed_is_still_in_the_roster() {
    const INSTALLED: &str = "installed/frost.hsfighter";
    for release in releases_with(INSTALLED) {
        let home = TempDir::new().unwrap();
        let pack = fs::read(release.join(INSTALLED)).unwrap();
        write_atomically(&home.path().join(INSTALLED), &pack).unwrap();
        assert_has_frost(home.path(), &release);
    }
}
