//! What a match sends and what it makes of the peer's packets.

use std::time::Duration;

use super::packet::{MAX_INPUTS, MAX_MATCH_PACKET_BYTES, Packet, Report, widen};
use super::{MAX_INPUT_DELAY, MAX_ROLLBACK, Phase, Session};
use crate::{Frame, Game};

/// One packet in this many carries a report while the match runs.
const PACKETS_PER_REPORT: u32 = 6;
/// With no new input to send, a packet goes out after this many ticks.
const REPEAT_TICKS: f64 = 1.25;
/// How many more inputs a peer can have made than it has had from us.
const MAX_LEAD: u32 = MAX_INPUT_DELAY + MAX_ROLLBACK + 1;

#[derive(Default)]
pub(super) struct Exchange {
    /// Local inputs that the peer has.
    acknowledged: Frame,
    /// Local inputs that have been sent at least once.
    sent: Frame,
    /// The time at which to send even with nothing new, in seconds.
    repeat_at: f64,
    packets_until_report: u32,
    peer_done: bool,
    /// The peer's latest report showed that it has not heard our `done`.
    reply_owed: bool,
}

impl<G: Game> Session<G> {
    /// Takes in a packet from the peer's [`Self::write_packet`].
    ///
    /// [`Endpoint`](crate::Endpoint) calls this. A game with a connection of its own calls it
    /// instead, and must first drop packets that are damaged, or older than one already given.
    pub fn handle_packet(&mut self, now: Duration, round_trip: Duration, bytes: &[u8]) {
        let mut packet = Packet::empty();
        let Some(made) = packet.decode(bytes).and_then(|()| self.accept_inputs(&packet)) else {
            self.stats.rejected_packets += 1;
            return;
        };
        if self.clock.is_none() {
            let running_for =
                made.checked_sub(1).map(|ticks| f64::from(ticks) * self.tick_seconds());
            let countdown_ms = packet.report.and_then(|report| report.countdown_ms);
            self.start.hear(
                self.config.player,
                now.as_secs_f64(),
                round_trip.as_secs_f64(),
                countdown_ms,
                running_for,
            );
        }
        if let Some(report) = packet.report {
            self.pacing.remote_lag = report.lag;
            self.stats.remote_slow = report.slow;
            self.exchange.peer_done |= report.done;
            self.exchange.reply_owed = !report.heard_done;
            if let Some(frames) = made.checked_sub(report.checksum_age)
                && self.phase() != Phase::Finished
            {
                self.checks.compare(frames, report.checksum);
            }
        }
    }

    /// Takes all of a packet's new inputs, or none if it claims anything that an honest peer
    /// cannot. Returns how many inputs the peer has made.
    fn accept_inputs(&mut self, packet: &Packet<G::Input>) -> Option<Frame> {
        let timeline = &mut self.timeline;
        let made = widen(packet.made, timeline.received)?;
        let acknowledged = widen(packet.acknowledged, self.exchange.acknowledged)?;
        let first = made.checked_sub(packet.input_count())?;
        let possible = (first..=made).contains(&timeline.received)
            && made <= self.exchange.sent + MAX_LEAD
            && acknowledged <= self.exchange.sent;
        let mut inputs = packet.inputs();
        if !possible
            || !(first..timeline.received)
                .all(|frame| inputs.next() == Some(timeline.remote[frame]))
        {
            return None;
        }
        inputs.for_each(|input| timeline.add_remote(input, &mut self.stats));
        self.exchange.acknowledged = self.exchange.acknowledged.max(acknowledged);
        Some(made)
    }

    /// Writes the packet that is due at `now`, if one is, and returns its length.
    ///
    /// [`Endpoint`](crate::Endpoint) calls this.
    pub fn write_packet(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_MATCH_PACKET_BYTES],
    ) -> Option<usize> {
        let now = now.as_secs_f64();
        let made = self.timeline.made;
        let repeat =
            now >= self.exchange.repeat_at && (!self.is_settled() || self.exchange.reply_owed);
        if made == self.exchange.sent && !repeat {
            return None;
        }
        let mut packet = Packet::empty();
        packet.made = made as u8;
        packet.acknowledged = self.timeline.received as u8;
        for frame in self.exchange.acknowledged.max(made.saturating_sub(MAX_INPUTS))..made {
            packet.push(self.timeline.local[frame]);
        }
        if self.exchange.packets_until_report == 0 || self.phase() != Phase::Running {
            packet.report = Some(self.report(now));
            self.exchange.packets_until_report = PACKETS_PER_REPORT;
        }
        self.exchange.packets_until_report -= 1;
        self.exchange.sent = made;
        self.exchange.repeat_at = now + REPEAT_TICKS * self.tick_seconds();
        self.exchange.reply_owed = false;
        Some(packet.encode(buffer))
    }

    /// Whether both peers know how the match ended. Until then, keep giving the session to the
    /// endpoint, or the peer may wait in vain for the last inputs.
    pub fn is_settled(&self) -> bool {
        self.exchange.peer_done && self.is_done()
    }

    fn is_done(&self) -> bool {
        matches!(self.phase(), Phase::Finished | Phase::Desynced { .. })
    }

    fn report(&self, now: f64) -> Report {
        let (frames, checksum) = self.checks.to_send();
        Report {
            countdown_ms: self.start.countdown_ms(self.config.player, now),
            lag: self.pacing.local_lag,
            slow: now < self.slow_until,
            checksum_age: self.timeline.made - frames,
            checksum,
            done: self.is_done(),
            heard_done: self.exchange.peer_done,
        }
    }

    fn tick_seconds(&self) -> f64 {
        1.0 / f64::from(self.config.ticks_per_second)
    }
}
