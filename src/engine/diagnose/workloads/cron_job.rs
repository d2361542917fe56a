//! A CronJob is as well as the worst of its unfinished Jobs. Between runs it has the failure of the
//! last one, or else its Printer speaks.

use std::cmp::Reverse;
use std::rc::Rc;

use super::{job, schedule};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::engine::diagnose::{Context, Effort, Report, admission, graph};
use crate::engine::model::{Entry, Finding, Link, State};

pub fn diagnose(context: &Context<'_>, cron_job: &Object, effort: Effort) -> Report {
    let mut report = by_jobs(context, cron_job, effort);
    let is_scheduled = cron_job.is("batch", "CronJob") && job::suspension(cron_job) != Some(true);
    if is_scheduled && report.finding.is_none() {
        report.finding = refused(context, cron_job)
            .or_else(|| schedule::invalid(context.reader, cron_job))
            .or_else(|| failed_run(context, cron_job))
            .or_else(|| schedule::missed(context.reader, cron_job));
    }
    report
}

/// The failure of its newest Job.
fn failed_run(context: &Context<'_>, cron_job: &Object) -> Option<Finding> {
    let jobs = graph::pod_makers(context.reader, &Reference::of(cron_job), cron_job.uid()?);
    let last = jobs.iter().max_by_key(|job| (job.created(), job.name()))?;
    if job::ending(last)?.state != State::Failed {
        return None;
    }
    let mut failure = context.deeper()?.diagnose(last, Effort::Brief).finding;
    if failure.steps.is_empty() {
        failure = failure.run(Reference::of(last).command("precis", ""));
    }
    let name = format!("its last run, job/{}", last.name());
    Some(failure.introduced_by(name, Link::Because))
}

/// When the API server refuses a Job, the CronJob's status stays as it was after the last run.
fn refused(context: &Context<'_>, cron_job: &Object) -> Option<Finding> {
    let refusal = admission::last_refusal(context.reader, cron_job)?;
    Some(admission::explain(
        context.reader,
        cron_job.namespace(),
        &refusal,
        "Jobs",
    ))
}

fn by_jobs(context: &Context<'_>, cron_job: &Object, effort: Effort) -> Report {
    if !cron_job.is("batch", "CronJob") {
        return Report::default();
    }
    let Some(uid) = cron_job.uid() else {
        return Report::default();
    };
    let jobs = graph::pod_makers(context.reader, &Reference::of(cron_job), uid);
    let mut shown: Vec<&Object> = jobs
        .iter()
        .filter(|job| job::ending(job).is_none())
        .collect();
    let unfinished = shown.len();
    if unfinished == 0 {
        shown.extend(jobs.iter().max_by_key(|job| (job.created(), job.name())));
    }

    let mut workloads = Vec::new();
    let mut reports = Vec::new();
    for job in shown {
        let report = context.report_from_relatives(job, Effort::Brief);
        if let Some(details) = &report.job {
            workloads.extend(details.workloads.iter().cloned());
        }
        reports.push((job, report));
    }
    workloads.sort();
    let worst = reports
        .into_iter()
        .max_by_key(|(job, report)| (urgency(report), Reverse(job.name())));
    let Some((worst, mut report)) = worst else {
        return Report::default();
    };

    if effort == Effort::Full {
        report = context.report_from_relatives(worst, effort);
    }
    let mut details = Rc::unwrap_or_clone(report.job.unwrap_or_default());
    details.workloads = workloads;
    let name = format!("job/{}", worst.name());
    if effort == Effort::Full {
        details.entries.insert(0, Entry::text("Job", &name));
        details.relatives.insert(0, worst.clone());
    }
    let finding = match (report.finding, unfinished) {
        (finding, 0) => {
            details.last_run = finding.unwrap_or_default().table_label();
            None
        }
        (None, _) => None,
        (Some(finding), 1) => Some(finding.introduced_by(name, Link::Because)),
        (Some(finding), _) => {
            let name = format!("{name} (one of {unfinished} unfinished)");
            Some(finding.introduced_by(name, Link::Because))
        }
    };
    Report {
        finding,
        job: Some(Rc::new(details)),
    }
}

fn urgency(report: &Report) -> Option<u8> {
    Some(report.finding.as_ref()?.state.urgency())
}
