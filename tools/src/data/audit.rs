//! `data audit`: prints what the search found, and saves a scenario for each finding.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use hindsight_data::{Library, printable, write_atomically};
use hindsight_sim::data::FighterData;
use hindsight_workshop::{Audit, Finding};
use serde_json::{Map, Value, json};

use super::counted;

/// The first line of a scenario, which marks it as one that the next audit may replace or remove.
const GENERATED_MARKER: &str = "# Written by `hindsight data audit`; the next audit replaces it.\n";

/// Audits `fighters`, saving scenarios in `folder`. Fails if it finds an infinite.
pub fn audit(
    library: &Library,
    fighters: &[Arc<FighterData>],
    folder: &Path,
    as_json: bool,
) -> anyhow::Result<()> {
    let audits = audit_in_parallel(library, fighters);
    let mut out = std::io::stdout().lock();
    let mut report = Map::new();
    for (fighter, audit) in fighters.iter().zip(&audits) {
        let folder = folder.join(&fighter.id);
        let paths = save(audit, &folder)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        if as_json {
            report.insert(fighter.id.clone(), audit_json(audit, &paths));
        } else {
            print(&mut out, fighter, audit, &paths)?;
        }
    }
    if as_json {
        writeln!(out, "{:#}", json!({ "fighters": report }))?;
    }
    let infinites: usize = audits.iter().map(count_infinites).sum();
    ensure!(infinites == 0, "the audit found {}", counted(infinites, "infinite"));
    Ok(())
}

fn audit_in_parallel(library: &Library, fighters: &[Arc<FighterData>]) -> Vec<Audit> {
    std::thread::scope(|scope| {
        let start = |fighter| scope.spawn(move || hindsight_workshop::audit(library, fighter));
        let threads: Vec<_> = fighters.iter().map(start).collect();
        threads.into_iter().map(|thread| thread.join().expect("an audit does not panic")).collect()
    })
}

fn count_infinites(audit: &Audit) -> usize {
    audit.findings.iter().filter(|finding| finding.kind.is_infinite()).count()
}

/// Writes each finding's scenario in place of the last audit's. Returns their paths, in order.
fn save(audit: &Audit, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    remove_generated_files(folder)?;
    let mut paths = Vec::new();
    for (number, finding) in (1..).zip(&audit.findings) {
        let path = folder.join(format!("{number:03}-{}.toml", finding.kind.name()));
        ensure!(!path.exists(), "{} is not from an audit, so it was left alone", path.display());
        let text = format!("{GENERATED_MARKER}{}", finding.scenario.to_toml());
        write_atomically(&path, text.as_bytes())?;
        paths.push(path);
    }
    Ok(paths)
}

fn remove_generated_files(folder: &Path) -> std::io::Result<()> {
    // Before the first audit there is no folder.
    let Ok(entries) = folder.read_dir() else { return Ok(()) };
    for entry in entries.flatten() {
        let path = entry.path();
        let is_generated = path.is_file()
            && std::fs::read(&path).is_ok_and(|text| text.starts_with(GENERATED_MARKER.as_bytes()));
        if is_generated {
            std::fs::remove_file(path)?;
        }
    }
    Ok(())
}

fn audit_json(audit: &Audit, paths: &[PathBuf]) -> Value {
    let findings: Vec<Value> = audit
        .findings
        .iter()
        .zip(paths)
        .map(|(finding, path)| finding_json(finding, path))
        .collect();
    json!({ "extent": audit.extent, "findings": findings })
}

fn finding_json(finding: &Finding, path: &Path) -> Value {
    let scenario = &finding.scenario;
    json!({
        "kind": finding.kind.name(),
        "what": scenario.name,
        "hits": scenario.expect.map(|combo| combo.hits),
        "damage": scenario.expect.map(|combo| combo.damage),
        "scenario": path.display().to_string(),
    })
}

fn print(
    out: &mut impl Write,
    fighter: &FighterData,
    audit: &Audit,
    paths: &[PathBuf],
) -> std::io::Result<()> {
    writeln!(out, "{}\n", fighter.name)?;
    for (finding, path) in audit.findings.iter().zip(paths) {
        let kind = finding.kind.name().replace('_', " ");
        write!(out, "  {kind}: {}", finding.scenario.name)?;
        // An infinite's hits and damage would only say where the search stopped.
        if !finding.kind.is_infinite()
            && let Some(combo) = finding.scenario.expect
        {
            write!(out, " ({}, {} damage)", counted(combo.hits.into(), "hit"), combo.damage)?;
        }
        writeln!(out, "\n      {}", printable(&path.display().to_string()))?;
    }
    if count_infinites(audit) == 0 {
        writeln!(out, "  No infinite was found.")?;
    }
    writeln!(out, "\n{}\n", audit.extent)
}
