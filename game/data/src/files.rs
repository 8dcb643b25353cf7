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
    pub const MAX_BYTES: usize = 16 << 20;
    /// The most entries of any kind that are looked at, so that a wrong folder is refused quickly.
    const MAX_ENTRIES: usize = 10_000;
    /// How deep the layout of `assets/` goes: `fighters/<id>/combos/<name>.toml`.
    const DEPTH: usize = 4;

    /// Files from `(path, text)` pairs.
    pub fn from_texts<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Files {
        Files(
            texts.into_iter().map(|(path, text)| (path.into(), Source::new(path, text))).collect(),
        )
    }

    /// Reads every `.toml` file in `folder`, but for hidden ones.
    pub fn read(folder: &Path) -> Result<Files, Problems> {
        let (mut files, mut problems, mut bytes) = (Files::default(), Problems::default(), 0);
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
        let fail =
            |path: &Path, cause: String| Problem::in_file(&path.display().to_string(), cause);
        let (mut found, mut seen) = (Vec::new(), 0);
        let mut pending = vec![(String::new(), folder.to_owned(), 1)];
        while let Some((prefix, path, depth)) = pending.pop() {
            let entries = path.read_dir();
            let entries =
                entries.map_err(|error| fail(&path, format!("cannot be read: {error}")))?;
            for entry in entries.flatten() {
                seen += 1;
                if seen > Files::MAX_ENTRIES || found.len() > Files::MAX_FILES {
                    let limit = Files::MAX_FILES;
                    return Err(fail(
                        folder,
                        format!("holds too many files; the limit is {limit}"),
                    ));
                }
                let name = entry.file_name().to_string_lossy().into_owned();
                if name.starts_with('.') {
                    continue;
                }
                if !entry.path().is_dir() {
                    // Windows does not tell `Moves.TOML` from `moves.toml`, so nobody there would.
                    let name = name.to_lowercase();
                    if name.ends_with(".toml") {
                        found.push((format!("{prefix}{name}"), entry.path()));
                    }
                } else if depth < Files::DEPTH {
                    pending.push((
                        format!("{prefix}{}/", name.to_lowercase()),
                        entry.path(),
                        depth + 1,
                    ));
                }
            }
        }
        found.sort();
        match found.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => {
                let other = pair[0].1.display();
                Err(fail(&pair[1].1, format!("differs from {other} only in letter case")))
            }
            None => Ok(found),
        }
    }

    /// These files, with `other`'s replacing or adding to them.
    pub fn overlaid(&self, other: &Files) -> Files {
        Files(self.0.iter().chain(&other.0).map(|(path, s)| (path.clone(), s.clone())).collect())
    }

    /// The file at `path`.
    pub fn get(&self, path: &str) -> Option<&Source> {
        self.0.get(path)
    }

    /// Every file with its path, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().map(|(path, source)| (path.as_str(), source))
    }

    /// The files whose path is `prefix`, a name with no `/`, then `suffix`; each with that name.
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
