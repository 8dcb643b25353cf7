//! What a match sends, and what it does with the peer's packets.
//!
//! Every packet repeats all of the inputs that the peer has not acknowledged. A lost packet is
//! therefore made good by the next one, a tick later, and nothing is ever asked for again.

use std::time::Duration;

use super::checksums::Checkpoint;
use super::config::MAX_INPUT_LEAD;
use super::packet::{MAX_INPUTS, MAX_MATCH_PACKET_BYTES, Packet, Report, expand_frame};
use super::ring::RING_FRAMES;
use super::{Phase, Session};
use crate::drop_reason::DropReason;
use crate::{Frame, Game, Player};

/// While the match runs, one packet in this many carries a report: ten a second at 60 ticks.
const PACKETS_PER_REPORT: u32 = 6;
/// With no new input to send, a packet goes out after this many ticks. It is a little over one, so
/// that a tick that is slightly late does not cause a second packet.
const RESEND_TICKS: f64 = 1.25;

// Each side reads at most `MAX_INPUT_LEAD` inputs beyond those it has received, so a packet has
// room for all that an honest peer has not acknowledged, and both rings still hold them.
const _: () = assert!(2 * MAX_INPUT_LEAD <= MAX_INPUTS && MAX_INPUTS <= RING_FRAMES);

/// Always `acknowledged <= sent <= local_frames`, and none of them ever falls.
#[derive(Default)]
pub(super) struct Exchange {
    /// Local inputs that the peer has.
    pub(super) acknowledged: Frame,
    /// Local inputs that have been sent at least once.
    sent: Frame,
    /// The time at which to send even with nothing new, in seconds.
    resend_at: f64,
    packets_until_report: u32,
    round_trip: Duration,
    /// The peer knows how the match ended.
    peer_done: bool,
    /// The peer's latest report showed that it has not heard that this side knows too.
    reply_owed: bool,
}

impl<G: Game> Session<G> {
    /// Takes in a packet from the peer's [`Self::write_packet`].
    ///
    /// [`Endpoint`](crate::Endpoint) does this itself. A game with a connection of its own calls
    /// it, and must first drop packets that are damaged, or older than one already given.
    pub fn handle_packet(&mut self, now: Duration, round_trip: Duration, bytes: &[u8]) {
        if let Err(reason) = self.try_handle_packet(now, round_trip, bytes) {
            reason.log("session", "its peer");
        }
    }

    /// [`Self::handle_packet`], for a caller that can log a drop with the sender's address.
    pub(crate) fn try_handle_packet(
        &mut self,
        now: Duration,
        round_trip: Duration,
        bytes: &[u8],
    ) -> Result<(), DropReason> {
        let mut packet = Packet::empty();
        let accepted = match packet.decode(bytes) {
            Some(()) => self.accept_inputs(&packet),
            None => Err(DropReason::Malformed),
        };
        if accepted.is_err() {
            self.stats.rejected_packets += 1;
        }
        let peer_frames = accepted?;
        // It changes only when a round trip has been timed.
        if round_trip != self.exchange.round_trip {
            self.exchange.round_trip = round_trip;
            let one_way_ticks =
                round_trip.as_secs_f64() * f64::from(self.config.ticks_per_second) / 2.0;
            self.time_sync.set_trip(one_way_ticks);
            self.one_way_ticks = (one_way_ticks + 1.0) as u32;
        }
        if self.advanced_at.is_none() {
            self.update_countdown(now, round_trip, peer_frames, packet.report.as_ref());
        }
        if let Some(report) = &packet.report {
            self.handle_report(report, peer_frames);
        }
        Ok(())
    }

    /// Takes all of a packet's new inputs, or none if it claims anything that an honest peer
    /// cannot. Returns how many inputs the peer has read.
    fn accept_inputs(&mut self, packet: &Packet<G::Input>) -> Result<Frame, DropReason> {
        use DropReason::NegativeFrame;

        let received = self.timeline.remote_frames;
        let end = expand_frame(packet.end_frame, received).ok_or(NegativeFrame)?;
        let start = end.checked_sub(packet.input_count()).ok_or(NegativeFrame)?;
        let acknowledged =
            expand_frame(packet.ack_frame, self.exchange.acknowledged).ok_or(NegativeFrame)?;
        if !(start..=end).contains(&received) {
            return Err(DropReason::InputGap);
        }
        if end > self.exchange.sent + MAX_INPUT_LEAD {
            return Err(DropReason::TooFarAhead);
        }
        if acknowledged > self.exchange.sent {
            return Err(DropReason::AckOfUnsent);
        }
        // The old inputs come first, so a packet that changes one is refused before any is taken.
        let mut frame = start;
        for (input, frames) in packet.runs() {
            for _ in 0..frames {
                if frame >= received {
                    self.timeline.add_remote_input(input, &mut self.stats);
                } else if input != self.timeline.remote_input(frame) {
                    return Err(DropReason::ChangedInput);
                }
                frame += 1;
            }
        }
        debug_assert_eq!(self.timeline.remote_frames, end, "every new input was taken");
        self.exchange.acknowledged = self.exchange.acknowledged.max(acknowledged);
        Ok(end)
    }

    /// Learns when to start from a packet that came before this side's first tick.
    fn update_countdown(
        &mut self,
        now: Duration,
        round_trip: Duration,
        peer_frames: Frame,
        report: Option<&Report>,
    ) {
        let now = now.as_secs_f64();
        let one_way = round_trip.as_secs_f64() / 2.0;
        if self.config.player == Player::One {
            self.countdown.begin(now, one_way);
        } else if peer_frames > 0 {
            // The first input is read at the start itself.
            let running_for = f64::from(peer_frames - 1) * self.config.tick_seconds();
            self.countdown.join_late(now, one_way, running_for);
        } else if let Some(countdown_ms) = report.and_then(|report| report.countdown_ms) {
            self.countdown.add_sample(now, one_way, countdown_ms);
        }
    }

    fn handle_report(&mut self, report: &Report, peer_frames: Frame) {
        self.time_sync.remote_advantage = report.advantage;
        self.stats.remote_slow = report.slow;
        self.exchange.peer_done |= report.done;
        self.exchange.reply_owed = !report.heard_done;
        // A result that both have agreed on cannot be undone by a later checksum.
        if let Some(frames) = peer_frames.checked_sub(report.checksum_age)
            && self.phase() != Phase::Finished
        {
            self.checksums.compare(Checkpoint { frames, checksum: report.checksum });
            self.log_phase_change();
        }
    }

    /// Writes the packet that is due at `now`, if one is, and returns its length.
    ///
    /// [`Endpoint`](crate::Endpoint) does this itself.
    pub fn write_packet(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_MATCH_PACKET_BYTES],
    ) -> Option<usize> {
        let now = now.as_secs_f64();
        let end = self.timeline.local_frames;
        debug_assert!(self.exchange.acknowledged <= self.exchange.sent, "acks are of sent inputs");
        debug_assert!(self.exchange.sent <= end, "only inputs that were read are sent");
        let has_new_input = end > self.exchange.sent;
        let is_resend_due = self.next_resend().is_some_and(|resend_at| now >= resend_at);
        if !has_new_input && !is_resend_due {
            return None;
        }

        let mut packet = Packet::empty();
        packet.end_frame = end as u8;
        packet.ack_frame = self.timeline.remote_frames as u8;
        // Only a dishonest peer leaves more unacknowledged than a packet holds.
        let start = self.exchange.acknowledged.max(end.saturating_sub(MAX_INPUTS));
        for frame in start..end {
            packet.push(self.timeline.local_input(frame));
        }
        if self.exchange.packets_until_report == 0 || self.phase() != Phase::Running {
            packet.report = Some(self.report(now));
            self.exchange.packets_until_report = PACKETS_PER_REPORT;
        }
        self.exchange.packets_until_report -= 1;
        self.exchange.sent = end;
        self.exchange.resend_at = now + RESEND_TICKS * self.config.tick_seconds();
        self.exchange.reply_owed = false;
        Some(packet.encode(buffer))
    }

    /// When to send even with no new input, unless there is nothing more to say.
    #[inline]
    pub(super) fn next_resend(&self) -> Option<f64> {
        (!self.is_settled() || self.exchange.reply_owed).then_some(self.exchange.resend_at)
    }

    fn report(&self, now: f64) -> Report {
        let Checkpoint { frames, checksum } = self.checksums.to_send();
        let countdown_ms = match self.config.player {
            Player::One => self.countdown.remaining_ms(now),
            Player::Two => None,
        };
        Report {
            countdown_ms,
            advantage: self.time_sync.local_advantage,
            slow: now < self.slow_until,
            checksum_age: self.timeline.local_frames - frames,
            checksum,
            done: self.is_done(),
            heard_done: self.exchange.peer_done,
        }
    }

    /// Whether both peers know how the match ended. Until then, keep giving the session to the
    /// endpoint, or the peer may wait in vain for the last inputs.
    pub fn is_settled(&self) -> bool {
        self.exchange.peer_done && self.is_done()
    }

    /// Whether this side knows how the match ended.
    fn is_done(&self) -> bool {
        matches!(self.phase(), Phase::Finished | Phase::Desynced { .. })
    }
}
