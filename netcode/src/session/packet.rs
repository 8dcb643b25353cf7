//! The match packet, packed bit by bit: every unacknowledged input, run-length encoded, and now
//! and then a report.

use arrayvec::ArrayVec;

use super::bits::{BitReader, BitWriter};
use crate::{Frame, Input};

/// The most inputs in one packet. An honest peer never has this many unacknowledged.
pub(super) const MAX_INPUTS: u32 = 96;

/// The longest packet that [`Session::write_packet`](super::Session::write_packet) makes.
pub const MAX_MATCH_PACKET_BYTES: usize = 432;

/// Frame counts are sent modulo 256. The peers are never 128 frames apart, so that is enough.
const FRAME_BITS: u32 = 8;

/// Enough for two seconds.
const COUNTDOWN_BITS: u32 = 11;
pub(super) const MAX_COUNTDOWN_MS: u32 = (1 << COUNTDOWN_BITS) - 1;

/// The frame advantage is sent in 32nds of a frame, from -64 frames to just under 64.
const ADVANTAGE_BITS: u32 = 12;
const ADVANTAGE_STEPS_PER_FRAME: f64 = 32.0;
/// Added to the steps, so that the number on the wire is never negative.
const ADVANTAGE_BIAS: f64 = (1 << (ADVANTAGE_BITS - 1)) as f64;
const MAX_ADVANTAGE_STEPS: f64 = ((1 << ADVANTAGE_BITS) - 1) as f64;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Packet<I> {
    /// The low bits of how many inputs the sender has read. The runs end there.
    pub(super) end_frame: u8,
    /// The low bits of how many of the receiver's inputs the sender has.
    pub(super) ack_frame: u8,
    /// Oldest first.
    runs: ArrayVec<Run<I>, { MAX_INPUTS as usize }>,
    pub(super) report: Option<Report>,
}

/// An input, and for how many frames in a row it was held.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run<I> {
    input: I,
    frames: u8,
}

/// What changes too slowly to be worth a place in every packet. It does the work of GGPO's quality
/// report, and carries the checksum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Report {
    /// Milliseconds until the first tick.
    pub(super) countdown_ms: Option<u32>,
    /// The sender's frame advantage: how many frames late the receiver's inputs reach it.
    pub(super) advantage: Option<f64>,
    /// The sender's machine is missing frames.
    pub(super) slow: bool,
    /// How many frames before `end_frame` the checksum was taken.
    pub(super) checksum_age: u32,
    pub(super) checksum: u32,
    /// The sender knows how the match ended.
    pub(super) done: bool,
    /// The sender has heard that the receiver does too.
    pub(super) heard_done: bool,
}

impl<I: Input> Packet<I> {
    pub(super) fn empty() -> Self {
        Self { end_frame: 0, ack_frame: 0, runs: ArrayVec::new(), report: None }
    }

    /// Appends one frame's input.
    pub(super) fn push(&mut self, input: I) {
        match self.runs.last_mut() {
            Some(run) if run.input == input => run.frames += 1,
            _ => self.runs.push(Run { input, frames: 1 }),
        }
    }

    pub(super) fn input_count(&self) -> u32 {
        self.runs.iter().map(|run| u32::from(run.frames)).sum()
    }

    /// Each input and for how many frames it was held, oldest first.
    pub(super) fn runs(&self) -> impl Iterator<Item = (I, u8)> {
        self.runs.iter().map(|run| (run.input, run.frames))
    }

    /// Returns the length.
    pub(super) fn encode(&self, buffer: &mut [u8; MAX_MATCH_PACKET_BYTES]) -> usize {
        const { assert!(I::BITS >= 1 && I::BITS <= 32, "an input takes 1 to 32 bits") };
        let mut writer = BitWriter::new(buffer);
        writer.write(self.end_frame.into(), FRAME_BITS);
        writer.write(self.ack_frame.into(), FRAME_BITS);
        // A set bit comes before each run, and a clear one after the last.
        for run in &self.runs {
            writer.write_flag(true);
            writer.write(run.input.to_bits(), I::BITS);
            writer.write_gamma(run.frames.into());
        }
        writer.write_flag(false);
        writer.write_flag(self.report.is_some());
        if let Some(report) = &self.report {
            report.encode(&mut writer);
        }
        writer.finish()
    }

    /// Fills an empty packet, in place because it is large. `None` means that it is malformed.
    pub(super) fn decode(&mut self, bytes: &[u8]) -> Option<()> {
        debug_assert!(self.runs.is_empty(), "the runs have room for a full packet");
        let mut reader = BitReader::new(bytes);
        self.end_frame = reader.read(FRAME_BITS)? as u8;
        self.ack_frame = reader.read(FRAME_BITS)? as u8;
        let mut inputs_left = MAX_INPUTS;
        while reader.read_flag()? {
            let input = I::from_bits(reader.read(I::BITS)?);
            let frames = reader.read_gamma()?;
            // A run has at least one frame, so this bounds the number of runs too.
            inputs_left = inputs_left.checked_sub(frames)?;
            self.runs.push(Run { input, frames: frames as u8 });
        }
        if reader.read_flag()? {
            self.report = Some(Report::decode(&mut reader)?);
        }
        reader.is_finished().then_some(())
    }
}

impl Report {
    fn encode(&self, writer: &mut BitWriter) {
        writer.write_flag(self.countdown_ms.is_some());
        if let Some(countdown_ms) = self.countdown_ms {
            writer.write(countdown_ms.min(MAX_COUNTDOWN_MS), COUNTDOWN_BITS);
        }
        writer.write_flag(self.advantage.is_some());
        if let Some(advantage) = self.advantage {
            // The half makes the cast round to the nearest step.
            let steps = advantage * ADVANTAGE_STEPS_PER_FRAME + ADVANTAGE_BIAS + 0.5;
            writer.write(steps.clamp(0.0, MAX_ADVANTAGE_STEPS) as u32, ADVANTAGE_BITS);
        }
        writer.write_flag(self.slow);
        // Gamma code has no zero.
        writer.write_gamma(self.checksum_age + 1);
        writer.write(self.checksum, u32::BITS);
        writer.write_flag(self.done);
        writer.write_flag(self.heard_done);
    }

    fn decode(reader: &mut BitReader) -> Option<Self> {
        let countdown_ms =
            if reader.read_flag()? { Some(reader.read(COUNTDOWN_BITS)?) } else { None };
        let advantage = if reader.read_flag()? {
            let steps = f64::from(reader.read(ADVANTAGE_BITS)?);
            Some((steps - ADVANTAGE_BIAS) / ADVANTAGE_STEPS_PER_FRAME)
        } else {
            None
        };
        Some(Self {
            countdown_ms,
            advantage,
            slow: reader.read_flag()?,
            checksum_age: reader.read_gamma()? - 1,
            checksum: reader.read(u32::BITS)?,
            done: reader.read_flag()?,
            heard_done: reader.read_flag()?,
        })
    }
}

/// The frame nearest to `near` that has these low bits, unless that is negative. QUIC expands its
/// packet numbers in the same way.
#[inline]
pub(super) fn expand_frame(low_bits: u8, near: Frame) -> Option<Frame> {
    let distance = low_bits.wrapping_sub(near as u8) as i8;
    near.checked_add_signed(distance.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    prop_compose! {
        fn report()(
            countdown_ms in prop::option::of(0..=MAX_COUNTDOWN_MS),
            steps in prop::option::of(-2048..2048),
            checksum_age in 0..512u32,
            (slow, checksum, done, heard_done) in any::<(bool, u32, bool, bool)>(),
        ) -> Report {
            let advantage = steps.map(|steps| f64::from(steps) / ADVANTAGE_STEPS_PER_FRAME);
            Report { countdown_ms, advantage, slow, checksum_age, checksum, done, heard_done }
        }
    }

    proptest! {
        #[test]
        fn a_packet_reads_back_as_written(
            (end_frame, ack_frame) in any::<(u8, u8)>(),
            inputs in prop::collection::vec(prop_oneof![0..2u32, any::<u32>()], 0..=MAX_INPUTS as usize),
            report in prop::option::of(report()),
        ) {
            let mut packet = Packet { end_frame, ack_frame, report, ..Packet::empty() };
            for &input in &inputs {
                packet.push(input);
            }
            let mut buffer = [0; MAX_MATCH_PACKET_BYTES];
            let length = packet.encode(&mut buffer);
            let mut read = Packet::<u32>::empty();
            prop_assert_eq!(read.decode(&buffer[..length]), Some(()));
            let frames = read.runs().flat_map(|(input, frames)| std::iter::repeat_n(input, frames.into()));
            prop_assert_eq!(frames.collect::<Vec<_>>(), inputs);
            prop_assert_eq!(read, packet);
            prop_assert_eq!(Packet::<u32>::empty().decode(&buffer[..length - 1]), None);
        }
    }

    #[test]
    fn the_largest_packet_fits_its_buffer() {
        let report = Report {
            countdown_ms: Some(1),
            advantage: Some(1.0),
            slow: true,
            checksum_age: 511,
            checksum: 1,
            done: true,
            heard_done: true,
        };
        let mut packet = Packet { report: Some(report), ..Packet::empty() };
        for input in 0..MAX_INPUTS {
            packet.push(input);
        }
        assert!(packet.encode(&mut [0; MAX_MATCH_PACKET_BYTES]) <= MAX_MATCH_PACKET_BYTES);
    }
}
