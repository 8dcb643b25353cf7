//! Works out a review on a thread of its own, so that the window goes on drawing.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use hindsight_art::ArtAssets;
use hindsight_data::Files;
use hindsight_play::MatchSetup;
use hindsight_play::replay::{Mode, Replay, ReplayError, clock_time};
use hindsight_review::{Attempt, Figures, Finding, MatchRecord, findings, turning_points};
use hindsight_sim::{Outcome, Side};

use super::ReviewSource;
use crate::context::Context;
use crate::input::InputSource;

/// What the thread is to review.
pub(super) enum Subject {
    Match(ReviewSource),
    Replay(PathBuf),
}

/// The part of a review that takes one run of the match, and so is shown first.
pub(super) struct Summary {
    pub(super) source: ReviewSource,
    pub(super) art: ArtAssets,
    pub(super) figures: Figures,
    pub(super) outcome: Option<Outcome>,
    /// The rounds that each side won, with any from before the record begins.
    pub(super) wins: [u8; 2],
    /// Says so if this is not all of a finished match.
    pub(super) caveat: Option<String>,
}

/// A finding, with all that is needed to watch it and try it at once.
#[derive(Clone)]
pub(super) struct TurningPoint {
    pub(super) finding: Finding,
    pub(super) happened: MatchRecord,
    pub(super) would_work: MatchRecord,
    /// One that has not begun.
    pub(super) attempt: Attempt,
}

/// What the thread sends: a summary and then the turning points, or why it cannot.
pub(super) enum Report {
    Summary(Box<Summary>),
    /// Each side's, with the most at stake first.
    TurningPoints([Vec<TurningPoint>; 2]),
    Failed(String),
}

/// Dropping it stops the thread, and does not wait for that.
pub(super) struct Analysis {
    reports: Receiver<Report>,
    is_cancelled: Arc<AtomicBool>,
}

/// What the thread needs of the [`Context`], and its ends of the [`Analysis`].
struct Worker {
    files: Files,
    art: ArtAssets,
    player_name: String,
    reports: Sender<Report>,
    is_cancelled: Arc<AtomicBool>,
}

impl Analysis {
    pub(super) fn start(subject: Subject, context: &Context) -> Analysis {
        let (sender, reports) = mpsc::channel();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let worker = Worker {
            files: context.assets.files().clone(),
            art: context.assets.art().clone(),
            player_name: context.settings.name.clone(),
            reports: sender,
            is_cancelled: is_cancelled.clone(),
        };
        thread::spawn(move || worker.run(subject));
        Analysis { reports, is_cancelled }
    }

    /// The next report, if it is ready. Ask no more after the last one.
    pub(super) fn poll(&self) -> Option<Report> {
        match self.reports.try_recv() {
            Ok(report) => Some(report),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Report::Failed("The review stopped because of a fault in the game.".into()))
            }
        }
    }
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Worker {
    fn run(self, subject: Subject) {
        let summary = match subject {
            Subject::Match(source) => Ok(summarise(source, self.art.clone(), None)),
            Subject::Replay(path) => self.summarise_replay(&path),
        };
        let summary = match summary {
            Ok(summary) => summary,
            Err(why) => {
                return self
                    .send(Report::Failed(format!("This replay cannot be reviewed: {why}.")));
            }
        };
        let record = summary.source.record.clone();
        self.send(Report::Summary(Box::new(summary)));

        let keep_going = || !self.is_cancelled.load(Ordering::Relaxed);
        let all = findings(&record, &keep_going);
        let points = Side::BOTH.map(|side| {
            let chosen = turning_points(&all, Some(side)).into_iter().take_while(|_| keep_going());
            chosen.map(|finding| TurningPoint::of(finding, &record)).collect()
        });
        self.send(Report::TurningPoints(points));
    }

    /// If the screen has closed, nobody wants it.
    fn send(&self, report: Report) {
        _ = self.reports.send(report);
    }

    fn summarise_replay(&self, path: &Path) -> Result<Summary, ReplayError> {
        let replay = Replay::open(path)?;
        let (record, shortfall) = MatchRecord::of_replay(&replay)?;
        let end = clock_time(record.last_frame());
        let caveat = match (shortfall, replay.defect()) {
            (Some(why), _) => Some(format!("Only the first {end} is reviewed, because {why}.")),
            (None, Some(_)) => Some(format!("The replay is damaged or cut short after {end}.")),
            (None, None) => None,
        };
        let setup = replay.header().setup();
        let is_own = Side::BOTH.map(|side| was_played_by(&self.player_name, &setup, side));
        let sources = is_own.map(|is_own| is_own.then_some(InputSource::Any));
        // As in the viewer, it looks as it did when it was recorded, if that can still be loaded.
        let art = ArtAssets::load(&self.files.overlaid(replay.files())).unwrap_or(self.art.clone());
        Ok(summarise(ReviewSource::new(record, setup).played_on(sources), art, caveat))
    }
}

/// Whether a replay's `side` has the name that the player now has. One with no name is "Player 1"
/// against the CPU.
fn was_played_by(player_name: &str, setup: &MatchSetup, side: Side) -> bool {
    let name = &setup.names[side];
    name == player_name || (setup.mode == Mode::Cpu && name == "Player 1")
}

fn summarise(source: ReviewSource, art: ArtAssets, caveat: Option<String>) -> Summary {
    let record = &source.record;
    let figures = Figures::of(record);
    let last = record.state_after(record.last_frame());
    let outcome = last.outcome();
    let caveat = caveat.or_else(|| {
        if record.start.frame() > 0 {
            let start = clock_time(record.start.frame());
            Some(format!("The game's data was edited at {start}, so the review begins there."))
        } else {
            let end = clock_time(record.last_frame());
            outcome.is_none().then(|| format!("This match was not finished. It stops at {end}."))
        }
    });
    Summary { source, art, figures, outcome, wins: last.round().wins, caveat }
}

impl TurningPoint {
    fn of(finding: Finding, record: &MatchRecord) -> TurningPoint {
        // Each of these would otherwise run the match from its start.
        let record = &finding.rest_of_match(record);
        TurningPoint {
            happened: finding.what_happened(record),
            would_work: finding.what_would_work(record),
            attempt: Attempt::new(record, &finding),
            finding,
        }
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;
    use hindsight_play::{Cpu, LocalMatch, Skill};
    use hindsight_sim::Input;

    use super::*;

    #[test]
    fn a_review_that_is_left_stops_looking() {
        let library = shipped();
        let fighters = ["ember", "gale"].map(str::to_owned);
        let setup = MatchSetup::new(Mode::Cpu, fighters, String::new(), library.rules().options);
        let cpus = [None, Some(Cpu::with_skill(Skill::Easy, Side::P2, 1))];
        let mut played = LocalMatch::new(setup.start(&library, None).unwrap(), cpus);
        for _ in 0..1200 {
            played.tick(|_| Input::NEUTRAL);
        }
        let count_found = |is_left: bool| {
            let (sender, reports) = mpsc::channel();
            let analysis = Analysis { reports: mpsc::channel().1, is_cancelled: Arc::default() };
            let worker = Worker {
                files: library.files().clone(),
                art: ArtAssets::load(library.files()).unwrap(),
                player_name: String::new(),
                reports: sender,
                is_cancelled: analysis.is_cancelled.clone(),
            };
            if is_left {
                drop(analysis);
            }
            worker.run(Subject::Match(ReviewSource::of_match(played.game(), &setup)));
            let Some(Report::TurningPoints(points)) = reports.iter().last() else { panic!() };
            points.iter().flatten().count()
        };
        assert!(count_found(false) > 0);
        assert_eq!(count_found(true), 0);
    }
}
