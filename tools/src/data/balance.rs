//! `data balance`: who wins, between CPUs.

use std::io::Write;

use hindsight_data::Library;
use hindsight_play::Level;
use hindsight_sim::Side;
use hindsight_workshop::{Matchup, play_matchup};
use indicatif::ProgressBar;
use serde_json::json;

use crate::columns::Columns;

/// Plays `matches` matches for each pair of fighters at `hard`, and for each step between levels.
pub fn balance(library: &Library, matches: u32, seed: u64, as_json: bool) -> anyhow::Result<()> {
    let matchups = matchups(library.fighters().len());
    let bar = ProgressBar::new(matchups.len() as u64 * u64::from(matches));
    let mut table = Columns::headed(&["player", "opponent", "wins", "losses", "draws", "share"]);
    let mut rows = Vec::new();
    for matchup in matchups {
        let result = play_matchup(library, matchup, matches, seed, || bar.inc(1));
        let [player, opponent] = Side::BOTH.map(|side| label(library, matchup, side));
        rows.push(json!({
            "player": player,
            "opponent": opponent,
            "wins": result.wins,
            "losses": result.losses,
            "draws": result.draws,
            "percent": result.percent(),
        }));
        table.push(vec![
            player,
            opponent,
            result.wins.to_string(),
            result.losses.to_string(),
            result.draws.to_string(),
            format!("{:.1}%", result.percent()),
        ]);
    }
    bar.finish_and_clear();
    let mut out = std::io::stdout().lock();
    if as_json {
        writeln!(out, "{:#}", json!({ "matches": matches, "seed": seed, "pairings": rows }))?;
    } else {
        table.write_text(&mut out)?;
    }
    Ok(())
}

fn matchups(roster_size: usize) -> Vec<Matchup> {
    let mut matchups = Vec::new();
    for first in 0..roster_size {
        for second in first + 1..roster_size {
            matchups.push(Matchup { fighters: Some([first, second]), levels: [Level::Hard; 2] });
        }
    }
    for levels in [[Level::Hard, Level::Normal], [Level::Normal, Level::Easy]] {
        matchups.push(Matchup { fighters: None, levels });
    }
    matchups
}

/// One side of a matchup: `hard ember`, or just `hard` if it goes through the whole roster.
fn label(library: &Library, matchup: Matchup, side: Side) -> String {
    let level = matchup.levels[side];
    match matchup.fighters {
        Some(indices) => format!("{level} {}", library.fighters()[indices[side]].id),
        None => level.to_string(),
    }
}
