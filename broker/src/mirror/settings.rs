//! Which Gateways to link to, as the operator gave them.

use std::fmt;

use anyhow::{Context, anyhow, bail, ensure};
use needsyou_gateway_client::{Endpoint, Fingerprint, Secret};
use serde::Deserialize;

use crate::approval::{Name, TenantId};
use crate::store::Source;

/// One `[[gateway]]` table.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    name: Option<String>,
    tenant: Option<TenantId>,
    url: String,
    token: Option<String>,
    password: Option<String>,
    /// The SHA-256 of the one certificate to trust.
    fingerprint: Option<String>,
}

#[derive(Clone, Default)]
pub struct Settings {
    pub url: Option<String>,
    /// For the Gateway at `url`, or without one for the local install.
    pub token: Option<String>,
    pub tables: Vec<Table>,
    /// Whether to look for a local install when nothing is set.
    pub discover: bool,
}

/// All that a link needs.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Target {
    pub source: Source,
    pub endpoint: Endpoint,
    pub secret: Option<Secret>,
    pub pin: Option<Fingerprint>,
}

const LOCAL: &str = "local";

/// The install on this machine. It has one name whether it is found or set, so its rows stay its own.
pub(super) fn local() -> Source {
    Source { tenant: TenantId::default(), name: Name::new(LOCAL) }
}

impl Settings {
    pub(super) fn targets(&self) -> anyhow::Result<Vec<Target>> {
        let mut targets = Vec::new();
        if let Some(url) = &self.url {
            let table = Table { url: url.clone(), token: self.token.clone(), ..Table::default() };
            targets.push(table.target().map_err(|cause| anyhow!("NEEDSYOU_GATEWAY_URL cannot be used: {cause:#}."))?);
        } else if self.token.is_some() && !self.tables.is_empty() {
            bail!(
                "NEEDSYOU_GATEWAY_TOKEN is set without NEEDSYOU_GATEWAY_URL; a [[gateway]] table takes a token of its own."
            );
        }
        for (number, table) in (1..).zip(&self.tables) {
            let unusable = |cause| anyhow!("[[gateway]] table {number} cannot be used: {cause:#}.");
            let target = table.target().map_err(unusable)?;
            for Target { source: Source { name, .. }, endpoint, .. } in &targets {
                ensure!(*name != target.source.name, "Two Gateways are named {name}; give each a name of its own.");
                ensure!(
                    *endpoint != target.endpoint,
                    "Gateways {name} and {} have the same address.",
                    target.source.name
                );
            }
            targets.push(target);
        }
        Ok(targets)
    }
}

impl Table {
    fn target(&self) -> anyhow::Result<Target> {
        let endpoint: Endpoint = self.url.parse()?;
        let name = match self.name.as_deref().map(str::trim) {
            Some(name) if is_name(name) => name,
            Some(_) => bail!(
                "a name is up to 64 letters, digits, dots, hyphens and underscores, beginning with a letter or digit"
            ),
            None if endpoint.is_loopback() => LOCAL,
            None => Some(endpoint.host()).filter(|host| is_name(host)).unwrap_or("remote"),
        };
        let secret = match (self.token.as_deref().map(str::trim), self.password.as_deref()) {
            (Some(_), Some(_)) => bail!("it has both a token and a password, and a Gateway takes only one"),
            (Some(""), _) | (_, Some("")) => bail!("its token or password is empty"),
            (Some(token), None) => Some(Secret::Token(token.to_owned())),
            (None, password) => password.map(|password| Secret::Password(password.to_owned())),
        };
        let pin = self.fingerprint.as_deref().map(str::parse).transpose().context("its fingerprint is malformed")?;
        ensure!(pin.is_none() || endpoint.is_tls(), "a fingerprint needs an address that begins with wss://");
        let source = Source { tenant: self.tenant.clone().unwrap_or_default(), name: Name::new(name) };
        Ok(Target { source, endpoint, secret, pin })
    }
}

/// A name is part of a route, a rule's id and a file's name.
fn is_name(text: &str) -> bool {
    text.len() <= 64
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name).finish_non_exhaustive()
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings").field("tables", &self.tables).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(url: Option<&str>, tables: &[&str]) -> Settings {
        Settings {
            url: url.map(str::to_owned),
            token: url.map(|_| "hunter2".to_owned()),
            tables: tables.iter().map(|table| toml::from_str(table).unwrap()).collect(),
            discover: false,
        }
    }

    #[test]
    fn the_environment_and_the_tables_each_give_a_gateway() {
        let tables = ["url = 'https://claw.example.com/'\npassword = 'p'", "url = 'ws://[fd00::1]:1'\ntenant = 'acme'"];
        let targets = settings(Some("http://localhost:1/"), &tables).targets().unwrap();
        let read = |Target { source, endpoint, .. }: &Target| format!("{} {} {endpoint}", source.tenant, source.name);
        assert_eq!(
            targets.iter().map(read).collect::<Vec<_>>(),
            [
                "default local ws://localhost:1",
                "default claw.example.com wss://claw.example.com",
                "acme remote ws://[fd00::1]:1"
            ]
        );
        let secrets: Vec<_> = targets.into_iter().map(|target| target.secret).collect();
        assert_eq!(secrets, [Some(Secret::Token("hunter2".into())), Some(Secret::Password("p".into())), None]);
    }

    #[test]
    fn a_bad_setting_names_its_place_and_cause_and_never_a_secret() {
        let pinned = format!("url = 'ws://a'\nfingerprint = '{}'", "ab".repeat(32));
        for (url, tables, cause) in [
            (Some("localhost:1"), &[][..], "NEEDSYOU_GATEWAY_URL cannot be used: expected an address"),
            (Some("ws://a/#token=hunter2"), &[], "give the token separately"),
            (None, &["url = 'ws://a'", "url = 'ws://b'\nname = '../b'"], "table 2 cannot be used: a name is"),
            (None, &["url = 'ws://a'\ntoken = 'hunter2'\npassword = 'hunter2'"], "both a token and a password"),
            (None, &["url = 'ws://a'\ntoken = ' '"], "is empty"),
            (None, &["url = 'wss://a'\nfingerprint = 'ab'"], "64 hex digits"),
            (None, &[&pinned], "begins with wss://"),
            (Some("ws://localhost:1"), &["url = 'ws://localhost:2'"], "Two Gateways are named local"),
            (Some("ws://a"), &["url = 'http://a/'\nname = 'b'"], "a and b have the same address"),
        ] {
            let settings = settings(url, tables);
            let said = format!("{:#} {settings:?}", settings.targets().unwrap_err());
            assert!(said.contains(cause) && !said.contains("hunter2"), "{said}");
        }
        assert!(toml::from_str::<Table>("url = 'ws://a'\ntokn = 't'").unwrap_err().message().contains("tokn"));
    }
}
