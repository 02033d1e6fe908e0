//! Signing a browser or a terminal in and out.

use axum::extract::State;
use axum::http::Method;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::access::{Halves, SignIn};
use crate::caller::Caller;
use crate::error::Error;
use crate::http::App;
use crate::http::input::{Body, Path};
use crate::http::reply::{Done, Reply, ok};
use crate::http::roles::{Approver, cookie, set_cookie};
use crate::store::Token;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(create_link)).routes(routes!(follow_link)).routes(routes!(
        show_session,
        sign_in,
        sign_out
    ))
}

#[derive(Serialize, ToSchema)]
struct Link {
    url: String,
}

/// Make a link that signs a browser in as the caller, once, within 10 minutes
#[utoipa::path(post, path = "/api/sign-in-links", responses((status = OK, body = Link)))]
async fn create_link(State(app): State<App>, Approver(person): Approver) -> Reply {
    ok(Link { url: app.site.sign_in_link(&app.access.create_link(&person).await?) })
}

/// Spend a sign-in link
#[utoipa::path(get, path = "/sign-in/{code}", security(()), responses((status = SEE_OTHER, description = "To the board")))]
async fn follow_link(State(app): State<App>, Path(code): Path<String>, request: Parts) -> Reply {
    // A link checker must not use it up.
    if request.method != Method::GET {
        return Err(Error::MethodNotAllowed);
    }
    if let Some(replaced) = cookie(&app.site, &request) {
        app.access.end_if_whole(replaced).await?;
    }
    match app.access.sign_in_browser(SignIn::Link(code)).await {
        // A fragment goes to the page, and to no server.
        Ok(Halves { cookie, key }) => {
            Ok((set_cookie(&app.site, Some(&cookie)), Redirect::to(&format!("../#/signed-in/{key}"))).into_response())
        }
        Err(Error::Unauthorized(_)) => Ok(Redirect::to("../#/link-expired").into_response()),
        Err(error) => Err(error),
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Session<'a> {
    caller: &'a Token,
    public_url: &'a str,
}

/// Tell who the caller is
#[utoipa::path(get, path = "/api/session", responses((status = OK, body = Session)))]
async fn show_session(State(app): State<App>, caller: Caller) -> Reply {
    ok(Session { caller: &caller.token, public_url: app.site.as_str() })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Proof {
    /// An approver's or an admin's token, which is exchanged for the board's cookie and key.
    token: Option<String>,
    /// The code in a sign-in link, which is exchanged for a secret.
    link: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SignedIn {
    /// Works as a token for up to 30 days.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
    /// To be sent as `X-Session-Key`, together with the cookie.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
}

/// Sign in
#[utoipa::path(post, path = "/api/session", security(()), request_body = Proof, responses((status = OK, body = SignedIn)))]
async fn sign_in(State(app): State<App>, Body(proof): Body<Proof>) -> Reply {
    match (proof.token, proof.link) {
        (Some(token), None) => {
            let Approver(person) = app.access.authenticate(&token).await?.try_into()?;
            let Halves { cookie, key } = app.access.sign_in_browser(SignIn::As(person)).await?;
            Ok((set_cookie(&app.site, Some(&cookie)), ok(SignedIn { secret: None, key: Some(key) })).into_response())
        }
        (None, Some(code)) => ok(SignedIn { secret: Some(app.access.sign_in(SignIn::Link(code)).await?), key: None }),
        _ => Err(Error::invalid("Send either token or link.")),
    }
}

/// Sign out
#[utoipa::path(delete, path = "/api/session", responses((status = OK, body = Done)))]
async fn sign_out(State(app): State<App>, caller: Caller) -> Reply {
    app.access.sign_out(&caller).await?;
    Ok((set_cookie(&app.site, None), ok(Done {})).into_response())
}
