//! The file that a clip is written to. It has a temporary name until it is whole, so a failure
//! leaves no half of a clip, and spares any file that it was to replace.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(crate) struct Output {
    /// Beside `destination`, because a file cannot be renamed onto another disk.
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl Output {
    /// Makes the folder too, if need be.
    pub(crate) fn create(path: &Path) -> io::Result<Output> {
        let destination = match fs::metadata(path) {
            // A link keeps pointing at the file that it named.
            Ok(found) if found.is_file() && path.is_symlink() => path.canonicalize()?,
            Ok(found) if !found.is_file() => {
                return Err(io::Error::other("it is a folder or a device, and not a file"));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => std::path::absolute(path)?,
        };
        let folder = destination.parent().expect("an absolute path to a file has a folder");
        fs::create_dir_all(folder)?;
        // The file is created here, because `tempfile` would make it readable by its owner alone.
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        Ok(Output { temporary, destination })
    }

    pub(crate) fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Where the file is for now. The path is absolute.
    pub(crate) fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Gives the file its name.
    pub(crate) fn finish(self) -> io::Result<()> {
        self.file().sync_all()?;
        self.temporary.persist(&self.destination)?;
        Ok(())
    }
}
