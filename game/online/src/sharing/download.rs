//! The receiver's steps: asking for an item, asking the player, taking its bytes and loading them.
//!
//! ```text
//! a fighter:  Preparing ─► Asked ─► Sending ─► Loading
//! rules:      Preparing ─► Sending ─► Loading ─► Asked
//! ```
//!
//! Rules are fetched before the question, since the question shows how they differ. A fighter that the
//! player wants to compare first goes back to `Asked` once it has been loaded.

use std::sync::Arc;
use std::time::Duration;

use hindsight_data::{Pack, PackError, clean_line};

use super::messages::{ResponseBody, clean_cause};
use super::upload::PIECE_BYTES;
use super::{
    Catalog, Consent, Item, Job, Request, Response, Sharing, Transfer, TransferId, TransferState,
};

/// Others are waiting, and under a blind pick they cannot choose again until there is an answer.
pub(crate) const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
/// No fighter's name is longer.
const MAX_NAME_CHARS: usize = 40;

pub(super) struct Download {
    item: Item,
    pub(super) transfer: Transfer,
    bytes: Vec<u8>,
    /// What has been loaded, and not yet accepted.
    offered: Option<Arc<Catalog>>,
    /// Whether a fighter is fetched only to show how it differs.
    is_for_comparing: bool,
    /// When the state last changed, or bytes last came.
    changed_at: Duration,
}

impl Sharing {
    /// Takes what [`Self::incoming`] offers, even after declining it. After a refusal, it asks again.
    pub fn accept(&mut self, id: TransferId) {
        let Some(download) = self.download_with(id) else { return };
        match (&download.transfer.state, download.offered.clone()) {
            (TransferState::Asked | TransferState::Declined, Some(loaded)) => self.finish(loaded),
            (TransferState::Asked | TransferState::Declined, None) => self.fetch(false),
            (TransferState::Refused(_), _) => {
                let (item, who) = (download.item.clone(), download.transfer.who.clone());
                self.begin(item, &who);
            }
            _ => {}
        }
    }

    /// Fetches the fighter that [`Self::incoming`] offers without taking it, and then asks again with
    /// [`Transfer::offered_pack`].
    pub fn compare(&mut self, id: TransferId) {
        let Some(download) = self.download_with(id).filter(|it| it.offered.is_none()) else {
            return;
        };
        if matches!(download.transfer.state, TransferState::Asked | TransferState::Declined) {
            self.fetch(true);
        }
    }

    fn fetch(&mut self, is_for_comparing: bool) {
        if let Some(download) = &mut self.download {
            download.is_for_comparing = is_for_comparing;
        }
        self.ask_for_bytes();
    }

    /// Says no to what [`Self::incoming`] offers, or stops it on its way.
    pub fn decline(&mut self, id: TransferId) {
        let Some(download) = self.download_with(id) else { return };
        if !download.transfer.has_failed() && download.transfer.state != TransferState::Preparing {
            self.set_state(TransferState::Declined);
            self.requests.push_back(Request::Decline);
        }
    }

    fn download_with(&self, id: TransferId) -> Option<&Download> {
        self.download.as_ref().filter(|download| download.transfer.id == id)
    }

    /// Says what this side lacks, if anything, and whose it is. Say it on every pass.
    pub(crate) fn want(&mut self, wanted: Option<(Item, &str)>) {
        // A host that has crashed may come back with the rules that this side had to begin with.
        if let Some((Item::Rules(digest), _)) = wanted
            && !Arc::ptr_eq(&self.catalog.base, &self.catalog.own)
            && self.download.is_none()
            && digest == self.catalog.own.rules_digest()
        {
            self.forget_received();
        }
        let wanted = wanted.filter(|(item, _)| !self.catalog.has(item));
        if wanted.as_ref().map(|(item, _)| item) == self.download.as_ref().map(|it| &it.item) {
            return;
        }
        match wanted {
            Some((item, who)) => self.begin(item, who),
            None => {
                self.download = None;
                self.requests.push_back(Request::Done);
            }
        }
    }

    /// What this side has declined or refused, while it is still wanted.
    pub(crate) fn failed_item(&self) -> Option<&Item> {
        let download = self.download.as_ref()?;
        download.transfer.has_failed().then_some(&download.item)
    }

    /// Makes this side ask again, if it still wants what has failed.
    pub(crate) fn forget_failure(&mut self) {
        if self.failed_item().is_some() {
            self.want(None);
        }
    }

    fn begin(&mut self, item: Item, who: &str) {
        self.downloads_begun = self.downloads_begun.wrapping_add(1);
        let number = self.downloads_begun;
        let mut transfer = Transfer::new(TransferId(number), who, &item);
        transfer.is_another_version =
            item.fighter_id().is_some_and(|id| self.catalog.own.fighter(id).is_ok());
        self.requests.push_back(Request::Describe { number, item: item.clone() });
        let (bytes, changed_at) = (Vec::new(), self.now);
        self.download = Some(Download {
            item,
            transfer,
            bytes,
            offered: None,
            is_for_comparing: false,
            changed_at,
        });
    }

    pub(crate) fn handle_response(&mut self, Response { number, body }: Response) {
        let Some(download) = self.download_with(TransferId(number)) else { return };
        match (body, &download.transfer.state) {
            (_, TransferState::Refused(_)) => {}
            (ResponseBody::Unavailable { cause }, _) => {
                self.set_state(TransferState::Refused(clean_cause(&cause)));
            }
            (ResponseBody::Offer { name, bytes }, TransferState::Preparing) => {
                self.take_offer(&name, bytes as usize);
            }
            // Pieces that were on their way when the player declined are kept, as the sender counts them.
            (
                ResponseBody::Piece(piece),
                TransferState::Sending | TransferState::Loading | TransferState::Declined,
            ) => self.take_piece(&piece),
            _ => self.refuse("the sender sent what was not asked for"),
        }
    }

    fn take_offer(&mut self, name: &str, bytes: usize) {
        let Some(Download { item, transfer, .. }) = &mut self.download else { return };
        transfer.name = clean_line(name, MAX_NAME_CHARS);
        transfer.bytes_total = bytes;
        let (id, is_rules) = (transfer.id, matches!(item, Item::Rules(_)));
        if bytes > Pack::MAX_BYTES {
            return self.refuse(&PackError::TooLarge.to_string());
        }
        self.set_state(TransferState::Asked);
        match self.consent {
            Consent::Never => self.decline(id),
            Consent::Ask if !is_rules => {}
            Consent::Ask | Consent::Always => self.ask_for_bytes(),
        }
    }

    /// Tells the sender how far this side has come, which lets it send more.
    fn ask_for_bytes(&mut self) {
        let Some(Download { transfer, .. }) = &self.download else { return };
        let (received, total) = (transfer.bytes_done, transfer.bytes_total);
        self.requests.push_back(Request::Send { received: received as u32 });
        self.set_state(if received < total {
            TransferState::Sending
        } else {
            TransferState::Loading
        });
    }

    fn take_piece(&mut self, piece: &[u8]) {
        let Some(Download { transfer, bytes, .. }) = &mut self.download else { return };
        let missing = transfer.bytes_total - bytes.len();
        if piece.len() > missing {
            return self.refuse("the sender sent more than it had offered");
        }
        // Or a byte now and then would keep a transfer going for days.
        if piece.len() < missing.min(PIECE_BYTES) {
            return self.refuse("the sender sent less than it had offered");
        }
        bytes.extend(piece);
        transfer.bytes_done = bytes.len();
        if transfer.state == TransferState::Sending {
            self.ask_for_bytes();
        }
    }

    pub(crate) fn update_download(&mut self, now: Duration) {
        self.now = now;
        self.load();
        let Some(Download { item, transfer, changed_at, .. }) = &mut self.download else { return };
        let waited = now.saturating_sub(*changed_at);
        match transfer.state {
            TransferState::Preparing | TransferState::Sending if waited >= self.stall_timeout => {
                self.refuse("the sender stopped sending it");
            }
            TransferState::Asked if matches!(item, Item::Fighter(_)) => {
                let left = TIME_TO_ANSWER.saturating_sub(waited);
                transfer.seconds_to_answer = Some(left.as_secs_f32().ceil() as u32);
                if left.is_zero() {
                    let id = transfer.id;
                    self.decline(id);
                }
            }
            _ => {}
        }
    }

    fn load(&mut self) {
        let is_due = |download: &&Download| download.transfer.state == TransferState::Loading;
        if self.loading.is_none()
            && let Some(download) = self.download.as_ref().filter(is_due)
        {
            let (catalog, item) = (self.catalog.clone(), download.item.clone());
            let (transfer, bytes) = (download.transfer.clone(), download.bytes.clone());
            let id = transfer.id;
            let work = move || catalog.with(&item, &transfer.name, &transfer.who, &bytes);
            self.loading = Some((id, Job::start(self.uses_threads, work)));
        }
        let Some((id, job)) = &self.loading else { return };
        let (id, Some(outcome)) = (*id, job.poll()) else { return };
        self.loading = None;
        let Some(download) = self.download_with(id).filter(is_due) else { return };
        let is_rules = matches!(download.item, Item::Rules(_));
        let asks_now = download.is_for_comparing || (is_rules && self.consent == Consent::Ask);
        match outcome {
            Ok(catalog) if asks_now => self.offer_loaded(Arc::new(catalog)),
            Ok(catalog) => self.finish(Arc::new(catalog)),
            Err(cause) => self.refuse(&cause),
        }
    }

    fn offer_loaded(&mut self, catalog: Arc<Catalog>) {
        let Some(download) = &mut self.download else { return };
        match download.item {
            Item::Rules(_) => download.transfer.offered_rules = Some(catalog.library.clone()),
            Item::Fighter(_) => {
                download.transfer.offered_pack = catalog.received.last().map(|it| it.pack.clone());
            }
        }
        download.offered = Some(catalog);
        self.set_state(TransferState::Asked);
    }

    fn finish(&mut self, catalog: Arc<Catalog>) {
        self.catalog = catalog;
        self.download = None;
        self.requests.push_back(Request::Done);
    }

    fn refuse(&mut self, cause: &str) {
        let cause = clean_cause(cause);
        log::info!("sharing: refused a pack: {cause}");
        self.requests.push_back(Request::Refuse { cause: cause.clone() });
        self.set_state(TransferState::Refused(cause));
    }

    fn set_state(&mut self, state: TransferState) {
        let Some(download) = &mut self.download else { return };
        download.transfer.state = state;
        download.transfer.seconds_to_answer = None;
        download.changed_at = self.now;
    }
}
