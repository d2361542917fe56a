//! Makes sentences of a finding, and of what could not be read.

use crate::base::redact;
use crate::base::text::{and_list, first_few};
use crate::engine::model::{Basis, Finding, Link, Step};
use crate::engine::snapshot::{Gap, Hidden, Unread};

/// How many unread things are named for one reason. The rest are counted.
const MOST_NAMED: usize = 8;

/// An object on the way to the cause shows its own message only if that is this short.
const LONGEST_NOTE: usize = 60;

/// `State: message`, as on the Status line.
pub fn status(finding: &Finding) -> String {
    let message = message(finding);
    if message.is_empty() {
        return finding.state.to_string();
    }
    format!("{}: {message}", finding.state)
}

/// The messages of a finding and of its causes as one sentence, with credentials masked.
pub fn message(finding: &Finding) -> String {
    let mut sentence = String::new();
    let mut is_inferred = false;
    let mut is_below = false;
    for (position, part) in finding.chain().enumerate() {
        is_inferred |= part.basis == Basis::Inferred;
        if is_on_the_way(position, part, is_below) {
            is_below = true;
            continue;
        }
        if part.is_predicate && position == 0 {
            sentence.push_str("it ");
        } else if part.is_predicate {
            sentence.push_str(&format!("{} ", name(part, finding)));
        } else if is_below {
            sentence.push_str(&introduction(part, finding));
        }
        sentence.push_str(&part.message);
        if let Some(cause) = &part.cause {
            is_below = cause.link == Link::Beside;
            if !part.message.is_empty() {
                sentence.push_str(conjunction(cause.link));
            }
        }
    }
    if is_inferred {
        sentence.push_str(" (inferred)");
    }
    redact::message(&sentence).unwrap_or(sentence)
}

/// Whether a part of a chain is left out of the sentence, which is about the two ends.
/// `is_below` says that the chain has just gone down to another object.
fn is_on_the_way(position: usize, part: &Finding, is_below: bool) -> bool {
    let Some(cause) = &part.cause else {
        return false;
    };
    match cause.link {
        Link::Via => true,
        Link::Beside => position > 0,
        _ => is_below && part.message.is_empty(),
    }
}

/// `Pod web-1 (and 2 more)`, with its namespace if that is not the one of `top`.
fn name(part: &Finding, top: &Finding) -> String {
    let Some(subject) = &part.subject else {
        return "it".to_owned();
    };
    let mut name = format!("{} {}", subject.kind, subject.name);
    if let (Some(namespace), Some(top)) = (&subject.namespace, &top.subject)
        && top.namespace.as_ref() != Some(namespace)
    {
        name = format!("{} {namespace}/{}", subject.kind, subject.name);
    }
    if part.others > 0 {
        name.push_str(&format!(" (and {} more)", part.others));
    }
    name
}

/// What goes before the message of an object below: its name, and its state if that is news.
fn introduction(part: &Finding, top: &Finding) -> String {
    let name = name(part, top);
    if part.message.is_empty() && part.cause.is_none() {
        format!("{name} is {}", part.state)
    } else if part.state == top.state {
        format!("{name}: ")
    } else {
        format!("{name} is {}: ", part.state)
    }
}

fn conjunction(link: Link) -> &'static str {
    match link {
        Link::Because | Link::Via => ": ",
        Link::But => ", but ",
        Link::Now => "; now ",
        Link::Also | Link::Beside => "; ",
    }
}

/// The objects between the one that was asked about and the one that the message names:
/// `StatefulSet db (0 of 1 replicas ready)`.
pub fn via(finding: &Finding) -> String {
    let mut stops = Vec::new();
    let mut is_below = false;
    for (position, part) in finding.chain().enumerate() {
        if !is_on_the_way(position, part, is_below) {
            is_below = matches!(&part.cause, Some(cause) if cause.link == Link::Beside);
            continue;
        }
        is_below = true;
        if part.subject == finding.subject {
            continue;
        }
        let mut stop = name(part, finding);
        if (1..=LONGEST_NOTE).contains(&part.message.len()) {
            let note = redact::message(&part.message).unwrap_or(part.message.clone());
            stop.push_str(&format!(" ({note})"));
        }
        stops.push(stop);
    }
    stops.join(" -> ")
}

/// The next steps, one on each line.
pub fn next(finding: &Finding) -> String {
    let lines: Vec<&str> = finding.steps.iter().map(Step::text).collect();
    lines.join("\n")
}

/// `Pods and Events (you may not read them); Nodes (timed out)`.
pub fn hidden(hidden: &Hidden) -> String {
    let mut all: Vec<&Unread> = hidden.iter().collect();
    all.sort_by_key(|unread| &unread.gap);
    let mut parts = Vec::new();
    for alike in all.chunk_by(|a, b| a.gap == b.gap) {
        let names = first_few(alike.iter().map(|unread| unread.name.clone()), MOST_NAMED);
        parts.push(format!("{} ({})", and_list(&names), why_unread(alike)));
    }
    if hidden.has(&Gap::Denied) {
        parts.extend(hidden.remedy.map(str::to_owned));
    }
    parts.join("; ")
}

fn why_unread<'a>(alike: &[&'a Unread]) -> &'a str {
    match alike {
        [
            Unread {
                gap: Gap::Failed(why),
                ..
            },
            ..,
        ] => why,
        [
            Unread {
                gap: Gap::TooFar, ..
            },
            ..,
        ] => "too many lookups in a row",
        [
            Unread {
                is_plural: false, ..
            },
        ] => "you may not read it",
        _ => "you may not read them",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_causes_is_one_sentence() {
        let finding = Finding::blocked("Crash", "Pod a-1 crashes")
            .inferred()
            .introduced_by("admitted", Link::But)
            .introduced_by("", Link::Also)
            .introduced_by("job/a", Link::Because);
        assert_eq!(
            status(&finding),
            "Blocked: job/a: admitted, but Pod a-1 crashes (inferred)"
        );
    }
}
