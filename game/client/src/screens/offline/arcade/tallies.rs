//! What the result's card says after a fight of the ladder, and after the whole run.

use hindsight_play::{ArcadeRun, Award, AwardKind, Skill};
use hindsight_settings::Record;
use hindsight_sim::FRAMES_PER_SECOND;

use crate::screens::{Tally, TallyLine, level_name, with_commas};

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
    let is_lit = count > 0;
    let detail = if is_lit { detail } else { String::new() };
    Some(TallyLine { label, detail, value: with_commas(points), is_lit })
}

/// A cleared run, beside the record as it was `before`. There is none if saving failed.
pub(super) fn of_run(run: &ArcadeRun, difficulty: Skill, before: Option<Record>) -> Tally {
    let line = |label, detail, value| TallyLine { label, detail, value, is_lit: true };
    let against_best =
        |now: u32, best: fn(Record) -> Option<u32>, show: fn(u32) -> String| match before.map(best)
        {
            None => String::new(),
            Some(Some(best)) if best <= now => format!("best {}", show(best)),
            Some(_) => "NEW RECORD".into(),
        };
    let (frames, continues) = (run.fight_frames(), run.ladder().continues());
    let mut lines = vec![
        line("Difficulty", String::new(), level_name(difficulty)),
        line("Time", against_best(frames, |best| best.frames, clock), clock(frames)),
        line(
            "Continues",
            against_best(continues, |best| best.continues, with_commas),
            with_commas(continues),
        ),
    ];
    if let Some(before) = before {
        lines.push(line(
            "Times cleared",
            String::new(),
            with_commas(before.clears.saturating_add(1)),
        ));
    }
    let note = match before {
        None => "This run could not be saved.".into(),
        Some(before) if run.score() > before.score => "NEW HIGH SCORE".into(),
        Some(before) => format!("Your best is {}", with_commas(before.score)),
    };
    Tally { lines, score_before: 0, score: run.score(), note }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_never_rounded_up() {
        assert_eq!([0, 59, 3599, 14_850].map(clock), ["0:00.0", "0:00.9", "0:59.9", "4:07.5"]);
    }
}
