//! What a host sees while waiting for a guest: the addresses to give a friend, and the ways through
//! a router, each with advice.

use std::time::Duration;

use hindsight_art::{Canvas, Color, vec2};
use hindsight_online::{
    AddressScope, Destination, Host, JoinAddress, LookupStatus, OnlineError, RoomView,
};

use super::form;
use super::lobby::{spectators_row, toggle_spectators};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::Transition;
use crate::screens::Dialog;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, Row, TextBox, backdrop};

/// How long hole punching is tried: long enough for a friend to find the message with the address,
/// and paste it.
const HOLE_PUNCH_TIMEOUT: Duration = Duration::from_secs(90);
const FAR_AWAY: &str = "Is your friend far away? Then try \"Open my port\", below.";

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
    found_help: "Your router lets players in. A friend anywhere can type this under \"Join a game\".",
};

const FIND_ADDRESS: LookupText = LookupText {
    label: "SWAP ADDRESSES",
    remark: "if the port will not open",
    help: "If your port will not open: both of you choose \"Host a game\", and then this.\n\nIt asks a public server (STUN) what your internet address is, for you to send to each other.",
    found_remark: "my internet address",
    found_help: "Send this to your friend, and type theirs in the row below.\n\nThey get theirs the same way: \"Host a game\", then \"Swap addresses\".",
};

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

pub(super) struct HostingView {
    addresses: Vec<JoinAddress>,
    friend: TextBox,
    menu: Menu,
}

/// What one frame shows, copied so that the host need not stay locked while it is drawn.
pub(super) struct HostingSnapshot {
    rows: Vec<Row<Id>>,
    subtitle: String,
    is_calling: bool,
    room_code: Option<String>,
    advice_heading: (&'static str, Color),
}

impl HostingView {
    /// `friend` is the last address that hole punching was tried with, if any.
    pub(super) fn new(host: &impl Host, friend: &str) -> HostingView {
        let mut hosting = HostingView {
            addresses: host.join_addresses(),
            friend: form::address_box(friend, "their internet address"),
            menu: form::menu_beside_card(if host.room().is_some() { 330.0 } else { 196.0 }),
        };
        // A host who was swapping addresses goes back to that row.
        let was_swapping = *host.internet_address() != LookupStatus::NotAsked;
        if was_swapping
            && let Some(index) =
                hosting.rows(host).iter().position(|row| row.id() == Id::FindAddress)
        {
            hosting.menu.select(index);
        }
        hosting
    }

    pub(super) fn name(host: &impl Host) -> String {
        match host.room() {
            Some(room) => format!("Hosting room {}", room.code),
            None => format!("Hosting on port {}", host.local_address().port()),
        }
    }

    fn rows(&self, host: &impl Host) -> Vec<Row<Id>> {
        let mut rows = host.room().map_or_else(|| self.direct_rows(host), room_rows);
        rows.push(spectators_row(Id::Spectators, host));
        rows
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
                .help(format!("{who} can type this under \"Join a game\".\n\n{FAR_AWAY}"))
        });
        let calling = match callee(host) {
            Some(friend) => format!("Calling {friend}.\n\nNothing happens until your friend enters your address too. You have a minute and a half."),
            None => "Type the internet address that your friend's own Host screen shows, and confirm. They do the same with yours.\n\nBoth games then call each other, which gets through most routers.".into(),
        };
        let ways = [
            Row::switch(Id::Announce, "List on this network", host.is_announced()).help(
                "Friends in the same home or office then find you with \"Search this network\", and type nothing.",
            ),
            lookup_row(Id::OpenPort, &OPEN_PORT, host.opened_port()),
            lookup_row(Id::FindAddress, &FIND_ADDRESS, host.internet_address()),
        ];
        let friend =
            host.as_peer().map(|_| Row::text(Id::Friend, "Friend", &self.friend).help(calling));
        addresses.chain(ways).chain(friend).collect()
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
            Id::Announce | Id::Friend | Id::Spectators => return None,
        })
    }

    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        host: &mut impl Host,
        context: &mut Context,
    ) -> Transition {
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
            (Some(MenuAction::Back), _) => host.leave(),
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
            is_calling: callee(host).is_some(),
            room_code: host.room().map(|room| room.code.to_string()),
            advice_heading: self.advice_heading(host),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shown: &HostingSnapshot, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Host", &shown.subtitle);
        ui::page(canvas, |canvas| {
            let doing =
                if shown.is_calling { "CALLING YOUR FRIEND" } else { "WAITING FOR A CHALLENGER" };
            let width = canvas.text(doing, vec2(140.0, 146.0), DISPLAY.size(40.0));
            spinner(canvas, vec2(140.0 + width + 54.0, 148.0), context.ui.time);
            if let Some(code) = &shown.room_code {
                // In the display face, some letters and digits are too alike to copy.
                let style = STRONG.size(92.0).outline(3.5, INK).spacing(0.1).fit(660.0);
                canvas.text(code, vec2(140.0, 248.0), style);
            }
            self.menu.draw(canvas, &shown.rows, &context.ui);
            let (caption, color) = shown.advice_heading;
            let advice = shown.rows.get(self.menu.cursor()).map_or("", Row::help_text);
            form::draw_card(canvas, caption, advice, color);
        });
    }

    pub(super) fn hints(&self, host: &impl Host, context: &Context) -> Vec<Hint> {
        let action = if self.copyable(host).is_some() {
            "Copy"
        } else if self.is_typing(host) {
            "Call"
        } else {
            "Choose"
        };
        let mut hints = vec![
            context.move_hint(),
            context.hint(Nav::Confirm, action),
            context.hint(Nav::Back, "Stop hosting"),
        ];
        if self.is_typing(host) {
            hints.extend(form::paste_hint(context));
        }
        hints
    }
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
    let advice = "Your friend chooses \"Meet on a server\", types the server's address and the room's code, and then \"Join the room\".";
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
