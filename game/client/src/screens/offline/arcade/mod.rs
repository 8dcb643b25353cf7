//! Arcade. This screen stays on the stack for a whole run: it shows the ladder, opens each
//! conversation, match and result in turn, and ends by showing the champion.

mod cast;
mod ladder_view;
mod records;
mod story_screen;
mod tallies;

use cast::Cast;
pub(super) use cast::DOUBLE_NAME;
use hindsight_art::{Canvas, vec2};
use hindsight_play::{ArcadeRun, Ladder, Skill};
use hindsight_settings::{Category, PlayerFile, Record, Records};
use hindsight_sim::data::Options;
use records::RecordsScreen;
use story_screen::StoryScreen;

use super::{LocalMatchScreen, LocalSetup, PlayerKind, level_name};
use crate::context::Context;
use crate::input::{InputSource, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::posed_scene::BAND_TOP;
use crate::screens::{Dialog, Figures, FinishedMatch, ResultCard, ResultsScreen, with_commas};
use crate::ui::shapes::diamond;
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, Row, cycle};

const DIFFICULTIES: [Skill; 4] = [Skill::Beginner, Skill::Easy, Skill::Normal, Skill::Hard];
const CONFETTI_PIECES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Fight,
    Difficulty,
    Records,
    Leave,
}

pub(super) struct ArcadeScreen {
    fighter: String,
    palette: u8,
    difficulty: Skill,
    /// The player's match options as the run began.
    options: Options,
    seed: u64,
    run: ArcadeRun,
    /// What is shown in place of the ladder once that is cleared.
    champion: Option<ResultCard>,
    /// Whether the screen that closed last was the result of a win.
    has_just_won: bool,
    menu: Menu,
}

impl ArcadeScreen {
    pub(super) fn new(fighter: String, palette: u8, context: &mut Context) -> ArcadeScreen {
        // The player should hear of a bad file before a run, and not when it is too late.
        if let Err(error) = Records::read(&Records::path(&context.home)) {
            context.ui.notices.warn(error.to_string());
        }
        let last_level = context.cpu_level;
        let difficulty =
            if DIFFICULTIES.contains(&last_level) { last_level } else { DIFFICULTIES[0] };
        let seed = fastrand::u64(..);
        let ladder = Ladder::with_skill(context.assets.library(), &fighter, difficulty, seed);
        ArcadeScreen {
            fighter,
            palette,
            difficulty,
            options: context.options(),
            seed,
            run: ArcadeRun::new(ladder),
            champion: None,
            has_just_won: false,
            menu: ladder_view::menu(),
        }
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let records = Row::button(Id::Records, "RECORDS");
        if self.champion.is_some() {
            return vec![records, Row::button(Id::Leave, "BACK TO THE TITLE")];
        }
        let is_new = self.run.ladder().wins() == 0;
        vec![
            Row::button(Id::Fight, "FIGHT!"),
            Row::choice(Id::Difficulty, "Difficulty", level_name(self.difficulty)).enabled(is_new),
            records,
            Row::button(Id::Leave, if is_new { "BACK" } else { "GIVE UP" }),
        ]
    }

    fn category(&self) -> Category {
        Category::new(&self.fighter, self.difficulty, self.options)
    }

    fn cast(&self, context: &Context) -> Cast {
        Cast::of(&self.fighter, self.palette, self.run.ladder(), context)
    }

    fn change_difficulty(&mut self, step: i32, context: &mut Context) {
        self.difficulty = cycle(&DIFFICULTIES, &self.difficulty, step);
        let library = context.assets.library();
        let ladder = Ladder::with_skill(library, &self.fighter, self.difficulty, self.seed);
        self.run = ArcadeRun::new(ladder);
        context.choose_cpu_level(self.difficulty);
    }

    /// Opens the conversation before the next fight, or the fight itself if there is none.
    fn begin_fight(&self, context: &mut Context) -> Transition {
        match StoryScreen::before_fight(self.cast(context), context) {
            Some(conversation) => Transition::push(conversation),
            None => self.start_match(context),
        }
    }

    fn start_match(&self, context: &mut Context) -> Transition {
        let Cast { fighters, palettes, stage, .. } = self.cast(context);
        let players = [PlayerKind::Human(InputSource::Any), PlayerKind::Cpu(self.difficulty)];
        let mut setup = LocalSetup::new(fighters, players, context).with_palettes(palettes);
        setup.chosen.stage = stage;
        setup.chosen.options = self.run.options(self.options);
        setup.arcade_run = Some(self.run.clone());
        Transition::push(LocalMatchScreen::new(setup, context))
    }

    fn finish_match(&mut self, finished: &FinishedMatch, context: &mut Context) -> Transition {
        let mut card = ResultCard::new(finished, None, context);
        let Some(awards) = self.run.record(finished.outcome, &finished.stats) else {
            // Giving up is left to the ladder, which asks first: players are still pressing buttons.
            let choices =
                vec![("CONTINUE", Answer::PlayAgain), ("BACK TO THE LADDER", Answer::None)];
            let cost =
                "You keep your score and the clock runs on, but the bonus for no continues ends.";
            return Transition::push(ResultsScreen::new(card, choices).with_footnote(cost));
        };
        card.figures = Figures::Tally(tallies::of_fight(&awards, &self.run));
        if self.run.ladder().current().is_none() {
            self.become_champion(finished, context);
        }
        Transition::push(ResultsScreen::new(card, vec![("ONWARD", Answer::Onward)]))
    }

    /// The record is saved at once, so that closing the window during the ending loses nothing.
    fn become_champion(&mut self, last_match: &FinishedMatch, context: &mut Context) {
        let continues = self.run.ladder().continues();
        let record = Record::cleared(self.run.score(), self.run.fight_frames(), continues);
        let before = self.save(record, context);

        let mut card = ResultCard::new(last_match, None, context);
        card.title = "Champion".into();
        // There is no opponent left to speak to, so this is one of the general quotes.
        card.quote =
            context.assets.stories().win_quote(&self.fighter, "", self.seed).map(Into::into);
        card.figures = Figures::Tally(tallies::of_run(&self.run, self.difficulty, before));
        self.menu = card.menu();
        self.champion = Some(card);
    }

    /// Returns the record as it was before, unless it could not be saved.
    fn save(&self, record: Record, context: &mut Context) -> Option<Record> {
        let saved = Records::add(&Records::path(&context.home), &self.category(), record);
        saved.inspect_err(|error| context.ui.notices.warn(error.to_string())).ok()
    }

    /// Asks first, if there are wins to lose.
    fn leave(&self) -> Transition {
        if self.champion.is_some() {
            Transition::PopToTitle
        } else if self.run.ladder().wins() == 0 {
            Transition::POP
        } else {
            let warning = "Your score counts, but you will start from the bottom next time.";
            Transition::push(Dialog::question("Give up?", warning, "Stay", "Give up"))
        }
    }
}

fn draw_confetti(canvas: &mut Canvas, seconds: f32) {
    for index in 0..CONFETTI_PIECES {
        // The primes spread the pieces' columns, speeds and heights, with no random state to keep.
        let across = (index * 37 % CONFETTI_PIECES) as f32 / CONFETTI_PIECES as f32;
        let speed = 90.0 + (index * 53 % 70) as f32;
        let y = (seconds * speed + index as f32 * 97.0) % BAND_TOP;
        let at = vec2(across * canvas.width() + 14.0 * (y / 40.0).sin(), y);
        diamond(canvas, at, 5.0, [SUN, CYAN, RED, PAPER][index % 4]);
    }
}

impl Screen for ArcadeScreen {
    fn name(&self) -> String {
        match self.champion {
            Some(_) => "Arcade champion".into(),
            None => format!("Arcade, stage {}", self.run.ladder().wins() + 1),
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &self.rows(), &mut context.ui) {
            Some(MenuAction::Press(Id::Fight)) => self.begin_fight(context),
            Some(MenuAction::Press(Id::Records)) => {
                Transition::push(RecordsScreen::new(self.category(), context))
            }
            Some(MenuAction::Step(_, step)) => {
                self.change_difficulty(step, context);
                Transition::Stay
            }
            Some(_) => self.leave(),
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        self.has_just_won = answer == Answer::Onward;
        match answer {
            Answer::StartMatch | Answer::PlayAgain => self.start_match(context),
            Answer::Finished(finished) => self.finish_match(&finished, context),
            Answer::Onward if self.champion.is_some() => {
                Transition::push(StoryScreen::ending(self.cast(context), context))
            }
            Answer::Yes | Answer::Leave => Transition::PopToTitle,
            _ => Transition::Stay,
        }
    }

    /// A run that is given up, in whatever way, may still have the highest score.
    fn close(&mut self, context: &mut Context) {
        let score = self.run.score();
        if self.champion.is_none()
            && score > 0
            && let Some(before) = self.save(Record::unfinished(score), context)
            && score > before.score
        {
            context.ui.notices.info(format!("New high score: {}", with_commas(score)));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        match &self.champion {
            Some(card) => {
                card.draw_scene(canvas, ui, context);
                draw_confetti(canvas, ui.age);
                card.draw_card(canvas, ui);
            }
            None => ladder_view::draw(
                canvas,
                &self.run,
                &self.cast(context),
                self.options,
                self.has_just_won,
                context,
            ),
        }
        ui::page(canvas, |canvas| self.menu.draw(canvas, &self.rows(), ui));
    }
}
