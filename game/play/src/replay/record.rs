//! Writes a replay as its match goes. The disk is another thread's business, so it cannot stall play.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use hindsight_data::Files;
use hindsight_sim::{Input, Scene, State};

use super::chunk::{Kind, Sealer};
use super::second::{self, Draft};
use super::{Header, MAX_FILE_BYTES, MAX_FRAMES, MatchResult, bundle, folder};

/// How long dropping a recorder waits for a slow disk to take the last chunks.
const LAST_WRITE: Duration = Duration::from_secs(2);

type Content = (Kind, Vec<u8>);

/// Records one match. Nothing that it does can fail: trouble ends the recording, and is told by
/// [`take_problem`](Recorder::take_problem). Dropping it ends the replay as no contest, if it had not ended.
#[derive(Debug)]
pub struct Recorder {
    path: Option<PathBuf>,
    /// `None` once the recording has ended. At most [`MAX_FRAMES`] of seconds can queue here.
    chunks: Option<Sender<Content>>,
    /// Closes when the writer is done.
    failure: Receiver<io::Error>,
    problem: Option<String>,
    draft: Draft,
    last: Option<State>,
}

impl Recorder {
    /// Begins a new file in `folder`, which is made if it is missing. Of `files`, it keeps those that the match uses.
    pub fn start(folder: &Path, header: &Header, files: &Files) -> Recorder {
        match folder::create(folder, header) {
            Ok((path, file)) => {
                let mut recorder = Recorder::to(Synced(file), header, files);
                recorder.path = Some(path);
                recorder
            }
            Err(error) => Recorder::failed(format!(
                "This match is not being recorded: cannot write in {}: {error}.",
                folder.display()
            )),
        }
    }

    /// Records to something other than a file in a folder.
    pub fn to(out: impl Write + Send + 'static, header: &Header, files: &Files) -> Recorder {
        let (chunks, queue) = mpsc::channel();
        let (fail, failure) = mpsc::channel();
        let (header, files) = (header.encode(), bundle::select(files, header));
        let writer = move || {
            let opening = [(Kind::HEADER, header), (Kind::FILES, bundle::encode(&files))];
            if let Err(error) = write(out, opening.into_iter().chain(queue)) {
                _ = fail.send(error);
            }
        };
        match std::thread::Builder::new().name("replay".into()).spawn(writer) {
            Ok(_) => Recorder {
                path: None,
                chunks: Some(chunks),
                failure,
                problem: None,
                draft: Draft::default(),
                last: None,
            },
            Err(error) => Recorder::failed(format!("This match is not being recorded: {error}.")),
        }
    }

    fn failed(problem: String) -> Recorder {
        let failure = mpsc::channel().1;
        Recorder {
            path: None,
            chunks: None,
            failure,
            problem: Some(problem),
            draft: Draft::default(),
            last: None,
        }
    }

    /// Adds the next confirmed frame, from frame 1: its inputs, and the state and scene that they led to.
    /// The frame that ends the match ends the replay.
    pub fn frame(&mut self, inputs: [Input; 2], state: &State, scene: &Scene) {
        if self.chunks.is_none() {
            return;
        }
        debug_assert_eq!(state.frame(), self.last.as_ref().map_or(0, State::frame) + 1);
        self.draft.push(inputs, scene);
        self.last = Some(state.clone());
        if state.outcome().is_some() {
            self.finish();
        } else if state.frame() >= MAX_FRAMES {
            self.problem = Some(
                "The replay stops here: it has reached the longest that one can be.".to_owned(),
            );
            self.finish();
        } else if self.draft.frames() == second::FRAMES {
            self.send_draft(state.checksum());
        }
    }

    /// Ends the replay at the last frame that it was given. It does not wait for the disk.
    pub fn finish(&mut self) {
        if let Some(state) = &self.last {
            let checksum = state.checksum();
            let verdict = MatchResult {
                frames: state.frame(),
                outcome: state.outcome(),
                wins: state.round().wins,
                checksum,
            };
            self.send_draft(checksum);
            self.send((Kind::RESULT, verdict.encode()));
        }
        self.chunks = None;
    }

    /// Ends the replay, and waits up to two seconds for it to be written.
    pub fn close(&mut self) {
        self.finish();
        if let Ok(error) = self.failure.recv_timeout(LAST_WRITE) {
            self.note(&error);
        }
        self.failure = mpsc::channel().1;
        // A match that was left before its first frame leaves nothing to watch.
        if let Some(path) = self.path.take_if(|_| self.last.is_none()) {
            _ = std::fs::remove_file(path);
        }
    }

    /// The absolute path of the file, if it holds a frame.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.last.is_some())
    }

    /// Why the recording stopped early, as a sentence for the player. It is given once.
    pub(crate) fn take_problem(&mut self) -> Option<String> {
        if let Ok(error) = self.failure.try_recv() {
            self.note(&error);
        }
        self.problem.take()
    }

    fn note(&mut self, error: &io::Error) {
        let cause = if error.kind() == io::ErrorKind::StorageFull {
            "the disk is full".to_owned()
        } else {
            error.to_string()
        };
        self.problem = Some(format!("The rest of this match could not be recorded: {cause}."));
        self.chunks = None;
    }

    fn send_draft(&mut self, checksum: u64) {
        let draft = std::mem::take(&mut self.draft);
        if draft.frames() > 0 {
            self.send((Kind::SECOND, draft.encode(checksum)));
        }
    }

    fn send(&mut self, content: Content) {
        self.chunks.take_if(|chunks| chunks.send(content).is_err());
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close();
    }
}

/// Each chunk goes to the system as soon as it is made, so it outlives the process.
fn write(mut out: impl Write, chunks: impl Iterator<Item = Content>) -> io::Result<()> {
    let mut sealer = Sealer::default();
    let mut written = 0;
    for (kind, content) in chunks {
        let bytes = sealer.seal(kind, &content);
        written += bytes.len() as u64;
        if content.len() > kind.limit() || written > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        out.write_all(&bytes)?;
    }
    out.flush()
}

/// A file whose flush reaches the disk, which is when some file systems first say that they are full.
struct Synced(File);

impl Write for Synced {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.sync_data()
    }
}
