//! Whether the Service behind a webhook has anything to answer with. Nothing is ever called.

use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::diagnose::{Context, Effort};
use crate::engine::model::{Finding, Link, State, Subject};
use crate::engine::snapshot::{Gap, Query, Reader};

const DEFAULT_PORT: i64 = 443;
const IF_UNINSTALLED: &str = "If its software was removed, delete the webhook's configuration.";

/// The finding on a `clientConfig`. Where it needs a person, it is about the Service or its Pods.
pub fn check(context: &Context<'_>, client: &Value) -> Finding {
    let written = &client["service"];
    let Some(name) = written["name"].non_empty_str() else {
        return outside("a URL");
    };
    let reader = context.reader;
    let reference = Reference::new(
        GroupKind::new("", "Service"),
        written["namespace"].as_str(),
        name,
    );
    let service = reader.get(reference.kind.clone(), reference.namespace.as_deref(), name);
    let endpoints = ready_endpoints(reader, &reference);
    let service = match service {
        Ok(Some(service)) => service,
        Ok(None) => {
            return Finding::not_found(Subject::named(&reference, "v1"))
                .advise(format!("Restore the Service. {IF_UNINSTALLED}"));
        }
        Err(_) => return not_read("Service"),
    };
    if service["spec"]["type"].str() == "ExternalName" {
        return outside("an ExternalName Service");
    }
    let port = written["port"].int().unwrap_or(DEFAULT_PORT);
    let ports = service["spec"]["ports"].list();
    if !ports.iter().any(|one| one["port"].int() == Some(port)) {
        return Finding::blocked("NoServicePort", format!("has no port {port}"))
            .predicate()
            .with_label(format!("no port {port}"))
            .advise("Correct the port in the Service, or in the webhook's clientConfig.")
            .about(&service);
    }
    match endpoints {
        Ok(0) => no_endpoints(context, &service),
        Ok(ready) => {
            let message = format!("{} ready", count(ready, "endpoint"));
            Finding::new(State::Ready, "HasEndpoints", message)
        }
        Err(_) => pod_trouble(context, &service).unwrap_or(not_read("Service's endpoints")),
    }
}

fn ready_endpoints(reader: &Reader<'_>, service: &Reference) -> Result<usize, Gap> {
    let query = Query::all(GroupKind::new("discovery.k8s.io", "EndpointSlice"))
        .within(service.namespace.as_deref())
        .label("kubernetes.io/service-name", &service.name);
    let slices = match reader.find(&query) {
        Err(Gap::NotRead) => return ready_addresses(reader, service),
        slices => slices?,
    };
    let mut ready = 0;
    for slice in slices {
        for endpoint in slice["endpoints"].list() {
            ready += usize::from(!endpoint["conditions"]["ready"].is_false());
        }
    }
    Ok(ready)
}

/// Files may hold the older Endpoints in place of EndpointSlices.
fn ready_addresses(reader: &Reader<'_>, service: &Reference) -> Result<usize, Gap> {
    let kind = GroupKind::new("", "Endpoints");
    let Some(endpoints) = reader.get(kind, service.namespace.as_deref(), &service.name)? else {
        return Ok(0);
    };
    let subsets = endpoints["subsets"].list().iter();
    Ok(subsets.map(|subset| subset["addresses"].list().len()).sum())
}

fn no_endpoints(context: &Context<'_>, service: &Object) -> Finding {
    if let Some(trouble) = pod_trouble(context, service) {
        return trouble;
    }
    Finding::blocked("NoEndpoints", "has no ready endpoints")
        .predicate()
        .with_label("no endpoints")
        .advise(format!(
            "Start the Pods behind the Service. {IF_UNINSTALLED}"
        ))
        .run(Reference::of(service).command("precis", ""))
        .about(service)
}

/// The Service's own finding, if that leads to a Pod which needs a person.
fn pod_trouble(context: &Context<'_>, service: &Object) -> Option<Finding> {
    let finding = context.deeper()?.diagnose(service, Effort::Brief).finding;
    if !finding.state.needs_a_person() {
        return None;
    }
    let cause = finding.cause?.finding;
    let finding = cause.introduced_by("has no ready endpoints", Link::Because);
    Some(finding.predicate().about(service))
}

fn outside(place: &str) -> Finding {
    let message = format!("it calls {place}, so the cluster does not show whether it answers");
    Finding::new(State::Unknown, "OutsideCluster", message)
}

fn not_read(what: &str) -> Finding {
    Finding::new(
        State::Unknown,
        "NotRead",
        format!("its {what} could not be read"),
    )
    .incomplete()
}
