//! The routes that need a credential. One guard stands before them all, and no body is read until it has passed.

use crate::credentials::{Credential, Role, Terms};
use crate::hub::{Hub, apart};
use crate::keyed::Keyed;
use crate::live;
use crate::mcp::Mcp;
use crate::sites::host_of;
use axum::extract::{DefaultBodyLimit, Path, Query, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, delete, get, post};
use axum::{Extension, Json, Router};
use leeway_plan::{Code, Refusal, file};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

/// A page cannot set a WebSocket's headers, so its secret follows this in the list of protocols.
const PROTOCOL: &str = "leeway";
/// A change holds things as they were and as they are, and a plan in a request is escaped.
const LARGEST_MESSAGE: usize = 2 * file::LARGEST_FILE;

struct Failure(StatusCode, Refusal);

type Answer<T = Json<Value>> = Result<T, Failure>;
type Shared = State<Arc<Hub>>;

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.code {
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotSaved => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self(status, refusal)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let challenge =
            (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, Json(self.1.to_json())).into_response()
    }
}

/// Another site must not get here through a name of its own for this computer, nor from a page of its own.
fn check_place(origin: &str, headers: &HeaderMap) -> Result<(), Refusal> {
    let own = host_of(origin);
    let is_own =
        |host: &header::HeaderValue| host == own || *host == own.replacen("localhost", "127.0.0.1", 1);
    if headers.get(header::HOST).is_some_and(is_own)
        && headers.get(header::ORIGIN).is_none_or(|from| from == origin)
    {
        return Ok(());
    }
    Err(Refusal::new(
        Code::Forbidden,
        "The request's Host or Origin is not this server's.",
        "Behind a proxy, pass the Host header on, and start the server with --url.",
    ))
}

async fn guard(
    State((hub, roles)): State<(Arc<Hub>, &'static [Role])>,
    mut request: Request,
    next: Next,
) -> Answer<Response> {
    check_place(&hub.origin, request.headers())?;
    let said = request
        .headers()
        .get(header::AUTHORIZATION)
        .or(request.headers().get(header::SEC_WEBSOCKET_PROTOCOL));
    let secret =
        said.and_then(|said| said.to_str().ok()?.rsplit([' ', ',']).next()).unwrap_or_default().to_owned();
    let unknown = |refusal: Refusal| {
        if refusal.code == Code::Forbidden {
            Failure(StatusCode::UNAUTHORIZED, refusal)
        } else {
            refusal.into()
        }
    };
    let credential = apart(move || hub.store.admit(&secret)).await.map_err(unknown)?;
    if !roles.contains(&credential.terms.role) {
        let next_step =
            "A key is for /mcp, a link is for one plan in the browser, and the rest is the owner's.";
        return Err(
            Refusal::new(Code::Forbidden, "That credential is not for this address.", next_step).into()
        );
    }
    request.extensions_mut().insert(credential);
    Ok(([(header::CACHE_CONTROL, "no-store")], next.run(request).await).into_response())
}

async fn overview(State(hub): Shared) -> Answer {
    Ok(Json(json!({"plans": hub.store.plans()?, "credentials": hub.store.credentials()?})))
}

#[derive(Deserialize)]
struct NewPlan {
    name: String,
    text: String,
}

async fn create_plan(State(hub): Shared, Json(new): Json<NewPlan>) -> Answer {
    Ok(Json(json!(apart(move || hub.store.create(&new.name, &file::read(&new.text)?)).await?)))
}

async fn delete_plan(State(hub): Shared, Path(id): Path<String>) -> Answer {
    apart(move || hub.desk(&id).delete()).await?;
    Ok(Json(json!({})))
}

async fn restore_plan(State(hub): Shared, Path(id): Path<String>) -> Answer {
    apart(move || hub.store.set_deleted(&id, false)).await?;
    Ok(Json(json!({})))
}

#[derive(Deserialize)]
struct NewCredential {
    #[serde(flatten)]
    terms: Terms,
    days: u32,
}

async fn issue(State(hub): Shared, Json(new): Json<NewCredential>) -> Answer {
    let (id, secret) = apart(move || hub.store.issue(new.terms, new.days)).await?;
    Ok(Json(json!({"id": id, "secret": secret})))
}

async fn revoke(State(hub): Shared, Path(id): Path<String>) -> Answer {
    apart(move || hub.store.revoke(&id).map(|()| hub.call_the_roll())).await?;
    Ok(Json(json!({})))
}

#[derive(Deserialize)]
struct Which {
    plan: Option<String>,
}

/// A page asks this first, since a browser does not say why a WebSocket was refused.
async fn session(
    State(hub): Shared,
    Extension(credential): Extension<Credential>,
    Query(which): Query<Which>,
) -> Answer {
    let plan = hub.store.find(which.plan.as_deref(), |plan| credential.reaches(plan))?;
    Ok(Json(json!({"plan": plan, "name": credential.terms.name, "grant": credential.terms.grant})))
}

async fn attend(
    State(hub): Shared,
    Extension(credential): Extension<Credential>,
    Query(which): Query<Which>,
    upgrade: WebSocketUpgrade,
) -> Answer<Response> {
    let plan = hub.store.find(which.plan.as_deref(), |plan| credential.reaches(plan))?.id;
    let largest =
        if credential.terms.grant == leeway_tools::Grant::Read { 64 << 10 } else { LARGEST_MESSAGE };
    let upgrade = upgrade
        .protocols([PROTOCOL])
        .read_buffer_size(8 << 10)
        .max_message_size(largest)
        .max_frame_size(largest);
    Ok(upgrade.on_upgrade(|socket| live::attend(socket, hub, plan, credential)))
}

/// With no sessions, every request shows its key.
async fn mcp(State(hub): Shared, Extension(credential): Extension<Credential>, request: Request) -> Response {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts()
        .with_max_request_body_bytes(16 << 20);
    let keyed = Keyed { hub, credential };
    StreamableHttpService::new(
        move || Ok(Mcp(keyed.clone())),
        Arc::new(NeverSessionManager::default()),
        config,
    )
    .handle(request)
    .await
    .into_response()
}

pub fn routes(hub: Arc<Hub>) -> Router {
    let only = |roles: &'static [Role], routes: Router<Arc<Hub>>| {
        routes.route_layer(middleware::from_fn_with_state((hub.clone(), roles), guard))
    };
    let owners = Router::new()
        .route("/api/overview", get(overview))
        .route("/api/plans", post(create_plan))
        .route("/api/plans/{id}", delete(delete_plan))
        .route("/api/plans/{id}/restore", post(restore_plan))
        .route("/api/credentials", post(issue))
        .route("/api/credentials/{id}", delete(revoke))
        .layer(DefaultBodyLimit::max(LARGEST_MESSAGE));
    let pages = Router::new().route("/api/session", get(session)).route("/api/live", get(attend));
    only(&[Role::Owner], owners)
        .merge(only(&[Role::Owner, Role::Link], pages))
        .merge(only(&[Role::Key], Router::new().route("/mcp", any(mcp))))
        .with_state(hub)
}
