//! The data that a referee lacks for a match, on its way from the room's host.
//!
//! The server asks in its replies to the host's heartbeats, and those then carry the data in place of
//! the feed: its length in four bytes, and then its bytes. Meanwhile the players play on, and their
//! feeds wait.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{DataStatus, Referee};
use crate::stream::{CHUNK_BYTES, Chunk, Cursor, ReceiveBuffer, SendBuffer};

/// The most data that a server takes for one match.
pub const MAX_REFEREE_DATA_BYTES: usize = 64 * 1024;
const LENGTH_BYTES: usize = size_of::<u32>();
/// A match waits this long for its data. Then the referee declines it.
const TIMEOUT: Duration = Duration::from_secs(30);

/// From the server, as a second trailer of a heartbeat's reply.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct DataRequest {
    /// Tells this request from the last.
    pub(super) number: u8,
    pub(super) received: u32,
}

/// From the host, as a second trailer of a heartbeat that has no chunk of the feed.
#[derive(Serialize, Deserialize)]
pub(super) struct DataChunk<'a> {
    /// The request's.
    pub(super) number: u8,
    #[serde(borrow)]
    pub(super) chunk: Chunk<'a>,
}

/// The host's end.
pub(super) struct DataUpload {
    pub(super) number: u8,
    bytes: SendBuffer,
    cursor: Cursor,
}

impl DataUpload {
    pub(super) fn new(number: u8, data: &[u8]) -> Self {
        let data = if data.len() <= MAX_REFEREE_DATA_BYTES { data } else { &[] };
        let mut bytes = SendBuffer::default();
        bytes.write(&(data.len() as u32).to_le_bytes());
        bytes.write(data);
        Self { number, bytes, cursor: Cursor::at(0) }
    }

    pub(super) fn acknowledge(&mut self, request: DataRequest) {
        self.cursor.acknowledge(request.received.into());
    }

    pub(super) fn next_chunk<'a>(
        &mut self,
        now: Duration,
        buffer: &'a mut [u8; CHUNK_BYTES],
    ) -> DataChunk<'a> {
        DataChunk { number: self.number, chunk: self.cursor.next_chunk(now, &self.bytes, buffer) }
    }
}

/// The server's end, for one room.
pub(super) struct RoomData<R> {
    /// It has the data that the host last sent, so a rematch needs none. The wrapper keeps a server
    /// `UnwindSafe` for every referee that is, as it has been since its first release.
    referee: Option<AssertUnwindSafe<R>>,
    incoming: Option<ReceiveBuffer>,
    requests: u8,
    /// When the host was asked for the next match's data. It is asked once for each.
    asked_at: Option<Duration>,
}

impl<R: Referee> RoomData<R> {
    pub(super) fn new() -> Self {
        Self { referee: None, incoming: None, requests: 0, asked_at: None }
    }

    /// Lets go of what the last pair sent.
    pub(super) fn forget(&mut self) {
        *self = Self { requests: self.requests, ..Self::new() };
    }

    /// The referee to begin the match that `header` describes, or `None` while it must wait.
    pub(super) fn referee_for<'a>(
        &'a mut self,
        now: Duration,
        header: &[u8],
        usual: &'a R,
    ) -> Option<&'a R> {
        if usual.data_status(header) == DataStatus::Ready {
            return Some(usual);
        }
        let status = self.referee.as_ref().map_or(DataStatus::Missing, |it| it.data_status(header));
        let must_wait = match (status, self.asked_at) {
            (DataStatus::Ready, _) => false,
            (_, None) => {
                self.forget();
                self.requests = self.requests.wrapping_add(1);
                self.incoming = Some(ReceiveBuffer::new(LENGTH_BYTES + MAX_REFEREE_DATA_BYTES));
                self.asked_at = Some(now);
                true
            }
            (_, Some(asked_at)) if now >= asked_at + TIMEOUT => false,
            (DataStatus::Loading, _) => true,
            (DataStatus::Missing, _) => self.incoming.is_some(),
        };
        if must_wait {
            return None;
        }
        self.incoming = None;
        Some(self.referee.as_deref().unwrap_or(usual))
    }

    /// The match that was waited for has begun, or has been declined.
    pub(super) fn end_wait(&mut self) {
        self.asked_at = None;
    }

    pub(super) fn request(&self) -> Option<DataRequest> {
        let received = self.incoming.as_ref()?.received() as u32;
        Some(DataRequest { number: self.requests, received })
    }

    pub(super) fn accept(&mut self, DataChunk { number, chunk }: &DataChunk, usual: &R) {
        let Some(incoming) = self.incoming.as_mut().filter(|_| *number == self.requests) else {
            return;
        };
        if let Err(reason) = incoming.accept(*chunk) {
            return reason.log("referee", "a room's host");
        }
        let unread = incoming.unread();
        if unread.len() < LENGTH_BYTES {
            return;
        }
        let length = u32::from_le_bytes(std::array::from_fn(|index| unread[index])) as usize;
        if length > MAX_REFEREE_DATA_BYTES {
            self.incoming = None;
        } else if unread.len() >= LENGTH_BYTES + length {
            let data = incoming.take(LENGTH_BYTES + length).skip(LENGTH_BYTES).collect();
            self.referee = usual.with_data(data).map(AssertUnwindSafe);
            self.incoming = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::fuzzing::Sum;
    use crate::{MAX_DATAGRAM_BYTES, Player};

    /// It can referee the match whose header is the very data that it has.
    struct Holder(Vec<u8>);

    impl Referee for Holder {
        type Game = Sum;

        fn begin(&self, _: [&[u8]; 2]) -> Result<(Sum, u64), String> {
            Ok((Sum::default(), 0))
        }

        fn winner(&self, _: &u64) -> Option<Player> {
            None
        }

        fn data_status(&self, header: &[u8]) -> DataStatus {
            if header == self.0 { DataStatus::Ready } else { DataStatus::Missing }
        }

        fn with_data(&self, data: Vec<u8>) -> Option<Self> {
            Some(Self(data))
        }
    }

    const USUAL: Holder = Holder(Vec::new());

    /// The data of the referee that `room` gives for `header`, unless the match must wait.
    fn held(room: &mut RoomData<Holder>, seconds: u64, header: &[u8]) -> Option<Vec<u8>> {
        Some(room.referee_for(Duration::from_secs(seconds), header, &USUAL)?.0.clone())
    }

    #[test]
    fn a_match_waits_for_the_largest_data_and_a_rematch_asks_for_none() {
        let (data, mut room) = (vec![7; MAX_REFEREE_DATA_BYTES], RoomData::new());
        assert_eq!(held(&mut room, 0, &data), None);
        let mut upload = DataUpload::new(room.request().unwrap().number, &data);
        while let Some(request) = room.request() {
            upload.acknowledge(request);
            room.accept(&upload.next_chunk(Duration::ZERO, &mut [0; CHUNK_BYTES]), &USUAL);
        }
        for _match in 0..2 {
            assert!(held(&mut room, 1, &data) == Some(data.clone()) && room.request().is_none());
            room.end_wait();
        }
    }

    #[test]
    fn a_host_that_sends_nothing_or_announces_too_much_is_not_waited_for() {
        let mut room = RoomData::new();
        assert_eq!([0, 29].map(|seconds| held(&mut room, seconds, b"mod")), [None, None]);
        assert!(held(&mut room, 30, b"mod") == Some(Vec::new()) && room.request().is_none());

        room.end_wait();
        assert_eq!(held(&mut room, 40, b"mod"), None);
        let bytes = &(MAX_REFEREE_DATA_BYTES as u32 + 1).to_le_bytes();
        let number = room.request().unwrap().number;
        room.accept(&DataChunk { number, chunk: Chunk { offset: 0, bytes } }, &USUAL);
        assert_eq!(held(&mut room, 40, b"mod"), Some(Vec::new()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_chunks_make_a_room_take_more_than_the_limit(
            length in prop_oneof![0..70_000u32, any::<u32>()],
            chunks in prop::collection::vec((prop::option::weighted(0.2, any::<u64>()), 0..MAX_DATAGRAM_BYTES), 0..300),
        ) {
            let mut room = RoomData::new();
            held(&mut room, 0, b"mod");
            let first = Chunk { offset: 0, bytes: &length.to_le_bytes() };
            room.accept(&DataChunk { number: 1, chunk: first }, &USUAL);
            for (offset, bytes) in chunks {
                let received = room.request().map_or(0, |request| request.received);
                prop_assert!(received as usize <= LENGTH_BYTES + MAX_REFEREE_DATA_BYTES);
                let chunk = Chunk { offset: offset.unwrap_or(received.into()), bytes: &vec![1; bytes] };
                room.accept(&DataChunk { number: 1, chunk }, &USUAL);
            }
            prop_assert!(held(&mut room, 0, b"mod").is_none_or(|it| it.len() <= MAX_REFEREE_DATA_BYTES));
        }
    }
}
