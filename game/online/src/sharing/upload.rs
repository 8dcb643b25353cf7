//! The sender's steps: making a pack of what was asked for, and giving it out piece by piece.

use std::collections::BTreeMap;
use std::sync::Arc;

use hindsight_netcode::SpectatorId;

use super::job::Outcome;
use super::messages::{ResponseBody, clean_cause};
use super::{Catalog, Item, Job, Request, Response, Transfer, TransferId, TransferState};
use crate::MemberId;

/// Small enough for a progress bar to move smoothly.
pub(super) const PIECE_BYTES: usize = 2048;
/// How far the pieces may run ahead of what has arrived. It is half of what a link holds, so chat
/// always has room, and a transfer that is given up is soon out of the way.
const WINDOW_BYTES: usize = 32 * 1024;

/// Whose link a request came on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Recipient {
    Opponent,
    PartyHost,
    Spectator(SpectatorId),
    Member(MemberId),
}

struct Packed {
    name: String,
    bytes: Vec<u8>,
}

enum Packing {
    Running(Job<Arc<Packed>>),
    Ended(Outcome<Arc<Packed>>),
}

struct Upload {
    item: Item,
    transfer: Transfer,
    packed: Option<Arc<Packed>>,
    sent: usize,
    /// Why it cannot be sent, until the recipient has been told.
    untold_cause: Option<String>,
}

/// Each recipient's one upload.
pub(crate) struct Uploads {
    uploads: BTreeMap<Recipient, Upload>,
    /// Each item is packed once, however many ask for it. Only what the catalog has is here.
    packs: Vec<(Item, Packing)>,
    uses_threads: bool,
}

impl Uploads {
    pub(super) fn new(uses_threads: bool) -> Self {
        Self { uploads: BTreeMap::new(), packs: Vec::new(), uses_threads }
    }

    pub(super) fn transfers(&self) -> impl Iterator<Item = &Transfer> {
        self.uploads.values().map(|upload| &upload.transfer)
    }

    pub(crate) fn transfer_to(&self, recipient: Recipient) -> Option<&Transfer> {
        self.uploads.get(&recipient).map(|upload| &upload.transfer)
    }

    /// Forgets the recipients whose links have gone.
    pub(crate) fn retain(&mut self, mut is_here: impl FnMut(Recipient) -> bool) {
        self.uploads.retain(|&recipient, _| is_here(recipient));
    }

    pub(super) fn forget_packs(&mut self) {
        self.packs.clear();
    }

    pub(super) fn handle(&mut self, recipient: Recipient, name: &str, request: Request) {
        match (request, self.uploads.get_mut(&recipient)) {
            (Request::Describe { number, item }, _) if item.is_valid() => {
                let mut transfer = Transfer::new(TransferId(number), name, &item);
                transfer.is_for_spectator = matches!(recipient, Recipient::Spectator(_));
                let upload = Upload { item, transfer, packed: None, sent: 0, untold_cause: None };
                self.uploads.insert(recipient, upload);
            }
            (Request::Describe { .. } | Request::Done, _) => _ = self.uploads.remove(&recipient),
            (Request::Send { received }, Some(upload)) if upload.packed.is_some() => {
                let transfer = &mut upload.transfer;
                transfer.bytes_done = upload.sent.min(received as usize);
                transfer.state = match upload.item {
                    _ if transfer.bytes_done < transfer.bytes_total => TransferState::Sending,
                    Item::Fighter(_) => TransferState::Loading,
                    Item::Rules(_) => TransferState::Asked,
                };
            }
            (Request::Decline, Some(upload)) => upload.transfer.state = TransferState::Declined,
            (Request::Refuse { cause }, Some(upload)) => {
                upload.transfer.state = TransferState::Refused(clean_cause(&cause));
            }
            _ => log::debug!("skipped a request about nothing that is on offer"),
        }
    }

    /// The requests for what `catalog` lacks. A party's host fetches those, to pass them on.
    pub(crate) fn missing(&self, catalog: &Catalog) -> impl Iterator<Item = (Recipient, &Item)> {
        let missing = self.uploads.iter().filter(|(_, upload)| upload.is_missing(catalog));
        missing.map(|(&recipient, upload)| (recipient, &upload.item))
    }

    /// How many bytes of pieces are on their way to `recipient`.
    pub(crate) fn bytes_in_flight(&self, recipient: Recipient) -> usize {
        self.uploads.get(&recipient).map_or(0, |upload| upload.sent - upload.transfer.bytes_done)
    }

    /// Turns down each request for what `catalog` lacks, if `cause_for` gives a cause.
    pub(crate) fn refuse_missing(
        &mut self,
        catalog: &Catalog,
        cause_for: impl Fn((Recipient, &Item)) -> Option<String>,
    ) {
        for (&recipient, upload) in &mut self.uploads {
            if upload.is_missing(catalog)
                && let Some(cause) = cause_for((recipient, &upload.item))
            {
                upload.fail(&cause);
            }
        }
    }

    pub(super) fn next_response(
        &mut self,
        catalog: &Arc<Catalog>,
    ) -> Option<(Recipient, Response)> {
        self.packs.retain(|(item, _)| catalog.has(item));
        for (&recipient, upload) in &mut self.uploads {
            let is_preparing = upload.transfer.state == TransferState::Preparing;
            let offer = if is_preparing && catalog.has(&upload.item) {
                let outcome = pack(&mut self.packs, catalog, &upload.item, self.uses_threads);
                outcome.and_then(|outcome| upload.offer(outcome))
            } else {
                None
            };
            if let Some(body) = offer.or_else(|| upload.next_body()) {
                return Some((recipient, Response { number: upload.transfer.id.0, body }));
            }
        }
        None
    }
}

/// The pack of `item`, once it has been made.
fn pack(
    packs: &mut Vec<(Item, Packing)>,
    catalog: &Arc<Catalog>,
    item: &Item,
    uses_thread: bool,
) -> Option<Outcome<Arc<Packed>>> {
    let index = packs.iter().position(|(packed, _)| packed == item).unwrap_or_else(|| {
        let (catalog, wanted) = (catalog.clone(), item.clone());
        let job = Job::start(uses_thread, move || {
            let pack = catalog.pack_of(&wanted)?;
            Ok(Arc::new(Packed { name: pack.name(), bytes: pack.to_bytes() }))
        });
        packs.push((item.clone(), Packing::Running(job)));
        packs.len() - 1
    });
    let (_, packing) = &mut packs[index];
    let outcome = match packing {
        Packing::Running(job) => job.poll()?,
        Packing::Ended(outcome) => outcome.clone(),
    };
    *packing = Packing::Ended(outcome.clone());
    Some(outcome)
}

impl Upload {
    fn is_missing(&self, catalog: &Catalog) -> bool {
        self.transfer.state == TransferState::Preparing && !catalog.has(&self.item)
    }

    fn offer(&mut self, outcome: Outcome<Arc<Packed>>) -> Option<ResponseBody> {
        let packed = outcome.inspect_err(|cause| self.fail(cause)).ok()?;
        self.transfer.name = packed.name.clone();
        self.transfer.bytes_total = packed.bytes.len();
        self.transfer.state = TransferState::Asked;
        let offer =
            ResponseBody::Offer { name: packed.name.clone(), bytes: packed.bytes.len() as u32 };
        self.packed = Some(packed);
        Some(offer)
    }

    fn fail(&mut self, cause: &str) {
        let cause = clean_cause(cause);
        self.transfer.state = TransferState::Refused(cause.clone());
        self.untold_cause = Some(cause);
    }

    fn next_body(&mut self) -> Option<ResponseBody> {
        if let Some(cause) = self.untold_cause.take() {
            return Some(ResponseBody::Unavailable { cause });
        }
        let packed = self.packed.as_ref()?;
        let end = packed.bytes.len().min(self.sent + PIECE_BYTES);
        let is_due = self.transfer.state == TransferState::Sending
            && end > self.sent
            && end <= self.transfer.bytes_done + WINDOW_BYTES;
        if !is_due {
            return None;
        }
        let piece = packed.bytes[self.sent..end].to_vec();
        self.sent = end;
        Some(ResponseBody::Piece(piece))
    }
}
