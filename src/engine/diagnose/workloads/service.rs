//! Services: whether they have an address, and Pods to send traffic to.

use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::base::text::{count, time};
use crate::engine::diagnose::{Context, conventions, events, pods};
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::{Query, Reader};

/// Clouds make a load balancer within about five minutes.
const ADDRESS_SECONDS: i64 = 10 * 60;
const HARMLESS_FAILURES: i64 = 3;

pub fn diagnose(context: &Context<'_>, service: &Object) -> Option<Finding> {
    if !service.is("", "Service") || service.uid().is_none() {
        return None;
    }
    let reader = context.reader;
    let is_balanced = service["spec"]["type"].str() == "LoadBalancer";
    if is_balanced && service.at("status.loadBalancer.ingress").is_empty() {
        return Some(conventions::qualify(service, no_address(reader, service)?));
    }
    let finding = by_pods(reader, service)?;
    // A working load balancer is best described by its address, which `conventions` gives.
    if is_balanced && !finding.state.needs_a_person() {
        return None;
    }
    Some(conventions::qualify(service, finding))
}

/// Why a LoadBalancer gets no address, unless one may still be on its way.
fn no_address(reader: &Reader<'_>, service: &Object) -> Option<Finding> {
    let events = events::about(reader, service).unwrap_or_default();
    let failure = events.iter().rfind(|event| event.is_warning);
    let is_overdue = reader.seconds_since(service.created()) > ADDRESS_SECONDS;
    let finding = match failure {
        Some(failure) if is_overdue || failure.count > HARMLESS_FAILURES => Finding::blocked(
            &failure.reason,
            format!(
                "is a LoadBalancer that gets no address: {}",
                failure.message
            ),
        )
        .advise(
            "Put right what that names, or show it to whoever runs the cluster's load balancers.",
        ),
        // An old Service may have become a LoadBalancer just now, and a controller then says so.
        None if is_overdue
            && events
                .iter()
                .all(|event| reader.seconds_since(event.last_seen) > ADDRESS_SECONDS) =>
        {
            let waited = time::age(service.created()?, reader.snapshot.now);
            Finding::blocked("NoLoadBalancer", format!("is a LoadBalancer that has had no address for {waited}"))
                .advise("An admin should check that the cluster has a load-balancer controller, and that it runs.")
        }
        _ => return None,
    };
    Some(finding.predicate().with_label("no address"))
}

fn by_pods(reader: &Reader<'_>, service: &Object) -> Option<Finding> {
    let labels = Selector::from_value(&service["spec"]["selector"]).ok()?;
    if labels.is_empty() {
        return None;
    }
    let selector = labels.to_string();
    let query = Query {
        labels,
        ..Query::all(GroupKind::pod()).within(service.namespace())
    };
    let selected = reader.select(&query, pods::is_live).ok()?;
    let ready = selected.iter().filter(|pod| pods::is_up(pod)).count();
    let counts = format!("{ready} of {} ready", count(selected.len(), "Pod"));
    if ready > 0 {
        return Some(by_ports(service, &selected, counts));
    }
    if selected.is_empty() {
        // What is behind it may be scaled to zero on purpose.
        return Some(Finding::new(
            State::Unknown,
            "NoPodsSelected",
            format!("no Pod has the labels {selector}"),
        ));
    }
    Some(match pods::trouble(reader, &selected) {
        Some(trouble) => trouble.introduced_by(counts, Link::Via),
        None => Finding::new(State::Progressing, "PodsNotReady", counts),
    })
}

/// A `targetPort` that is a name leads nowhere unless a Pod has a port of that name.
fn by_ports(service: &Object, pods: &[Object], counts: String) -> Finding {
    let ports = service["spec"]["ports"].list();
    let mut missing = Vec::new();
    for port in ports {
        if let Some(name) = port["targetPort"].non_empty_str()
            && !pods.iter().any(|pod| has_port(pod, name))
        {
            missing.push(name);
        }
    }
    if missing.is_empty() {
        return Finding::new(State::Ready, "HasEndpoints", counts);
    }
    let message = format!(
        "{counts}, but none has a port named {}",
        missing.join(" or ")
    );
    // Charts often list a port, such as one for metrics, that is switched off.
    if missing.len() < ports.len() {
        return Finding::new(State::Ready, "HasEndpoints", message);
    }
    Finding::blocked("PortNotFound", message)
        .with_label("no Pod has its port")
        .advise("Correct the Service's targetPort, or give the container's port that name.")
}

fn has_port(pod: &Object, name: &str) -> bool {
    let spec = &pod["spec"];
    for container in spec["containers"]
        .list()
        .iter()
        .chain(spec["initContainers"].list())
    {
        if container["ports"]
            .list()
            .iter()
            .any(|port| port["name"].str() == name)
        {
            return true;
        }
    }
    false
}
