//! Clips of the replay that release 0.1.0 recorded: what they hold, and what a failure leaves.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use hindsight_clip::{ClipError, ClipJob, ClipRequest};
use hindsight_data::shipped;
use hindsight_play::replay::Replay;
use hindsight_sim::Frame;
use tempfile::TempDir;

const REPLAY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/releases/0.1.0/match.hsreplay");
/// Small pictures keep the tests quick.
const SIZE: [u32; 2] = [160, 90];

fn request(out: PathBuf, from: Frame, to: Frame) -> ClipRequest {
    let mut request = ClipRequest::new(REPLAY.into(), shipped().files().clone(), out);
    request.from = from;
    request.to = Some(to);
    request.height = Some(SIZE[1]);
    request
}

fn finish(mut job: ClipJob) -> Result<(), ClipError> {
    loop {
        if let Some(result) = job.poll() {
            return result;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn save(request: ClipRequest) -> Result<(), ClipError> {
    finish(ClipJob::start(request))
}

fn file_count(folder: &TempDir) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

/// Each picture of a GIF as a viewer shows it, in RGB, and the sum of their delays.
fn decode_gif(path: &Path) -> (Vec<Vec<u8>>, u16) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    assert_eq!([decoder.width(), decoder.height()].map(u32::from), SIZE);
    let mut shown = vec![0; (3 * SIZE[0] * SIZE[1]) as usize];
    let (mut pictures, mut hundredths) = (Vec::new(), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (shown, pixel) in shown.chunks_mut(3).zip(frame.buffer.chunks(4)) {
            if pixel[3] > 0 {
                shown.copy_from_slice(&pixel[..3]);
            }
        }
        pictures.push(shown.clone());
        hundredths += frame.delay;
    }
    (pictures, hundredths)
}

/// The picture of one frame, from a clip that has no other.
fn still(frame: Frame) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("still.gif");
    save(request(path.clone(), frame, frame)).unwrap();
    decode_gif(&path).0.remove(0)
}

/// The mean difference of a channel, from 0 to 255.
fn difference(first: &[u8], second: &[u8]) -> usize {
    assert_eq!(first.len(), second.len());
    first.iter().zip(second).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>() / first.len()
}

#[test]
fn a_gif_shows_the_frames_that_were_asked_for_at_their_own_speed() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new folder/Combo.GIF");
    save(request(path.clone(), 301, 420)).unwrap();
    let (pictures, hundredths) = decode_gif(&path);
    assert_eq!((pictures.len(), hundredths), (60, 200));
    let [first, last] = [301, 419].map(still);
    assert!(2 * difference(&pictures[0], &first) < difference(&pictures[0], &last));
    assert!(2 * difference(&pictures[59], &last) < difference(&pictures[59], &first));
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let last = Replay::open(Path::new(REPLAY)).unwrap().frames();
    let to = |name: &str, from, to| request(folder.path().join(name), from, to);
    let changed = |change: fn(&mut ClipRequest)| {
        let mut request = to("a.mp4", 1, 9);
        change(&mut request);
        request
    };
    for (request, cause) in [
        (to("a.gif", 20, 10), "end on frame 10, before it starts on frame 20"),
        (to("a.gif", 1, last + 1), &format!("its frames are 1 to {last}")),
        (to("a.gif", Frame::MAX, Frame::MAX), "has no frame 4294967295"),
        (to("a.gif", 1, 1801), "the longest GIF is 0:30 (1800 frames)"),
        (to("a.webm", 1, 9), "must end in .gif or .mp4"),
        (to("gif", 1, 9), "must end in .gif or .mp4"),
        (to(&format!("{}.gif", "long".repeat(99)), 1, 9), "cannot write"),
        (changed(|request| request.height = Some(u32::MAX)), "from 90 to 1080 pixels"),
        (changed(|request| request.replay = "missing.hsreplay".into()), "cannot read missing"),
        (changed(|request| request.ffmpeg = "./no-such-program".into()), "needs ffmpeg"),
    ] {
        let message = save(request).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(file_count(&folder), 0, "{message}");
    }
}

#[test]
fn a_clip_takes_the_place_of_no_folder_and_goes_inside_no_file() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("folder.gif")).unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for name in ["folder.gif", "file/a.gif"] {
        let result = save(request(folder.path().join(name), 1, 9));
        assert!(matches!(result, Err(ClipError::Unwritable { .. })), "{name}: {result:?}");
    }
    assert_eq!(file_count(&folder), 2);
}

#[test]
fn a_clip_never_replaces_its_own_replay() {
    let folder = TempDir::new().unwrap();
    let replay = folder.path().join("replay.gif");
    fs::copy(REPLAY, &replay).unwrap();
    let link = folder.path().join("link.gif");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&replay, &link).unwrap();
    for out in [replay.clone(), link].into_iter().filter(|out| out.exists()) {
        let mut request = request(out, 1, 9);
        request.replay = replay.clone();
        assert!(matches!(save(request), Err(ClipError::OntoTheReplay(_))));
        assert!(fs::read(&replay).unwrap() == fs::read(REPLAY).unwrap());
    }
}

/// Cancels a long clip once it has drawn a picture, and checks that the older file is all that is left.
fn assert_cancels(name: &str, ffmpeg: &str) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, "older").unwrap();
    let mut request = request(path.clone(), 1, if name.ends_with("gif") { 1800 } else { 60 });
    request.ffmpeg = ffmpeg.into();
    let mut job = ClipJob::start(request);
    while job.progress() == 0.0 {
        assert!(job.poll().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    job.cancel();
    assert!(matches!(finish(job), Err(ClipError::Cancelled)));
    assert_eq!((fs::read_to_string(path).unwrap().as_str(), file_count(&folder)), ("older", 1));
}

#[test]
fn a_cancelled_gif_spares_the_file_that_it_was_to_replace() {
    assert_cancels("a.gif", "ffmpeg");
}

#[cfg(target_os = "linux")]
#[test]
fn a_stuck_ffmpeg_can_be_cancelled() {
    assert_cancels("a.mp4", "tests/stand-ins/stuck-ffmpeg");
}

#[cfg(unix)]
#[test]
fn an_ffmpeg_that_fails_or_writes_nothing_is_reported_and_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    for (program, cause) in [
        ("tests/stand-ins/failing-ffmpeg", "ffmpeg failed: \u{fffd}[31mUnknown encoder 'h264'"),
        ("false", "ffmpeg failed: exit status: 1"),
        ("true", "ffmpeg failed: it stopped before it had written the whole video"),
    ] {
        let mut request = request(folder.path().join("a.mp4"), 1, 9);
        request.ffmpeg = program.into();
        assert_eq!(save(request).unwrap_err().to_string(), cause);
        assert_eq!(file_count(&folder), 0);
    }
}

/// What ffmpeg decodes from `video`, in the raw form that `options` ask for.
fn decode_video(video: &Path, options: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    let output = command.arg("-i").arg(video).args(options.split(' ')).arg("-").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_has_every_frame_and_sound_for_as_long() {
    const SAMPLE_RATE: usize = 48_000;
    /// AAC pads the sound to a whole number of blocks.
    const AAC_BLOCK: usize = 1024;
    let folder = TempDir::new().unwrap();
    let path = &folder.path().join("-a 100%d 'b'.mp4");
    save(request(path.clone(), 301, 420)).unwrap();
    assert_eq!(file_count(&folder), 1);

    let pixels = decode_video(path, "-f rawvideo -pix_fmt rgb24");
    let pictures: Vec<_> = pixels.chunks((3 * SIZE[0] * SIZE[1]) as usize).collect();
    assert_eq!(pictures.len(), 120);
    let [first, last] = [301, 420].map(still);
    assert!(difference(pictures[0], &first) < difference(pictures[0], &last));
    assert!(difference(pictures[119], &last) < difference(pictures[119], &first));

    let samples = decode_video(path, "-f s8 -ac 1");
    assert!(samples.len().abs_diff(2 * SAMPLE_RATE) <= AAC_BLOCK, "{}", samples.len());
    let is_heard = |samples: &[u8]| samples.iter().any(|&sample| (sample as i8).unsigned_abs() > 4);
    assert!(samples.chunks_exact(SAMPLE_RATE / 2).all(is_heard));
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn a_video_whose_end_does_not_fit_on_the_disk_is_not_kept() {
    let folder = TempDir::new().unwrap();
    let mut request = request(folder.path().join("a.mp4"), 301, 309);
    request.ffmpeg = "tests/stand-ins/ffmpeg-on-a-full-disk".into();
    let message = save(request).unwrap_err().to_string();
    assert!(message.contains("File too large"), "{message}");
    assert_eq!(file_count(&folder), 0);
}
