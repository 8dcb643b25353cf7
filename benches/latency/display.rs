//! A virtual X display, on which the benchmark presses keys and reads pixels.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, ImageFormat, InputFocus,
    KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode, Rectangle, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

/// X11's codes for keys.
pub(crate) const ENTER: Keycode = 36;
pub(crate) const F: Keycode = 41;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(20);
/// How much of a title is read, in units of four bytes.
const TITLE_WORDS: u32 = 32;

/// A process that ends with the benchmark.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    /// Ends it as Ctrl+C would, so that it finishes its files and prints its figures.
    pub(crate) fn interrupt(&mut self) -> Result<()> {
        Command::new("sh").args(["-c", &format!("kill -INT {}", self.0.id())]).status()?;
        self.0.wait()?;
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
}

pub(crate) struct Display {
    /// The value for `DISPLAY`.
    pub(crate) name: String,
    x: RustConnection,
    root: Window,
    _server: Process,
}

impl Display {
    pub(crate) fn start([width, height]: [u16; 2]) -> Result<Display> {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -nolisten tcp -screen 0".split(' '));
        server.arg(format!("{width}x{height}x24")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().context("cannot start Xvfb")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("no pipe")?).read_line(&mut number)?;
        let name = format!(":{}", number.trim());
        let (x, screen) = x11rb::connect(Some(&name))?;
        // The keyboard would otherwise follow the pointer, and the game pauses when that ends.
        x.set_input_focus(InputFocus::NONE, NONE, CURRENT_TIME)?.check()?;
        x.damage_query_version(1, 1)?.reply()?;
        Ok(Display { name, root: x.setup().roots[screen].root, x, _server: server })
    }

    /// Waits for the game to show the screen whose name starts with `screen`. Gives its window, and
    /// the rest of the name.
    pub(crate) fn wait_for_screen(&self, screen: &str) -> Result<(Window, String)> {
        let start = format!("Hindsight - {screen}");
        let deadline = Instant::now() + TIMEOUT;
        loop {
            for window in self.x.query_tree(self.root)?.reply()?.children {
                let title = self.x.get_property(
                    false,
                    window,
                    AtomEnum::WM_NAME,
                    AtomEnum::ANY,
                    0,
                    TITLE_WORDS,
                )?;
                // A window may have gone since the list was made.
                let title = title.reply().map(|reply| reply.value).unwrap_or_default();
                if let Some(rest) = String::from_utf8_lossy(&title).strip_prefix(&start) {
                    return Ok((window, rest.into()));
                }
            }
            ensure!(Instant::now() < deadline, "the game did not show \"{screen}\"");
            thread::sleep(POLL);
        }
    }

    /// Gives `window` the keyboard, and asks to be told of each of its frames.
    pub(crate) fn attach(&self, window: Window) -> Result<()> {
        self.x.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME)?.check()?;
        let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        self.x.change_window_attributes(window, &attributes)?.check()?;
        self.x
            .damage_create(self.x.generate_id()?, window, ReportLevel::RAW_RECTANGLES)?
            .check()?;
        Ok(())
    }

    /// Presses or releases a key, and gives the time from just before it was sent.
    pub(crate) fn set_key(&self, key: Keycode, is_down: bool) -> Result<Instant> {
        let kind = if is_down { KEY_PRESS_EVENT } else { KEY_RELEASE_EVENT };
        let sent = Instant::now();
        self.x.xtest_fake_input(kind, key, CURRENT_TIME, NONE, 0, 0, 0)?;
        self.x.flush()?;
        Ok(sent)
    }

    /// Sleeps until the window has been drawn on. Polling would take a core from the game.
    pub(crate) fn wait_for_frame(&self) -> Result<()> {
        loop {
            match self.x.wait_for_event()? {
                Event::DamageNotify(_) => return Ok(()),
                Event::DestroyNotify(_) => bail!("the game's window has closed"),
                _ => {}
            }
        }
    }

    /// The mean of the red, green and blue in `area` of the screen, from 0 to 255.
    pub(crate) fn brightness(&self, area: Rectangle) -> Result<f64> {
        let Rectangle { x, y, width, height } = area;
        let image =
            self.x.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, u32::MAX)?;
        let data = image.reply()?.data;
        let colors: Vec<u8> = data.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        Ok(colors.iter().copied().map(f64::from).sum::<f64>() / colors.len() as f64)
    }
}
