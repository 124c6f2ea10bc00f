//! The tools as one key sees them: on the plans that it reaches, at its own pace, and under the owner's eye.

use crate::credentials::Credential;
use crate::desk::Desk;
use crate::hub::{Hub, apart};
use crate::mcp::{self, Keeper, PLAN_IMAGE, Toolbox, describe};
use crate::now;
use leeway_plan::{Code, Refusal, words};
use leeway_tools::requests::PATIENCE_MS;
use leeway_tools::{Grant, Studio, Tool, table};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

pub const CHECK_PROPOSAL: &str = "check_proposal";
/// The owner's page answers PENDING well before this, unless a search is running there.
const LONGEST_WAIT: Duration = Duration::from_millis(2 * PATIENCE_MS as u64);

#[derive(Clone)]
pub struct Keyed {
    pub hub: Arc<Hub>,
    pub credential: Credential,
}

struct AtDesk(Keyed, Arc<Desk>);

impl Keeper for AtDesk {
    fn with<T>(&self, work: impl FnOnce(&mut Studio) -> T) -> Result<T, Refusal> {
        // It may have been revoked while its search ran.
        self.0.hub.store.still_valid(&self.0.credential.id)?;
        self.1.with(work)
    }

    fn search<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.1.searching.lock();
        work()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CreatePlan {
    name: String,
}

impl Keyed {
    fn may_create(&self) -> Result<(), Refusal> {
        self.credential.terms.grant.check(Grant::Edit, "create_plan")?;
        let limited = || {
            Refusal::new(
                Code::Forbidden,
                "This key is for chosen plans, so it cannot create one.",
                "Ask the owner.",
            )
        };
        self.credential.terms.plans.is_none().ok_or_else(limited)
    }

    fn keep_pace(&self, is_an_edit: bool) -> Result<(), Refusal> {
        let mut paces = self.hub.paces.lock();
        let pace = paces.entry(self.credential.id.clone()).or_default();
        pace.call(now())?;
        if is_an_edit { pace.edit(now()) } else { Ok(()) }
    }

    fn list_plans(&self) -> Result<Value, Refusal> {
        let reached = self
            .hub
            .store
            .plans()?
            .into_iter()
            .filter(|plan| plan.deleted.is_none() && self.credential.reaches(&plan.id));
        let plans: Vec<Value> = reached.map(|plan| json!({"id": plan.id, "name": plan.name})).collect();
        Ok(
            json!({"ok": true, "summary": format!("This key reaches {}.", words::count(plans.len(), "plan")), "plans": plans}),
        )
    }

    fn create_plan(&self, args: Value) -> Result<Value, Refusal> {
        self.may_create()?;
        let plan = self.hub.store.create(&mcp::parse::<CreatePlan>(args)?.name, &Default::default())?;
        Ok(
            json!({"ok": true, "summary": format!("Created {}. Give its id as plan in each call.", plan.name), "rev": 0, "plan": {"id": plan.id, "name": plan.name}}),
        )
    }
}

fn is_served(tool: &Tool) -> bool {
    tool.works_without_a_page() || tool.name == CHECK_PROPOSAL
}

impl Toolbox for Keyed {
    fn descriptors(&self) -> Vec<Value> {
        let mut all = mcp::descriptors(|tool| {
            is_served(tool) && self.credential.terms.grant >= Grant::needed_for(tool)
        });
        let plan = json!({"type": "string", "description": "Its id or name, if list_plans has several."});
        all.iter_mut().for_each(|descriptor| descriptor["inputSchema"]["properties"]["plan"] = plan.clone());
        all.push(describe("list_plans", "List the plans that this key reaches.", json!({}), [true, false]));
        all.extend(self.may_create().ok().map(|()| {
            describe(
                "create_plan",
                "Start a blank plan with a name.",
                json!({"name": {"type": "string"}}),
                [false, false],
            )
        }));
        all
    }

    async fn call(&self, name: String, mut args: Value) -> Result<Value, Refusal> {
        let (own, tool) = (self.clone(), table::find(&name));
        let needed =
            tool.as_ref().map_or(if name == "create_plan" { Grant::Edit } else { Grant::Read }, |tool| {
                Grant::needed_for(tool)
            });
        self.keep_pace(
            needed > Grant::Read && needed <= self.credential.terms.grant && args["dry_run"] != true,
        )?;
        match &*name {
            "list_plans" => return self.list_plans(),
            "create_plan" => return apart(move || own.create_plan(args)).await,
            PLAN_IMAGE => {}
            _ if is_served(tool?) => self.credential.terms.grant.check(needed, &name)?,
            _ => {
                return Err(Refusal::new(
                    Code::Forbidden,
                    format!("{name} works only in the studio's page."),
                    "Ask the person to do it there.",
                ));
            }
        }
        let wanted: Option<String> =
            mcp::parse(args.as_object_mut().and_then(|args| args.shift_remove("plan")).unwrap_or_default())?;
        let desk =
            self.hub.desk(&self.hub.store.find(wanted.as_deref(), |plan| self.credential.reaches(plan))?.id);
        let (key, is_the_owners_business) =
            (self.credential.key(), needed > Grant::Read || name == CHECK_PROPOSAL);
        match is_the_owners_business.then(|| desk.members.lock().ask_the_owner(key.clone(), &name, &args)).flatten() {
            Some(answer) => tokio::time::timeout(LONGEST_WAIT, answer).await.ok().and_then(Result::ok).filter(Value::is_object).ok_or_else(|| {
                let next_step = "It may yet be applied. Call get_history to see, and use an idempotency_key if you send it again.";
                Refusal::new(Code::Pending, "The owner has the plan open, and their page has not answered.", next_step)
            }),
            None if name == CHECK_PROPOSAL => Err(Refusal::new(Code::NotFound, "The owner has closed the plan, and its proposals went with it.", "Call get_history to see what was applied.")),
            None => apart(move || mcp::answer(&AtDesk(own, desk), Some(key), &name, args)).await,
        }
    }
}
