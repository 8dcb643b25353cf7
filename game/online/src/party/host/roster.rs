//! Who is in the party, and who has been and may come back.

use std::collections::VecDeque;
use std::net::SocketAddr;

use hindsight_data::{MAX_NAME_CHARS, clean_line};
use hindsight_netcode::RejoinToken;
use hindsight_netcode::party::LinkId;

use super::delivery::Delivery;
use crate::chat::ChatLimiter;
use crate::party::addresses::OwnAddresses;
use crate::party::messages::ToMember;
use crate::party::news::{Event, News};
use crate::party::state::rank;
use crate::party::{Member, MemberId, PARTY_SIZES, Standing};

/// How many of those who have gone are remembered.
const MAX_ABSENTEES: usize = 64;

/// All that the host keeps about one member.
pub(super) struct Entry {
    /// The part that everyone is told.
    pub(super) member: Member,
    /// The host's own player has none.
    pub(super) link: Option<LinkId>,
    /// Their seat, if they came through the room. It is kept even if their link moves off the server.
    pub(super) seat: Option<SocketAddr>,
    pub(super) token: RejoinToken,
    pub(super) addresses: OwnAddresses,
    /// The number of the first match that was theirs to see. Their report begins with it.
    pub(super) first_match: u32,
    /// Until they have the host's rules, the queue passes them over.
    pub(super) has_rules: bool,
    /// How many of their turns have failed, with others waiting, since they last finished a match.
    pub(super) failures: u32,
    pub(super) chat: ChatLimiter,
    pub(super) delivery: Delivery,
}

/// A member who has gone. One who left by choice has thrown their token away, and comes back as new.
pub(super) struct Absentee {
    token: RejoinToken,
    pub(super) member: Member,
    pub(super) first_match: u32,
    pub(super) was_removed: bool,
}

#[derive(Default)]
pub(super) struct Roster {
    /// In the order in which they came.
    pub(super) entries: Vec<Entry>,
    absentees: VecDeque<Absentee>,
    ids_given: u32,
}

impl Roster {
    pub(super) fn get(&self, id: MemberId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.member.id == id)
    }

    pub(super) fn get_mut(&mut self, id: MemberId) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.member.id == id)
    }

    pub(super) fn on_link(&self, link: LinkId) -> Option<MemberId> {
        self.entries.iter().find(|entry| entry.link == Some(link)).map(|entry| entry.member.id)
    }

    /// The member with this token. Nobody can take the host's place.
    pub(super) fn with_token(&mut self, token: RejoinToken) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.link.is_some() && entry.token == token)
    }

    pub(super) fn absentee(&self, token: RejoinToken) -> Option<&Absentee> {
        self.absentees.iter().find(|absentee| absentee.token == token)
    }

    /// A match that was decided counts against a loser who has just crashed, too.
    pub(super) fn standing_mut(&mut self, id: MemberId) -> Option<&mut Standing> {
        let members = self.entries.iter_mut().map(|it| (it.member.id, &mut it.member.standing));
        let absentees = self.absentees.iter_mut().map(|it| (it.member.id, &mut it.member.standing));
        members.chain(absentees).find_map(|(owner, standing)| (owner == id).then_some(standing))
    }

    /// Whether a member is here, and could play now.
    pub(super) fn can_play(&self, id: MemberId) -> bool {
        self.get(id).is_some_and(|Entry { member, has_rules, .. }| {
            *has_rules && !member.is_sitting_out && !member.is_silent
        })
    }

    /// The first is [`MemberId::HOST`].
    pub(super) fn new_id(&mut self) -> MemberId {
        self.ids_given += 1;
        MemberId(self.ids_given - 1)
    }

    /// `wanted`, with a number after it if it is empty or another member has it.
    pub(super) fn unique_name(&self, wanted: &str) -> String {
        let is_free = |name: &String| {
            let mut names = self.entries.iter().map(|entry| &entry.member.name);
            names.all(|taken| taken.to_lowercase() != name.to_lowercase())
        };
        let numbered = |number: u32| match clean_line(wanted, MAX_NAME_CHARS - " 8".len()) {
            stem if stem.is_empty() => format!("Player {number}"),
            _ if number == 1 => wanted.to_owned(),
            stem => format!("{stem} {number}"),
        };
        (1..).map(numbered).find(is_free).expect("only a few names are taken")
    }

    pub(super) fn add(&mut self, entry: Entry) {
        self.absentees.retain(|absentee| absentee.member.id != entry.member.id);
        self.entries.push(entry);
    }

    pub(super) fn remove(&mut self, id: MemberId, why: Event) -> Option<Entry> {
        let index = self.entries.iter().position(|entry| entry.member.id == id)?;
        let entry = self.entries.remove(index);
        if self.absentees.len() == MAX_ABSENTEES {
            // Someone who keeps joining and leaving must not push out those who matter.
            let matters = |it: &Absentee| it.was_removed || it.member.has_played();
            let least = self.absentees.iter().position(|absentee| !matters(absentee));
            self.absentees.remove(least.unwrap_or(0));
        }
        self.absentees.push_back(Absentee {
            token: entry.token,
            member: entry.member.clone(),
            first_match: entry.first_match,
            was_removed: why == Event::WasRemoved,
        });
        Some(entry)
    }

    /// The best of those who have played and gone.
    pub(super) fn departed(&self) -> Vec<Member> {
        let gone = self.absentees.iter().map(|absentee| &absentee.member);
        let ranked = rank(gone.filter(|member| member.has_played()));
        ranked.into_iter().take(usize::from(*PARTY_SIZES.end())).cloned().collect()
    }

    /// Tells everyone what has happened to a member who is here.
    pub(super) fn announce(&mut self, member: MemberId, event: Event) {
        let Some(entry) = self.get(member) else { return };
        let news = News { member, name: entry.member.name.clone(), event };
        log::info!("party: {}", news.sentence());
        for entry in &mut self.entries {
            entry.delivery.outbox.push_back(ToMember::News(news.clone()));
        }
    }
}
