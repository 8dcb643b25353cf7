//! The mixer with a real sound server that comes late, crashes and hangs.
#![cfg(target_os = "linux")]

mod server;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use hindsight_data::Files;
use hindsight_data::sound::EffectId;
use hindsight_sim::data::Weight;
use hindsight_sound::{Mixer, Volumes};
use server::{PUBLIC_SOCKET, Server};

const PATIENCE: Duration = Duration::from_secs(60);
const FOLDER_VARIABLE: &str = "HINDSIGHT_TEST_FOLDER";
const PULSE_CONFIG: &str = "pcm.default { type pulse }";
const NO_SOUND: &str = "There is no sound, because";
const WORKING: &str = "The sound device is working now.";

/// The music is on the left, and a long effect on the right.
const FILES: [(&str, &str); 3] = [
    (
        "sounds/effects.toml",
        "weights.light = { semitones = 0, length = 1, db = 0 }
         weights.heavy = { semitones = 0, length = 1, db = 0 }
         effects.ko = { db = -9, layers = [{ wave = 'sine', pan = 1, decay_ms = 2900, sustain = 1 }] }",
    ),
    ("sounds/instruments.toml", "instruments.organ = [{ wave = 'sine', decay_ms = 9, sustain = 1 }]"),
    (
        "sounds/music/drone.toml",
        "tempo = 240
         loop = ['drone']
         parts.organ = { instrument = 'organ', db = -9, pan = -1 }
         sections.drone = { chords = 'C', play.organ = 'a3:2' }",
    ),
];

#[test]
#[ignore = "needs PulseAudio"]
fn with_pulseaudio_sound_comes_with_a_late_server_and_again_after_its_restart() {
    in_own_process(PULSE_CONFIG, |folder| {
        let mut mixer = open_mixer();
        for _ in 0..2 {
            expect_notice(&mut mixer, NO_SOUND);
            play_effects(&mut mixer, 10);
            let server = Server::start(folder);
            expect_notice(&mut mixer, WORKING);
            expect_music_alone(&server);
            // This is still playing when the server is killed.
            expect_a_new_effect(&mut mixer, &server);
            assert_eq!(mixer.take_notice(), None);
        }
    });
}

#[test]
#[ignore = "needs PulseAudio"]
fn with_pulseaudio_hung_the_game_does_not_wait_and_no_effects_pile_up() {
    in_own_process(PULSE_CONFIG, |folder| {
        let server = Server::start(folder);
        let mut mixer = open_mixer();
        expect_music_alone(&server);

        server.signal("STOP");
        expect_notice(&mut mixer, NO_SOUND);
        let game = thread::spawn(move || {
            play_effects(&mut mixer, 10_000);
            mixer
        });
        wait_for("the game's calls", || game.is_finished());
        let mut mixer = game.join().unwrap();
        // An effect that is only a moment old may still be played.
        thread::sleep(Duration::from_millis(300));

        server.signal("CONT");
        expect_notice(&mut mixer, WORKING);
        expect_music_alone(&server);
        expect_a_new_effect(&mut mixer, &server);
    });
}

#[test]
fn a_broken_alsa_configuration_gets_a_notice() {
    in_own_process("pcm.default {{", |_| {
        expect_notice(&mut open_mixer(), "There is no sound, because no device could be opened");
    });
}

/// Runs the calling test again in a process whose only sound device is the one that `alsa_config`
/// names. Nothing may be printed on that process's stderr, not even by a C library.
fn in_own_process(alsa_config: &str, test: impl FnOnce(&Path)) {
    if let Some(folder) = env::var_os(FOLDER_VARIABLE) {
        return test(&PathBuf::from(folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("alsa.conf"), alsa_config).unwrap();
    let no_bus = format!("unix:path={}/no-bus", folder.display());
    let output = Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"])
        .envs(
            [FOLDER_VARIABLE, "HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|it| (it, folder)),
        )
        .envs(["DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"].map(|it| (it, &no_bus)))
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .env("PULSE_SERVER", format!("unix:{}", folder.join(PUBLIC_SOCKET).display()))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

fn open_mixer() -> Mixer {
    let mut mixer = Mixer::open(&Files::from_texts(FILES), Volumes::default());
    mixer.music(Some("drone"));
    mixer
}

fn play_effects(mixer: &mut Mixer, count: usize) {
    for _ in 0..count {
        mixer.effect(EffectId::Ko, Weight::Medium);
    }
}

fn expect_notice(mixer: &mut Mixer, start: &str) {
    wait_for(start, || {
        let Some(notice) = mixer.take_notice() else { return false };
        assert!(notice.starts_with(start), "{notice}");
        true
    });
}

fn expect_music_alone(server: &Server) {
    let before = server.loud().left;
    wait_for("the music", || server.loud().left > before + 0.1);
    assert_eq!(server.loud().right, 0.0, "an old effect was played");
}

fn expect_a_new_effect(mixer: &mut Mixer, server: &Server) {
    wait_for("an effect", || {
        play_effects(mixer, 1);
        server.loud().right > 0.0
    });
}

fn wait_for(what: &str, mut is_ready: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_ready() {
        assert!(Instant::now() < deadline, "gave up waiting for: {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
