//! Sends a fighter, or the host's rules, to whoever lacks them.
//!
//! The side that lacks something asks for it by its digest, on whichever link it has. So a player, a
//! spectator and a party's member all go through the same steps:
//!
//! ```text
//! receiver                    sender
//!    Describe ───────────────►
//!             ◄─────────────── Offer: a name and a size
//! (the player is asked)
//!    Send ───────────────────►
//!             ◄─────────────── Piece, Piece, …
//! (the pack is loaded, and its digest compared)
//!    Done ───────────────────►
//! ```
//!
//! | module | job |
//! |---|---|
//! | `catalog` | the player's own data with what has arrived, and the checks on each pack |
//! | `download`, `upload` | the two ends of the steps above |
//! | `transfer` | what a screen shows of either |
//! | `referee_data` | the shorter way by which a server's referee gets a match's data |
//! | `job` | keeps packing and loading off the thread that runs the match |

mod catalog;
mod download;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
mod job;
mod messages;
mod referee_data;
#[cfg(test)]
mod tests;
mod transfer;
mod upload;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::SpectatorHost;

pub use self::catalog::ReceivedFighter;
pub(crate) use self::catalog::{Catalog, id_stem};
use self::download::Download;
pub(crate) use self::download::TIME_TO_ANSWER;
#[cfg(feature = "fuzzing")]
pub use self::fuzzing::fuzz_sharing;
pub(crate) use self::job::Job;
#[cfg(test)]
pub(crate) use self::messages::ResponseBody;
pub(crate) use self::messages::{Item, Request, Response, decode, describe_files, encode};
pub(crate) use self::referee_data::{RefereeData, RoomData, RoomDataLoader};
pub use self::transfer::{Transfer, TransferId, TransferState};
pub(crate) use self::upload::{Recipient, Uploads};
use crate::feed_header::FeedHeader;
use crate::{DisconnectReason, PeerSettings};

/// A link's own timeout comes first, so this only catches a sender who is there and sends nothing.
const STALL_MARGIN: Duration = Duration::from_secs(10);

/// Whose the rules are, for those who do not know the host's name.
pub(crate) const HOST: &str = "the host";

/// Who answers an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consent {
    Ask,
    Always,
    /// There is nobody to ask.
    Never,
}

/// Whether a match that others play can be shown.
pub(crate) enum Readiness {
    Ready,
    Fetching,
    Failed {
        reason: DisconnectReason,
        /// It is the rules that are missing, so no later match can be shown either.
        is_final: bool,
    },
}

/// The fighters and rules that one connection has brought, and those that are on their way.
pub struct Sharing {
    catalog: Arc<Catalog>,
    consent: Consent,
    stall_timeout: Duration,
    /// On a simulated network a job runs at once, so that a run can be repeated.
    uses_threads: bool,
    /// One thing is fetched at a time.
    download: Option<Download>,
    downloads_begun: u32,
    /// It may outlive its download. No other starts until it has ended.
    loading: Option<(TransferId, Job<Catalog>)>,
    requests: VecDeque<Request>,
    pub(crate) uploads: Uploads,
    now: Duration,
}

impl Sharing {
    pub(crate) fn new(library: Arc<Library>, settings: &PeerSettings, uses_threads: bool) -> Self {
        Self {
            catalog: Arc::new(Catalog::new(library)),
            consent: settings.consent(),
            stall_timeout: settings.timeout.saturating_add(STALL_MARGIN),
            uses_threads,
            download: None,
            downloads_begun: 0,
            loading: None,
            requests: VecDeque::new(),
            uploads: Uploads::new(uses_threads),
            now: Duration::ZERO,
        }
    }

    /// What this connection's matches are played and drawn with: the player's own data, under the
    /// host's rules, and the fighters that have arrived. It is another `Arc` after each change.
    pub fn library(&self) -> &Arc<Library> {
        &self.catalog.library
    }

    /// The data that the player came with. Only its fighters can be picked.
    pub fn own_library(&self) -> &Arc<Library> {
        &self.catalog.own
    }

    /// The fighters that have arrived, oldest first. They are still here once the connection has ended.
    pub fn received(&self) -> &[ReceivedFighter] {
        &self.catalog.received
    }

    /// What this side lacks for the next match, from when it asks for it until it has it.
    pub fn incoming(&self) -> Option<&Transfer> {
        self.download.as_ref().map(|download| &download.transfer)
    }

    /// What others have asked this side for, and do not have yet.
    pub fn outgoing(&self) -> impl Iterator<Item = &Transfer> {
        self.uploads.transfers()
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// For a peer inside a party, which fetches nothing itself.
    pub(crate) fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        self.catalog = catalog;
    }

    /// Whether offers are declined only because there is nobody to ask.
    pub(crate) fn is_unattended(&self) -> bool {
        self.consent == Consent::Never
    }

    /// Goes on with the download, and answers what others have asked for.
    pub(crate) fn update(&mut self, now: Duration) {
        self.update_download(now);
        self.uploads.refuse_missing(&self.catalog, |_| Some("the sender does not have it".into()));
    }

    /// Fetches the next thing that a match needs and this side lacks. Call it on every pass.
    pub(crate) fn prepare_to_watch(&mut self, header: &FeedHeader) -> Readiness {
        self.want(header.first_missing(&self.catalog, HOST));
        match self.incoming() {
            None if header.first_missing(&self.catalog, HOST).is_none() => Readiness::Ready,
            Some(transfer) if transfer.has_failed() => Readiness::Failed {
                reason: DisconnectReason::not_taken(transfer, self),
                is_final: transfer.fighter.is_none(),
            },
            _ => Readiness::Fetching,
        }
    }

    /// The next message for the side that this one fetches from.
    pub(crate) fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// The next message for someone who has asked this side for something.
    pub(crate) fn next_response(&mut self) -> Option<(Recipient, Response)> {
        self.uploads.next_response(&self.catalog)
    }

    /// Takes a message from `recipient`, whom the screen calls `name`.
    pub(crate) fn handle_request(&mut self, recipient: Recipient, name: &str, request: Request) {
        self.uploads.handle(recipient, name, request);
    }

    /// Takes the requests of a host's spectators, and forgets those who have gone.
    pub(crate) fn receive_from_spectators(&mut self, spectators: &mut SpectatorHost) {
        while let Some((id, bytes)) = spectators.receive_message() {
            if let Some(request) = decode(&bytes) {
                self.handle_request(Recipient::Spectator(id), "a spectator", request);
            }
        }
        self.uploads.retain(|recipient| match recipient {
            Recipient::Spectator(id) => spectators.has(id),
            _ => true,
        });
    }

    /// Begins to pack what a server's referee needs for a match.
    pub(crate) fn pack_for_referee(&self, items: [Item; 3]) -> Job<Vec<u8>> {
        let catalog = self.catalog.clone();
        Job::start(self.uses_threads, move || referee_data::pack_for_referee(&catalog, &items))
    }

    /// The link that this side fetches on is a new one, which knows nothing of the last.
    pub(crate) fn restart_download(&mut self) {
        self.download = None;
        self.requests.clear();
    }

    /// Lets go of all that the last connection brought.
    pub(crate) fn forget_received(&mut self) {
        self.restart_download();
        self.uploads.forget_packs();
        self.catalog = Arc::new(Catalog::new(self.catalog.own.clone()));
    }
}
