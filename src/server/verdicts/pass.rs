//! One run of the engine over the jobs that are due.
//!
//! Most waiting jobs need nothing but the mirror, and go first. Those that need requests follow, a
//! namespace at a time and for a limited time, so that one namespace cannot hold up the others.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use tokio::sync::{mpsc, oneshot};

use super::mirror::{BYTES_PER_NODE, DueJob, Input, Judgement};
use super::reader::{self, Request};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Parser;
use crate::engine::model::State;
use crate::engine::printer::Catalog;
use crate::engine::publish::verdict::Draft;
use crate::engine::snapshot::{Coverage, Gap, Query, Snapshot};
use crate::engine::summary::{Options, Summariser};
use crate::server::Server;

/// What is read on demand may take this much memory at a time.
const READ_BYTES: usize = 16 << 20;
/// After this long at reading, the jobs that are left wait for the next pass.
const READING_TIME: Duration = Duration::from_secs(8);
/// This many jobs have their reads made at once. What they ask for, such as Kueue's Lease,
/// is mostly what all the others need too.
const EARLY_READS: usize = 4;
/// Up to this many queries about one kind are sent as they are. More are joined into one.
const NARROW_REQUESTS: usize = 8;
const MOST_ROUNDS: usize = 16;

struct Pass<'a> {
    server: &'a Server,
    summariser: &'a Summariser<'a>,
    snapshot: Snapshot,
    mirrored: BTreeSet<GroupKind>,
    requests: mpsc::UnboundedSender<Request>,
    parser: Parser,
    /// The memory of all that was read on demand, and is still in the snapshot.
    read_bytes: usize,
    /// Whether a namespace's list was too large, since the snapshot last forgot what it had read.
    has_overflowed: bool,
}

pub fn run(server: &Server, mut input: Input, requests: mpsc::UnboundedSender<Request>) {
    let printers = server.printers.compiled().unwrap_or_default();
    let definitions = printers.iter().map(|printer| printer.definition.clone());
    let catalog = Catalog::new(definitions.collect()).with_types(&input.types);
    let mut pass = Pass {
        server,
        summariser: &Summariser::new(&catalog, Options::default()),
        snapshot: Snapshot::new(Coverage::Live, input.types, Timestamp::now()),
        mirrored: input.objects.keys().cloned().collect(),
        requests,
        parser: Parser::default(),
        read_bytes: 0,
        has_overflowed: false,
    };
    pass.snapshot.is_for_annotation = true;
    for (kind, objects) in input.objects {
        pass.snapshot.answer(Query::all(kind), Ok(objects));
    }
    input.jobs.sort_by_key(|job| !job.is_suspended);
    let left = pass.judge_from_mirror(&input.jobs);
    pass.judge_with_reads(left);
}

impl Pass<'_> {
    fn parse(&mut self, text: &str) -> Object {
        let (value, _) = self.parser.json_prefix(text.as_bytes()).unwrap_or_default();
        Object::new(value)
    }

    /// Judges the jobs for which that takes no request. Returns the others.
    fn judge_from_mirror<'j>(&mut self, jobs: &'j [DueJob]) -> Vec<&'j DueJob> {
        let mut left = Vec::new();
        let mut early_reads = 0;
        for job in jobs {
            if self.requests.is_closed() {
                return Vec::new();
            }
            if let Some(judgement) = self.diagnose(job) {
                self.record(job, judgement);
            } else if early_reads < EARLY_READS {
                early_reads += 1;
                left.extend(self.settle(vec![job], false));
            } else {
                left.push(job);
            }
        }
        // Their queries are asked again with their own namespace's, and not joined with all others.
        self.snapshot.drop_wanted();
        left
    }

    fn judge_with_reads(&mut self, jobs: Vec<&DueJob>) {
        let deadline = Instant::now() + READING_TIME;
        let mut by_namespace: BTreeMap<_, Vec<&DueJob>> = BTreeMap::new();
        for job in jobs {
            by_namespace
                .entry(&job.reference.namespace)
                .or_default()
                .push(job);
        }
        let mut groups: Vec<_> = by_namespace.into_values().collect();
        // The namespace that has gone longest without any verdict is first.
        groups.sort_by_key(|group| group.iter().map(|job| job.judged_at).max());
        for group in groups {
            if Instant::now() > deadline {
                return;
            }
            let mut left = self.settle(group, false);
            // The namespace has too many Pods or Events for one list, so each job asks for its own.
            left.sort_by_key(|job| job.judged_at);
            for job in left {
                if Instant::now() > deadline {
                    return;
                }
                self.settle(vec![job], true);
            }
        }
    }

    /// Diagnoses and reads by turns. If a list is too large, it returns the jobs that are left, unless
    /// they are to make do without it.
    fn settle<'j>(&mut self, mut jobs: Vec<&'j DueJob>, makes_do: bool) -> Vec<&'j DueJob> {
        if self.has_overflowed || self.read_bytes > READ_BYTES / 2 {
            self.snapshot.forget(|kind| !self.mirrored.contains(kind));
            (self.read_bytes, self.has_overflowed) = (0, false);
        }
        for _ in 0..MOST_ROUNDS {
            let mut left = Vec::new();
            for job in jobs {
                match self.diagnose(job) {
                    Some(judgement) => self.record(job, judgement),
                    None => left.push(job),
                }
            }
            jobs = left;
            if jobs.is_empty() || !self.read() {
                break;
            }
            if self.has_overflowed && !makes_do {
                return jobs;
            }
        }
        Vec::new()
    }

    /// Answers the queries that were put off. Returns false if this replica no longer leads.
    fn read(&mut self) -> bool {
        for query in self.snapshot.plan(NARROW_REQUESTS) {
            let Some(resource) = self.snapshot.types.of(&query.kind).cloned() else {
                continue;
            };
            let (reply, answer) = oneshot::channel();
            let _ = self.requests.send(Request {
                resource,
                query: query.clone(),
                most_bytes: READ_BYTES.saturating_sub(self.read_bytes),
                reply,
            });
            let outcome = match answer.blocking_recv() {
                Ok(Ok(objects)) => Ok(objects),
                Ok(Err(reader::Error::Gap(gap))) => Err(gap),
                Ok(Err(reader::Error::TooLarge)) => {
                    // A job alone would ask for no less of a list that spans the cluster.
                    self.has_overflowed |= query.namespace.is_some();
                    Err(Gap::Failed("there are too many".to_owned()))
                }
                Err(_) => return false,
            };
            for object in outcome.iter().flatten() {
                self.read_bytes += object.size() * BYTES_PER_NODE;
            }
            self.snapshot.answer(query, outcome);
        }
        true
    }

    /// `None` if the diagnosis lacks something that has yet to be read.
    fn diagnose(&mut self, due: &DueJob) -> Option<Judgement> {
        let job = self.parse(&due.text);
        let snapshot = &self.snapshot;
        let deferred = snapshot.deferred();
        let summary = self.summariser.verdict(snapshot, &job);
        if snapshot.deferred() != deferred {
            return None;
        }
        let state = summary.finding.state;
        let mut settled_by = None;
        if state.is_well() || state == State::Failed {
            settled_by = self.pods_used_by(&job);
        }
        Some(Judgement {
            uid: job.uid().unwrap_or_default().to_owned(),
            draft: Draft::of(snapshot, &job, summary.finding, &summary.workloads),
            settled_by,
        })
    }

    /// The Pods that a job's diagnosis reads, or `None` if a read has failed and is worth another
    /// try. This empties the memos that a long line depends on, so it is not for jobs that wait.
    fn pods_used_by(&self, job: &Object) -> Option<Vec<Reference>> {
        self.snapshot.track_usage();
        self.summariser.verdict(&self.snapshot, job);
        let usage = self.snapshot.take_usage();
        if usage
            .reads
            .values()
            .any(|gap| matches!(gap, Some(Gap::Failed(_))))
        {
            return None;
        }
        let used = usage.objects.into_keys().map(|(reference, _)| reference);
        Some(used.filter(|one| one.kind == GroupKind::pod()).collect())
    }

    fn record(&self, job: &DueJob, judgement: Judgement) {
        let mut mirror = self.server.verdicts.mirror.lock();
        mirror.judge(&job.reference, judgement, Instant::now());
    }
}
