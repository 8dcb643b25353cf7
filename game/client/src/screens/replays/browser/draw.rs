//! Draws the browser: the search box, the list with its stars, and the buttons.

use hindsight_art::{Canvas, vec2};

use super::commands::{Command, SEARCH_BOX};
use super::{Focus, ReplayBrowserScreen, details};
use crate::context::Context;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, PAGE, backdrop};

/// A star is this far left of its row.
const STAR_OFFSET: f32 = 26.0;

impl ReplayBrowserScreen {
    pub(super) fn draw_page(&self, canvas: &mut Canvas, context: &Context) {
        let total = self.catalog.listings().len();
        let place = match self.rows.len() {
            0 => String::new(),
            found if found == total => format!("{} of {total}", self.menu.cursor() + 1),
            found => format!("{} of {found} found, among {total}", self.menu.cursor() + 1),
        };
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Replays", &place);
        ui::page(canvas, |canvas| {
            if self.reading.is_some() {
                return spinner(canvas, PAGE.center(), context.ui.time);
            }
            self.draw_list(canvas, context);
            ui::slide(canvas, context.ui.entrance(2), 120.0, |canvas| {
                match self.chosen() {
                    Some(listing) => details::draw(canvas, listing, context),
                    None => self.draw_no_rows(canvas, context),
                }
                if total > 0 {
                    self.draw_commands(canvas, context);
                }
            });
        });
    }

    fn label(&self, command: Command) -> &'static str {
        match command {
            Command::Search => "Search",
            Command::StarredOnly if self.is_starred_only => "Starred only: on",
            Command::StarredOnly => "Starred only: off",
            Command::Watch => "Watch",
            Command::Review => "Review",
            Command::Star if self.chosen().is_some_and(|listing| listing.is_starred) => "Unstar",
            Command::Star => "Star",
            Command::Rename => "Rename",
            Command::CopyPath => "Copy its path",
            Command::Delete => "Delete",
        }
    }

    fn draw_commands(&self, canvas: &mut Canvas, context: &Context) {
        for &command in self.offered() {
            let has_focus = self.focus == Focus::Button(command);
            if command == Command::Search {
                let is_typing = self.focus == Focus::Typing;
                self.query.draw(canvas, SEARCH_BOX, has_focus || is_typing, &context.ui);
                if self.query.text().is_empty() {
                    command.draw_shortcut(canvas, context);
                }
            } else {
                command.draw(canvas, self.label(command), has_focus, context);
            }
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, context: &Context) {
        let is_on_button = matches!(self.focus, Focus::Button(_));
        canvas.faded(if is_on_button { 0.7 } else { 1.0 }, |canvas| {
            self.menu.draw(canvas, &self.rows, &context.ui)
        });
        for (row, area) in self.menu.rows_in_sight(&self.rows) {
            if self.catalog.listings()[row.id()].is_starred {
                details::draw_star(canvas, vec2(area.x - STAR_OFFSET, area.center().y));
            }
        }
    }

    fn draw_no_rows(&self, canvas: &mut Canvas, context: &Context) {
        let (title, text) = if self.catalog.listings().is_empty() {
            ("NOTHING HERE YET", "Every match that you play is recorded, and shows up here.")
        } else if self.query.text().is_empty() {
            ("NO STARS YET", "Star the replays that you want to find again.")
        } else {
            ("NOTHING FOUND", "No replay has all of those words.")
        };
        context.draw_favourite_fighter(canvas, vec2(1010.0, 650.0), 440.0);
        canvas.text(title, vec2(120.0, 300.0), DISPLAY);
        canvas.text(text, vec2(120.0, 364.0), LABEL);
    }
}
