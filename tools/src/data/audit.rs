//! `data audit`: prints what the search found, and saves a scenario for each finding.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use hindsight_data::{Library, printable, write_atomically};
use hindsight_sim::data::FighterData;
use hindsight_workshop::Audit;
use serde_json::{Map, Value, json};

use super::check::counted;

/// Marks a scenario as one that the next audit may replace or remove.
const STAMP: &str = "# Written by `hindsight data audit`; the next audit replaces it.\n";

/// Audits `fighters`, saving scenarios in `folder`. Fails if it finds an infinite.
pub fn audit(
    library: &Library,
    fighters: &[Arc<FighterData>],
    folder: &Path,
    as_json: bool,
) -> anyhow::Result<()> {
    let audits: Vec<Audit> = std::thread::scope(|scope| {
        let start = |fighter| scope.spawn(move || hindsight_workshop::audit(library, fighter));
        let searches: Vec<_> = fighters.iter().map(start).collect();
        searches.into_iter().map(|search| search.join().expect("a search ends")).collect()
    });
    let (mut out, mut report) = (std::io::stdout().lock(), Map::new());
    for (fighter, audit) in fighters.iter().zip(&audits) {
        let folder = folder.join(&fighter.id);
        let findings = save(audit, &folder)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        if as_json {
            report.insert(
                fighter.id.clone(),
                json!({ "extent": audit.extent, "findings": findings }),
            );
        } else {
            print(&mut out, fighter, audit, &findings)?;
        }
    }
    if as_json {
        writeln!(out, "{:#}", json!({ "fighters": report }))?;
    }
    let infinites =
        audits.iter().flat_map(|audit| &audit.findings).filter(|found| found.kind.is_infinite());
    let count = infinites.count();
    ensure!(count == 0, "the audit found {}", counted(count, "infinite"));
    Ok(())
}

/// Writes each finding's scenario in place of the last audit's. Returns the findings as JSON.
fn save(audit: &Audit, folder: &Path) -> anyhow::Result<Vec<Value>> {
    for old in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if old.is_file()
            && std::fs::read(&old).is_ok_and(|bytes| bytes.starts_with(STAMP.as_bytes()))
        {
            std::fs::remove_file(old)?;
        }
    }
    let mut saved = Vec::new();
    for (number, finding) in (1..).zip(&audit.findings) {
        let (kind, scenario) = (finding.kind.name(), &finding.scenario);
        let path = folder.join(format!("{number:03}-{kind}.toml"));
        ensure!(!path.exists(), "{} is not from an audit, so it was left alone", path.display());
        write_atomically(&path, format!("{STAMP}{}", scenario.to_toml()).as_bytes())?;
        saved.push(json!({
            "kind": kind,
            "what": scenario.name,
            "hits": scenario.expect.map(|combo| combo.hits),
            "damage": scenario.expect.map(|combo| combo.damage),
            "scenario": path.display().to_string(),
        }));
    }
    Ok(saved)
}

fn print(
    out: &mut impl Write,
    fighter: &FighterData,
    audit: &Audit,
    saved: &[Value],
) -> std::io::Result<()> {
    writeln!(out, "{}\n", fighter.name)?;
    for (finding, saved) in audit.findings.iter().zip(saved) {
        let combo = finding.scenario.expect.filter(|_| !finding.kind.is_infinite());
        let result = combo.map(|combo| {
            format!(" ({}, {} damage)", counted(combo.hits.into(), "hit"), combo.damage)
        });
        let kind = finding.kind.name().replace('_', " ");
        writeln!(out, "  {kind}: {}{}", finding.scenario.name, result.unwrap_or_default())?;
        writeln!(out, "      {}", printable(saved["scenario"].as_str().unwrap_or_default()))?;
    }
    if !audit.findings.iter().any(|finding| finding.kind.is_infinite()) {
        writeln!(out, "  No infinite was found.")?;
    }
    writeln!(out, "\n{}\n", audit.extent)
}
