//! What every outgoing HTTP request has in common, whether a command makes it or the notifier.

use std::time::{Duration, SystemTime};

use reqwest::header::RETRY_AFTER;
use reqwest::redirect::Policy;
use reqwest::{Client, Response};
use url::{Host, Url};

/// Chooses the cryptography for every TLS connection of this process.
pub fn prepare_tls() {
    // An error means that one is installed already.
    #[expect(deprecated, reason = "the provider that has post-quantum key exchange needs cmake to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// A client for requests to the server of `url`.
pub fn client(url: &Url) -> reqwest::Result<Client> {
    prepare_tls();
    // A redirect would carry a request's arguments to somewhere that nobody configured.
    let mut builder =
        Client::builder().redirect(Policy::none()).user_agent(concat!("needsyou/", env!("CARGO_PKG_VERSION")));
    if url.scheme() == "http" {
        // Reading the system's roots takes longer than all the rest of a hook.
        builder = builder.tls_certs_only([]);
    }
    if is_loopback(url) {
        builder = builder.no_proxy();
    }
    builder.build()
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Why a request got no answer. It leaves out the URL, which may be a secret.
pub fn cause(error: reqwest::Error) -> String {
    if error.is_timeout() {
        return "it did not answer in time".to_owned();
    }
    anyhow::Error::new(error.without_url()).root_cause().to_string()
}

/// How long the answer says to wait, in seconds or until a date.
pub fn retry_after(response: &Response) -> Option<Duration> {
    let value = response.headers().get(RETRY_AFTER)?.to_str().ok()?;
    let until = || httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok();
    value.parse().ok().map(Duration::from_secs).or_else(until)
}
