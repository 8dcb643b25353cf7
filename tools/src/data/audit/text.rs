//! The audit's report: first what is wrong, then how far the search went.

use std::io::{self, Write};
use std::path::Path;

use hindsight_data::printable;
use hindsight_workshop::{Finding, FindingKind, Severity};

use super::{Saved, counted};
use crate::columns::Columns;

/// The most faults and warnings that the report starts with, which keeps them to one screen.
const MAX_PROBLEMS_SHOWN: usize = 10;
const LOOPS: [FindingKind; 3] =
    [FindingKind::InfiniteCombo, FindingKind::InfiniteBlockString, FindingKind::ThrowLoop];

/// The audit of one fighter ends with every finding. That of several leaves them to the files.
pub(super) fn print(out: &mut impl Write, all: &[Saved], folder: &Path) -> io::Result<()> {
    print_problems(out, all)?;
    writeln!(out)?;
    summary(all).write_text(out)?;
    writeln!(out)?;
    print_coverage(out, all)?;
    let folder = printable(&folder.display().to_string());
    writeln!(out, "Each finding is a scenario in {folder}, which `hindsight script` plays.")?;
    let [saved] = all else {
        return writeln!(out, "`--fighter ID` lists one fighter's combos, links and punishes.");
    };
    writeln!(out)?;
    for (finding, path) in saved.findings() {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        writeln!(out, "  {}  [{file}]", describe(finding))?;
    }
    Ok(())
}

fn print_problems(out: &mut impl Write, all: &[Saved]) -> io::Result<()> {
    let mut problems = Vec::new();
    for saved in all {
        let found =
            saved.findings().filter(|(finding, _)| finding.kind.severity() < Severity::Note);
        problems.extend(found.map(|(finding, path)| (saved.fighter, finding, path)));
    }
    problems.sort_by_key(|(_, finding, _)| finding.kind.severity());
    for (fighter, finding, path) in problems.iter().take(MAX_PROBLEMS_SHOWN) {
        writeln!(out, "{}: {}: {}", finding.kind.severity().name(), fighter.id, describe(finding))?;
        writeln!(out, "    {}", printable(&path.display().to_string()))?;
    }
    if problems.len() > MAX_PROBLEMS_SHOWN {
        writeln!(out, "and {} more", problems.len() - MAX_PROBLEMS_SHOWN)?;
    }
    if !problems.iter().any(|(_, finding, _)| finding.kind.is_infinite()) {
        let others = if problems.is_empty() {
            " Nor was a throw loop, an unblockable or a dead move."
        } else {
            ""
        };
        writeln!(
            out,
            "No infinite was found.{others} The levels below say how far the search went."
        )?;
    }
    Ok(())
}

fn summary(all: &[Saved]) -> Columns {
    let heading =
        ["", "infinites", "block strings", "throw loops", "best damage", "most hits", "links"];
    let mut table = Columns::headed(&heading);
    for saved in all {
        let of_kind =
            |kind| saved.audit.findings.iter().filter(move |finding| finding.kind == kind);
        let combos = |kind| of_kind(kind).filter_map(|finding| finding.scenario.expect);
        let mut row = vec![saved.fighter.id.clone()];
        for kind in LOOPS {
            let done = saved.audit.levels_done.iter().find(|(searched, _)| *searched == kind);
            row.push(match done {
                _ if of_kind(kind).next().is_some() => "FOUND".to_owned(),
                Some((_, done @ 1..)) => format!("none to level {done}"),
                _ => "unfinished".to_owned(),
            });
        }
        let longest =
            [FindingKind::LongestCombo, FindingKind::NearInfinite, FindingKind::BestCombo];
        let most_hits = longest.into_iter().flat_map(combos).map(|combo| combo.hits).max();
        let has_infinite = of_kind(FindingKind::InfiniteCombo).next().is_some();
        let most_damage = combos(FindingKind::BestCombo).map(|combo| combo.damage).max();
        for figure in [most_damage, most_hits.map(i32::from)] {
            row.push(
                figure
                    .filter(|_| !has_infinite)
                    .map(|figure| figure.to_string())
                    .unwrap_or_default(),
            );
        }
        row.push(of_kind(FindingKind::Link).count().to_string());
        table.push(row);
    }
    table
}

fn print_coverage(out: &mut impl Write, all: &[Saved]) -> io::Result<()> {
    let Some(Saved { audit, .. }) = all.first() else { return Ok(()) };
    writeln!(
        out,
        "Up to a level, every string of the choices tried was followed. A higher --effort goes further. The levels add:"
    )?;
    for (number, level) in (1..).zip(&audit.levels) {
        writeln!(out, "  {number}. {level}")?;
    }
    for sentence in &audit.method {
        writeln!(out, "{sentence}")?;
    }
    for saved in all {
        for limit in &saved.audit.limits {
            writeln!(out, "{}: {limit}", saved.fighter.id)?;
        }
    }
    Ok(())
}

fn describe(finding: &Finding) -> String {
    use FindingKind::{BestCombo, Link, LongestCombo, NearInfinite};
    let what = format!("{}: {}", words(finding.kind), finding.scenario.name);
    // A loop's hits and damage would only say where its scenario stops.
    match finding.scenario.expect {
        Some(combo) if matches!(finding.kind, Link | BestCombo | LongestCombo | NearInfinite) => {
            format!("{what} ({}, {} damage)", counted(combo.hits.into(), "hit"), combo.damage)
        }
        _ => what,
    }
}

pub(super) fn words(kind: FindingKind) -> String {
    kind.name().replace('_', " ")
}
