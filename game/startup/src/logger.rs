//! Sends our own crates' logs to standard error.

use log::{LevelFilter, Log, Metadata, Record};

use crate::BackgroundPrinter;

struct Logger(BackgroundPrinter);

/// Only a process's first call counts.
pub(crate) fn install(level: LevelFilter) {
    if log::set_boxed_logger(Box::new(Logger(BackgroundPrinter::start()))).is_ok() {
        log::set_max_level(level);
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("hindsight")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            // The time is in UTC, so that two players' logs can be laid side by side.
            let time = jiff::Timestamp::now().strftime("%H:%M:%S%.3f");
            self.0.print_message(format!("{time} {:5} {}", record.level(), record.args()));
        }
    }

    fn flush(&self) {
        self.0.flush();
    }
}
