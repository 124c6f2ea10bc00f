//! Whom a plan is checked for: their mobility aid, and the standard.

use crate::invariants::within;
use crate::{Class, Id, Plan, Refusal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// A plan has at most one profile.
pub const PROFILE: Id = Id { class: Class::Profile, number: 0 };

words!(Preset: Manual, Frame, Rollator, PowerMid, PowerRear, Scooter);
words! {
    /// The side of the person that a bed or a WC must be on.
    TransferSide: Either, Left, Right
}

/// An aid as it is when occupied: with hands, feet and bags.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aid {
    pub preset: Preset,
    pub name: String,
    pub width: i32,
    pub length: i32,
    /// From its back to the axle that it turns about.
    pub pivot: i32,
    /// The tightest circle that the axle's centre can follow; 0 if it can spin.
    pub steering_radius: i32,
    /// The highest step that it takes.
    pub step: i32,
    /// Its width and length were taken with a tape, not from the preset.
    #[serde(default)]
    pub measured: bool,
}

static PRESETS: LazyLock<Vec<Aid>> = LazyLock::new(|| {
    crate::json::read(include_str!("../../../assets/aids.json")).expect("the presets are well formed")
});

impl Aid {
    /// From the least to the most demanding.
    pub fn presets() -> &'static [Self] {
        &PRESETS
    }

    pub fn typical(preset: Preset) -> Self {
        PRESETS.iter().find(|aid| aid.preset == preset).expect("each preset has an entry").clone()
    }

    /// "760 × 1220 mm, typical, not measured".
    pub fn sizes(&self) -> String {
        let how = if self.measured { "width and length measured" } else { "typical, not measured" };
        format!("{} × {} mm, {how}", self.width, self.length)
    }

    pub fn check(&self) -> Result<(), Refusal> {
        check_body(self.width, self.length, self.pivot, self.steering_radius)?;
        within("The highest step", self.step, 0..=300)
    }
}

pub fn check_body(width: i32, length: i32, pivot: i32, steering_radius: i32) -> Result<(), Refusal> {
    within("The aid's width", width, 200..=3000)?;
    within("The aid's length", length, 200..=4000)?;
    within("The pivot, which counts from the aid's back,", pivot, 0..=length)?;
    within("The steering radius", steering_radius, 0..=5000)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// The name of a rule pack.
    pub pack: String,
    pub aid: Aid,
    /// Kept free on every side of the aid for a plain pass.
    pub margin: i32,
    pub transfer_side: TransferSide,
    #[serde(default, skip_serializing_if = "crate::entity::is_default")]
    pub prices: crate::prices::Prices,
    #[serde(default, skip_serializing_if = "crate::entity::is_default")]
    pub client: Box<Client>,
    /// A link has put the usual aid in place of the person's own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aid_withheld: bool,
}

/// What the report says of who was visited, and by whom. Any of it may be blank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Client {
    pub name: String,
    pub address: String,
    pub assessor: String,
    pub visited: String,
    pub goals: String,
}

impl Client {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let texts = [&self.name, &self.address, &self.assessor, &self.visited, &self.goals];
        texts
            .into_iter()
            .filter(|text| !text.is_empty())
            .try_for_each(|text| crate::rulebook::check_text("Each of the client's details", text))
    }
}

impl Default for Profile {
    fn default() -> Self {
        let (aid, transfer_side) = (Aid::typical(Preset::default()), TransferSide::default());
        Self {
            pack: "ada".to_owned(),
            aid,
            prices: Default::default(),
            client: Box::default(),
            margin: 50,
            aid_withheld: false,
            transfer_side,
        }
    }
}

impl Plan {
    /// The one that was chosen, or else a typical manual chair and ADA.
    pub fn profile(&self) -> &Profile {
        static USUAL: LazyLock<Profile> = LazyLock::new(Profile::default);
        self.get(PROFILE).unwrap_or(&USUAL)
    }
}
