//! Saves a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// Replaces `path` with `contents`, making its folder if need be. A crash or a full disk leaves the
/// old file as it was.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Renaming would put a plain file in the place of a device or a pipe, such as /dev/stdout.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, contents);
    }
    // A link keeps pointing at the file that it named.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // The file is created here, because `tempfile` would make it readable by its owner alone.
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    temporary.write_all(contents)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}
