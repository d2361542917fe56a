//! A triage as text, with a paragraph for each cause and a last one on what was looked at, or as data.

use jiff::Timestamp;
use serde::Serialize;

use super::page::Page;
use super::wrap::one_line;
use super::{Style, chain};
use crate::base::text::{count, first_few, time};
use crate::engine::model::{
    Body, Cell, Entry, Extent, Finding, Form, RootCause, State, Subject, Triage,
};
use crate::engine::snapshot::Hidden;

/// How many of the objects that a cause holds up are named. The rest are counted.
const MOST_AFFECTED: usize = 5;

pub fn text(triage: &Triage, now: Timestamp, style: Style) -> String {
    let mut text = String::new();
    for cause in &triage.causes {
        let state = cause.finding.state.to_string();
        let paragraph = Page::render(&entries(cause, now, style), style);
        text.push_str(&paragraph.replacen(&state, &style.highlight(&state), 1));
        text.push('\n');
    }
    text.push_str(&one_line(&conclusion(triage, now)));
    text.push('\n');
    let hidden = Entry::text("Hidden", hidden(&triage.hidden, style));
    text + &Page::render([&hidden], style)
}

fn entries(cause: &RootCause, now: Timestamp, style: Style) -> Vec<Entry> {
    let finding = &cause.finding;
    let state = finding.state.to_string();
    let mut entries = vec![Entry::text(&state, one_line(&headline(finding)))];
    if let Some(since) = cause.since {
        entries.push(Entry::text("Since", time::relative(since, now)));
    }
    entries.push(Entry::text("Affects", one_line(&affected(cause, style))));
    let next = Cell {
        form: Form::Steps(finding.steps.clone()),
        ..Cell::text(super::next(finding))
    };
    entries.push(Entry::new("Next", Body::Value(next)));
    entries
}

/// The object at fault and its message: `Pod shop/web-1 (and 2 more) keeps crashing`.
fn headline(finding: &Finding) -> String {
    let mut headline = finding.subject.as_ref().map(name).unwrap_or_default();
    if finding.others > 0 {
        headline.push_str(&format!(" (and {} more)", finding.others));
    }
    // Here the name stands where a summary says "it".
    let message = super::message(&Finding {
        is_predicate: false,
        ..finding.clone()
    });
    if message.is_empty() {
        return headline;
    }
    if let Some(subject) = &finding.subject
        && let Some(rest) = message.strip_prefix(&format!("{} {} ", subject.kind, subject.name))
    {
        return format!("{headline} {rest}");
    }
    let joint = if finding.is_predicate { " " } else { ": " };
    format!("{headline}{joint}{message}")
}

fn name(subject: &Subject) -> String {
    match &subject.namespace {
        Some(namespace) => format!("{} {namespace}/{}", subject.kind, subject.name),
        None => format!("{} {}", subject.kind, subject.name),
    }
}

/// What a cause holds up, those with the most Pods first. The object at fault is named already.
fn affected(cause: &RootCause, style: Style) -> String {
    let mut all = Vec::from_iter(&cause.affects);
    if cause.finding.others == 0 {
        all.retain(|(subject, _)| Some(*subject) != cause.finding.subject.as_ref());
    }
    all.sort_by_key(|(_, pods)| std::cmp::Reverse(**pods));
    let mut names = Vec::new();
    for (subject, &pods) in all {
        if pods > 1 {
            names.push(format!("{} ({pods} Pods)", name(subject)));
        } else {
            names.push(name(subject));
        }
    }
    let limit = if style.wide {
        usize::MAX
    } else {
        MOST_AFFECTED
    };
    first_few(names, limit).join(", ")
}

/// The line that says what was found among what, and what is only counted.
fn conclusion(triage: &Triage, now: Timestamp) -> String {
    let Extent {
        place,
        objects,
        kinds,
    } = &triage.extent;
    let has_more = triage.left_out.iter().any(calls_for_a_person);
    let found = match triage.causes.len() {
        0 if has_more => "No such cause".to_owned(),
        0 if triage.hidden.is_empty() => "Nothing is wrong".to_owned(),
        0 => "No cause found in what could be read".to_owned(),
        causes => count(causes, "cause"),
    };
    let mut line = format!(
        "{found} in {place} ({} of {}).",
        count(*objects, "object"),
        count(*kinds, "kind")
    );
    let mut counts = Vec::new();
    for state in State::ALL.into_iter().rev() {
        counts.extend(left_out(triage, state, now));
    }
    if !counts.is_empty() {
        line.push_str(&format!(" Not shown: {}; see --state.", counts.join(", ")));
    }
    line
}

fn calls_for_a_person(cause: &RootCause) -> bool {
    !cause.is_old && !matches!(cause.finding.state, State::Progressing | State::Waiting)
}

/// Such as `3 Waiting (up to 2h)`.
fn left_out(triage: &Triage, state: State, now: Timestamp) -> Option<String> {
    let mut causes = Vec::from_iter(&triage.left_out);
    causes.retain(|cause| cause.finding.state == state);
    if causes.is_empty() {
        return None;
    }
    let mut text = format!("{} {state}", causes.len());
    if causes.iter().all(|cause| cause.is_old) {
        text.push_str(" over a day ago");
    } else if let Some(since) = causes.iter().filter_map(|cause| cause.since).min() {
        text.push_str(&format!(" (up to {})", time::age(since, now)));
    }
    Some(text)
}

/// What could not be read. With `-o wide` each thing has a line, so that none is cut.
fn hidden(hidden: &Hidden, style: Style) -> String {
    if !style.wide {
        return super::hidden(hidden);
    }
    let mut lines = Vec::new();
    for unread in hidden.iter() {
        let mut alone = Hidden::default();
        alone.add(unread.clone());
        lines.push(super::hidden(&alone));
    }
    lines.join("\n")
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    items: Vec<Item<'a>>,
    looked_at: &'a Extent,
    /// How many causes are not among the items, by state.
    left_out: std::collections::BTreeMap<State, usize>,
    hidden: Vec<&'a str>,
}

#[derive(Serialize)]
struct Item<'a> {
    #[serde(flatten)]
    cause: Option<chain::Item<'a>>,
    next: String,
    since: Option<Timestamp>,
    affects: Vec<Affected<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Affected<'a> {
    api_version: &'a str,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
}

/// The triage as one document, with an item for each cause.
pub fn data(triage: &Triage) -> impl Serialize {
    let mut document = Document {
        items: triage.causes.iter().map(item).collect(),
        looked_at: &triage.extent,
        left_out: Default::default(),
        hidden: Vec::new(),
    };
    for cause in &triage.left_out {
        *document.left_out.entry(cause.finding.state).or_default() += 1;
    }
    for unread in triage.hidden.iter() {
        document.hidden.push(&unread.name);
    }
    document
}

fn item(cause: &RootCause) -> Item<'_> {
    let mut affects = Vec::new();
    for subject in cause.affects.keys() {
        affects.push(Affected {
            api_version: &subject.api_version,
            kind: &subject.kind,
            namespace: subject.namespace.as_deref().unwrap_or_default(),
            name: &subject.name,
        });
    }
    Item {
        cause: chain::chain(&cause.finding).into_iter().next(),
        next: super::next(&cause.finding),
        since: cause.since,
        affects,
    }
}
