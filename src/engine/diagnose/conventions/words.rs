//! What the words in a phase, a reason or a condition's type say.

use crate::engine::model::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Bad,
    NeedsAPerson,
    Waiting,
    Paused,
    Busy,
    /// Not well, with no word on why: `NotReady`.
    Lacking,
    /// One of the states that are well.
    Well(State),
    /// Some step went well, which says little of the whole: `Accepted`.
    Achieved,
    /// A first step, of which more are expected: `Submitted`.
    Begun,
    Neutral,
}

impl Tone {
    pub fn is_good(self) -> bool {
        matches!(self, Self::Well(_) | Self::Achieved)
    }
}

/// Prose says "not" and "missing" of things that are merely on their way, so only these count in a message.
const FAULTS: &str = "fail failed failing fails failure failures error errors errored err invalid unable cannot denied \
    forbidden unauthorized refused rejected exceeded panic fatal";
const BAD: &str = "degraded stalled stuck unhealthy unsuccessful unreachable unsupported unschedulable unrecoverable \
    unresolvable unresolved unauthenticated unsatisfiable incompatible inadmissible insufficient misconfigured \
    misconfiguration mismatch malformed missing lost broken bad crash crashed crashing backoff timeout timedout \
    expired aborted abort canceled cancelled killed evicted dead deadlock corrupt corrupted conflict conflicted \
    conflicts conflicting pressure problem problems fault faulted faulty critical exception violation violated \
    violations noncompliant revoked disconnected offline exhausted orphan orphaned fallback terminal red";
const NEEDS_A_PERSON: &str = "blocked approval intervention unapproved";
const WAITING: &str = "pending waiting wait awaiting await queued enqueued gated";
const PAUSED: &str = "paused pause suspended suspend stopped halted hibernated hibernating hibernation disabled \
    inactive ignored frozen";
const BUSY: &str = "progress inprogress init rollout transition retry yellow";
const LACKING: &str = "unavailable unready notready incomplete unbound unsynced outdated stale";
const READY: &str =
    "ready available healthy active bound established online operational stable ok green live";
const RUNNING: &str = "running serving";
const FINISHED: &str = "succeeded complete completed finished done";
const ACHIEVED: &str = "success successful successfully accepted admitted programmed reconciled synced synchronized \
    applied deployed installed provisioned configured resolved valid validated verified approved issued connected \
    attached published promoted released passed compliant normal good current latest updated upgraded enforced \
    discovered created exists";
const BEGUN: &str = "new submitted scheduled launched registered initialized started requested";
/// Words in -ing that name a thing or a steady state, not work that will end.
const STEADY: &str = "warning existing working monitoring logging tracing alerting networking routing binding mapping \
    setting peering string ring thing nothing during using matching remaining streaming listening watching \
    replicating leading following sharding billing messaging";

/// The lower-case words of `CamelCase`, `SNAKE_CASE`, `kebab-case` or prose.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let (mut before, mut rest) = (' ', text.chars().peekable());
    while let Some(letter) = rest.next() {
        let ends_acronym =
            before.is_uppercase() && rest.peek().is_some_and(|next| next.is_lowercase());
        let starts = !before.is_alphabetic()
            || letter.is_uppercase() && (before.is_lowercase() || ends_acronym);
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if !starts => word.push(letter.to_ascii_lowercase()),
            _ => words.push(letter.to_ascii_lowercase().into()),
        }
        before = letter;
    }
    words
}

/// Whether a list of words, with spaces between them, holds this one.
pub fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Trouble anywhere in a name decides. Otherwise its last telling word does, as in `ProvisioningSucceeded`.
pub fn tone(name: &str) -> Tone {
    let tones = tones(&words(name));
    let grave = [
        Tone::Bad,
        Tone::NeedsAPerson,
        Tone::Waiting,
        Tone::Lacking,
        Tone::Paused,
    ];
    let last = || tones.iter().copied().rfind(|tone| *tone != Tone::Neutral);
    grave
        .into_iter()
        .find(|tone| tones.contains(tone))
        .or_else(last)
        .unwrap_or(Tone::Neutral)
}

/// What a sentence says of something that is not ready: that it failed, that it is on its way, or neither.
pub fn tone_of_prose(text: &str) -> Tone {
    // Names such as `error-pages` are not the controller's own words.
    let plain = text
        .split_whitespace()
        .map(|word| word.trim_end_matches([':', ',', '.', ';', '!']));
    let plain = plain
        .filter(|word| word.chars().all(char::is_alphabetic))
        .take(60);
    let words: Vec<String> = plain.map(str::to_lowercase).collect();
    let tones = tones(&words);
    let is_fault = |(word, tone): (&String, &Tone)| *tone == Tone::Bad && among(word, FAULTS);
    if words.iter().zip(&tones).any(is_fault) {
        Tone::Bad
    } else if tones.contains(&Tone::Waiting) {
        Tone::Waiting
    } else if counts_up(text)
        || tones.first() == Some(&Tone::Busy)
        || words
            .iter()
            .any(|word| among(word, "yet being progress still"))
    {
        Tone::Busy
    } else {
        Tone::Neutral
    }
}

/// "1/3 Pods ready", "1 of 2 completed".
fn counts_up(text: &str) -> bool {
    let opening: Vec<&str> = text
        .split([' ', '/'])
        .filter(|word| *word != "of")
        .take(2)
        .collect();
    opening.len() == 2 && opening.iter().all(|word| word.parse::<u32>().is_ok())
}

/// Each word's tone, with `not` and `no` applied to the next telling word.
fn tones(words: &[String]) -> Vec<Tone> {
    let (mut negated, mut previous) = (false, "");
    let each = words.iter().map(|word| {
        let before = std::mem::replace(&mut previous, word);
        let tone = match (before, word.as_str()) {
            ("not", "found" | "allowed" | "permitted" | "supported" | "valid" | "compliant")
            | ("timed", "out")
            | ("back", "off") => {
                negated = false;
                return Tone::Bad;
            }
            ("action", "required") => Tone::NeedsAPerson,
            ("of", "sync" | "date") => Tone::Lacking,
            ("not", "yet") | ("setting", "up") => return Tone::Busy,
            ("to", "date") | ("in", "sync") | ("as", "expected") => Tone::Achieved,
            // A warning is no fault, but having none is good, as the negation below makes it.
            ("no", "warnings") => Tone::Bad,
            ("partially" | "partial", word) if tone_of_word(word).is_good() => Tone::Lacking,
            (_, word) => tone_of_word(word),
        };
        if tone == Tone::Neutral {
            negated |= among(word, "not no non without ");
            return tone;
        }
        match (std::mem::take(&mut negated), tone) {
            (false, _) => tone,
            (true, Tone::Bad) => Tone::Achieved,

            (true, Tone::Well(_) | Tone::Achieved) => Tone::Lacking,
            (true, Tone::Begun) => Tone::Waiting,
            (true, _) => Tone::Neutral,
        }
    });
    each.collect()
}

fn tone_of_word(word: &str) -> Tone {
    let lists = [
        (FAULTS, Tone::Bad),
        (BAD, Tone::Bad),
        (NEEDS_A_PERSON, Tone::NeedsAPerson),
        (WAITING, Tone::Waiting),
        (PAUSED, Tone::Paused),
        (BUSY, Tone::Busy),
        (LACKING, Tone::Lacking),
        (READY, Tone::Well(State::Ready)),
        (RUNNING, Tone::Well(State::Running)),
        (FINISHED, Tone::Well(State::Finished)),
        (ACHIEVED, Tone::Achieved),
        (BEGUN, Tone::Begun),
        (STEADY, Tone::Neutral),
    ];
    let listed = lists
        .into_iter()
        .find(|(list, _)| list.contains(word) && among(word, list));
    listed.map_or(
        if word.ends_with("ing") {
            Tone::Busy
        } else {
            Tone::Neutral
        },
        |(_, tone)| tone,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_at_case_boundaries() {
        assert_eq!(words("TLSCertNotReady"), ["tls", "cert", "not", "ready"]);
        assert_eq!(words("UPDATE_IN-progress, 2"), ["update", "in", "progress"]);
    }

    #[test]
    fn names_are_read_as_whole_words() {
        for (name, expected) in [
            ("CreateFailed", Tone::Bad),
            ("SecretNotFound", Tone::Bad),
            ("ImagePullBackOff", Tone::Bad),
            ("NoErrors", Tone::Achieved),
            ("NoWarnings", Tone::Achieved),
            ("PartialSyncError", Tone::Bad),
            ("NotAllPodsReady", Tone::Lacking),
            ("WaitingForReady", Tone::Waiting),
            ("ProvisioningSucceeded", Tone::Well(State::Finished)),
            ("Defragmenting", Tone::Busy),
            ("NotPaused", Tone::Neutral),
            ("Terror", Tone::Neutral),
            ("Already", Tone::Neutral),
        ] {
            assert_eq!(tone(name), expected, "{name}");
        }
    }

    #[test]
    fn prose_is_not_judged_by_the_names_in_it() {
        assert_eq!(tone_of_prose("Waiting for \"error-pages\""), Tone::Waiting);
        assert_eq!(
            tone_of_prose("Waiting to retry. Error: no such host"),
            Tone::Bad
        );
        assert_eq!(tone_of_prose("ran with no errors"), Tone::Neutral);
    }
}
