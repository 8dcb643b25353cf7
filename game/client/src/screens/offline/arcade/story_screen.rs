//! Lines from a fighter's story, shown one at a time: a conversation before a fight, or the ending.

use hindsight_art::{Canvas, MenuAnimation, vec2};
use hindsight_data::story::Speech;
use hindsight_play::FightKind;
use hindsight_sim::Side;

use super::cast::Cast;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::posed_scene::{self, BAND_TOP};
use crate::screens::tag_color;
use crate::ui::shapes::{diamond, pointer};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, PAGE};

const CHARS_PER_SECOND: f32 = 55.0;
const WORDS_WIDTH: f32 = 1000.0;
const FIGHTER_X: [f32; 2] = [380.0, 900.0];

/// What the double and a fighter with no story say to each other.
const PLAIN_CONVERSATION: [(Side, &str); 2] = [
    (Side::P2, "I have watched every fight. I know just what you are going to do."),
    (Side::P1, "Then you know how this ends."),
];

struct StoryLine {
    /// The ending's lines have none.
    speaker: Option<Side>,
    words: String,
}

/// A conversation closes with [`Answer::StartMatch`], and the ending with none.
pub(super) struct StoryScreen {
    cast: Cast,
    /// Never empty.
    lines: Vec<StoryLine>,
    current: usize,
    /// Seconds since the current line began to appear.
    line_age: f32,
    /// Whether the player has asked for the rest of the line at once.
    is_hurried: bool,
}

impl StoryScreen {
    /// The conversation before the fight of `cast`, if it has one.
    pub(super) fn before_fight(cast: Cast, context: &Context) -> Option<StoryScreen> {
        let story = &context.assets.stories().of(&cast.fighters[Side::P1]).arcade;
        let said = |side, words: &str| StoryLine { speaker: Some(side), words: words.into() };
        let written = |speech: &Speech| match speech {
            Speech::Me(words) => said(Side::P1, words),
            Speech::Them(words) => said(Side::P2, words),
        };
        let lines: Vec<_> = match cast.kind {
            FightKind::Rival => story.before_rival.iter().map(written).collect(),
            FightKind::Double if story.before_final.is_empty() => {
                PLAIN_CONVERSATION.map(|(side, words)| said(side, words)).into()
            }
            FightKind::Double => story.before_final.iter().map(written).collect(),
            _ => Vec::new(),
        };
        (!lines.is_empty()).then(|| StoryScreen::new(cast, lines))
    }

    pub(super) fn ending(cast: Cast, context: &Context) -> StoryScreen {
        let story = &context.assets.stories().of(&cast.fighters[Side::P1]).arcade;
        let mut ending: Vec<String> = story.ending.iter().map(|line| line.to_string()).collect();
        if ending.is_empty() {
            let name = cast.name(Side::P1, context);
            ending.push(format!("The double had seen everything that {name} ever did."));
            ending.push("It had not seen what came next.".into());
        }
        let lines = ending.into_iter().map(|words| StoryLine { speaker: None, words });
        StoryScreen::new(cast, lines.collect())
    }

    fn new(cast: Cast, lines: Vec<StoryLine>) -> StoryScreen {
        StoryScreen { cast, lines, current: 0, line_age: 0.0, is_hurried: false }
    }

    fn line(&self) -> &StoryLine {
        &self.lines[self.current]
    }

    fn is_ending(&self) -> bool {
        self.line().speaker.is_none()
    }

    fn is_last_line(&self) -> bool {
        self.current + 1 == self.lines.len()
    }

    fn shown_chars(&self) -> usize {
        if self.is_hurried { usize::MAX } else { (self.line_age * CHARS_PER_SECOND) as usize }
    }

    fn is_line_whole(&self) -> bool {
        self.shown_chars() >= self.line().words.chars().count()
    }

    fn finish(&self) -> Transition {
        Transition::Pop(if self.is_ending() { Answer::None } else { Answer::StartMatch })
    }

    /// Shows the rest of the line, or else goes on to the next.
    fn advance(&mut self) -> Transition {
        if !self.is_line_whole() {
            self.is_hurried = true;
        } else if self.is_last_line() {
            return self.finish();
        } else {
            self.current += 1;
            self.line_age = 0.0;
            self.is_hurried = false;
        }
        Transition::Stay
    }

    fn draw_conversation(&self, canvas: &mut Canvas, speaker: Side, context: &Context) {
        for side in Side::BOTH {
            self.cast.draw(canvas, side, FIGHTER_X[side], context);
        }
        let (x, color) = (FIGHTER_X[speaker], tag_color(speaker));
        pointer(canvas, vec2(x, BAND_TOP - 20.0), vec2(0.0, -11.0), color);
        posed_scene::draw_name(canvas, self.cast.name(speaker, context), x, color);
    }

    /// The champion stands alone, and celebrates on the last line.
    fn draw_champion(&self, canvas: &mut Canvas, context: &Context) {
        let posed = if self.is_last_line() {
            self.cast.posed(Side::P1, MenuAnimation::Win, self.line_age)
        } else {
            self.cast.posed(Side::P1, MenuAnimation::Idle, context.ui.time)
        };
        posed.draw(canvas, PAGE.w / 2.0, context);
    }

    /// A diamond for each line, lit for those that have been shown.
    fn draw_progress(&self, canvas: &mut Canvas, context: &Context) {
        for index in 0..self.lines.len() {
            let is_waiting = index == self.current && self.is_line_whole();
            let radius = 5.0 + if is_waiting { 2.5 * context.ui.pulse() } else { 0.0 };
            let x = PAGE.w - 30.0 - (self.lines.len() - 1 - index) as f32 * 17.0;
            diamond(
                canvas,
                vec2(x, 660.0),
                radius,
                if index <= self.current { GOLD } else { EDGE },
            );
        }
    }
}

impl Screen for StoryScreen {
    fn name(&self) -> String {
        let what = if self.is_ending() { "Ending" } else { "Conversation" };
        format!("{what}, line {} of {}", self.current + 1, self.lines.len())
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match event {
            UiEvent::Nav(Nav::Confirm, _) | UiEvent::Click(_) => {
                context.ui.play(MenuSound::Move);
                self.advance()
            }
            UiEvent::Nav(Nav::Back, _) => self.finish(),
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.line_age += context.seconds();
        let stage = context.assets.art().stage(&self.cast.stage);
        context.mixer.music(Some(stage.music.as_deref().unwrap_or(&stage.id)));
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        posed_scene::draw_backdrop(canvas, &self.cast.stage, context);
        let StoryLine { speaker, words } = self.line();
        ui::page(canvas, |canvas| {
            match *speaker {
                Some(speaker) => self.draw_conversation(canvas, speaker, context),
                None => self.draw_champion(canvas, context),
            }
            let style = if speaker.is_some() { LABEL } else { BODY.color(PAPER) };
            let shown = self.shown_chars();
            posed_scene::draw_words(canvas, words, shown, PAGE.w / 2.0, WORDS_WIDTH, style);
            self.draw_progress(canvas, context);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![context.hint(Nav::Confirm, "Next"), context.hint(Nav::Back, "Skip")]
    }
}
