//! Keyed hashes: message authentication codes (MACs), and keys derived from other keys.

use std::hash::Hasher;

use siphasher::{sip::SipHasher13, sip128, sip128::Hasher128};

use crate::drop_reason::DropReason;

/// A blind forgery passes once in four billion tries, and a packet stays small.
pub(crate) const MAC_BYTES: usize = 4;
/// The associated data of every datagram but a match's.
pub(crate) const NO_ASSOCIATED_DATA: u64 = 0;

/// It has no `Debug`, so that it cannot end up in a log.
#[derive(Clone, Copy)]
pub(crate) struct Key(pub(crate) [u8; 16]);

impl Key {
    /// A new key that depends on this one and on every part.
    ///
    /// The first part is usually a label, which keeps keys for different uses apart. Changing a
    /// label changes the bytes on the wire.
    pub(crate) fn derive(&self, parts: &[&[u8]]) -> Self {
        let mut hasher = sip128::SipHasher24::new_with_key(&self.0);
        for part in parts {
            // With each length hashed too, "ab", "c" differs from "a", "bc".
            hasher.write(&(part.len() as u64).to_le_bytes());
            hasher.write(part);
        }
        Self(hasher.finish128().as_bytes())
    }

    /// The MAC of `bytes`. It also covers `associated_data`, which both sides know and is not sent.
    #[inline]
    pub(crate) fn mac(&self, associated_data: u64, bytes: &[u8]) -> [u8; MAC_BYTES] {
        let mut hasher = SipHasher13::new_with_key(&self.0);
        hasher.write_u64(associated_data.to_le());
        hasher.write(bytes);
        (hasher.finish() as u32).to_le_bytes()
    }

    /// Checks the MAC at the end of a datagram, and returns what comes before it.
    #[inline]
    pub(crate) fn verify<'a>(
        &self,
        associated_data: u64,
        datagram: &'a [u8],
    ) -> Result<&'a [u8], DropReason> {
        let (bytes, mac) = datagram.split_last_chunk().ok_or(DropReason::Truncated)?;
        if self.mac(associated_data, bytes) == *mac { Ok(bytes) } else { Err(DropReason::BadMac) }
    }
}
