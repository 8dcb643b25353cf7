//! `hindsight replay review`: a match in numbers and its turning points, as text or as JSON.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use hindsight_data::format_inputs;
use hindsight_play::replay::{Replay, clock_time};
use hindsight_review::{Figures, Finding, MatchRecord, findings, turning_points};
use hindsight_sim::{Facing, Side};
use serde_json::{Value, json};

use super::{open, result_text};

/// The version of the JSON object.
const JSON_FORMAT: u32 = 1;
/// The longest label of the table, and two spaces.
const LABEL_WIDTH: usize = 20;

/// Which findings to print, and how.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// Only this side's findings.
    pub side: Option<Side>,
    /// Every finding, and not only the five that matter most.
    pub all: bool,
    /// JSON instead of text.
    pub json: bool,
}

struct Review {
    replay: Replay,
    figures: Figures,
    findings: Vec<Finding>,
    /// The frames that were reviewed.
    frames: u32,
    /// Why those are not the whole match.
    warnings: Vec<String>,
}

/// Prints a replay's figures, and what its players could have done better.
pub fn review(path: &Path, options: ReviewOptions, out: &mut impl Write) -> Result<()> {
    let replay = open(path)?;
    let (record, shortfall) = MatchRecord::of_replay(&replay)
        .with_context(|| format!("cannot review {}", path.display()))?;
    let mut found = findings(&record, &|| true);
    found.retain(|finding| options.side.is_none_or(|side| finding.by == side));
    let mut warnings = Vec::new();
    warnings.extend(replay.defect().map(|defect| defect.to_string()));
    warnings.extend(shortfall.map(|error| error.to_string()));
    let review = Review {
        figures: Figures::of(&record),
        findings: if options.all { found } else { turning_points(&found, None) },
        frames: record.last_frame(),
        warnings,
        replay,
    };
    if options.json {
        writeln!(out, "{:#}", review.json())?;
    } else {
        review.write_text(out)?;
    }
    Ok(())
}

impl Review {
    /// The side is part of it, since two players may have one name.
    fn player(&self, side: Side) -> String {
        format!("{} ({})", self.replay.header().players[side].name, ["p1", "p2"][side])
    }

    fn write_text(&self, out: &mut impl Write) -> std::io::Result<()> {
        let [p1, p2] = Side::BOTH.map(|side| self.player(side));
        let width = p1.chars().count().max(LABEL_WIDTH) + 2;
        let [first, second] = &self.replay.header().players;
        writeln!(out, "{:LABEL_WIDTH$}{p1:width$}{p2}", "")?;
        let (fighter, other) = (&first.fighter_name, &second.fighter_name);
        writeln!(out, "{:LABEL_WIDTH$}{fighter:width$}{other}", "fighter")?;
        let [left, right] = Side::BOTH.map(|side| rows(&self.figures, side));
        for ((label, left), (_, right)) in left.into_iter().zip(right) {
            writeln!(out, "{label:LABEL_WIDTH$}{left:width$}{right}")?;
        }
        for round in &self.figures.rounds {
            let Some(last) = round.health.last() else { continue };
            let label = format!("health, round {}", round.number);
            writeln!(out, "{label:LABEL_WIDTH$}{:<width$}{}", last.health[0], last.health[1])?;
        }
        writeln!(out, "{:LABEL_WIDTH$}{}", "result", result_text(&self.replay))?;
        for warning in &self.warnings {
            let reviewed = clock_time(self.frames);
            writeln!(
                out,
                "{:LABEL_WIDTH$}only the first {reviewed} is reviewed: {warning}",
                "warning"
            )?;
        }
        if self.findings.is_empty() {
            writeln!(out, "\nNo missed chance was found.")?;
        }
        for (number, finding) in (1..).zip(&self.findings) {
            self.write_finding(number, finding, out)?;
        }
        Ok(())
    }

    fn write_finding(
        &self,
        number: u32,
        finding: &Finding,
        out: &mut impl Write,
    ) -> std::io::Result<()> {
        let Finding { frame, round, stake, times, .. } = *finding;
        let title = finding.kind.title();
        write!(
            out,
            "\n{number}. {title} at {}, round {round}: {stake} at stake",
            clock_time(frame)
        )?;
        if times > 1 {
            write!(out, ", in {times} such moments")?;
        }
        writeln!(out, "\n   {}", finding.text(&self.player(finding.by)))?;
        writeln!(out, "   From frame {frame}: {}", format_inputs(&finding.inputs))
    }

    fn json(&self) -> Value {
        let player = |side: Side| {
            let player = &self.replay.header().players[side];
            json!({ "name": player.name, "fighter": player.fighter })
        };
        let findings: Vec<Value> =
            self.findings.iter().map(|found| self.finding_json(found)).collect();
        json!({
            "format": JSON_FORMAT,
            "p1": player(Side::P1),
            "p2": player(Side::P2),
            "frames": self.frames,
            "warnings": self.warnings,
            "statistics": self.figures,
            "findings": findings,
        })
    }

    fn finding_json(&self, finding: &Finding) -> Value {
        let moves = finding.moves.iter();
        let moves: Vec<Value> = moves
            .map(|one| json!({ "name": one.name, "command": one.command, "press": one.press }))
            .collect();
        json!({
            "frame": finding.frame,
            "by": finding.by,
            "kind": finding.kind.name(),
            "text": finding.text(&self.player(finding.by)),
            "inputs": format_inputs(&finding.inputs),
            "facing": if finding.facing == Facing::Right { "right" } else { "left" },
            "round": finding.round,
            "stake": finding.stake,
            "damage": finding.damage,
            "times": finding.times,
            "moves": moves,
        })
    }
}

/// One side's column of the table, with the labels.
fn rows(figures: &Figures, side: Side) -> [(&'static str, String); 8] {
    let side = figures.side(side);
    let [spent, gained] = [side.meter_spent, side.meter_gained].map(|meter| figures.stocks(meter));
    [
        ("damage", side.damage.to_string()),
        ("openings", side.openings.len().to_string()),
        ("damage for each", side.damage_per_opening.to_string()),
        (
            "throws",
            format!("{} of {}", side.throws_landed, side.throws_landed + side.throws_broken),
        ),
        ("anti-airs", format!("{} of {}", side.anti_airs, side.jumps_faced)),
        ("blocks", side.blocks.to_string()),
        ("parries", side.parries.to_string()),
        ("stocks spent", format!("{spent:.1} of {gained:.1}")),
    ]
}
