//! Reads the meaning of a phase, a reason, a condition's type or a message from its words.

use super::vocabulary::{FAILURES_IN_PROSE, Meaning};

/// Words that turn round the next word that has a meaning.
const NEGATIONS: &[&str] = &["not", "no", "non", "without"];
/// Words with which a sentence says that work goes on: "not yet ready", "still being made".
const ONGOING: &[&str] = &["yet", "being", "progress", "still"];
/// Only the start of a long message is read.
const MAX_PROSE_WORDS: usize = 60;
/// A longer name is more likely a sentence or an id than a code.
const MAX_CODE_LENGTH: usize = 128;

/// The lower-case words of `CamelCase`, `SNAKE_CASE`, `kebab-case` or prose.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character.is_alphabetic() {
            let next = characters.peek().copied().unwrap_or(' ');
            let letter = character.to_ascii_lowercase();
            match words.last_mut() {
                Some(word) if !starts_a_word(previous, character, next) => word.push(letter),
                _ => words.push(letter.into()),
            }
        }
        previous = character;
    }
    words
}

fn starts_a_word(previous: char, letter: char, next: char) -> bool {
    // In `TLSCert`, the `C` does.
    let follows_acronym = previous.is_uppercase() && next.is_lowercase();
    !previous.is_alphabetic()
        || letter.is_uppercase() && (previous.is_lowercase() || follows_acronym)
}

/// Whether any of the words of a name is one of these lower-case words.
pub fn has_word(name: &str, sought: &[&str]) -> bool {
    words(name)
        .iter()
        .any(|word| sought.contains(&word.as_str()))
}

/// A controller's name for something, as a CamelCase reason code. Prose gives none, since it may
/// change from one report to the next.
pub fn reason_code(name: &str) -> Option<String> {
    if name.len() > MAX_CODE_LENGTH || !name.chars().next()?.is_ascii_alphabetic() {
        return None;
    }
    let is_all_capitals = !name.contains(char::is_lowercase);
    let mut code = String::with_capacity(name.len());
    let mut is_word_start = true;
    for character in name.chars() {
        match character {
            '_' | '-' => {}
            _ if !character.is_ascii_alphanumeric() => return None,
            _ if is_word_start => code.push(character.to_ascii_uppercase()),
            _ if is_all_capitals => code.push(character.to_ascii_lowercase()),
            _ => code.push(character),
        }
        is_word_start = matches!(character, '_' | '-');
    }
    Some(code)
}

/// Trouble anywhere in a name decides. Otherwise the last word with a meaning does, as in
/// `ProvisioningSucceeded`.
pub fn meaning_of_name(name: &str) -> Meaning {
    let mut words = words(name);
    if words.len() > 2 && words[0] == "waiting" && words[1] == "for" {
        // In `WaitingForStartupTimeout` the timeout is what is awaited, and has not happened.
        words.retain(|word| word != "timeout");
    }
    let meanings = meanings(&words);
    for trouble in Meaning::TROUBLE {
        if meanings.contains(&trouble) {
            return trouble;
        }
    }
    let last = meanings
        .into_iter()
        .rfind(|meaning| *meaning != Meaning::Neutral);
    last.unwrap_or(Meaning::Neutral)
}

/// What a sentence says of something that is not ready: that it failed, that it waits, that it is
/// on its way, or none of these.
pub fn meaning_of_prose(text: &str) -> Meaning {
    let words = prose_words(text);
    let meanings = meanings(&words);
    let mut is_ongoing = meanings.first() == Some(&Meaning::InProgress) || starts_with_counts(text);
    for (word, meaning) in words.iter().zip(&meanings) {
        // These have that meaning only as the ends of "timed out" and "could not".
        let ends_a_phrase = word == "out" || word == "not";
        let is_failure_word = FAILURES_IN_PROSE.contains(&word.as_str()) || ends_a_phrase;
        if *meaning == Meaning::Failure && is_failure_word {
            return Meaning::Failure;
        }
        is_ongoing |= ONGOING.contains(&word.as_str());
    }
    if meanings.contains(&Meaning::Waiting) {
        Meaning::Waiting
    } else if is_ongoing {
        Meaning::InProgress
    } else {
        Meaning::Neutral
    }
}

/// Whether a name or a sentence says that something does not exist.
pub fn tells_of_absence(text: &str) -> bool {
    words(text)
        .windows(2)
        .any(|pair| pair[0] == "not" && matches!(pair[1].as_str(), "exist" | "found"))
}

/// The plain words of a sentence, in lower case. A name such as `error-pages` is not one, since the
/// controller did not choose it.
pub fn prose_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut previous = "";
    for token in text.split_whitespace() {
        let word = token.trim_end_matches([':', ',', '.', ';', '!']);
        if word.starts_with("WaitingFor") {
            // A message that sums up other conditions quotes their reasons.
            words.push("waiting".to_owned());
        } else if word.split('\'').all(is_plain_word) {
            words.push(word.to_lowercase());
        } else if word == "0" && previous.strip_suffix(':').is_some_and(is_plain_word) {
            // "Failed: 0" counts none.
            words.pop();
        } else if word == "0" && (!is_plain_word(previous) || matches!(previous, "with" | "and")) {
            // So does "0 failed", unless the zero is part of a name, as in "shard 0 failed".
            words.push("no".to_owned());
        }
        previous = token;
        if words.len() == MAX_PROSE_WORDS {
            break;
        }
    }
    words
}

fn is_plain_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}

/// Whether a sentence starts like "1/3 Pods ready" or "1 of 2 completed".
fn starts_with_counts(text: &str) -> bool {
    let mut tokens = text.split([' ', '/']).filter(|token| *token != "of");
    match (tokens.next(), tokens.next()) {
        (Some(done), Some(total)) => done.parse::<u32>().is_ok() && total.parse::<u32>().is_ok(),
        _ => false,
    }
}

/// The meaning of each word, in the light of the words before it.
pub fn meanings(words: &[String]) -> Vec<Meaning> {
    let mut meanings = Vec::with_capacity(words.len());
    let mut previous = "";
    let mut is_negated = false;
    for word in words {
        let meaning = match (previous, word.as_str()) {
            ("not", "found" | "allowed" | "permitted" | "supported" | "valid" | "compliant")
            | ("non", "compliant")
            | ("could", "not")
            | ("timed", "out")
            | ("back", "off")
            | ("rolled", "back")
            | ("rollback", "complete" | "completed") => {
                is_negated = false;
                Meaning::Failure
            }
            ("failing", "over") => {
                meanings.pop();
                meanings.push(Meaning::InProgress);
                Meaning::InProgress
            }
            // A negation stays in force, for the "ready" of "not yet ready".
            ("not", "yet") | ("setting", "up") => Meaning::InProgress,
            _ => match meaning_after(previous, word) {
                Meaning::Neutral => {
                    is_negated |= NEGATIONS.contains(&word.as_str());
                    Meaning::Neutral
                }
                meaning if is_negated => {
                    is_negated = false;
                    meaning.negated()
                }
                meaning => meaning,
            },
        };
        meanings.push(meaning);
        previous = word;
    }
    meanings
}

/// The meaning of a word that may end a phrase, before any negation is applied.
fn meaning_after(previous: &str, word: &str) -> Meaning {
    match (previous, word) {
        ("action", "required") | ("user" | "manual", "action") => Meaning::NeedsAPerson,
        ("of", "sync" | "date") => Meaning::NotReady,
        ("to", "date") | ("in", "sync") | ("as", "expected") => Meaning::StepDone,
        // A warning is no failure, but having none is good, which is what a negated failure means.
        ("no", "warnings") => Meaning::Failure,
        ("partially" | "partial", _) if Meaning::of_word(word).is_good() => Meaning::NotReady,
        _ => Meaning::of_word(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::model::State;

    #[test]
    fn names_split_at_case_boundaries() {
        assert_eq!(words("TLSCertNotReady"), ["tls", "cert", "not", "ready"]);
        assert_eq!(words("UPDATE_IN-progress, 2"), ["update", "in", "progress"]);
    }

    #[test]
    fn names_are_read_as_whole_words() {
        for (name, expected) in [
            ("CreateFailed", Meaning::Failure),
            ("SecretNotFound", Meaning::Failure),
            ("ImagePullBackOff", Meaning::Failure),
            ("NoErrors", Meaning::StepDone),
            ("NoWarnings", Meaning::StepDone),
            ("PartialSyncError", Meaning::Failure),
            ("NotAllPodsReady", Meaning::NotReady),
            ("WaitingForReady", Meaning::Waiting),
            ("ProvisioningSucceeded", Meaning::Well(State::Finished)),
            ("WaitingForStartupTimeout", Meaning::Waiting),
            ("TimeoutWaitingForStartup", Meaning::Failure),
            ("WaitingForPodsFailed", Meaning::Failure),
            ("Defragmenting", Meaning::InProgress),
            ("NotPaused", Meaning::Neutral),
            ("Terror", Meaning::Neutral),
            ("Already", Meaning::Neutral),
        ] {
            assert_eq!(meaning_of_name(name), expected, "{name}");
        }
    }

    #[test]
    fn prose_is_not_judged_by_the_names_in_it() {
        assert_eq!(
            meaning_of_prose("Waiting for \"error-pages\""),
            Meaning::Waiting
        );
        assert_eq!(
            meaning_of_prose("Waiting to retry. Error: no such host"),
            Meaning::Failure
        );
        assert_eq!(meaning_of_prose("ran with no errors"), Meaning::Neutral);
    }

    #[test]
    fn punctuation_is_not_a_word() {
        for mark in [":", " :", " ...", " ;", " , !", " -"] {
            let text = format!("copy{mark} failed to open the volume");
            assert_eq!(meaning_of_prose(&text), Meaning::Failure, "{text}");
        }
        assert_eq!(meaning_of_prose("... copying"), Meaning::InProgress);
    }

    #[test]
    fn only_a_single_name_becomes_a_reason_code() {
        for (name, expected) in [
            ("TLSCertExpired", Some("TLSCertExpired")),
            ("UPGRADE_FAILED", Some("UpgradeFailed")),
            ("db-ready", Some("DbReady")),
            ("disk 3 is full", None),
            ("503", None),
            ("", None),
        ] {
            assert_eq!(reason_code(name).as_deref(), expected);
        }
    }
}
