//! `data audit`: runs the search for each fighter, saves what it found, and prints a report.

mod files;
mod text;

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, ensure};
use hindsight_data::Library;
use hindsight_sim::data::FighterData;
use hindsight_workshop::{Audit, Finding, Severity};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::counted;

/// The progress bar's steps for each fighter.
const STEPS: u64 = 1000;

/// One fighter's audit, and where each of its findings was saved.
struct Saved<'a> {
    fighter: &'a FighterData,
    audit: Audit,
    paths: Vec<PathBuf>,
}

impl Saved<'_> {
    fn findings(&self) -> impl Iterator<Item = (&Finding, &Path)> {
        self.audit.findings.iter().zip(self.paths.iter().map(PathBuf::as_path))
    }
}

/// Audits `fighters`, saving scenarios in `folder`. Fails if it finds an infinite, a throw loop at
/// mid-screen or an unblockable.
pub fn audit(
    library: &Library,
    fighters: &[Arc<FighterData>],
    folder: &Path,
    as_json: bool,
) -> anyhow::Result<()> {
    audit_with_effort(library, fighters, folder, as_json, 1)
}

/// As [`audit`], with each search allowed `effort` times as long.
pub fn audit_with_effort(
    library: &Library,
    fighters: &[Arc<FighterData>],
    folder: &Path,
    as_json: bool,
    effort: u32,
) -> anyhow::Result<()> {
    let cannot_write = |folder: &Path| format!("cannot write to {}", folder.display());
    // The search is long, so a folder that cannot be made is found out first.
    std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let mut all = Vec::new();
    for (fighter, audit) in fighters.iter().zip(audit_in_parallel(library, fighters, effort)) {
        let folder = folder.join(&fighter.id);
        let paths = files::save(&audit, &folder).with_context(|| cannot_write(&folder))?;
        all.push(Saved { fighter, audit, paths });
    }
    let mut out = std::io::stdout().lock();
    if as_json {
        let fighters: Map<_, _> =
            all.iter().map(|saved| (saved.fighter.id.clone(), audit_json(saved))).collect();
        writeln!(out, "{:#}", json!({ "fighters": fighters }))?;
    } else {
        text::print(&mut out, &all, folder)?;
    }
    let faults = count_faults(&all);
    ensure!(faults.is_empty(), "the audit found {}", faults.join(" and "));
    Ok(())
}

/// A search holds much memory, so no more run at once than there are cores.
fn audit_in_parallel(library: &Library, fighters: &[Arc<FighterData>], effort: u32) -> Vec<Audit> {
    let style = ProgressStyle::with_template("auditing {wide_bar} {percent:>3}%");
    let bar =
        ProgressBar::new(STEPS * fighters.len() as u64).with_style(style.expect("it is valid"));
    let audits: Vec<OnceLock<Audit>> = fighters.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(fighter) = fighters.get(index) else { return };
            audits[index].get_or_init(|| audit_one(library, fighter, effort, &bar));
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(work);
        }
    });
    bar.finish_and_clear();
    audits.into_iter().filter_map(OnceLock::into_inner).collect()
}

fn audit_one(
    library: &Library,
    fighter: &Arc<FighterData>,
    effort: u32,
    bar: &ProgressBar,
) -> Audit {
    let (bar, steps_shown) = (bar.clone(), std::rc::Rc::new(std::cell::Cell::new(0)));
    let show = move |done: f64| {
        let steps = (done * STEPS as f64) as u64;
        bar.inc(steps.saturating_sub(steps_shown.replace(steps)));
    };
    let audit = hindsight_workshop::audit_with(library, fighter, effort, show.clone());
    show(1.0);
    audit
}

/// Such as `2 infinites` and `1 unblockable`.
fn count_faults(all: &[Saved]) -> Vec<String> {
    let mut counts: Vec<(String, usize)> = Vec::new();
    let kinds = all.iter().flat_map(|saved| &saved.audit.findings).map(|finding| finding.kind);
    for kind in kinds.filter(|kind| kind.severity() == Severity::Fault) {
        let noun = if kind.is_infinite() { "infinite".to_owned() } else { text::words(kind) };
        match counts.iter_mut().find(|(known, _)| *known == noun) {
            Some((_, count)) => *count += 1,
            None => counts.push((noun, 1)),
        }
    }
    counts.iter().map(|(noun, count)| counted(*count, noun)).collect()
}

fn audit_json(saved: &Saved) -> Value {
    let audit = &saved.audit;
    let findings: Vec<Value> =
        saved.findings().map(|(finding, path)| finding_json(finding, path)).collect();
    let levels_done: Map<_, _> = audit
        .levels_done
        .iter()
        .map(|&(kind, done)| (kind.name().to_owned(), done.into()))
        .collect();
    json!({
        "extent": audit.extent,
        "levels": audit.levels,
        "levels_done": levels_done,
        "limits": audit.limits,
        "findings": findings,
    })
}

fn finding_json(finding: &Finding, path: &Path) -> Value {
    let scenario = &finding.scenario;
    json!({
        "kind": finding.kind.name(),
        "severity": finding.kind.severity().name(),
        "what": scenario.name,
        "hits": scenario.expect.map(|combo| combo.hits),
        "damage": scenario.expect.map(|combo| combo.damage),
        "scenario": path.display().to_string(),
    })
}
