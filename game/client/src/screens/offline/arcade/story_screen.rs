//! Lines from a fighter's story, shown one at a time: a conversation before a fight, or the ending.

use hindsight_art::{Canvas, MenuAnimation, vec2};
use hindsight_data::story::Speech;
use hindsight_play::FightKind;
use hindsight_sim::Side;

use super::cast::Cast;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::posed_scene::{self, BAND_TOP, Posed, Shot};
use crate::screens::tag_color;
use crate::ui::shapes::{diamond, pointer};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, PAGE, ease_out};

const CHARS_PER_SECOND: f32 = 55.0;
const WORDS_WIDTH: f32 = 1000.0;
const FIGHTER_X: [f32; 2] = [440.0, 840.0];
/// Where the speaker's name goes: under them, as the close shot shows them.
const NAME_X: [f32; 2] = [400.0, 880.0];

const CONVERSATION_ZOOM: f32 = 1.45;
/// The camera leans toward whoever speaks.
const CAMERA_X: [f32; 2] = [550.0, 730.0];
/// The camera takes this long to turn to whoever speaks next.
const TURN_SECONDS: f32 = 0.5;
/// The ending's close shots begin at the first zoom, and creep to the second over this long.
const ENDING_ZOOMS: [f32; 2] = [1.6, 1.85];
const CREEP_SECONDS: f32 = 14.0;
/// The beaten double takes this long to fade away.
const FADE_SECONDS: f32 = 4.0;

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
            _ => said(Side::P2, speech.line()),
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
        let last_speaker = self.lines[self.current.saturating_sub(1)].speaker.unwrap_or(speaker);
        let [from, to] = [last_speaker, speaker].map(|side| CAMERA_X[side]);
        let x = from + (to - from) * ease_out(self.line_age / TURN_SECONDS);
        let shot = Shot { zoom: CONVERSATION_ZOOM, x };
        posed_scene::draw(canvas, &self.cast.stage, shot, context, |canvas| {
            for side in [speaker.other(), speaker] {
                self.cast.draw(canvas, side, FIGHTER_X[side], context);
            }
        });
        ui::page(canvas, |canvas| {
            let (x, color) = (NAME_X[speaker], tag_color(speaker));
            pointer(canvas, vec2(x, BAND_TOP - 20.0), vec2(0.0, -11.0), color);
            posed_scene::draw_name(canvas, self.cast.name(speaker, context), x, color);
        });
    }

    /// The double fades away on the first line, and the champion celebrates on the last. Those
    /// between are close shots, from each side in turn.
    fn draw_ending(&self, canvas: &mut Canvas, context: &Context) {
        let (cast, middle) = (&self.cast, PAGE.w / 2.0);
        let standing = cast.posed(Side::P1, MenuAnimation::Idle, context.ui.time);
        if self.is_last_line() {
            posed_scene::draw(canvas, &cast.stage, Shot::WIDE, context, |canvas| {
                cast.posed(Side::P1, MenuAnimation::Win, self.line_age)
                    .draw(canvas, middle, context);
            });
        } else if self.current == 0 {
            posed_scene::draw(canvas, &cast.stage, Shot::WIDE, context, |canvas| {
                let double = cast.posed(Side::P2, MenuAnimation::Lose, self.line_age);
                let left = 1.0 - (self.line_age / FADE_SECONDS).powi(3);
                canvas.faded(left, |canvas| double.draw(canvas, FIGHTER_X[Side::P2], context));
                standing.draw(canvas, FIGHTER_X[Side::P1], context);
            });
        } else {
            let [far, near] = ENDING_ZOOMS;
            let zoom = far + (near - far) * ease_out(self.line_age / CREEP_SECONDS);
            let (side, x) = [(Side::P2, 860.0), (Side::P1, 420.0)][self.current % 2];
            posed_scene::draw(canvas, &cast.stage, Shot { zoom, x }, context, |canvas| {
                Posed { facing_as: side, ..standing }.draw(canvas, x, context);
            });
        }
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
        let StoryLine { speaker, words } = self.line();
        match *speaker {
            Some(speaker) => self.draw_conversation(canvas, speaker, context),
            None => self.draw_ending(canvas, context),
        }
        ui::page(canvas, |canvas| {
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
