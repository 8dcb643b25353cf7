//! `hindsight games`, and the search behind `--lan`.

use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use hindsight_online::interrupt;
use hindsight_online::{Destination, ListedGame, Search};

use super::print_message;
use crate::columns::Columns;

/// How often a search is asked what it has found.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const DETAIL_HEADINGS: [&str; 4] = ["you can", "ping", "rules", "members"];

/// Runs `search` to its end, and prints each game with what to type to get there.
pub fn list_games(mut search: Search) -> anyhow::Result<()> {
    let began = Instant::now();
    while search.outcome().is_none() {
        search.update(began.elapsed());
        std::thread::sleep(POLL_INTERVAL);
    }
    search.outcome().transpose().map_err(|sentence| anyhow!("{sentence}"))?;
    let games = search.games();
    if games.is_empty() {
        print_message(
            "No game is listed; a host is listed only if they ask, with --lan or --public.",
        );
        return Ok(());
    }
    Ok(table_of(&games).write_text(&mut std::io::stdout().lock())?)
}

/// Scripts rely on the first two columns and the last, so all else goes between them.
fn table_of(games: &[ListedGame]) -> Columns {
    // Of a game for two on the local network, the state says enough.
    let is_detailed = games
        .iter()
        .any(|game| game.is_party() || matches!(game.destination, Destination::Room(..)));
    let detail_headings = DETAIL_HEADINGS.into_iter().filter(|_| is_detailed);
    let mut heading = vec!["host", "state"];
    heading.extend(detail_headings);
    heading.push("join or watch with");
    let mut table = Columns::headed(&heading);
    for game in games {
        let mut row = vec![game.name.clone(), game.summary()];
        if is_detailed {
            row.extend(detail_cells(game));
        }
        row.push(match &game.destination {
            Destination::Room(server, code) => format!("--server {server} --room {code}"),
            host => host.to_string(),
        });
        table.push(row);
    }
    table
}

fn detail_cells(game: &ListedGame) -> [String; DETAIL_HEADINGS.len()] {
    let access = if game.can_join() { Some("join") } else { game.can_watch().then_some("watch") };
    let details = game.details.as_ref();
    let rules = details.map(|details| match details.describe_party() {
        Some(party) => format!("{}, {party}", details.describe_options()),
        None => details.describe_options(),
    });
    let members = details.map(|details| {
        let text = format!("{}/{} {}", details.members, details.size(), details.describe_guests());
        text.trim_end().to_owned()
    });
    [access.map(str::to_owned), game.ping_ms.map(|ms| format!("{ms} ms")), rules, members]
        .map(|cell| cell.unwrap_or_else(|| "-".into()))
}

/// The first game to be found on the local network. A player needs one with no opponent yet.
pub fn find_nearby(to_play: bool, timeout: Duration) -> anyhow::Result<Destination> {
    let (mut search, began) = (Search::lan()?, Instant::now());
    while began.elapsed() < timeout && !interrupt::is_requested() {
        search.update(began.elapsed());
        let mut games = search.games().into_iter();
        if let Some(game) = games.find(|game| game.is_compatible && !(to_play && game.is_taken)) {
            print_message(format_args!("Found {} at {}.", game.name, game.destination));
            return Ok(game.destination);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    bail!("No open game was found on this network; have the host add --lan, or give their address.")
}
