//! The one way to users' objects: it paces writes, counts them, and reports a refusal once.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use kube::Api;
use kube::api::{Patch, PatchParams};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use tracing::{debug, warn};

use super::NAME;
use super::metrics::Counters;
use super::retry::{delay, explain};

const WRITES_PER_SECOND: NonZeroU32 = NonZeroU32::new(100).unwrap();
const BULK_WRITES_PER_SECOND: NonZeroU32 = NonZeroU32::new(20).unwrap();
const LONGEST_HOLD: Duration = Duration::from_secs(120);

/// Bounds memory and the log, as anyone who may write a Workload can make up kinds.
const MOST_REPORTS: usize = 1000;

/// Why an object could not be brought into line.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// We lack the rights, so the kind's other objects in that namespace would fail too.
    #[error("{0}")]
    Forbidden(String),
    #[error("the cluster serves no such kind")]
    UnknownKind,
    /// Admission or validation refused this one object.
    #[error("{0}")]
    Denied(String),
    #[error("its columns did not change, so the API server is not reaching the webhook")]
    NotCalled,
    #[error("{0}")]
    Transient(String),
}

impl From<kube::Error> for Failure {
    fn from(error: kube::Error) -> Self {
        let cause = explain(&error);
        let kube::Error::Api(status) = error else {
            return Self::Transient(cause);
        };
        // Authorization and admission both answer 403; only the words tell them apart.
        let unauthorized = cause.contains("is forbidden: User ") && cause.contains(" cannot ");
        match status.code {
            403 if unauthorized => Self::Forbidden(cause),
            400 | 403 | 422 => Self::Denied(cause),
            _ => Self::Transient(cause),
        }
    }
}

impl Failure {
    fn outcome(&self) -> &'static str {
        match self {
            Self::Forbidden(_) => "forbidden",
            Self::UnknownKind => "unknown_kind",
            Self::Denied(_) => "denied",
            Self::NotCalled | Self::Transient(_) => "error",
        }
    }

    pub fn concerns_the_kind(&self) -> bool {
        matches!(self, Self::Forbidden(_) | Self::UnknownKind)
    }
}

/// The objects of one kind in one namespace: the finest grain at which rights are given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    /// Such as `Job.batch`.
    pub kind: String,
    pub namespace: String,
}

struct Hold {
    until: Instant,
    failures: u32,
}

/// A rate limit that serves in order of arrival. The bare limiter wakes all who wait, and one of them can lose the
/// race for seconds on end.
struct Turnstile(tokio::sync::Mutex<DefaultDirectRateLimiter>);

impl Turnstile {
    fn new(per_second: NonZeroU32) -> Self {
        Self(RateLimiter::direct(Quota::per_second(per_second)).into())
    }

    async fn pass(&self) {
        self.0.lock().await.until_ready().await;
    }
}

pub struct Writer {
    limiter: Turnstile,
    bulk_limiter: Turnstile,
    outcomes: Counters<1>,
    holds: Mutex<HashMap<Scope, Hold>>,
    reported: Mutex<HashSet<(String, &'static str)>>,
}

impl Writer {
    pub fn new(outcomes: Counters<1>) -> Self {
        // A series that begins at 1 shows no increase, so an alert would miss the first failure.
        for outcome in ["written", "forbidden", "unknown_kind", "denied", "error"] {
            outcomes.get_or_create(&[("outcome", outcome)]).inc_by(0);
        }
        Self {
            limiter: Turnstile::new(WRITES_PER_SECOND),
            bulk_limiter: Turnstile::new(BULK_WRITES_PER_SECOND),
            outcomes,
            holds: Mutex::default(),
            reported: Mutex::default(),
        }
    }

    /// Waits for a turn.
    pub async fn pace(&self) {
        self.limiter.pass().await;
    }

    /// Waits for a turn at work that no one is waiting for, which must leave room for jobs.
    pub async fn pace_bulk(&self) {
        self.bulk_limiter.pass().await;
    }

    /// Sends a merge patch, and returns the object as it then is.
    pub async fn patch<T>(
        &self,
        api: &Api<T>,
        name: &str,
        patch: &serde_json::Value,
    ) -> kube::Result<T>
    where
        T: Clone + Debug + DeserializeOwned,
    {
        self.pace().await;
        let patched = api
            .patch(name, &patch_params(), &Patch::Merge(patch))
            .await?;
        self.outcomes.get_or_create(&[("outcome", "written")]).inc();
        Ok(patched)
    }

    /// Until when the scope is left alone, after a failure that concerns its whole kind.
    pub fn held_until(&self, scope: &Scope, now: Instant) -> Option<Instant> {
        self.holds
            .lock()
            .get(scope)
            .map(|hold| hold.until)
            .filter(|until| now < *until)
    }

    /// Counts and reports a failure that follows `failures` others, and says when to try again.
    pub fn failed(
        &self,
        scope: &Scope,
        name: &str,
        failure: &Failure,
        failures: u32,
        now: Instant,
    ) -> Instant {
        self.outcomes
            .get_or_create(&[("outcome", failure.outcome())])
            .inc();
        self.report(scope, name, failure, failures);
        let seconds = Duration::from_secs;
        match failure {
            Failure::Forbidden(_) | Failure::UnknownKind => self.hold(scope, now),
            Failure::Denied(_) => now + delay(failures, seconds(5)..=seconds(600)),
            Failure::NotCalled => now + delay(failures, seconds(2)..=seconds(60)),
            Failure::Transient(_) => now + delay(failures, seconds(1) / 5..=seconds(60)),
        }
    }

    fn hold(&self, scope: &Scope, now: Instant) -> Instant {
        let mut holds = self.holds.lock();
        holds.retain(|_, hold| now < hold.until + LONGEST_HOLD);
        let hold = holds.entry(scope.clone()).or_insert(Hold {
            until: now,
            failures: 0,
        });
        // Workers that failed together count as one failure.
        if hold.until <= now {
            hold.until = now + delay(hold.failures, Duration::from_secs(5)..=LONGEST_HOLD);
            hold.failures = hold.failures.saturating_add(1);
        }
        hold.until
    }

    fn report(&self, scope: &Scope, name: &str, failure: &Failure, failures: u32) {
        let Scope { kind, namespace } = scope;
        let (outcome, cause) = (failure.outcome(), failure.to_string());
        let is_news = if let Failure::NotCalled | Failure::Transient(_) = failure {
            failures == 0
        } else {
            let mut reported = self.reported.lock();
            reported.len() < MOST_REPORTS && reported.insert((kind.clone(), outcome))
        };
        if is_news {
            warn!(kind, namespace, name, outcome, cause, "cannot write");
        } else {
            debug!(kind, namespace, name, outcome, cause, "still cannot write");
        }
    }
}

pub fn patch_params() -> PatchParams {
    PatchParams {
        field_manager: Some(NAME.to_owned()),
        ..PatchParams::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_rights_are_told_from_a_denial() {
        let outcome = |code, message| {
            let status = kube::core::Status::failure(message, "").with_code(code);
            Failure::from(kube::Error::Api(status.boxed())).outcome()
        };
        assert_eq!(
            outcome(403, r#"jobs "a" is forbidden: User "u" cannot patch"#),
            "forbidden"
        );
        assert_eq!(
            outcome(403, r#"admission webhook "w" denied: you cannot do that"#),
            "denied"
        );
        assert_eq!(outcome(422, "metadata.annotations: Too long"), "denied");
        assert_eq!(outcome(429, "too many requests"), "error");
        assert_eq!(outcome(500, "failed calling webhook"), "error");
    }

    #[test]
    fn a_hold_grows_and_keeps_to_its_namespace() {
        let (writer, start) = (Writer::new(Counters::default()), Instant::now());
        let scope = |namespace: &str| Scope {
            kind: "Job.batch".into(),
            namespace: namespace.into(),
        };
        let fail = |now| writer.failed(&scope("a"), "job", &Failure::UnknownKind, 0, now);

        let first = fail(start);
        assert_eq!(fail(start), first);
        assert_eq!(writer.held_until(&scope("a"), start), Some(first));
        assert_eq!(writer.held_until(&scope("b"), start), None);
        assert_eq!(writer.held_until(&scope("a"), first), None);
        assert_eq!(fail(first) - first, (first - start) * 2);
    }

    #[tokio::test]
    async fn a_burst_is_paced() {
        let (start, writer) = (Instant::now(), Writer::new(Counters::default()));
        for _ in 0..WRITES_PER_SECOND.get() + 20 {
            writer.pace().await;
        }
        assert!(start.elapsed() >= Duration::from_millis(150));
    }

    #[tokio::test]
    async fn turns_go_round_in_order() {
        let (writer, served) = (Writer::new(Counters::default()), Mutex::new(Vec::new()));
        let work = async |worker: usize| {
            for _ in 0..3 {
                writer.pace().await;
                served.lock().push(worker);
            }
        };
        // Uses up the burst, so that every turn below is waited for.
        let limiter = writer.limiter.0.lock().await;
        let burst = async move { while limiter.check().is_ok() {} };
        tokio::join!(biased; futures::future::join_all((0..8).map(work)), burst);
        assert_eq!(*served.lock(), [0, 1, 2, 3, 4, 5, 6, 7].repeat(3));
    }

    #[tokio::test]
    async fn bulk_work_is_paced_more_slowly() {
        let (start, writer) = (Instant::now(), Writer::new(Counters::default()));
        for _ in 0..BULK_WRITES_PER_SECOND.get() + 4 {
            writer.pace_bulk().await;
        }
        assert!(start.elapsed() >= Duration::from_millis(150));
    }
}
