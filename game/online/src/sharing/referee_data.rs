//! What a room's host sends a server's referee that lacks a match's data: the rules and both fighters'
//! moves, as three packs. Looks and sounds decide nothing, so they stay behind.
//!
//! A server takes this from anyone, so it has limits of its own on top of the loader's.

use std::sync::{Arc, Mutex, OnceLock};

use hindsight_data::{Files, Library, Pack};
use hindsight_netcode::MAX_REFEREE_DATA_BYTES;

use super::catalog::load_alone;
use super::job::Outcome;
use super::{Catalog, Item, Job};
use crate::encoding::limited;
use crate::lobby::Digests;

/// How many rooms may have data of their own at once.
const MAX_ROOMS: usize = 64;
/// The most text in one pack: about six times the longest built-in fighter's moves.
const MAX_TEXT_BYTES: usize = 128 * 1024;
/// What the referee calls the two fighters, whose own ids may be the same.
const LOCAL_IDS: [&str; 2] = ["p1", "p2"];

/// Packs a match's rules and fighters, which `catalog` must have.
pub(crate) fn pack_for_referee(catalog: &Catalog, items: &[Item; 3]) -> Outcome<Vec<u8>> {
    let mut packs = Vec::new();
    for item in items {
        let mut pack = catalog.pack_of(item)?;
        if let Some(id) = item.fighter_id() {
            let path = Library::moves_path(id);
            let moves = pack.files().get(&path).map(|source| (path.as_str(), source.text()));
            pack = Pack::of_fighter(&Files::from_texts(moves), id).map_err(|it| it.to_string())?;
        }
        packs.push(pack.to_bytes());
    }
    Ok(super::encode(&packs))
}

/// A match's data, as a referee holds it.
pub(crate) struct RefereeData {
    pub(crate) library: Arc<Library>,
    pub(crate) digests: Arc<Digests>,
}

impl RefereeData {
    pub(crate) fn load(bytes: &[u8]) -> Outcome<Self> {
        let decoded = bincode::serde::decode_from_slice::<Vec<Vec<u8>>, _>(
            bytes,
            limited::<{ 2 * MAX_REFEREE_DATA_BYTES }>(),
        );
        let packs = decoded.ok().and_then(|(packs, _)| <[_; 3]>::try_from(packs).ok());
        let [rules, p1, p2] = packs.ok_or("the host could not send it")?.map(|it| unpack(&it));
        let rules = rules?;
        if rules.fighter_id().is_some() {
            return Err("it has no rules".into());
        }
        let mut files = rules.files().clone();
        let mut choices = Vec::new();
        for (pack, local_id) in [p1?, p2?].iter().zip(LOCAL_IDS) {
            let renamed = pack.renamed(local_id).map_err(|error| error.to_string())?;
            let alone = load_alone(rules.files(), pack)?;
            choices.push(Digests::of(&alone).choice(&alone.fighters()[0].id));
            files = files.overlaid(renamed.files());
        }
        let library = Library::load(files).map_err(|problems| problems.summary())?;
        let mut digests = Digests::of(&library);
        for (choice, local_id) in choices.into_iter().zip(LOCAL_IDS) {
            digests.add_received(choice, local_id);
        }
        Ok(Self { library: Arc::new(library), digests: Arc::new(digests) })
    }
}

fn unpack(bytes: &[u8]) -> Outcome<Pack> {
    let pack = Pack::from_bytes(bytes).map_err(|error| error.to_string())?;
    let text_bytes: usize = pack.files().iter().map(|(_, source)| source.text().len()).sum();
    if text_bytes > MAX_TEXT_BYTES {
        return Err(format!("it has over {} KiB of text", MAX_TEXT_BYTES / 1024));
    }
    Ok(pack)
}

/// One room's data, from when it has come. It counts against the server's limit until it is dropped.
pub(crate) struct RoomData {
    loaded: OnceLock<Outcome<RefereeData>>,
    loader: Arc<Mutex<()>>,
}

impl RoomData {
    /// `None` while it is being loaded.
    pub(crate) fn get(&self) -> Option<&Outcome<RefereeData>> {
        self.loaded.get()
    }
}

/// Loads the rooms' data one at a time, and off the thread that relays.
pub(crate) struct RoomDataLoader {
    /// It is held while loading. Each room that has data has a reference to it, which counts them.
    turn: Arc<Mutex<()>>,
    uses_threads: bool,
}

impl RoomDataLoader {
    pub(crate) fn new(uses_threads: bool) -> Self {
        Self { turn: Arc::default(), uses_threads }
    }

    pub(crate) fn load(&self, bytes: Vec<u8>) -> Arc<RoomData> {
        if Arc::strong_count(&self.turn) > MAX_ROOMS {
            let refusal = Err("the server has all the custom data that it can hold".into());
            return Arc::new(RoomData { loaded: refusal.into(), loader: Arc::default() });
        }
        let data = Arc::new(RoomData { loaded: OnceLock::new(), loader: self.turn.clone() });
        let shared = data.clone();
        Job::start(self.uses_threads, move || {
            let _turn = shared.loader.lock();
            // The room may have closed while this waited its turn.
            if Arc::strong_count(&shared) > 1 {
                shared.loaded.get_or_init(|| RefereeData::load(&bytes));
            }
            Ok(())
        });
        data
    }
}
