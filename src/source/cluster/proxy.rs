//! Which proxy the environment names for a server, by the rules of Go's HTTP client.

use std::net::IpAddr;

use http::Uri;
use hyper_util::client::proxy::matcher::Matcher;

/// `variable` reads an environment variable.
pub fn from_environment(server: &Uri, variable: impl Fn(&str) -> Option<String>) -> Option<String> {
    let (name, default_port) = match server.scheme_str() {
        Some("https") => ("HTTPS_PROXY", 443),
        _ => ("HTTP_PROXY", 80),
    };
    let proxy = in_either_case(name, &variable)?;
    let no_proxy = in_either_case("NO_PROXY", &variable).unwrap_or_default();
    let port = server.port_u16().unwrap_or(default_port);
    if is_loopback(server) || is_exempt(server, port, &no_proxy) {
        return None;
    }
    Some(proxy)
}

fn in_either_case(name: &str, variable: &impl Fn(&str) -> Option<String>) -> Option<String> {
    for spelling in [name, &name.to_lowercase()] {
        if let Some(value) = variable(spelling)
            && !value.is_empty()
        {
            return Some(value);
        }
    }
    None
}

fn is_exempt(server: &Uri, port: u16, no_proxy: &str) -> bool {
    // The matcher knows hosts, domains and networks, but neither ports nor `*.domain`.
    let port = format!(":{port}");
    let mut entries = Vec::new();
    for entry in no_proxy.split(',').map(str::trim) {
        let entry = entry.strip_suffix(&port).unwrap_or(entry);
        entries.push(entry.strip_prefix("*.").unwrap_or(entry));
    }
    let matcher = Matcher::builder()
        .all("http://proxy")
        .no(entries.join(","))
        .build();
    entries.contains(&"*") || matcher.intercept(server).is_none()
}

fn is_loopback(server: &Uri) -> bool {
    let host = server.host().unwrap_or_default();
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback(),
        Err(_) => host == "localhost",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_proxy_exempts_hosts_domains_networks_and_ports() {
        for (server, exempt, is_proxied) in [
            ("https://api.corp.test", "", true),
            ("https://api.corp.test", "other.test,,", true),
            ("https://api.corp.test", "other.test, .corp.test", false),
            ("https://api.corp.test", "*.corp.test", false),
            ("https://api.corp.test:6443", "api.corp.test:6443", false),
            ("https://api.corp.test:6443", "api.corp.test:443", true),
            ("https://192.0.2.7", "192.0.2.0/24", false),
            ("https://192.0.2.7", "*", false),
            ("https://127.0.0.1:6443", "", false),
            ("http://api.corp.test", "", false),
        ] {
            let variable = |name: &str| match name {
                "https_proxy" => Some("proxy.test:3128".to_owned()),
                "NO_PROXY" => Some(exempt.to_owned()),
                _ => None,
            };
            let proxy = super::from_environment(&server.parse().unwrap(), variable);
            assert_eq!(
                proxy.is_some(),
                is_proxied,
                "{server} with NO_PROXY={exempt}"
            );
        }
    }
}
