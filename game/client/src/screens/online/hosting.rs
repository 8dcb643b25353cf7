//! A host's wait for a guest: what to give a friend, and each way of being reached, with advice.

use std::time::Duration;

use hindsight_art::{Canvas, Color, vec2};
use hindsight_online::{AddressScope, JoinAddress, LookupStatus, Peer, RoomView};

use super::form;
use super::lobby::{spectators_row, toggle_spectators};
use crate::input::{Event, Nav};
use crate::screen::Go;
use crate::screens::Dialog;
use crate::shell::Shell;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, Did, Hint, Menu, Row, TextBox, backdrop};

/// Long enough for a friend to find the message with the address, and paste it.
const CALL_PATIENCE: Duration = Duration::from_secs(90);
const FAR_AWAY: &str = "Is your friend far away? Then try \"Open my port\", below.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    JoinAddress(usize),
    Announce,
    OpenPort,
    FindAddress,
    Friend,
    Code,
    Server,
    Spectators,
}

pub(super) struct Hosting {
    invitations: Vec<JoinAddress>,
    friend: TextBox,
    menu: Menu,
}

impl Hosting {
    /// `friend` is the address that was last called.
    pub(super) fn new(peer: &Peer, friend: &str) -> Hosting {
        let mut hosting = Hosting {
            invitations: peer.join_addresses(),
            friend: form::address_box(friend, "their internet address"),
            menu: form::menu_beside_card(if peer.room().is_some() { 330.0 } else { 196.0 }),
        };
        if peer.room().is_none() && *peer.internet_address() != LookupStatus::NotAsked {
            hosting.menu.select(hosting.invitations.len() + 2);
        }
        hosting
    }

    pub(super) fn name(peer: &Peer) -> String {
        match peer.room() {
            Some(room) => format!("Hosting room {}", room.code),
            None => format!("Hosting on port {}", peer.local_address().port()),
        }
    }

    fn rows(&self, peer: &Peer) -> Vec<Row<Id>> {
        let mut rows = peer.room().map_or_else(|| self.direct_rows(peer), room_rows);
        rows.push(spectators_row(Id::Spectators, peer));
        rows
    }

    fn direct_rows(&self, peer: &Peer) -> Vec<Row<Id>> {
        let invitations = self.invitations.iter().enumerate().map(|(index, it)| {
            let who = match it.reach {
                AddressScope::LocalNetwork => "A friend in the same home or office",
                AddressScope::PrivateNetwork => "A friend on the same VPN",
                AddressScope::ThisComputer => "A second game on this computer",
                _ => "Unless a firewall is in the way, a friend anywhere",
            };
            Row::remark(Id::JoinAddress(index), it.address.to_string(), it.reach.to_string())
                .help(format!("{who} can type this under \"Join a game\".\n\n{FAR_AWAY}"))
        });
        let calling = match peer.hole_punch_target() {
            Some(friend) => format!("Calling {friend}.\n\nNothing happens until your friend enters your address too. You have a minute and a half."),
            None => "Type the internet address that your friend's own Host screen shows, and confirm. They do the same with yours.\n\nBoth games then call each other, which gets through most routers.".into(),
        };
        let ways = [
            Row::switch(Id::Announce, "List on this network", peer.is_announced()).help(
                "Friends in the same home or office then find you with \"Search this network\", and type nothing.",
            ),
            errand_row(Id::OpenPort, ["OPEN MY PORT", "for a friend far away", "port open"], peer.opened_port(), [
                "Your router keeps out everyone whom you did not call first. This asks it to open one door, a \"port\", for this game alone and only while you host.\n\nTry this first for a friend who is far away.",
                "Your router lets players in. A friend anywhere can type this under \"Join a game\".",
            ]),
            errand_row(Id::FindAddress, ["SWAP ADDRESSES", "if the port will not open", "my internet address"], peer.internet_address(), [
                "If your port will not open: both of you choose \"Host a game\", and then this.\n\nIt asks a public server (STUN) what your internet address is, for you to send to each other.",
                "Send this to your friend, and type theirs in the row below.\n\nThey get theirs the same way: \"Host a game\", then \"Swap addresses\".",
            ]),
            Row::text(Id::Friend, "Friend", &self.friend).help(calling),
        ];
        invitations.chain(ways).collect()
    }

    fn chosen(&self, peer: &Peer) -> Option<Id> {
        self.menu.chosen(&self.rows(peer))
    }

    pub(super) fn is_typing(&self, peer: &Peer) -> bool {
        self.chosen(peer) == Some(Id::Friend)
    }

    /// What the chosen row has to give a friend.
    fn copyable(&self, peer: &Peer) -> Option<String> {
        Some(match self.chosen(peer)? {
            Id::JoinAddress(index) => self.invitations[index].address.to_string(),
            Id::OpenPort => peer.opened_port().address()?.to_string(),
            Id::FindAddress => peer.internet_address().address()?.to_string(),
            Id::Code => peer.room()?.code.to_string(),
            Id::Server => peer.room()?.server.to_string(),
            Id::Announce | Id::Friend | Id::Spectators => return None,
        })
    }

    pub(super) fn handle(&mut self, event: &Event, peer: &mut Peer, shell: &mut Shell) -> Go {
        let event = &form::tabbed(event);
        let did = self.menu.handle(event, &self.rows(peer), &mut shell.ui);
        if self.is_typing(peer) {
            let text = ("Your friend's address", &mut self.friend);
            if let Some(keys) = form::edit(text, self.menu.text_area(), event, shell) {
                return Go::push(keys);
            }
        }
        let mut outcome = Ok(());
        match (did, self.copyable(peer)) {
            (Some(Did::Back), _) => peer.leave(),
            (Some(Did::Press(_)), Some(text)) => {
                shell.ui.notices.tell(format!("Copied {text}"));
                shell.ui.copied = Some(text);
            }
            (Some(Did::Press(Id::OpenPort)), _) => peer.open_port(),
            (Some(Did::Press(Id::FindAddress)), _) => {
                outcome = peer.find_internet_address(&shell.settings.online.stun_servers)
            }
            (Some(Did::Press(Id::Friend)), _) => return self.call(&self.friend.text(), peer),
            (Some(Did::Step(Id::Announce, _)), _) => {
                outcome = peer.set_announced(!peer.is_announced())
            }
            (Some(Did::Step(Id::Spectators, _)), _) => toggle_spectators(peer, shell),
            _ => {}
        }
        outcome.map_or_else(
            |error| Go::push(Dialog::message("That did not work", error)),
            |()| Go::Stay,
        )
    }

    pub(super) fn call(&mut self, friend: &str, peer: &mut Peer) -> Go {
        self.friend.set(friend);
        let called = peer.hole_punch(friend, CALL_PATIENCE);
        called.map_or_else(|error| Go::push(Dialog::message("Cannot call", error)), |()| Go::Stay)
    }

    /// The caption and the colour of the chosen row's advice.
    fn mood(&self, peer: &Peer) -> (&'static str, Color) {
        let errand = match self.chosen(peer) {
            Some(Id::OpenPort) => peer.opened_port(),
            Some(Id::FindAddress) => peer.internet_address(),
            Some(Id::Friend) if peer.hole_punch_target().is_some() => return ("CALLING", GREEN),
            Some(Id::JoinAddress(_) | Id::Code | Id::Server) => {
                return ("GIVE THIS TO YOUR FRIEND", GOLD);
            }
            _ => &LookupStatus::NotAsked,
        };
        match errand {
            LookupStatus::NotAsked | LookupStatus::Working => ("WHAT THIS DOES", GOLD),
            LookupStatus::Found(_) => ("GIVE THIS TO YOUR FRIEND", GREEN),
            LookupStatus::Doubtful(..) => ("YOUR ROUTER IS STRICT", RED),
            LookupStatus::Failed(_) => ("THAT DID NOT WORK", RED),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, peer: &Peer, shell: &Shell) {
        let rows = self.rows(peer);
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, "Host", &super::lobby::company(peer).join("  ·  "));
        ui::page(canvas, |canvas| {
            let doing = if peer.hole_punch_target().is_some() {
                "CALLING YOUR FRIEND"
            } else {
                "WAITING FOR A CHALLENGER"
            };
            let width = canvas.text(doing, vec2(140.0, 146.0), DISPLAY.size(40.0));
            spinner(canvas, vec2(140.0 + width + 54.0, 148.0), shell.ui.time);
            if let Some(room) = peer.room() {
                let code = HEADING.size(92.0).spacing(0.1).fit(660.0);
                canvas.text(room.code.as_str(), vec2(140.0, 248.0), code);
            }
            self.menu.draw(canvas, &rows, &shell.ui);
            let (caption, color) = self.mood(peer);
            let advice = rows.get(self.menu.cursor()).map_or("", Row::sentence);
            form::draw_card(canvas, caption, advice, color);
        });
    }

    pub(super) fn hints(&self, peer: &Peer, shell: &Shell) -> Vec<Hint> {
        let action = match (self.copyable(peer), self.is_typing(peer)) {
            (Some(_), _) => "Copy",
            (_, true) => "Call",
            _ => "Choose",
        };
        let hints = [
            shell.pair_hint([Nav::Up, Nav::Down], "Move"),
            shell.hint(Nav::Confirm, action),
            shell.hint(Nav::Back, "Stop hosting"),
        ];
        hints.into_iter().chain(form::paste_hint(shell).filter(|_| self.is_typing(peer))).collect()
    }
}

fn room_rows(room: RoomView) -> Vec<Row<Id>> {
    let advice = "Your friend chooses \"Meet on a server\", types the server's address and the room's code, and then \"Join the room\".";
    vec![
        Row::remark(Id::Code, room.code.as_str(), "the room's code").help(advice),
        Row::remark(Id::Server, room.server.to_string(), "the server").help(advice),
    ]
}

/// A button that turns into the address that it finds. Its remarks and its advice are for before
/// and after.
fn errand_row(
    id: Id,
    [label, when, found]: [&str; 3],
    errand: &LookupStatus,
    [before, after]: [&str; 2],
) -> Row<Id> {
    match errand {
        LookupStatus::NotAsked => Row::remark(id, label, when).help(before),
        LookupStatus::Working => Row::remark(id, label, "asking…").help(before),
        LookupStatus::Found(address) => Row::remark(id, address.to_string(), found).help(after),
        LookupStatus::Doubtful(address, why) => {
            Row::remark(id, address.to_string(), "unlikely to work")
                .help(format!("{why}\n\nGo back, and choose \"Meet on a server\"."))
        }
        LookupStatus::Failed(why) => Row::remark(id, label, "did not work").help(why),
    }
}
