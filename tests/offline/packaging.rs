//! The scripts that make a release's archives and krew manifest.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::run::{ROOT, finish};

fn shell(folder: &Path, script: &str) -> String {
    finish(
        Command::new("/bin/sh")
            .args(["-ec", script, ROOT])
            .current_dir(folder),
        b"",
    )
    .success()
}

#[test]
fn the_manifest_names_each_archive_with_its_checksum_and_its_binary() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = shell(
        folder.path(),
        r#"echo 'any file will do' > binary
           "$0/packaging/archive.sh" binary linux arm64 dist
           "$0/packaging/archive.sh" binary windows amd64 dist
           "$0/packaging/krew-manifest.sh" dist 'https://example.com/?a&b' https://example.com/v1/"#,
    );

    let spec = &serde_saphyr::from_str::<Value>(&manifest).unwrap()["spec"];
    assert_eq!(spec["version"], concat!("v", env!("CARGO_PKG_VERSION")));
    assert_eq!(spec["homepage"], "https://example.com/?a&b");
    let platforms = spec["platforms"].as_array().unwrap();
    assert_eq!(platforms.len(), 2);
    for (entry, binary) in platforms
        .iter()
        .zip(["kubectl-precis", "kubectl-precis.exe"])
    {
        let label = |key: &str| entry["selector"]["matchLabels"][key].as_str().unwrap();
        let file = format!("kubectl-precis-{}-{}.tar.gz", label("os"), label("arch"));
        assert_eq!(entry["uri"], format!("https://example.com/v1/{file}"));
        assert_eq!(entry["bin"], binary);
        let sum = shell(
            folder.path(),
            &format!("sha256sum dist/{file} || shasum -a 256 dist/{file}"),
        );
        assert_eq!(entry["sha256"], sum[..64]);
        let contents = shell(folder.path(), &format!("tar -tzf dist/{file}"));
        assert_eq!(
            contents,
            format!("{binary}\nkubectl_complete-precis\nk9s-plugins.yaml\nLICENSE\n")
        );
    }
}
