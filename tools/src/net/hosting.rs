//! What a host prints about the ways to reach it.

use hindsight_online::{Host, Invite, InviteReach, LookupStatus};

use super::{print_message, print_result};

/// Prints a host's address, which scripts wait for, and the addresses to give a friend.
pub fn announce(host: &impl Host) {
    print_result(format_args!("listening on {}", host.local_address()));
    if host.server().is_some() {
        return;
    }
    for offered in host.join_addresses() {
        print_message(format_args!("{}: hindsight join {}", offered.reach, offered.address));
    }
}

/// Prints the line that a script takes the invite from.
pub fn print_invite(invite: &Invite) {
    print_result(format_args!("invite {invite}"));
}

/// Prints each way to reach a host once, as it becomes known.
#[derive(Default)]
pub(super) struct HostPrinter {
    has_room: bool,
    opened_port: LookupStatus,
    internet_address: LookupStatus,
    /// It has been printed, or is not wanted.
    pub(super) is_invite_done: bool,
}

impl HostPrinter {
    pub(super) fn print_changes(&mut self, host: &impl Host) {
        self.print_room(host);
        print_lookup("port open at", host.opened_port(), &mut self.opened_port);
        print_lookup("internet address", host.internet_address(), &mut self.internet_address);
        self.print_invite(host);
    }

    /// Scripts take the first invite, so there is none until it has all that was asked for.
    fn print_invite(&mut self, host: &impl Host) {
        if self.is_invite_done || !host.is_invite_ready() || host.disconnect_reason().is_some() {
            return;
        }
        self.is_invite_done = true;
        let invite = host.invite();
        print_invite(&invite);
        let reach = host.invite_reach(&invite);
        let advice = match reach {
            InviteReach::Anywhere | InviteReach::ThisComputer => "",
            _ if host.server().is_some() => " A server on the internet would reach everyone.",
            _ if *host.opened_port() != LookupStatus::NotAsked => {
                " To reach further, add --server."
            }
            _ => " To reach further, add --upnp or --server.",
        };
        print_message(format_args!("The invite works {reach}.{advice}"));
    }

    fn print_room(&mut self, host: &impl Host) {
        if !self.has_room
            && let Some(room) = host.room()
        {
            self.has_room = true;
            print_result(format_args!("room {}", room.code));
            print_message(format_args!(
                "through the server: hindsight join --server {} --room {}",
                room.server, room.code
            ));
        }
    }
}

fn print_lookup(label: &str, status: &LookupStatus, printed: &mut LookupStatus) {
    if status == printed {
        return;
    }
    *printed = status.clone();
    if let Some(address) = status.address() {
        print_result(format_args!("{label} {address}"));
    }
    if let Some(problem) = status.problem() {
        print_message(problem);
    }
}
