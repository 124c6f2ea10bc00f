//! The pages that have a plan open, each on a WebSocket.

use crate::credentials::{Credential, Role};
use crate::desk::Desk;
use crate::hub::{Hub, apart};
use crate::keyed::CHECK_PROPOSAL;
use crate::now;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures::{SinkExt, StreamExt};
use leeway_plan::{Code, Refusal};
use leeway_tools::live::{Change, Other, Presence, ToPage, ToServer};
use leeway_tools::{Grant, Key, Studio};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

const MOST_MEMBERS: usize = 100;
/// A page that is this many messages behind is dropped, and catches up when it connects again.
const MOST_QUEUED: usize = 2000;
const BEAT: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(60);
/// Between two of one page's words on where it is.
const BREATH: Duration = Duration::from_millis(15);

struct Member {
    name: String,
    is_owner: bool,
    presence: Option<Presence>,
    queue: mpsc::Sender<Utf8Bytes>,
    /// The keys' calls that it has not answered yet.
    asked: BTreeMap<u32, oneshot::Sender<Value>>,
}

#[derive(Default)]
pub struct Members {
    /// Numbers both members and questions.
    last: u32,
    all: BTreeMap<u32, Member>,
    /// The page that took each key's last edit, and so holds its proposal.
    holders: BTreeMap<String, u32>,
}

impl Members {
    fn tell_those(&mut self, is_told: impl Fn(u32) -> bool, message: &ToPage) {
        if self.all.keys().any(|number| is_told(*number)) {
            let text = Utf8Bytes::from(serde_json::to_string(message).unwrap_or_default());
            self.all
                .retain(|number, member| !is_told(*number) || member.queue.try_send(text.clone()).is_ok());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// One member, or all.
    pub fn tell(&mut self, member: Option<u32>, message: &ToPage) {
        self.tell_those(|number| member.is_none_or(|member| member == number), message);
    }

    pub fn dismiss(&mut self) {
        self.all.clear();
    }

    /// Hands a call to the owner's page, if one is open: of several, to the one that is strictest with agents.
    pub fn ask_the_owner(&mut self, key: Key, tool: &str, args: &Value) -> Option<oneshot::Receiver<Value>> {
        let holder = self
            .holders
            .get(&key.id)
            .copied()
            .filter(|holder| tool == CHECK_PROPOSAL && self.all.contains_key(holder));
        let owners = self
            .all
            .iter_mut()
            .filter(|(number, member)| member.is_owner && holder.is_none_or(|holder| holder == **number));
        let (&owner, member) =
            owners.min_by_key(|(_, member)| member.presence.as_ref().map(|presence| presence.access))?;
        let (sender, answer) = oneshot::channel();
        self.holders.insert(key.id.clone(), owner);
        self.last += 1;
        member.asked.retain(|_, waiter| !waiter.is_closed());
        member.asked.insert(self.last, sender);
        self.tell(
            Some(owner),
            &ToPage::Ask { number: self.last, key, tool: tool.to_owned(), args: args.clone() },
        );
        Some(answer)
    }

    fn other(&self, number: u32) -> Option<ToPage> {
        let member = self.all.get(&number)?;
        Some(ToPage::Here(Other { number, name: member.name.clone(), presence: member.presence.clone()? }))
    }
}

struct Visit {
    hub: Arc<Hub>,
    desk: Arc<Desk>,
    credential: Credential,
    number: u32,
}

impl Drop for Visit {
    fn drop(&mut self) {
        let mut members = self.desk.members.lock();
        members.all.remove(&self.number);
        members.tell(None, &ToPage::Gone(self.number));
    }
}

impl Visit {
    fn begin(
        hub: Arc<Hub>,
        plan: &str,
        credential: Credential,
        queue: mpsc::Sender<Utf8Bytes>,
    ) -> Result<Self, Refusal> {
        let (desk, terms) = (hub.desk(plan), &credential.terms);
        if desk.members.lock().all.len() >= MOST_MEMBERS {
            let message = format!("The plan is open in {MOST_MEMBERS} pages, which is the limit.");
            return Err(Refusal::new(Code::TooLarge, message, "Close some."));
        }
        let member = Member {
            name: terms.name.clone(),
            is_owner: terms.role == Role::Owner,
            presence: None,
            queue,
            asked: BTreeMap::new(),
        };
        let join = |studio: &Studio, ids: Option<_>| {
            let mut members = desk.members.lock();
            members.last += 1;
            let (number, others) = (
                members.last,
                members.all.keys().filter_map(|other| members.other(*other)).collect::<Vec<_>>(),
            );
            members.all.insert(number, member);
            for message in
                ids.map(ToPage::Ids).into_iter().chain([ToPage::News(studio.news(None))]).chain(others)
            {
                members.tell(Some(number), &message);
            }
            number
        };
        let number = desk.with_then(
            |studio| (terms.grant > Grant::Read).then(|| studio.lend_ids().ok()).flatten(),
            join,
        )?;
        Ok(Self { hub, desk, credential, number })
    }

    /// The name that a change goes into the log under.
    fn author(&self, change: &Change) -> Result<String, Refusal> {
        let terms = &self.credential.terms;
        match &change.key {
            _ if terms.grant == Grant::Read => {
                Err(Refusal::new(Code::Forbidden, "This link is to view the plan, not to edit it.", ""))
            }
            Some(key) if terms.role == Role::Owner => Ok(self.hub.store.still_valid(key)?.terms.name),
            _ => Ok(terms.name.clone()),
        }
    }

    /// If the store fails, the line is dropped, and the page sends the change again.
    fn take(&self, change: Change) -> Result<(), Refusal> {
        let accept = |studio: &mut Studio| -> Result<_, Refusal> {
            let wants_ids = studio.accept(&change, &self.author(&change)?, now())?;
            Ok(wants_ids.then(|| studio.lend_ids().ok()).flatten())
        };
        let outcome = self.desk.with(accept).or_else(|refusal| {
            if refusal.code == Code::TooLarge { Ok(Err(refusal)) } else { Err(refusal) }
        })?;
        let mut members = self.desk.members.lock();
        outcome.iter().flatten().for_each(|ids| members.tell(Some(self.number), &ToPage::Ids(ids.clone())));
        members.tell(
            Some(self.number),
            &ToPage::Settled { origin: change.origin, refusal: outcome.err().map(|refusal| refusal.message) },
        );
        Ok(())
    }

    /// Says whether the page should now pause for breath.
    fn hear(&self, text: &str) -> Result<bool, Refusal> {
        self.hub.store.still_valid(&self.credential.id)?;
        match leeway_plan::json::read(text).map_err(|error| Refusal::invalid(error.to_string(), ""))? {
            ToServer::Change(change) => return self.take(*change).map(|()| false),
            ToServer::Checkpoint { name, by } => {
                self.credential.terms.grant.check(Grant::Edit, "a checkpoint")?;
                self.desk.with(|studio| {
                    drop(studio.run(&mut studio.call(by, "create_checkpoint", json!({"name": name}), now())))
                })?;
            }
            ToServer::Here(presence) => {
                let mut members = self.desk.members.lock();
                let member = members
                    .all
                    .get_mut(&self.number)
                    .filter(|member| presence.is_sound() && member.presence.as_ref() != Some(&presence));
                if let Some(message) = member
                    .map(|member| member.presence = Some(presence))
                    .and_then(|()| members.other(self.number))
                {
                    members.tell_those(|number| number != self.number, &message);
                }
            }
            ToServer::Answer { number, result } => {
                let waiter = self
                    .desk
                    .members
                    .lock()
                    .all
                    .get_mut(&self.number)
                    .and_then(|member| member.asked.remove(&number));
                waiter.into_iter().for_each(|waiter| drop(waiter.send(result.clone())));
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Until either end closes it, or its credential is no longer good.
pub async fn attend(socket: WebSocket, hub: Arc<Hub>, plan: String, credential: Credential) {
    let ((queue, mut queued), (mut sink, mut stream)) = (mpsc::channel(MOST_QUEUED), socket.split());
    let visit = match apart(move || Visit::begin(hub, &plan, credential, queue)).await {
        Ok(visit) => Arc::new(visit),
        Err(refusal) => {
            return drop(
                sink.send(Message::text(json!(ToPage::Refused(refusal.to_string())).to_string())).await,
            );
        }
    };
    let writing = async {
        let mut beats = tokio::time::interval_at(tokio::time::Instant::now() + BEAT, BEAT);
        loop {
            let text = tokio::select! {
                text = queued.recv() => text?,
                _ = beats.tick() => json!(ToPage::Beat).to_string().into(),
            };
            visit.hub.store.still_valid(&visit.credential.id).ok()?;
            sink.send(Message::Text(text)).await.ok()?;
        }
    };
    let reading = async {
        loop {
            let (Message::Text(text), visit) =
                (timeout(SILENCE, stream.next()).await.ok()??.ok()?, visit.clone())
            else {
                continue;
            };
            if apart(move || visit.hear(&text)).await.ok()? {
                sleep(BREATH).await;
            }
        }
    };
    let _: Option<()> = tokio::select! {
        end = writing => end,
        end = reading => end,
    };
}
