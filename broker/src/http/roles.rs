//! Extractors that say, in a handler's signature, who may call it.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, header};
use cookie::{Cookie, SameSite};

use super::{App, edge};
use crate::access::{Halves, SESSION_LIFE};
use crate::approval::Role;
use crate::caller::Caller;
use crate::config::Site;
use crate::error::{Error, Result};

macro_rules! roles {
    ($($name:ident: $roles:pat, $refusal:literal;)*) => {$(
        pub struct $name(pub Caller);

        impl TryFrom<Caller> for $name {
            type Error = Error;

            fn try_from(caller: Caller) -> Result<Self> {
                matches!(caller.token.role, $roles).then(|| Self(caller)).ok_or_else(|| Error::forbidden($refusal))
            }
        }

        impl FromRequestParts<App> for $name {
            type Rejection = Error;

            async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
                Caller::from_request_parts(request, app).await?.try_into()
            }
        }
    )*};
}

roles! {
    Agent: Role::Agent, "This takes an agent's token. A token that can decide cannot also ask.";
    Approver: Role::Approver | Role::Admin, "This takes an approver's or an admin's token.";
    Admin: Role::Admin, "This takes an admin's token.";
    AgentOrAdmin: Role::Agent | Role::Admin, "This takes an agent's or an admin's token.";
}

/// Any role.
impl FromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let caller = match bearer(request)? {
            Some(secret) => app.access.authenticate(secret).await?,
            None => {
                Box::pin(browser(app, cookie(&app.site, request), edge::text(&request.headers, "x-session-key")))
                    .await?
            }
        };
        if edge::text(&request.headers, "x-tenant-id").is_some_and(|tenant| *tenant != *caller.token.tenant_id) {
            return Err(Error::forbidden("X-Tenant-ID is not this token's tenant."));
        }
        request.extensions.insert(caller.clone());
        Ok(caller)
    }
}

/// A signed-in browser, which shows both halves of its session's secret.
pub async fn browser(app: &App, cookie: Option<&str>, key: Option<&str>) -> Result<Caller> {
    match (cookie, key) {
        (Some(cookie), Some(key)) => return app.access.authenticate(&Halves::join(cookie, key)).await,
        (Some(cookie), None) => app.access.end_if_whole(cookie).await?,
        (None, _) => {}
    }
    Err(Error::Unauthorized("Send a token as Authorization: Bearer, or sign in."))
}

pub fn bearer(request: &Parts) -> Result<Option<&str>> {
    let Some(value) = edge::text(&request.headers, header::AUTHORIZATION) else { return Ok(None) };
    match value.split_once(' ').unwrap_or((value, "")) {
        (scheme, secret) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(secret)),
        // A proxy's own login, which a browser adds to every request.
        (scheme, _) if scheme.eq_ignore_ascii_case("basic") => Ok(None),
        _ => Err(Error::Unauthorized("The Authorization header must be the word Bearer, a space and the token.")),
    }
}

/// The cookie's half of a session's secret, if one of our own pages sent this request. A browser leaves `Origin` off only
/// when a page reads from its own origin, or navigates.
pub fn cookie<'a>(site: &Site, request: &'a Parts) -> Option<&'a str> {
    let headers = &request.headers;
    let plain_read = request.method == Method::GET
        && !headers.contains_key(header::ORIGIN)
        && !headers.contains_key(header::UPGRADE)
        && edge::text(headers, "sec-fetch-site").is_none_or(|from| matches!(from, "same-origin" | "none"));
    if !plain_read && !edge::has_our_origin(site, headers) {
        return None;
    }
    // Another program on this host may have set a cookie that is not ASCII.
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    let name = cookie_name(site);
    lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?.value_raw()
}

/// Cookies ignore ports, and two brokers on one machine must not sign each other out.
fn cookie_name(site: &Site) -> String {
    format!("needsyou_{}", site.port())
}

/// The header that starts a browser's session or, with no secret, ends it.
pub fn set_cookie(site: &Site, secret: Option<&str>) -> [(header::HeaderName, String); 1] {
    let cookie = Cookie::build((cookie_name(site), secret.unwrap_or_default()))
        .path(format!("{}/", site.prefix()))
        .http_only(true)
        .secure(site.is_secure())
        .same_site(SameSite::Strict)
        .max_age(cookie::time::Duration::milliseconds(secret.map_or(0, |_| SESSION_LIFE)));
    [(header::SET_COOKIE, cookie.to_string())]
}
