//! What `queue(x)` gives a Printer: a queue's quota, who holds it and who waits. What cannot be read is absent.

use super::causes::Case;
use super::family::Family;
use super::line::{self, Place};
use super::queues::{self, Route};
use super::quota::{self, Ledger, Quota};
use super::workload::Workload;
use crate::base::object::Object;
use crate::base::value::{Value, value};
use crate::engine::diagnose::Context;
use crate::engine::model::State;
use crate::engine::snapshot::{Gap, Reader, join_lookups};

pub fn queue_view(context: &Context<'_>, queue: &Object) -> Value {
    let reader = context.reader;
    let view = View {
        reader,
        context,
        home: queue.namespace(),
    };
    match queue.kind() {
        "LocalQueue" => view.local(queue),
        _ => view.shared(queue),
    }
}

struct View<'a> {
    reader: &'a Reader<'a>,
    context: &'a Context<'a>,
    home: Option<&'a str>,
}

/// A Workload that waits, and where.
type Waiter = (Workload, Option<Place>);

impl View<'_> {
    fn local(&self, queue: &Object) -> Value {
        let route = Route::new(self.reader, queue.namespace(), queue.name(), None);
        let ledger = route
            .cluster()
            .map(|cluster| Ledger::of(self.reader, cluster));
        let with_own_use = |one: &Quota| {
            quota_view(one).with(
                "usedHere",
                quota::reserved(queue, &one.flavor, &one.resource),
            )
        };
        let quotas = ledger.map(|ledger| ledger.quotas.iter().map(with_own_use).collect());
        let members = |keep: fn(&Workload) -> bool| {
            queues::members(self.reader, queue.namespace(), queue.name(), keep)
        };
        let placed = |workload: Workload| {
            (
                workload.clone(),
                line::place(self.reader, &route, &workload),
            )
        };
        let waiting =
            members(Workload::is_pending).map(|all| all.into_iter().map(placed).collect());
        self.assemble(
            quotas.unwrap_or_default(),
            Value::Null,
            members(Workload::holds_quota),
            waiting,
        )
    }

    /// A ClusterQueue, or a Cohort with all the queues below it.
    fn shared(&self, queue: &Object) -> Value {
        let ledger = Ledger::of(self.reader, queue);
        let is_cohort = queue.kind() == "Cohort";
        let members = if is_cohort {
            ledger.queues.as_slice()
        } else {
            std::slice::from_ref(queue)
        };
        let holders = join_lookups(
            members
                .iter()
                .map(|member| queues::holders(self.reader, member.name(), |_| true)),
        );
        let waiting = join_lookups(members.iter().map(|member| self.waiting_in(member)));
        let by_queue = members.iter().filter(|_| is_cohort).flat_map(|member| {
            let quotas = Ledger::of(self.reader, member).quotas.clone();
            quotas
                .into_iter()
                .map(|quota| quota_view(&quota).with("clusterQueue", member.name()))
        });
        self.assemble(
            ledger.quotas.iter().map(quota_view).collect(),
            by_queue.collect(),
            holders,
            waiting,
        )
    }

    fn waiting_in(&self, queue: &Object) -> Result<Vec<Waiter>, Gap> {
        let feeders = queues::feeders(self.reader, queue.name())?;
        let pending = join_lookups(feeders.iter().map(|local| {
            queues::members(
                self.reader,
                local.namespace(),
                local.name(),
                Workload::is_pending,
            )
        }))?;
        Ok(pending
            .into_iter()
            .map(|workload| {
                (
                    workload.clone(),
                    line::place_in(self.reader, queue, &workload),
                )
            })
            .collect())
    }

    fn assemble(
        &self,
        quota: Value,
        members: Value,
        holders: Result<Vec<Workload>, Gap>,
        waiting: Result<Vec<Waiter>, Gap>,
    ) -> Value {
        let holders = holders.map(|holders| {
            holders
                .iter()
                .map(|holder| self.row(holder, None))
                .collect()
        });
        let waiting = waiting.map(|mut waiting| {
            waiting.sort_by_key(|(_, place)| place.map_or(usize::MAX, |place| place.number));
            waiting
                .iter()
                .map(|(workload, place)| self.row(workload, *place))
                .collect()
        });
        Value::map([
            ("quota", quota),
            ("members", members),
            ("holders", holders.unwrap_or_default()),
            ("waiting", waiting.unwrap_or_default()),
        ])
    }

    fn row(&self, workload: &Workload, place: Option<Place>) -> Value {
        let family = Family::of_workload(self.reader, self.context, workload);
        let finding = Case::new(&family, workload, true).finding();
        let admitted = workload.condition("QuotaReserved")["lastTransitionTime"]
            .time()
            .filter(|_| workload.holds_quota());
        value!({
            "job": workload.job().seen_from(self.home),
            "workload": workload.name(),
            "clusterQueue": Route::of(self.reader, workload).cluster_name,
            "place": place.map(Place::short),
            "priority": workload.priority(),
            "requests": workload.requests().spelled(),
            "since": admitted.or(workload.created()),
            "state": finding.state,
            "canStart": finding.state != State::Blocked,
            "reason": finding.table_label(),
        })
    }
}

fn quota_view(quota: &Quota) -> Value {
    value!({
        "flavor": quota.flavor,
        "resource": quota.resource,
        "nominal": quota.nominal,
        "used": quota.used,
        "borrowed": quota.borrowed(),
        "lent": quota.lent(),
        "free": quota.free,
        "capacity": quota.capacity,
        "borrowingLimit": quota.borrowing_limit,
        "lendingLimit": quota.lending_limit,
    })
}
