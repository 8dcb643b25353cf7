//! The exponential curve along which a pitch, a cutoff or a modulation's depth settles.

/// With less than this share left, a sweep is over, and costs nothing more. The widest drop in
/// pitch is then within a thirtieth of a cent of its end.
const SETTLED: f32 = 5e-6;

/// The default one is already over.
#[derive(Default)]
pub(super) struct Sweep {
    /// How far it is from its end, in whatever unit it was given.
    offset: f32,
    settled_offset: f32,
    decay_per_chunk: f32,
}

impl Sweep {
    /// `age` is that of the first chunk. It and the other times are in seconds.
    pub(super) fn new(offset: f32, time_constant: f32, age: f32, chunk_seconds: f32) -> Self {
        Self {
            offset: offset * (-age / time_constant).exp(),
            settled_offset: offset.abs() * SETTLED,
            decay_per_chunk: (-chunk_seconds / time_constant).exp(),
        }
    }

    /// The offset for the next chunk.
    pub(super) fn next(&mut self) -> f32 {
        let offset = self.offset;
        let is_settled = offset.abs() <= self.settled_offset;
        self.offset = if is_settled { 0.0 } else { offset * self.decay_per_chunk };
        offset
    }
}
