//! Workloads that Kueue has said nothing about: look at those ahead, or compare the request with the quota.

use super::{Case, Finding, fit};
use crate::kueue::amounts::exceeds;
use crate::kueue::line;
use crate::kueue::refusal::{self, Refusal, Why};
use crate::kueue::{names, quota::Ledger};
use crate::printer::State;
use crate::value::Value;

pub fn untried(case: &Case<'_>) -> Option<Finding> {
    if case.workload.refusal().is_some() {
        return None;
    }
    let route = case.route();
    let twin = line::twin(case.reader, &route, case.workload).and_then(|twin| {
        let finding = fit::judge(case, refusal::parse(twin.refusal()?))?;
        Some(
            finding
                .after(&format!("not tried, as it has the same shape as {}, which did not fit: ", case.job_of(&twin))),
        )
    });
    let inferred =
        || fit::judge(case, compare(case)?).map(|finding| finding.after("not yet tried by Kueue; ").inferred());
    twin.or_else(inferred).or_else(|| Some(in_line(case)))
}

fn in_line(case: &Case<'_>) -> Finding {
    let route = case.route();
    let place = line::place(case.reader, &route, case.workload);
    let mut message = format!(
        "not yet tried by Kueue{}",
        place.map(|place| format!("; {} in line", place.spelled())).unwrap_or_default()
    );
    let is_behind = place.is_some_and(|place| place.number > 1);
    if let Some(head) = (is_behind && !case.is_aside).then(|| line::head(case.reader, &route)).flatten() {
        message.push_str(&format!(", and the first is {} ({})", case.job_of(&head), case.aside(&head).reason));
    }
    let waited = case.workload.created().map_or(0, |created| case.now().duration_since(created).as_mins());
    match is_behind || waited < 5 || case.workload.holding("Evicted").is_some() {
        true => {
            Finding::waiting("not yet tried", message).then("Nothing to fix so far. Kueue says more once it has tried.")
        }
        false => Finding::new(State::Unknown, "not yet tried", message)
            .then("If nothing is ahead of it, ask an admin whether Kueue is running."),
    }
}

/// In a StrictFIFO queue only the first is tried, so all that could start wait as long as it does.
pub fn behind_strict_head(case: &Case<'_>, own: Finding) -> Finding {
    let could_start = matches!(own.verdict.state, State::Waiting | State::Unknown) && case.workload.is_in_line();
    let Some(route) = (could_start && !case.is_aside).then(|| case.route()).filter(|route| route.is_strict()) else {
        return own;
    };
    let Some(head) = line::head(case.reader, &route).filter(|head| head.uid() != case.workload.uid()) else {
        return own;
    };
    let (first, name) = (case.aside(&head), case.job_of(&head));
    let place = line::place(case.reader, &route, case.workload).map(|place| format!("{} in line, ", place.spelled()));
    let message = |verb: &str| {
        let (place, queue) = (place.as_deref().unwrap_or_default(), route.cluster_title());
        format!(
            "{place}not tried while {name} is first in StrictFIFO {queue}. That one {verb}: {}",
            first.verdict.message
        )
    };
    let finding = match first.verdict.state {
        State::Blocked => Finding::blocked(format!("behind {name}, which cannot start"), message("can never start"))
            .then("Its owner or an admin must fix or delete that job, or an admin can take it out of the line:")
            .then(names::Named::of(&head).patch("active", "false")),
        _ => Finding::waiting(format!("behind {name}"), message("waits"))
            .then("Nothing to fix. In StrictFIFO no job overtakes the first, even one that would fit."),
    };
    Finding { scarce: first.scarce, ..finding }
}

/// What Kueue would object to, judging by the ClusterQueue and its flavors. `None` if those cannot be read.
fn compare(case: &Case<'_>) -> Option<Vec<Refusal>> {
    let (route, ledger) = (case.route(), case.ledger()?);
    let groups = route.cluster()?["spec"]["resourceGroups"].list();
    let covers =
        |group: &Value, resource: &str| group["coveredResources"].list().iter().any(|one| one.str() == resource);
    let mut refusals = Vec::new();
    for set in case.workload.pod_sets() {
        let requests = case.workload.requests_of(set);
        let refusal = |flavor: &str, why| Refusal { pod_set: set["name"].to_string(), flavor: flavor.to_owned(), why };
        let uncovered = requests.iter().filter(|(resource, _)| !groups.iter().any(|group| covers(group, resource)));
        refusals.extend(uncovered.map(|(resource, _)| refusal("", Why::Uncovered { resource: resource.to_owned() })));
        let needed = groups.iter().filter(|group| requests.iter().any(|(resource, _)| covers(group, resource)));
        let verdicts = needed.map(|group| {
            let flavors = group["flavors"].list().iter().map(|flavor| flavor["name"].str());
            flavors.map(|flavor| (flavor, objections(case, &ledger, set, flavor))).collect::<Vec<_>>()
        });
        let failing = verdicts.filter(|flavors| flavors.iter().all(|(_, objections)| !objections.is_empty()));
        // Of several groups that fail, one that can never fit says the most.
        let can_pass = |objections: &[Why]| objections.iter().all(|why| matches!(why, Why::InUse { .. }));
        let worst = failing.min_by_key(|flavors| flavors.iter().any(|(_, objections)| can_pass(objections)));
        for (flavor, objections) in worst.unwrap_or_default() {
            refusals.extend(objections.into_iter().map(|why| refusal(flavor, why)));
        }
    }
    Some(refusals)
}

/// What stands between one pod set and one flavor.
pub fn objections(case: &Case<'_>, ledger: &Ledger, set: &Value, flavor: &str) -> Vec<Why> {
    let object = case.reader.get(names::kind("ResourceFlavor"), None, flavor).ok().flatten();
    if let Some(why) = object.and_then(|flavor| mismatch(&flavor["spec"], set.at("template.spec"))) {
        return vec![why];
    }
    let objection = |(resource, asked): (&str, f64)| {
        let quota = ledger.get(flavor, resource)?;
        let (capacity, free, resource) = (quota.capacity?, quota.free?, resource.to_owned());
        match exceeds(asked, capacity) {
            true => Some(Why::TooLarge { resource, asked, capacity }),
            false => exceeds(asked, free).then(|| Why::InUse { resource, more: asked - free }),
        }
    };
    case.workload.requests_of(set).iter().filter_map(objection).collect()
}

/// A taint of the flavor that the Pod does not tolerate, or a label of it that the Pod's node selector contradicts.
fn mismatch(flavor: &Value, pod: &Value) -> Option<Why> {
    let tolerates = |toleration: &Value, taint: &Value| {
        let is_any_or_same = |key: &str| toleration[key].is_empty() || toleration[key] == taint[key];
        is_any_or_same("key")
            && is_any_or_same("effect")
            && (toleration["operator"].str() == "Exists" || toleration["value"].str() == taint["value"].str())
    };
    let tolerations = || pod["tolerations"].list().iter().chain(flavor["tolerations"].list());
    let mut taints = flavor["nodeTaints"].list().iter().filter(|taint| taint["effect"].str() != "PreferNoSchedule");
    if let Some(taint) = taints.find(|taint| !tolerations().any(|toleration| tolerates(toleration, taint))) {
        return Some(Why::Taint {
            key: taint["key"].to_string(),
            value: taint["value"].to_string(),
            effect: taint["effect"].to_string(),
        });
    }
    let contradicts = |(key, wanted): &(_, Value)| {
        flavor["nodeLabels"].get(smol_str::SmolStr::as_str(key)).is_some_and(|has| has != wanted)
    };
    pod["nodeSelector"].entries().iter().any(contradicts).then_some(Why::Affinity)
}
