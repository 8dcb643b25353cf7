//! The framing of an established connection: a sequence number, an echo, a body and a tag.
//!
//! A match datagram carries only seven bits of its sequence number. The tag covers all of it, and
//! the match's number, so neither an old packet nor one of another match can pass.

use std::net::SocketAddr;
use std::time::Duration;

use super::quality::{Echo, Quality};
use crate::wire::{Key, TAG_BYTES, kind::MATCH};
use crate::{MAX_DATAGRAM_BYTES, Player};

/// A short sequence number is read as at most this far behind the newest.
const MAX_BEHIND: u32 = 32;
/// One match datagram in this many carries an echo.
const ECHO_EVERY: u32 = 4;

pub(crate) enum Body<'a> {
    Control(&'a [u8]),
    Match(&'a [u8]),
    /// A match packet that a newer one has overtaken. It holds nothing new.
    Overtaken,
}

pub(crate) struct Channel {
    /// The first byte of a control datagram, which tells a player's from a spectator's.
    control: u8,
    outgoing: Key,
    incoming: Key,
    pub(crate) peer: SocketAddr,
    pub(crate) quality: Quality,
    pub(crate) heard_at: Duration,
    pub(crate) sent_at: Duration,
    newest_match_sequence: Option<u32>,
    buffer: Box<[u8; MAX_DATAGRAM_BYTES]>,
}

impl Channel {
    pub(crate) fn new(
        control: u8,
        key: Key,
        player: Player,
        peer: SocketAddr,
        now: Duration,
    ) -> Self {
        Self {
            control,
            outgoing: Self::key_of(key, player),
            incoming: Self::key_of(key, player.other()),
            peer,
            quality: Quality::new(),
            heard_at: now,
            sent_at: now,
            newest_match_sequence: None,
            buffer: Box::new([0; MAX_DATAGRAM_BYTES]),
        }
    }

    /// Each direction has its own key, so a packet cannot be bounced back at its sender.
    fn key_of(key: Key, sender: Player) -> Key {
        key.derive(&[b"sender", &[sender as u8]])
    }

    /// Whether this is a control datagram of the host of the connection with this key.
    pub(crate) fn is_from_host(control: u8, key: Key, datagram: &[u8]) -> bool {
        datagram.first() == Some(&control)
            && Self::key_of(key, Player::One).open(0, datagram).is_some()
    }

    pub(crate) fn seal_control(&mut self, now: Duration, body: &[u8]) -> &[u8] {
        let [a, b, c, d] = self.quality.take_sequence(now).to_le_bytes();
        let [echoed, held] = self.quality.echo(now);
        self.seal(now, 0, &[self.control, a, b, c, d, echoed, held], body)
    }

    #[inline]
    pub(crate) fn seal_match(&mut self, now: Duration, number: u32, body: &[u8]) -> &[u8] {
        let sequence = self.quality.take_sequence(now);
        let (first, context) = (MATCH | sequence as u8, match_context(number, sequence));
        if sequence.is_multiple_of(ECHO_EVERY) {
            let [echoed, held] = self.quality.echo(now);
            self.seal(now, context, &[first, echoed, held], body)
        } else {
            self.seal(now, context, &[first], body)
        }
    }

    #[inline]
    fn seal(&mut self, now: Duration, context: u64, header: &[u8], body: &[u8]) -> &[u8] {
        self.sent_at = now;
        let length = header.len() + body.len();
        self.buffer[..header.len()].copy_from_slice(header);
        self.buffer[header.len()..length].copy_from_slice(body);
        let tag = self.outgoing.tag(context, &self.buffer[..length]);
        self.buffer[length..length + TAG_BYTES].copy_from_slice(&tag);
        &self.buffer[..length + TAG_BYTES]
    }

    /// Checks a datagram and gives its body. Anything forged, damaged or repeated changes nothing.
    pub(crate) fn open<'a>(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &'a [u8],
        match_number: Option<u32>,
    ) -> Option<Body<'a>> {
        let first = *datagram.first()?;
        if first == self.control {
            let (&[_, a, b, c, d, echoed, held], body) =
                self.incoming.open(0, datagram)?.split_first_chunk()?;
            self.accept(now, from, u32::from_le_bytes([a, b, c, d]), Some([echoed, held]))?;
            return Some(Body::Control(body));
        }
        if first & MATCH == 0 {
            return None;
        }
        let oldest = self.quality.expected.saturating_sub(MAX_BEHIND);
        let sequence = oldest.checked_add(u32::from(first.wrapping_sub(oldest as u8) & !MATCH))?;
        let rest =
            self.incoming.open(match_context(match_number?, sequence), datagram)?.get(1..)?;
        let (echo, body) = if sequence.is_multiple_of(ECHO_EVERY) {
            rest.split_first_chunk().map(|(echo, body)| (Some(*echo), body))?
        } else {
            (None, rest)
        };
        self.accept(now, from, sequence, echo)?;
        if self.newest_match_sequence > Some(sequence) {
            return Some(Body::Overtaken);
        }
        self.newest_match_sequence = Some(sequence);
        Some(Body::Match(body))
    }

    #[inline]
    fn accept(
        &mut self,
        now: Duration,
        from: SocketAddr,
        sequence: u32,
        echo: Option<Echo>,
    ) -> Option<()> {
        // Only the newest packet may move the peer, so a recording sent from elsewhere cannot.
        if self.quality.accept(now, sequence)? {
            self.peer = from;
        }
        if let Some(echo) = echo {
            self.quality.hear_echo(now, echo);
        }
        self.heard_at = now;
        Some(())
    }
}

#[inline]
fn match_context(number: u32, sequence: u32) -> u64 {
    u64::from(number) << 32 | u64::from(sequence)
}
