//! A folder in which a test runs commands, with a home of its own and no display.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Workdir(pub(crate) TempDir);

impl Workdir {
    pub(crate) fn new() -> Workdir {
        Workdir(TempDir::new().unwrap())
    }

    /// Returns standard output, then standard error.
    #[track_caller]
    pub(crate) fn run(&self, command: &str, status: i32) -> (String, String) {
        let mut hindsight = cargo_bin_cmd!("hindsight");
        let output = hindsight
            .current_dir(&self.0)
            .args(command.split(' '))
            .args(["--home", "home"])
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{command}\n{out}{error}");
        (out, error)
    }

    #[track_caller]
    pub(crate) fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.run(command, 0).0).unwrap()
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap_or_default()
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        hindsight_data::write_atomically(&self.0.path().join(path), text.as_bytes()).unwrap();
    }
}
