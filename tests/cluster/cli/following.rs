//! `--watch` and `--wait`.

use std::fs;
use std::io::Read;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::connecting::{token, use_plugin};
use super::front::{Front, NO_HURRY, Reply, answer};
use super::{Shop, assert_has};
use crate::harness::{OutputExt, Process, User, eventually, jobs};

pub fn start(shop: &Shop, user: &User, line: &str) -> Process {
    Process::spawn(
        &mut shop.command(user, line),
        shop.plane.scratch().join("output"),
    )
}

fn set_phase(shop: &Shop, name: &str, phase: &str) {
    shop.plane.admin.patch(
        &format!("{}/{name}", shop.path("Widget")),
        &json!({"status": {"phase": phase}}),
    );
}

pub fn await_text(process: &Process, text: &str) {
    eventually(&format!("{text:?} is printed"), || {
        process.log().contains(text)
    });
}

#[test]
fn a_watch_adds_only_what_changed() {
    let Some(shop) = Shop::open("watch") else {
        return;
    };
    shop.widget("steady");
    shop.add("Widget", "moving", json!({"status": {"phase": "Pending"}}));
    let (table, summary) = (
        start(&shop, &shop.plane.admin, "get widgets -w"),
        start(&shop, &shop.plane.admin, "widgets -w"),
    );
    await_text(&table, "steady");
    await_text(&summary, "steady");

    set_phase(&shop, "moving", "Failed");
    await_text(&table, "Failed");
    await_text(&summary, "Failed");
    shop.plane
        .admin
        .delete(&format!("{}/moving", shop.path("Widget")));
    await_text(&table, "Widget watch/moving is gone");

    let names: Vec<String> = table
        .log()
        .lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect();
    assert_eq!(
        names,
        ["NAME", "moving", "steady", "moving", "Widget"],
        "{}",
        table.log()
    );
    assert_eq!(
        summary.log().matches("watch/steady").count(),
        1,
        "{}",
        summary.log()
    );
}

#[test]
fn a_wait_ends_when_the_state_is_reached_even_after_an_outage() {
    let Some(shop) = Shop::open("wait") else {
        return;
    };
    shop.add("Widget", "one", json!({"status": {"phase": "Pending"}}));
    let checks = AtomicUsize::new(0);
    let front = Front::start(&shop.plane.admin, move |request| {
        let is_down = request.uri() == "/apis" && checks.fetch_add(1, Ordering::Relaxed) == 1;
        if is_down {
            answer(503, "{}")
        } else {
            Reply::Forward
        }
    });
    let mut wait = start(
        &shop,
        &shop.plane.admin,
        &format!("widget/one --wait ready {}", front.flag),
    );
    await_text(&wait, "trying again");
    assert!(wait.exit_status().is_none());

    set_phase(&shop, "one", "Ready");

    eventually("the wait ends", || wait.exit_status().is_some());
    assert!(wait.exit_status().unwrap().success());
    assert_has(&wait.log(), &["Status: Ready"]);
}

#[test]
fn a_wait_fails_with_the_cause() {
    let Some(shop) = Shop::open("wait-fails") else {
        return;
    };
    shop.add("Widget", "slow", json!({"status": {"phase": "Pending"}}));
    shop.add(
        "Widget",
        "broken",
        json!({"status": {"phase": "Failed", "message": "out of glue"}}),
    );
    shop.add("Widget", "done", json!({"status": {"phase": "Succeeded"}}));

    assert_has(
        &shop.run("widgets --wait Running").failure(),
        &["Widget wait-fails/broken is Failed", "out of glue"],
    );
    assert_has(
        &shop.run("widget/slow --wait Running --timeout 0").failure(),
        &["timed out: Widget wait-fails/slow is"],
    );
    assert_has(
        &shop.run("gadgets --wait Ready").failure(),
        &["nothing to wait for"],
    );
    assert_has(
        &shop.run("widget/broken --wait Finished,Failed").success(),
        &["Status: Failed"],
    );
    assert_has(
        &shop.run("widget/done --wait Running").success(),
        &["Status: Finished"],
    );
}

#[test]
fn a_name_that_is_waited_for_stands_for_no_other() {
    let Some(shop) = Shop::open("wait-exact") else {
        return;
    };
    shop.widget("one-more");
    assert_has(
        &shop.run("widget/one --wait Ready").failure(),
        &["not found"],
    );

    shop.add("Widget", "one", json!({"status": {"phase": "Pending"}}));
    let mut wait = start(
        &shop,
        &shop.reader(&["widgets"]),
        "widget/one --wait Ready -w",
    );
    await_text(&wait, "wait-exact/one ");
    shop.plane
        .admin
        .delete(&format!("{}/one", shop.path("Widget")));

    eventually("the wait ends", || wait.exit_status().is_some());
    assert!(
        !wait.exit_status().unwrap().success() && !wait.log().contains("wait-exact/one-more"),
        "{}",
        wait.log()
    );
    assert_eq!(
        wait.log().matches("Printers are not used").count(),
        1,
        "{}",
        wait.log()
    );
}

#[test]
fn only_a_job_that_runs_counts_as_ready() {
    let Some(shop) = Shop::open("wait-ready") else {
        return;
    };
    shop.add("Widget", "busy", json!({"status": {"phase": "Running"}}));
    let mut job = jobs::job("plain", json!({}));
    (job["metadata"]["labels"], job["spec"]["suspend"]) = (json!({}), json!(false));
    let (admin, path) = (
        &shop.plane.admin,
        "/apis/batch/v1/namespaces/wait-ready/jobs",
    );
    admin.create(path, &job);
    admin.patch(
        &format!("{path}/plain/status"),
        &json!({"status": {"active": 1, "ready": 1}}),
    );

    assert_has(
        &shop
            .run("job.batch/plain --wait Ready --timeout 0")
            .success(),
        &["Status: Running"],
    );
    assert_has(
        &shop.run("widget/busy --wait Ready --timeout 0").failure(),
        &["timed out"],
    );
}

#[test]
fn a_watch_logs_in_again_only_when_its_credential_has_ended() {
    let Some(shop) = Shop::open("watch-login") else {
        return;
    };
    shop.widget("one");
    let (user, token) = (shop.reader(&["widgets"]), token(&shop));
    let runs = use_plugin(
        &user,
        &json!({"token": token, "expirationTimestamp": "2000-01-01T00:00:00Z"}),
    );
    let count = || fs::read_to_string(&runs).unwrap().lines().count();
    let watch = start(&shop, &user, "get widgets -w");
    await_text(&watch, "Ready");

    let lasting =
        json!({"status": {"token": token, "expirationTimestamp": "2100-01-01T00:00:00Z"}});
    fs::write(runs.with_file_name("next"), lasting.to_string()).unwrap();
    fs::rename(
        runs.with_file_name("next"),
        runs.with_file_name("credential"),
    )
    .unwrap();
    let before = count();
    eventually("it logs in again", || count() > before);
    set_phase(&shop, "one", "Failed");
    await_text(&watch, "Failed");
    let renewed = count();
    set_phase(&shop, "one", "Succeeded");
    await_text(&watch, "Finished");

    assert_eq!(count(), renewed);
}

#[test]
fn a_timeout_ends_a_poll_that_hangs_with_what_the_last_one_found() {
    let Some(shop) = Shop::open("wait-hangs") else {
        return;
    };
    shop.add("Widget", "slow", json!({"status": {"phase": "Pending"}}));
    let run = |flag: &str| {
        // A busy machine may need longer for the first poll.
        for seconds in [3, 15, 75] {
            let gets = AtomicUsize::new(0);
            let front = Front::start(&shop.plane.admin, move |request| {
                let is_get = request.uri().path().ends_with("/widgets/slow");
                if is_get && gets.fetch_add(1, Ordering::Relaxed) > 0 {
                    return Reply::Hang;
                }
                Reply::Forward
            });
            let output = shop.run(&format!(
                "widget/slow {flag} --timeout {seconds} {NO_HURRY} {}",
                front.flag
            ));
            if !output.stdout.is_empty() {
                return output;
            }
        }
        panic!("{flag} printed nothing");
    };

    let wait = run("--wait Ready");
    assert_has(&String::from_utf8_lossy(&wait.stdout), &["wait-hangs/slow"]);
    assert_has(&wait.failure(), &["timed out: Widget wait-hangs/slow is"]);
    assert_has(&run("-w").success(), &["wait-hangs/slow"]);
}

#[test]
fn a_watch_ends_with_its_reader_although_nothing_changes() {
    let Some(shop) = Shop::open("watch-reader") else {
        return;
    };
    shop.widget("steady");
    for line in ["get widgets -w", "triage -w"] {
        let mut command = shop.command(&shop.plane.admin, line);
        let mut watch = command.stdout(Stdio::piped()).spawn().unwrap();
        watch.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        eventually("the watch ends", || watch.try_wait().unwrap().is_some());
        assert!(watch.wait().unwrap().success());
    }
}
