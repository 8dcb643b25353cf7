//! One turning point in motion: what happened, what would have worked, and the player's own tries.

use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_review::Verdict;
use hindsight_sim::{Frame, Input};

use super::ReviewSource;
use super::analysis::{Summary, TurningPoint};
use super::finding_card;
use super::moment_view::{self, MODE_BUTTONS};
use super::run::Run;
use crate::context::Context;
use crate::input::{InputMode, InputSource, Key, Nav, PadButton, UiEvent};
use crate::screens::{MatchPresenter, accepts_input_after_match};
use crate::ui::{Hint, Menu, MenuAction, MenuSound, Row, cycle, wrap};

/// Each speed: how many times longer it takes, and its name.
const SPEEDS: [(u32, &str); 3] = [(1, "Full speed"), (2, "Half speed"), (4, "Quarter speed")];
/// The first try waits for this long, so that the player can find their fighter and their keys.
const FIRST_WAIT_SECONDS: f32 = 1.5;
/// Any other run waits for this long, so that the jump back in time is seen as one.
const WAIT_SECONDS: f32 = 0.25;
/// After this many failures in a row at full speed, the player is told of the slower ones.
const FAILURES_BEFORE_ADVICE: u32 = 3;

/// Controls that are free while the buttons belong to the fighter.
const SPEED_KEY: Key = Key::Tab;
const SPEED_BUTTON: PadButton = PadButton::Select;
const RETRY_KEY: Key = Key::Backspace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Happened,
    WouldWork,
    Try,
}

impl Mode {
    pub(super) const ALL: [Mode; 3] = [Mode::Happened, Mode::WouldWork, Mode::Try];

    pub(super) fn label(self) -> &'static str {
        match self {
            Mode::Happened => "What happened",
            Mode::WouldWork => "What would have worked",
            Mode::Try => "Try it",
        }
    }
}

/// What it asks of its screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    NextPoint,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Id {
    Start(Mode),
    Faster,
    Speed,
    Ask(Request),
}

/// The menu that interrupts a try, or follows one that has passed.
pub(super) struct TryMenu {
    pub(super) menu: Menu,
    /// Seconds since it opened by itself, while the player may still have been pressing buttons.
    since_pass: Option<f32>,
}

pub(super) struct Moment {
    /// Its place in the list, and whether another follows it.
    pub(super) index: usize,
    has_next: bool,
    pub(super) point: TurningPoint,
    pub(super) source: ReviewSource,
    pub(super) mode: Mode,
    pub(super) run: Run,
    pub(super) presenter: MatchPresenter,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Seconds until the run begins.
    wait: f32,
    /// The newest verdict that counts. It stays until another does, so that there is time to read it.
    pub(super) verdict: Option<Verdict>,
    /// What the player held in the last try that counted.
    pub(super) last_try: Vec<Input>,
    failures: u32,
    pub(super) menu: Option<TryMenu>,
}

impl Moment {
    pub(super) fn new(
        summary: &Summary,
        points: &[TurningPoint],
        index: usize,
        mode: Mode,
        context: &mut Context,
    ) -> Moment {
        let (source, point) = (summary.source.clone(), points[index].clone());
        let presenter = MatchPresenter::of_setup(&source.record.data, &source.setup, context)
            .with_art(summary.art.clone())
            .mirrored(source.is_mirrored);
        let mut moment = Moment {
            index,
            has_next: index + 1 < points.len(),
            run: Run::new(&point, mode, source.is_mirrored),
            point,
            source,
            mode,
            presenter,
            speed: 0,
            wait: 0.0,
            verdict: None,
            last_try: Vec::new(),
            failures: 0,
            menu: None,
        };
        moment.start(mode, context);
        moment
    }

    fn start(&mut self, mode: Mode, context: &mut Context) {
        self.mode = mode;
        self.menu = None;
        self.verdict = None;
        self.failures = 0;
        let source = (mode == Mode::Try).then_some(InputSource::Any);
        self.presenter.sources = self.point.finding.by.pair(source, None);
        self.restart(context);
        self.last_try.clear();
        if mode == Mode::Try {
            self.wait = FIRST_WAIT_SECONDS;
        }
    }

    fn restart(&mut self, context: &mut Context) {
        if self.counted_verdict().is_some() {
            self.last_try = std::mem::take(&mut self.run.held);
        }
        self.run = Run::new(&self.point, self.mode, self.source.is_mirrored);
        self.wait = WAIT_SECONDS;
        self.presenter.reset_effects(context);
        self.present(0.0, context);
    }

    fn present(&mut self, seconds: f32, context: &mut Context) {
        let game = &mut self.run.game;
        self.presenter.update_by(seconds, &game.render_frame(), &game.cues(), context);
    }

    /// The first frame on which the player has control of a try.
    pub(super) fn chance(&self) -> Frame {
        let attempt = &self.point.attempt;
        attempt.state().frame() + attempt.frames_until_control() + 1
    }

    /// Whether the next frame of a try is the player's, and it has not been judged yet.
    pub(super) fn is_players_turn(&self) -> bool {
        self.mode == Mode::Try
            && self.wait <= 0.0
            && self.run.frame() + 1 >= self.chance()
            && self.run.verdict().is_none()
    }

    /// The verdict on this run, if it has passed.
    pub(super) fn pass(&self) -> Option<Verdict> {
        self.run.verdict().filter(Verdict::is_pass)
    }

    /// The verdict on this run, unless the player let it go by, as one does while reading.
    pub(super) fn counted_verdict(&self) -> Option<Verdict> {
        self.run.verdict().filter(|verdict| verdict.is_pass() || self.run.was_played)
    }

    fn slowdown(&self) -> u32 {
        SPEEDS[self.speed].0
    }

    pub(super) fn speed_name(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub(super) fn is_slow(&self) -> bool {
        self.slowdown() > 1
    }

    pub(super) fn should_slow_down(&self) -> bool {
        self.failures >= FAILURES_BEFORE_ADVICE && !self.is_slow()
    }

    fn change_speed(&mut self, step: i32) {
        self.speed = wrap(self.speed, step, SPEEDS.len());
    }

    pub(super) fn rows(&self) -> Vec<Row<Id>> {
        let again = if self.pass().is_some() && self.is_slow() {
            Row::button(Id::Faster, "NOW TRY IT FASTER")
        } else {
            Row::button(Id::Start(Mode::Try), "TRY AGAIN")
        };
        let mut rows = vec![
            again,
            Row::choice(Id::Speed, "Speed", self.speed_name()),
            Row::button(Id::Start(Mode::WouldWork), "WATCH IT DONE"),
        ];
        if self.has_next {
            rows.push(Row::button(Id::Ask(Request::NextPoint), "NEXT TURNING POINT"));
        }
        rows.push(Row::button(Id::Ask(Request::Close), "BACK TO THE REVIEW"));
        rows
    }

    /// After a pass, the cursor is on what to do next: go faster, or go on.
    fn open_menu(&mut self, has_passed: bool) {
        let mut menu = moment_view::menu();
        if has_passed {
            let is_next = |row: &Row<Id>| matches!(row.id(), Id::Faster | Id::Ask(_));
            menu.select(self.rows().iter().position(is_next).unwrap_or(0));
        }
        self.menu = Some(TryMenu { menu, since_pass: has_passed.then_some(0.0) });
    }

    pub(super) fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Option<Request> {
        if self.menu.is_some() {
            return self.handle_menu(event, context);
        }
        let mode = match *event {
            UiEvent::Nav(Nav::Back, _) => {
                context.ui.play(MenuSound::Back);
                return Some(Request::Close);
            }
            UiEvent::Nav(Nav::Left, _) if self.mode == Mode::WouldWork => Mode::Happened,
            UiEvent::Nav(Nav::Right | Nav::Confirm, _) => cycle(&Mode::ALL, &self.mode, 1),
            UiEvent::Click(at) => finding_card::button_at(MODE_BUTTONS, at)?,
            _ => {
                self.handle_controls(event, context);
                return None;
            }
        };
        context.ui.play(MenuSound::Accept);
        self.start(mode, context);
        None
    }

    fn handle_controls(&mut self, event: &UiEvent, context: &mut Context) {
        match *event {
            UiEvent::Nav(Nav::Extra, _)
            | UiEvent::Key(SPEED_KEY, _)
            | UiEvent::Button(SPEED_BUTTON) => {
                self.change_speed(1);
                context.ui.play(MenuSound::Move);
            }
            UiEvent::Key(RETRY_KEY, _) => self.restart(context),
            UiEvent::Pause(_) | UiEvent::FocusLost | UiEvent::PadLost(_)
                if self.mode == Mode::Try =>
            {
                self.open_menu(false);
                context.devices.flush();
            }
            _ => {}
        }
    }

    fn handle_menu(&mut self, event: &UiEvent, context: &mut Context) -> Option<Request> {
        let rows = self.rows();
        let open = self.menu.as_mut()?;
        if open.since_pass.is_some_and(|age| !accepts_input_after_match(age)) {
            return None;
        }
        match open.menu.handle(event, &rows, &mut context.ui)? {
            MenuAction::Press(Id::Start(mode)) => self.start(mode, context),
            MenuAction::Press(Id::Faster) => {
                self.change_speed(-1);
                self.start(Mode::Try, context);
            }
            MenuAction::Press(Id::Ask(request)) => return Some(request),
            MenuAction::Back => return Some(Request::Close),
            MenuAction::Step(_, step) => self.change_speed(step),
            MenuAction::Press(Id::Speed) | MenuAction::Slide(..) => {}
        }
        None
    }

    pub(super) fn update(&mut self, context: &mut Context) {
        if let Some(open) = &mut self.menu {
            open.since_pass = open.since_pass.map(|age| age + context.seconds());
            return;
        }
        let was_players_turn = self.is_players_turn();
        let was_judged = self.counted_verdict().is_some();
        if self.wait > 0.0 {
            self.wait -= context.seconds();
            context.devices.flush();
        } else {
            self.run.update(self.slowdown(), context);
        }
        self.present(context.seconds() / self.slowdown() as f32, context);
        if self.is_players_turn() && !was_players_turn {
            context.ui.play(MenuSound::Move);
        }
        if let Some(verdict) = self.counted_verdict().filter(|_| !was_judged) {
            self.judge(verdict, context);
        }
        if self.run.is_over() {
            match self.pass() {
                Some(_) => self.open_menu(true),
                None => self.restart(context),
            }
        }
    }

    fn judge(&mut self, verdict: Verdict, context: &mut Context) {
        if verdict.is_pass() {
            self.source.pass(&self.point.finding);
            self.failures = 0;
            context.ui.play(MenuSound::Accept);
        } else {
            self.failures += 1;
        }
        self.verdict = Some(verdict);
    }

    pub(super) fn next_tick(&self, context: &Context) -> Option<Instant> {
        let is_running = self.input_mode() == InputMode::Play && self.wait <= 0.0;
        // In slow motion the window draws between ticks too, so it must not wait for them.
        (is_running && !self.is_slow()).then(|| context.now + self.run.game.until_next_tick())
    }

    pub(super) fn input_mode(&self) -> InputMode {
        if self.mode == Mode::Try && self.menu.is_none() {
            InputMode::Play
        } else {
            InputMode::Menu
        }
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.menu.is_some() {
            return context.menu_hints();
        }
        let speed = if self.speed + 1 == SPEEDS.len() { "Full speed" } else { "Slower" };
        if self.mode != Mode::Try {
            return vec![
                context.hint(Nav::Confirm, cycle(&Mode::ALL, &self.mode, 1).label()),
                context.hint(Nav::Extra, speed),
                context.hint(Nav::Back, "Back to the review"),
            ];
        }
        let mut hints = if context.is_on_pad() {
            vec![context.pad_hint(SPEED_BUTTON, speed)]
        } else {
            vec![context.key_hint(SPEED_KEY, speed), context.key_hint(RETRY_KEY, "Start again")]
        };
        hints.push(context.pause_hint("Menu"));
        hints
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, context: &Context) {
        moment_view::draw(canvas, self, context);
    }
}
