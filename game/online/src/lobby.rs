//! Who plays what, and when a match starts.
//!
//! Each side publishes one [`Card`]. Only the host starts a match, by naming all of it in its own
//! card, so however both players mash and whatever is lost, they begin the same one.

use std::collections::BTreeMap;

use hindsight_data::Library;
use hindsight_sim::{Side, data::Options};
use serde::{Deserialize, Serialize};

use hindsight_data::{MAX_NAME_CHARS, clean_line};

/// The longest id of a fighter or a stage. With the name's limit, it keeps a card within a datagram.
const MAX_ID_BYTES: usize = 64;
const RULES_FILE: &str = "rules.toml";

/// Digests of this side's gameplay data.
pub(super) struct Digests {
    pub(super) rules: u64,
    pub(super) fighters: BTreeMap<String, u64>,
}

impl Digests {
    pub(super) fn of(library: &Library) -> Self {
        let fighters = library.fighters().iter();
        let fighters = fighters.map(|it| (it.id.clone(), Library::fighter_digest(it))).collect();
        Self { rules: library.rules_digest(), fighters }
    }

    /// Whether this side has the very fighter that was picked.
    pub(super) fn has(&self, pick: &Pick) -> bool {
        pick.digest.is_some() && *pick == self.pick(&pick.id)
    }

    pub(super) fn pick(&self, id: &str) -> Pick {
        Pick { id: id.to_owned(), digest: self.fighters.get(id).copied() }
    }
}

/// A fighter, and the digest of its moves if the card's owner has them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pick {
    pub(super) id: String,
    digest: Option<u64>,
}

/// A match, as the host announces it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Start {
    /// From 1.
    pub(super) number: u32,
    pub(super) fighters: [Pick; 2],
    pub(super) stage: String,
    pub(super) options: Options,
}

/// All that one side has to say in the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Card {
    pub(super) name: String,
    rules: u64,
    pub(super) fighter: Pick,
    /// The opponent's fighter, as this side has it.
    opponent: Option<Pick>,
    /// The guest's is not used.
    pub(super) stage: String,
    /// The guest repeats the host's, to show which it is ready for.
    pub(super) options: Options,
    /// Only for show.
    pub(super) input_delay: u32,
    /// This side's half of every match's seed.
    luck: u64,
    ready_for: Option<u32>,
    start: Option<Start>,
}

/// What keeps a match from starting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Obstacle {
    pub(super) sentence: String,
    /// Whether another choice of fighters would help.
    pub(super) avoidable: bool,
}

/// The opponent sent what no honest game sends.
pub(super) struct Unusable;

pub(super) struct Lobby {
    side: Side,
    pub(super) digests: Digests,
    pub(super) mine: Card,
    /// The opponent's newest card, made safe to show.
    pub(super) theirs: Option<Card>,
    pub(super) ready: bool,
    /// How many matches have begun.
    begun: u32,
}

impl Lobby {
    pub(super) fn new(
        side: Side,
        digests: Digests,
        name: &str,
        fighter: &str,
        stage: &str,
        options: Options,
    ) -> Self {
        let mine = Card {
            name: display_name(name, side),
            rules: digests.rules,
            fighter: digests.pick(fighter),
            opponent: None,
            stage: stage.to_owned(),
            options,
            input_delay: 0,
            luck: 0,
            ready_for: None,
            start: None,
        };
        Self { side, digests, mine, theirs: None, ready: false, begun: 0 }
    }

    /// `name` is as the player gave it, since one who gave none goes by their side.
    pub(super) fn take_side(&mut self, side: Side, name: &str) {
        (self.side, self.mine.name) = (side, display_name(name, side));
    }

    /// Forgets the opponent, and keeps this side's choices.
    pub(super) fn reset(&mut self, luck: u64) {
        self.mine =
            Card { luck, opponent: None, ready_for: None, start: None, ..self.mine.clone() };
        (self.theirs, self.ready, self.begun) = (None, false, 0);
    }

    pub(super) fn hear(&mut self, card: &Card) -> Result<(), Unusable> {
        if self.theirs.as_ref() == Some(card) {
            return Ok(());
        }
        if !(is_id(&card.fighter.id) && is_id(&card.stage) && is_playable(&card.options)) {
            return Err(Unusable);
        }
        // Agreeing to one match is not agreeing to a longer one.
        if self.side == Side::P2 && self.mine.options != card.options {
            self.mine.options = card.options;
            self.ready &= self.theirs.is_none();
        }
        self.mine.opponent = Some(self.digests.pick(&card.fighter.id));
        self.theirs =
            Some(Card { name: display_name(&card.name, self.side.other()), ..card.clone() });
        Ok(())
    }

    /// Called while no match runs. Gives a match to begin, with its seed.
    pub(super) fn next_match(
        &mut self,
        link_is_measured: bool,
    ) -> Result<Option<(Start, u64)>, Unusable> {
        let number = self.begun + 1;
        self.mine.ready_for = (self.ready && link_is_measured).then_some(number);
        let Some(theirs) = &self.theirs else { return Ok(None) };
        let (start, halves) = match self.side {
            Side::P1 => {
                let agreed = [self.mine.ready_for, theirs.ready_for] == [Some(number); 2]
                    && theirs.opponent.as_ref() == Some(&self.mine.fighter)
                    && theirs.options == self.mine.options;
                if !agreed || self.obstacle().is_some() {
                    return Ok(None);
                }
                let fighters = [self.mine.fighter.clone(), theirs.fighter.clone()];
                let start = Start {
                    number,
                    fighters,
                    stage: self.mine.stage.clone(),
                    options: self.mine.options,
                };
                (self.mine.start.insert(start).clone(), [self.mine.luck, theirs.luck])
            }
            // The host acted on a "ready" that this side did send, even if it has since been taken back.
            Side::P2 => match &theirs.start {
                Some(start) if start.number == number => {
                    (start.clone(), [theirs.luck, self.mine.luck])
                }
                _ => return Ok(None),
            },
        };
        let known = |pick| self.digests.has(pick);
        if !(start.fighters.iter().all(known) && is_id(&start.stage) && is_playable(&start.options))
        {
            return Err(Unusable);
        }
        (self.begun, self.ready, self.mine.ready_for) = (number, false, None);
        let seed = [halves[0], halves[1], number.into()].map(u64::to_le_bytes);
        Ok(Some((start, xxhash_rust::xxh3::xxh3_64(seed.as_flattened()))))
    }

    pub(super) fn they_are_ready(&self) -> bool {
        self.theirs.as_ref().is_some_and(|card| card.ready_for == Some(self.begun + 1))
    }

    /// Only the rules and the two fighters are compared, so nothing else can block a match.
    pub(super) fn obstacle(&self) -> Option<Obstacle> {
        let theirs = self.theirs.as_ref()?;
        if theirs.rules != self.mine.rules {
            let sentence = format!("Your frame data differs from your opponent's in {RULES_FILE}.");
            return Some(Obstacle { sentence, avoidable: false });
        }
        let their_copy = theirs.opponent.as_ref().filter(|copy| copy.id == self.mine.fighter.id);
        let of_theirs =
            self.mine.opponent.as_ref().and_then(|my_copy| difference(my_copy, &theirs.fighter));
        let sentence = of_theirs.or_else(|| difference(&self.mine.fighter, their_copy?))?;
        Some(Obstacle { sentence, avoidable: true })
    }

    pub(super) fn card_of(&self, side: Side) -> Option<&Card> {
        if side == self.side { Some(&self.mine) } else { self.theirs.as_ref() }
    }
}

fn difference(mine: &Pick, theirs: &Pick) -> Option<String> {
    let file = || format!("fighters/{}/moves.toml", mine.id);
    match (mine.digest, theirs.digest) {
        (None, _) => {
            Some(format!("Your opponent chose a fighter that you do not have: {}.", file()))
        }
        (_, None) => Some(format!("Your opponent does not have your fighter: {}.", file())),
        (mine, theirs) if mine == theirs => None,
        _ => Some(format!("Your frame data differs from your opponent's in {}.", file())),
    }
}

pub(super) fn display_name(name: &str, side: Side) -> String {
    match clean_line(name, MAX_NAME_CHARS) {
        name if name.is_empty() => format!("Player {}", side as u8 + 1),
        name => name,
    }
}

/// An id becomes part of a path, so it may hold nothing that leads elsewhere.
pub(super) fn is_id(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len())
        && id.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// Whether a match with these options is within the limits, and can end.
pub(super) fn is_playable(options: &Options) -> bool {
    (1..=Options::MAX_ROUNDS).contains(&options.rounds)
        && (1..=Options::MAX_ROUND_SECONDS).contains(&options.round_seconds)
        && !options.practice
}
