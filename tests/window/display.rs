//! A virtual display for one test, with the real game in a window on it.
//!
//! Nothing here waits for a length of time. The window's title names the screen on show, and each
//! step waits for that, so the tests pass however slowly the machine draws.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(180);
const POLL: Duration = Duration::from_millis(100);
/// Small and plain, because the drawing is done in software.
const VIDEO: &str = "[video]\nquality = \"low\"";
const WIDTH: usize = 640;
const HEIGHT: usize = 360;
const FRAME_LIMIT: u16 = 20;

/// A process that ends with the test.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct TestDisplay {
    game: Option<Process>,
    window: String,
    /// Where on the display the window goes.
    left: usize,
    display: String,
    home: TempDir,
    _server: Rc<Process>,
}

impl TestDisplay {
    /// With `settings` as the start of the player's settings file.
    pub(crate) fn new(settings: &str) -> TestDisplay {
        TestDisplay::with_frame_limit(settings, FRAME_LIMIT)
    }

    pub(crate) fn with_frame_limit(settings: &str, limit: u16) -> TestDisplay {
        let [display] = TestDisplay::side_by_side([settings], limit);
        display
    }

    /// Several players on one wide display, who share its clipboard and its keyboard.
    pub(crate) fn side_by_side<const N: usize>(
        settings: [&str; N],
        limit: u16,
    ) -> [TestDisplay; N] {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -nolisten tcp -screen 0".split(' '));
        server.arg(format!("{}x{HEIGHT}x24", N * WIDTH));
        let mut server = Process(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let server = Rc::new(server);
        std::array::from_fn(|place| {
            let home = TempDir::new().unwrap();
            let settings = format!("{}\n{VIDEO}\nframe_limit = {limit}\n", settings[place]);
            fs::write(home.path().join("settings.toml"), settings).unwrap();
            TestDisplay {
                game: None,
                window: String::new(),
                left: place * WIDTH,
                display: format!(":{}", number.trim()),
                home,
                _server: Rc::clone(&server),
            }
        })
    }

    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    /// Runs a program on this display, and gives what it printed.
    pub(crate) fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Starts the game, and gives its window the keyboard.
    pub(crate) fn start(&mut self, arguments: &[&str]) {
        self.start_by(Command::new(env!("CARGO_BIN_EXE_hindsight")).args(arguments));
    }

    /// The same by a command that becomes the game, and passes its last arguments on.
    pub(crate) fn start_by(&mut self, game: &mut Command) {
        let others = self.find_window().unwrap_or_default();
        let is_new = |id: &&str| others.lines().all(|other| other != *id);
        game.arg("--window").arg(format!("{WIDTH}x{HEIGHT}")).arg("--home").arg(self.home.path());
        self.launch(game);
        self.window = self.wait("the window", |display| {
            Some(display.find_window()?.lines().find(is_new)?.to_owned())
        });
        self.run("xdotool", &["windowmove", &self.window, &self.left.to_string(), "0"]);
        self.focus();
    }

    pub(crate) fn focus(&self) {
        self.run("xdotool", &["windowfocus", "--sync", &self.window]);
    }

    /// Takes the keyboard from the game. X11's window 0 stands for none.
    pub(crate) fn unfocus(&self) {
        self.run("xdotool", &["windowfocus", "0"]);
    }

    /// Whether the game has a thread of this name.
    pub(crate) fn has_thread(&self, name: &str) -> bool {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process_id()));
        let name_of = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("comm")).ok();
        threads.unwrap().flatten().filter_map(name_of).any(|found| found.trim() == name)
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.game.as_ref().unwrap().0.id()
    }

    /// Starts a command that is, or becomes, the game.
    pub(crate) fn launch(&mut self, game: &mut Command) {
        self.game = Some(Process(game.env("DISPLAY", &self.display).spawn().unwrap()));
    }

    pub(crate) fn find_window(&self) -> Option<String> {
        Some(self.run("xdotool", &["search", "--name", "^Hindsight - "]))
            .filter(|id| !id.is_empty())
    }

    pub(crate) fn screen(&self) -> String {
        self.run("xdotool", &["getwindowname", &self.window]).replace("Hindsight - ", "")
    }

    pub(crate) fn wait<T>(
        &mut self,
        what: &str,
        mut look: impl FnMut(&mut TestDisplay) -> Option<T>,
    ) -> T {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            if let Some(status) = self.exit_status() {
                return look(self)
                    .unwrap_or_else(|| panic!("the game ended ({status}) before {what}"));
            }
            assert!(
                Instant::now() < deadline,
                "waited for {what}, but the screen is {:?}",
                self.screen()
            );
            thread::sleep(POLL);
        }
    }

    /// As Ctrl+C in its terminal would.
    pub(crate) fn interrupt(&self) {
        self.run("sh", &["-c", &format!("kill -INT {}", self.process_id())]);
    }

    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.game.as_mut()?.0.try_wait().unwrap()
    }

    /// Waits for a screen whose name starts with `name`, and gives the whole name.
    pub(crate) fn see(&mut self, name: &str) -> String {
        self.wait(name, |display| Some(display.screen()).filter(|screen| screen.starts_with(name)))
    }

    /// Taps each of `keys`: X11 names, or key codes, with spaces between.
    pub(crate) fn press(&self, keys: &str) {
        self.run("xdotool", &["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    /// Drags the mouse between two pixels of the window, faster than it draws.
    pub(crate) fn drag(&self, from: [u16; 2], to: [u16; 2]) {
        let window = &self.window;
        let [from, to] = [from, to].map(|[x, y]| format!("mousemove --window {window} {x} {y}"));
        let steps = format!("{from} mousedown 1 {to} mouseup 1");
        self.run("xdotool", &steps.split(' ').collect::<Vec<_>>());
    }

    pub(crate) fn write(&self, text: &str) {
        self.run("xdotool", &["type", text]);
    }
}
