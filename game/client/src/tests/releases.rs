//! The settings file that was kept from each release.

use std::fs;
use std::path::Path;

use toml::Value;

use super::Game;
use crate::Start;

fn assert_kept(then: &Value, now: Option<&Value>, key: &str) {
    match then.as_table() {
        Some(table) => {
            for (key, then) in table {
                assert_kept(then, now.and_then(|now| now.get(key)), key);
            }
        }
        None => assert_eq!(Some(then), now, "{key}"),
    }
}

#[test]
fn every_kept_setting_opens_with_its_value() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases");
    let folders = fs::read_dir(releases).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let text = fs::read_to_string(folder.join("settings.toml")).unwrap();
        let mut then: toml::Table = text.parse().unwrap();
        then.remove("format");
        let now = Value::try_from(&Game::new(&text, Start::Title).app.context.settings).unwrap();
        assert_kept(&then.into(), Some(&now), "");
    }
}
