//! The container: a signature, then chunks, each compressed and checksummed.
//!
//! A chunk is its kind (1 byte), its length (4), a check of those two (2), the body and a checksum (4).
//! The first check tells a file that stops early from one whose length was damaged. Each checksum is
//! seeded with the one before, so a chunk that is dropped, moved or taken from another file is noticed.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{FORMAT_VERSION, ReplayError};

/// As in PNG's signature, the line ends show at once if a transfer has treated the file as text.
const SIGNATURE: &[u8] = b"\x89HINDSIGHT\r\n\x1a\n";
/// A chunk's kind, its length and their check.
const HEAD_BYTES: usize = 1 + 4 + 2;
const CHECKSUM_BYTES: usize = 4;
/// What a chunk adds to its body.
pub(super) const OVERHEAD_BYTES: usize = HEAD_BYTES + CHECKSUM_BYTES;
/// A high level costs the match nothing, because another thread compresses.
const COMPRESSION_LEVEL: u8 = 9;

/// What a chunk holds, as one ASCII letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ChunkKind(pub u8);

impl ChunkKind {
    pub(super) const HEADER: ChunkKind = ChunkKind(b'H');
    pub(super) const FILES: ChunkKind = ChunkKind(b'F');
    /// The letter stands for "second", which is how long a block is.
    pub(super) const BLOCK: ChunkKind = ChunkKind(b'S');
    pub(super) const RESULT: ChunkKind = ChunkKind(b'R');

    /// The most bytes that the chunk may hold, before compression or after.
    pub(super) fn limit(self) -> usize {
        match self {
            ChunkKind::HEADER => 64 << 10,
            ChunkKind::BLOCK => 256 << 10,
            _ => 8 << 20,
        }
    }

    /// A result is stored as it is, so that it has one length and a listing can find it from the end.
    fn is_compressed(self) -> bool {
        self != ChunkKind::RESULT
    }

    /// A lower-case kind is an addition that a reader may skip.
    pub(super) fn is_optional(self) -> bool {
        self.0.is_ascii_lowercase()
    }
}

/// Turns contents into the bytes of a file, a chunk at a time.
#[derive(Default)]
pub(super) struct ChunkWriter {
    /// The checksum of the last chunk, or `None` before the first.
    previous_checksum: Option<u32>,
}

impl ChunkWriter {
    /// The bytes of the next chunk. Those of the first begin with the file's signature.
    pub(super) fn encode(&mut self, kind: ChunkKind, content: &[u8]) -> Vec<u8> {
        let body = if kind.is_compressed() {
            compress_to_vec(content, COMPRESSION_LEVEL)
        } else {
            content.to_vec()
        };
        let mut bytes = Vec::new();
        if self.previous_checksum.is_none() {
            bytes.extend(SIGNATURE);
            bytes.extend(FORMAT_VERSION.to_le_bytes());
        }
        let start = bytes.len();
        bytes.push(kind.0);
        bytes.extend((body.len() as u32).to_le_bytes());
        bytes.extend(head_check(&bytes[start..]));
        bytes.extend(body);
        let sum = checksum(&bytes[start..], self.previous_checksum.unwrap_or(0));
        bytes.extend(sum.to_le_bytes());
        self.previous_checksum = Some(sum);
        bytes
    }
}

/// A chunk whose checksum is right.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub kind: ChunkKind,
    pub body: &'a [u8],
}

impl Chunk<'_> {
    /// The body, decompressed. There is none if it is not valid DEFLATE or inflates past its limit.
    pub(super) fn content(self) -> Option<Vec<u8>> {
        if !self.kind.is_compressed() {
            return Some(self.body.to_vec());
        }
        decompress_to_vec_with_limit(self.body, self.kind.limit()).ok()
    }
}

/// Why there is no next chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChunkError {
    /// The file ends, between chunks or inside one.
    EndOfFile,
    /// A check has failed.
    Damaged,
}

/// Reads chunks in order, checking each.
pub(super) struct ChunkReader<'a> {
    rest: &'a [u8],
    previous_checksum: u32,
}

impl<'a> ChunkReader<'a> {
    /// Checks the signature and the version of a file, and stops before its first chunk.
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(ReplayError::NotAReplay)?;
        let (version, rest) = rest.split_first_chunk().ok_or(ReplayError::Unplayable)?;
        match u16::from_le_bytes(*version) {
            0 => Err(ReplayError::Unplayable),
            version if version > FORMAT_VERSION => Err(ReplayError::Newer(version)),
            _ => Ok(Self { rest, previous_checksum: 0 }),
        }
    }

    /// The chunks in the tail of a file, which must begin with the checksum of the chunk before them.
    pub(super) fn from_tail(bytes: &'a [u8]) -> Option<Self> {
        let (previous, rest) = bytes.split_first_chunk()?;
        Some(Self { rest, previous_checksum: u32::from_le_bytes(*previous) })
    }

    /// The length of the tail that holds one last, uncompressed chunk of `content_bytes`.
    pub(super) const fn tail_bytes(content_bytes: usize) -> usize {
        CHECKSUM_BYTES + OVERHEAD_BYTES + content_bytes
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn read(&mut self) -> Result<Chunk<'a>, ChunkError> {
        let head = self.rest.first_chunk::<HEAD_BYTES>().ok_or(ChunkError::EndOfFile)?;
        let [kind_and_length @ .., check_low, check_high] = *head;
        let [kind, length @ ..] = kind_and_length;
        let kind = ChunkKind(kind);
        let length = u32::from_le_bytes(length) as usize;
        if head_check(&kind_and_length) != [check_low, check_high] || length > kind.limit() {
            return Err(ChunkError::Damaged);
        }

        let (head_and_body, rest) =
            self.rest.split_at_checked(HEAD_BYTES + length).ok_or(ChunkError::EndOfFile)?;
        let (sum, rest) = rest.split_first_chunk().ok_or(ChunkError::EndOfFile)?;
        let sum = u32::from_le_bytes(*sum);
        if sum != checksum(head_and_body, self.previous_checksum) {
            return Err(ChunkError::Damaged);
        }
        self.rest = rest;
        self.previous_checksum = sum;
        Ok(Chunk { kind, body: &head_and_body[HEAD_BYTES..] })
    }

    /// The content of the next chunk, if that is undamaged and of this kind.
    pub(super) fn read_content(&mut self, kind: ChunkKind) -> Option<Vec<u8>> {
        let chunk = self.read().ok()?;
        if chunk.kind == kind { chunk.content() } else { None }
    }
}

fn head_check(kind_and_length: &[u8]) -> [u8; 2] {
    (xxh3_64(kind_and_length) as u16).to_le_bytes()
}

fn checksum(bytes: &[u8], previous: u32) -> u32 {
    xxh3_64_with_seed(bytes, previous.into()) as u32
}
