//! Gathers from a cluster again and again, through outages and logins that expire.

use std::time::{Duration, Instant};

use super::Pane;
use crate::base::object::Object;
use crate::cli::console::Console;
use crate::cli::gather;
use crate::source::cluster::{self, Cluster};
use crate::source::gather::{Gathered, Request};

const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
/// A pause is at least this many times as long as the poll before it.
const PAUSE_FACTOR: u32 = 4;
/// How long a server may stay out of reach.
const LONGEST_OUTAGE: Duration = Duration::from_secs(120);

pub struct Poller<'a> {
    pub request: &'a Request,
    pub cluster: Cluster,
    pub manifests: Vec<Object>,
    pub deadline: Option<Instant>,
}

impl Poller<'_> {
    fn time_left(&self) -> Duration {
        match self.deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.time_left().is_zero()
    }

    pub fn pause(&self, length: Duration) {
        self.cluster.pause(length.min(self.time_left()));
    }

    /// How long to pause after a poll that began then and has just ended.
    pub fn usual_pause(began: Instant) -> Duration {
        SHORTEST_PAUSE.max(PAUSE_FACTOR * began.elapsed())
    }

    /// Gathers again, and returns that with the time at which it began. Its notes go to `notes`. It
    /// waits out a short outage, with a warning on the pane, and renews a login once.
    pub fn gather(
        &self,
        notes: &mut Console,
        pane: &mut Pane,
        console: &Console,
    ) -> Result<(Gathered, Instant), cluster::Error> {
        let start = Instant::now();
        let mut is_new_login = false;
        loop {
            if self.cluster.login_has_expired() && !is_new_login {
                self.cluster.log_in_again()?;
                is_new_login = true;
            }
            let began = Instant::now();
            match gather::from_cluster(self.request, &self.cluster, &self.manifests, notes) {
                Ok(gathered) => return Ok((gathered, began)),
                Err(cluster::Error::Unauthorized { .. }) if !is_new_login => {
                    self.cluster.log_in_again()?;
                    is_new_login = true;
                }
                Err(error)
                    if error.may_pass()
                        && start.elapsed() < LONGEST_OUTAGE
                        && !self.is_overdue() =>
                {
                    pane.warn(format_args!("{error}; trying again"), console);
                    self.pause(SHORTEST_PAUSE);
                }
                Err(error) => return Err(error),
            }
        }
    }
}
