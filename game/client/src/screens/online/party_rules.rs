//! The rows that set a party's rules, and the screen on which a host sets them beforehand.

use std::ops::RangeInclusive;

use hindsight_art::Canvas;
use hindsight_online::{PARTY_SIZES, PartyRules, Rotation, SET_LENGTHS};

use super::form;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::theme::GOLD;
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop, cycle};

const ROTATIONS: [Rotation; 2] = [Rotation::WinnerStays, Rotation::RoundRobin];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PartyRule {
    Players,
    Rotation,
    FirstTo,
}

/// Whether these rules need no party. A game for two can swap addresses, and have a referee.
pub(super) fn is_game_for_two(rules: PartyRules) -> bool {
    rules.players == 2 && rules.first_to == 1
}

fn rotation_name(rotation: Rotation) -> String {
    let name = rotation.to_string();
    name[..1].to_uppercase() + &name[1..]
}

/// Such as "Winner stays  ·  first to 2".
pub(super) fn summary(rules: PartyRules) -> String {
    format!("{}  ·  first to {}", rotation_name(rules.rotation), rules.first_to)
}

/// The button that opens a [`PartyRulesScreen`].
pub(super) fn button<Id>(id: Id, rules: PartyRules) -> Row<Id> {
    let remark = if is_game_for_two(rules) {
        "a game for two".into()
    } else {
        format!("{} players, {}, first to {}", rules.players, rules.rotation, rules.first_to)
    };
    Row::remark(id, "Party rules", remark)
        .help("How many can join when you host, and who plays next.")
}

/// `id` makes the screen's own id for each rule.
pub(super) fn rows<Id>(rules: PartyRules, id: fn(PartyRule) -> Id) -> [Row<Id>; 3] {
    let rotation_help = match rules.rotation {
        Rotation::RoundRobin => "Everyone plays everyone once, and then again.",
        _ => "The winner plays whoever has waited longest.",
    };
    [
        Row::choice(id(PartyRule::Players), "Players", rules.players)
            .help("The most who can join, with you. Two play, and the rest watch."),
        Row::choice(id(PartyRule::Rotation), "Rotation", rotation_name(rules.rotation))
            .help(rotation_help),
        Row::choice(id(PartyRule::FirstTo), "First to", rules.first_to)
            .help("A pair plays on until one of them has won this many matches."),
    ]
}

/// Returns `rules` with one of them moved `step` places among its values, and keeps that choice in
/// the settings. A party cannot be made smaller than the `members` that it has.
pub(super) fn step(
    mut rules: PartyRules,
    rule: PartyRule,
    step: i32,
    members: u8,
    context: &mut Context,
) -> PartyRules {
    let within = |range: RangeInclusive<u8>, value| cycle(&Vec::from_iter(range), &value, step);
    let online = &mut context.settings.online;
    match rule {
        PartyRule::Players => {
            let sizes = members.max(*PARTY_SIZES.start())..=*PARTY_SIZES.end();
            rules.players = within(sizes, rules.players);
            online.players = rules.players;
        }
        PartyRule::Rotation => {
            rules.rotation = cycle(&ROTATIONS, &rules.rotation, step);
            online.rotation = rules.rotation;
        }
        PartyRule::FirstTo => {
            rules.first_to = within(SET_LENGTHS, rules.first_to);
            online.first_to = rules.first_to;
        }
    }
    rules
}

/// Sets the rules of the next party that the player hosts.
pub(super) struct PartyRulesScreen {
    menu: Menu,
}

impl PartyRulesScreen {
    pub(super) fn new() -> PartyRulesScreen {
        PartyRulesScreen { menu: form::menu_beside_card(150.0) }
    }

    fn rows(context: &Context) -> Vec<Row<Option<PartyRule>>> {
        let mut rows = Vec::from(rows(context.settings.online.party_rules(), Some));
        rows.push(Row::button(None, "DONE").help("These rules are kept for whenever you host."));
        rows
    }
}

impl Screen for PartyRulesScreen {
    fn name(&self) -> String {
        "Rules for hosting".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &PartyRulesScreen::rows(context), &mut context.ui) {
            Some(MenuAction::Step(Some(rule), by)) => {
                step(context.settings.online.party_rules(), rule, by, 1, context);
                Transition::Stay
            }
            Some(_) => Transition::POP,
            None => Transition::Stay,
        }
    }

    fn close(&mut self, context: &mut Context) {
        context.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = PartyRulesScreen::rows(context);
        let row = &rows[self.menu.cursor()];
        let kind = if is_game_for_two(context.settings.online.party_rules()) {
            "This is a game for two. It can swap addresses, and have a server's referee."
        } else {
            "You can change the rules during the party too.\n\nWith 2 players and first to 1, you host a game for two instead."
        };
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Party rules", "For the games that you host");
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, &context.ui);
            let text = format!("{}\n\n{kind}", row.help_text());
            form::draw_card(canvas, &row.label().to_uppercase(), &text, GOLD);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Change"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
