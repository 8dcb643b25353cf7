//! What an online game leaves besides its replay: an invite, and after a crash a log.

use std::fs;

use hindsight_online::Invite;
use hindsight_settings::crash_log;
use serde_json::json;
use tempfile::TempDir;

use crate::{read_json, releases_with};

#[test]
fn a_kept_invite_leads_to_the_same_host_and_room() {
    for release in releases_with("invite.json") {
        let then = read_json(&release.join("invite.json"));
        let invite = Invite::find_in(then["invite"].as_str().unwrap()).unwrap().unwrap();
        let (server, room) = invite.room().unwrap();
        let now = json!({
            "invite": then["invite"],
            "needs_password": invite.needs_password(),
            "address": invite.addresses()[0].to_string(),
            "server": server.to_string(),
            "room": room.to_string(),
        });
        assert_eq!(now, then);
    }
}

#[test]
fn the_player_is_still_told_of_a_crash_that_an_earlier_release_logged() {
    for release in releases_with("crash/logs") {
        let logs = TempDir::new().unwrap();
        for entry in fs::read_dir(release.join("crash/logs")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), logs.path().join(entry.file_name())).unwrap();
        }
        let message = crash_log::take_from_earlier_run(logs.path()).unwrap();
        let (_, path) = message.split_once(": ").unwrap();
        assert!(fs::read_to_string(path).unwrap().contains("asked for a crash on frame 150"));
    }
}
