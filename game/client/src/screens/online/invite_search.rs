//! The wait while an invite's ways are tried. It gives way to the connection's own screen.

use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_online::{Invite, InviteSearch};

use super::form::JoinRole;
use super::waiting::draw_wait;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::ui::Hint;

const TITLE: &str = "Finding the host";

pub(super) struct InviteSearchScreen {
    search: InviteSearch,
    began: Instant,
    ways: String,
    role: JoinRole,
    password: String,
}

impl InviteSearchScreen {
    /// Starts the search and opens its screen. If it cannot start, a dialog says why.
    pub(super) fn open(
        invite: Invite,
        role: JoinRole,
        password: &str,
        context: &Context,
    ) -> Transition {
        let ways = format!("Trying {}", invite.describe_ways());
        match InviteSearch::start(invite, &context.peer_settings(password)) {
            Ok(search) => {
                let password = password.to_owned();
                Transition::push(InviteSearchScreen {
                    search,
                    began: context.now,
                    ways,
                    role,
                    password,
                })
            }
            Err(error) => Transition::push(Dialog::message(role.failure_title(), error)),
        }
    }
}

impl Screen for InviteSearchScreen {
    fn name(&self) -> String {
        TITLE.into()
    }

    fn handle(&mut self, event: &UiEvent, _context: &mut Context) -> Transition {
        if matches!(event, UiEvent::Nav(Nav::Back, _)) { Transition::POP } else { Transition::Stay }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match self.search.update(context.now.saturating_duration_since(self.began)) {
            None => Transition::Stay,
            Some(Ok(destination)) => {
                self.role.connect(Ok(destination), &self.password, context, Transition::Replace)
            }
            Some(Err(reason)) => {
                Transition::replace(Dialog::message(self.role.failure_title(), reason.sentence))
            }
        }
    }

    /// Only the dialog of a connection that could not start is ever over this screen.
    fn resume(&mut self, _answer: Answer, _context: &mut Context) -> Transition {
        Transition::POP
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        draw_wait(canvas, TITLE, &self.ways, context);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![context.hint(Nav::Back, "Cancel")]
    }
}
