//! The real program as a process, and what it prints and reports.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const HINDSIGHT: &str = env!("CARGO_BIN_EXE_hindsight");
const HEADLESS: &str = "--headless --report report.json --home .";

/// Waits for something that another process does.
#[track_caller]
pub(crate) fn wait_for<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let began = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(state) => {
                assert!(began.elapsed() < Duration::from_secs(120), "still waiting: {state}")
            }
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A process with a folder of its own. It ends with the test.
pub(crate) struct Game {
    child: Child,
    pub(crate) home: TempDir,
}

pub(crate) struct Ended {
    pub(crate) code: Option<i32>,
    pub(crate) messages: String,
    pub(crate) report: Value,
    pub(crate) home: TempDir,
}

impl Game {
    /// Any command, with its output kept.
    pub(crate) fn run(command: Command, arguments: &str) -> Self {
        Self::run_in(TempDir::new().unwrap(), command, arguments)
    }

    /// Kills it, and starts a headless game in the same folder.
    pub(crate) fn restart(&mut self, arguments: &str) -> Self {
        self.restart_as(Command::new(HINDSIGHT), arguments)
    }

    pub(crate) fn restart_as(&mut self, command: Command, arguments: &str) -> Self {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        let home = std::mem::replace(&mut self.home, TempDir::new().unwrap());
        Self::run_in(home, command, &format!("{arguments} {HEADLESS}"))
    }

    fn run_in(home: TempDir, mut command: Command, arguments: &str) -> Self {
        let [out, err] = ["out", "err"].map(|name| File::create(home.path().join(name)).unwrap());
        command.args(arguments.split(' ')).current_dir(&home).stdin(Stdio::piped());
        Self { child: command.stdout(out).stderr(err).spawn().unwrap(), home }
    }

    pub(crate) fn headless(command: Command, arguments: &str) -> Self {
        Self::run(command, &format!("{arguments} {HEADLESS}"))
    }

    pub(crate) fn start(arguments: &str) -> Self {
        Self::headless(Command::new(HINDSIGHT), arguments)
    }

    /// Starts a host, and gives the address from its first line.
    pub(crate) fn host(arguments: &str) -> (Self, SocketAddr) {
        Self::start(&format!("host --port 0 {arguments}")).listening()
    }

    pub(crate) fn listening(mut self) -> (Self, SocketAddr) {
        let first_line = self.printed("");
        (self, first_line.strip_prefix("listening on ").unwrap().parse().unwrap())
    }

    pub(crate) fn file(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    /// Waits for a line of standard output that starts with `start`, and gives the rest of it.
    #[track_caller]
    pub(crate) fn printed(&mut self, start: &str) -> String {
        self.wait_in("out", |line| Some(line.strip_prefix(start)?.strip_suffix('\n')?.to_owned()))
    }

    #[track_caller]
    pub(crate) fn wait_for_message(&mut self, text: &str) {
        self.wait_in("err", |line| line.contains(text).then_some(()));
    }

    #[track_caller]
    fn wait_in<T>(&mut self, stream: &str, read: impl Fn(&str) -> Option<T>) -> T {
        wait_for(|| {
            let has_ended = self.child.try_wait().unwrap().is_some();
            let found = self.file(stream).split_inclusive('\n').find_map(&read);
            let all = self.file("out") + &self.file("err");
            assert!(found.is_some() || !has_ended, "it ended without saying that: {all}");
            found.ok_or(all)
        })
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn type_line(&mut self, line: &str) {
        use std::io::Write;
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, signal: &str) {
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{signal} {}", self.child.id()))
            .status()
            .unwrap();
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        wait_for(|| self.child.try_wait().unwrap().ok_or_else(|| self.file("err"))).code()
    }

    pub(crate) fn end(&mut self) -> Ended {
        let (code, messages) = (self.exit_code(), self.file("err"));
        let report = fs::read(self.home.path().join("report.json")).expect(&messages);
        let home = std::mem::replace(&mut self.home, TempDir::new().unwrap());
        Ended { code, messages, report: serde_json::from_slice(&report).unwrap(), home }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Ended {
    #[track_caller]
    pub(crate) fn assert_failed(&self, ended: &str, cause: &str) {
        assert_eq!(
            (self.code, self.report["ended"].as_str()),
            (Some(1), Some(ended)),
            "{}",
            self.messages
        );
        let sentence = self.report["error"].as_str().unwrap();
        assert!(sentence.contains(cause) && self.messages.contains(sentence), "{}", self.messages);
    }

    #[track_caller]
    pub(crate) fn results(&self) -> Vec<[Value; 3]> {
        assert_eq!(
            (self.code, self.report["ended"].as_str()),
            (Some(0), Some("finished")),
            "{}",
            self.messages
        );
        let matches = self.report["matches"].as_array().unwrap();
        matches
            .iter()
            .map(|result| ["frames", "winner", "checksum"].map(|key| result[key].clone()))
            .collect()
    }
}
