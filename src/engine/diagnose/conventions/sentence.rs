//! Reads the text of a state field, which may be a name or a whole sentence.
//!
//! No single word decides a sentence. "Replacing the failed node" and "Checking that it is healthy"
//! both tell of work, and "Ready, but 2 disks failed" of a failure.

use super::vocabulary::Meaning;
use super::words::{meaning_of_name, meaning_of_prose, meanings, prose_words, words};

/// A longer sentence is not taken to be well for a word in the middle of it.
const LONGEST_PLAIN_SENTENCE: usize = 5;
/// Before a good word, these make it something that is hoped for or over.
const NOT_NOW: &[&str] = &[
    "be", "become", "becomes", "until", "once", "when", "if", "was", "longer", "never",
];

pub fn is_sentence(text: &str) -> bool {
    text.trim().contains(' ')
}

pub fn meaning_of_state(text: &str) -> Meaning {
    // In "Error: waiting for x" the first clause is the state, and the rest explains it.
    let (clause, rest) = text.split_once([':', ',', ';', '(']).unwrap_or((text, ""));
    let meaning = if is_sentence(clause) {
        meaning_of_clause(clause)
    } else {
        meaning_of_name(clause)
    };
    let may_be_spoilt = meaning.is_good() || meaning == Meaning::Neutral;
    if !may_be_spoilt {
        return meaning;
    }
    let rest = rest.trim_end_matches(')');
    if meaning_of_prose(rest) == Meaning::Failure {
        return Meaning::Failure;
    }
    if meanings(&prose_words(rest)).contains(&Meaning::NotReady) {
        return Meaning::NotReady;
    }
    meaning
}

fn meaning_of_clause(clause: &str) -> Meaning {
    // A name within the sentence, as in "Pod CrashLoopBackOff", is read by its words.
    let mut spaced = Vec::new();
    for token in clause.split_whitespace() {
        if token.chars().all(char::is_alphabetic) {
            spaced.extend(words(token));
        } else {
            spaced.push(token.to_owned());
        }
    }
    let words = prose_words(&spaced.join(" "));
    let meanings = meanings(&words);
    let has = |sought: &str| words.iter().any(|word| word == sought);

    // A sentence that starts with a verb says what is being done. The rest is what it is done to,
    // unless it ends by saying how that went.
    if let Some(doing @ (Meaning::InProgress | Meaning::Waiting)) = meanings.first().copied() {
        if meanings.contains(&Meaning::NeedsAPerson) {
            return Meaning::NeedsAPerson;
        }
        let tells_outcome = !["from", "after", "for", "to", "is"].into_iter().any(has);
        return match words.last().map(String::as_str) {
            Some("failed") => Meaning::Failure,
            Some("error" | "failure") if tells_outcome => Meaning::Failure,
            Some("complete" | "completed" | "succeeded" | "successful" | "done" | "finished")
                if tells_outcome =>
            {
                meanings.last().copied().unwrap_or(doing)
            }
            _ => doing,
        };
    }
    for trouble in Meaning::TROUBLE {
        if meanings.contains(&trouble) {
            return trouble;
        }
    }
    let Some(position) = meanings.iter().rposition(|one| *one != Meaning::Neutral) else {
        return if has("being") {
            Meaning::InProgress
        } else {
            Meaning::Neutral
        };
    };
    let meaning = meanings[position];
    if !meaning.is_good() {
        return meaning;
    }
    // In "is restarting the active node" the good word only describes a thing.
    let is_at_work = meanings.contains(&Meaning::InProgress) && position + 1 < words.len();
    if has("being") || is_at_work {
        return Meaning::InProgress;
    }
    let is_not_now = words[..position]
        .iter()
        .any(|word| NOT_NOW.contains(&word.as_str()));
    let is_in_passing =
        words.len() > LONGEST_PLAIN_SENTENCE && position > 0 && position + 1 < words.len();
    if is_not_now || is_in_passing || has("but") {
        return Meaning::Neutral;
    }
    meaning
}
