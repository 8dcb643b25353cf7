//! What a host sees while waiting for a guest: the invite to give a friend, and the ways to make it
//! reach further, each with advice.

use std::time::Duration;

use hindsight_art::{Canvas, Color, Rect, vec2};
use hindsight_online::{
    AddressScope, Destination, Host, InviteReach, JoinAddress, LookupStatus, OnlineError, RoomView,
};

use super::form;
use super::invite_panel::InvitePanel;
use super::lobby::{spectators_row, toggle_spectators};
use crate::context::Context;
use crate::input::{Key, Nav, UiEvent};
use crate::screen::Transition;
use crate::screens::Dialog;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, Row, TextBox, backdrop};

/// How long hole punching is tried: long enough for a friend to find the message with the address,
/// and paste it.
const HOLE_PUNCH_TIMEOUT: Duration = Duration::from_secs(90);
const INVITE: Rect = Rect::new(128.0, 190.0, 684.0, 150.0);
const MENU_TOP: f32 = 356.0;

/// The words of a button that looks up an address, and then shows it.
struct LookupText {
    label: &'static str,
    /// The remark and the help until an address is found.
    remark: &'static str,
    help: &'static str,
    /// The remark and the help afterwards.
    found_remark: &'static str,
    found_help: &'static str,
}

const OPEN_PORT: LookupText = LookupText {
    label: "OPEN MY PORT",
    remark: "for a friend far away",
    help: "Your router keeps out everyone whom you did not call first. This asks it to open one door, a \"port\", for this game alone and only while you host.\n\nTry this first for a friend who is far away.",
    found_remark: "port open",
    found_help: "Your router lets players in. The invite has this address now, so copy it again.",
};

const FIND_ADDRESS: LookupText = LookupText {
    label: "SWAP ADDRESSES",
    remark: "if the port will not open",
    help: "If your port will not open: both of you choose this.\n\nIt asks a public server (STUN) what your internet address is, for you to send to each other.",
    found_remark: "my internet address",
    found_help: "Send this to your friend, and type theirs in the row below.\n\nThey get theirs the same way, under \"Swap addresses\" in the Online menu.",
};

/// A party cannot swap addresses, but its invite can have one.
const FIND_PARTY_ADDRESS: LookupText = LookupText {
    label: "FIND MY ADDRESS",
    remark: "if I forwarded the port myself",
    help: "If you have forwarded this game's port in your router by hand: this asks a public server (STUN) what your internet address is, and puts it in the invite.\n\nIf no port will open, two players can choose \"Swap addresses\" in the Online menu.",
    found_remark: "my internet address",
    found_help: "The invite has this address now, so copy it again. It works only if your router forwards the port.",
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Invite,
    JoinAddress(usize),
    Announce,
    OpenPort,
    FindAddress,
    Friend,
    Code,
    Server,
    Spectators,
}

pub(super) struct HostingView {
    invite: Box<InvitePanel>,
    addresses: Vec<JoinAddress>,
    friend: TextBox,
    menu: Menu,
}

/// What one frame shows, copied so that the host need not stay locked while it is drawn.
pub(super) struct HostingSnapshot {
    rows: Vec<Row<Id>>,
    subtitle: String,
    title: &'static str,
    is_waiting: bool,
    advice_heading: (&'static str, Color),
}

impl HostingView {
    /// `friend` is the last address that hole punching was tried with, if any.
    pub(super) fn new(host: &impl Host, friend: &str) -> HostingView {
        let mut hosting = HostingView {
            invite: Box::new(InvitePanel::new(host)),
            addresses: host.join_addresses(),
            friend: form::address_box(friend, "their internet address"),
            menu: form::menu_beside_card(MENU_TOP),
        };
        // A host who was swapping addresses goes back to that row.
        if !is_party(host) && *host.internet_address() != LookupStatus::NotAsked {
            hosting.select(Id::FindAddress, host);
        }
        hosting
    }

    /// Starts with the cursor on the row for swapping addresses.
    pub(super) fn swapping(host: &impl Host) -> HostingView {
        let mut hosting = HostingView::new(host, "");
        hosting.select(Id::FindAddress, host);
        hosting
    }

    fn select(&mut self, id: Id, host: &impl Host) {
        if let Some(index) = self.rows(host).iter().position(|row| row.id() == id) {
            self.menu.select(index);
        }
    }

    /// Call it on each frame.
    pub(super) fn update(&mut self, host: &impl Host, context: &mut Context) {
        self.invite.refresh(host, context);
    }

    pub(super) fn name(host: &impl Host) -> String {
        match host.room() {
            Some(room) => format!("Hosting room {}", room.code),
            None => format!("Hosting on port {}", host.local_address().port()),
        }
    }

    fn rows(&self, host: &impl Host) -> Vec<Row<Id>> {
        let how = "Send it in any chat. Your friend pastes it under \"Join a game\".";
        let advice = format!("{how}\n\n{}", self.reach_advice(host));
        let mut rows = vec![Row::button(Id::Invite, "COPY THE INVITE").help(advice)];
        rows.extend(host.room().map_or_else(|| self.direct_rows(host), room_rows));
        rows.push(spectators_row(Id::Spectators, host));
        rows
    }

    /// Who can use the invite, and what would make it reach further.
    fn reach_advice(&self, host: &impl Host) -> String {
        let who = match self.invite.reach() {
            InviteReach::Anywhere => return "It works for a friend anywhere.".into(),
            InviteReach::ThisComputer if host.room().is_none() => {
                return "For now it works only on this computer, because the game is on no network.".into();
            }
            InviteReach::MaybeAnywhere => {
                "It has an internet address, but routers and firewalls often block those. To be sure,"
            }
            _ => "It does not work from far away. For that,",
        };
        let remedy = if host.room().is_some() {
            "host on a server that is on the internet"
        } else if host.opened_port().problem().is_some() {
            "host under \"Meet on a server\""
        } else {
            "choose \"Open my port\" and copy it again, or host under \"Meet on a server\""
        };
        format!("{who} {remedy}.")
    }

    fn direct_rows(&self, host: &impl Host) -> Vec<Row<Id>> {
        let addresses = self.addresses.iter().enumerate().map(|(index, join)| {
            let who = match join.reach {
                AddressScope::LocalNetwork => "A friend in the same home or office",
                AddressScope::PrivateNetwork => "A friend on the same VPN",
                AddressScope::ThisComputer => "A second game on this computer",
                _ => "Unless a firewall is in the way, a friend anywhere",
            };
            Row::remark(Id::JoinAddress(index), join.address.to_string(), join.reach.to_string())
                .help(format!("{who} can type this under \"Join a game\", in place of the invite."))
        });
        let calling = match callee(host) {
            Some(friend) => format!("Calling {friend}.\n\nNothing happens until your friend enters your address too. You have a minute and a half."),
            None => "Type the internet address that your friend's own Host screen shows, and confirm. They do the same with yours.\n\nBoth games then call each other, which gets through most routers.".into(),
        };
        let mut rows = vec![
            lookup_row(Id::OpenPort, &OPEN_PORT, host.opened_port()),
            Row::switch(Id::Announce, "List on this network", host.is_announced()).help(
                "Friends in the same home or office then find you with \"Search this network\", and type nothing.",
            ),
        ];
        rows.extend(addresses);
        if is_party(host) {
            rows.push(lookup_row(Id::FindAddress, &FIND_PARTY_ADDRESS, host.internet_address()));
        } else {
            rows.push(lookup_row(Id::FindAddress, &FIND_ADDRESS, host.internet_address()));
            rows.push(Row::text(Id::Friend, "Friend", &self.friend).help(calling));
        }
        rows
    }

    fn chosen(&self, host: &impl Host) -> Option<Id> {
        self.menu.chosen(&self.rows(host))
    }

    pub(super) fn is_typing(&self, host: &impl Host) -> bool {
        self.chosen(host) == Some(Id::Friend)
    }

    /// The address or code that the chosen row shows, if it shows one.
    fn copyable(&self, host: &impl Host) -> Option<String> {
        Some(match self.chosen(host)? {
            Id::JoinAddress(index) => self.addresses[index].address.to_string(),
            Id::OpenPort => host.opened_port().address()?.to_string(),
            Id::FindAddress => host.internet_address().address()?.to_string(),
            Id::Code => host.room()?.code.to_string(),
            Id::Server => host.room()?.server.to_string(),
            Id::Invite | Id::Announce | Id::Friend | Id::Spectators => return None,
        })
    }

    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        host: &mut impl Host,
        context: &mut Context,
    ) -> Transition {
        let asks_for_invite = match *event {
            UiEvent::Key(Key::C, modifiers) => modifiers.command && !self.is_typing(host),
            UiEvent::Click(at) => INVITE.contains(at),
            _ => false,
        };
        if asks_for_invite {
            self.invite.copy(&mut context.ui);
        }
        let event = &form::tab_as_down(event);
        let action = self.menu.handle(event, &self.rows(host), &mut context.ui);
        if self.is_typing(host) {
            let text = ("Your friend's address", &mut self.friend);
            if let Some(keys) = form::edit(text, self.menu.text_area(), event, context) {
                return Transition::push(keys);
            }
        }
        let mut outcome = Ok(());
        match (action, self.copyable(host)) {
            (Some(MenuAction::Back), _) if is_party(host) => return Transition::POP,
            (Some(MenuAction::Back), _) => host.leave(),
            (Some(MenuAction::Press(Id::Invite)), _) => self.invite.copy(&mut context.ui),
            (Some(MenuAction::Press(_)), Some(text)) => {
                context.ui.copy(text);
            }
            (Some(MenuAction::Press(Id::OpenPort)), _) => host.open_port(),
            (Some(MenuAction::Press(Id::FindAddress)), _) => {
                outcome = host.find_internet_address(&context.settings.online.stun_servers)
            }
            (Some(MenuAction::Press(Id::Friend)), _) => {
                return self.hole_punch(&self.friend.text(), host);
            }
            (Some(MenuAction::Step(Id::Announce, _)), _) => {
                outcome = host.set_announced(!host.is_announced())
            }
            (Some(MenuAction::Step(Id::Spectators, _)), _) => toggle_spectators(host, context),
            _ => {}
        }
        stay_unless_failed(outcome, "That did not work")
    }

    pub(super) fn hole_punch(&mut self, friend: &str, host: &mut impl Host) -> Transition {
        self.friend.set(friend);
        let Some(peer) = host.as_peer_mut() else { return Transition::Stay };
        stay_unless_failed(peer.hole_punch(friend, HOLE_PUNCH_TIMEOUT), "Cannot call")
    }

    /// The caption and the colour of the chosen row's advice.
    fn advice_heading(&self, host: &impl Host) -> (&'static str, Color) {
        let lookup = match self.chosen(host) {
            Some(Id::Invite) => return ("SEND IT TO A FRIEND", self.invite.color()),
            Some(Id::OpenPort) => host.opened_port(),
            Some(Id::FindAddress) => host.internet_address(),
            Some(Id::Friend) if callee(host).is_some() => return ("CALLING", GREEN),
            Some(Id::JoinAddress(_) | Id::Code | Id::Server) => {
                return ("GIVE THIS TO YOUR FRIEND", GOLD);
            }
            _ => &LookupStatus::NotAsked,
        };
        match lookup {
            LookupStatus::NotAsked | LookupStatus::Working => ("WHAT THIS DOES", GOLD),
            LookupStatus::Found(_) => ("GIVE THIS TO YOUR FRIEND", GREEN),
            LookupStatus::Doubtful(..) => ("YOUR ROUTER IS STRICT", RED),
            LookupStatus::Failed(_) => ("THAT DID NOT WORK", RED),
        }
    }

    pub(super) fn snapshot(&self, host: &impl Host) -> HostingSnapshot {
        HostingSnapshot {
            rows: self.rows(host),
            subtitle: super::lobby::room_labels(host).join("  ·  "),
            title: match (callee(host), is_party(host)) {
                (Some(_), _) => "CALLING YOUR FRIEND",
                (None, false) => "WAITING FOR A CHALLENGER",
                (None, true) => "INVITE YOUR FRIENDS",
            },
            is_waiting: !is_party(host),
            advice_heading: self.advice_heading(host),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shown: &HostingSnapshot, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Host", &shown.subtitle);
        ui::page(canvas, |canvas| {
            let width = canvas.text(shown.title, vec2(140.0, 146.0), DISPLAY.size(40.0));
            if shown.is_waiting {
                spinner(canvas, vec2(140.0 + width + 54.0, 148.0), context.ui.time);
            }
            self.invite.draw(canvas, INVITE);
            self.menu.draw(canvas, &shown.rows, &context.ui);
            let (caption, color) = shown.advice_heading;
            let advice = shown.rows.get(self.menu.cursor()).map_or("", Row::help_text);
            form::draw_card(canvas, caption, advice, color);
        });
    }

    pub(super) fn hints(&self, host: &impl Host, context: &Context) -> Vec<Hint> {
        let action = if self.chosen(host) == Some(Id::Invite) || self.copyable(host).is_some() {
            "Copy"
        } else if self.is_typing(host) {
            "Call"
        } else {
            "Choose"
        };
        let mut hints = vec![
            context.move_hint(),
            context.hint(Nav::Confirm, action),
            context.hint(Nav::Back, if is_party(host) { "Back" } else { "Stop hosting" }),
        ];
        if self.is_typing(host) {
            hints.extend(form::paste_hint(context));
        }
        hints
    }
}

/// A party has a screen of its own, and shows this one only on request.
fn is_party(host: &impl Host) -> bool {
    host.as_peer().is_none()
}

/// The friend whom the host is calling, to punch a hole.
fn callee(host: &impl Host) -> Option<&Destination> {
    host.as_peer()?.hole_punch_target()
}

fn stay_unless_failed(outcome: Result<(), OnlineError>, title: &str) -> Transition {
    match outcome {
        Ok(()) => Transition::Stay,
        Err(error) => Transition::push(Dialog::message(title, error)),
    }
}

fn room_rows(room: RoomView) -> Vec<Row<Id>> {
    let advice = "In place of the invite, a friend can use this: they choose \"Meet on a server\", type the server's address and the room's code, and choose \"Join the room\".";
    vec![
        Row::remark(Id::Code, room.code.as_str(), "the room's code").help(advice),
        Row::remark(Id::Server, room.server.to_string(), "the server").help(advice),
    ]
}

/// A button that turns into the address that it finds.
fn lookup_row(id: Id, text: &LookupText, status: &LookupStatus) -> Row<Id> {
    match status {
        LookupStatus::NotAsked => Row::remark(id, text.label, text.remark).help(text.help),
        LookupStatus::Working => Row::remark(id, text.label, "asking…").help(text.help),
        LookupStatus::Found(address) => {
            Row::remark(id, address.to_string(), text.found_remark).help(text.found_help)
        }
        LookupStatus::Doubtful(address, why) => {
            Row::remark(id, address.to_string(), "unlikely to work")
                .help(format!("{why}\n\nGo back, and choose \"Meet on a server\"."))
        }
        LookupStatus::Failed(why) => Row::remark(id, text.label, "did not work").help(why),
    }
}
