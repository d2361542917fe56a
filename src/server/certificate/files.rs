//! Serves a certificate that someone else renews, such as cert-manager.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Pair;
use crate::server::Server;
use crate::server::retry::Retry;

/// Polling sees a Secret volume's swap of symbolic links, which file events can miss.
const POLL: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("cannot read {0}")]
    Read(PathBuf, #[source] std::io::Error),
    #[error("not using the pair in {0}")]
    Unusable(PathBuf, #[source] super::Unusable),
}

pub async fn follow_files(server: Arc<Server>, folder: PathBuf) {
    let mut serving = None;
    let mut retry = Retry::eager("certificate");
    loop {
        match reload(&server, &folder, &mut serving).await {
            Ok(()) => {
                retry.succeeded();
                tokio::time::sleep(POLL).await;
            }
            Err(error) => retry.failed(&error).await,
        }
    }
}

async fn reload(server: &Server, folder: &Path, serving: &mut Option<Pair>) -> Result<(), Error> {
    let pair = Pair {
        chain: read(folder, "tls.crt").await?,
        key: read(folder, "tls.key").await?,
    };
    if serving.as_ref() != Some(&pair) {
        let replaced = server
            .certificate
            .replace(&pair, jiff::Timestamp::now().as_second());
        replaced.map_err(|error| Error::Unusable(folder.to_owned(), error))?;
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
