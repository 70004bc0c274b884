//! Which addresses a provider may have.

use std::net::IpAddr;

use reqwest::Url;

use crate::error::{Error, Result};

/// Names that mean nothing on the internet, and Tailscale's.
const PRIVATE_SUFFIXES: [&str; 6] =
    [".localhost", ".local", ".lan", ".internal", ".home.arpa", ".ts.net"];

/// Errors never repeat the address, which may be a key in the wrong place.
pub fn parse_base_url(address: &str) -> Result<Url> {
    let url =
        Url::parse(address.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or_else(|| {
        Error::input("`provider.base_url` is not a web address")
            .with_hint("Write it in full, such as http://localhost:11434/v1.")
    })?;
    let is_secret = |name: &str| ["key", "token", "secret"].iter().any(|end| name.ends_with(end));
    let names_a_key = url.query_pairs().any(|(name, _)| is_secret(&name.to_lowercase()));
    if names_a_key || !url.username().is_empty() || url.password().is_some() {
        return Err(Error::input("`provider.base_url` holds a key or a password")
            .with_hint("Take it out, and save it with `viva config set provider.key`."));
    }
    if url.scheme() == "http" && !is_nearby(&url) {
        return Err(Error::input("`provider.base_url` would cross the internet unencrypted")
            .with_hint("Use https, a private address or an SSH tunnel to localhost."));
    }
    Ok(url)
}

/// On this machine or a private network, where plain HTTP is usual and a proxy has no business.
pub fn is_nearby(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    match host.parse() {
        Ok(IpAddr::V4(ip)) => {
            let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
            ip.is_loopback() || ip.is_unspecified() || ip.is_private() || is_shared
        }
        Ok(IpAddr::V6(ip)) => ip.is_loopback() || ip.is_unique_local(),
        Err(_) => !host.contains('.') || PRIVATE_SUFFIXES.iter().any(|end| host.ends_with(end)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn plain_http_stays_off_the_internet() {
        let is_usable = |scheme, host| parse_base_url(&format!("{scheme}://{host}:1/v1")).is_ok();
        for host in ["localhost", "[::1]", "192.168.1.5", "100.101.2.3", "gpu-box", "mini.local"] {
            assert!(is_usable("http", host), "{host}");
        }
        for host in ["example.org", "203.0.113.9", "[2001:db8::1]", "localhost.example.org"] {
            assert!(!is_usable("http", host) && is_usable("https", host), "{host}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_secret_in_an_address_is_refused_and_not_repeated(
            host in "[a-z]{1,8}[.]example",
            secret in "sk[a-z0-9]{16}",
            name in "(?i-u)(api_?)?key|token",
        ) {
            prop_assert!(parse_base_url(&format!(" https://{host}/v1 ")).is_ok(), "{}", host);
            let in_query = format!("https://{host}/v1?{name}={secret}");
            for address in [in_query, format!("https://me:{secret}@{host}"), secret.clone()] {
                prop_assert!(!parse_base_url(&address).unwrap_err().explained().contains(&secret));
            }
        }
    }
}
