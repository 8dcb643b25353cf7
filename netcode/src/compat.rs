//! The names that release 0.1.0 used, so that programs written against it keep compiling.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

pub use crate::{
    CloseReason as Closed, FeedWriter as Tape, LinkConditioner as Conditioned,
    MuxTransport as Switchboard, NatMapping as Mapping, ParseRoomCodeError as BadCode,
    PlaybackStatus as Showing, RoomBrowser as Directory, RoomCloseReason as Vacated,
    RoomExitReason as RoomEnd, SpectatorHost as Audience, StunClient as AddressQuery,
    StutterCause as Stutter,
};
use crate::{Endpoint, FeedWriter, Input, Refusal, SpectatorHost, Transport};

impl<L: Serialize + DeserializeOwned> Endpoint<L> {
    #[doc(hidden)]
    pub fn call(&mut self, addresses: &[SocketAddr], timeout: Duration) {
        self.dial(addresses, timeout);
    }

    #[doc(hidden)]
    pub fn turned_away(&self) -> Option<Refusal> {
        self.last_refusal()
    }
}

impl FeedWriter {
    #[doc(hidden)]
    pub fn begin(&mut self, header: &[u8]) {
        self.begin_match(header);
    }

    #[doc(hidden)]
    pub fn frame<I: Input>(&mut self, inputs: [I; 2], checksum: u64) {
        self.push_frame(inputs, checksum);
    }

    #[doc(hidden)]
    pub fn end(&mut self, finished: bool) {
        self.end_match(finished);
    }
}

impl SpectatorHost {
    #[doc(hidden)]
    pub fn sift<'a, T: Transport + ?Sized>(
        &'a mut self,
        transport: &'a mut T,
        feed: &'a FeedWriter,
    ) -> impl Transport + 'a {
        self.intercept(transport, feed)
    }
}
