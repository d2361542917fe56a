//! Serves a certificate that someone else renews, such as cert-manager.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{CertificateResolver, Pair};
use crate::server::runtime::retry::Retry;

/// Polling sees a Secret volume's swap of symbolic links, which file events can miss.
const POLL: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("cannot read {0}")]
    Read(PathBuf, #[source] std::io::Error),
    #[error("not using the pair in {0}")]
    Unusable(PathBuf, #[source] super::Unusable),
}

/// Keeps `resolver` serving the `tls.crt` and `tls.key` of a folder. It never returns.
pub async fn follow_files(resolver: Arc<CertificateResolver>, folder: PathBuf) {
    let mut serving = None;
    let mut retry = Retry::fast("certificate");
    loop {
        match reload(&resolver, &folder, &mut serving).await {
            Ok(()) => {
                retry.succeeded();
                tokio::time::sleep(POLL).await;
            }
            Err(error) => retry.failed(&error).await,
        }
    }
}

async fn reload(
    resolver: &CertificateResolver,
    folder: &Path,
    serving: &mut Option<Pair>,
) -> Result<(), Error> {
    let pair = Pair {
        chain: read(folder, "tls.crt").await?,
        key: read(folder, "tls.key").await?,
    };
    if serving.as_ref() != Some(&pair) {
        let now = jiff::Timestamp::now().as_second();
        resolver
            .replace(&pair, now)
            .map_err(|error| Error::Unusable(folder.to_owned(), error))?;
        *serving = Some(pair);
    }
    Ok(())
}

async fn read(folder: &Path, name: &str) -> Result<String, Error> {
    let path = folder.join(name);
    tokio::fs::read_to_string(&path)
        .await
        .map_err(|error| Error::Read(path, error))
}
