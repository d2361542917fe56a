//! Turns the answers to one manifest's dry runs into a summary.

use super::update::{self, Growth};
use super::{Attempt, Outcome, Planned, Trial, changes};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::pod_sets;
use crate::base::redact;
use crate::base::reference::Reference;
use crate::base::text::{first_few, plural, squash};
use crate::base::value::Value;
use crate::engine::diagnose::admission::{self, Request};
use crate::engine::diagnose::{self, Context};
use crate::engine::model::{Body, Cell, Entry, Finding, Link, State, Subject, Summary, Type};
use crate::engine::render;
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::Summariser;

const MOST_LINES: usize = 15;

pub fn summarise(
    summariser: &Summariser<'_>,
    snapshot: &Snapshot,
    trial: &Trial,
    planned: &Planned,
) -> Summary {
    let (mut summary, hidden) = summariser.with_context(snapshot, |context| {
        let mut review = Review {
            context,
            trial,
            planned,
            refusals: Vec::new(),
            untried: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
            changes: Vec::new(),
        };
        for attempt in trial.attempts() {
            review.read(attempt);
        }
        review.conclude(summariser.options.limit(MOST_LINES))
    });
    summary.hidden = hidden;
    summary
}

/// What the answers have shown so far.
struct Review<'a> {
    context: &'a Context<'a>,
    trial: &'a Trial,
    planned: &'a Planned,
    refusals: Vec<Finding>,
    /// Why something could not be tried.
    untried: Vec<Finding>,
    warnings: Vec<Finding>,
    notes: Vec<String>,
    changes: Vec<String>,
}

impl Review<'_> {
    fn read(&mut self, attempt: &Attempt) {
        let kind = attempt.sent.body["kind"].str();
        let parts = plural(kind);
        let mut request = Request {
            reader: self.context.reader,
            namespace: self.trial.object.namespace(),
            parts: Some(parts.as_str()).filter(|_| !attempt.sent.path.is_empty()),
            is_warning: false,
        };
        match &attempt.reply.outcome {
            Outcome::Accepted(stored) => self.check_quota(&request, attempt, stored),
            Outcome::Refused { code, message } => self.refused(&request, attempt, *code, message),
            Outcome::NotServed => self.not_served(),
            Outcome::Unanswered(why) => self.could_not_try(&request, why),
        }
        request.is_warning = true;
        for warning in &attempt.reply.warnings {
            let findings = admission::objections(&request, warning);
            if findings.is_empty() {
                self.warnings
                    .push(Finding::new(State::Ready, "Warning", squash(warning)));
            }
            self.warnings.extend(findings);
        }
        for named in &attempt.sent.left_out {
            self.notes.push(format!(
                "{} {} is in these files and does not exist yet, so the Pod was tried without it",
                named.kind.kind, named.name
            ));
        }
        for change in changes::of(attempt) {
            self.changes.push(match request.parts {
                Some(_) => format!("{}: {change}", self.title(attempt)),
                None => change,
            });
        }
    }

    /// `Pod` or, where there are several templates, `Pod of spec.workers.template`.
    fn title(&self, attempt: &Attempt) -> String {
        let kind = &attempt.sent.body["kind"];
        let alike = |other: &&Attempt| other.sent.body["kind"] == *kind;
        match self.trial.parts.iter().filter(alike).count() {
            1 => kind.to_string(),
            _ => format!("{kind} of {}", attempt.sent.path),
        }
    }

    fn refused(&mut self, request: &Request<'_>, attempt: &Attempt, code: u16, message: &str) {
        let object = &self.trial.object;
        let is_part = request.parts.is_some();
        let namespace = object.namespace().unwrap_or_default();
        let is_unauthorised = code == 403 && message.contains(" is forbidden: User \"");
        if is_unauthorised && let Some(parts) = request.parts {
            let why = format!("you may not create {parts} in {namespace}");
            return self.could_not_try(request, &why);
        }
        if is_unauthorised {
            let finding = Finding::blocked(
                "Forbidden",
                format!("you may not apply it: {}", squash(message)),
            )
            .advise("Ask an admin for that right, or try it as whoever will apply it, with --as.");
            return self.refusals.push(finding);
        }
        if code == 404 && message == format!("namespaces \"{namespace}\" not found") {
            let missing = Reference::new(GroupKind::new("", "Namespace"), None, namespace);
            let finding = Finding::not_found(Subject::named(&missing, "v1"))
                .advise("Create it, or choose another with -n or metadata.namespace.");
            return self.refuse_unless_planned(finding);
        }
        if let Some(finding) = update::immutable(message) {
            return self.refusals.push(finding);
        }
        let findings = admission::objections(request, message);
        let is_by_policy = findings.iter().any(|one| one.reason != admission::REFUSED);
        // An operator may fill in what its template lacks.
        let may_be_partial =
            is_part && !is_built_in_group(object.group()) && matches!(code, 400 | 422);
        let is_no_verdict = matches!(code, 401 | 409 | 429 | 500..)
            || message.ends_with("does not support dry run");
        if !is_by_policy && (may_be_partial || is_no_verdict) {
            return self.could_not_try(request, &squash(message));
        }
        for mut finding in findings {
            if finding.reason == admission::QUOTA_EXCEEDED && is_part {
                // The quota may be full of the very Pods that are to be replaced.
                match self.growth() {
                    Growth::None => continue,
                    Growth::LargerPods => return self.untried.push(larger_pods()),
                    Growth::MorePods => {}
                }
            }
            finding = admission::with_outage(self.context, finding);
            if is_part && self.title(attempt) != attempt.sent.body["kind"].str() {
                finding
                    .message
                    .push_str(&format!(" (in {})", attempt.sent.path));
            }
            self.refuse_unless_planned(finding);
        }
    }

    fn growth(&self) -> Growth {
        match (&self.trial.live, self.trial.own.accepted()) {
            (Some(live), Some(stored)) => update::growth(live, &Object::new(stored.clone())),
            _ => Growth::MorePods,
        }
    }

    /// One Pod may pass a ResourceQuota that all of them would not.
    fn check_quota(&mut self, request: &Request<'_>, attempt: &Attempt, stored: &Value) {
        let mut wanted = attempt.sent.count;
        if let Some(live) = &self.trial.live {
            for set in pod_sets::of(live) {
                if set.path == attempt.sent.path {
                    wanted = wanted.saturating_sub(set.count);
                }
            }
        }
        self.refusals
            .extend(admission::too_many(request, stored, wanted));
    }

    fn not_served(&mut self) {
        let object = &self.trial.object;
        let (kind, version) = (object.kind(), &object["apiVersion"]);
        let suffix = format!(".{}", object.group());
        // Gatekeeper's templates, among others, make CRDs too.
        let defines_it = |planned: &Reference| {
            planned.kind == GroupKind::crd() && planned.name.ends_with(&suffix)
                || planned.kind.kind.ends_with("Template")
                    && planned.name.eq_ignore_ascii_case(kind)
        };
        if let Some(definition) = self.planned.iter().find(|one| defines_it(one)) {
            return self.untried.push(needs_planned(definition));
        }
        let message = format!("the cluster does not serve {kind} in {version}");
        let finding = Finding::blocked("KindNotServed", message)
            .advise("Correct its kind or apiVersion, or install the CRD.");
        self.refusals.push(finding);
    }

    fn could_not_try(&mut self, request: &Request<'_>, why: &str) {
        let message = format!("{} could not be tried: {why}", request.what());
        let mut finding = Finding::new(State::Unknown, "NotTried", message).incomplete();
        if request.parts.is_some() {
            finding = finding.advise(
                "Its controller may still be refused. Someone who may create them can try.",
            );
        }
        self.untried.push(finding);
    }

    /// A refusal for want of an object that the same files would make is no fault.
    fn refuse_unless_planned(&mut self, finding: Finding) {
        let at_fault = finding
            .root_cause()
            .subject
            .as_ref()
            .map(Subject::reference);
        match at_fault {
            Some(named)
                if self.planned.contains(&named) && named != Reference::of(&self.trial.object) =>
            {
                self.untried.push(needs_planned(&named));
            }
            _ => self.refusals.push(finding),
        }
    }

    /// What its queue would do, if it has one. That is a refusal if it could never start.
    fn forecast(&mut self) -> Option<Finding> {
        // A CronJob's Job is what is queued.
        let is_job = |attempt: &&Attempt| attempt.sent.body["kind"].str() == "Job";
        let job = self
            .trial
            .parts
            .iter()
            .find(is_job)
            .and_then(Attempt::accepted);
        let job = Object::new(job.or(self.trial.own.accepted())?.clone());
        let finding = diagnose::forecast(self.context, &job)?;
        if finding.state.needs_a_person() {
            let lead = match job["spec"]["replicas"].int() {
                Some(2..) => "it would be accepted and never start in full",
                _ => "it would be accepted and never start",
            };
            self.refuse_unless_planned(finding.introduced_by(lead, Link::Because));
            return None;
        }
        // Once it has started, the quota that is in use may be its own.
        let has_started = match &self.trial.live {
            Some(live) => !live["spec"]["suspend"].is_true(),
            None => false,
        };
        (!has_started || finding.state == State::Unknown).then_some(finding)
    }

    fn conclude(mut self, limit: usize) -> Summary {
        let forecast = self.forecast();
        let warnings = self.distinct_warnings();
        let mut queue = forecast.clone();
        let finding = if !self.refusals.is_empty() {
            self.refusals.remove(0)
        } else if self.untried.is_empty() {
            queue = None;
            match forecast {
                Some(forecast) => forecast.introduced_by(self.acceptance(), Link::Also),
                None => Finding::new(State::Ready, "Accepted", self.acceptance()),
            }
        } else if self.trial.own.accepted().is_some() {
            self.untried.remove(0).introduced_by(self.verb(), Link::But)
        } else {
            self.untried.remove(0)
        };
        let lines = [
            ("Also", self.sentences(&self.refusals)),
            ("Not tried", self.sentences(&self.untried)),
            ("Queue", self.sentences(queue.as_slice())),
            ("Warnings", self.sentences(&warnings)),
            ("Changes", self.changes.clone()),
            ("Note", self.notes.clone()),
        ];
        let mut summary = Summary::of(self.trial.object.clone(), self.on_object(finding));
        for (label, lines) in lines {
            summary.entries.push(self.entry(label, lines, limit));
        }
        summary
    }

    /// A policy may say the same of a template and of its Pod, or warn of what it then refuses.
    fn distinct_warnings(&self) -> Vec<Finding> {
        let mut distinct: Vec<Finding> = Vec::new();
        for warning in &self.warnings {
            let is_same = |other: &Finding| {
                other.subject == warning.subject && other.quotes == warning.quotes
            };
            if warning.subject.is_none() || !self.refusals.iter().chain(&distinct).any(is_same) {
                distinct.push(warning.clone());
            }
        }
        distinct
    }

    fn verb(&self) -> &'static str {
        match self.trial.live {
            Some(_) => "it would be updated",
            None => "it would be created",
        }
    }

    fn acceptance(&self) -> String {
        if self.trial.parts.is_empty() {
            return self.verb().to_owned();
        }
        format!("{}, and its Pods accepted", self.verb())
    }

    /// A chain starts at the manifest, even if all is said of another object.
    fn on_object(&self, mut finding: Finding) -> Finding {
        if finding.subject.is_some() {
            finding = finding.introduced_by("", Link::Because);
        }
        finding.about(&self.trial.object)
    }

    fn sentence(&self, finding: Finding) -> String {
        render::message(&self.on_object(finding))
    }

    fn sentences(&self, findings: &[Finding]) -> Vec<String> {
        findings
            .iter()
            .map(|one| self.sentence(one.clone()))
            .collect()
    }

    fn entry(&self, label: &str, lines: Vec<String>, limit: usize) -> Entry {
        let mut distinct: Vec<String> = Vec::new();
        for line in lines {
            let line = redact::message(&line).unwrap_or(line);
            if !distinct.contains(&line) {
                distinct.push(line);
            }
        }
        let lines: Vec<Value> = first_few(distinct, limit)
            .into_iter()
            .map(Value::from)
            .collect();
        let now = self.context.reader.snapshot.now;
        Entry::new(
            label,
            Body::Value(Cell::typed(lines.into(), Type::Lines, now, usize::MAX)),
        )
    }
}

fn larger_pods() -> Finding {
    let message = "its new Pods ask for more than the old ones, and a ResourceQuota is nearly full";
    Finding::new(State::Unknown, "NotTried", message)
        .incomplete()
        .advise("A dry run cannot stop the old Pods. Compare the difference with what the quota has left.")
}

fn needs_planned(named: &Reference) -> Finding {
    let message = format!(
        "it needs {} {}, which is in these files and does not exist yet",
        named.kind.kind, named.name
    );
    Finding::new(State::Unknown, "NeedsPlanned", message)
        .incomplete()
        .advise("Apply that first, and try again.")
}
