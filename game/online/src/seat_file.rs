//! The secret with which a player who has crashed gets their seat back.
//!
//! A game that is online holds a file locked, and removes it when it leaves. So a file that is there
//! and not locked is one that a crash has left, and the next game of that name and role takes it over.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hindsight_netcode::RejoinToken;
use hindsight_sim::Side;
use xxhash_rust::xxh3::xxh3_64;

/// The file's first line, with its version. The secret follows, in hexadecimal, and on a third line
/// the game's port.
const HEADING: &str = "hindsight seat 1\n";
const MAX_FILE_BYTES: u64 = 256;
#[cfg(unix)]
const OWNER_ONLY: u32 = 0o600;
/// How many games of one name and role can have a file at once.
const MAX_FILES: u32 = 8;
/// A running game sets its file's time this often, which shows about when it crashed.
const TOUCH_INTERVAL: Duration = Duration::from_secs(15);
/// An older file is of a game that nobody is still waiting for.
const RECENT: Duration = Duration::from_secs(90);

pub(crate) struct SeatFile {
    path: PathBuf,
    file: File,
    secret: [u8; 16],
    /// A crash has left it, and this game has met nobody since. It may be a try with a mistyped address
    /// or password, so the file is kept for the next.
    pub(crate) was_left: bool,
    touch_at: Duration,
}

impl SeatFile {
    /// Takes over a file that a crash has left in `folder`, or else makes one that holds `new_secret`.
    pub(crate) fn open(
        folder: &Path,
        role: Side,
        name: &str,
        new_secret: [u8; 16],
    ) -> io::Result<Self> {
        let paths = paths(folder, role, name);
        if let Some(left) = paths.clone().find_map(Self::take_over) {
            return Ok(left);
        }
        fs::create_dir_all(folder)?;
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, OWNER_ONLY);
        for path in paths {
            let file = options.open(&path)?;
            if file.try_lock().is_ok() {
                write(&file, new_secret, None)?;
                return Ok(Self {
                    path,
                    file,
                    secret: new_secret,
                    was_left: false,
                    touch_at: Duration::ZERO,
                });
            }
        }
        Err(io::Error::other("every file is in use, or none can be locked"))
    }

    fn take_over(path: PathBuf) -> Option<Self> {
        let file = File::options().read(true).write(true).open(&path).ok()?;
        file.try_lock().ok()?;
        let (secret, _) = read(&file)?;
        Some(Self { path, file, secret, was_left: true, touch_at: Duration::ZERO })
    }

    /// Whether a crash has left a file lately.
    pub(crate) fn is_left(folder: &Path, role: Side, name: &str) -> bool {
        paths(folder, role, name).filter_map(|path| File::open(path).ok()).any(|file| {
            let age = file.metadata().and_then(|about| about.modified()).map(|at| at.elapsed());
            matches!(age, Ok(Ok(age)) if age < RECENT) && file.try_lock_shared().is_ok()
        })
    }

    /// The port of the host whose file [`Self::open`] would take over.
    pub(crate) fn port_before_crash(folder: &Path, name: &str) -> Option<u16> {
        let left = paths(folder, Side::P1, name).find_map(Self::take_over)?;
        read(&left.file)?.1
    }

    pub(crate) fn keep_port(&mut self, port: u16) {
        if let Err(error) = write(&self.file, self.secret, Some(port)) {
            log::info!("the port cannot be kept in {}: {error}", self.path.display());
        }
    }

    pub(crate) fn secret(&self) -> &[u8; 16] {
        &self.secret
    }

    pub(crate) fn touch(&mut self, now: Duration) {
        if now >= self.touch_at && !self.was_left {
            self.touch_at = now + TOUCH_INTERVAL;
            _ = self.file.set_modified(SystemTime::now());
        }
    }

    /// What the opponent is told.
    pub(crate) fn player_token(&self) -> RejoinToken {
        std::array::from_fn(|index| self.secret[index])
    }

    /// What a server is told. It is another, or an opponent could take the room.
    pub(crate) fn room_token(&self) -> RejoinToken {
        std::array::from_fn(|index| self.secret[size_of::<RejoinToken>() + index])
    }

    /// Leaves the file as a crash would.
    #[cfg(test)]
    pub(crate) fn abandon(self) {
        self.file.unlock().unwrap();
        std::mem::forget(self);
    }
}

fn read(mut file: &File) -> Option<([u8; 16], Option<u16>)> {
    file.rewind().ok()?;
    let text = io::read_to_string(file.take(MAX_FILE_BYTES)).ok()?;
    let mut lines = text.strip_prefix(HEADING)?.lines();
    let secret = u128::from_str_radix(lines.next()?.trim(), 16).ok()?;
    Some((secret.to_le_bytes(), lines.next().and_then(|port| port.parse().ok())))
}

/// The old text is overwritten and not cleared first, so that a crash now cannot lose the secret.
fn write(mut file: &File, secret: [u8; 16], port: Option<u16>) -> io::Result<()> {
    let mut text = format!("{HEADING}{:032x}\n", u128::from_le_bytes(secret));
    if let Some(port) = port {
        text += &format!("{port}\n");
    }
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}

/// The name is hashed, because it may hold anything.
fn paths(folder: &Path, role: Side, name: &str) -> impl Iterator<Item = PathBuf> + Clone {
    let role = if role == Side::P1 { "host" } else { "guest" };
    let stem = format!("{role}-{:016x}", xxh3_64(name.as_bytes()));
    (1..=MAX_FILES).map(move |number| folder.join(format!("{stem}-{number}")))
}

impl Drop for SeatFile {
    fn drop(&mut self) {
        // A panic is a crash.
        if self.was_left || std::thread::panicking() {
            return;
        }
        // Another game may have opened it already, and be about to lock it.
        _ = self.file.set_len(0);
        _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crashed_games_file_is_taken_over_and_only_by_the_same_player() {
        let folder = tempfile::tempdir().unwrap();
        let open =
            |name, secret| SeatFile::open(folder.path(), Side::P2, name, [secret; 16]).unwrap();
        let seat = |file: &SeatFile| (file.was_left, file.player_token()[0]);

        let (first, second) = (open("Ada", 1), open("Ada", 2));
        assert_eq!([seat(&first), seat(&second)], [(false, 1), (false, 2)]);
        let is_left = |name| SeatFile::is_left(folder.path(), Side::P2, name);
        drop(first);
        assert!(!is_left("Ada"));
        let path = second.path.clone();
        second.abandon();
        assert!(is_left("Ada") && !is_left("Bo"));
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - 2 * RECENT).unwrap();
        assert!(!is_left("Ada"));
        assert_eq!(seat(&open("Bo", 3)), (false, 3));
        assert_eq!(seat(&open("Ada", 4)), (true, 2));
        let mut used = open("Ada", 5);
        assert_eq!(seat(&used), (true, 2));
        used.was_left = false;
        drop(used);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_file_that_each_release_left_gives_its_secret_and_port() {
        let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases");
        let folders = fs::read_dir(releases).unwrap().map(|entry| entry.unwrap().path());
        let seats = folders.flat_map(|release| fs::read_dir(release.join("crash/seats")));
        let kept: Vec<_> = seats.flatten().map(Result::unwrap).collect();
        assert!(!kept.is_empty());
        for entry in kept {
            let folder = tempfile::tempdir().unwrap();
            let text = fs::read_to_string(entry.path()).unwrap();
            fs::write(folder.path().join(entry.file_name()), &text).unwrap();
            let port = SeatFile::port_before_crash(folder.path(), "Ada").unwrap();
            let seat = SeatFile::open(folder.path(), Side::P1, "Ada", [0; 16]).unwrap();
            let secret = u128::from_le_bytes(*seat.secret());
            assert!(text.ends_with(&format!("\n{secret:032x}\n{port}\n")), "{text}");
        }
    }

    #[test]
    fn a_damaged_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let open = |secret| SeatFile::open(folder.path(), Side::P1, "", [secret; 16]).unwrap();
        for junk in [&b""[..], b"hindsight seat 1\nxyz", b"\xff\xfe", &[b'7'; 5000]] {
            let first = open(1);
            let path = first.path.clone();
            first.abandon();
            fs::write(&path, junk).unwrap();
            let second = open(2);
            assert_eq!((second.was_left, second.room_token()), (false, [2; 8]));
            second.abandon();
            assert!(open(3).was_left);
        }
    }
}
