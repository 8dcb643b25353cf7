//! Encodes a clip as an MP4, by running ffmpeg.
//!
//! A program has only one standard input, so the sound is first written to a temporary file. The
//! pictures are then piped in as they are drawn.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use hindsight_data::printable;
use hindsight_sim::FRAMES_PER_SECOND;
use hindsight_sound::OfflineRenderer;
use tempfile::NamedTempFile;

use crate::ClipError;
use crate::error::EncodeError;
use crate::job::Progress;
use crate::output::Output;
use crate::stretch::Stretch;

/// What every browser, phone and chat program plays: H.264 in 4:2:0 with HD's colours, and AAC, with
/// the index at the front so that it can play while it downloads.
const ENCODING: &str = "-c:v h264 -preset veryfast -crf 20 \
    -vf scale=out_color_matrix=bt709,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 \
    -c:a aac -b:a 160k -movflags +faststart -f mp4";
/// The sound fades in and out over this long, because a cut through a wave is a click.
const FADE_SECONDS: f32 = 0.015;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How much of ffmpeg's complaint is passed on. Its first lines name the cause.
const MAX_LOG_BYTES: u64 = 400;

pub(crate) fn encode(
    stretch: &mut Stretch,
    ffmpeg: &Path,
    output: &Output,
    progress: &Progress,
) -> Result<(), EncodeError> {
    // A missing ffmpeg is reported before the sound is mixed, which can take seconds.
    let mut trial = spawn(command(ffmpeg).arg("-version"))?;
    wait(&mut trial, progress)?;

    let sound = write_sound(stretch, output, progress)?;
    let mut command = command(ffmpeg);
    add_arguments(&mut command, stretch, sound.path(), output.path());
    let mut child = spawn(command.stdin(Stdio::piped()).stderr(Stdio::piped()))?;
    let pipe = child.stdin.take().expect("it was given a pipe");
    let log = child.stderr.take().expect("it was given a pipe");

    // The pipes of a stuck ffmpeg never return, so this thread stays free to end it.
    let (status, piped, complaint) = thread::scope(|scope| {
        let piping = scope.spawn(|| pipe_pictures(stretch, pipe, progress));
        let reading = scope.spawn(|| complaint(log));
        let status = wait(&mut child, progress);
        let piped = piping.join().expect("drawing does not panic");
        (status, piped, reading.join().expect("reading does not panic"))
    });
    let status = status?;
    progress.check()?;
    let why = if !status.success() {
        complaint.unwrap_or_else(|| status.to_string())
    } else if piped.is_err() || output.file().metadata()?.len() == 0 {
        "it stopped before it had written the whole video".to_owned()
    } else {
        return Ok(());
    };
    Err(ClipError::FfmpegFailed(why).into())
}

/// Raw stereo samples of 16 bits. They go beside the clip, so that only one folder must be writable.
fn write_sound(
    stretch: &mut Stretch,
    output: &Output,
    progress: &Progress,
) -> Result<NamedTempFile, EncodeError> {
    let sound = NamedTempFile::new_in(output.path().parent().expect("the path is absolute"))?;
    let mut writer = BufWriter::new(sound.as_file());
    stretch.sound(progress, |samples| {
        for sample in samples.as_flattened() {
            writer.write_all(&((sample * f32::from(i16::MAX)) as i16).to_le_bytes())?;
        }
        Ok(())
    })?;
    writer.flush()?;
    drop(writer);
    Ok(sound)
}

fn pipe_pictures(
    stretch: &mut Stretch,
    mut pipe: ChildStdin,
    progress: &Progress,
) -> Result<(), EncodeError> {
    stretch.pictures(1, stretch.size, progress, |picture| {
        pipe.write_all(picture.pixels().as_flattened())?;
        progress.add(1);
        Ok(())
    })
}

fn command(ffmpeg: &Path) -> Command {
    let mut command = Command::new(ffmpeg);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// Both paths are absolute, so ffmpeg cannot take either for an option or a URL.
fn add_arguments(command: &mut Command, stretch: &Stretch, sound: &Path, video: &Path) {
    let [width, height] = stretch.size;
    let sample_rate = OfflineRenderer::SAMPLE_RATE;
    let fade_out_at = stretch.length() as f32 / FRAMES_PER_SECOND as f32 - FADE_SECONDS;
    // Without `-xerror`, ffmpeg exits with 0 when the disk fills as it writes the end of the file.
    let inputs = format!(
        "-loglevel error -xerror -y \
         -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {FRAMES_PER_SECOND} -i pipe:0 \
         -f s16le -ar {sample_rate} -ac 2 -i"
    );
    let fades = format!("afade=in:d={FADE_SECONDS},afade=out:st={fade_out_at:.3}:d={FADE_SECONDS}");
    command.args(inputs.split_whitespace()).arg(sound);
    command.args(["-af", &fades]).args(ENCODING.split_whitespace()).arg(video);
}

fn spawn(command: &mut Command) -> Result<Child, ClipError> {
    command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ClipError::NoFfmpeg,
        _ => ClipError::FfmpegNotRun(error),
    })
}

/// Waits for ffmpeg to exit, or ends it if the job is cancelled.
fn wait(child: &mut Child, progress: &Progress) -> Result<ExitStatus, ClipError> {
    loop {
        let status = child.try_wait().map_err(ClipError::FfmpegNotRun);
        match progress.check().and(status) {
            Ok(Some(status)) => return Ok(status),
            Ok(None) => thread::sleep(POLL_INTERVAL),
            Err(error) => {
                _ = child.kill();
                _ = child.wait();
                return Err(error);
            }
        }
    }
}

/// What ffmpeg printed, as one line that is safe to show.
fn complaint(mut log: ChildStderr) -> Option<String> {
    let mut bytes = Vec::new();
    log.by_ref().take(MAX_LOG_BYTES).read_to_end(&mut bytes).ok()?;
    // A full pipe would stop ffmpeg.
    io::copy(&mut log, &mut io::sink()).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    (!lines.is_empty()).then(|| printable(&lines.join("; ")))
}
