//! CronJobs that start no Jobs, because their schedule is invalid or is not being kept.

use crate::base::object::Object;
use crate::base::text::time;
use crate::engine::diagnose::events;
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::Reader;

const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;

/// The controller tells of these only in Events, which quote the value.
pub fn invalid(reader: &Reader<'_>, cron_job: &Object) -> Option<Finding> {
    let event = events::about(reader, cron_job).ok()?.pop()?;
    let field = match event.reason.as_str() {
        "InvalidSchedule" | "UnparseableSchedule" => "schedule",
        "UnknownTimeZone" => "timeZone",
        _ => return None,
    };
    if !event
        .message
        .contains(cron_job["spec"][field].non_empty_str()?)
    {
        return None;
    }
    let finding = Finding::blocked(&event.reason, format!("it never runs: {}", event.message))
        .with_label(&event.reason)
        .advise(format!("Correct spec.{field}."));
    Some(finding)
}

/// It is late once twice the longest gap of its schedule has passed, which holds in any time zone.
pub fn missed(reader: &Reader<'_>, cron_job: &Object) -> Option<Finding> {
    let status = &cron_job["status"];
    let schedule = cron_job["spec"]["schedule"].str();
    let last = status["lastScheduleTime"].time().or(cron_job.created())?;
    if !status["active"].is_empty() || reader.seconds_since(Some(last)) < 2 * longest_gap(schedule)?
    {
        return None;
    }
    let age = time::age(last, reader.snapshot.now);
    let message = format!("it has started no Job for {age}, though its schedule is {schedule}");
    let finding = Finding::new(State::Unknown, "ScheduleMissed", message)
        .with_label("runs are missed")
        .advise(
            "Unless it was just resumed or changed, check startingDeadlineSeconds, and ask an admin whether \
             the CronJob controller runs.",
        );
    Some(finding)
}

/// The most seconds between two runs, by the coarsest field that is restricted.
fn longest_gap(schedule: &str) -> Option<i64> {
    let fields: Vec<&str> = schedule.split_whitespace().collect();
    Some(match fields[..] {
        ["@hourly"] | [_, "*", "*", "*", "*"] => HOUR,
        ["@daily" | "@midnight"] | [_, _, "*", "*", "*"] => DAY + HOUR,
        ["@weekly"] | [_, _, "*", "*", _] => 7 * DAY,
        // The 31st skips a month.
        ["@monthly"] | [_, _, _, "*", _] => 62 * DAY,
        _ => return None,
    })
}
