//! `hindsight games`, and the search behind `--lan`.

use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use hindsight_online::interrupt;
use hindsight_online::{Destination, Search};

use super::print_message;
use crate::columns::Columns;

/// How often a search is asked what it has found.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Runs `search` to its end, and prints each game with what to type to get there.
pub fn list_games(mut search: Search) -> anyhow::Result<()> {
    let began = Instant::now();
    while search.outcome().is_none() {
        search.update(began.elapsed());
        std::thread::sleep(POLL_INTERVAL);
    }
    search.outcome().transpose().map_err(|sentence| anyhow!("{sentence}"))?;
    let mut table = Columns::headed(&["host", "state", "join or watch with"]);
    for game in search.games() {
        let arguments = match &game.destination {
            Destination::Room(server, code) => format!("--server {server} --room {code}"),
            host => host.to_string(),
        };
        table.push(vec![game.name.clone(), game.summary(), arguments]);
    }
    if search.games().is_empty() {
        print_message(
            "No game is listed; a host is listed only if they ask, with --lan or --public.",
        );
        return Ok(());
    }
    Ok(table.write_text(&mut std::io::stdout().lock())?)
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
