//! Finds an object's owners and parts, each with its finding.
//!
//! The walk reads only what could be at fault. A tree also reads the parts of what is well.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::history::{self, EndedRuns};
use super::{edges, owners};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose::{Context, Effort, pods};
use crate::engine::model::{Finding, Fold, Link, Node, State, Stop, Subject, Tree};
use crate::engine::snapshot::{Gap, Query};

/// How many links are followed from the object that was asked about, up and down.
const MOST_LINKS: usize = 8;
/// How many objects are diagnosed for one tree.
const MOST_OBJECTS: usize = 1000;
/// How many lines the parts of one kind may take below one owner.
const MOST_SIBLINGS: usize = 50;
/// An operator's few Deployments each do another job, so up to this many keep their names.
const MOST_NAMED_TWINS: usize = 3;

/// The line of owners down to `object`, and all its parts. The owners' other parts are left out.
pub fn tree(context: &Context<'_>, object: &Object) -> Tree {
    let mut builder = Builder {
        context,
        path: Vec::new(),
        seen: BTreeSet::new(),
    };
    let Owners { found, end } = builder.owners(object);
    let mut tree = builder.with_parts(object, 0, 0);
    for owner in &found {
        let finding = context.diagnose(owner, Effort::Brief).finding;
        tree = Tree {
            node: Node::Object {
                subject: Subject::of(owner),
                finding: Box::new(finding),
                others: 0,
                is_asked: false,
            },
            parts: vec![tree],
        };
    }
    if let Some(node) = end {
        tree = Tree {
            node,
            parts: vec![tree],
        };
    }
    let mut drawn = Vec::new();
    collect_findings(&tree, &mut drawn);
    cut_repeated_causes(&mut tree, &drawn);
    tree
}

struct Builder<'a> {
    context: &'a Context<'a>,
    /// The objects above the one whose parts are being read.
    path: Vec<Reference>,
    seen: BTreeSet<Reference>,
}

struct Owners {
    /// The nearest first.
    found: Vec<Object>,
    /// The owner of the last of those, if it has one that cannot be followed.
    end: Option<Node>,
}

impl Builder<'_> {
    /// Follows each object's controller or, if it has none, its first owner.
    fn owners(&mut self, object: &Object) -> Owners {
        let mut found = Vec::new();
        let mut child = object.clone();
        self.path.push(Reference::of(object));
        while let Some(entry) = child.controller().or(child.owners().first()) {
            let reference = Reference::owner(entry, child.namespace());
            match self.owner(&reference, entry["uid"].non_empty_str()) {
                Ok(owner) => {
                    self.path.push(Reference::of(&owner));
                    found.push(owner.clone());
                    child = owner;
                }
                Err(why) => {
                    let mut subject = Subject::named(&reference, "");
                    subject.api_version = entry["apiVersion"].str().to_owned();
                    let end = Some(Node::Named { subject, why });
                    return Owners { found, end };
                }
            }
        }
        Owners { found, end: None }
    }

    fn owner(&self, reference: &Reference, uid: Option<&str>) -> Result<Object, Stop> {
        if owners::is_secret(&reference.kind) || reference.name.is_empty() {
            return Err(Stop::Unread(Gap::NotRead));
        }
        if self.path.len() > MOST_LINKS {
            return Err(Stop::Unread(Gap::TooFar));
        }
        match owners::read(self.context.reader, reference, uid) {
            Ok(Some(owner)) if self.path.contains(&Reference::of(&owner)) => Err(Stop::Cycle),
            Ok(Some(owner)) => Ok(owner),
            Ok(None) => Err(Stop::Missing),
            Err(gap) => Err(Stop::Unread(gap)),
        }
    }

    /// `depth` counts the links from the object that was asked about.
    fn with_parts(&mut self, object: &Object, others: usize, depth: usize) -> Tree {
        let diagnosis = self.context.diagnose(object, Effort::Brief);
        let mut parts = parts_of(self.context, object);
        if diagnosis.job.is_some_and(|job| !job.workloads.is_empty()) {
            parts.extend(queued_parts(self.context, object));
        }
        self.seen.insert(Reference::of(object));
        self.path.push(Reference::of(object));
        let mut lines = Vec::new();
        for siblings in by_kind(parts) {
            lines.extend(self.lines(object, &diagnosis.finding, siblings, depth + 1));
        }
        self.path.pop();
        Tree {
            node: Node::Object {
                subject: Subject::of(object),
                finding: Box::new(diagnosis.finding),
                others,
                is_asked: depth == 0,
            },
            parts: lines,
        }
    }

    /// The lines for an owner's parts of one kind: the current ones, and then its history.
    fn lines(
        &mut self,
        owner: &Object,
        finding: &Finding,
        siblings: Vec<Object>,
        depth: usize,
    ) -> Vec<Tree> {
        let Some(kind) = siblings.first().map(Object::group_kind) else {
            return Vec::new();
        };
        let Ages {
            current,
            ended,
            unused,
        } = split_history(owner, finding, siblings);
        let mut lines = if kind == GroupKind::pod() {
            self.pod_lines(&current, depth)
        } else {
            self.other_lines(&kind.kind, &current, depth)
        };
        lines.extend(folded(&kind.kind, ended, Fold::Ended));
        lines.extend(folded(&kind.kind, unused, Fold::Unused));
        lines
    }

    /// Pods are grouped by their status, as in the walk, so a thousand cost no more than a few.
    fn pod_lines(&mut self, all: &[Object], depth: usize) -> Vec<Tree> {
        let mut lines = Vec::new();
        for group in pods::unwell_groups(all) {
            lines.push(self.part(group.first, group.others, depth));
        }
        let mut running = Vec::new();
        let mut finished = Vec::new();
        for pod in all {
            if !pods::unwell_groups([pod]).is_empty() {
                continue;
            }
            if history::has_ended(pod) {
                finished.push(pod);
            } else {
                running.push(pod);
            }
        }
        for (twins, state) in [(running, State::Running), (finished, State::Finished)] {
            match twins[..] {
                [only] => lines.push(self.part(only, 0, depth)),
                _ => lines.extend(folded("Pod", twins.len(), Fold::Twins(state))),
            }
        }
        lines
    }

    fn other_lines(&mut self, kind: &str, all: &[Object], depth: usize) -> Vec<Tree> {
        let mut lines = Vec::new();
        let mut calm: BTreeMap<State, Vec<Tree>> = BTreeMap::new();
        let mut past_limit = 0;
        for object in all {
            if self.seen.len() >= MOST_OBJECTS {
                past_limit += 1;
                continue;
            }
            let line = self.part(object, 0, depth);
            if is_calm(&line) {
                calm.entry(state_of(&line)).or_default().push(line);
            } else {
                lines.push(line);
            }
        }
        lines.sort_by_key(|line| Reverse(state_of(line).urgency()));
        past_limit += lines.len().saturating_sub(MOST_SIBLINGS);
        lines.truncate(MOST_SIBLINGS);
        for (state, twins) in calm {
            if twins.len() > MOST_NAMED_TWINS {
                lines.extend(folded(kind, twins.len(), Fold::Twins(state)));
            } else {
                lines.extend(twins);
            }
        }
        lines.extend(folded(kind, past_limit, Fold::PastLimit));
        lines
    }

    fn part(&mut self, object: &Object, others: usize, depth: usize) -> Tree {
        let reference = Reference::of(object);
        let why = if self.path.contains(&reference) {
            Stop::Cycle
        } else if self.seen.contains(&reference) && others == 0 {
            Stop::Shared
        } else if depth > MOST_LINKS {
            Stop::Unread(Gap::TooFar)
        } else {
            return self.with_parts(object, others, depth);
        };
        let subject = Subject::of(object);
        Tree::leaf(Node::Named { subject, why })
    }
}

/// What an object owns, and what its Printer says that it is made of.
fn parts_of(context: &Context<'_>, object: &Object) -> Vec<Object> {
    let reader = context.reader;
    let mut parts = match (object.group(), object.kind(), object.uid()) {
        ("batch", "Job", Some(uid)) => {
            owners::owned_pods(reader, &Reference::of(object), uid, Some(object))
                .unwrap_or_default()
        }
        ("batch", "CronJob", Some(uid)) => {
            let jobs = Query::all(GroupKind::new("batch", "Job")).within(object.namespace());
            reader.find(&jobs.owned_by(uid)).unwrap_or_default()
        }
        (group, ..) if is_built_in_group(group) => edges::of_built_in(reader, object).parts,
        // The state spares the lookups of its references, which are no parts.
        _ => edges::of_custom(context, object, State::Ready).parts,
    };
    if let Some(declared) = context.printers.edges(context, object) {
        parts.extend(declared.parts);
    }
    parts
}

/// The objects that stand for a job in its queue, if it owns them.
fn queued_parts(context: &Context<'_>, object: &Object) -> Vec<Object> {
    let (Some(job), Some(uid)) = (context.diagnose(object, Effort::Full).job, object.uid()) else {
        return Vec::new();
    };
    let mut parts = job.relatives.clone();
    parts.retain(|relative| relative.is_owned_by(uid));
    parts
}

/// A list for each kind, in the order in which the kinds were found. Each is sorted by name.
fn by_kind(objects: Vec<Object>) -> Vec<Vec<Object>> {
    let mut lists: Vec<Vec<Object>> = Vec::new();
    for object in objects {
        let (group, kind) = (object.group(), object.kind());
        match lists.iter_mut().find(|list| list[0].is(group, kind)) {
            Some(list) => list.push(object),
            None => lists.push(vec![object]),
        }
    }
    for list in &mut lists {
        list.sort_by_cached_key(Object::full_name);
        list.dedup_by_key(|object| object.full_name());
    }
    lists
}

/// Parts of one kind, with those that are history only counted.
#[derive(Default)]
struct Ages {
    current: Vec<Object>,
    ended: usize,
    unused: usize,
}

/// A part that explains its owner's finding is no history, nor is a run whose owner has ended too.
fn split_history(owner: &Object, finding: &Finding, parts: Vec<Object>) -> Ages {
    let ended_runs = if history::has_ended(owner) {
        EndedRuns::All
    } else {
        EndedRuns::None
    };
    let mut current = parts.clone();
    history::keep_current(&mut current, ended_runs);
    let current: BTreeSet<String> = current.iter().map(Object::full_name).collect();
    let mut ages = Ages::default();
    for part in parts {
        if current.contains(&part.full_name()) || is_on_chain(&part, finding) {
            ages.current.push(part);
        } else if history::has_ended(&part) {
            ages.ended += 1;
        } else {
            ages.unused += 1;
        }
    }
    ages
}

fn is_on_chain(object: &Object, finding: &Finding) -> bool {
    let subject = Some(Subject::of(object));
    finding.chain().any(|link| link.subject == subject)
}

fn folded(kind: &str, count: usize, why: Fold) -> Option<Tree> {
    if count == 0 {
        return None;
    }
    let kind = kind.to_owned();
    Some(Tree::leaf(Node::Folded { kind, count, why }))
}

fn state_of(tree: &Tree) -> State {
    match &tree.node {
        Node::Object { finding, .. } => finding.state,
        Node::Folded { .. } | Node::Named { .. } => State::Unknown,
    }
}

/// Whether folding a tree away would hide no trouble, cycle or limit.
fn is_calm(tree: &Tree) -> bool {
    let is_node_calm = match &tree.node {
        Node::Object { finding, .. } => !finding.is_unwell(),
        Node::Folded { why, .. } => *why != Fold::PastLimit,
        Node::Named { .. } => false,
    };
    is_node_calm && tree.parts.iter().all(is_calm)
}

/// Gathers the findings of the lines that are not well.
fn collect_findings(tree: &Tree, all: &mut Vec<Finding>) {
    if let Node::Object { finding, .. } = &tree.node
        && !finding.state.is_well()
    {
        all.push(Finding::clone(finding));
    }
    for part in &tree.parts {
        collect_findings(part, all);
    }
}

/// Leaves each cause to the line of the object that has it, or else of the deepest that it holds up.
fn cut_repeated_causes(tree: &mut Tree, drawn: &[Finding]) {
    if let Node::Object { finding, .. } = &mut tree.node {
        cut_chain(finding, drawn);
        if tree.parts.iter().any(|part| repeats(part, finding, drawn)) {
            let mut rest = Finding::new(finding.state, &finding.reason, "");
            if matches!(&finding.cause, Some(cause) if cause.link == Link::Beside) {
                rest.message.clone_from(&finding.message);
            }
            **finding = rest;
        }
    }
    for part in &mut tree.parts {
        cut_repeated_causes(part, drawn);
    }
}

/// Whether a part's line will end in the same words as its owner's, as a ReplicaSet's does when a
/// quota refuses its Pods.
fn repeats(part: &Tree, owner: &Finding, drawn: &[Finding]) -> bool {
    let Node::Object { finding, .. } = &part.node else {
        return false;
    };
    let words = &owner.root_cause().message;
    if !owner.state.needs_a_person() || words.is_empty() {
        return false;
    }
    let mut finding = Finding::clone(finding);
    cut_chain(&mut finding, drawn);
    let is_same_object = finding.root_cause().subject == owner.root_cause().subject;
    finding.root_cause().message == *words && (is_same_object || owner.cause.is_none())
}

/// Ends a finding where its chain reaches an object whose own line leads to the same root cause.
fn cut_chain(finding: &mut Finding, drawn: &[Finding]) {
    let length = finding.chain().count();
    let top = finding.subject.clone();
    let mut link = finding;
    while let Some(cause) = link.cause.take() {
        // Only a shorter chain may take over, or two lines could each leave the cause to the other.
        let is_drawn = drawn
            .iter()
            .any(|other| has_same_ends(other, &cause.finding) && other.chain().count() < length);
        if is_drawn && cause.finding.subject != top {
            if cause.link == Link::Via {
                // Such a note may say "is progressing", which the state beside it has overruled.
                link.message.clear();
                link.is_predicate = false;
            }
            return;
        }
        link = &mut link.cause.insert(cause).finding;
    }
}

fn has_same_ends(one: &Finding, other: &Finding) -> bool {
    one.subject == other.subject
        && one.root_cause().subject == other.root_cause().subject
        && one.root_cause().reason == other.root_cause().reason
}
