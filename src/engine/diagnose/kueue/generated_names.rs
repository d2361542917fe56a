//! The names that Kubernetes' controllers give to what they make.
//!
//! A Workload names only its own Pod or Job. For a user who may not read the objects above that, its
//! name is the only tie to a Deployment or a CronJob.

use crate::base::object::GroupKind;

/// The characters of a random suffix or a template's hash. They spell no words.
const ALPHABET: &str = "bcdfghjklmnpqrstvwxz2456789";
const SUFFIX_LENGTH: usize = 5;
/// A longer prefix is cut, so that a Pod's name has at most 63 characters.
const LONGEST_PREFIX: usize = 58;

/// Whether the `parent` of this kind and name would give a `child` of that kind this name.
pub fn fits(parent: &GroupKind, parent_name: &str, child: &GroupKind, child_name: &str) -> bool {
    let is_pod = *child == GroupKind::pod();
    match (parent.group.as_str(), parent.kind.as_str()) {
        ("apps", "Deployment") => is_pod && is_of_deployment(parent_name, child_name),
        ("apps", "ReplicaSet") => {
            is_pod && prefix(child_name).and_then(|all| all.strip_suffix('-')) == Some(parent_name)
        }
        ("batch", "CronJob") => {
            *child == GroupKind::new("batch", "Job") && is_of_cron_job(parent_name, child_name)
        }
        _ => false,
    }
}

/// A Pod's name without its random suffix.
fn prefix(pod: &str) -> Option<&str> {
    let (prefix, suffix) = pod.split_at_checked(pod.len().checked_sub(SUFFIX_LENGTH)?)?;
    if is_generated(suffix) {
        Some(prefix)
    } else {
        None
    }
}

fn is_generated(text: &str) -> bool {
    text.chars().all(|c| ALPHABET.contains(c))
}

/// `DEPLOYMENT-HASH-SUFFIX`, where the hash has up to ten characters.
fn is_of_deployment(deployment: &str, pod: &str) -> bool {
    let Some(prefix) = prefix(pod) else {
        return false;
    };
    let is_cut = prefix.len() == LONGEST_PREFIX;
    let start = format!("{deployment}-");
    let Some(rest) = prefix.strip_prefix(&start) else {
        return is_cut && start.starts_with(prefix);
    };
    match rest.strip_suffix('-') {
        Some(hash) => (5..=10).contains(&hash.len()) && is_generated(hash),
        None => is_cut && rest.len() <= 10 && is_generated(rest),
    }
}

/// `CRONJOB-MINUTES`, counted since 1970.
fn is_of_cron_job(cron_job: &str, job: &str) -> bool {
    match job.rsplit_once('-') {
        Some((name, minutes)) => {
            name == cron_job && minutes.len() == 8 && minutes.bytes().all(|c| c.is_ascii_digit())
        }
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pod_belongs_to_no_deployment_whose_name_only_starts_alike() {
        assert!(is_of_deployment("web", "web-5d7dc76499-pdh7m"));
        for other in [
            "web-api-5d7dc76499-pdh7m",
            "web-server-pdh7m",
            "web-pdh7m",
            "web",
            "wéb-é",
        ] {
            assert!(!is_of_deployment("web", other), "{other}");
        }
    }

    #[test]
    fn a_long_name_is_cut() {
        for length in [50, 57, 63] {
            let name = "a".repeat(length);
            let pod = format!("{}pdh7m", &format!("{name}-5d7dc76499-")[..LONGEST_PREFIX]);
            assert!(is_of_deployment(&name, &pod), "{pod}");
            assert!(!is_of_deployment("a", &pod), "{pod}");
        }
    }

    #[test]
    fn a_cron_job_numbers_its_jobs() {
        assert!(is_of_cron_job("nightly", "nightly-29453760"));
        assert!(!is_of_cron_job("nightly", "nightly-2"));
        assert!(!is_of_cron_job("night", "nightly-29453760"));
    }
}
