//! The pages of a server's public list.

use std::ops::Bound;

use super::Server;
use crate::MAX_DATAGRAM_BYTES;
use crate::rooms::message::{LISTINGS_PER_PAGE, Response};
use crate::rooms::trailer::{ListingTrailer, ResponseTrailer, Timestamp};
use crate::rooms::{Listing, Referee, RoomCode};
use crate::wire::{MAC_BYTES, codec};

impl<R: Referee> Server<R> {
    /// The rooms that follow `after`. A request that gave its time gets their details too, and so
    /// perhaps fewer rooms.
    pub(super) fn page(
        &self,
        after: Option<RoomCode>,
        sent_at: Option<Timestamp>,
    ) -> (Response, Option<ResponseTrailer<'_>>) {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        let codes = self.public.range((start, Bound::Unbounded));
        // One more than a page shows whether another page follows.
        let following: Vec<&Listing> =
            codes.take(LISTINGS_PER_PAGE + 1).map(|code| &self.rooms[code].listing).collect();
        let page_of = |count: usize| {
            let listings = &following[..count];
            let rooms = listings.iter().copied().cloned().collect();
            let trailer = sent_at.map(|sent_at| ResponseTrailer::Page {
                sent_at,
                is_last: count == following.len(),
                listings: listings.iter().copied().map(trailer_of).collect(),
            });
            (Response::Page { after, rooms }, trailer)
        };
        // The first byte of a datagram gives its kind.
        let mut body = [0; MAX_DATAGRAM_BYTES - 1 - MAC_BYTES];
        let mut pages = (0..=following.len().min(LISTINGS_PER_PAGE)).rev().map(page_of);
        pages.find(|page| codec::encode(page, &mut body).is_some()).expect("an empty page fits")
    }
}

fn trailer_of(listing: &Listing) -> ListingTrailer<'_> {
    ListingTrailer { host_ping_ms: listing.host_ping_ms, details: &listing.details }
}
