//! A request that the API server answered with an objection, and the findings that are made of one.

use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::{cut, squash};
use crate::engine::model::{Finding, Quote, Subject};
use crate::engine::snapshot::Reader;

/// A policy's message may list every field of an object.
const LONGEST_MESSAGE: usize = 600;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub reader: &'a Reader<'a>,
    pub namespace: Option<&'a str>,
    /// The kind of what was to be made for the object, in the plural. With none, it is the object itself.
    pub parts: Option<&'a str>,
    /// Whether it was let through with a warning.
    pub is_warning: bool,
}

/// A policy, or any other object that has a say at admission.
pub struct Policy {
    pub subject: Subject,
    /// `None` if it cannot be read, or is gone.
    pub object: Option<Object>,
}

impl Policy {
    pub fn of(object: Object) -> Self {
        Self {
            subject: Subject::of(&object),
            object: Some(object),
        }
    }

    pub fn unread(reference: &Reference, version: &str) -> Self {
        Self {
            subject: Subject::named(reference, version),
            object: None,
        }
    }

    /// The command that shows its summary.
    pub fn command(&self) -> String {
        self.subject.reference().command("precis", "")
    }
}

impl Request<'_> {
    /// `its Pods`, or `it`.
    pub fn what(&self) -> String {
        match self.parts {
            Some(parts) => format!("its {parts}"),
            None => "it".to_owned(),
        }
    }

    /// Where the user would make a change.
    pub fn spec(&self) -> &'static str {
        match self.parts {
            Some(_) => "the template",
            None => "the object",
        }
    }

    /// The first of these kinds that has an object of this name. If none is known to, it is taken
    /// to be of the first kind, in `version`.
    pub fn policy(&self, kinds: &[GroupKind], name: &str, version: &str) -> Policy {
        let mut found = Vec::new();
        for kind in kinds {
            found.extend(self.read(kind, name));
        }
        match found.into_iter().next() {
            Some(object) => Policy::of(object),
            None => {
                let kind = kinds.first().cloned().unwrap_or_default();
                let namespace = self.namespace_for(&kind);
                Policy::unread(&Reference::new(kind, namespace, name), version)
            }
        }
    }

    pub fn read(&self, kind: &GroupKind, name: &str) -> Option<Object> {
        let namespace = self.namespace_for(kind);
        self.reader.get(kind.clone(), namespace, name).ok()?
    }

    pub fn namespace_for(&self, kind: &GroupKind) -> Option<&str> {
        let is_namespaced = self.reader.snapshot.types.is_namespaced(kind);
        self.namespace.filter(|_| is_namespaced)
    }

    /// `SUBJECT refuses its Pods (PART): MESSAGE`, where the part is a rule or the like, or empty.
    pub fn objection(&self, reason: &str, subject: &Subject, part: &str, message: &str) -> Finding {
        let verb = if self.is_warning {
            "warns of"
        } else {
            "refuses"
        };
        let mut text = format!("{verb} {}", self.what());
        if !part.is_empty() {
            text.push_str(&format!(" ({part})"));
        }
        if !message.is_empty() {
            text.push_str(&format!(": {}", cut(&squash(message), LONGEST_MESSAGE)));
        }
        let mut finding = Finding::blocked(reason, text).predicate();
        finding.subject = Some(subject.clone());
        finding.quotes.push(Quote::Text(message.to_owned()));
        finding.with_label(format!("refused by {} {}", subject.kind, subject.name))
    }

    /// Adds the steps for a policy that works as it should. `parameters` says where its settings
    /// are, or is empty.
    pub fn advise(&self, finding: Finding, policy: &Policy, parameters: &str) -> Finding {
        let mut advice = format!("Change {} to meet it, or ask an admin ", self.spec());
        if parameters.is_empty() {
            advice.push_str("for an exception.");
        } else {
            advice.push_str(&format!("to change {parameters}."));
        }
        if policy.object.is_none() {
            return finding.advise(advice);
        }
        finding
            .advise(format!("{advice} What it demands:"))
            .run(policy.command())
    }
}

/// The text between two marks, and what follows the second.
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<(&'a str, &'a str)> {
    text.split_once(before)?.1.split_once(after)
}
