//! Objects that run or serve Pods: Kubernetes' own, and kinds whose Printer says how to find their Pods.

pub mod by_pods;
pub mod cron_job;
pub mod job;
pub mod replicas;
pub mod service;
