//! A set of data files, by their path within `assets/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::{Problem, Problems, Source};

/// The text of data files. Paths use `/`, as in `fighters/ember/moves.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<String, Source>);

impl Files {
    /// The most data files that a folder may hold.
    pub const MAX_FILES: usize = 1000;
    /// The most text that they may hold together.
    pub const MAX_BYTES: usize = 16 * 1024 * 1024;
    /// The most entries of any kind that are looked at, so that a wrong folder is refused quickly.
    const MAX_ENTRIES: usize = 10_000;
    /// How deep the layout of `assets/` goes: `fighters/<id>/combos/<name>.toml`.
    const MAX_DEPTH: usize = 4;

    /// Files from `(path, text)` pairs.
    pub fn from_texts<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Files {
        let mut files = Files::default();
        for (path, text) in texts {
            files.0.insert(path.to_owned(), Source::new(path, text));
        }
        files
    }

    /// Reads every `.toml` file in `folder`, except hidden ones.
    pub fn read(folder: &Path) -> Result<Files, Problems> {
        let mut files = Files::default();
        let mut problems = Problems::default();
        let mut bytes = 0;
        for (path, full_path) in Files::list(folder)? {
            match Source::read(&full_path) {
                Ok(source) => {
                    bytes += source.text().len();
                    files.0.insert(path, source);
                }
                Err(problem) => problems.push(problem),
            }
            if bytes > Files::MAX_BYTES {
                let name = folder.display().to_string();
                return Err(Problem::in_file(&name, "holds more than the limit of 16 MiB").into());
            }
        }
        if problems.is_empty() { Ok(files) } else { Err(problems) }
    }

    /// The files that [`Files::read`] would read: each one's path within `folder`, and its full path.
    pub fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>, Problem> {
        Files::walk(folder, &mut |_, _| {})
    }

    /// In the same form, what [`Files::read`] passes over: files of other types, and folders that
    /// lie too deep. Hidden ones are left out.
    pub fn list_unread(folder: &Path) -> Result<Vec<(String, PathBuf)>, Problem> {
        let mut unread = Vec::new();
        Files::walk(folder, &mut |name, path| unread.push((name, path)))?;
        unread.sort();
        Ok(unread)
    }

    fn walk(
        folder: &Path,
        pass_over: &mut dyn FnMut(String, PathBuf),
    ) -> Result<Vec<(String, PathBuf)>, Problem> {
        let fail =
            |path: &Path, cause: String| Problem::in_file(&path.display().to_string(), cause);
        let mut found = Vec::new();
        let mut entries_seen = 0;
        let mut pending =
            vec![Subfolder { prefix: String::new(), path: folder.to_owned(), depth: 1 }];
        while let Some(Subfolder { prefix, path, depth }) = pending.pop() {
            let entries =
                path.read_dir().map_err(|error| fail(&path, format!("cannot be read: {error}")))?;
            for entry in entries.flatten() {
                entries_seen += 1;
                if entries_seen > Files::MAX_ENTRIES || found.len() > Files::MAX_FILES {
                    let cause = format!("holds too many files; the limit is {}", Files::MAX_FILES);
                    return Err(fail(folder, cause));
                }
                // Letter case is ignored everywhere, so that a folder made on Windows, where
                // `Moves.TOML` is `moves.toml`, works on every system.
                let name = entry.file_name().to_string_lossy().to_lowercase();
                if name.starts_with('.') {
                    continue;
                }
                let path = entry.path();
                let is_folder = path.is_dir();
                if is_folder && depth < Files::MAX_DEPTH {
                    let prefix = format!("{prefix}{name}/");
                    pending.push(Subfolder { prefix, path, depth: depth + 1 });
                } else if !is_folder && name.ends_with(".toml") {
                    found.push((format!("{prefix}{name}"), path));
                } else {
                    pass_over(format!("{prefix}{name}"), path);
                }
            }
        }
        found.sort();
        for ((name, path), (next_name, next_path)) in found.iter().zip(found.iter().skip(1)) {
            if name == next_name {
                let cause = format!("differs from {} only in letter case", path.display());
                return Err(fail(next_path, cause));
            }
        }
        Ok(found)
    }

    /// These files, with `other`'s replacing or adding to them.
    pub fn overlaid(&self, other: &Files) -> Files {
        let mut files = self.clone();
        files.0.extend(other.0.clone());
        files
    }

    pub(crate) fn insert(&mut self, path: &str, source: Source) {
        self.0.insert(path.to_owned(), source);
    }

    /// The files whose paths `keep` accepts.
    pub(crate) fn filtered(&self, keep: impl Fn(&str) -> bool) -> Files {
        let mut files = self.clone();
        files.0.retain(|path, _| keep(path));
        files
    }

    /// The file at `path`.
    pub fn get(&self, path: &str) -> Option<&Source> {
        self.0.get(path)
    }

    /// Every file with its path, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().map(|(path, source)| (path.as_str(), source))
    }

    /// The files whose path is `prefix`, then a name with no `/`, then `suffix`. Each comes with
    /// that name: `matching("stages/", ".toml")` gives `stages/temple.toml` as `temple`.
    pub fn matching<'a>(
        &'a self,
        prefix: &'a str,
        suffix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a Source)> {
        self.iter().filter_map(move |(path, source)| {
            let name = path.strip_prefix(prefix)?.strip_suffix(suffix)?;
            (!name.contains('/')).then_some((name, source))
        })
    }
}

/// A folder that [`Files::list`] has still to look in.
struct Subfolder {
    /// Its path within the data folder, such as `fighters/ember/`.
    prefix: String,
    path: PathBuf,
    /// The data folder itself is at depth 1.
    depth: usize,
}
