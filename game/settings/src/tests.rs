//! Settings files as people leave them.

use std::fs;

use hindsight_sim::Side;
use tempfile::TempDir;

use super::*;

fn open(bytes: &[u8]) -> (TempDir, Store, Settings, Option<String>) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.toml"), bytes).unwrap();
    let (store, settings, message) = Store::open(home.path().join("settings.toml"));
    (home, store, settings, message)
}

#[test]
fn what_is_saved_comes_back() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("new folder/settings.toml");
    let (mut store, mut settings, message) = Store::open(path.clone());
    assert_eq!(message, None);
    settings.name = "Zoë \"Z\"".into();
    settings.video.frame_limit = Some(144);
    settings.online.remember("[::1]:7474");
    settings.play.cpu_level = Some(hindsight_play::Skill::Beginner);
    settings.controls.player_mut(Side::P2).opposite_directions = OppositeDirections::LastWins;
    settings.controls.bind_key(Half::Left, Action::Light, Key::J);
    settings.controls.bind_pad(
        "Stick (0f0d:0088)",
        Action::Heavy,
        Control::Button(PadButton::Raw(7)),
    );
    store.save(&settings).unwrap();
    assert_eq!(Store::open(path).1, settings);
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text = "name = \"Zoë\"\r\n[sound]\r\n\tmusic = 10\r\n[controls.left_keys]\r\nlight = [\"space\"]\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
        let (_home, _, settings, message) = open(bytes);
        assert_eq!((settings.name.as_str(), settings.sound.music, message), ("Zoë", 10, None));
        let keys = settings.controls.keys(Half::Left);
        assert_eq!(keys.controls(Action::Light), [Control::Key(Key::Space)]);
        assert_eq!(keys.controls(Action::Up), [Control::Key(Key::W)]);
    }
}

#[test]
fn a_damaged_file_is_set_aside_and_the_player_is_told() {
    let (home, mut store, mut settings, message) = open(b"[video]\nvsync = \n");
    let message = message.unwrap();
    assert!(
        message.contains("settings.toml:2") && message.contains("settings.damaged.toml"),
        "{message}"
    );
    settings.name = "New".into();
    store.save(&settings).unwrap();

    fs::write(home.path().join("settings.toml"), b"\xff\x00junk").unwrap();
    assert_eq!(Store::open(home.path().join("settings.toml")).1, Settings::default());
    let kept = |name| fs::read(home.path().join(name)).unwrap();
    assert_eq!(kept("settings.damaged.toml"), b"[video]\nvsync = \n");
    assert_eq!(kept("settings.damaged-2.toml"), b"\xff\x00junk");
}

#[test]
fn a_newer_versions_file_is_left_untouched() {
    let text = "format = 2\nhologram = true\n";
    let (home, mut store, mut settings, message) = open(text.as_bytes());
    assert!(message.unwrap().contains("newer"));
    settings.name = "New".into();
    store.save(&settings).unwrap();
    assert_eq!(fs::read_to_string(home.path().join("settings.toml")).unwrap(), text);
}

#[test]
fn a_number_out_of_range_is_named_and_the_rest_is_kept() {
    let (_home, _, settings, message) = open(b"name = \"Kit\"\n[video]\nframe_limit = 0\n");
    assert_eq!((settings.name.as_str(), settings.video.frame_limit), ("Kit", Some(4)));
    assert!(message.unwrap().contains("frame_limit"));
}

#[test]
fn unchanged_settings_do_not_rewrite_the_file() {
    let (home, mut store, settings, _) = open(b"# mine\n");
    store.save(&settings).unwrap();
    assert_eq!(fs::read(home.path().join("settings.toml")).unwrap(), b"# mine\n");
}

#[test]
fn recent_addresses_are_few_distinct_and_newest_first() {
    let mut online = Online::default();
    for address in ["a", "b", "c", "d", "e", "f", "D"] {
        online.remember(address);
    }
    assert_eq!(online.recent_addresses, ["D", "f", "e", "c", "b"]);
}

#[test]
fn an_unknown_key_or_a_bad_value_is_named_and_kept_and_the_rest_is_used() {
    for (line, key) in [("vsinc = true", "vsinc"), ("vsync = \"yes\"", "vsync")] {
        let text = format!("name = \"Kit\"\n[video]\n{line}\nflashes = false\n");
        let (home, mut store, mut settings, message) = open(text.as_bytes());
        assert!(message.unwrap().contains(key));
        assert_eq!((settings.name.as_str(), settings.video.flashes), ("Kit", false));
        settings.video.screen_shake = false;
        store.save(&settings).unwrap();
        let path = home.path().join("settings.toml");
        assert!(fs::read_to_string(&path).unwrap().contains(line));
        assert_eq!(Store::peek(&path), settings);
    }
}

#[test]
fn two_windows_each_keep_their_change() {
    for text in ["", "[video]\nframe_limit = 30\n"] {
        let (home, mut first, mut first_settings, _) = open(text.as_bytes());
        let path = home.path().join("settings.toml");
        let (mut second, mut second_settings, _) = Store::open(path.clone());
        first_settings.video.frame_limit = None;
        first_settings.video.flashes = false;
        first_settings.controls.bind_pad(
            "First",
            Action::Light,
            Control::Button(PadButton::Raw(1)),
        );
        second_settings.video.vsync = false;
        second_settings.controls.bind_pad(
            "Second",
            Action::Light,
            Control::Button(PadButton::Raw(2)),
        );
        first.save(&first_settings).unwrap();
        second.save(&second_settings).unwrap();

        let Settings { video, controls, .. } = Store::peek(&path);
        assert_eq!((video.frame_limit, video.flashes, video.vsync), (None, false, false));
        assert!(controls.knows_pad("First") && controls.knows_pad("Second"));
        second_settings.controls.reset_pad("Second");
        second.save(&second_settings).unwrap();
        let controls = Store::peek(&path).controls;
        assert!(controls.knows_pad("First") && !controls.knows_pad("Second"));
    }
}

#[test]
fn a_file_that_is_broken_while_the_game_runs_is_not_overwritten() {
    let (home, mut store, mut settings, _) = open(b"");
    let path = home.path().join("settings.toml");
    fs::write(&path, "name = ").unwrap();
    settings.video.vsync = false;
    assert!(store.save(&settings).unwrap_err().contains("could not be saved"));
    assert_eq!(fs::read_to_string(path).unwrap(), "name = ");
}

#[test]
fn a_file_with_no_chord_buttons_gains_the_default_ones() {
    let (_home, _, settings, message) = open(b"[controls.left_keys]\nlight = [\"Space\"]\n");
    let keys = settings.controls.keys(Half::Left);
    assert_eq!(keys.action(Control::Key(Key::Y)), Some(Action::Parry));
    assert_eq!(keys.action(Control::Key(Key::V)), Some(Action::Rewind));
    assert_eq!(message, None);
}

#[test]
fn a_default_never_takes_a_key_that_either_half_has_bound() {
    let left = "[controls.left_keys]\nlight = [\"Y\"]\nheavy = [\"O\"]\n";
    let (_home, _, settings, _) = open(left.as_bytes());
    let [left, right] = Half::BOTH.map(|half| settings.controls.keys(half));
    assert_eq!(left.controls(Action::Parry), []);
    assert_eq!(right.controls(Action::Parry), [Control::Key(Key::Kp6)]);

    let (_home, _, settings, _) = open(b"[controls.right_keys]\nlight = [\"V\"]\n");
    assert_eq!(settings.controls.keys(Half::Left).controls(Action::Rewind), []);
}

#[test]
fn a_default_never_takes_a_button_that_a_pad_has_bound() {
    let (_home, _, settings, _) = open(b"[controls.pads.mine]\nheavy = [\"RightTrigger\"]\n");
    let pad = settings.controls.pad("mine");
    assert_eq!(pad.controls(Action::Parry), []);
    assert_eq!(pad.controls(Action::Rewind), [Control::Button(PadButton::LeftTrigger)]);
}

#[test]
fn online_play_has_player_1s_negative_edge() {
    for (table, is_on) in [("player1", true), ("player2", false)] {
        let text = format!("[controls.{table}]\nnegative_edge = true\n");
        let (folder, _, settings, _) = open(text.as_bytes());
        let home = find_home(Some(folder.path())).unwrap();
        assert_eq!(settings.peer_settings(&home).input_style.negative_edge, is_on);
    }
}

#[test]
fn an_unknown_rule_for_opposite_directions_is_named_and_the_rest_is_used() {
    let text = "[controls.player1]\nopposite_directions = \"first\"\nnegative_edge = true\n";
    let (_home, _, settings, message) = open(text.as_bytes());
    let options = settings.controls.player(Side::P1);
    assert!(options.negative_edge);
    assert_eq!(options.opposite_directions, OppositeDirections::Neutral);
    assert!(message.unwrap().contains("first"));
}
