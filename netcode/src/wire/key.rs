//! Keyed hashes: the tags on packets, the cookies, and the keys made from other keys.

use std::hash::Hasher;

use siphasher::{sip::SipHasher13, sip128, sip128::Hasher128};

pub(crate) const TAG_BYTES: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Key(pub(crate) [u8; 16]);

impl Key {
    /// A new key that depends on this one and on every part.
    pub(crate) fn derive(&self, parts: &[&[u8]]) -> Self {
        let mut hasher = sip128::SipHasher24::new_with_key(&self.0);
        for part in parts {
            hasher.write(&(part.len() as u64).to_le_bytes());
            hasher.write(part);
        }
        Self(hasher.finish128().as_bytes())
    }

    /// The tag for `bytes`. The `context` is covered by the tag without being sent.
    #[inline]
    pub(crate) fn tag(&self, context: u64, bytes: &[u8]) -> [u8; TAG_BYTES] {
        let mut hasher = SipHasher13::new_with_key(&self.0);
        hasher.write(&context.to_le_bytes());
        hasher.write(bytes);
        (hasher.finish() as u32).to_le_bytes()
    }

    /// The datagram without its tag, if the tag is right.
    #[inline]
    pub(crate) fn open<'a>(&self, context: u64, datagram: &'a [u8]) -> Option<&'a [u8]> {
        let (bytes, tag) = datagram.split_last_chunk()?;
        (self.tag(context, bytes) == *tag).then_some(bytes)
    }
}
