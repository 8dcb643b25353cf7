//! Asks whether to take a fighter or the host's rules, or says why a fighter was refused.

use std::time::{Duration, Instant};

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_data::sound::EffectId;
use hindsight_online::{Sharing, Transfer, TransferId, TransferState};
use hindsight_sim::data::Weight;

use super::band::capitalised;
use super::differences::{self, Differences};
use super::kilobytes;
use super::quiet_wait::QuietWait;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, ButtonRow, Hint, PAGE, Row, backdrop, footer};

const WIDTH: f32 = 940.0;
const PADDING: f32 = 40.0;
const INNER_WIDTH: f32 = WIDTH - 2.0 * PADDING;
const TITLE_HEIGHT: f32 = 84.0;
const FACTS_HEIGHT: f32 = 70.0;
const LEADING: f32 = 27.0;
/// Enough for the longest cause of a refusal.
const MAX_LINES: usize = 10;
const GAP: f32 = 16.0;
const BUTTON_HEIGHT: f32 = 42.0;
/// Under the buttons, for what the chosen one does.
const HELP_HEIGHT: f32 = 52.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    Accept,
    AcceptAndKeep,
    /// Fetches another version of a fighter, and asks again with its differences.
    Compare,
    Decline,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OfferAnswer {
    pub(super) id: TransferId,
    pub(super) choice: Choice,
}

pub(super) struct OfferScreen {
    id: TransferId,
    title: &'static str,
    /// A caption, its value, and its share of the width.
    facts: Vec<(&'static str, String, f32)>,
    text: String,
    text_height: f32,
    differences: Option<Differences>,
    buttons: ButtonRow<Choice>,
    /// When no answer counts as no.
    deadline: Option<Instant>,
    area: Rect,
    wait: QuietWait,
}

impl OfferScreen {
    pub(super) fn new(transfer: &Transfer, sharing: &Sharing, context: &Context) -> OfferScreen {
        let (title, text) = words(transfer);
        let differences = Differences::of(transfer, sharing, INNER_WIDTH);
        let text_height = BODY.wrap(&text, INNER_WIDTH).len().min(MAX_LINES) as f32 * LEADING;
        let list_height = if differences.is_some() { differences::HEIGHT + GAP } else { 0.0 };
        let above_buttons = TITLE_HEIGHT + FACTS_HEIGHT + text_height + GAP + list_height;
        let height = above_buttons + BUTTON_HEIGHT + HELP_HEIGHT;
        let area = Rect::new((PAGE.w - WIDTH) / 2.0, (footer::TOP - height) / 2.0, WIDTH, height);
        let row = Rect::new(area.x + PADDING, area.y + above_buttons, INNER_WIDTH, BUTTON_HEIGHT);
        let time_left = transfer.seconds_to_answer.map(|left| Duration::from_secs(left.into()));
        OfferScreen {
            id: transfer.id,
            title,
            facts: facts(transfer),
            text,
            text_height,
            differences,
            buttons: ButtonRow::new(row, buttons(transfer)),
            deadline: time_left.map(|left| context.now + left),
            area,
            wait: QuietWait::default(),
        }
    }

    /// For an offer that opens by itself. It calls the player, who may be looking at another window.
    pub(super) fn unasked(self, context: &mut Context) -> OfferScreen {
        context.mixer.effect(EffectId::Chat, Weight::Heavy);
        OfferScreen { wait: QuietWait::start(&context.ui), ..self }
    }

    fn draw_heading(&self, canvas: &mut Canvas, context: &Context) {
        let (left, y) = (self.area.x + PADDING, self.area.y + 48.0);
        canvas.text(&self.title.to_uppercase(), vec2(left, y), DIALOG_TITLE);
        if let Some(deadline) = self.deadline {
            let seconds = deadline.saturating_duration_since(context.now).as_secs_f32().ceil();
            let style = LABEL.size(20.0).color(MUTED).align(Align::Right);
            canvas.text(&format!("{seconds} s to answer"), vec2(left + INNER_WIDTH, y), style);
        }
        let mut at = vec2(left, self.area.y + TITLE_HEIGHT + 8.0);
        for (caption, value, share) in &self.facts {
            let width = INNER_WIDTH * share;
            canvas.text(caption, at, CAPTION.size(13.0));
            canvas.text(value, at + vec2(0.0, 28.0), LABEL.size(28.0).fit(width - GAP));
            at.x += width;
        }
    }
}

fn words(transfer: &Transfer) -> (&'static str, String) {
    let (who, name) = (capitalised(&transfer.who), &transfer.name);
    match &transfer.state {
        TransferState::Refused(cause) => {
            let cause = cause.trim_end_matches('.');
            ("Fighter refused", format!("You cannot take this fighter: {cause}."))
        }
        _ if transfer.fighter.is_none() => (
            "Other rules",
            "The host's rules are not the same as yours. If you accept them, they last for this \
             connection only, and your own files stay as they are."
                .into(),
        ),
        _ if transfer.is_another_version => (
            "Another version",
            format!(
                "{who} has picked a version of {name} that plays differently from yours. If you \
                 accept it, you have both, and yours stays as it is."
            ),
        ),
        _ => (
            "A new fighter",
            format!(
                "{who} has picked a fighter that you do not have, and can send it to you. It is \
                 only data: moves, a look and sounds."
            ),
        ),
    }
}

fn facts(transfer: &Transfer) -> Vec<(&'static str, String, f32)> {
    let mut facts = Vec::new();
    if transfer.fighter.is_some() {
        facts.push(("FIGHTER", transfer.name.clone(), 0.45));
    }
    facts.push(("FROM", capitalised(&transfer.who), 0.4));
    if transfer.bytes_total > 0 {
        facts.push(("SIZE", kilobytes(transfer.bytes_total), 0.15));
    }
    facts
}

fn buttons(transfer: &Transfer) -> Vec<Row<Choice>> {
    let button = |choice, label: &str, help: &str| Row::button(choice, label).help(help);
    if matches!(transfer.state, TransferState::Refused(_)) {
        return vec![
            button(Choice::Accept, "TRY AGAIN", "Ask for it once more."),
            button(Choice::Decline, "CLOSE", "A match with this fighter cannot be shown here."),
        ];
    }
    if transfer.fighter.is_none() {
        return vec![
            button(Choice::Accept, "ACCEPT", "Use these rules until the connection ends."),
            button(Choice::Decline, "DECLINE AND LEAVE", "Both sides need the same rules."),
        ];
    }
    let keep_help = if transfer.is_another_version {
        "Also install it for good, beside yours and under another name."
    } else {
        "Also install it for good. You can remove it under Settings, Installed fighters."
    };
    let mut buttons = vec![
        button(
            Choice::Accept,
            "ACCEPT",
            "Have it until the connection ends. You can still keep it later.",
        ),
        button(Choice::AcceptAndKeep, "ACCEPT AND KEEP", keep_help),
    ];
    if transfer.is_another_version && transfer.offered_pack.is_none() {
        let help = "Fetch it only to list what differs from yours. You are then asked again.";
        buttons.push(button(Choice::Compare, "WHAT DIFFERS?", help));
    }
    let help = "You can neither play against it nor watch it. You may change your mind.";
    buttons.push(button(Choice::Decline, "DECLINE", help));
    buttons
}

impl Screen for OfferScreen {
    fn name(&self) -> String {
        self.title.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if !self.wait.accepts(event, &context.ui) {
            return Transition::Stay;
        }
        if let Some(differences) = &mut self.differences {
            differences.scroll(event);
        }
        match self.buttons.handle(event, &mut context.ui) {
            Some(choice) => Transition::Pop(Answer::Offer(OfferAnswer { id: self.id, choice })),
            None => Transition::Stay,
        }
    }

    fn update(&mut self, _context: &mut Context) -> Transition {
        if let Some(differences) = &mut self.differences {
            differences.update();
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::dim(canvas, ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), 60.0, |canvas| {
                panel(canvas, self.area, RED);
                self.draw_heading(canvas, context);
                let top = self.area.y + TITLE_HEIGHT + FACTS_HEIGHT;
                let text = Rect::new(self.area.x + PADDING, top, INNER_WIDTH, self.text_height);
                paragraph(canvas, &self.text, text, BODY.color(PAPER), LEADING);
                if let Some(differences) = &self.differences {
                    let list = Rect { y: text.bottom() + GAP, h: differences::HEIGHT, ..text };
                    differences.draw(canvas, list, ui);
                }
                let is_ready = self.wait.is_over(ui);
                canvas.faded(if is_ready { 1.0 } else { 0.4 }, |canvas| {
                    self.buttons.draw(canvas, ui)
                });
                let help = match self.buttons.chosen() {
                    Some(button) => button.help_text(),
                    None if is_ready => "Press left or right to choose an answer.",
                    None => "Let go of the buttons for a moment.",
                };
                let at = vec2(text.x, self.area.bottom() - HELP_HEIGHT / 2.0);
                canvas.text(help, at, BODY.size(17.0).fit(INNER_WIDTH));
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![
            context.pair_hint([Nav::Left, Nav::Right], "Choose"),
            context.hint(Nav::Confirm, "Answer"),
        ];
        if self.differences.as_ref().is_some_and(Differences::can_scroll) {
            hints.push(context.pair_hint([Nav::Up, Nav::Down], "Scroll"));
        }
        hints
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
