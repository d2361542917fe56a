//! kubectl's connection flags.

use std::path::PathBuf;
use std::time::Duration;

use jiff::SignedDuration;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Connection (as in kubectl)")]
pub struct Connection {
    /// The namespace
    #[arg(short, long)]
    pub namespace: Option<String>,
    /// The kubeconfig file to use
    #[arg(long, value_name = "FILE", value_parser = path)]
    pub(super) kubeconfig: Option<PathBuf>,
    /// The kubeconfig context to use
    #[arg(long, value_name = "NAME")]
    pub(super) context: Option<String>,
    /// The kubeconfig cluster to use
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub(super) cluster: Option<String>,
    /// The kubeconfig user to use
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub(super) user: Option<String>,
    /// The address of the API server
    #[arg(short, long, value_name = "URL", hide_short_help = true)]
    pub(super) server: Option<String>,
    /// The name that the server's certificate must have
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub(super) tls_server_name: Option<String>,
    /// The certificate of the server's authority
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = clap::ValueHint::FilePath)]
    pub(super) certificate_authority: Option<String>,
    /// Do not check the server's certificate
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(
        value_name = "BOOL",
        hide_possible_values = true,
        hide_short_help = true
    )]
    pub(super) insecure_skip_tls_verify: Option<bool>,
    /// A client certificate
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = clap::ValueHint::FilePath)]
    pub(super) client_certificate: Option<String>,
    /// The client certificate's key
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = clap::ValueHint::FilePath)]
    pub(super) client_key: Option<String>,
    /// A bearer token
    #[arg(long, hide_short_help = true)]
    pub(super) token: Option<String>,
    /// A name for basic authentication
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub(super) username: Option<String>,
    /// A password for basic authentication
    #[arg(long, hide_short_help = true)]
    pub(super) password: Option<String>,
    /// The user to impersonate
    #[arg(long = "as", value_name = "USER")]
    pub(super) as_user: Option<String>,
    /// A group to impersonate; may be repeated
    #[arg(long, value_name = "GROUP", hide_short_help = true)]
    pub(super) as_group: Vec<String>,
    /// The UID to impersonate
    #[arg(long, value_name = "UID", hide_short_help = true)]
    pub(super) as_uid: Option<String>,
    /// How long one request may take, such as 5s
    #[arg(long, value_name = "DURATION", value_parser = duration, hide_short_help = true)]
    pub request_timeout: Option<Duration>,
    /// Objects in a page of a list; 0 asks for all at once
    #[arg(long, value_name = "COUNT", hide_short_help = true)]
    pub(super) chunk_size: Option<u32>,
    /// Ask for answers without gzip
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(
        value_name = "BOOL",
        hide_possible_values = true,
        hide_short_help = true
    )]
    pub(super) disable_compression: Option<bool>,
    /// Where the server's list of types is kept [default: ~/.kube/cache]
    #[arg(long, value_name = "DIR", value_parser = path, hide_short_help = true)]
    pub(super) cache_dir: Option<PathBuf>,
}

/// Unlike clap's own parser this takes an empty path, which scripts pass for "not set".
fn path(text: &str) -> Result<PathBuf, std::convert::Infallible> {
    Ok(text.into())
}

/// A duration as kubectl takes it: `90s`, `1m30s`, or bare seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let with_units = || Duration::try_from(text.parse::<SignedDuration>().ok()?).ok();
    let parsed = text
        .parse()
        .ok()
        .map(Duration::from_secs)
        .or_else(with_units);
    // A longer one would overflow the clock that it is added to.
    let longest = Duration::from_secs(u32::MAX.into());
    parsed
        .map(|length| length.min(longest))
        .ok_or("a duration is written like 30s, 5m or 1h30m")
}

#[cfg(test)]
mod tests {
    #[test]
    fn durations_read_as_in_kubectl() {
        let millis = |text| super::duration(text).ok().map(|length| length.as_millis());
        assert_eq!(
            ["5", "1m30s", "250ms", "1.5h", "0"].map(millis),
            [5000, 90_000, 250, 5_400_000, 0].map(Some)
        );
        assert_eq!(["", "-1s", "soon"].map(millis), [None; 3]);
    }
}
