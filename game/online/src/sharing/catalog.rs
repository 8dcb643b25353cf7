//! The player's own data together with what a connection has brought. Nothing here touches the disk.
//!
//! A fighter that arrives never replaces one that is here. If its id is taken, this side knows it by
//! another, so two players can each play their own version of the same fighter.

use std::sync::Arc;

use hindsight_data::{Files, Library, Pack};

use super::Item;
use super::job::Outcome;
use crate::lobby::{Digests, FighterChoice};

/// Beyond this many, the oldest is forgotten. A party has eight members.
const MAX_RECEIVED: usize = 16;
/// An id of 32 characters has room for this many, a dash and a number.
const ALIAS_STEM_CHARS: usize = 28;
const NOT_AS_OFFERED: &str = "what arrived is not what was offered";

/// A fighter that has arrived over the network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReceivedFighter {
    /// Its files under its owner's id, to install if the player wants to keep it.
    pub pack: Arc<Pack>,
    /// Its id in [`Sharing::library`](super::Sharing::library), and so in matches and replays.
    pub local_id: String,
    /// Its name, safe to show.
    pub name: String,
    /// Whose it is, safe to show.
    pub from: String,
    /// Whether the player has a fighter of the pack's id already.
    pub is_another_version: bool,
    choice: FighterChoice,
}

#[derive(Clone)]
pub(crate) struct Catalog {
    pub(super) own: Arc<Library>,
    /// `own`, under the host's rules.
    pub(crate) base: Arc<Library>,
    /// `base`, with the fighters that have arrived.
    pub(crate) library: Arc<Library>,
    pub(crate) digests: Arc<Digests>,
    pub(super) received: Vec<ReceivedFighter>,
}

impl Catalog {
    pub(crate) fn new(own: Arc<Library>) -> Self {
        Self::under_rules(own.clone(), own)
    }

    fn under_rules(own: Arc<Library>, base: Arc<Library>) -> Self {
        let digests = Arc::new(Digests::of(&base));
        Self { own, library: base.clone(), base, digests, received: Vec::new() }
    }

    pub(crate) fn has(&self, item: &Item) -> bool {
        match item {
            Item::Rules(digest) => *digest == self.digests.rules,
            Item::Fighter(fighter) => self.digests.has(fighter),
        }
    }

    /// `item` as its owner has it.
    pub(super) fn pack_of(&self, item: &Item) -> Outcome<Pack> {
        let pack = match item {
            Item::Rules(_) => Pack::of_rules(self.base.files()),
            Item::Fighter(fighter) => {
                match self.received.iter().find(|received| received.choice == *fighter) {
                    Some(received) => Ok(Pack::clone(&received.pack)),
                    None => Pack::of_fighter(self.base.files(), &fighter.id),
                }
            }
        };
        pack.map_err(|error| error.to_string())
    }

    /// This catalog and `item`, if that is what `bytes` hold. `name` is what it was offered as.
    pub(super) fn with(&self, item: &Item, name: &str, from: &str, bytes: &[u8]) -> Outcome<Self> {
        let pack = Pack::from_bytes(bytes).map_err(|error| error.to_string())?;
        if pack.fighter_id() != item.fighter_id() || pack.name() != name {
            return Err(NOT_AS_OFFERED.into());
        }
        let catalog = match item {
            // A fighter's digest depends on the rules, so those that came under others are of no use.
            Item::Rules(_) => Self::under_rules(self.own.clone(), added(&self.own, &pack)?),
            Item::Fighter(_) => self.with_fighter(pack, from)?,
        };
        if catalog.has(item) { Ok(catalog) } else { Err(NOT_AS_OFFERED.into()) }
    }

    fn with_fighter(&self, pack: Pack, from: &str) -> Outcome<Self> {
        let id = pack.fighter_id().expect("it was asked for as a fighter").to_owned();
        // The id is part of the digest, so that is taken before any renaming.
        let alone = load_alone(self.base.files(), &pack)?;
        let choice = Digests::of(&alone).choice(&id);

        let mut catalog = self.clone();
        if catalog.received.len() == MAX_RECEIVED {
            catalog = Self::under_rules(self.own.clone(), self.base.clone());
            for kept in &self.received[1..] {
                catalog.add(kept.clone())?;
            }
        }
        catalog.add(ReceivedFighter {
            local_id: catalog.free_id(&id),
            name: pack.name(),
            from: from.to_owned(),
            is_another_version: self.own.fighter(&id).is_ok(),
            pack: Arc::new(pack),
            choice,
        })?;
        Ok(catalog)
    }

    fn add(&mut self, fighter: ReceivedFighter) -> Outcome<()> {
        let local_id = &fighter.local_id;
        self.library = if *local_id == fighter.choice.id {
            added(&self.library, &fighter.pack)?
        } else {
            let renamed = fighter.pack.renamed(local_id).map_err(|error| error.to_string())?;
            added(&self.library, &renamed)?
        };
        // A library looks an id up without its letter case and the spaces around it.
        if !self.library.fighter(local_id).is_ok_and(|found| found.id == *local_id) {
            return Err("its id cannot be told from another".into());
        }
        Arc::make_mut(&mut self.digests).add_received(fighter.choice.clone(), local_id);
        self.received.push(fighter);
        Ok(())
    }

    /// `id`, or if that is taken, `id-2`, `id-3` and so on.
    fn free_id(&self, id: &str) -> String {
        let stem = id_stem(id);
        let aliases = (2..).map(|number| format!("{stem}-{number}"));
        let mut ids = std::iter::once(id.to_owned()).chain(aliases);
        ids.find(|id| self.library.fighter(id).is_err()).expect("a roster is short")
    }
}

/// What an id has in common with each alias that it may be given.
pub(crate) fn id_stem(id: &str) -> String {
    let stem = id.trim_end_matches(|character: char| character.is_ascii_digit());
    stem.strip_suffix('-').unwrap_or(id).chars().take(ALIAS_STEM_CHARS).collect()
}

fn added(library: &Library, pack: &Pack) -> Outcome<Arc<Library>> {
    library.with_pack(pack).map(Arc::new).map_err(|problems| problems.summary())
}

/// A roster of the pack's fighter alone, under the rules that `files` have.
pub(super) fn load_alone(files: &Files, pack: &Pack) -> Outcome<Library> {
    let paths = [Library::RULES_PATH, Library::SHARED_MOVES_PATH];
    let rules = paths.into_iter().filter_map(|path| Some((path, files.get(path)?.text())));
    Library::load(Files::from_texts(rules).overlaid(pack.files()))
        .map_err(|problems| problems.summary())
}
