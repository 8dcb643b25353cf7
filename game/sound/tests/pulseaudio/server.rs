//! A private PulseAudio with no hardware, and a recording of all that it plays.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::wait_for;

/// Where the mixer looks for a server, in the test's folder.
pub(crate) const PUBLIC_SOCKET: &str = "public";
const SAMPLE_RATE: usize = 48_000;
const LOUD: f32 = 0.1;

/// Killed when dropped.
struct Process(Child);

impl Process {
    fn spawn(command: &mut Command) -> Process {
        let child = command.stderr(Stdio::null()).spawn();
        Process(child.expect("pulseaudio and pulseaudio-utils should be installed"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// For how many seconds a server has been loud in each channel.
#[derive(Debug)]
pub(crate) struct Loud {
    pub left: f32,
    pub right: f32,
}

/// Dropping it is a crash.
pub(crate) struct Server {
    daemon: Process,
    _recorder: Process,
    folder: PathBuf,
}

impl Server {
    /// The mixer can reach it only after half a second of recording, so none of its sound is missed.
    pub(crate) fn start(folder: &Path) -> Server {
        let socket = folder.join("private");
        let address = format!("unix:{}", socket.display());
        let protocol = format!("module-native-protocol-unix socket={}", socket.display());
        let daemon = Process::spawn(
            Command::new("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
                // Shared memory would outlive a killed server.
                .args(["--disable-shm=yes", "-L", "module-null-sink rate=48000 norewinds=1"])
                .args(["-L", &format!("{protocol} auth-anonymous=1")]),
        );
        wait_for("the server", || {
            let info = Command::new("pactl").args(["--server", &address, "info"]).output();
            info.expect("pulseaudio-utils should be installed").status.success()
        });
        let recorder = Process::spawn(
            Command::new("parec")
                .args(["--server", &address, "--device=null.monitor", "--latency-msec=20"])
                .args(["--format=float32le", "--rate=48000", "--channels=2"])
                .stdout(File::create(folder.join("recording")).unwrap()),
        );
        let server = Server { daemon, _recorder: recorder, folder: folder.to_owned() };
        wait_for("the recording", || server.recording().len() > SAMPLE_RATE / 2);
        symlink(socket, folder.join(PUBLIC_SOCKET)).unwrap();
        server
    }

    pub(crate) fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.daemon.0.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub(crate) fn loud(&self) -> Loud {
        let frames = self.recording();
        let seconds = |channel: usize| {
            let loud = frames.iter().filter(|frame| frame[channel].abs() > LOUD);
            loud.count() as f32 / SAMPLE_RATE as f32
        };
        Loud { left: seconds(0), right: seconds(1) }
    }

    fn recording(&self) -> Vec<[f32; 2]> {
        let bytes = fs::read(self.folder.join("recording")).unwrap();
        let (samples, _) = bytes.as_chunks();
        let (frames, _) = samples.as_chunks();
        frames.iter().map(|frame| frame.map(f32::from_le_bytes)).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for socket in [PUBLIC_SOCKET, "private"] {
            _ = fs::remove_file(self.folder.join(socket));
        }
    }
}
