//! The review of a match: its figures, and its turning points to watch and to try.
//!
//! `analysis` works it out on a thread. `overview` is the first page, and a `moment` is one turning
//! point in motion. Other screens keep a [`ReviewSource`], and open it.

mod analysis;
mod finding_card;
mod health_graph;
mod input_track;
mod moment;
mod moment_view;
mod numbers;
mod offer;
mod overview;
mod run;
mod source;

use std::path::Path;
use std::time::Instant;

use hindsight_art::{Canvas, vec2};

use self::analysis::{Analysis, Report, Subject};
use self::moment::{Mode, Moment};
pub(crate) use self::offer::ReviewOffer;
use self::overview::Overview;
pub(crate) use self::source::ReviewSource;
use crate::context::Context;
use crate::input::{InputMode, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::Dialog;
use crate::ui::shapes::spinner;
use crate::ui::{self, Hint, PAGE, backdrop};

pub(crate) struct ReviewScreen {
    /// There is none once all of it has arrived.
    analysis: Option<Analysis>,
    overview: Option<Overview>,
    /// It covers the overview.
    moment: Option<Moment>,
}

impl ReviewScreen {
    fn new(source: ReviewSource, context: &Context) -> ReviewScreen {
        ReviewScreen::of(Subject::Match(source), context)
    }

    /// Reviews the replay in the file at `path`, or says why it cannot.
    pub(crate) fn of_replay(path: &Path, context: &Context) -> ReviewScreen {
        ReviewScreen::of(Subject::Replay(path.into()), context)
    }

    fn of(subject: Subject, context: &Context) -> ReviewScreen {
        let analysis = Some(Analysis::start(subject, context));
        ReviewScreen { analysis, overview: None, moment: None }
    }

    fn take_report(&mut self) -> Transition {
        match self.analysis.as_ref().and_then(Analysis::poll) {
            Some(Report::Summary(summary)) => self.overview = Some(Overview::new(*summary)),
            Some(Report::TurningPoints(points)) => {
                self.analysis = None;
                if let Some(overview) = &mut self.overview {
                    overview.turning_points = Some(points);
                }
            }
            Some(Report::Failed(why)) => {
                return Transition::replace(Dialog::message("Cannot review", why));
            }
            None => {}
        }
        Transition::Stay
    }

    fn open_moment(&mut self, index: usize, mode: Mode, context: &mut Context) {
        let Some(overview) = &mut self.overview else { return };
        overview.select(index);
        self.moment = Some(Moment::new(&overview.summary, overview.points(), index, mode, context));
    }

    fn close_moment(&mut self, context: &mut Context) {
        if self.moment.take().is_some() {
            context.mixer.stop_effects();
        }
    }
}

impl Screen for ReviewScreen {
    fn name(&self) -> String {
        match &self.moment {
            Some(moment) if moment.menu.is_some() => "Turning point: menu".into(),
            Some(moment) => format!("Turning point {}: {}", moment.index + 1, moment.mode.label()),
            None if self.analysis.is_some() => "Studying the match".into(),
            None => "Review".into(),
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if let Some(moment) = &mut self.moment {
            let next = moment.index + 1;
            match moment.handle(event, context) {
                Some(moment::Request::NextPoint) => self.open_moment(next, Mode::Happened, context),
                Some(moment::Request::Close) => self.close_moment(context),
                None => {}
            }
        } else if let Some(overview) = &mut self.overview {
            match overview.handle(event, context) {
                Some(overview::Request::Open(index, mode)) => {
                    self.open_moment(index, mode, context)
                }
                Some(overview::Request::Close) => return Transition::POP,
                None => {}
            }
        } else if matches!(event, UiEvent::Nav(Nav::Back, _)) {
            return Transition::POP;
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match &mut self.moment {
            Some(moment) => moment.update(context),
            None => context.play_menu_music(),
        }
        self.take_report()
    }

    fn close(&mut self, context: &mut Context) {
        self.close_moment(context);
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        self.moment.as_ref()?.next_tick(context)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        match (&self.moment, &self.overview) {
            (Some(moment), _) => moment.draw(canvas, context),
            (None, Some(overview)) => overview.draw(canvas, context),
            (None, None) => {
                backdrop::sky(canvas, &context.ui);
                backdrop::heading(canvas, &context.ui, "Review", "");
                let middle = vec2(PAGE.w / 2.0, 340.0);
                ui::page(canvas, |canvas| spinner(canvas, middle, context.ui.time));
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match (&self.moment, &self.overview) {
            (Some(moment), _) => moment.hints(context),
            (None, Some(overview)) => overview.hints(context),
            (None, None) => vec![context.hint(Nav::Back, "Back")],
        }
    }

    fn input_mode(&self) -> InputMode {
        self.moment.as_ref().map_or(InputMode::Menu, Moment::input_mode)
    }
}
