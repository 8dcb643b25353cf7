//! The framing of an established connection: a sequence number, an echo, a body and a MAC.
//!
//! ```text
//! control:  kind | sequence number (4 bytes) | echo (2) | body | MAC (4)
//! match:    0x80 + low 7 bits of the sequence number | echo (2), in every fourth | body | MAC (4)
//! ```
//!
//! A match datagram's MAC covers the whole sequence number and the match's number, though neither
//! is sent. So neither an old packet nor one of another match can pass.

use std::net::SocketAddr;
use std::time::Duration;

use super::LinkStats;
use super::replay_window::{Arrival, ReplayWindow, WINDOW};
use super::rtt::{Echo, RttEstimator};
use crate::drop_reason::DropReason;
use crate::wire::{Key, MAC_BYTES, NO_ASSOCIATED_DATA, kind::MATCH};
use crate::{MAX_DATAGRAM_BYTES, Player};

/// Seven bits name one of this many sequence numbers.
const SHORT_SEQUENCES: u32 = 128;
/// This many of those are first taken to lie before the next one expected, for packets that were
/// reordered, and the rest after it, for packets that were lost.
const USUAL_REORDERING: u32 = 32;
/// One match datagram in this many carries an echo.
const DATAGRAMS_PER_ECHO: u32 = 4;

/// What an authentic datagram holds.
pub(crate) enum Body<'a> {
    Control(&'a [u8]),
    Match(&'a [u8]),
    /// A match packet that a newer one has overtaken. The newer one held all of its inputs.
    StaleMatch,
}

pub(crate) struct Channel {
    /// The first byte of a control datagram, which tells a player's from a spectator's.
    control_kind: u8,
    send_key: Key,
    receive_key: Key,
    /// Where the newest packet came from.
    pub(crate) peer: SocketAddr,
    pub(crate) received_at: Duration,
    pub(crate) sent_at: Duration,
    next_sequence: u32,
    newest_match_sequence: Option<u32>,
    window: ReplayWindow,
    rtt: RttEstimator,
    send_buffer: Box<[u8; MAX_DATAGRAM_BYTES]>,
}

impl Channel {
    pub(crate) fn new(
        control_kind: u8,
        key: Key,
        player: Player,
        peer: SocketAddr,
        now: Duration,
    ) -> Self {
        Self {
            control_kind,
            send_key: sender_key(key, player),
            receive_key: sender_key(key, player.other()),
            peer,
            received_at: now,
            sent_at: now,
            next_sequence: 0,
            newest_match_sequence: None,
            window: ReplayWindow::default(),
            rtt: RttEstimator::new(),
            send_buffer: Box::new([0; MAX_DATAGRAM_BYTES]),
        }
    }

    /// Checks that this is a control datagram from the host of the connection that has this key.
    pub(super) fn verify_from_host(
        control_kind: u8,
        key: Key,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        if datagram.first() != Some(&control_kind) {
            return Err(DropReason::UnknownSender);
        }
        sender_key(key, Player::One).verify(NO_ASSOCIATED_DATA, datagram)?;
        Ok(())
    }

    pub(crate) fn seal_control(&mut self, now: Duration, body: &[u8]) -> &[u8] {
        let [s0, s1, s2, s3] = self.take_sequence(now).to_le_bytes();
        let Echo { sequence, ack_delay } = self.rtt.take_echo(now);
        let header = [self.control_kind, s0, s1, s2, s3, sequence, ack_delay];
        self.seal(NO_ASSOCIATED_DATA, &header, body)
    }

    #[inline]
    pub(crate) fn seal_match(&mut self, now: Duration, match_number: u32, body: &[u8]) -> &[u8] {
        let sequence = self.take_sequence(now);
        let first_byte = MATCH | sequence as u8;
        let associated_data = MatchHeader { match_number, sequence }.associated_data();
        if sequence.is_multiple_of(DATAGRAMS_PER_ECHO) {
            let echo = self.rtt.take_echo(now);
            self.seal(associated_data, &[first_byte, echo.sequence, echo.ack_delay], body)
        } else {
            self.seal(associated_data, &[first_byte], body)
        }
    }

    /// Numbers a datagram that is about to be sent.
    #[inline]
    fn take_sequence(&mut self, now: Duration) -> u32 {
        let sequence = self.next_sequence;
        self.next_sequence = sequence.wrapping_add(1);
        self.sent_at = now;
        self.rtt.on_send(now, sequence);
        sequence
    }

    #[inline]
    fn seal(&mut self, associated_data: u64, header: &[u8], body: &[u8]) -> &[u8] {
        let length = header.len() + body.len();
        self.send_buffer[..header.len()].copy_from_slice(header);
        self.send_buffer[header.len()..length].copy_from_slice(body);
        let mac = self.send_key.mac(associated_data, &self.send_buffer[..length]);
        self.send_buffer[length..length + MAC_BYTES].copy_from_slice(&mac);
        &self.send_buffer[..length + MAC_BYTES]
    }

    /// Checks a datagram and gives its body. Anything forged, damaged or repeated changes nothing.
    #[inline]
    pub(crate) fn open<'a>(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &'a [u8],
        match_number: Option<u32>,
    ) -> Result<Body<'a>, DropReason> {
        let first_byte = *datagram.first().ok_or(DropReason::Truncated)?;
        if first_byte & MATCH == 0 {
            return self.open_control(now, from, datagram).map(Body::Control);
        }
        let sequence = self.expand_sequence(first_byte).ok_or(DropReason::OutsideWindow)?;
        let expected = match_number.map(|match_number| MatchHeader { match_number, sequence });
        let header = match expected {
            Some(header) if self.is_authentic(header, datagram) => header,
            _ => self.identify_unexpected(match_number, sequence, datagram)?,
        };
        let sequence = header.sequence;
        let rest = datagram.get(1..datagram.len() - MAC_BYTES).ok_or(DropReason::Truncated)?;
        let (echo, body) = if sequence.is_multiple_of(DATAGRAMS_PER_ECHO) {
            let (echo, body) = Echo::split_from(rest)?;
            (Some(echo), body)
        } else {
            (None, rest)
        };
        self.accept(now, from, sequence, echo)?;
        if match_number != Some(header.match_number) {
            return Err(DropReason::OtherMatch);
        }
        if self.newest_match_sequence.is_some_and(|newest| newest > sequence) {
            return Ok(Body::StaleMatch);
        }
        self.newest_match_sequence = Some(sequence);
        Ok(Body::Match(body))
    }

    #[inline]
    fn is_authentic(&self, header: MatchHeader, datagram: &[u8]) -> bool {
        self.receive_key.verify(header.associated_data(), datagram).is_ok()
    }

    /// A datagram that fails its MAC may be very late, or be of the match before or after this side's.
    /// It is of no use then, but the link did deliver it, and it must not count as lost.
    #[cold]
    fn identify_unexpected(
        &self,
        match_number: Option<u32>,
        sequence: u32,
        datagram: &[u8],
    ) -> Result<MatchHeader, DropReason> {
        let very_late = sequence
            .checked_sub(SHORT_SEQUENCES)
            .filter(|&late| self.window.next_expected().saturating_sub(late) <= WINDOW);
        let near = match_number.unwrap_or(0);
        for match_number in near.saturating_sub(1)..=near.saturating_add(1) {
            for sequence in [Some(sequence), very_late].into_iter().flatten() {
                let header = MatchHeader { match_number, sequence };
                if self.is_authentic(header, datagram) {
                    return Ok(header);
                }
            }
        }
        Err(if match_number.is_some() { DropReason::BadMatchMac } else { DropReason::NoMatch })
    }

    /// [`Self::open`], where only a control datagram will do.
    pub(crate) fn open_control<'a>(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &'a [u8],
    ) -> Result<&'a [u8], DropReason> {
        if datagram.first() != Some(&self.control_kind) {
            return Err(DropReason::UnknownKind);
        }
        let bytes = self.receive_key.verify(NO_ASSOCIATED_DATA, datagram)?;
        let (&[_kind, sequence @ ..], rest) =
            bytes.split_first_chunk::<5>().ok_or(DropReason::Truncated)?;
        let (echo, body) = Echo::split_from(rest)?;
        self.accept(now, from, u32::from_le_bytes(sequence), Some(echo))?;
        Ok(body)
    }

    /// The whole sequence number that a match datagram's first byte stands for. If the guess is
    /// wrong, the MAC fails.
    #[inline]
    fn expand_sequence(&self, first_byte: u8) -> Option<u32> {
        let oldest = self.window.next_expected().saturating_sub(USUAL_REORDERING);
        let distance = first_byte.wrapping_sub(oldest as u8) & !MATCH;
        oldest.checked_add(distance.into())
    }

    /// Records a datagram whose MAC was right, unless it is a duplicate.
    #[inline]
    fn accept(
        &mut self,
        now: Duration,
        from: SocketAddr,
        sequence: u32,
        echo: Option<Echo>,
    ) -> Result<(), DropReason> {
        if self.window.accept(sequence)? == Arrival::Newest {
            // Only the newest packet may move the peer, so a recording sent from elsewhere cannot.
            if from != self.peer {
                log::info!(
                    "peer address: {} -> {from}: its newest packet came from there",
                    self.peer
                );
            }
            self.peer = from;
        }
        self.rtt.on_receive(now, sequence);
        if let Some(echo) = echo {
            self.rtt.on_echo(now, echo);
        }
        self.received_at = now;
        Ok(())
    }

    /// How many datagrams have been sealed.
    pub(crate) fn sent_count(&self) -> u32 {
        self.next_sequence
    }

    /// How long nothing has been received.
    #[inline]
    pub(crate) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.received_at)
    }

    #[inline]
    pub(crate) fn round_trip(&self) -> Duration {
        Duration::from_micros((self.rtt.filter.settled.mean_ms * 1000.0) as u64)
    }

    /// Writes the readings of the round trip and the loss into `stats`.
    pub(crate) fn fill_stats(&self, stats: &mut LinkStats) {
        let filter = &self.rtt.filter;
        stats.rtt_ms = filter.settled.mean_ms;
        stats.jitter_ms = filter.settled.jitter_ms;
        stats.latest_rtt_ms = filter.latest_ms;
        stats.rtt_samples = filter.samples;
        stats.lost_packets = self.window.lost().into();
        stats.loss_percent = self.window.loss_percent();
        stats.recent_loss_percent = self.window.recent_loss_percent();
    }
}

/// Each direction has its own key, so a packet cannot be reflected back at its sender.
fn sender_key(key: Key, sender: Player) -> Key {
    key.derive(&[b"sender", &[sender as u8]])
}

/// What a match datagram's MAC covers, though it is not sent.
#[derive(Clone, Copy)]
struct MatchHeader {
    match_number: u32,
    sequence: u32,
}

impl MatchHeader {
    #[inline]
    fn associated_data(self) -> u64 {
        (u64::from(self.match_number) << u32::BITS) | u64::from(self.sequence)
    }
}
