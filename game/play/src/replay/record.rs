//! Writes a replay as its match goes. Another thread compresses and writes, so a slow disk cannot
//! stall play.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use hindsight_data::Files;
use hindsight_sim::{FullScene, Input, State};

use super::block::{self, BlockWriter};
use super::chunk::{ChunkKind, ChunkWriter};
use super::{
    Header, MAX_FILE_BYTES, MAX_FRAMES, RecordedResult, Replay, ReplayError, bundle, folder,
};

/// How long dropping a recorder waits for a slow disk to take the last chunks.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// A chunk on its way to the writer thread.
struct PendingChunk {
    kind: ChunkKind,
    content: Vec<u8>,
}

/// Records one match. None of its methods can fail: an error ends the recording and leaves a
/// notice for the player. Dropping it ends the replay as no contest, if it had not ended.
#[derive(Debug)]
pub struct Recorder {
    path: Option<PathBuf>,
    /// The queue to the writer thread, or `None` once the recording has ended. [`MAX_FRAMES`]
    /// bounds how long it can grow.
    chunks: Option<Sender<PendingChunk>>,
    /// Brings the writer thread's error, or closes when it has finished without one.
    write_error: Option<Receiver<io::Error>>,
    notice: Option<String>,
    block: BlockWriter,
    /// The state after the newest frame, or `None` before the first.
    last_state: Option<State>,
}

impl Recorder {
    /// Begins a new file in `folder`, which is made if it is missing. Of `files`, it keeps
    /// those that the match uses.
    pub fn start(folder: &Path, header: &Header, files: &Files) -> Recorder {
        match folder::create(folder, header) {
            Ok((path, file)) => Recorder::spawn(SyncedFile(file), Some(path), header, files),
            Err(error) => Recorder::failed(format!(
                "This match is not being recorded: cannot write in {}: {error}.",
                folder.display()
            )),
        }
    }

    /// Records to something other than a file in a folder.
    pub fn to(out: impl Write + Send + 'static, header: &Header, files: &Files) -> Recorder {
        Recorder::spawn(out, None, header, files)
    }

    /// Starts the writer thread. `path` is that of `out`, if it is a file.
    pub(super) fn spawn(
        out: impl Write + Send + 'static,
        path: Option<PathBuf>,
        header: &Header,
        files: &Files,
    ) -> Recorder {
        let (chunks, queue) = mpsc::channel();
        let (report_error, write_error) = mpsc::channel();
        let files = bundle::select(files, header);
        let header = PendingChunk { kind: ChunkKind::HEADER, content: header.encode() };
        let own_path = path.clone();
        let write = move || {
            let files = PendingChunk { kind: ChunkKind::FILES, content: bundle::encode(&files) };
            if let Err(error) = write_chunks(out, [header, files].into_iter().chain(queue)) {
                // A file that broke off before its first block holds nothing to watch.
                if let Some(path) = own_path
                    && matches!(
                        Replay::open(&path),
                        Err(ReplayError::NotAReplay | ReplayError::Unplayable)
                    )
                {
                    _ = std::fs::remove_file(path);
                }
                _ = report_error.send(error);
            }
        };
        if let Err(error) = std::thread::Builder::new().name("replay".into()).spawn(write) {
            return Recorder::failed(format!("This match is not being recorded: {error}."));
        }
        Recorder {
            path,
            chunks: Some(chunks),
            write_error: Some(write_error),
            notice: None,
            block: BlockWriter::default(),
            last_state: None,
        }
    }

    /// A recorder that records nothing, and has `notice` for the player.
    fn failed(notice: String) -> Recorder {
        Recorder {
            path: None,
            chunks: None,
            write_error: None,
            notice: Some(notice),
            block: BlockWriter::default(),
            last_state: None,
        }
    }

    /// Adds the next confirmed frame, from frame 1: its inputs, and the state and scene that they led to.
    /// The frame that ends the match ends the replay.
    pub fn record(&mut self, inputs: [Input; 2], state: &State, scene: &FullScene) {
        if self.chunks.is_none() {
            return;
        }
        debug_assert_eq!(state.frame(), self.last_state.as_ref().map_or(0, State::frame) + 1);
        self.block.push(inputs, scene);
        self.last_state = Some(state.clone());
        if state.outcome().is_some() {
            self.finish();
        } else if state.frame() >= MAX_FRAMES {
            self.notice = Some(
                "The replay stops here: it has reached the longest that one can be.".to_owned(),
            );
            self.finish();
        } else if self.block.frames() == block::FRAMES {
            self.send_block(state.checksum());
        }
    }

    /// Ends the replay at the last frame that it was given. It does not wait for the disk.
    pub fn finish(&mut self) {
        if let Some(state) = &self.last_state {
            let result = RecordedResult::of(state);
            self.send_block(result.checksum);
            self.send(ChunkKind::RESULT, result.encode());
        }
        self.chunks = None;
    }

    /// Ends the replay, and waits up to two seconds for it to be written.
    pub fn close(&mut self) {
        self.finish();
        if let Some(write_error) = self.write_error.take()
            && let Ok(error) = write_error.recv_timeout(CLOSE_TIMEOUT)
        {
            self.fail(&error);
        }
        // A match that was left before its first frame leaves nothing to watch.
        if self.last_state.is_none()
            && let Some(path) = self.path.take()
        {
            _ = std::fs::remove_file(path);
        }
    }

    /// The absolute path of the file, if it holds a frame.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.last_state.is_some())
    }

    /// Why the recording stopped early, as a sentence for the player. It is given once.
    pub(crate) fn take_notice(&mut self) -> Option<String> {
        if let Some(write_error) = &self.write_error
            && let Ok(error) = write_error.try_recv()
        {
            self.fail(&error);
        }
        self.notice.take()
    }

    fn fail(&mut self, error: &io::Error) {
        let cause = if error.kind() == io::ErrorKind::StorageFull {
            "the disk is full".to_owned()
        } else {
            error.to_string()
        };
        self.notice = Some(format!("The rest of this match could not be recorded: {cause}."));
        self.chunks = None;
        if self.path.as_ref().is_some_and(|path| !path.exists()) {
            self.path = None;
            self.notice = Some(format!("This match could not be recorded: {cause}."));
        }
    }

    fn send_block(&mut self, checksum: u64) {
        let block = std::mem::take(&mut self.block);
        if block.frames() > 0 {
            self.send(ChunkKind::BLOCK, block.encode(checksum));
        }
    }

    fn send(&mut self, kind: ChunkKind, content: Vec<u8>) {
        let Some(chunks) = &self.chunks else { return };
        if chunks.send(PendingChunk { kind, content }).is_err() {
            // The writer thread has stopped, and `write_error` will say why.
            self.chunks = None;
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close();
    }
}

/// The writer thread. Nothing is buffered, so each chunk survives a crash of the process.
fn write_chunks(mut out: impl Write, chunks: impl Iterator<Item = PendingChunk>) -> io::Result<()> {
    let mut writer = ChunkWriter::default();
    let mut written = 0;
    for PendingChunk { kind, content } in chunks {
        let bytes = writer.encode(kind, &content);
        written += bytes.len() as u64;
        if content.len() > kind.limit() || written > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        out.write_all(&bytes)?;
    }
    out.flush()
}

/// A file whose flush reaches the disk, which is when some file systems first say that they are full.
struct SyncedFile(File);

impl Write for SyncedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.sync_data()
    }
}
