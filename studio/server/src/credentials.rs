//! Who may come in: the owner, agents with keys, and guests with links. Only the hash of a secret is kept.

use crate::now;
use crate::store::{DAY_MS, Store, failed, random};
use leeway_plan::{Code, Refusal, invariants, words};
use leeway_tools::{Grant, Key};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const OWNER: &str = "Owner";
const LIFETIMES: [u32; 3] = [30, 90, 365];
/// Its last use is written down no more often than this.
const MINUTE_MS: i64 = 60_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Owner,
    Key,
    Link,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub role: Role,
    pub name: String,
    #[serde(default)]
    pub grant: Grant,
    /// With none, it is for every plan.
    pub plans: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Credential {
    pub id: String,
    #[serde(flatten)]
    pub terms: Terms,
    pub expires: Option<i64>,
    pub last_used: Option<i64>,
}

fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

fn shut_out() -> Refusal {
    Refusal::new(
        Code::Forbidden,
        "That key or link is unknown, expired or revoked.",
        "Ask the owner for a new one.",
    )
}

impl Credential {
    pub fn reaches(&self, plan: &str) -> bool {
        self.terms.plans.as_ref().is_none_or(|plans| plans.iter().any(|own| own == plan))
    }

    pub(crate) fn key(&self) -> Key {
        Key { id: self.id.clone(), name: self.terms.name.clone(), grant: self.terms.grant }
    }

    pub fn has_expired(&self) -> bool {
        self.expires.is_some_and(|expires| expires <= now() as i64)
    }
}

impl Store {
    fn credentials_where(
        &self,
        condition: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<Credential>, Refusal> {
        let reader = self.reader.lock();
        let query = format!(
            "SELECT id, terms, expires, last_used FROM credentials WHERE revoked IS NULL AND {condition} ORDER BY rowid"
        );
        let rows: Vec<(String, String, _, _)> = reader
            .prepare_cached(&query)
            .and_then(|mut query| query.query_map(values, |row| row.try_into())?.collect())
            .map_err(failed)?;
        rows.into_iter()
            .map(|(id, terms, expires, last_used)| {
                Ok(Credential {
                    id,
                    terms: serde_json::from_str(&terms).map_err(failed)?,
                    expires,
                    last_used,
                })
            })
            .collect()
    }

    /// The keys and links that have not been revoked.
    pub fn credentials(&self) -> Result<Vec<Credential>, Refusal> {
        self.credentials_where("terms ->> 'role' != 'owner'", [])
    }

    /// Asked afresh each time, since `leeway key` may have revoked it from another process.
    pub(crate) fn still_valid(&self, id: &str) -> Result<Credential, Refusal> {
        self.credentials_where("id = ?", [id])?
            .pop()
            .filter(|found| !found.has_expired())
            .ok_or_else(shut_out)
    }

    pub(crate) fn admit(&self, secret: &str) -> Result<Credential, Refusal> {
        let found = self
            .credentials_where("hash = ?", [hash(secret)])?
            .pop()
            .filter(|found| !found.has_expired())
            .ok_or_else(shut_out)?;
        if found.last_used.is_none_or(|last| last + MINUTE_MS < now() as i64) {
            // A full disk must not lock everyone out of reading.
            let _ = self.write(|store| {
                store.execute(
                    "UPDATE credentials SET last_used = ? WHERE id = ?",
                    params![now() as i64, found.id],
                )
            });
        }
        Ok(found)
    }

    fn insert(&self, terms: &Terms, expires: Option<i64>) -> Result<(String, String), Refusal> {
        let (id, secret) = (format!("k{}", random::<4>()?), format!("leeway_{}", random::<24>()?));
        self.write(|store| {
            store.execute(
                "UPDATE credentials SET revoked = ? WHERE terms ->> 'role' = 'owner' AND ?",
                params![now() as i64, terms.role == Role::Owner],
            )?;
            store.execute(
                "INSERT INTO credentials VALUES (?, ?, ?, ?, NULL, NULL)",
                params![id, hash(&secret), serde_json::json!(terms).to_string(), expires],
            )
        })?;
        Ok((id, secret))
    }

    /// Makes a key or a link, and gives its id and its secret.
    pub fn issue(&self, mut terms: Terms, days: u32) -> Result<(String, String), Refusal> {
        terms.name = terms.name.trim().to_owned();
        invariants::check_name(&terms.name)?;
        let others = self.credentials()?;
        let is_taken = others
            .iter()
            .map(|other| &*other.terms.name)
            .chain([OWNER])
            .any(|name| words::same_name(name, &terms.name));
        let fault = match (terms.role, terms.grant, terms.plans.as_deref()) {
            _ if is_taken => "That name is taken, and the log tells people and agents apart by their names.",
            _ if !LIFETIMES.contains(&days) => "It lasts 30, 90 or 365 days.",
            (Role::Key, _, None | Some([_, ..])) | (Role::Link, Grant::Read | Grant::Edit, Some([_])) => "",
            _ => "A key is for all plans or for some, and a link is to view or to edit one.",
        };
        if !fault.is_empty() {
            return Err(Refusal::invalid(fault, "Change that, and try again."));
        }
        for plan in terms.plans.iter_mut().flatten() {
            *plan = self.find(Some(plan), |_| true)?.id;
        }
        self.insert(&terms, Some(now() as i64 + i64::from(days) * DAY_MS))
    }

    pub fn has_an_owner(&self) -> Result<bool, Refusal> {
        Ok(!self.credentials_where("terms ->> 'role' = 'owner'", [])?.is_empty())
    }

    /// What follows the studio's address in a new sign-in link. Any earlier one stops working.
    pub fn new_sign_in(&self) -> Result<String, Refusal> {
        let (_, secret) = self.insert(
            &Terms { role: Role::Owner, name: OWNER.to_owned(), grant: Grant::Full, plans: None },
            None,
        )?;
        Ok(format!("/#signin={secret}"))
    }

    /// By id or name.
    pub fn revoke(&self, wanted: &str) -> Result<(), Refusal> {
        let found = self
            .credentials()?
            .into_iter()
            .find(|each| each.id == wanted || words::same_name(&each.terms.name, wanted));
        let found = found.ok_or_else(|| {
            Refusal::new(
                Code::NotFound,
                format!("There is no key or link {}.", words::quoted(wanted)),
                "List them, and choose one.",
            )
        })?;
        self.write(|store| {
            store.execute("UPDATE credentials SET revoked = ? WHERE id = ?", params![now() as i64, found.id])
        })
        .map(drop)
    }
}
