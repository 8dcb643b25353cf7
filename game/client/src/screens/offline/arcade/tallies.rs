//! What the result's card says after a fight of the ladder, and after the whole run.

use hindsight_play::{ArcadeRun, Award, AwardKind, Skill};
use hindsight_settings::Record;
use hindsight_sim::FRAMES_PER_SECOND;

use crate::screens::{Tally, TallyLine, Tone, level_name, with_commas};

/// A number of frames as minutes, seconds and tenths, such as `4:07.5`.
pub(super) fn clock(frames: u32) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    let tenths = frames % FRAMES_PER_SECOND * 10 / FRAMES_PER_SECOND;
    format!("{}:{:02}.{tenths}", seconds / 60, seconds % 60)
}

/// The points of a fight that `run` has just taken in.
pub(super) fn of_fight(awards: &[Award], run: &ArcadeRun) -> Tally {
    let gain: u32 = awards.iter().map(|award| award.points).sum();
    Tally {
        lines: awards.iter().filter_map(award_line).collect(),
        score_before: run.score().saturating_sub(gain),
        score: run.score(),
        is_record: false,
        note: format!(
            "+{} for this fight    Time {}",
            with_commas(gain),
            clock(run.fight_frames())
        ),
    }
}

fn award_line(&Award { kind, count, points, .. }: &Award) -> Option<TallyLine> {
    let (label, detail) = match kind {
        AwardKind::Damage => ("Damage", String::new()),
        AwardKind::Health => ("Health left", format!("{count}%")),
        AwardKind::Time => ("Time left", format!("{count} s")),
        AwardKind::Combo => ("Longest combo", format!("{count} hits")),
        AwardKind::Perfect => ("Perfect", format!("× {count}")),
        AwardKind::SuperFinish => ("Super finish", format!("× {count}")),
        AwardKind::NoContinues => ("No continues", format!("× {count}")),
        _ => return None,
    };
    let (detail, tone) = if count > 0 { (detail, Tone::Plain) } else { (String::new(), Tone::Dim) };
    Some(TallyLine { label, detail, value: with_commas(points), tone })
}

/// A cleared run, beside the record as it was `before`. There is none if saving failed.
pub(super) fn of_run(run: &ArcadeRun, difficulty: Skill, before: Option<Record>) -> Tally {
    let best = before.unwrap_or_default();
    let mut lines = vec![
        plain_line("Difficulty", level_name(difficulty)),
        line_to_beat("Time", run.fight_frames(), best.frames, clock),
        line_to_beat("Continues", run.ladder().continues(), best.continues, with_commas),
    ];
    let is_record = before.is_some() && run.score() > best.score;
    let note = if before.is_none() {
        "This run could not be saved.".into()
    } else {
        lines.push(plain_line("Times cleared", with_commas(best.clears.saturating_add(1))));
        if is_record {
            "NEW HIGH SCORE".into()
        } else {
            format!("Best {}", with_commas(best.score))
        }
    };
    Tally { lines, score_before: 0, score: run.score(), note, is_record }
}

fn plain_line(label: &'static str, value: String) -> TallyLine {
    TallyLine { label, detail: String::new(), value, tone: Tone::Plain }
}

/// A figure of which less is better, beside the `best` so far.
fn line_to_beat(
    label: &'static str,
    figure: u32,
    best: Option<u32>,
    show: fn(u32) -> String,
) -> TallyLine {
    let line = plain_line(label, show(figure));
    match best {
        None => line,
        Some(best) if figure < best => {
            TallyLine { detail: "NEW RECORD".into(), tone: Tone::Bright, ..line }
        }
        Some(best) => TallyLine { detail: format!("best {}", show(best)), ..line },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_figure_below_the_best_is_a_new_record() {
        let detail = |best| line_to_beat("Continues", 2, best, with_commas).detail;
        assert_eq!(
            [None, Some(1), Some(2), Some(3)].map(detail),
            ["", "best 1", "best 2", "NEW RECORD"]
        );
    }

    #[test]
    fn a_time_is_never_rounded_up() {
        assert_eq!([0, 59, 3599, 14_850].map(clock), ["0:00.0", "0:00.9", "0:59.9", "4:07.5"]);
    }
}
