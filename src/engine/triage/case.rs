//! Examines one object: whether it is in trouble now, what is at fault, and whom that holds up.

use jiff::Timestamp;

use super::grouping::Fault;
use super::history::{self, Age};
use super::since::since;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose;
use crate::engine::model::{Finding, State, Subject};
use crate::engine::snapshot::{Hidden, Query, Reader, Snapshot};
use crate::engine::summary::Summariser;

/// An object that is not well.
pub struct Case {
    pub(super) object: Object,
    /// The finding on the object at fault, which may be this one.
    pub(super) cause: Finding,
    pub(super) fault: Fault,
    pub(super) since: Option<Timestamp>,
    pub(super) top: Subject,
    /// The schedule that it is a run of, such as a CronJob.
    pub(super) schedule: Option<Subject>,
    pub(super) is_old: bool,
    pub(super) hidden: Hidden,
}

/// An object, and its owners from the nearest to the top.
pub(super) struct Lineage {
    /// The object itself, then the owners that could be read.
    pub objects: Vec<Object>,
    /// The last of those, or else its owner if that could not be read.
    pub top: Subject,
}

/// The object's case, unless it is well, says nothing of its health, or is history.
pub fn examine(summariser: &Summariser<'_>, snapshot: &Snapshot, object: &Object) -> Option<Case> {
    let verdict = summariser.verdict(snapshot, object);
    let finding = &verdict.finding;
    if !is_of_interest(finding) {
        return None;
    }
    // An owner that cannot be read is still named, so nothing is noted as hidden.
    let reader = Reader::new(snapshot);
    let lineage = Lineage::of(&reader, object);
    let age = history::age(&reader, &lineage, finding.state);
    if age == Age::Superseded {
        return None;
    }
    let cause = root(finding);
    let witness = witness(snapshot, finding, cause).unwrap_or(object.clone());
    let is_queued = diagnose::is_queued(&verdict);
    Some(Case {
        object: object.clone(),
        cause: cause.clone(),
        fault: Fault::of(cause, &Lineage::of(&reader, &witness), is_queued),
        since: since(&witness, cause).or(since(object, finding)),
        schedule: lineage.schedule(),
        top: lineage.top,
        is_old: age == Age::Old,
        hidden: verdict.hidden,
    })
}

fn is_of_interest(finding: &Finding) -> bool {
    match finding.state {
        // With no advice, Unknown means only that the object has no status to read.
        State::Unknown => !finding.steps.is_empty(),
        State::Waiting => finding.reason != "WaitForFirstConsumer",
        state => !state.is_well(),
    }
}

/// The first finding about the last object in a chain. One that needs a person is not put down to
/// an object that needs none.
fn root(finding: &Finding) -> &Finding {
    let mut root = finding;
    for part in finding.chain() {
        let explains = part.state.needs_a_person() || !finding.state.needs_a_person();
        if explains && part.subject.is_some() && part.subject != root.subject {
            root = part;
        }
    }
    root
}

/// The object at fault or, if that is missing or was not read, the nearest one above it.
fn witness(snapshot: &Snapshot, finding: &Finding, cause: &Finding) -> Option<Object> {
    let mut witness = None;
    for part in finding.chain() {
        // A policy that objects is not itself unwell, so its status tells nothing.
        if let Some(subject) = &part.subject
            && !diagnose::admission::is_objection(part)
        {
            let query = Query::all(subject.reference().kind)
                .within(subject.namespace.as_deref())
                .named(&subject.name);
            witness = snapshot.already_read(&query).pop().or(witness);
        }
        if std::ptr::eq(part, cause) {
            break;
        }
    }
    witness
}

impl Lineage {
    fn of(reader: &Reader<'_>, object: &Object) -> Self {
        let mut lineage = Self {
            objects: vec![object.clone()],
            top: Subject::of(object),
        };
        for owner in diagnose::owners(reader, object) {
            // A Node owns its static Pods, which are no parts of it.
            if owner.kind == GroupKind::new("", "Node") {
                break;
            }
            let query = Query::all(owner.kind.clone())
                .within(owner.namespace.as_deref())
                .named(&owner.name);
            match reader.snapshot.already_read(&query).pop() {
                Some(found) => {
                    lineage.top = Subject::of(&found);
                    lineage.objects.push(found);
                }
                None => lineage.top = lineage.unread_owner(&owner),
            }
        }
        lineage
    }

    fn schedule(&self) -> Option<Subject> {
        let owner = self.objects.get(1)?;
        if !history::is_active_schedule(owner) {
            return None;
        }
        Some(Subject::of(owner))
    }

    /// The owner of the last object, in the version that the reference to it gives.
    fn unread_owner(&self, owner: &Reference) -> Subject {
        let mut subject = Subject::named(owner, "v1");
        for reference in self.objects.last().map(Object::owners).unwrap_or_default() {
            if reference["name"].str() == owner.name && GroupKind::of(reference) == owner.kind {
                subject.api_version = reference["apiVersion"].to_string();
            }
        }
        subject
    }
}
