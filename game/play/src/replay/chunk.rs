//! The container: a signature, then chunks, each compressed and checksummed.
//!
//! A chunk is its kind (1 byte), its length (4), a check of those two (2), the body and a checksum (4).
//! The first check tells a file that stops early from one whose length was damaged. Each checksum is
//! seeded with the one before, so a chunk that is dropped, moved or taken from another file is noticed.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{FORMAT_VERSION, ReplayError};

/// The line ends show at once if a transfer has treated the file as text.
const SIGNATURE: &[u8] = b"\x89HINDSIGHT\r\n\x1a\n";
const HEAD_BYTES: usize = 7;
const CHECKSUM_BYTES: usize = 4;
/// What a chunk adds to its body.
pub(super) const OVERHEAD_BYTES: usize = HEAD_BYTES + CHECKSUM_BYTES;
const COMPRESSION_LEVEL: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind(pub u8);

impl Kind {
    pub(super) const HEADER: Kind = Kind(b'H');
    pub(super) const FILES: Kind = Kind(b'F');
    pub(super) const SECOND: Kind = Kind(b'S');
    pub(super) const RESULT: Kind = Kind(b'R');

    /// The most that the chunk may hold, before compression or after.
    pub(super) fn limit(self) -> usize {
        match self {
            Kind::HEADER => 64 << 10,
            Kind::SECOND => 256 << 10,
            _ => 8 << 20,
        }
    }

    /// A result is stored as it is, so that it has one length and a listing can find it from the end.
    fn is_compressed(self) -> bool {
        self != Kind::RESULT
    }

    /// A lower-case kind is an addition that a reader may pass over.
    pub(super) fn is_optional(self) -> bool {
        self.0.is_ascii_lowercase()
    }
}

/// Turns contents into the bytes of a file, a chunk at a time.
#[derive(Default)]
pub(super) struct Sealer {
    chain: Option<u32>,
}

impl Sealer {
    pub(super) fn seal(&mut self, kind: Kind, content: &[u8]) -> Vec<u8> {
        let body = if kind.is_compressed() {
            compress_to_vec(content, COMPRESSION_LEVEL)
        } else {
            content.to_vec()
        };
        let mut bytes = Vec::new();
        if self.chain.is_none() {
            bytes.extend(SIGNATURE);
            bytes.extend(FORMAT_VERSION.to_le_bytes());
        }
        let start = bytes.len();
        bytes.push(kind.0);
        bytes.extend((body.len() as u32).to_le_bytes());
        bytes.extend(head_check(&bytes[start..]));
        bytes.extend(body);
        let sum = checksum(&bytes[start..], self.chain.unwrap_or(0));
        bytes.extend(sum.to_le_bytes());
        self.chain = Some(sum);
        bytes
    }
}

/// A chunk whose checksum is right.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub kind: Kind,
    pub body: &'a [u8],
}

impl Chunk<'_> {
    pub(super) fn content(self) -> Option<Vec<u8>> {
        if !self.kind.is_compressed() {
            return Some(self.body.to_vec());
        }
        decompress_to_vec_with_limit(self.body, self.kind.limit()).ok()
    }
}

/// Why there is no next chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The file ends, between chunks or inside one.
    End,
    Damage,
}

pub(super) struct Chunks<'a> {
    rest: &'a [u8],
    chain: u32,
}

impl<'a> Chunks<'a> {
    /// The chunks of a file.
    pub(super) fn of(bytes: &'a [u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(ReplayError::NotAReplay)?;
        let (version, rest) = rest.split_first_chunk().ok_or(ReplayError::Unplayable)?;
        match u16::from_le_bytes(*version) {
            0 => Err(ReplayError::Unplayable),
            version if version > FORMAT_VERSION => Err(ReplayError::Newer(version)),
            _ => Ok(Self { rest, chain: 0 }),
        }
    }

    /// The chunks in the tail of a file, which must begin with the checksum of the chunk before them.
    pub(super) fn of_tail(bytes: &'a [u8]) -> Option<Self> {
        let (chain, rest) = bytes.split_first_chunk()?;
        Some(Self { rest, chain: u32::from_le_bytes(*chain) })
    }

    /// How long a tail holds one last chunk of `content_bytes`.
    pub(super) const fn tail_bytes(content_bytes: usize) -> usize {
        CHECKSUM_BYTES + OVERHEAD_BYTES + content_bytes
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn read(&mut self) -> Result<Chunk<'a>, Stop> {
        let &[kind, a, b, c, d, e, f] = self.rest.first_chunk::<HEAD_BYTES>().ok_or(Stop::End)?;
        let (kind, length) = (Kind(kind), u32::from_le_bytes([a, b, c, d]) as usize);
        if head_check(&[kind.0, a, b, c, d]) != [e, f] || length > kind.limit() {
            return Err(Stop::Damage);
        }
        let (covered, rest) = self.rest.split_at_checked(HEAD_BYTES + length).ok_or(Stop::End)?;
        let (sum, rest) = rest.split_first_chunk().ok_or(Stop::End)?;
        let sum = u32::from_le_bytes(*sum);
        if sum != checksum(covered, self.chain) {
            return Err(Stop::Damage);
        }
        *self = Self { rest, chain: sum };
        Ok(Chunk { kind, body: &covered[HEAD_BYTES..] })
    }
}

fn head_check(kind_and_length: &[u8]) -> [u8; 2] {
    (xxh3_64(kind_and_length) as u16).to_le_bytes()
}

fn checksum(bytes: &[u8], chain: u32) -> u32 {
    xxh3_64_with_seed(bytes, chain.into()) as u32
}
