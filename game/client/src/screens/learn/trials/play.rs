//! The screen on which a trial is played, and its menu. It goes on from one trial to the next.

use std::time::Instant;

use hindsight_art::{Align, Canvas, vec2};
use hindsight_lessons::trial::{ListedTrial, TrialVerdict, trials};
use hindsight_play::MatchSetup;
use hindsight_sim::{Facing, Side};

use super::super::practice::{self, BAND_BODY, Mood};
use super::session::{Outcome, Session};
use super::steps::{self, Card};
use crate::context::Context;
use crate::input::{InputMode, InputSource, Key, PadButton, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{ControlsScreen, MatchPresenter, MoveListScreen, Shortcut};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, MenuSound, Row};

/// In percent.
const SPEEDS: [u32; 4] = [25, 50, 75, 100];
/// The heading leaves this much of its line for the countdown and the speed.
const STATUS_WIDTH: f32 = 190.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Retry,
    Watch,
    Speed,
    Side,
    Next(usize),
    Moves,
    Controls,
    Leave,
}

const RETRY: Shortcut = Shortcut { key: Key::Backspace, button: Some(PadButton::Select) };
const WATCH: Shortcut = Shortcut { key: Key::Tab, button: Some(PadButton::RightThumb) };

/// What the player has chosen in the menu. It goes with them to the next trial.
#[derive(Clone, Copy)]
pub(super) struct Preferences {
    speed: u32,
    /// The way that they face as a trial begins. The sim treats both sides alike, so for `Left` it
    /// is enough to mirror the picture and the stick.
    facing: Facing,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences { speed: 100, facing: Facing::Right }
    }
}

pub(super) struct TrialScreen {
    fighter: String,
    trials: Vec<ListedTrial>,
    index: usize,
    preferences: Preferences,
    session: Session,
    presenter: MatchPresenter,
    /// Open while the trial is paused, and once it is passed.
    menu: Option<Menu>,
}

impl TrialScreen {
    /// `None` if the trial at `index` cannot be played.
    pub(super) fn new(
        fighter: &str,
        trials: Vec<ListedTrial>,
        index: usize,
        preferences: Preferences,
        context: &Context,
    ) -> Option<TrialScreen> {
        let trial = trials.get(index)?.trial.clone().ok()?;
        let session = Session::new(trial, context.input_style(Side::P1));
        Some(TrialScreen {
            fighter: fighter.into(),
            trials,
            index,
            preferences,
            presenter: presenter(&session, preferences.facing, context),
            session,
            menu: None,
        })
    }

    fn listed(&self) -> &ListedTrial {
        &self.trials[self.index]
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let next = (self.index + 1..self.trials.len()).find(|&at| self.trials[at].trial.is_ok());
        let next =
            next.map(|at| Row::button(Id::Next(at), "NEXT TRIAL").help(&self.trials[at].name));
        let side = if self.preferences.facing == Facing::Right { "Left" } else { "Right" };
        let mut rows = vec![
            Row::button(Id::Retry, if self.session.is_passed() { "AGAIN" } else { "TRY IT" }),
            Row::button(Id::Watch, "WATCH IT").help("See how it is done, at the speed below."),
            Row::choice(Id::Speed, "SPEED", format!("{}%", self.preferences.speed))
                .help("A trial that you pass slowly counts too."),
            Row::choice(Id::Side, "SIDE", side).help("In a match you will need it from both."),
            Row::button(Id::Moves, "MOVE LIST"),
            Row::button(Id::Controls, "CONTROLS").help("See your keys, or change them."),
        ];
        let place = if self.session.is_passed() { 0 } else { rows.len() };
        rows.splice(place..place, next);
        rows.push(Row::button(Id::Leave, "ALL TRIALS"));
        rows
    }

    fn choose(&mut self, id: Id, step: i32, context: &mut Context) -> Transition {
        let (trial, style) = (self.session.trial.clone(), context.input_style(Side::P1));
        match id {
            Id::Retry => self.begin(Session::new(trial, style), context),
            Id::Watch => self.begin(Session::demonstration(trial, style), context),
            Id::Speed => self.preferences.speed = ui::cycle(&SPEEDS, &self.preferences.speed, step),
            Id::Side => {
                self.preferences.facing = self.preferences.facing.flipped();
                self.presenter = presenter(&self.session, self.preferences.facing, context);
            }
            Id::Next(index) => {
                let trials = self.trials.clone();
                let next =
                    TrialScreen::new(&self.fighter, trials, index, self.preferences, context);
                return next.map_or(Transition::Stay, Transition::replace);
            }
            Id::Moves => {
                let list = MoveListScreen::new(self.session.attempt.match_data(), 0);
                return Transition::push(list.facing(self.preferences.facing));
            }
            Id::Controls => {
                return Transition::push(ControlsScreen::new(context.devices.last_played()));
            }
            Id::Leave => return Transition::Pop(Answer::Leave),
        }
        Transition::Stay
    }

    fn begin(&mut self, session: Session, context: &mut Context) {
        self.session = session;
        self.menu = None;
        self.presenter.reset_effects(context);
    }

    fn play(&mut self, context: &mut Context) {
        let Preferences { speed, facing } = self.preferences;
        for ago in self.session.due(context.elapsed * speed / 100) {
            let held = context.devices.sample_ago(InputSource::Any, ago * 100 / speed);
            match self.session.tick(held.facing(facing)) {
                Outcome::Nothing => {}
                Outcome::Passed => {
                    context.ui.play(MenuSound::Accept);
                    let id = &self.listed().id;
                    context.update_progress(|progress| progress.pass_trial(&self.fighter, id));
                }
                Outcome::Finished => self.menu = Some(practice::menu()),
                Outcome::Restarted => self.presenter.reset_effects(context),
            }
        }
    }

    fn remark(&self) -> (String, Mood) {
        if self.session.is_demonstrating() {
            return ("Watch when each step is ticked. Then it is your turn.".into(), Mood::Plain);
        }
        match self.session.shown().verdict() {
            Some(TrialVerdict::Passed) => ("Passed!".into(), Mood::Good),
            Some(TrialVerdict::Failed(mistake)) => (mistake.to_string(), Mood::Bad),
            None => (steps::advice(&self.session.trial), Mood::Plain),
        }
    }

    fn draw_band(&self, canvas: &mut Canvas, context: &Context) {
        let (listed, trial) = (self.listed(), &self.session.trial);
        let title = format!("Trial {} of {}", self.index + 1, self.trials.len());
        let is_passed = context.progress.has_passed_trial(&self.fighter, &listed.id);
        practice::draw_heading(canvas, &title, &listed.name, is_passed, BAND_BODY.w - STATUS_WIDTH);

        let at = vec2(BAND_BODY.right(), 29.0);
        let style = HEADING.size(38.0).outline(2.5, INK).color(SUN).align(Align::Right);
        match (self.session.attempt.countdown(), self.preferences.speed) {
            (Some(0), _) => _ = canvas.text("NOW!", at, style),
            (Some(count), _) => _ = canvas.text(&count.to_string(), at, style),
            (None, 100) => {}
            (None, speed) => {
                canvas.text(
                    &format!("{speed}% SPEED"),
                    at,
                    CAPTION.color(CYAN).align(Align::Right),
                );
            }
        }

        let card = |(step, status)| {
            // The arrows are for the next attempt, though the ticks may be the last one's.
            let facing = self.session.attempt.facing_at(step);
            let is_mirrored = self.preferences.facing == Facing::Left;
            Card { status, facing: if is_mirrored { facing.flipped() } else { facing } }
        };
        let cards: Vec<Card> =
            self.session.shown().statuses().into_iter().enumerate().map(card).collect();
        let view = context.command_view(InputSource::Any, Facing::Right);
        steps::draw_cards(canvas, trial, &cards, &view, BAND_BODY);
    }
}

fn presenter(session: &Session, facing: Facing, context: &Context) -> MatchPresenter {
    let data = session.attempt.match_data();
    let stage = context.assets.training_stage();
    let is_mirror = data.fighters[0].id == data.fighters[1].id;
    let palettes = MatchSetup::distinct_palettes([context.favourite_palette, 0], is_mirror);
    MatchPresenter::new(data, &stage, ["You".into(), "Dummy".into()], palettes, context)
        .with_sources([Some(InputSource::Any), None])
        .mirrored(facing == Facing::Left)
}

impl Screen for TrialScreen {
    fn name(&self) -> String {
        let state = match (&self.menu, self.session.is_passed()) {
            (Some(_), true) => "Trial passed",
            (Some(_), false) => "Trial menu",
            (None, _) if self.session.is_demonstrating() => "Trial demonstration",
            (None, _) => "Trial",
        };
        format!("{state}: {}", self.listed().name)
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let rows = self.rows();
        if let Some(menu) = &mut self.menu {
            return match menu.handle(event, &rows, &mut context.ui) {
                Some(MenuAction::Press(id)) => self.choose(id, 0, context),
                Some(MenuAction::Step(id, step)) => self.choose(id, step, context),
                Some(MenuAction::Back) => self.choose(Id::Retry, 0, context),
                _ => Transition::Stay,
            };
        }
        if matches!(event, UiEvent::Pause(_) | UiEvent::PadLost(_)) {
            self.menu = Some(practice::menu());
        }
        let shortcuts = [(RETRY, Id::Retry), (WATCH, Id::Watch)];
        let pressed = shortcuts.into_iter().find(|(shortcut, _)| shortcut.is_pressed(event));
        pressed.map_or(Transition::Stay, |(_, id)| self.choose(id, 0, context))
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let mut seconds = 0.0;
        if self.menu.is_none() {
            self.play(context);
            seconds = context.seconds() * self.preferences.speed as f32 / 100.0;
        }
        let game = &mut self.session.game;
        self.presenter.update_by(seconds, &game.render_frame(), &game.cues(), context);
        Transition::Stay
    }

    /// Starts the edited trial afresh. If the edit has broken it, the old one goes on.
    fn reload(&mut self, context: &mut Context) {
        let edited = trials(context.assets.library(), &self.fighter);
        let Some(index) = edited.iter().position(|listed| listed.id == self.listed().id) else {
            return;
        };
        if let Err(cause) = &edited[index].trial {
            context.ui.notices.warn(format!("This trial no longer works. {cause}"));
        }
        if let Some(screen) =
            TrialScreen::new(&self.fighter, edited, index, self.preferences, context)
        {
            *self = screen;
        }
    }

    fn close(&mut self, context: &mut Context) {
        context.mixer.stop_effects();
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        let wait = self.session.game.until_next_tick() * 100 / self.preferences.speed;
        self.menu.is_none().then(|| context.now + wait)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        if let Some(menu) = &self.menu {
            let title = if self.session.is_passed() { "Passed!" } else { "Paused" };
            let heading = [title, &self.listed().name];
            return practice::draw_menu(
                canvas,
                &self.presenter,
                heading,
                menu,
                &self.rows(),
                context,
            );
        }
        self.presenter.draw_within(canvas, practice::margins(), context);
        ui::page(canvas, |canvas| {
            self.draw_band(canvas, context);
            let (remark, mood) = self.remark();
            practice::draw_remark(canvas, &remark, mood);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.menu.is_some() {
            return context.menu_hints();
        }
        let mut hints = context.button_hints(InputSource::Any);
        let retry = if self.session.is_demonstrating() { "Try it" } else { "Reset" };
        hints.extend(RETRY.hint(retry, context));
        hints.extend(WATCH.hint("Watch it", context));
        hints.push(context.pause_hint("Speed and menu"));
        hints
    }

    fn input_mode(&self) -> InputMode {
        if self.menu.is_some() { InputMode::Menu } else { InputMode::Play }
    }
}
