//! Every write to a user's object goes through here. The writer limits the rate, counts outcomes,
//! chooses when a failed write is tried again, and logs each kind of refusal once.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use kube::Api;
use kube::api::PatchParams;
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use serde::de::DeserializeOwned;
use tracing::{debug, warn};

use super::retry::{delay, explain};
use super::{NAME, read};

const WRITES_PER_SECOND: NonZeroU32 = NonZeroU32::new(100).unwrap();
const BULK_WRITES_PER_SECOND: NonZeroU32 = NonZeroU32::new(20).unwrap();
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

/// A tenant can make up any number of kinds in owner references. They must fill neither memory nor
/// the log, and must not keep a real kind from being reported.
const MOST_REPORTS_OF_UNKNOWN_KINDS: usize = 50;

/// Counts writes by the label `outcome`.
type Outcomes = Family<[(&'static str, &'static str); 1], Counter>;

/// Why an object could not be corrected.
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
        // Authorization and admission both answer 403; only the API server's words differ.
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

    /// Whether every other object of the kind in that namespace would fail in the same way.
    pub fn concerns_the_kind(&self) -> bool {
        matches!(self, Self::Forbidden(_) | Self::UnknownKind)
    }
}

/// The objects of one kind in one namespace: the smallest set for which RBAC gives rights.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KindInNamespace {
    /// Such as `Job.batch`.
    pub kind: String,
    pub namespace: String,
}

/// A time during which no object of one [`KindInNamespace`] is tried.
struct Pause {
    until: Instant,
    failures: u32,
}

/// A rate limiter that serves callers in order of arrival. The plain limiter wakes all who wait, so
/// one of them can lose the race for seconds on end.
struct FairLimiter(tokio::sync::Mutex<DefaultDirectRateLimiter>);

impl FairLimiter {
    fn new(per_second: NonZeroU32) -> Self {
        Self(RateLimiter::direct(Quota::per_second(per_second)).into())
    }

    async fn wait(&self) {
        self.0.lock().await.until_ready().await;
    }
}

pub struct Writer {
    limiter: FairLimiter,
    bulk_limiter: FairLimiter,
    read_limiter: FairLimiter,
    outcomes: Outcomes,
    pauses: Mutex<HashMap<KindInNamespace, Pause>>,
    /// Each kind and outcome for which a warning has been logged.
    reported: Mutex<HashSet<(String, &'static str)>>,
}

impl Writer {
    pub fn new(outcomes: Outcomes) -> Self {
        // A series that begins at 1 shows no increase, so an alert would miss the first failure.
        for outcome in ["written", "forbidden", "unknown_kind", "denied", "error"] {
            outcomes.get_or_create(&[("outcome", outcome)]).inc_by(0);
        }
        Self {
            limiter: FairLimiter::new(WRITES_PER_SECOND),
            bulk_limiter: FairLimiter::new(BULK_WRITES_PER_SECOND),
            read_limiter: FairLimiter::new(WRITES_PER_SECOND),
            outcomes,
            pauses: Mutex::default(),
            reported: Mutex::default(),
        }
    }

    /// Waits until the rate limit allows another write.
    pub async fn pace(&self) {
        self.limiter.wait().await;
    }

    /// Waits on a lower rate limit, so that bulk work leaves room for the writes that people wait for.
    pub async fn pace_bulk(&self) {
        self.bulk_limiter.wait().await;
    }

    /// Waits until an object may be read, to see whether it needs a write. Most may need none.
    pub async fn pace_read(&self) {
        self.read_limiter.wait().await;
    }

    /// Sends a merge patch, and returns the object as it then is.
    pub async fn patch<T>(
        &self,
        api: &Api<T>,
        name: &str,
        patch: &serde_json::Value,
    ) -> kube::Result<T>
    where
        T: kube::Resource + Clone + DeserializeOwned,
    {
        self.pace().await;
        let patched = read::patched(api, name, &patch_params(), patch).await?;
        self.outcomes.get_or_create(&[("outcome", "written")]).inc();
        Ok(patched)
    }

    /// When these objects may be tried again, if a failure has paused their whole kind.
    pub fn paused_until(&self, place: &KindInNamespace, now: Instant) -> Option<Instant> {
        let until = self.pauses.lock().get(place)?.until;
        (now < until).then_some(until)
    }

    /// Counts and logs a failure that follows `failures` others, and returns when to try again.
    pub fn failed(
        &self,
        place: &KindInNamespace,
        name: &str,
        failure: &Failure,
        failures: u32,
        now: Instant,
    ) -> Instant {
        self.outcomes
            .get_or_create(&[("outcome", failure.outcome())])
            .inc();
        self.report(place, name, failure, failures);
        let seconds = Duration::from_secs;
        match failure {
            Failure::Forbidden(_) => self.pause(place, now),
            // It has cost no request. A pause for each made-up kind would only take memory.
            Failure::UnknownKind => now + delay(failures, seconds(5)..=LONGEST_PAUSE),
            Failure::Denied(_) => now + delay(failures, seconds(5)..=seconds(600)),
            Failure::NotCalled => now + delay(failures, seconds(2)..=seconds(60)),
            Failure::Transient(_) => now + delay(failures, seconds(1) / 5..=seconds(60)),
        }
    }

    fn pause(&self, place: &KindInNamespace, now: Instant) -> Instant {
        let mut pauses = self.pauses.lock();
        pauses.retain(|_, pause| now < pause.until + LONGEST_PAUSE);
        let pause = pauses.entry(place.clone()).or_insert(Pause {
            until: now,
            failures: 0,
        });
        // Workers that failed together count as one failure.
        if pause.until <= now {
            pause.until = now + delay(pause.failures, Duration::from_secs(5)..=LONGEST_PAUSE);
            pause.failures = pause.failures.saturating_add(1);
        }
        pause.until
    }

    /// Warns of a passing error once for each object, and of a refusal once for each kind.
    fn report(&self, place: &KindInNamespace, name: &str, failure: &Failure, failures: u32) {
        let KindInNamespace { kind, namespace } = place;
        let outcome = failure.outcome();
        let cause = failure.to_string();
        let is_first = if let Failure::NotCalled | Failure::Transient(_) = failure {
            failures == 0
        } else {
            let mut reported = self.reported.lock();
            let has_room = reported.len() < MOST_REPORTS_OF_UNKNOWN_KINDS;
            (has_room || *failure != Failure::UnknownKind)
                && reported.insert((kind.clone(), outcome))
        };
        if is_first {
            warn!(kind, namespace, name, outcome, cause, "cannot write");
        } else {
            debug!(kind, namespace, name, outcome, cause, "still cannot write");
        }
    }
}

/// Names the server as the field manager.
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
    fn a_pause_grows_and_keeps_to_its_namespace() {
        let (writer, start) = (Writer::new(Outcomes::default()), Instant::now());
        let place = |namespace: &str| KindInNamespace {
            kind: "Job.batch".into(),
            namespace: namespace.into(),
        };
        let forbidden = Failure::Forbidden(String::new());
        let fail = |now| writer.failed(&place("a"), "job", &forbidden, 0, now);

        let first = fail(start);
        assert_eq!(fail(start), first);
        assert_eq!(writer.paused_until(&place("a"), start), Some(first));
        assert_eq!(writer.paused_until(&place("b"), start), None);
        assert_eq!(writer.paused_until(&place("a"), first), None);
        assert_eq!(fail(first) - first, (first - start) * 2);
    }

    #[tokio::test]
    async fn a_burst_is_paced() {
        let (start, writer) = (Instant::now(), Writer::new(Outcomes::default()));
        for _ in 0..WRITES_PER_SECOND.get() + 20 {
            writer.pace().await;
        }
        assert!(start.elapsed() >= Duration::from_millis(150));
    }

    #[tokio::test]
    async fn turns_go_round_in_order() {
        let (writer, served) = (Writer::new(Outcomes::default()), Mutex::new(Vec::new()));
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
        let (start, writer) = (Instant::now(), Writer::new(Outcomes::default()));
        for _ in 0..BULK_WRITES_PER_SECOND.get() + 4 {
            writer.pace_bulk().await;
        }
        assert!(start.elapsed() >= Duration::from_millis(150));
    }
}
