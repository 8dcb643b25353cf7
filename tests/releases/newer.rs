//! A file of a format that only a later release knows is refused, and left untouched.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Write};

use hindsight_data::{FileKind, Files, write_atomically};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{read_json, run, run_at, this_release};

const NEWER: u8 = 200;

fn newer_toml() -> Vec<u8> {
    format!("format = {NEWER}\nnovelty = true\n").into()
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], command: &str) {
    let folder = TempDir::new().unwrap();
    write_atomically(&folder.path().join(name), bytes).unwrap();
    let message = run(folder.path(), command, 1);
    assert!(message.contains("newer"), "{name}: {message}");
    assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
}

#[test]
fn each_kind_of_data_file_is_refused() {
    let files = Files::read(&this_release().join("data")).unwrap();
    let mut tried = HashSet::new();
    for (path, _) in files.iter() {
        // The shared moves and the generic look are read apart from a fighter's.
        if tried.insert((FileKind::of(path).unwrap().name, path.contains('/'))) {
            assert_refused(&format!("data/{path}"), &newer_toml(), "data check data");
        }
    }
    assert_refused("scenario.toml", &newer_toml(), "script scenario.toml");
}

#[test]
fn a_replay_is_refused() {
    const VERSION_AT: usize = 14;
    let mut replay = fs::read(this_release().join("match.hsreplay")).unwrap();
    replay[VERSION_AT] = NEWER;
    for command in ["info", "play", "review", "verify"] {
        assert_refused("a.hsreplay", &replay, &format!("replay {command} a.hsreplay"));
    }
}

#[test]
fn the_labs_files_are_refused() {
    for (name, command) in [
        ("lab-run.json", "lab --headless --repeat lab-run.json"),
        ("link.json", "lab --headless --link link.json"),
        ("desync-p1.json", "inspect desync-p1.json desync-p1.json"),
    ] {
        let mut file = read_json(&this_release().join(name));
        file["format"] = NEWER.into();
        assert_refused(name, file.to_string().as_bytes(), command);
    }
}

#[test]
fn a_pack_is_refused_even_if_it_is_installed() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("pack.toml", SimpleFileOptions::DEFAULT).unwrap();
    zip.write_all(&newer_toml()).unwrap();
    let pack = zip.finish().unwrap().into_inner();
    assert_refused("frost.hsfighter", &pack, "data install frost.hsfighter");

    let home = TempDir::new().unwrap();
    let installed = home.path().join("installed/frost.hsfighter");
    write_atomically(&installed, &pack).unwrap();
    let list = run_at(home.path(), home.path(), "data list", 0);
    assert!(list.contains("broken") && list.contains("newer"), "{list}");
    assert_eq!(fs::read(installed).unwrap(), pack);
}
