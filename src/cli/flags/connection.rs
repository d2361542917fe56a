//! kubectl's connection flags.

use std::path::PathBuf;
use std::time::Duration;

use crate::source::cluster::Connection;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Connection (as in kubectl)")]
pub struct ConnectionFlags {
    /// The namespace
    #[arg(short, long)]
    namespace: Option<String>,
    /// The kubeconfig file to use
    #[arg(long, value_name = "FILE", value_parser = path)]
    kubeconfig: Option<PathBuf>,
    /// kubectl's preferences, for the credential plugins that may run [default: ~/.kube/kuberc]
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    kuberc: Option<PathBuf>,
    /// The kubeconfig context to use
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// The kubeconfig cluster to use
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    cluster: Option<String>,
    /// The kubeconfig user to use
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    user: Option<String>,
    /// The address of the API server
    #[arg(short, long, value_name = "URL", hide_short_help = true)]
    server: Option<String>,
    /// The name that the server's certificate must have
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    tls_server_name: Option<String>,
    /// The certificate of the server's authority
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = clap::ValueHint::FilePath)]
    certificate_authority: Option<String>,
    /// Do not check the server's certificate
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(
        value_name = "BOOL",
        hide_possible_values = true,
        hide_short_help = true
    )]
    insecure_skip_tls_verify: Option<bool>,
    /// A client certificate
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = clap::ValueHint::FilePath)]
    client_certificate: Option<String>,
    /// The client certificate's key
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = clap::ValueHint::FilePath)]
    client_key: Option<String>,
    /// A bearer token
    #[arg(long, hide_short_help = true)]
    token: Option<String>,
    /// A name for basic authentication
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    username: Option<String>,
    /// A password for basic authentication
    #[arg(long, hide_short_help = true)]
    password: Option<String>,
    /// The user to impersonate
    #[arg(long = "as", value_name = "USER")]
    as_user: Option<String>,
    /// A group to impersonate; may be repeated
    #[arg(long, value_name = "GROUP", hide_short_help = true)]
    as_group: Vec<String>,
    /// The UID to impersonate
    #[arg(long, value_name = "UID", hide_short_help = true)]
    as_uid: Option<String>,
    /// How long one request may take, such as 5s
    #[arg(long, value_name = "DURATION", value_parser = super::duration, hide_short_help = true)]
    request_timeout: Option<Duration>,
    /// Read lists in pages of this many objects, and not at once from the server's cache
    #[arg(long, value_name = "COUNT", hide_short_help = true)]
    chunk_size: Option<u32>,
    /// Ask for answers without gzip
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(
        value_name = "BOOL",
        hide_possible_values = true,
        hide_short_help = true
    )]
    disable_compression: Option<bool>,
    /// Where the server's list of types is kept [default: ~/.kube/cache]
    #[arg(long, value_name = "DIR", value_parser = path, hide_short_help = true)]
    cache_dir: Option<PathBuf>,
}

impl ConnectionFlags {
    pub fn resolve(&self) -> Connection {
        Connection {
            namespace: self.namespace.clone(),
            kubeconfig: self.kubeconfig.clone(),
            kuberc: self.kuberc.clone(),
            context: self.context.clone(),
            cluster: self.cluster.clone(),
            user: self.user.clone(),
            server: self.server.clone(),
            tls_server_name: self.tls_server_name.clone(),
            certificate_authority: self.certificate_authority.clone(),
            insecure_skip_tls_verify: self.insecure_skip_tls_verify,
            client_certificate: self.client_certificate.clone(),
            client_key: self.client_key.clone(),
            token: self.token.clone(),
            username: self.username.clone(),
            password: self.password.clone(),
            as_user: self.as_user.clone(),
            as_group: self.as_group.clone(),
            as_uid: self.as_uid.clone(),
            request_timeout: self.request_timeout,
            chunk_size: self.chunk_size,
            disable_compression: self.disable_compression,
            cache_dir: self.cache_dir.clone(),
            deadline: None,
        }
    }
}

/// Unlike clap's own parser this takes an empty path, which scripts pass for "not set".
fn path(text: &str) -> Result<PathBuf, std::convert::Infallible> {
    Ok(text.into())
}
