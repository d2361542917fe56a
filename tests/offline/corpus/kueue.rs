//! Recordings of real Kueue, against their model-labelled answers.

use std::fs;

use serde_json::Value;

use crate::run::{Outcome, precis_with_input};

struct Recording {
    name: String,
    objects: Vec<Value>,
    pending: String,
    expect: Value,
}

fn recordings() -> Vec<Recording> {
    let folders = fs::read_dir(super::path("kueue"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let read = |folder: std::path::PathBuf| {
        let text = |file: &str| fs::read_to_string(folder.join(file));
        let list: Value = serde_saphyr::from_str(&text("objects.yaml").unwrap()).unwrap();
        Recording {
            name: folder.file_name().unwrap().to_string_lossy().into_owned(),
            objects: list["items"].as_array().unwrap().clone(),
            pending: text("pending.json").unwrap_or_default(),
            expect: serde_json::from_str(&text("expect.json").unwrap()).unwrap(),
        }
    };
    let all: Vec<Recording> = folders.filter(|folder| folder.is_dir()).map(read).collect();
    assert!(all.len() >= 40);
    all
}

impl Recording {
    fn input(&self, with_events: bool) -> String {
        let objects = self
            .objects
            .iter()
            .filter(|object| with_events || object["kind"] != "Event");
        objects.map(Value::to_string).collect::<String>() + &self.pending
    }

    fn run(&self, input: &str, output: &str) -> Outcome {
        let [target, namespace, now] =
            ["target", "namespace", "recorded_at"].map(|key| self.expect[key].as_str().unwrap());
        precis_with_input(
            &[
                "--local", "-f", "-", target, "-n", namespace, "--now", now, "-o", output,
            ],
            input,
        )
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_recording_gets_its_answer_with_events_and_without() {
    for (recording, with_events) in recordings()
        .iter()
        .flat_map(|recording| [(recording, true), (recording, false)])
    {
        let (input, expect) = (recording.input(with_events), &recording.expect);
        let (text, item) = (
            recording.run(&input, "text").success(),
            recording.run(&input, "json").items().remove(0),
        );
        let context = format!("{} (Events: {with_events})\n{text}", recording.name);
        assert!(
            expect["states"]
                .as_array()
                .unwrap()
                .contains(&item["state"]),
            "{context}"
        );
        assert_eq!(item["workloads"], expect["workloads"], "{context}");
        assert!(
            text.lines().count() <= 30 && !text.contains("<error"),
            "{context}"
        );
        let is_stuck =
            !["Running", "Finished", "Failed"].contains(&item["state"].as_str().unwrap());
        let said = if is_stuck {
            format!("{} {}", item["message"], item["next"])
        } else {
            text.clone()
        };
        for words in expect["must_mention"].as_array().unwrap() {
            assert!(
                said.to_lowercase()
                    .contains(&words.as_str().unwrap().to_lowercase()),
                "no {words} in {context}"
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_recording_replays_from_its_snapshot() {
    for recording in recordings() {
        let input = recording.input(true);
        let replayed = precis_with_input(
            &["--local", "-f", "-"],
            recording.run(&input, "snapshot").success(),
        );
        assert_eq!(
            replayed.success(),
            recording.run(&input, "text").success(),
            "{}",
            recording.name
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_object_of_every_recording_prints() {
    for recording in recordings() {
        for verb in ["describe", "get"] {
            let text = precis_with_input(
                &[verb, "--local", "-f", "-", "-o", "wide"],
                recording.input(true),
            )
            .success();
            assert!(!text.contains("<error"), "{}\n{text}", recording.name);
        }
    }
}
