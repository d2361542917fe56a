//! Makes sentences of a finding, and of what could not be read.

use crate::base::redact;
use crate::base::text::{and_list, first_few};
use crate::engine::model::{Basis, Finding, Link, Step};
use crate::engine::snapshot::{Gap, Hidden, Unread};

/// How many unread things are named for one reason. The rest are counted.
const MOST_NAMED: usize = 8;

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
    for part in finding.chain() {
        sentence.push_str(&part.message);
        is_inferred |= part.basis == Basis::Inferred;
        if let Some(cause) = &part.cause
            && !part.message.is_empty()
        {
            sentence.push_str(conjunction(cause.link));
        }
    }
    if is_inferred {
        sentence.push_str(" (inferred)");
    }
    redact::message(&sentence).unwrap_or(sentence)
}

fn conjunction(link: Link) -> &'static str {
    match link {
        Link::Because => ": ",
        Link::But => ", but ",
        Link::Now => "; now ",
        Link::Also => "; ",
    }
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
