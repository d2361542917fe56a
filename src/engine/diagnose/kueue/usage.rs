//! The quota that a Workload takes, where that is not simply what it asks for.

use super::workload::Workload;
use crate::base::resources::Amounts;
use crate::base::value::Value;

impl Workload {
    /// How much of a flavor's resource it holds.
    pub fn holds(&self, flavor: &str, resource: &str) -> f64 {
        let mut total = 0.0;
        for assignment in self.assignments() {
            if assignment["flavors"][resource].str() == flavor {
                total += self.usage_of(assignment).get(resource);
            }
        }
        total
    }

    /// What it holds or, if it has no quota, what it asks for.
    pub fn usage(&self) -> Amounts {
        if self.assignments().is_empty() {
            return self.requests();
        }
        let assignments = self.assignments().iter();
        assignments.map(|one| self.usage_of(one)).sum()
    }

    /// Kueue takes back the quota of Pods that are done, and leaves the assignment as it was.
    fn usage_of(&self, assignment: &Value) -> Amounts {
        let granted = Amounts::of(&assignment["resourceUsage"]);
        let asked = pod_count(self.pod_set(assignment["name"].str()));
        let admitted = assignment["count"].number().unwrap_or(asked);
        for done in self["status"]["reclaimablePods"].list() {
            let left = asked - done["count"].number().unwrap_or_default();
            if done["name"] == assignment["name"] && left < admitted && admitted > 0.0 {
                return granted.times(left.max(0.0) / admitted);
            }
        }
        granted
    }

    /// How many Pods it asks for.
    pub fn pods_asked(&self) -> usize {
        self.pod_sets().iter().map(pod_count).sum::<f64>() as usize
    }

    /// The fewest Pods that it accepts. Only partial admission makes that fewer than it asks for.
    pub fn pods_accepted(&self) -> usize {
        self.pod_sets().iter().map(min_count).sum::<f64>() as usize
    }

    /// How many Pods it was given quota for, if it has quota.
    pub fn pods_admitted(&self) -> Option<usize> {
        let counts = self.assignments().iter().map(|one| one["count"].number());
        let total = counts.sum::<Option<f64>>()? as usize;
        if total == 0 { None } else { Some(total) }
    }

    /// The least of a resource with which it could start.
    pub fn least_request(&self, resource: &str) -> f64 {
        if resource == "pods" {
            return self.pods_accepted() as f64;
        }
        let mut total = 0.0;
        for set in self.pod_sets() {
            if pod_count(set) > 0.0 {
                total += self.requests_of(set).get(resource) * min_count(set) / pod_count(set);
            }
        }
        total
    }
}

fn pod_count(set: &Value) -> f64 {
    set["count"].number().unwrap_or(1.0)
}

fn min_count(set: &Value) -> f64 {
    set["minCount"].number().unwrap_or(pod_count(set))
}
