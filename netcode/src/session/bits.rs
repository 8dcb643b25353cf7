//! Reads and writes fields that are not whole bytes, lowest bit first.

/// Writes into a buffer that the caller has sized for the largest packet, in whole words and one more.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    length: usize,
    /// Bits that do not fill a word of 32 yet.
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, length: 0, pending: 0, pending_bits: 0 }
    }

    /// Writes the low `bits` bits of `value`.
    #[inline]
    pub(super) fn write(&mut self, value: u32, bits: u32) {
        debug_assert!(bits <= u32::BITS, "a field is at most 32 bits wide");
        self.pending |= (u64::from(value) & low_mask(bits)) << self.pending_bits;
        self.pending_bits += bits;
        if self.pending_bits >= u32::BITS {
            self.flush(size_of::<u32>());
            self.pending >>= u32::BITS;
            self.pending_bits -= u32::BITS;
        }
    }

    /// Writes a whole word, which is quicker than a part of one, and keeps its first `bytes`.
    #[inline]
    fn flush(&mut self, bytes: usize) {
        let word = (self.pending as u32).to_le_bytes();
        self.bytes[self.length..self.length + word.len()].copy_from_slice(&word);
        self.length += bytes;
    }

    #[inline]
    pub(super) fn write_flag(&mut self, flag: bool) {
        self.write(flag.into(), 1);
    }

    /// Writes a number from 1 up in Elias gamma code, in which small numbers are short: one zero
    /// for each bit below the number's highest, then a one, then those bits.
    #[inline]
    pub(super) fn write_gamma(&mut self, value: u32) {
        let low_bits = value.ilog2();
        self.write(1 << low_bits, low_bits + 1);
        self.write(value, low_bits);
    }

    /// Pads the last byte with zeros and returns the length.
    #[inline]
    pub(super) fn finish(mut self) -> usize {
        self.flush(self.pending_bits.div_ceil(u8::BITS) as usize);
        self.length
    }
}

/// Reads what [`BitWriter`] wrote. Every read gives `None` past the end.
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    /// Bits that have been taken from `bytes` and not read yet.
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    /// No number in gamma code is wider than this.
    const MAX_GAMMA_BITS: u32 = 10;

    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    #[inline]
    pub(super) fn read(&mut self, bits: u32) -> Option<u32> {
        if self.pending_bits < bits {
            self.refill();
            if self.pending_bits < bits {
                return None;
            }
        }
        let value = self.pending & low_mask(bits);
        self.pending >>= bits;
        self.pending_bits -= bits;
        Some(value as u32)
    }

    #[inline]
    pub(super) fn read_flag(&mut self) -> Option<bool> {
        Some(self.read(1)? == 1)
    }

    #[inline]
    pub(super) fn read_gamma(&mut self) -> Option<u32> {
        if self.pending_bits < Self::MAX_GAMMA_BITS {
            self.refill();
        }
        let low_bits = self.pending.trailing_zeros();
        if low_bits >= Self::MAX_GAMMA_BITS {
            return None;
        }
        self.read(low_bits + 1)?;
        Some((1 << low_bits) | self.read(low_bits)?)
    }

    /// Takes the next word, or what is left. There is room for it, as fewer than 32 bits are pending.
    #[inline]
    fn refill(&mut self) {
        if let Some((&word, rest)) = self.bytes.split_first_chunk() {
            self.pending |= u64::from(u32::from_le_bytes(word)) << self.pending_bits;
            self.pending_bits += u32::BITS;
            self.bytes = rest;
            return;
        }
        for &byte in std::mem::take(&mut self.bytes) {
            self.pending |= u64::from(byte) << self.pending_bits;
            self.pending_bits += u8::BITS;
        }
    }

    /// Whether only padding is left.
    pub(super) fn is_finished(&self) -> bool {
        self.bytes.is_empty() && self.pending_bits < u8::BITS && self.pending == 0
    }
}

#[inline]
fn low_mask(bits: u32) -> u64 {
    (1 << bits) - 1
}
