//! The samples in `printers/*/samples`, in the forms that their expected texts do not cover.

use std::fs;

use crate::run::{ROOT, precis, precis_with_input};

/// The day after cert-manager and Flux were recorded.
const NEXT_DAY: &str = "2027-01-01T00:00:00Z";

/// The folders of `printers/` that hold a project.
fn projects() -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(format!("{ROOT}/printers")).unwrap() {
        let entry = entry.unwrap();
        if entry.path().join("samples").is_dir() {
            names.push(entry.file_name().into_string().unwrap());
        }
    }
    names
}

/// Those of Kueue and Kyverno have tests of their own.
fn samples() -> Vec<String> {
    let mut files = Vec::new();
    for project in projects() {
        if project == "kueue" || project == "kyverno" {
            continue;
        }
        for file in fs::read_dir(format!("{ROOT}/printers/{project}/samples")).unwrap() {
            files.push(file.unwrap().path().display().to_string());
        }
    }
    files.retain(|file| file.ends_with(".yaml"));
    files
}

#[test]
fn the_catalogue_says_what_each_project_rests_on() {
    let page = fs::read_to_string(format!("{ROOT}/docs/catalogue.md")).unwrap();
    for project in projects() {
        assert!(page.contains(&format!("\n| `{project}` | ")), "{project}");
    }
}

#[test]
fn tables_and_wide_summaries_have_no_error_and_no_credential() {
    for sample in samples() {
        for verb in ["get", "describe"] {
            let text = precis(&[
                verb,
                "--local",
                "-f",
                &sample,
                "-o",
                "wide",
                "--all-related",
            ])
            .success();
            assert!(
                !text.is_empty() && !text.contains("<error:") && !text.contains("hunter2"),
                "{sample}\n{text}"
            );
        }
    }
}

#[test]
fn costly_lookups_list_the_users_of_an_object() {
    for (sample, target, user) in [
        ("cert-manager/stuck-renewal", "ciss/acme", "shop"),
        ("external-secrets/secrets", "css/vault", "db"),
        ("flux/failing-source", "gitrepo/fleet", "web/apps"),
        ("gateway-api/gateways", "gc/public", "infra/plain"),
        ("volcano/waiting", "q/research", "ml/huge"),
    ] {
        let file = format!("printers/{}.yaml", sample.replace('/', "/samples/"));
        let lists = |flags: &[&str]| {
            precis(&[&["--local", "-f", &file, target], flags].concat())
                .success()
                .contains(user)
        };
        assert!(lists(&["--all-related"]) && !lists(&[]), "{target}");
    }
}

/// Events expire after an hour, and a controller that has stalled writes nothing more.
#[test]
fn a_recorded_fault_still_needs_a_person_once_its_events_are_gone() {
    for (project, kinds, well) in [
        (
            "cert-manager",
            "certificates",
            vec!["by-acme", "healthy", "no-renewal", "reverted"],
        ),
        (
            "flux",
            "kustomizations,helmreleases",
            // That release of helm-controller tells of drift in nothing but Events.
            vec!["drifted", "healthy", "test-ignored"],
        ),
    ] {
        let file = format!("{ROOT}/printers/{project}/samples/recorded.yaml");
        let sample = fs::read_to_string(file).unwrap();
        let mut documents: Vec<&str> = sample.split("---\n").collect();
        documents.retain(|document| !document.contains("\nkind: Event\n"));
        let args = [kinds, "--local", "-f", "-", "-o", "json", "--now", NEXT_DAY];
        for item in precis_with_input(&args, documents.join("---\n")).items() {
            let name = item["name"].as_str().unwrap();
            let state = item["state"].as_str().unwrap();
            if well.contains(&name) {
                assert_eq!(state, "Ready", "{item}");
            } else {
                assert!(matches!(state, "Blocked" | "Failed"), "{item}");
            }
        }
    }
}

/// Built-ins are parsed by a quicker parser than other Printers are.
#[test]
fn copies_of_the_built_ins_print_the_same() {
    crate::run::precis(&["printer", "test", "printers"]).success();
}
