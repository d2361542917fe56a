//! Logs are JSON, an event a line, so no text from the cluster can pose as a line of ours.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn init(level: Level) {
    let mut filter = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_target(super::dump::TARGET, Level::INFO);
    // Libraries repeat errors that we report once, and at their own debug level they log bodies.
    if level >= Level::DEBUG {
        filter = filter.with_default(Level::WARN);
    }
    let json = tracing_subscriber::fmt::layer()
        .json()
        .flatten_event(true)
        .with_current_span(false)
        .with_span_list(false)
        .with_writer(std::io::stderr);
    // If the process has a subscriber already, that one serves.
    let _ = tracing_subscriber::registry()
        .with(filter)
        .with(json)
        .try_init();
}
