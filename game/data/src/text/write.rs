//! Saves a file whole or not at all, and tells a file from a stream.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Folders whose entries name this process's open files, which a shell may have pointed anywhere.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

/// Opens `path` to be added to, if it is a stream, such as `/dev/stdout` or a pipe, and not a file.
#[doc(hidden)]
pub fn open_stream(path: &Path) -> Option<io::Result<Box<dyn Write + Send>>> {
    // The process's own handles keep what is written in order with what it prints.
    if path == Path::new("/dev/stdout") {
        return Some(Ok(Box::new(io::stdout())));
    }
    if path == Path::new("/dev/stderr") {
        return Some(Ok(Box::new(io::stderr())));
    }
    let is_descriptor = DESCRIPTOR_FOLDERS.iter().any(|folder| path.starts_with(folder));
    let is_stream = is_descriptor || path.metadata().is_ok_and(|found| !found.is_file());
    is_stream.then(|| Ok(Box::new(File::options().append(true).open(path)?) as _))
}

/// Replaces `path` with `contents`, making its folder if need be. A crash or a full disk leaves the
/// old file as it was. A stream, such as `/dev/stdout` or a pipe, is added to and not replaced.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    if let Some(stream) = open_stream(path) {
        let mut stream = stream?;
        return stream.write_all(contents).and_then(|()| stream.flush());
    }
    // A link keeps pointing at the file that it named.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // The file is created here, because `tempfile` would make it readable by its owner alone.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    // Written through `temporary`, an error would name a file that the player never sees.
    temporary.as_file_mut().write_all(contents)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}
