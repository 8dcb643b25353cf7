//! `data balance`: who wins, between CPUs.

use std::io::Write;

use hindsight_data::Library;
use hindsight_play::Level;
use hindsight_workshop::{Matchup, play_matchup};
use indicatif::ProgressBar;
use serde_json::json;

use crate::columns::Columns;

/// Plays `matches` matches for each pair of fighters at `hard`, and for each step between levels.
pub fn balance(library: &Library, matches: u32, seed: u64, as_json: bool) -> anyhow::Result<()> {
    let roster = library.fighters();
    let pairs = (0..roster.len()).flat_map(|a| (a + 1..roster.len()).map(move |b| [a, b]));
    let matchups = pairs.map(|places| Matchup { fighters: Some(places), levels: [Level::Hard; 2] });
    let steps = [[Level::Hard, Level::Normal], [Level::Normal, Level::Easy]];
    let pairings: Vec<_> =
        matchups.chain(steps.map(|levels| Matchup { fighters: None, levels })).collect();

    let bar = ProgressBar::new(pairings.len() as u64 * u64::from(matches));
    let mut table = Columns::headed(&["player", "opponent", "wins", "losses", "draws", "share"]);
    let mut rows = Vec::new();
    for pairing in pairings {
        let result = play_matchup(library, pairing, matches, seed, || bar.inc(1));
        let [player, opponent] = [0, 1].map(|side| match pairing.fighters {
            Some(places) => format!("{} {}", pairing.levels[side], roster[places[side]].id),
            None => pairing.levels[side].to_string(),
        });
        rows.push(json!({
            "player": player, "opponent": opponent, "wins": result.wins, "losses": result.losses,
            "draws": result.draws, "percent": result.percent(),
        }));
        let counts = [result.wins, result.losses, result.draws].map(|count| count.to_string());
        let share = format!("{:.1}%", result.percent());
        table.0.push([player, opponent].into_iter().chain(counts).chain([share]).collect());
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
