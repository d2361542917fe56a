//! Exponential back-off, and the wording of errors for the log.

use std::error::Error;
use std::ops::RangeInclusive;
use std::time::Duration;

use tracing::{debug, info, warn};

/// How long to wait after a failure that follows `failures` earlier ones. The wait starts at the
/// low end of `range`, and doubles each time until it reaches the high end.
pub fn delay(failures: u32, range: RangeInclusive<Duration>) -> Duration {
    range
        .start()
        .saturating_mul(2_u32.saturating_pow(failures))
        .min(*range.end())
}

/// The error's message, followed by each cause that it does not already quote, such as
/// "Connection refused".
pub fn explain(error: &(dyn Error + 'static)) -> String {
    let mut text = error.to_string();
    let mut next = Some(error);
    while let Some(cause) = next {
        next = cause.source();
        // An API error's `Display` would add the whole Status in Rust's debug syntax.
        if let Some(kube::Error::Api(status)) = cause.downcast_ref() {
            return status.message.clone();
        }
        let cause = cause.to_string();
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}

/// Paces a task that retries for ever, and logs each new cause once.
pub struct Retry {
    task: String,
    longest_wait: Duration,
    failures: u32,
    cause: String,
}

impl Retry {
    /// For a task whose attempts are cheap, and that should resume soon after an outage.
    pub fn fast(task: impl Into<String>) -> Self {
        Self {
            task: task.into(),
            longest_wait: Duration::from_secs(4),
            failures: 0,
            cause: String::new(),
        }
    }

    /// For a task whose attempts are work for the API server.
    pub fn slow(task: impl Into<String>) -> Self {
        Self {
            longest_wait: Duration::from_secs(300),
            ..Self::fast(task)
        }
    }

    /// Logs the failure at once, and returns the wait for the caller to await.
    pub fn failed(&mut self, error: &(dyn Error + 'static)) -> tokio::time::Sleep {
        let task = &self.task;
        let cause = explain(error);
        if cause == self.cause {
            debug!(task, cause, "still failing");
        } else {
            warn!(task, cause, "failed; will keep trying");
        }
        let wait = delay(
            self.failures,
            Duration::from_millis(250)..=self.longest_wait,
        );
        self.failures = self.failures.saturating_add(1);
        self.cause = cause;
        tokio::time::sleep(wait)
    }

    pub fn succeeded(&mut self) {
        if self.failures > 0 {
            info!(task = self.task, failures = self.failures, "recovered");
            self.failures = 0;
            self.cause.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_double_up_to_the_limit() {
        let range = Duration::from_secs(1)..=Duration::from_secs(5);
        let seconds = [0, 1, 2, 3, u32::MAX].map(|n| delay(n, range.clone()).as_secs());
        assert_eq!(seconds, [1, 2, 4, 5, 5]);
    }

    #[test]
    fn an_api_error_is_explained_by_its_message() {
        let refusal =
            kube::Error::Api(kube::core::Status::failure("no entry", "Forbidden").boxed());
        let error = kube::runtime::watcher::Error::InitialListFailed(refusal);
        assert_eq!(explain(&error), "no entry");
    }
}
