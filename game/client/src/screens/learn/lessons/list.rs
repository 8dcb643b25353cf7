//! The list of lessons, with the matches that are offered between them, and the player's progress.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_lessons::{CourseEntry, course};

use super::Fight;
use super::play::LessonScreen;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Answer, Screen, Transition};
use crate::screens::versus_cpu;
use crate::ui::shapes::{panel, paragraph, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

const LIST: Rect = Rect::new(80.0, 140.0, 620.0, 510.0);
const PITCH: f32 = 46.0;
const CARD: Rect = Rect::new(750.0, 140.0, 470.0, 500.0);
const PADDING: f32 = 32.0;
/// How far down the card the chapters begin.
const CHAPTERS_TOP: f32 = 290.0;
const CHAPTER_PITCH: f32 = 46.0;
/// As many as fit on the card. With more, those round the cursor are shown.
const MAX_CHAPTERS: usize = 4;

/// Each holds an index into the course.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Lesson(usize),
    FightAfter(usize),
}

pub(in crate::screens) struct LessonListScreen {
    course: Vec<CourseEntry>,
    menu: Menu,
    /// Whether the lesson under the cursor opens by itself, as after a first launch's offer.
    opens_at_once: bool,
}

impl LessonListScreen {
    /// With the cursor on the first lesson that is still to pass.
    pub(in crate::screens) fn new(context: &Context) -> LessonListScreen {
        let mut screen = LessonListScreen {
            course: course(context.assets.library()),
            menu: Menu::new(LIST, PITCH),
            opens_at_once: false,
        };
        screen.select_next_to_pass(context);
        screen
    }

    pub(super) fn opening_at_once(self) -> LessonListScreen {
        LessonListScreen { opens_at_once: true, ..self }
    }

    /// Moves the cursor on to a lesson that is still to pass, if it is not on one and any follows.
    fn select_next_to_pass(&mut self, context: &Context) {
        let is_to_pass = |row: &Row<Id>| match row.id() {
            Id::Lesson(index) => {
                self.course[index].playable.is_ok() && !is_passed(&self.course[index], context)
            }
            Id::FightAfter(_) => false,
        };
        let cursor = self.menu.cursor();
        if let Some(offset) = self.rows(context).iter().skip(cursor).position(is_to_pass) {
            self.menu.select(cursor + offset);
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let mut rows = Vec::new();
        for (index, entry) in self.course.iter().enumerate() {
            let file = &entry.lesson.file;
            let label = format!("{}. {}", index + 1, file.title.to_uppercase());
            let remark = if entry.playable.is_ok() { &file.chapter } else { "Cannot be played" };
            let row = Row::remark(Id::Lesson(index), label, remark);
            rows.push(row.ticked(is_passed(entry, context)).enabled(entry.playable.is_ok()));
            if let Some(fight) = Fight::after(entry) {
                rows.push(Row::remark(Id::FightAfter(index), "FIGHT THE CPU", fight.level()));
            }
        }
        rows
    }

    fn open(&self, id: Id, context: &mut Context) -> Transition {
        let opened = match id {
            Id::Lesson(index) => {
                LessonScreen::new(self.course.clone(), index, context).map(Transition::push)
            }
            Id::FightAfter(index) => Fight::after(&self.course[index])
                .map(|fight| Transition::push(fight.start(context))),
        };
        opened.unwrap_or(Transition::Stay)
    }

    /// What the row `id` is, and how far the player is through each chapter.
    fn draw_card(&self, canvas: &mut Canvas, id: Id, context: &Context) {
        let (Id::Lesson(index) | Id::FightAfter(index)) = id;
        let entry = &self.course[index];
        let file = &entry.lesson.file;
        let (title, about) = match (id, Fight::after(entry), &entry.playable) {
            (Id::FightAfter(_), Some(fight), _) => ("A real match", fight.help()),
            (_, _, Err(problem)) => {
                (&*file.title, format!("It does not work with this data. {}", problem.summary()))
            }
            _ => (&*file.title, file.about.to_string()),
        };
        panel(canvas, CARD, RED);
        let area = CARD.inset(PADDING);
        canvas.text(&file.chapter.to_uppercase(), vec2(area.x, area.y + 8.0), CAPTION.fit(area.w));
        canvas.text(&title.to_uppercase(), vec2(area.x, area.y + 48.0), DIALOG_TITLE.fit(area.w));
        let text = Rect { y: area.y + 84.0, h: 168.0, ..area };
        paragraph(canvas, &about, text, BODY.size(21.0).color(PAPER), 28.0);

        let chapters: Vec<&[CourseEntry]> =
            self.course.chunk_by(|a, b| a.lesson.file.chapter == b.lesson.file.chapter).collect();
        let chosen = chapters.iter().position(|each| each[0].lesson.file.chapter == file.chapter);
        let first = (chosen.unwrap_or(0) + 1).saturating_sub(MAX_CHAPTERS);
        for (line, chapter) in chapters.iter().skip(first).take(MAX_CHAPTERS).enumerate() {
            let y = CARD.y + CHAPTERS_TOP + 20.0 + line as f32 * CHAPTER_PITCH;
            draw_chapter(canvas, chapter, Rect { y, ..area }, context);
        }
    }
}

fn is_passed(entry: &CourseEntry, context: &Context) -> bool {
    context.progress.has_passed_lesson(&entry.lesson.id)
}

/// A chapter's name at the top of `area`, over a bar with a part for each of its lessons.
fn draw_chapter(canvas: &mut Canvas, lessons: &[CourseEntry], area: Rect, context: &Context) {
    canvas.text(&lessons[0].lesson.file.chapter, area.min(), SMALL.size(16.0).fit(area.w));
    let pitch = area.w / lessons.len() as f32;
    for (index, entry) in lessons.iter().enumerate() {
        let part = Rect::new(area.x + index as f32 * pitch, area.y + 13.0, pitch * 0.94, 8.0);
        slanted_rect(canvas, part, if is_passed(entry, context) { GREEN } else { EDGE });
    }
}

impl Screen for LessonListScreen {
    fn name(&self) -> String {
        "Lessons".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &self.rows(context), &mut context.ui) {
            Some(MenuAction::Press(id)) => self.open(id, context),
            Some(MenuAction::Back) => Transition::POP,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        if std::mem::take(&mut self.opens_at_once)
            && let Some(id) = self.menu.chosen(&self.rows(context))
        {
            return self.open(id, context);
        }
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        self.select_next_to_pass(context);
        match answer {
            Answer::ChangeFighters => Transition::push(versus_cpu(context)),
            _ => Transition::Stay,
        }
    }

    fn reload(&mut self, context: &mut Context) {
        self.course = course(context.assets.library());
        self.menu.select(self.menu.cursor().min(self.rows(context).len().saturating_sub(1)));
    }

    fn is_home(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        let passed = self.course.iter().filter(|entry| is_passed(entry, context)).count();
        backdrop::sky(canvas, ui);
        backdrop::heading(
            canvas,
            ui,
            "Lessons",
            &format!("{passed} of {} passed", self.course.len()),
        );
        ui::page(canvas, |canvas| {
            let rows = self.rows(context);
            self.menu.draw(canvas, &rows, ui);
            if let Some(id) = self.menu.chosen(&rows) {
                ui::slide(canvas, ui.entrance(2), 60.0, |canvas| {
                    self.draw_card(canvas, id, context)
                });
            }
        });
    }
}
