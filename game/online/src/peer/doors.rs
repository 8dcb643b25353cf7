//! What a waiting host can do to be reached with no server.

use std::time::Duration;

use rand_core::Rng;

use super::Peer;
use crate::destination::Approach;
use crate::line::endpoint_config;
use crate::reach::{Advert, Finder, PortOpener};
use crate::{Activity, Address, Destination, Ending, Errand, OnlineError};

/// Each is there only once the player has asked for it.
#[derive(Default)]
pub(super) struct Doors {
    advert: Option<Advert>,
    opener: Option<PortOpener>,
    finder: Option<Finder>,
    /// The friend who is being called, and for how long. The approach lasts until their name is known.
    pub(super) call: Option<(Destination, Duration, Option<Approach>)>,
}

impl Doors {
    pub(super) fn close(&mut self) {
        (self.advert, self.finder) = (None, None);
        self.opener.iter_mut().for_each(PortOpener::close);
    }

    pub(super) fn are_closed(&self) -> bool {
        self.advert.is_none() && self.opener.as_ref().is_none_or(|opener| opener.is_closed)
    }
}

impl Peer {
    /// Lists this game on the local network, by mDNS, or takes it off the list.
    pub fn set_announced(&mut self, is_announced: bool) -> Result<(), OnlineError> {
        self.doors.advert = None;
        if is_announced {
            let (id, is_locked) = (self.luck.next_u32(), !self.settings.password.trim().is_empty());
            self.doors.advert =
                Some(Advert::start(self.local_address, id, &self.lobby.mine.name, is_locked)?);
        }
        Ok(())
    }

    /// Whether this game is listed on the local network.
    pub fn is_announced(&self) -> bool {
        self.doors.advert.is_some()
    }

    /// Asks the router, by UPnP, to keep this game's port open until the player leaves.
    pub fn open_port(&mut self) {
        if self.doors.opener.as_ref().is_none_or(|opener| opener.is_closed) {
            self.doors.opener = Some(PortOpener::start(self.local_address));
        }
    }

    /// What has come of [`Self::open_port`].
    pub fn opened_port(&self) -> &Errand {
        self.doors.opener.as_ref().map_or(&Errand::NotAsked, |opener| &opener.errand)
    }

    /// Asks STUN servers, from this game's own socket, for its address on the internet. `servers`
    /// has commas between them.
    pub fn find_internet_address(&mut self, servers: &str) -> Result<(), OnlineError> {
        self.doors.finder = Some(Finder::start(servers, &mut self.board)?);
        Ok(())
    }

    /// What has come of [`Self::find_internet_address`].
    pub fn internet_address(&self) -> &Errand {
        self.doors.finder.as_ref().map_or(&Errand::NotAsked, |finder| &finder.errand)
    }

    /// Makes a waiting host call a friend who is waiting too. When each calls the other, both get
    /// through their routers and one becomes the guest. It ends if that takes more than `patience`.
    pub fn call(&mut self, address: &str, patience: Duration) -> Result<(), OnlineError> {
        let friend = Destination::host(address)?;
        let own = [self.internet_address(), self.opened_port()].map(Errand::address);
        if matches!(friend, Destination::Host(Address::Numeric(it)) if own.contains(&Some(it))) {
            return Err(OnlineError::OwnAddress);
        }
        if self.activity() == Activity::Listening {
            let approach = Approach::to(&friend, None);
            self.doors.call = Some((friend, patience, Some(approach)));
        }
        Ok(())
    }

    /// The friend who is being called, or was reached by a call.
    pub fn calling(&self) -> Option<&Destination> {
        self.doors.call.as_ref().map(|(friend, ..)| friend)
    }

    pub(super) fn tend_doors(&mut self, now: Duration) {
        let Doors { advert, opener, finder, call } = &mut self.doors;
        advert.iter_mut().for_each(|advert| advert.set_taken(self.has_opponent));
        opener.iter_mut().for_each(|opener| opener.update(now));
        finder.iter_mut().for_each(|finder| finder.update(now, &mut self.board, self.secret));
        let Some((_, patience, pending @ Some(_))) = call else { return };
        let config = endpoint_config(&self.settings);
        let Some(found) =
            pending.as_mut().and_then(|it| it.poll(now, &mut self.board, &config, self.secret))
        else {
            return;
        };
        *pending = None;
        match found {
            Ok(addresses) => self.endpoint.call(&addresses, *patience),
            Err(ending) if !self.has_opponent => self.end(ending),
            Err(_) => {}
        }
    }

    pub(super) fn unanswered(&self) -> Ending {
        match (&self.destination, self.calling()) {
            (Some(destination), _) => Ending::no_answer(destination),
            (None, Some(friend)) => Ending::no_way_through(friend, self.internet_address()),
            (None, None) => unreachable!("only a guest or a caller waits for an answer"),
        }
    }
}
