//! The heaviest things that a tenant can store or send. The tests hold the server to its limit
//! under each, and the benchmark reports the peaks.

use serde_json::{Value, json};

use super::jobs::{self, KEY, Team};
use super::{Connection, Installation, OutputExt, Replica, eventually, in_parallel};

const POLICIES: &str = "/apis/kyverno.io/v1/namespaces/default/policies";
const SUMMARY: &str = "kubectl-precis.dev/summary";
const ROUTES: [&str; 4] = [
    "/mutate/workload",
    "/mutate/stamps",
    "/mutate/columns",
    "/validate/printer",
];

pub struct Load {
    /// What there are `count` of.
    pub what: &'static str,
    pub count: usize,
    /// Fewer, but enough to pass the limit if they were held whole.
    pub count_in_tests: usize,
    /// Starts a server, and returns it when it has borne so many.
    bear: fn(&Installation, &Team, usize) -> Replica,
}

pub const STORED: [Load; 4] = [
    Load {
        what: "Jobs with 50,000 empty annotations, at start",
        count: 80,
        count_in_tests: 20,
        bear: annotated_jobs,
    },
    Load {
        what: "Workloads with a 1 MB env value, at start",
        count: 150,
        count_in_tests: 50,
        bear: large_workloads,
    },
    Load {
        what: "Jobs whose metadata takes 8 MB as JSON, annotated at once",
        count: 16,
        count_in_tests: 8,
        bear: escaped_jobs,
    },
    Load {
        what: "Workloads with 1,000 made-up owners of long names",
        count: 100,
        count_in_tests: 45,
        bear: made_up_owners,
    },
];

pub const SENT: [Load; 5] = [
    Load {
        what: "dry runs at once of a 2.8 MB Policy, and as many of the largest that is summarised",
        count: 4,
        count_in_tests: 4,
        bear: large_policies,
    },
    Load {
        what: "reviews at once of a 10 MB Printer, and as many of the largest that are compiled",
        count: 4,
        count_in_tests: 1,
        bear: large_printers,
    },
    Load {
        what: "reviews of 10 MB, with the bulk in each field and to each route in turn",
        count: 24,
        count_in_tests: 6,
        bear: padded_reviews,
    },
    Load {
        what: "connections with an unfinished second head",
        count: 800,
        count_in_tests: 300,
        bear: unfinished_heads,
    },
    Load {
        what: "connections with all but the last byte of a 10 MB review",
        count: 100,
        count_in_tests: 20,
        bear: unfinished_bodies,
    },
];

impl Load {
    /// Returns the server's peak in MiB, having checked that it still does its work for others.
    pub fn peak(&self, installation: &Installation, count: usize) -> f64 {
        let admin = &installation.plane.admin;
        let [tenant, other] = ["tenant", "other"].map(|name| Team { user: admin, name });
        let server = (self.bear)(installation, &tenant, count);
        other.submit_and_wait("train");
        installation.await_webhook();
        let peak = server.memory("VmHWM");
        server.stop();
        let options = json!({"propagationPolicy": "Background"});
        for collection in [
            tenant.jobs(),
            tenant.workloads(),
            other.jobs(),
            other.workloads(),
        ] {
            // The API server may give up before it has deleted them all.
            eventually("the load is deleted", || {
                admin.request("DELETE", &collection, &options).is_ok()
            });
        }
        peak
    }
}

/// Adds what the loads need: Kueue, two namespaces, and published Policies.
pub fn prepare(installation: &Installation) {
    let admin = &installation.plane.admin;
    installation.install_kueue();
    admin.create_namespace("tenant");
    admin.create_namespace("other");
    admin.apply_crds(include_str!("../fixtures/policy-crd.yaml"));
    let publish = ["apply", "--server-side", "-k", "manifests/publish"];
    admin.kubectl(&publish).success();
}

fn serve_and_sweep(installation: &Installation) -> Replica {
    let server = installation.serve(&[]);
    eventually("the sweep is over", || !server.logged("swept").is_empty());
    server
}

/// One of them has a forged value, which the server cannot remove and must report.
fn annotated_jobs(installation: &Installation, team: &Team, count: usize) -> Replica {
    let keys = (0..50_000).map(|n| (format!("{n:05}"), json!("")));
    let mut annotations = Value::Object(keys.collect());
    for n in 0..count {
        if n == count - 1 {
            annotations[KEY] = json!("forged");
        }
        let name = format!("job-{n}");
        team.create_job(&name, json!({}));
        // The API server would take many seconds to note who manages each key, so it is told not to.
        let patch = json!({"metadata": {"annotations": annotations, "managedFields": [{}]}});
        team.user.patch(&team.job(&name), &patch);
    }

    let server = serve_and_sweep(installation);
    eventually("the forged value is reported", || {
        server
            .process
            .log()
            .contains("it has over 1000 annotations")
    });
    server
}

fn large_workloads(installation: &Installation, team: &Team, count: usize) -> Replica {
    for n in 0..count {
        let mut workload = jobs::workload(&format!("large-{n}"), &[]);
        workload["spec"]["podSets"][0]["template"]["spec"]["containers"][0]["env"] =
            json!([{"name": "A", "value": "x".repeat(1_000_000)}]);
        team.user.create(&team.workloads(), &workload);
    }
    let server = serve_and_sweep(installation);
    assert_eq!(server.metric("workloads"), count as f64);
    server
}

/// A Job is stored as protobuf, and the API server's JSON spells `<` with six bytes.
fn escaped_jobs(installation: &Installation, team: &Team, count: usize) -> Replica {
    let name = "<".repeat(1_400_000);
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": name, "uid": "1"});
    for n in 0..count {
        let job = team.create_job(&format!("job-{n}"), json!({"ownerReferences": [owner]}));
        team.create_workload(&format!("job-{n}"), &[&job]);
    }
    let server = installation.serve(&[]);
    eventually("all are annotated", || {
        server.logged("annotated").len() >= count
    });
    server
}

/// They overflow both the index and the queue. Half are of kinds that do not exist.
fn made_up_owners(installation: &Installation, team: &Team, count: usize) -> Replica {
    let server = serve_and_sweep(installation);
    for n in 0..count {
        let mut workload = jobs::workload(&format!("owned-{n}"), &[]);
        let owner = |m: usize| {
            let name = format!("{:0>253}", n * 1000 + m);
            let kind = if n % 2 == 0 { "Job" } else { &name };
            json!({"apiVersion": "batch/v1", "kind": kind, "name": name, "uid": name})
        };
        workload["metadata"]["ownerReferences"] = (0..1000).map(owner).collect();
        team.user.create(&team.workloads(), &workload);
    }
    eventually("some are dropped", || {
        server.metric("workloads_dropped_total") > 0.0
    });
    server
}

/// A Policy of about so many bytes, in small rules.
fn policy(bytes: usize) -> Value {
    let rule = |n| {
        json!({
            "name": format!("rule-{n:05}"),
            "match": {"any": [{"resources": {"kinds": ["Pod"]}}]},
            "validate": {"pattern": {"a": [{"b": [{"c": "?*"}]}, {"d": [{"e": "?*"}]}]}},
        })
    };
    let count = bytes / (rule(0).to_string().len() + 1);
    json!({
        "apiVersion": "kyverno.io/v1",
        "kind": "Policy",
        "metadata": {"name": "large", "annotations": {SUMMARY: "forged"}},
        "spec": {"rules": (0..count).map(rule).collect::<Value>()},
    })
}

fn large_policies(installation: &Installation, team: &Team, count: usize) -> Replica {
    let server = installation.serve(&[]);
    // On a busy machine the API server may give up on a request, or on the webhook.
    let summary = |policy: &Value| {
        let path = format!("{POLICIES}?dryRun=All");
        let mut admitted = team.user.request("POST", &path, policy).ok()?;
        Some(admitted["metadata"]["annotations"][SUMMARY].take())
    };
    let is_summarised = |policy: &Value| {
        summary(policy).is_some_and(|summary| summary.to_string().contains("rule-00000"))
    };
    eventually("Policies are stamped", || is_summarised(&policy(200)));

    let (too_large, largest) = (policy(2_800_000), policy(250_000));
    for policy in [&too_large, &largest] {
        in_parallel(count, |_| summary(policy));
    }
    eventually("the one has no summary", || {
        summary(&too_large) == Some(Value::Null)
    });
    eventually("the other has its own", || is_summarised(&largest));
    server
}

/// The review of a Printer of about so many bytes. Of the expressions that were tried, the first
/// takes the most memory when it compiles, and the second when it does not.
fn printer_review(bytes: usize, compiles: bool) -> String {
    let expression = if compiles {
        format!("has(self{})", ".a".repeat(90))
    } else {
        format!("[{}1]", "a,".repeat(4000))
    };
    let field = json!({"name": "A", "expression": expression});
    let count = bytes / (field.to_string().len() + 1);
    let fields = vec![field; count];
    let printer = json!({
        "apiVersion": "kubectl-precis.dev/v1alpha1",
        "kind": "Printer",
        "metadata": {"generateName": "large"},
        "spec": {"match": {"group": "example.com", "kinds": ["A"]}, "fields": fields},
    });
    jobs::review(None, &printer)
}

fn large_printers(installation: &Installation, _: &Team, count: usize) -> Replica {
    let server = installation.serve(&[]);
    installation.await_webhook();
    let bundle = installation.ca_bundle();
    let post = |review: &str| {
        Connection::tls(server.address, &bundle)?.request("POST", "/validate/printer", review)
    };
    let too_large = printer_review(10_000_000, true);
    let (largest, broken) = (
        printer_review(130_000, true),
        printer_review(130_000, false),
    );
    for review in [&too_large, &largest, &broken] {
        in_parallel(count, |_| post(review));
    }
    let answer = |review| server.post(&bundle, "/validate/printer", review).unwrap();
    assert!(answer(&too_large).body.contains("may take 128 KiB"));
    assert!(answer(&largest).body.contains(r#""allowed":true"#));
    assert!(answer(&broken).body.contains("unknown name"));
    server
}

fn padded_reviews(installation: &Installation, _: &Team, count: usize) -> Replica {
    let server = installation.serve(&[]);
    installation.await_webhook();
    let bundle = installation.ca_bundle();
    let lists = format!("[{}[]]", "[],".repeat(3_300_000));
    let strings = format!("[{}\"\"]", "\"\",".repeat(3_300_000));
    let stamp = |n| format!(r#""kubectl-precis.dev/column.{n}":"""#);
    let stamps = format!("{{{}}}", Vec::from_iter((0..260_000).map(stamp)).join(","));
    let version = json!({"name": "v1", "additionalPrinterColumns": "BULK"});
    let spec = json!({"group": "a.io", "names": {"kind": "A"}, "versions": [version]});
    let in_request = |fields: Value| json!({"request": fields});
    let shapes = [
        (json!({"unknown": "BULK"}), &lists),
        (in_request(json!({"options": "BULK"})), &lists),
        (in_request(json!({"object": {"spec": spec}})), &lists),
        (
            in_request(json!({"userInfo": {"groups": "BULK"}})),
            &strings,
        ),
        (
            in_request(json!({"object": {"metadata": {"annotations": "BULK"}}})),
            &stamps,
        ),
        (in_request(json!({"object": {"spec": "BULK"}})), &lists),
    ];
    for (n, (fields, bulk)) in shapes.iter().cycle().take(count).enumerate() {
        let plain = jobs::review(None, &jobs::job("a", json!({})));
        let mut review: Value = serde_json::from_str(&plain).unwrap();
        json_patch::merge(&mut review, fields);
        let review = review.to_string().replace(r#""BULK""#, bulk);
        let route = ROUTES[(n % shapes.len() + n / shapes.len()) % ROUTES.len()];
        assert_eq!(server.post(&bundle, route, &review).unwrap().status, 200);
    }
    server
}

fn unfinished_heads(installation: &Installation, _: &Team, count: usize) -> Replica {
    hold_open(installation, count, |connection, n| {
        connection.request("GET", "/", "")?;
        // Either just under the limit for a head, or far over it.
        let length = if n % 2 == 0 { 16_000 } else { 400_000 };
        connection.send(&format!("POST / HTTP/1.1\r\na: {}", "b".repeat(length)))
    })
}

fn unfinished_bodies(installation: &Installation, _: &Team, count: usize) -> Replica {
    let start = Connection::head("POST", ROUTES[0], 10_000_001) + &" ".repeat(10_000_000);
    hold_open(installation, count, |connection, _| connection.send(&start))
}

/// Opens connections, and keeps them until all have begun. The server may close any of them.
fn hold_open(
    installation: &Installation,
    count: usize,
    begin: impl Fn(&mut Connection, usize) -> std::io::Result<()> + Sync,
) -> Replica {
    let server = installation.serve(&[]);
    installation.await_webhook();
    let bundle = installation.ca_bundle();
    let connections = in_parallel(count, |n| {
        let mut connection = Connection::tls(server.address, &bundle).ok()?;
        begin(&mut connection, n).ok().map(|()| connection)
    });
    assert!(connections.iter().any(Option::is_some));
    server
}
