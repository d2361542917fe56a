//! The state that one condition suggests, by its type, status, reason, message and severity.

use super::Condition;
use crate::engine::diagnose::conventions::evidence::{Assessment, Precedence};
use crate::engine::diagnose::conventions::vocabulary::{Meaning, STEPS_OF_WORK};
use crate::engine::diagnose::conventions::words::{
    has_word, meaning_of_name, meaning_of_prose, tells_of_absence, words,
};
use crate::engine::model::State;

/// What a condition speaks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Whole,
    /// Another condition, such as Ready, sums this one up.
    Detail,
}

impl Condition {
    /// `None` if the condition says nothing about the state, as `Degraded=False` does not.
    pub(super) fn assess(&self, role: Role) -> Option<Assessment> {
        let mut assessment = self.assess_by_type(role)?;
        // `LastBackupSucceeded` is about one attempt in the past, and Ready is about the present.
        if role == Role::Detail && self.is_about_last_attempt() {
            assessment.precedence = assessment.precedence.max(Precedence::DetailAmiss);
        }
        if self.truth() == Some(false) && self.is_beside_the_point() {
            return None;
        }
        Some(assessment)
    }

    /// Whether it is about something that the object need not do or be, so that it may well be false.
    fn is_beside_the_point(&self) -> bool {
        if self.is_summary() || matches!(self.condition_type.as_str(), "Available" | "Healthy") {
            return false;
        }
        let type_words = words(&self.condition_type);
        let is_ability = self.polarity == Meaning::Neutral
            && matches!(type_words.last(), Some(word) if word.ends_with("able"));
        let is_offer = matches!(
            type_words.as_slice(),
            [.., what, last] if last == "available"
                && matches!(what.as_str(), "update" | "updates" | "upgrade" | "version")
        );
        let is_switched_off = match words(self.reason()).as_slice() {
            [.., not, last] if not == "not" => matches!(
                last.as_str(),
                "applicable" | "enabled" | "needed" | "requested" | "required"
            ),
            [.., last] => last == "disabled",
            [] => false,
        };
        let has_failed = self.reason_has(&["failed", "error"]) || self.has_severity("error");
        !has_failed && (is_ability || is_offer || is_switched_off)
    }

    fn assess_by_type(&self, role: Role) -> Option<Assessment> {
        let truth = self.truth();
        // Some controllers write a word such as `Error` in place of True or False.
        if truth.is_none() && meaning_of_name(self.fields["status"].str()) == Meaning::Failure {
            return Some(Assessment::FAILED);
        }
        let reason = meaning_of_name(self.reason());
        match (self.polarity, truth) {
            // The type names trouble: Degraded, Blocked, Paused, NotReady.
            (Meaning::Failure, Some(true))
                if self.has_severity("info") || self.has_severity("warning") =>
            {
                Some(Precedence::DetailAmiss.suggests(State::Failed))
            }
            (Meaning::Failure | Meaning::NeedsAPerson | Meaning::Paused, Some(true)) => {
                Assessment::of_trouble(self.polarity)
            }
            (Meaning::Failure, Some(false)) if reason.is_good() => Some(Assessment::DETAIL_WELL),
            (Meaning::Failure, Some(false)) if has_word(&self.condition_type, &["degraded"]) => {
                Some(Assessment::NO_SIGN_OF_TROUBLE)
            }
            (Meaning::NotReady, Some(true)) => self.assess_unmet(reason, role),

            // The type names work: Reconciling, Pending.
            (Meaning::InProgress | Meaning::Waiting, Some(true)) => self.assess_work(reason),
            (Meaning::InProgress, Some(false)) if reason == Meaning::Failure => {
                Some(Assessment::FAILED)
            }
            (Meaning::InProgress, None) if reason == Meaning::Paused => Some(Assessment::PAUSED),

            // The type names a goal: Ready, Synced, Scheduled.
            (Meaning::Started, Some(true)) => Some(Assessment::STARTED),
            (Meaning::Well(_) | Meaning::StepDone, Some(true)) => {
                Some(self.assess_met(reason, role))
            }
            (Meaning::Well(_) | Meaning::StepDone | Meaning::Started, _) => {
                self.assess_unmet(reason, role)
            }

            (Meaning::Neutral, Some(holds)) => self.assess_by_reason(reason, holds),
            _ => None,
        }
    }

    /// Assesses a condition that says that work is under way.
    fn assess_work(&self, reason: Meaning) -> Option<Assessment> {
        // A Deployment stays Progressing after its rollout, with a reason that says so.
        if matches!(reason, Meaning::Well(_))
            || self.reason_has(&["success", "successful", "successfully"])
        {
            return Some(Assessment::DETAIL_WELL);
        }
        // Work may well be needed because something is missing, so that alone is no trouble.
        if has_word(self.message(), &["blocked"]) && tells_of_absence(self.message()) {
            return Assessment::of_trouble(Meaning::NeedsAPerson);
        }
        // A retry must not outrank the condition that says what went wrong.
        if self.reason_has(&["retry", "retrying"]) {
            return Some(Assessment::NOT_READY);
        }
        match reason {
            Meaning::Failure | Meaning::NeedsAPerson => Assessment::of_trouble(reason),
            _ => Assessment::of_trouble(self.polarity),
        }
    }

    /// Assesses a condition that says that a goal is met. Its reason may still say otherwise.
    fn assess_met(&self, reason: Meaning, role: Role) -> Assessment {
        if reason == Meaning::Failure && self.reason_has(&["failed", "error"]) {
            return Assessment::FAILED;
        }
        let Meaning::Well(state) = self.polarity else {
            return Assessment::DETAIL_WELL;
        };
        if state == State::Finished {
            if self.reason_has(&["cancelled", "canceled", "aborted"]) {
                return Assessment::FAILED;
            }
            // `InstallSucceeded` is the end of a step, not of the object.
            if words(&self.condition_type).len() > 1 {
                return Assessment::DETAIL_WELL;
            }
        }
        // Some controllers say Running of themselves, while they are at work on the object.
        if state == State::Running
            && let Some(first) = self.message().split_whitespace().next()
            && matches!(
                meaning_of_name(first),
                Meaning::InProgress | Meaning::Waiting
            )
        {
            return Assessment::IN_PROGRESS;
        }
        match role {
            Role::Whole => Precedence::Well.suggests(state),
            Role::Detail => Precedence::DetailWell.suggests(state),
        }
    }

    /// Assesses a condition that says that a goal is not met, or not yet.
    fn assess_unmet(&self, reason: Meaning, role: Role) -> Option<Assessment> {
        let message = meaning_of_prose(self.message());
        if self.reports_failure(reason, message) {
            return Some(self.assess_failure(message));
        }
        // A job that has ended is no longer Running, and there is nothing wrong with that.
        if self.polarity == Meaning::Well(State::Running) && matches!(reason, Meaning::Well(_)) {
            return None;
        }
        if role == Role::Detail {
            return Some(Assessment::DETAIL_NOT_READY);
        }
        // Words of failure that `reports_failure` has discounted do not count here either.
        if let Some(explained) = Assessment::of_trouble(reason).or(Assessment::of_trouble(message))
            && explained != Assessment::FAILED
        {
            return Some(explained);
        }
        if self.has_severity("info") || self.truth().is_none() || reason == Meaning::Started {
            return Some(Assessment::IN_PROGRESS);
        }
        // With no word on why, kstatus takes it to be on its way. So is a job that is not complete.
        let is_unexplained = self.reason().is_empty() && self.message().is_empty();
        if is_unexplained || self.is_about_completion() || self.is_about_a_step() {
            return Some(Assessment::NOT_READY);
        }
        Some(Assessment::LIKELY_FAILED)
    }

    /// Assesses a goal that is unmet with words of failure. Work that has not ended has not failed.
    fn assess_failure(&self, message: Meaning) -> Assessment {
        const WAITING: Assessment = Precedence::InProgress.suggests(State::Waiting);
        let is_outcome = self.polarity == Meaning::Well(State::Finished) && self.is_summary();
        if is_outcome && self.truth().is_none() {
            if self.reason_has(&["resources", "quota", "capacity"]) {
                return WAITING;
            }
            return Precedence::Failure.suggests(State::Blocked);
        }
        let tries_again = has_word(self.message(), &["later", "retry", "retrying"]);
        let has_failed = message == Meaning::Failure || self.reason_has(&["failed", "error"]);
        if self.is_about_a_step() && tries_again && !has_failed {
            return WAITING;
        }
        Assessment::FAILED
    }

    fn is_about_a_step(&self) -> bool {
        matches!(words(&self.condition_type).last(), Some(word) if STEPS_OF_WORK.contains(&word.as_str()))
    }

    /// Whether a goal is unmet because something failed, given what its reason and message mean.
    fn reports_failure(&self, reason: Meaning, message: Meaning) -> bool {
        if self.has_severity("error") {
            return true;
        }
        if self.has_severity("info") {
            return false;
        }
        if self.truth().is_none() {
            // While the outcome is open, what is missing has usually not been made yet, and a check
            // that waits for something, or could not be made, has found nothing wrong.
            return reason == Meaning::Failure
                && message != Meaning::Waiting
                && !self.reason_has(&["missing", "found", "could"]);
        }
        // A controller that is making the missing thing says so in its message.
        let lacks_something = message == Meaning::Neutral && tells_of_absence(self.reason());
        reason == Meaning::Failure || message == Meaning::Failure || lacks_something
    }

    /// Assesses a condition whose type has no word that we know.
    fn assess_by_reason(&self, reason: Meaning, holds: bool) -> Option<Assessment> {
        if reason == Meaning::Failure && !self.has_severity("info") {
            if !holds && self.may_be_too_early() {
                return Some(Assessment::LIKELY_FAILED);
            }
            return Some(Assessment::FAILED);
        }
        match reason {
            Meaning::Well(_) | Meaning::StepDone if holds => Some(Assessment::DETAIL_WELL),
            Meaning::Well(_) | Meaning::StepDone => None,
            _ if holds => None,
            Meaning::InProgress | Meaning::Waiting => Some(Assessment::DETAIL_NOT_READY),
            // With no word of why, there is no telling whether it should hold.
            _ if self.message().is_empty() && self.reason_only_denies_type() => None,
            _ => Some(Assessment::DETAIL_UNKNOWN),
        }
    }

    /// Whether a check with a failing reason may only have come too early. Then it yields to any
    /// evidence that the object is on its way.
    fn may_be_too_early(&self) -> bool {
        if self.has_severity("error") || tells_of_absence(self.message()) {
            return false;
        }
        match meaning_of_prose(self.message()) {
            Meaning::Waiting => true,
            Meaning::InProgress => has_word(self.message(), &["yet"]),
            // Neither the reason nor the message names anything that is missing.
            Meaning::Neutral => self.reason() == "NotFound",
            _ => false,
        }
    }

    /// Whether the reason is empty, or says no more than `NotDrifted` does of `Drifted`.
    fn reason_only_denies_type(&self) -> bool {
        let type_words = words(&self.condition_type);
        words(self.reason())
            .iter()
            .all(|word| word == "no" || word == "not" || type_words.contains(word))
    }

    fn is_about_last_attempt(&self) -> bool {
        self.condition_type.starts_with("Last") && has_word(&self.condition_type, &["last"])
    }

    fn reason_has(&self, words: &[&str]) -> bool {
        has_word(self.reason(), words)
    }

    fn has_severity(&self, severity: &str) -> bool {
        self.fields["severity"].str().eq_ignore_ascii_case(severity)
    }
}
