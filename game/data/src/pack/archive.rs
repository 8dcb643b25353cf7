//! A pack's bytes: a zip file that holds `pack.toml`, and data files as a data folder would.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::{Pack, PackError, paths};
use crate::Source;

/// The newest format that can be read.
const FORMAT: i64 = 1;
const MANIFEST_PATH: &str = "pack.toml";
const MAX_MANIFEST_BYTES: usize = 4096;
/// What every zip file that holds anything starts with.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The files, the manifest, and the entries that zip programs add for folders.
const MAX_ENTRIES: usize = Pack::MAX_FILES + 8;
const BEST_COMPRESSION: i64 = 9;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn write(pack: &Pack) -> Vec<u8> {
    let contents = match pack.fighter_id() {
        Some(id) => format!("fighter = {}", toml::Value::from(id)),
        None => "rules = true".to_owned(),
    };
    let manifest = format!("format = {FORMAT}\n{contents}\n");
    // These have no time in them, and do not say which system wrote the pack.
    let options = SimpleFileOptions::DEFAULT
        .system(System::Unix)
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(BEST_COMPRESSION));
    let write_all = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let files = pack.files.iter().map(|(path, source)| (path, source.text()));
        for (path, text) in [(MANIFEST_PATH, manifest.as_str())].into_iter().chain(files) {
            zip.start_file(path, options)?;
            zip.write_all(text.as_bytes())?;
        }
        zip.finish()
    };
    write_all().expect("a pack's paths differ, and memory can be written to").into_inner()
}

pub(super) fn read(bytes: &[u8]) -> Result<Pack, PackError> {
    if !bytes.starts_with(ZIP_SIGNATURE) {
        return Err(PackError::NotAPack);
    }
    if bytes.len() > Pack::MAX_BYTES {
        return Err(PackError::TooLarge);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(PackError::damaged)?;
    let manifest_index = zip.index_for_name(MANIFEST_PATH).ok_or(PackError::NotAPack)?;
    // The manifest comes first, because a newer format may have other limits and paths.
    let fighter_id = read_manifest(&inflate(&mut zip, manifest_index, MAX_MANIFEST_BYTES)?)?;
    let fighter_id = fighter_id.as_deref();
    if zip.len() > MAX_ENTRIES {
        return Err(PackError::TooManyFiles);
    }

    let mut sources = Vec::new();
    let mut bytes_left = Pack::MAX_UNPACKED_BYTES;
    for index in (0..zip.len()).filter(|&index| index != manifest_index) {
        let Some(path) = checked_path(&mut zip, index, fighter_id)? else { continue };
        let contents = inflate(&mut zip, index, bytes_left)?;
        bytes_left -= contents.len();
        let source = Source::decode(&path, &contents);
        sources.push(source.map_err(|problem| PackError::damaged(problem.summary()))?);
    }
    Pack::new(fighter_id, sources.iter().map(|source| (source.name(), source.text())))
}

/// The fighter's id, or `None` for the rules.
fn read_manifest(bytes: &[u8]) -> Result<Option<String>, PackError> {
    let damaged = |cause: &str| PackError::damaged(format!("{MANIFEST_PATH} {cause}"));
    let source = Source::decode(MANIFEST_PATH, bytes).map_err(|_| damaged("is not text"))?;
    let table: toml::Table = source.text().parse().map_err(|_| damaged("is not TOML"))?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(1..=FORMAT) => {}
        Some(newer) if newer > FORMAT => return Err(PackError::NewerFormat(newer)),
        _ => return Err(damaged("needs `format = 1`")),
    }
    match (table.get("fighter"), table.get("rules")) {
        (Some(toml::Value::String(id)), None) => {
            let id = id.to_lowercase();
            paths::check_id(&id)?;
            Ok(Some(id))
        }
        (None, Some(toml::Value::Boolean(true))) => Ok(None),
        _ => Err(damaged("needs either `fighter = \"id\"` or `rules = true`")),
    }
}

/// An entry's path in lower case, as a data folder is read. `None` for a folder's entry.
fn checked_path(
    zip: &mut Archive,
    index: usize,
    fighter_id: Option<&str>,
) -> Result<Option<String>, PackError> {
    let entry = zip.by_index_raw(index).map_err(PackError::damaged)?;
    let path = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
    if entry.is_symlink() {
        return Err(PackError::bad_path(&path, "is a link"));
    }
    if path.ends_with('/') {
        paths::check_folder(&path, fighter_id)?;
        return Ok(None);
    }
    paths::check(&path, fighter_id)?;
    Ok(Some(path))
}

/// The size that an entry claims may be a lie, so the bytes are counted as they come.
fn inflate(zip: &mut Archive, index: usize, max_bytes: usize) -> Result<Vec<u8>, PackError> {
    let entry = zip.by_index(index).map_err(PackError::damaged)?;
    let mut contents = Vec::new();
    entry.take(max_bytes as u64 + 1).read_to_end(&mut contents).map_err(PackError::damaged)?;
    if contents.len() > max_bytes { Err(PackError::TooMuchText) } else { Ok(contents) }
}
