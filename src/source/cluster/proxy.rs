//! Which proxy the environment names for a server, by the rules of Go's HTTP client.

use std::net::IpAddr;

use http::Uri;
use hyper_util::client::proxy::matcher::Matcher;

pub fn from_environment(server: &Uri, variable: impl Fn(&str) -> Option<String>) -> Option<String> {
    let read = |name: &str| {
        [name.to_owned(), name.to_lowercase()]
            .iter()
            .filter_map(|name| variable(name))
            .find(|value| !value.is_empty())
    };
    let is_secure = server.scheme_str() == Some("https");
    let proxy = read(if is_secure {
        "HTTPS_PROXY"
    } else {
        "HTTP_PROXY"
    })
    .filter(|_| !is_loopback(server))?;

    // The matcher knows hosts, domains and networks, but neither ports nor `*.domain`.
    let port = format!(
        ":{}",
        server
            .port_u16()
            .unwrap_or(if is_secure { 443 } else { 80 })
    );
    let exempt = read("NO_PROXY").unwrap_or_default();
    let exempt = exempt
        .split(',')
        .map(str::trim)
        .map(|entry| entry.strip_suffix(&port).unwrap_or(entry));
    let exempt: Vec<&str> = exempt
        .map(|entry| entry.strip_prefix("*.").unwrap_or(entry))
        .collect();
    let matcher = Matcher::builder()
        .all("http://proxy")
        .no(exempt.join(","))
        .build();
    (!exempt.contains(&"*") && matcher.intercept(server).is_some()).then_some(proxy)
}

pub fn is_loopback(server: &Uri) -> bool {
    let host = server.host().unwrap_or_default();
    host == "localhost"
        || host
            .trim_matches(['[', ']'])
            .parse()
            .is_ok_and(|address: IpAddr| address.is_loopback())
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
