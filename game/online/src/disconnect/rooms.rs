//! What a player or a spectator is told when a server, or a room on it, is the cause.

use hindsight_netcode::{Denial, PROTOCOL_VERSION, RoomCode, RoomExitReason};

use super::{DisconnectReason, EndKind};

impl DisconnectReason {
    pub(crate) fn room_exit(exit: RoomExitReason, server: &str, code: Option<RoomCode>) -> Self {
        match exit {
            RoomExitReason::NoAnswer => Self::new(
                EndKind::TimedOut,
                format!(
                    "No server answered at {server}; check the address, or try another server."
                ),
            ),
            RoomExitReason::Lost => Self::server_lost(),
            RoomExitReason::NoQuickMatch => Self::new(
                EndKind::Refused,
                format!(
                    "The server at {server} has no Quick match, so it needs to update; meet in a \
                     room, or use another server."
                ),
            ),
            RoomExitReason::Left => Self::left(),
            RoomExitReason::Denied(denial) => {
                Self::new(EndKind::Refused, describe_denial(denial, server, code))
            }
            _ => Self::new(
                EndKind::Failed,
                "The room has closed, because its host left or it stood idle; open or join another.",
            ),
        }
    }

    pub(crate) fn server_lost() -> Self {
        let sentence = "The server stopped answering; try again later, or use another server.";
        Self::new(EndKind::TimedOut, sentence)
    }
}

fn describe_denial(denial: Denial, server: &str, code: Option<RoomCode>) -> String {
    let code = code.map(|code| code.to_string()).unwrap_or_default();
    match denial {
        Denial::Version(theirs) => {
            let behind = if theirs > PROTOCOL_VERSION { "you need" } else { "it needs" };
            format!(
                "The server has another network protocol ({theirs}, yours {PROTOCOL_VERSION}), so \
                 {behind} to update."
            )
        }
        Denial::ServerFull => "The server is full; try again later, or use another server.".into(),
        Denial::TooManyRooms => "Your network has all the rooms that this server allows it; close \
                                 one, or use another server."
            .into(),
        Denial::TooFast => {
            "The server has had too many requests from your network; try again in a few seconds."
                .into()
        }
        Denial::CodeTaken => format!(
            "There is a room {code} already; choose another code, or let the server make one up."
        ),
        Denial::NoSuchRoom => format!(
            "There is no room {code} on {server}; check the code, and that the host is still \
             waiting."
        ),
        _ => format!("Room {code} is full; try again later."),
    }
}
