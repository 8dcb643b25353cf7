//! `hindsight server`.

use std::sync::mpsc;
use std::time::Duration;

use hindsight_online::{LogLine, RoomServer};

use super::{catch_interrupts, is_interrupted, say, tell};

/// Lines that wait to be printed. If nobody reads the log, more are dropped and the relay goes on.
const MAX_UNPRINTED: usize = 4096;
const LAST_LINES_PATIENCE: Duration = Duration::from_secs(1);

/// Serves until Ctrl+C or SIGTERM. Rulings go to standard output, and the rest to standard error.
pub fn serve(mut server: RoomServer) {
    catch_interrupts();
    say(format_args!("listening on {}", server.local_address()));
    let ((log, lines), (printing, printed)) =
        (mpsc::sync_channel(MAX_UNPRINTED), mpsc::channel::<()>());
    std::thread::spawn(move || {
        for line in lines {
            match line {
                LogLine::Ruling(line) => say(line),
                LogLine::Room(line) => tell(line),
            }
        }
        drop(printing);
    });
    while !is_interrupted() {
        server.serve().for_each(|line| _ = log.try_send(line));
    }
    drop(log);
    _ = printed.recv_timeout(LAST_LINES_PATIENCE);
}
