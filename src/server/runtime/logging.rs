//! Logging. Each event is one line of JSON, so no text from the cluster can pose as a line of ours.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// The log target of the dump, which no log level silences.
pub const DUMP_TARGET: &str = "dump";

pub fn init(level: Level) {
    let mut filter = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_target(DUMP_TARGET, Level::INFO);
    // Libraries are silent by default, because they repeat errors that we report once. They never
    // get below `warn`, because at `debug` they log the bodies of requests.
    if level >= Level::DEBUG {
        filter = filter.with_default(Level::WARN);
    }
    let json = tracing_subscriber::fmt::layer()
        .json()
        .flatten_event(true)
        .with_current_span(false)
        .with_span_list(false)
        .with_writer(std::io::stderr);
    // If the process has a subscriber already, it is kept.
    let _ = tracing_subscriber::registry()
        .with(filter)
        .with(json)
        .try_init();
}
