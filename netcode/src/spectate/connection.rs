//! The host's end of its connection to one spectator.

use std::time::Duration;

use super::{FeedChunk, HostCloseReason, HostStatus, KEEP_ALIVE_INTERVAL, seal};
use crate::connection::Channel;
use crate::feed::{CHUNK_BYTES, Chunk, Cursor};
use crate::stream::Stream;
use crate::{FeedWriter, Transport};

/// A spectator who has been silent for this long gets only keep-alives.
const PAUSE_AFTER_SILENCE: Duration = Duration::from_secs(1);
/// A spectator who has been silent for this long is dropped.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a spectator who has been told to go gets to fetch the end and say goodbye.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(3);

/// Names a spectator's connection. No two of one host ever have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpectatorId(pub(super) u64);

/// The connection to one spectator.
pub(super) struct Connection {
    pub(super) id: SpectatorId,
    pub(super) channel: Channel,
    pub(super) cursor: Cursor,
    /// When the last datagram for the feed was sent.
    pub(super) fed_at: Duration,
    pub(super) stream: Stream,
    /// Until it has, the spectator may not know that its handshake was accepted.
    pub(super) has_acknowledged: bool,
    closing: Option<Closing>,
}

/// What the game has to say besides the feed. Its revision is 0 until it has said something.
#[derive(Default)]
pub(super) struct Status {
    pub(super) revision: u32,
    pub(super) bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Closing {
    reason: HostCloseReason,
    deadline: Duration,
}

impl Connection {
    /// For a spectator of the match under way, from its beginning.
    pub(super) fn new(id: SpectatorId, channel: Channel, feed: &FeedWriter) -> Self {
        Self {
            id,
            fed_at: channel.sent_at,
            channel,
            cursor: Cursor::at_match_start(feed),
            stream: Stream::new(),
            has_acknowledged: false,
            closing: None,
        }
    }

    pub(super) fn send(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        feed: &FeedWriter,
        status: &Status,
    ) {
        let mut buffer = [0; CHUNK_BYTES];
        let chunk = if now < self.channel.received_at + PAUSE_AFTER_SILENCE {
            self.cursor.next_chunk(now, feed, &mut buffer)
        } else {
            Chunk::default()
        };
        let closing = self.closing.map(|closing| closing.reason);
        let is_worth_sending =
            !chunk.bytes.is_empty() || closing.is_some() || !self.has_acknowledged;
        if is_worth_sending || now >= self.channel.sent_at + KEEP_ALIVE_INTERVAL {
            let message = FeedChunk { feed_length: self.cursor.length(feed), closing, chunk };
            let peer = self.channel.peer;
            let datagram = match status.revision {
                0 => seal(&mut self.channel, now, &message),
                revision => {
                    let status = HostStatus { revision, bytes: &status.bytes };
                    seal(&mut self.channel, now, &(message, status))
                }
            };
            transport.send(now, peer, datagram);
            self.fed_at = now;
        }
    }

    /// Sends a segment of reliable messages, if one is due. It has a datagram to itself.
    pub(super) fn send_segment(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        feed: &FeedWriter,
        status: &Status,
    ) {
        let is_heard = now < self.channel.received_at + PAUSE_AFTER_SILENCE;
        if !is_heard || self.stream.next_due().is_none_or(|due| now < due) {
            return;
        }
        let message = FeedChunk {
            feed_length: self.cursor.length(feed),
            closing: self.closing.map(|closing| closing.reason),
            chunk: Chunk::default(),
        };
        let status = HostStatus { revision: status.revision, bytes: &status.bytes };
        let mut buffer = [0; CHUNK_BYTES];
        let segment = self.stream.write(now, &mut buffer);
        let peer = self.channel.peer;
        transport.send(now, peer, seal(&mut self.channel, now, &(message, status, segment)));
    }

    /// Starts to close, unless it has already.
    pub(super) fn close(&mut self, now: Duration, reason: HostCloseReason) {
        if self.closing.is_none() {
            log::info!("spectator {}: connected -> closing: {reason:?}", self.channel.peer);
            self.closing = Some(Closing { reason, deadline: now + CLOSE_TIMEOUT });
        }
    }

    /// Why it is time to forget this spectator, if it is.
    pub(super) fn timeout_reason(&self, now: Duration) -> Option<&'static str> {
        if now >= self.channel.received_at + IDLE_TIMEOUT {
            Some("it was silent for the whole timeout")
        } else if self.closing.is_some_and(|closing| now >= closing.deadline) {
            Some("it did not say goodbye in time")
        } else {
            None
        }
    }

    pub(super) fn log_closed(&self, why: &str) {
        let old = if self.closing.is_some() { "closing" } else { "connected" };
        log::info!("spectator {}: {old} -> closed: {why}", self.channel.peer);
    }
}
