//! Objects that run Pods: Jobs, CronJobs, and kinds whose Printer says how to find their Pods.

pub mod by_pods;
pub mod cron_job;
pub mod job;
