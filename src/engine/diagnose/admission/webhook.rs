//! Webhooks that deny a request, or cannot be called.

use super::request::{Policy, Request, between};
use super::{gatekeeper, kyverno};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::{cut, squash};
use crate::engine::diagnose::{Context, Effort};
use crate::engine::model::{Cause, Finding, Link};
use crate::engine::snapshot::Query;

pub const GROUP: &str = "admissionregistration.k8s.io";
pub const DENIED: &str = "WebhookDenied";
pub const DOWN: &str = "WebhookDown";

const KINDS: [&str; 2] = [
    "ValidatingWebhookConfiguration",
    "MutatingWebhookConfiguration",
];

/// `admission webhook "NAME" denied the request: MESSAGE`
pub fn denied(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let Some((webhook, rest)) = between(answer, "admission webhook \"", "\" denied the request")
    else {
        return Vec::new();
    };
    let message = rest.strip_prefix(':').unwrap_or_default().trim();
    let mut findings = kyverno::denials(request, webhook, message);
    findings.extend(gatekeeper::denials(request, webhook, message));
    if !findings.is_empty() {
        return findings;
    }
    let advice = format!(
        "Change {} as it asks, or ask whoever runs that webhook.",
        request.spec()
    );
    vec![objection(request, DENIED, webhook, message).advise(advice)]
}

/// `failed calling webhook "NAME": failed to call webhook: Post "URL": ERROR`
pub fn down(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let Some((webhook, mut error)) = between(answer, "failed calling webhook \"", "\": ") else {
        return Vec::new();
    };
    if let Some((_, rest)) = between(error, "Post \"", "\": ") {
        error = rest;
    }
    let message = format!(
        "the webhook cannot be called ({})",
        cut(&squash(error), 300)
    );
    let mut finding = objection(request, DOWN, webhook, &message)
        .with_label(format!("webhook {webhook} is down"))
        .advise(
            "An admin must bring the webhook back or, if its software was removed, delete its \
             configuration.",
        );
    if let Some(subject) = &finding.subject {
        let command = subject.reference().command("precis", "");
        finding = finding.run(command);
    }
    vec![finding]
}

/// Where a chain ends at a webhook that is down, this goes on to why it is.
pub fn with_outage(context: &Context<'_>, mut finding: Finding) -> Finding {
    let Some(outage) = outage(context, finding.root_cause()) else {
        return finding;
    };
    append(&mut finding, outage);
    finding
}

/// Puts `root` at the end of a chain, all of which takes its reason and its steps.
fn append(finding: &mut Finding, root: Finding) {
    finding.reason.clone_from(&root.reason);
    finding.steps.clone_from(&root.steps);
    match &mut finding.cause {
        Some(cause) => append(&mut cause.finding, root),
        None => {
            finding.cause = Some(Box::new(Cause {
                link: Link::Also,
                finding: root,
            }));
        }
    }
}

/// The cause in the Service or the Pods behind a configuration.
fn outage(context: &Context<'_>, refusal: &Finding) -> Option<Finding> {
    let named = refusal.subject.as_ref()?.reference();
    if refusal.reason != DOWN || named.kind.group != GROUP {
        return None;
    }
    let configuration = context.reader.get(named.kind, None, &named.name).ok()??;
    let finding = context
        .deeper()?
        .diagnose(&configuration, Effort::Brief)
        .finding;
    let cause = finding.cause?.finding;
    cause.state.needs_a_person().then_some(cause)
}

/// The finding is about the webhook's configuration, if that can be found.
fn objection(request: &Request<'_>, reason: &str, webhook: &str, message: &str) -> Finding {
    if let Some(configuration) = configuration_of(request, webhook) {
        let subject = Policy::of(configuration).subject;
        return request.objection(reason, &subject, &format!("webhook {webhook}"), message);
    }
    let unknown = Policy::unread(&Reference::default(), "v1");
    let mut finding = request.objection(reason, &unknown.subject, "", message);
    finding.message = format!("the webhook {webhook} {}", finding.message);
    finding.subject = None;
    finding.is_predicate = false;
    finding.with_label(format!("refused by webhook {webhook}"))
}

fn configuration_of(request: &Request<'_>, webhook: &str) -> Option<Object> {
    let has_webhook = |configuration: &Object| {
        let mut webhooks = configuration["webhooks"].list().iter();
        webhooks.any(|one| one["name"].str() == webhook)
    };
    let mut found = Vec::new();
    for kind in KINDS {
        let query = Query::all(GroupKind::new(GROUP, kind));
        found.extend(
            request
                .reader
                .select(&query, has_webhook)
                .unwrap_or_default(),
        );
    }
    found.into_iter().next()
}
