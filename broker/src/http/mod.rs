//! The HTTP API, the live feed and the board's files.
//!
//! A request passes `edge` (host, origin, path prefix), then its route's extractors, whose types say who
//! may call it, and then one call into the rest of the broker.

mod assets;
mod edge;
mod input;
mod memory;
mod openapi;
mod reply;
mod roles;
mod routes;
mod socket;
mod wire;

use std::ops;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
pub use memory::Memory;
pub use openapi::description;
pub use socket::status_frame;
use tower::ServiceExt;

use crate::access::{Access, RateLimit};
use crate::config::Site;
use crate::error::Error;
use crate::metrics::Metrics;
use crate::mirror::Gateways;
use crate::notify::Notifier;
use crate::queue::Queue;
use crate::tasks::Tasks;

/// All that a route can reach.
pub struct Parts {
    pub site: Site,
    pub allowed_origins: Vec<String>,
    pub queue: Queue,
    pub access: Access,
    pub gateways: Gateways,
    pub notifier: Notifier,
    pub metrics: Metrics,
    pub tasks: Tasks,
    pub memory: Memory,
    pub asks: RateLimit,
    pub definition_saves: RateLimit,
}

#[derive(Clone)]
pub struct App(pub Arc<Parts>);

impl ops::Deref for App {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

/// Answers requests.
#[derive(Clone)]
pub struct Handler {
    app: App,
    router: Router,
}

impl Handler {
    pub fn new(app: App) -> Self {
        let router = Router::from(routes::all())
            .route("/ws", get(socket::upgrade))
            .merge(assets::routes())
            .fallback(async || Error::NotFound("route"))
            .method_not_allowed_fallback(async || Error::MethodNotAllowed)
            .with_state(app.clone());
        Self { app, router }
    }

    pub fn handle(&self, mut request: Request) -> impl Future<Output = Response> + use<> {
        let (visitor, screened) = edge::screen(&self.app, &mut request);
        let routed = screened.map(|()| Box::pin(self.router.clone().oneshot(request)));
        async move {
            let response = match routed {
                Ok(routed) => routed.await.into_response(),
                Err(answer) => answer.into_response(),
            };
            visitor.finish(response)
        }
    }
}
