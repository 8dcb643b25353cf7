//! The match packet, packed by hand: every unacknowledged input as runs, and now and then a report.

use arrayvec::ArrayVec;

use super::bits::{BitReader, BitWriter};
use crate::{Frame, Input};

/// The most inputs in one packet. Each player's lead over what the other has sent is bounded by
/// the delay and the rollback limit, so an honest peer never has this many unacknowledged.
pub(super) const MAX_INPUTS: u32 = 96;

/// The longest packet that [`Session::write_packet`](super::Session::write_packet) makes.
pub const MAX_MATCH_PACKET_BYTES: usize = 432;

pub(super) const MAX_COUNTDOWN_MS: u32 = (1 << COUNTDOWN_BITS) - 1;
const COUNTDOWN_BITS: u32 = 11;
const FRAME_BITS: u32 = 8;
const LAG_BITS: u32 = 12;
const LAG_STEPS_PER_FRAME: f64 = 32.0;
const LAG_ZERO: f64 = (1 << (LAG_BITS - 1)) as f64;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Packet<I> {
    /// The low bits of how many inputs the sender has made. The runs end there.
    pub(super) made: u8,
    /// The low bits of how many of the receiver's inputs the sender has.
    pub(super) acknowledged: u8,
    /// Each input with the number of frames for which it was held, oldest first.
    pub(super) runs: ArrayVec<(I, u8), { MAX_INPUTS as usize }>,
    pub(super) report: Option<Report>,
}

/// What changes too slowly to be worth a place in every packet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Report {
    /// Milliseconds until the first tick.
    pub(super) countdown_ms: Option<u32>,
    /// How late the receiver's inputs reach the sender, in frames.
    pub(super) lag: Option<f64>,
    /// The sender is missing frames.
    pub(super) slow: bool,
    /// How many frames before `made` the checksum was taken.
    pub(super) checksum_age: u32,
    pub(super) checksum: u32,
    /// The sender knows how the match ended.
    pub(super) done: bool,
    /// The sender has heard that the receiver does too.
    pub(super) heard_done: bool,
}

impl<I: Input> Packet<I> {
    pub(super) fn empty() -> Self {
        Self { made: 0, acknowledged: 0, runs: ArrayVec::new(), report: None }
    }

    /// Appends one frame's input.
    pub(super) fn push(&mut self, input: I) {
        match self.runs.last_mut() {
            Some((held, frames)) if *held == input => *frames += 1,
            _ => self.runs.push((input, 1)),
        }
    }

    pub(super) fn input_count(&self) -> u32 {
        self.runs.iter().map(|&(_, frames)| u32::from(frames)).sum()
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = I> {
        self.runs.iter().flat_map(|&(input, frames)| std::iter::repeat_n(input, frames.into()))
    }

    pub(super) fn encode(&self, buffer: &mut [u8; MAX_MATCH_PACKET_BYTES]) -> usize {
        const { assert!(I::BITS >= 1 && I::BITS <= 32, "an input takes 1 to 32 bits") };
        let mut out = BitWriter::new(buffer);
        out.put(self.made.into(), FRAME_BITS);
        out.put(self.acknowledged.into(), FRAME_BITS);
        for &(input, frames) in &self.runs {
            out.flag(true);
            out.put(input.to_bits(), I::BITS);
            out.gamma(frames.into());
        }
        out.flag(false);
        out.flag(self.report.is_some());
        if let Some(report) = &self.report {
            report.encode(&mut out);
        }
        out.finish()
    }

    /// Fills an empty packet, in place because it is large.
    pub(super) fn decode(&mut self, bytes: &[u8]) -> Option<()> {
        let mut from = BitReader::new(bytes);
        self.made = from.take(FRAME_BITS)? as u8;
        self.acknowledged = from.take(FRAME_BITS)? as u8;
        let mut room = MAX_INPUTS;
        while from.flag()? {
            let input = I::from_bits(from.take(I::BITS)?);
            let frames = from.gamma()?;
            room = room.checked_sub(frames)?;
            self.runs.push((input, frames as u8));
        }
        if from.flag()? {
            self.report = Some(Report::decode(&mut from)?);
        }
        from.is_finished().then_some(())
    }
}

impl Report {
    fn encode(&self, out: &mut BitWriter) {
        out.flag(self.countdown_ms.is_some());
        if let Some(countdown_ms) = self.countdown_ms {
            out.put(countdown_ms.min(MAX_COUNTDOWN_MS), COUNTDOWN_BITS);
        }
        out.flag(self.lag.is_some());
        if let Some(lag) = self.lag {
            let steps = lag * LAG_STEPS_PER_FRAME + LAG_ZERO + 0.5;
            out.put(steps.clamp(0.0, 2.0 * LAG_ZERO - 1.0) as u32, LAG_BITS);
        }
        out.flag(self.slow);
        out.gamma(self.checksum_age + 1);
        out.put(self.checksum, u32::BITS);
        out.flag(self.done);
        out.flag(self.heard_done);
    }

    fn decode(from: &mut BitReader) -> Option<Self> {
        let countdown_ms = if from.flag()? { Some(from.take(COUNTDOWN_BITS)?) } else { None };
        let lag_steps = if from.flag()? { Some(from.take(LAG_BITS)?) } else { None };
        Some(Self {
            countdown_ms,
            lag: lag_steps.map(|steps| (f64::from(steps) - LAG_ZERO) / LAG_STEPS_PER_FRAME),
            slow: from.flag()?,
            checksum_age: from.gamma()? - 1,
            checksum: from.take(u32::BITS)?,
            done: from.flag()?,
            heard_done: from.flag()?,
        })
    }
}

/// The frame nearest to `near` that has these low bits.
#[inline]
pub(super) fn widen(low_bits: u8, near: Frame) -> Option<Frame> {
    near.checked_add_signed(i32::from(low_bits.wrapping_sub(near as u8) as i8))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    prop_compose! {
        fn report()(
            countdown_ms in prop::option::of(0..=MAX_COUNTDOWN_MS),
            lag in prop::option::of(-2048..2048),
            checksum_age in 0..512u32,
            (slow, checksum, done, heard_done) in any::<(bool, u32, bool, bool)>(),
        ) -> Report {
            let lag = lag.map(|steps| f64::from(steps) / LAG_STEPS_PER_FRAME);
            Report { countdown_ms, lag, slow, checksum_age, checksum, done, heard_done }
        }
    }

    proptest! {
        #[test]
        fn a_packet_reads_back_as_written(
            (made, acknowledged) in any::<(u8, u8)>(),
            inputs in prop::collection::vec(prop_oneof![0..2u32, any::<u32>()], 0..=MAX_INPUTS as usize),
            report in prop::option::of(report()),
        ) {
            let mut packet = Packet { made, acknowledged, report, ..Packet::empty() };
            inputs.iter().for_each(|&input| packet.push(input));
            let mut buffer = [0; MAX_MATCH_PACKET_BYTES];
            let length = packet.encode(&mut buffer);
            let mut read = Packet::<u32>::empty();
            prop_assert_eq!(read.decode(&buffer[..length]), Some(()));
            prop_assert_eq!(read.inputs().collect::<Vec<_>>(), inputs);
            prop_assert_eq!(read, packet);
            prop_assert_eq!(Packet::<u32>::empty().decode(&buffer[..length - 1]), None);
        }
    }

    #[test]
    fn the_largest_packet_fits_its_buffer() {
        let report = Report {
            countdown_ms: Some(1),
            lag: Some(1.0),
            slow: true,
            checksum_age: 511,
            checksum: 1,
            done: true,
            heard_done: true,
        };
        let mut packet = Packet { report: Some(report), ..Packet::empty() };
        (0..MAX_INPUTS).for_each(|input| packet.push(input));
        assert!(packet.encode(&mut [0; MAX_MATCH_PACKET_BYTES]) <= MAX_MATCH_PACKET_BYTES);
    }
}
