//! The whole party on one page: the menu, who plays now, the standings, the invite and the chat.

use hindsight_art::{Align, Canvas, MenuAnimation, Paint, Rect, vec2};
use hindsight_online::Party;
use hindsight_sim::Side;

use super::super::lobby::room_labels;
use super::super::party_rules;
use super::members::Table;
use super::menu::{self, Id};
use super::set_card;
use super::views::PartyViews;
use crate::assets::MenuFighter;
use crate::context::Context;
use crate::ui::shapes::panel;
use crate::ui::theme::*;
use crate::ui::{self, Row, backdrop};

const SET: Rect = Rect::new(366.0, 108.0, 554.0, 128.0);
const TABLE: Rect = Rect::new(366.0, 250.0, 554.0, 418.0);
/// It has the live match, the invite or the member's fighter.
const CORNER: Rect = Rect::new(936.0, 108.0, 320.0, 180.0);
const CHAT: Rect = Rect::new(936.0, 326.0, 320.0, 342.0);

/// What one frame shows, copied so that the party need not stay locked while it is drawn.
pub(super) struct Overview {
    rows: Vec<Row<Id>>,
    room_labels: Vec<String>,
    /// The index in the roster of the fighter for the member's next turn, and its colours.
    fighter: usize,
    palette: u8,
}

impl Overview {
    pub(super) fn of(party: &Party, views: &PartyViews, context: &Context) -> Overview {
        let own = party.peer().and_then(|peer| peer.player(peer.side()));
        let chosen = own.and_then(|own| context.assets.roster_index(own.fighter));
        Overview {
            rows: views.menu_rows(party, context),
            room_labels: room_labels(party),
            fighter: chosen.unwrap_or_else(|| menu::fighter_index(party, context)),
            palette: own.map_or(party.preferences().palette, |own| own.palette),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, views: &mut PartyViews, context: &Context) {
        let Some(state) = &views.state else { return };
        let ui = &context.ui;
        let options = state.options;
        let rounds = if options.rounds == 1 { "round" } else { "rounds" };
        let mut labels = vec![
            party_rules::summary(state.rules),
            format!("{} {rounds} to win, {} s", options.rounds, options.round_seconds),
        ];
        labels.extend(state.rules.blind_pick.then(|| "blind pick".into()));
        labels.extend_from_slice(&self.room_labels);
        backdrop::sky(canvas, ui);
        // The sun would glare through the gaps between the panels.
        canvas.tile(canvas.bounds(), NIGHT.fade(0.75));
        backdrop::heading(canvas, ui, "Party", &labels.join("  ·  "));
        ui::page(canvas, |canvas| {
            views.menu.draw(canvas, &self.rows, ui);
            set_card::draw(canvas, state, views.me, SET, ui);
            Table { state, me: views.me, is_final: false }.draw(canvas, TABLE, ui);
            canvas.text("CHAT", vec2(CHAT.x + 10.0, CHAT.y - 15.0), CAPTION);
            match (views.live_match(), &views.invite) {
                _ if views.menu.is_on_fighter() => self.draw_fighter(canvas, context),
                (Some(presenter), _) => {
                    canvas.border(CORNER.inset(-2.0), 0.0, 2.0, EDGE);
                    canvas.viewport(CORNER, |canvas| presenter.draw(canvas, context));
                }
                (None, Some(invite)) => invite.draw(canvas, CORNER),
                (None, None) => self.draw_fighter(canvas, context),
            }
        });
        views.chat.draw(canvas, CHAT, context);
    }

    fn draw_fighter(&self, canvas: &mut Canvas, context: &Context) {
        let fighter = &context.assets.roster()[self.fighter];
        panel(canvas, CORNER, GOLD);
        let feet = vec2(CORNER.right() - 84.0, CORNER.bottom() - 14.0);
        let glow = Paint::vertical(CORNER.y, DUSK.fade(0.1), CORNER.bottom(), DUSK);
        canvas.circle(feet - vec2(0.0, 74.0), 72.0, glow);
        let menu_fighter = MenuFighter {
            fighter,
            side: Side::P2,
            palette: self.palette,
            animation: MenuAnimation::Idle,
            seconds: context.ui.time,
        };
        context.assets.draw_fighter(canvas, &menu_fighter, feet, 146.0);
        canvas.text("YOUR FIGHTER", CORNER.min() + vec2(20.0, 22.0), CAPTION);
        let name = DISPLAY.size(42.0).outline(3.0, INK).align(Align::Left).fit(136.0);
        canvas.text(&fighter.name.to_uppercase(), vec2(CORNER.x + 20.0, CORNER.center().y), name);
    }
}
