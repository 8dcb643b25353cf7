//! A CSV file with a row for each tick. Another thread writes it, so that a slow disk cannot stall play.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use hindsight_netcode::{LinkStats, SessionStats};
use hindsight_sim::{Frame, Input, Side};

use crate::online_match::OnlineMatch;

/// Later versions may add columns at the end.
const HEADER: &str = "side,match,tick,time_ms,input,frame,confirmed,received,input_delay,rollbacks,\
    rollback_frames,stalled_frames,lead_frames,speed_percent,rtt_ms,jitter_ms,loss_percent\n";
/// Four minutes of rows. If the disk is further behind than that, the game waits for it.
const MAX_QUEUED_ROWS: usize = 1 << 14;

enum Message {
    Row(String),
    /// Asks whether everything so far has been written.
    Finish(SyncSender<io::Result<()>>),
}

/// A trace's file. Clones write to the same one.
#[derive(Clone, Debug)]
pub struct Trace(SyncSender<Message>);

impl Trace {
    /// Replaces the file at `path`. A stream, such as `/dev/stdout`, is added to.
    pub fn create(path: &Path) -> io::Result<Self> {
        let out = match hindsight_data::open_stream(path) {
            Some(stream) => stream?,
            None => Box::new(File::create(path)?),
        };
        let (sender, messages) = mpsc::sync_channel(MAX_QUEUED_ROWS);
        thread::Builder::new().name("trace".into()).spawn(move || write_rows(out, &messages))?;
        Ok(Self(sender))
    }

    /// Waits until every row has been written, and gives the first error if there was one.
    pub fn finish(self) -> io::Result<()> {
        let (reply, result) = mpsc::sync_channel(1);
        _ = self.0.send(Message::Finish(reply));
        result.recv().map_err(io::Error::other)?
    }
}

fn write_rows(out: impl Write, messages: &Receiver<Message>) {
    let mut out = BufWriter::new(out);
    let mut result = out.write_all(HEADER.as_bytes());
    loop {
        let message = messages.try_recv().or_else(|_| {
            // So that a game that is killed leaves all that it did.
            if result.is_ok() {
                result = out.flush();
            }
            messages.recv()
        });
        match message {
            Ok(Message::Row(row)) => result = result.and_then(|()| out.write_all(row.as_bytes())),
            Ok(Message::Finish(reply)) => {
                _ = reply.send(result.and_then(|()| out.flush()));
                return;
            }
            Err(_) => return,
        }
    }
}

/// Makes one peer's rows.
pub(crate) struct Tracer {
    trace: Trace,
    /// The inputs of the ticks that have run in this update, each with how long ago it fell due.
    ticks: Vec<(Input, Duration)>,
    next_tick: Frame,
    /// The counts at the last row, so that each row has what has happened since.
    counted: SessionStats,
}

impl Tracer {
    pub(crate) fn new(trace: Trace) -> Self {
        Self { trace, ticks: Vec::new(), next_tick: 0, counted: SessionStats::default() }
    }

    pub(crate) fn start_match(&mut self) {
        self.next_tick = 0;
        self.counted = SessionStats::default();
    }

    pub(crate) fn on_tick(&mut self, input: Input, overdue: Duration) {
        self.ticks.push((input, overdue));
    }

    /// Writes the rows of the ticks that have run in this update.
    pub(crate) fn write(
        &mut self,
        now: Duration,
        side: Side,
        latest: &OnlineMatch,
        link: &LinkStats,
    ) {
        let stats = latest.session.stats();
        for (input, overdue) in self.ticks.drain(..) {
            let columns = [
                format!("p{}", side.index() + 1),
                latest.number.to_string(),
                (self.next_tick + 1).to_string(),
                format!("{:.2}", now.saturating_sub(overdue).as_secs_f64() * 1000.0),
                input.to_string(),
                stats.simulated.to_string(),
                stats.confirmed.to_string(),
                stats.received.to_string(),
                latest.session.input_delay().to_string(),
                (stats.rollbacks - self.counted.rollbacks).to_string(),
                (stats.rollback_frames - self.counted.rollback_frames).to_string(),
                (stats.stalled_frames - self.counted.stalled_frames).to_string(),
                format!("{:.2}", stats.lead_frames),
                format!("{:.2}", stats.speed * 100.0),
                format!("{:.2}", link.rtt_ms),
                format!("{:.2}", link.jitter_ms),
                format!("{:.2}", link.recent_loss_percent),
            ];
            // The thread ends only when the trace has been finished.
            _ = self.trace.0.send(Message::Row(columns.join(",") + "\n"));
            self.next_tick += 1;
            self.counted = stats;
        }
    }
}
