//! The live feed's WebSocket. It only tells: nothing that a client sends, after its token, has any effect.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::{FromRequestParts, Request, State};
use hyper::upgrade::OnUpgrade;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::App;
use super::input::Query;
use super::reply::Reply;
use super::roles::{self, Approver};
use super::wire::{self, Gone, Wire};
use crate::approval::{Filter, Sight};
use crate::caller::Caller;
use crate::clock::Millis;
use crate::error::{Error, Result};
use crate::feed::{Audience, Closed, Frame, Snapshot, Viewer, snapshot_frames};
use crate::mirror::GatewayStatus;

const TOKEN_WITHIN: Duration = Duration::from_secs(10);
const GOODBYE_WITHIN: Duration = Duration::from_secs(2);

/// Why a socket ends.
#[derive(Debug, thiserror::Error)]
enum End {
    #[error(transparent)]
    Feed(#[from] Closed),
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("")]
    Gone,
}

impl From<Gone> for End {
    fn from(_: Gone) -> Self {
        Self::Gone
    }
}

pub fn status_frame(app: &App, sight: &Sight) -> Frame {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "status")]
    struct Status {
        now: Millis,
        gateways: Vec<GatewayStatus>,
    }
    Frame::json(&Status { now: app.queue.clock.now(), gateways: app.gateways.status(sight) })
}

/// What a socket begins with.
struct Opening {
    /// `None` if a token or a session's key is to come as the first message.
    caller: Option<Approver>,
    cookie: Option<String>,
    filter: Filter,
}

pub async fn upgrade(State(app): State<App>, Query(filter): Query<Filter>, request: Request) -> Reply {
    let (mut request, body) = request.into_parts();
    // A program is refused in HTTP. A page cannot read that, so it is refused with a close code.
    let caller = match roles::bearer(&request)? {
        Some(_) => Some(Approver::from_request_parts(&mut request, &app).await?),
        None => None,
    };
    let cookie = roles::cookie(&app.site, &request).map(str::to_owned);
    let (response, upgrade) = wire::accept(Request::from_parts(request, body))?;
    app.tasks.finish(serve(app.clone(), upgrade, Box::new(Opening { caller, cookie, filter })));
    Ok(response)
}

/// The opening and the goodbye are boxed so that an idle socket does not carry their size.
async fn serve(app: App, upgrade: OnUpgrade, opening: Box<Opening>) {
    let Ok(mut wire) = Box::pin(Wire::open(upgrade)).await else { return };
    let opened = Box::pin(subscribe(&app, &mut wire, *opening)).await;
    let Err(end) = match opened {
        Ok((caller, snapshot, viewer)) => tokio::select! {
            biased;
            ended = tell(&app, &mut wire, &caller.sight, snapshot, &viewer) => ended,
            () = caller.ended(&app.queue.clock) => Err(Error::REVOKED.into()),
        },
        Err(end) => Err(end),
    };
    let code = match end {
        End::Gone => return,
        End::Refused(Error::Unauthorized(_) | Error::Forbidden(_)) => CloseCode::Policy,
        End::Refused(_) | End::Feed(_) => CloseCode::Again,
    };
    Box::pin(timeout(GOODBYE_WITHIN, wire.close(code, &end.to_string()))).await.ok();
}

async fn subscribe(app: &App, wire: &mut Wire, opening: Opening) -> Result<(Caller, Snapshot, Viewer), End> {
    let Approver(caller) = match opening.caller {
        Some(known) => known,
        None => first_message(app, wire, opening.cookie.as_deref()).await?,
    };
    app.queue.refresh(&caller.sight).await?;
    let (snapshot, viewer) = app.queue.feed.watch(Audience { sight: caller.sight.clone(), filter: opening.filter })?;
    Ok((caller, snapshot, viewer))
}

async fn first_message(app: &App, wire: &mut Wire, cookie: Option<&str>) -> Result<Approver, End> {
    #[derive(Deserialize)]
    #[serde(tag = "type", rename_all = "lowercase")]
    enum Greeting {
        Auth { token: Option<String>, key: Option<String> },
    }
    let missing = || Error::Unauthorized(r#"The first message must be {"type":"auth","token":"…"}."#);
    let message = tokio::select! {
        message = timeout(TOKEN_WITHIN, wire.reader.next()) => message.map_err(|_| missing())??,
        () = app.tasks.stopping() => return Err(Closed::Stopping.into()),
    };
    wire.reader.settle().await?;
    let caller = match serde_json::from_slice(&message).map_err(|_| missing())? {
        Greeting::Auth { token: Some(token), .. } => app.access.authenticate(&token).await?,
        Greeting::Auth { token: None, key } => roles::browser(app, cookie, key.as_deref()).await?,
    };
    Ok(caller.try_into()?)
}

async fn tell(
    app: &App,
    wire: &mut Wire,
    sight: &Sight,
    snapshot: Snapshot,
    viewer: &Viewer,
) -> Result<Infallible, End> {
    for page in snapshot_frames(snapshot, app.queue.clock.now(), app.site.as_str()) {
        wire.unsent.push_back(page);
        send(wire, viewer).await?;
    }
    wire.unsent.push_back(status_frame(app, sight));
    loop {
        send(wire, viewer).await?;
        tokio::select! {
            biased;
            taken = viewer.take(&mut wire.unsent) => taken?,
            message = wire.reader.next() => {
                message?;
                wire.reader.settle().await?;
            }
        }
    }
}

/// A client that has stopped reading is let go once its backlog passes the limit.
async fn send(wire: &mut Wire, viewer: &Viewer) -> Result<(), End> {
    tokio::select! {
        biased;
        flushed = wire.flush() => Ok(flushed?),
        why = viewer.closed() => Err(why.into()),
    }
}
