//! Webhook configurations: whom each webhook is asked about, and whether it can answer.

mod backend;

use super::rules::{self, Criteria};
use super::scope::{Request, selects_namespace};
use super::{ADMISSION_GROUP, worst};
use crate::base::admission::{Applies, Target};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::diagnose::Context;
use crate::engine::model::{AppliedPolicy, Finding, Link, State};
use crate::engine::snapshot::{Gap, Query, Reader};

pub const VALIDATING: &str = "ValidatingWebhookConfiguration";
pub const MUTATING: &str = "MutatingWebhookConfiguration";
pub const KINDS: [&str; 2] = [VALIDATING, MUTATING];

/// One entry of a configuration's `webhooks`.
#[derive(Clone, Debug)]
pub struct Webhook {
    pub configuration: Object,
    pub spec: Value,
}

impl Webhook {
    /// Those that have rules. The others are never called.
    fn all_of(configuration: &Object) -> Vec<Self> {
        let mut webhooks = Vec::new();
        for spec in configuration["webhooks"].list() {
            if !spec["rules"].list().is_empty() {
                webhooks.push(Self {
                    configuration: configuration.clone(),
                    spec: spec.clone(),
                });
            }
        }
        webhooks
    }

    /// The webhooks in configurations of this kind whose names pass a test.
    pub fn find(
        reader: &Reader<'_>,
        kind: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>, Gap> {
        let mut found = Vec::new();
        reader.select(&all(kind), |configuration| {
            let before = found.len();
            let webhooks = Self::all_of(configuration).into_iter();
            found.extend(webhooks.filter(|webhook| is_wanted(webhook.name())));
            found.len() > before
        })?;
        Ok(found)
    }

    fn name(&self) -> &str {
        self.spec["name"].str()
    }

    pub fn fails_closed(&self) -> bool {
        self.spec["failurePolicy"].str() != "Ignore"
    }

    /// Why it cannot answer, if it is known not to. The finding is about the object at fault.
    pub fn outage(&self, context: &Context<'_>) -> Option<Finding> {
        let finding = backend::check(context, &self.spec["clientConfig"]);
        finding.state.needs_a_person().then_some(finding)
    }

    fn finding(&self, context: &Context<'_>) -> Finding {
        let client = &self.spec["clientConfig"];
        let finding = backend::check(context, client);
        if finding.state.needs_a_person() {
            let effect = if self.fails_closed() {
                "are refused"
            } else {
                "go through without it"
            };
            let message = format!("requests that match webhook {} {effect}", self.name());
            return finding.introduced_by(message, Link::Because);
        }
        // In a manifest, the bundle is often left for a controller to fill in.
        let is_live = self.configuration.uid().is_some();
        if finding.state.is_well() && is_live && client["caBundle"].is_empty() {
            let message = format!(
                "webhook {} has no caBundle, so calls fail unless the API server's own roots trust it",
                self.name()
            );
            return Finding::new(State::Unknown, "NoCaBundle", message)
                .with_label("no caBundle")
                .advise("Check what should fill it in, such as a CA injector or the webhook's own controller.");
        }
        finding
    }
}

fn all(kind: &str) -> Query {
    Query::all(GroupKind::new(ADMISSION_GROUP, kind))
}

/// Whether there are such webhooks, and none of them is called for the target's namespace.
pub fn all_skip(webhooks: &[Webhook], target: &Target<'_>) -> bool {
    !webhooks.is_empty()
        && webhooks.iter().all(|webhook| {
            selects_namespace(&webhook.spec["namespaceSelector"], target) == Applies::No
        })
}

pub fn diagnose(context: &Context<'_>, configuration: &Object) -> Finding {
    let mut webhooks = Webhook::all_of(configuration);
    // Of webhooks that are down alike, one that refuses requests matters most.
    webhooks.sort_by_key(|webhook| !webhook.fails_closed());
    let mut findings = Vec::new();
    for webhook in &webhooks {
        findings.push(webhook.finding(context));
    }
    let down = findings
        .iter()
        .filter(|one| one.state.needs_a_person())
        .count();
    let Some(mut finding) = worst(findings) else {
        return Finding::new(
            State::Ready,
            "NoRules",
            "it has no rules, so nothing is called",
        );
    };
    if down > 1 {
        let others = count(down - 1, "more webhook");
        finding.message.push_str(&format!(" ({others} down)"));
    }
    finding
}

/// One entry for each webhook that is called for a request.
pub fn applying(context: &Context<'_>, requests: &[Request<'_>]) -> Vec<AppliedPolicy> {
    let mut entries = Vec::new();
    for kind in KINDS {
        let _ = context.reader.select(&all(kind), |configuration| {
            let before = entries.len();
            for webhook in Webhook::all_of(configuration) {
                for request in requests {
                    entries.extend(entry(context, &webhook, request));
                }
            }
            entries.len() > before
        });
    }
    entries
}

fn entry(context: &Context<'_>, webhook: &Webhook, request: &Request<'_>) -> Option<AppliedPolicy> {
    let configuration = &webhook.configuration;
    let criteria = [Criteria::of_webhook(&webhook.spec)];
    let mut entry = rules::entry(
        context.reader,
        Reference::of(configuration),
        &criteria,
        request,
    )?;
    let action = match configuration.kind() {
        MUTATING => "mutate",
        _ => "validate",
    };
    action.clone_into(&mut entry.action);
    webhook.name().clone_into(&mut entry.rule);
    // Few users may read the Services of webhooks, and the list is whole without them.
    let quiet = Reader::new(context.reader.snapshot);
    let finding = webhook.finding(&context.reading(&quiet));
    if finding.state.needs_a_person() {
        entry.can_refuse = webhook.fails_closed();
        entry.trouble = Some(finding.about(configuration));
    }
    Some(entry)
}
