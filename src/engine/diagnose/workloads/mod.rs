//! Objects that run or serve Pods: Kubernetes' own, and kinds whose Printer says how to find their Pods.

pub mod by_pods;
pub mod cron_job;
pub mod deployment;
pub mod job;
pub mod replicas;
mod schedule;
pub mod service;
pub mod stateful_set;

#[cfg(test)]
mod tests;
