//! Keeps stairs, ramps and lifts as high as the levels that they join.

use crate::Order;
use crate::{Entity, Id, Item, Level, Plan};

/// Those that must change. A stair or a lift that leads nowhere takes the next level up, once there is one.
pub fn settle(plan: &Plan) -> Vec<(Id, Entity)> {
    let settled = |(id, item): (Id, &Item)| {
        let climb = item.climb().filter(|_| item.to.is_some() || plan.all::<Level>().nth(1).is_some());
        let given =
            item.to.filter(|to| climb.is_some() && *to != item.level && plan.get::<Level>(*to).is_some());
        let to = given
            .or_else(|| climb.filter(|climb| !climb.is_ramp()).and_then(|_| plan.next_level(item.level, 1)));
        let Some(to) = to else { return item.to.map(|_| (id, Item { to: None, ..item.clone() }.into())) };
        let mut ends = [item.level, to];
        ends.order_by_key(|level| plan.elevation(*level));
        let height = plan.elevation(ends[1]) - plan.elevation(ends[0]);
        let joined = Item { level: ends[0], to: Some(ends[1]), height, ..item.clone() };
        (joined != *item).then(|| (id, joined.into()))
    };
    plan.all::<Item>().filter_map(settled).collect()
}
