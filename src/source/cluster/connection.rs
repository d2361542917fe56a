//! How to reach a cluster.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Overrides of the kubeconfig. Each field has the name and the meaning of one of kubectl's flags.
#[derive(Clone, Debug, Default)]
pub struct Connection {
    pub namespace: Option<String>,
    pub kubeconfig: Option<PathBuf>,
    pub kuberc: Option<PathBuf>,
    pub context: Option<String>,
    pub cluster: Option<String>,
    pub user: Option<String>,
    pub server: Option<String>,
    pub tls_server_name: Option<String>,
    pub certificate_authority: Option<String>,
    pub insecure_skip_tls_verify: Option<bool>,
    pub client_certificate: Option<String>,
    pub client_key: Option<String>,
    pub token: Option<String>,
    pub username: Option<String>,
    pub password: Option<String>,
    pub as_user: Option<String>,
    pub as_group: Vec<String>,
    pub as_uid: Option<String>,
    pub request_timeout: Option<Duration>,
    pub chunk_size: Option<u32>,
    pub disable_compression: Option<bool>,
    pub cache_dir: Option<PathBuf>,
    /// When `--timeout` passes. A credential plugin that still runs then is stopped.
    pub deadline: Option<Instant>,
}
