//! The screen on which a lesson is played, and its menu. It goes on from one lesson to the next.

use std::time::Instant;

use hindsight_art::Canvas;
use hindsight_data::lesson::Lesson;
use hindsight_lessons::{CourseEntry, LessonRun, LessonTick, course};
use hindsight_play::{LocalMatch, Match, MatchSetup};
use hindsight_sim::Side;

use super::super::practice::{self, BAND_BODY};
use super::named_devices::NamedDevices;
use super::{Fight, panels};
use crate::context::Context;
use crate::input::{InputMode, InputSource, Key, PadButton, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{AfterMatch, ControlsScreen, MatchPresenter};
use crate::ui::{self, Hint, Menu, MenuAction, MenuSound, Row};

/// The heading leaves this much of its line for the ticks.
const TICKS_WIDTH: f32 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Resume,
    Watch,
    SlowMotion,
    Controls,
    Fight,
    Next(usize),
    Again,
    Leave,
}

pub(super) struct LessonScreen {
    course: Vec<CourseEntry>,
    index: usize,
    run: LessonRun,
    /// Runs the same frames as `run`, for their picture and their sound.
    game: LocalMatch,
    presenter: MatchPresenter,
    devices: NamedDevices,
    /// Open while the lesson is paused, and once it is passed.
    menu: Option<Menu>,
    seconds_since_passed: f32,
    after_match: AfterMatch,
}

impl LessonScreen {
    /// `None` if the lesson at `index` cannot be played.
    pub(super) fn new(
        course: Vec<CourseEntry>,
        index: usize,
        context: &Context,
    ) -> Option<LessonScreen> {
        LessonScreen::at_step(course, index, 0, context)
    }

    fn at_step(
        course: Vec<CourseEntry>,
        index: usize,
        step: usize,
        context: &Context,
    ) -> Option<LessonScreen> {
        let run = LessonRun::new(course[index].playable.as_ref().ok()?);
        let run = run.with_input_style(context.input_style(Side::P1)).starting_at(step);
        let data = run.match_data();
        let is_mirror = data.fighters[0].id == data.fighters[1].id;
        let palettes = MatchSetup::distinct_palettes([0; 2], is_mirror);
        let names = ["You", "Opponent"].map(String::from);
        let stage = context.assets.training_stage();
        let presenter = MatchPresenter::new(data, &stage, names, palettes, context);
        Some(LessonScreen {
            game: LocalMatch::new(
                Match::with_data(data.clone(), run.state().clone()),
                [None, None],
            ),
            presenter: presenter.with_sources([Some(InputSource::Any), None]),
            course,
            index,
            run,
            devices: NamedDevices::new(context),
            menu: None,
            seconds_since_passed: 0.0,
            after_match: AfterMatch::default(),
        })
    }

    fn lesson(&self) -> &Lesson {
        &self.course[self.index].lesson
    }

    fn fight(&self) -> Option<Fight> {
        Fight::after(&self.course[self.index])
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let next = (self.index + 1..self.course.len()).find(|&at| self.course[at].playable.is_ok());
        let next = next.map(|index| {
            let file = &self.course[index].lesson.file;
            Row::button(Id::Next(index), "NEXT LESSON")
                .help(format!("{}: {}", &*file.title, &*file.about))
        });
        let mut rows = Vec::new();
        if self.run.is_passed() {
            let fight = self.fight();
            rows.extend(
                fight.map(|fight| Row::button(Id::Fight, "FIGHT THE CPU").help(fight.help())),
            );
            rows.extend(next);
            rows.push(Row::button(Id::Again, "PLAY IT AGAIN"));
        } else {
            rows.extend([
                Row::button(Id::Resume, "RESUME"),
                Row::button(Id::Watch, "WATCH AGAIN").help("See how this step is done."),
                Row::switch(Id::SlowMotion, "SLOW MOTION", self.run.is_slowed())
                    .help("A lesson that you pass in slow motion counts too."),
                Row::button(Id::Controls, "CONTROLS").help("See your keys, or change them."),
            ]);
            rows.extend(next);
        }
        rows.push(Row::button(Id::Leave, "ALL LESSONS"));
        rows
    }

    fn choose(&mut self, id: Id, context: &mut Context) -> Transition {
        let open = |index, context: &Context| {
            let screen = LessonScreen::new(self.course.clone(), index, context);
            let screen = screen.map(|screen| LessonScreen { devices: self.devices, ..screen });
            screen.map_or(Transition::Stay, Transition::replace)
        };
        match id {
            Id::Next(index) => return open(index, context),
            Id::Again => return open(self.index, context),
            Id::Leave => return Transition::POP,
            Id::Controls => {
                return Transition::push(ControlsScreen::new(context.devices.last_played()));
            }
            Id::Fight => {
                let fight = self.fight().map(|fight| fight.start(context));
                return fight.map_or(Transition::Stay, Transition::replace);
            }
            Id::SlowMotion => self.run.set_slowed(!self.run.is_slowed()),
            Id::Resume => self.menu = None,
            Id::Watch => {
                self.menu = None;
                self.run.watch();
                self.follow_restart(context);
            }
        }
        Transition::Stay
    }

    fn follow_restart(&mut self, context: &mut Context) {
        self.game.jump(self.run.state().clone());
        self.presenter.reset_effects(context);
    }

    fn play(&mut self, context: &mut Context) {
        let speed = f32::from(self.run.speed()) / 100.0;
        for ago in self.game.due_timed(context.elapsed.mul_f32(speed)) {
            let held = context.devices.sample_ago(InputSource::Any, ago.div_f32(speed));
            self.devices.follow(held, context);
            let (successes, was_passed) = (self.run.successes(), self.run.is_passed());
            match self.run.tick(held) {
                LessonTick::Ran(inputs) => self.game.tick(|side| inputs[side]),
                _ => self.follow_restart(context),
            }
            if self.run.successes() > successes {
                context.ui.play(MenuSound::Accept);
            }
            if self.run.is_passed() && !was_passed {
                context.update_progress(|progress| progress.pass_lesson(&self.lesson().id));
                self.menu = Some(practice::menu());
            }
        }
        let seconds = context.seconds() * speed;
        self.presenter.update_by(seconds, &self.game.render_frame(), &self.game.cues(), context);
    }

    fn handle_menu(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.run.is_passed() && !self.after_match.accepts(event, self.seconds_since_passed) {
            return Transition::Stay;
        }
        let rows = self.rows();
        let Some(menu) = &mut self.menu else { return Transition::Stay };
        match menu.handle(event, &rows, &mut context.ui) {
            Some(MenuAction::Press(id) | MenuAction::Step(id, _)) => self.choose(id, context),
            // Medium goes back in a menu, and may still be pressed for the lesson.
            Some(MenuAction::Back) if self.run.is_passed() => {
                menu.select(rows.len() - 1);
                Transition::Stay
            }
            Some(MenuAction::Back) => self.choose(Id::Resume, context),
            _ => Transition::Stay,
        }
    }
}

impl Screen for LessonScreen {
    fn name(&self) -> String {
        let state = match (&self.menu, self.run.is_passed()) {
            (_, true) => "Lesson passed",
            (Some(_), _) => "Lesson menu",
            (None, _) => "Lesson",
        };
        format!("{state}: {}", &*self.lesson().file.title)
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.menu.is_some() {
            return self.handle_menu(event, context);
        }
        match event {
            UiEvent::Pause(_) | UiEvent::FocusLost | UiEvent::PadLost(_) => {
                self.menu = Some(practice::menu());
            }
            UiEvent::Key(Key::Enter, _) if self.run.is_watching() => {
                self.run.take_over();
                self.follow_restart(context);
            }
            UiEvent::Key(Key::Tab, _) | UiEvent::Button(PadButton::Select)
                if !self.run.is_watching() =>
            {
                self.run.watch();
                self.follow_restart(context);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.run.is_passed() {
            self.seconds_since_passed += context.seconds();
        }
        if self.menu.is_none() || self.run.is_passed() {
            self.play(context);
        }
        Transition::Stay
    }

    /// Starts the same step of the edited lesson. If the edit has broken it, the old one goes on.
    fn reload(&mut self, context: &mut Context) {
        let course = course(context.assets.library());
        let Some(index) = course.iter().position(|entry| entry.lesson.id == self.lesson().id)
        else {
            return;
        };
        if let Err(problem) = &course[index].playable {
            context.ui.notices.warn(problem.summary());
        }
        let step = self.run.step_index();
        if let Some(mut edited) = LessonScreen::at_step(course, index, step, context) {
            edited.run.set_slowed(self.run.is_slowed());
            *self = LessonScreen { devices: self.devices, ..edited };
        }
    }

    fn close(&mut self, context: &mut Context) {
        context.mixer.stop_effects();
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        let is_on_the_clock = self.menu.is_none() && self.run.speed() == 100;
        is_on_the_clock.then(|| context.now + self.game.until_next_tick())
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let file = &self.lesson().file;
        if let Some(menu) = &self.menu {
            let title = if self.run.is_passed() { "Passed!" } else { "Paused" };
            let heading = [title, &*file.title];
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
            let (step, steps) = (self.run.step_index() + 1, file.steps.len());
            let caption = format!("Lesson {}, step {step} of {steps}", self.index + 1);
            let is_passed = context.progress.has_passed_lesson(&self.lesson().id);
            let width = BAND_BODY.w - TICKS_WIDTH;
            practice::draw_heading(canvas, &file.title, &caption, is_passed, width);
            panels::draw_step(canvas, &self.run, self.devices, context);
            panels::draw_strip(canvas, &self.run, self.devices, context);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.menu.is_some() {
            return context.menu_hints();
        }
        let mut hints = self.devices.hints(context);
        match (self.run.is_watching(), context.is_on_pad()) {
            (true, true) => {}
            (true, false) => hints.push(context.key_hint(Key::Enter, "Try it")),
            (false, false) => hints.push(context.key_hint(Key::Tab, "Watch again")),
            (false, true) => hints.push(context.pad_hint(PadButton::Select, "Watch again")),
        }
        let is_too_fast = self.run.is_struggling() && !self.run.is_slowed();
        hints.push(context.pause_hint(if is_too_fast {
            "Slow it down, or skip it"
        } else {
            "Menu"
        }));
        hints
    }

    fn input_mode(&self) -> InputMode {
        if self.menu.is_some() { InputMode::Menu } else { InputMode::Play }
    }
}
