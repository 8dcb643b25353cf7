//! `replay clip`: saves a stretch of a replay as a GIF or a video, with no window.

use std::path::PathBuf;
use std::time::Duration;

use hindsight_art::BoxColors;
use hindsight_clip::{ClipJob, ClipRequest};
use hindsight_data::printable;
use hindsight_online::interrupt::{self, SecondSignal};
use hindsight_play::replay::Replay;
use hindsight_sim::Frame;
use hindsight_startup::{CommonArgs, print_message, print_result};
use indicatif::{ProgressBar, ProgressStyle};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
const PERCENT: u64 = 100;

#[derive(clap::Args)]
pub(super) struct Clip {
    /// The replay
    file: PathBuf,
    /// The first frame, as the viewer and `replay info` count them: 60 to a second
    #[arg(long, default_value_t = 1, value_name = "FRAME")]
    from: Frame,
    /// The last frame [default: the replay's last]
    #[arg(long, value_name = "FRAME")]
    to: Option<Frame>,
    /// The file to write: a .gif, or with ffmpeg installed an .mp4
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The picture's height [default: 360 for a GIF, 720 for an MP4]
    #[arg(long, value_name = "PIXELS")]
    height: Option<u32>,
    /// Draw hit and hurt boxes
    #[arg(long)]
    boxes: bool,
}

impl Clip {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<()> {
        let installed = common.library()?.files().clone();
        // This is why a clip stops early, or why a frame is missing.
        if let Some(defect) = Replay::open(&self.file).ok().and_then(|replay| replay.defect()) {
            print_message(format_args!("warning: {defect}"));
        }
        let mut request = ClipRequest::new(self.file, installed, self.out.clone());
        request.from = self.from;
        request.to = self.to;
        request.height = self.height;
        request.boxes = self.boxes.then_some(BoxColors::Standard);

        // Ctrl+C cancels the job, which then removes what it has written. To exit at a second
        // signal would leave those files behind.
        interrupt::catch(SecondSignal::Ignore);
        let style = ProgressStyle::with_template("{wide_bar} {pos}%, {eta} left")?;
        let bar = ProgressBar::new(PERCENT).with_style(style);
        let mut job = ClipJob::start(request);
        let result = loop {
            if interrupt::is_requested() {
                job.cancel();
            }
            if let Some(result) = job.poll() {
                break result;
            }
            bar.set_position((job.progress() * PERCENT as f32) as u64);
            std::thread::sleep(POLL_INTERVAL);
        };
        bar.finish_and_clear();
        result?;
        print_result(format_args!("saved {}", printable(&self.out.to_string_lossy())));
        Ok(())
    }
}
