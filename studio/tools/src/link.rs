//! A link that carries a whole plan in its fragment, which a browser sends to no server.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use leeway_plan::file::{self, Document};
use leeway_plan::order::map_of;
use leeway_plan::plan::Slot;
use leeway_plan::{Aid, Code, Entity, Plan, Profile, Refusal, Rule};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const USUAL_ADDRESS: &str = "http://localhost:8080/";
pub const MARKER: &str = "#plan=";
/// Chromium takes addresses of up to 2 MB.
const LONGEST: usize = 1_500_000;

/// What a link leaves out unless the person ticks it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum Private {
    Client,
    Aid,
    Notes,
    Reasons,
}

impl Private {
    pub const ALL: [Self; 4] = [Self::Client, Self::Aid, Self::Notes, Self::Reasons];
}

/// What a verdict depends on.
fn needs(profile: &Profile) -> impl PartialEq {
    let Aid { width, length, pivot, steering_radius, step, .. } = profile.aid;
    ([width, length, pivot, steering_radius, step, profile.margin], profile.transfer_side)
}

fn shared(plan: &Plan, included: &[Private]) -> Plan {
    let has = |part| included.contains(&part);
    let kept = |entity: &Entity| {
        Some(match entity {
            Entity::Underlay(_) => return None,
            Entity::Note(note) if !note.unsettled && !has(Private::Notes) => return None,
            Entity::Rule(rule) if !has(Private::Reasons) => {
                Rule { why: String::new(), ..rule.clone() }.into()
            }
            Entity::Profile(own) => {
                let usual = Profile::default();
                let [aid, client] =
                    [Private::Aid, Private::Client].map(|part| if has(part) { own } else { &usual });
                Profile {
                    pack: own.pack.clone(),
                    client: client.client.clone(),
                    prices: client.prices.clone(),
                    aid_withheld: own.aid_withheld || needs(own) != needs(aid),
                    ..aid.clone()
                }
                .into()
            }
            other => other.clone(),
        })
    };
    let slots = plan.entities().filter_map(|(id, entity)| {
        Some((id, Slot { locked: plan.is_locked(id), ..Slot::new(kept(entity)?) }))
    });
    Plan { slots: map_of(slots) }
}

pub fn write(address: &str, plan: &Plan, included: &[Private]) -> Result<String, Refusal> {
    let plan = shared(plan, included);
    let packed =
        miniz_oxide::deflate::compress_to_vec_zlib(file::write(&plan, 1, plan.next_number()).as_bytes(), 9);
    let link = format!("{address}{MARKER}{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    if link.len() > LONGEST {
        return Err(Refusal::new(
            Code::TooLarge,
            "The plan is too large for a link.",
            "Save it, and send the file.",
        ));
    }
    Ok(link)
}

/// From a whole link, or from its fragment.
pub fn read(link: &str) -> Result<Document, Refusal> {
    let broken = || {
        Refusal::invalid("This link is cut short or damaged.", "Ask for it again, and copy the whole of it.")
    };
    let (_, packed) = link.split_once(MARKER).ok_or_else(broken)?;
    // Mail breaks long lines, and sentences end with a stop.
    let packed: String = packed.split_whitespace().collect();
    let packed =
        BASE64_URL_SAFE_NO_PAD.decode(packed.trim_end_matches(['.', ',', '>', ')'])).map_err(|_| broken())?;
    let text = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, file::LARGEST_FILE).map_err(
        |error| match error.status {
            miniz_oxide::inflate::TINFLStatus::HasMoreOutput => {
                Refusal::new(Code::TooLarge, "This link unpacks to more than 50 MB.", "Ask for the file.")
            }
            _ => broken(),
        },
    )?;
    file::read(&String::from_utf8_lossy(&text))
}
