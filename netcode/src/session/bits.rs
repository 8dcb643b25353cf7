//! Reads and writes fields that are not whole bytes, lowest bit first.

/// Writes into a buffer that the caller has sized for the largest packet.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    length: usize,
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, length: 0, pending: 0, pending_bits: 0 }
    }

    /// Writes the low `bits` bits (at most 32) of `value`.
    #[inline]
    pub(super) fn put(&mut self, value: u32, bits: u32) {
        self.pending |= (u64::from(value) & ((1 << bits) - 1)) << self.pending_bits;
        self.pending_bits += bits;
        while self.pending_bits >= 8 {
            self.bytes[self.length] = self.pending as u8;
            self.length += 1;
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    #[inline]
    pub(super) fn flag(&mut self, flag: bool) {
        self.put(flag.into(), 1);
    }

    /// Writes a number from 1 up in Elias gamma code, in which small numbers are short.
    #[inline]
    pub(super) fn gamma(&mut self, value: u32) {
        let extra_bits = value.ilog2();
        self.put(1 << extra_bits, extra_bits + 1);
        self.put(value, extra_bits);
    }

    /// Pads the last byte and returns the length.
    #[inline]
    pub(super) fn finish(mut self) -> usize {
        self.put(0, 7);
        self.length
    }
}

/// Reads what [`BitWriter`] wrote. Every read gives `None` past the end.
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    /// No field in gamma code is larger than this many bits.
    const MAX_GAMMA_BITS: u32 = 10;

    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    #[inline]
    pub(super) fn take(&mut self, bits: u32) -> Option<u32> {
        while self.pending_bits < bits {
            let (&byte, rest) = self.bytes.split_first()?;
            self.bytes = rest;
            self.pending |= u64::from(byte) << self.pending_bits;
            self.pending_bits += 8;
        }
        let value = self.pending & ((1 << bits) - 1);
        self.pending >>= bits;
        self.pending_bits -= bits;
        Some(value as u32)
    }

    #[inline]
    pub(super) fn flag(&mut self) -> Option<bool> {
        Some(self.take(1)? == 1)
    }

    #[inline]
    pub(super) fn gamma(&mut self) -> Option<u32> {
        for extra_bits in 0..Self::MAX_GAMMA_BITS {
            if self.flag()? {
                return Some(1 << extra_bits | self.take(extra_bits)?);
            }
        }
        None
    }

    /// Whether only padding is left.
    pub(super) fn is_finished(&self) -> bool {
        self.bytes.is_empty() && self.pending == 0
    }
}
