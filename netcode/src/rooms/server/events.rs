//! What a server reports to the program that runs it.

use std::collections::VecDeque;

use crate::{RoomCode, Ruling};

/// Events that are never taken must not use up the server's memory.
const MAX_EVENTS: usize = 1024;

/// Something that a server's operator may want to log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// A room was opened.
    Opened(RoomCode),
    /// A room was closed.
    Closed(RoomCode, RoomCloseReason),
    /// The referee has ruled on a match.
    Ruled {
        /// The room in which it was played.
        code: RoomCode,
        /// The host's description of the match, which may be any bytes.
        header: Vec<u8>,
        /// What the referee found.
        ruling: Ruling,
    },
}

/// Why a room was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomCloseReason {
    /// Its host said goodbye.
    HostLeft,
    /// Its host timed out, or its address was taken by another member.
    HostVanished,
    /// It had no opponent for [`Limits::idle`](super::Limits::idle).
    Idle,
}

/// Events that have not been taken. When it is full, new ones are lost.
#[derive(Default)]
pub(super) struct EventQueue(VecDeque<ServerEvent>);

impl EventQueue {
    pub(super) fn push(&mut self, event: ServerEvent) {
        if self.0.len() < MAX_EVENTS {
            self.0.push_back(event);
        }
    }

    pub(super) fn pop(&mut self) -> Option<ServerEvent> {
        self.0.pop_front()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
