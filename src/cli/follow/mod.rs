//! `--watch` and `--wait`: looks at the same objects again and again.
//!
//! A verdict rests on many objects, and a place in Kueue's line on a list that cannot be watched. So each look reads
//! all of it anew, and the pauses grow with what a look costs.

mod goal;
mod screen;

use std::time::{Duration, Instant};

use self::goal::{Goal, Standing};
use self::screen::Screen;
use super::console::Console;
use super::gather::{self, Gathered};
use super::show::{self, Verb};
use crate::base::object::Object;
use crate::engine::model::{State, Summary};
use crate::engine::render::EncodeError;
use crate::source::cluster::{self, Cluster};

const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
/// A pause is at least this many times as long as the look before it.
const REST: u32 = 4;
/// How long a server may stay out of reach.
const LONGEST_OUTAGE: Duration = Duration::from_secs(120);

#[derive(Debug, clap::Args)]
#[group(id = "following", multiple = true, conflicts_with = "local")]
#[command(group = clap::ArgGroup::new("lasting").multiple(true))]
pub struct Args {
    /// Go on, and show each change
    #[arg(short, long, group = "lasting")]
    pub watch: bool,
    /// Wait until every object is in one of these states; fail if one is Blocked or Failed
    #[arg(long, value_name = "STATE", value_delimiter = ',', value_parser = super::filter::state)]
    #[arg(group = "lasting", conflicts_with = "state")]
    wait: Vec<State>,
    /// End --wait or --watch after this long, such as 10m
    #[arg(long, value_name = "DURATION", value_parser = cluster::duration, requires = "lasting")]
    timeout: Option<Duration>,
}

impl Args {
    pub fn is_wanted(&self) -> bool {
        self.watch || !self.wait.is_empty()
    }
}

pub fn run(
    verb: Verb,
    args: &show::Args,
    cluster: Cluster,
    (mut summaries, mut gathered): (Vec<Summary>, Gathered),
    console: &mut Console,
) -> Result<(), EncodeError> {
    let (start, manifests) = (Instant::now(), std::mem::take(&mut gathered.manifests));
    let looker = Looker {
        verb,
        args,
        cluster,
        manifests,
        deadline: args.follow.timeout.map(|length| start + length),
    };
    let (mut goal, mut screen) = (
        Goal::new(&args.follow.wait),
        Screen::new(verb, args, console),
    );
    let (mut began, mut said) = (start, Console::recording());
    // The first look has had its say, which the second need not repeat.
    console.notes().iter().for_each(|note| said.note(note));
    let failure = loop {
        let is_whole = !said.has_failed();
        if args.follow.watch {
            show::note_omissions(verb, args, &summaries, &said);
        }
        screen.tell(std::mem::replace(&mut said, Console::recording()), console);
        if args.follow.watch && !screen.show(&summaries, &mut gathered, is_whole, console)? {
            return Ok(());
        }
        match (
            goal.as_mut().map(|goal| goal.judge(&summaries, is_whole)),
            looker.is_overdue(),
        ) {
            (Some(Standing::Reached), _) => break None,
            (Some(Standing::Hopeless(why)), _) => break Some(why),
            (Some(Standing::Pending(why)), true) => break Some(format!("timed out: {why}")),
            (Some(Standing::Pending(why)), false) if !args.follow.watch => {
                console.show_progress(why, start)
            }
            _ => {}
        }

        drop((summaries, gathered));
        looker.pause(SHORTEST_PAUSE.max(REST * began.elapsed()));
        if goal.is_none() && looker.is_overdue() {
            return Ok(());
        }
        match looker.look(&mut said, |error| {
            screen.warn(format_args!("{error}; trying again"), console)
        }) {
            Ok(look) => (gathered, began) = look,
            Err(error) => {
                error.report(console);
                return Ok(());
            }
        }
        summaries = show::summarise(verb, args, &mut gathered, &mut said);
    };
    if !args.follow.watch {
        show::print(verb, args, &summaries, &gathered, console)?;
    }
    failure.into_iter().for_each(|why| console.error(why));
    Ok(())
}

struct Looker<'a> {
    verb: Verb,
    args: &'a show::Args,
    cluster: Cluster,
    manifests: Vec<Object>,
    deadline: Option<Instant>,
}

impl Looker<'_> {
    fn is_overdue(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| deadline <= Instant::now())
    }

    fn pause(&self, length: Duration) {
        let left = self
            .deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()));
        self.cluster.pause(length.min(left.unwrap_or(length)));
    }

    /// Gathers again, through an outage and past the end of a login. Also says when the last attempt began.
    fn look(
        &self,
        said: &mut Console,
        mut warn: impl FnMut(&cluster::Error),
    ) -> Result<(Gathered, Instant), gather::Error> {
        let (start, mut is_new_login) = (Instant::now(), false);
        loop {
            if self.cluster.login_has_expired() && !is_new_login {
                self.cluster.log_in_again()?;
                is_new_login = true;
            }
            let (began, prefixes) = (Instant::now(), self.args.takes_prefixes(self.verb));
            match self
                .args
                .objects
                .gather_live(&self.cluster, &self.manifests, prefixes, said)
            {
                Err(gather::Error::Cluster(cluster::Error::Unauthorized { .. }))
                    if !is_new_login =>
                {
                    self.cluster.log_in_again()?;
                    is_new_login = true;
                }
                Err(gather::Error::Cluster(error))
                    if error.may_pass()
                        && start.elapsed() < LONGEST_OUTAGE
                        && !self.is_overdue() =>
                {
                    warn(&error);
                    self.pause(SHORTEST_PAUSE);
                }
                outcome => return Ok((outcome?, began)),
            }
        }
    }
}
