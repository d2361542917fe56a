//! How many rounds of requests the recordings of real Kueue take.

use std::fs;

use crate::base::document;
use crate::engine::fake_cluster::FakeCluster;

/// Jobs, their parts, and the queues whose summaries hold their verdicts.
const WITH_VERDICTS: [&str; 12] = [
    "Job",
    "CronJob",
    "JobSet",
    "MPIJob",
    "Deployment",
    "ReplicaSet",
    "StatefulSet",
    "Pod",
    "Workload",
    "LocalQueue",
    "ClusterQueue",
    "Cohort",
];

#[test]
#[ignore = "needs the corpus"]
fn a_verdict_takes_at_most_five_and_any_other_summary_three() {
    let mut described = 0;
    for folder in fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/corpus/kueue"
    ))
    .unwrap()
    {
        let file = folder.unwrap().path().join("objects.yaml");
        let Ok(text) = fs::read_to_string(&file) else {
            continue;
        };
        let world = FakeCluster::default().with(
            document::parse(&text)
                .unwrap()
                .iter()
                .flat_map(document::items),
        );
        for object in world
            .objects
            .iter()
            .filter(|object| object["kind"].str() != "Event")
        {
            let target = format!("{}/{}", object["kind"], object["metadata"]["name"]);
            let most = if WITH_VERDICTS.contains(&object["kind"].str()) {
                5
            } else {
                3
            };
            // The object itself takes the first.
            let rounds = world.describe(&target).rounds;
            assert!(
                rounds.len() < most,
                "{target} in {}: {rounds:#?}",
                file.display()
            );
            described += 1;
        }
    }
    assert!(described > 300, "{described}");
}
