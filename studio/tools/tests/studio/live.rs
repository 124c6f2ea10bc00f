//! Pages and a server, with messages that are late or are lost with their line.

use crate::Agent;
use leeway_tools::live::{Change, News, Replica};
use leeway_tools::{Attendance, Caller, Grant, Key, Outcome, Studio};
use serde_json::{Value, json};
use std::collections::{BTreeSet, VecDeque};

enum Word {
    News(News),
    Settled(String),
}

struct Page {
    own: Agent,
    out: VecDeque<Change>,
    heard: VecDeque<Word>,
}

fn over_the_wire<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&json!(value).to_string()).unwrap()
}

impl Page {
    fn new(name: &str, server: &mut Studio) -> Self {
        let mut page = Self { own: Agent::blank(), out: VecDeque::new(), heard: VecDeque::new() };
        page.own.0.replica = Some(Replica::new(name.to_owned(), true, name.to_owned(), Vec::new()));
        page.connect(server);
        page
    }

    fn replica(&mut self) -> &mut Replica {
        self.own.0.replica.as_mut().unwrap()
    }

    fn connect(&mut self, server: &mut Studio) {
        (self.out, self.heard) = (self.replica().pending.clone().into(), VecDeque::new());
        self.replica().ids = server.lend_ids().unwrap();
        self.own.0.hear(over_the_wire(&server.news(None)), 0.0).unwrap();
    }

    fn listen(&mut self) {
        match self.heard.pop_front() {
            Some(Word::News(news)) => self.own.0.hear(news, 0.0).unwrap(),
            Some(Word::Settled(origin)) => drop(self.own.0.settle(&origin, 0.0)),
            None => {}
        }
    }
}

fn any_call(random: &mut fastrand::Rng) -> (&'static str, Value) {
    let (at, item) =
        ([random.i32(0..9000), random.i32(0..7000)], ["Sofa", "Plant", "Box"][random.usize(..3)]);
    match random.u8(..9) {
        0 => ("add_item", json!({"kind": "box", "at": at})),
        1 => ("edit_item", json!({"item": item, "at": at, "rotation": random.f64() * 360.0})),
        2 => ("soft_delete", json!({"entities": [item]})),
        3 => ("soft_delete", json!({"entities": ["East wall"]})),
        4 => ("add_opening", json!({"kind": "window", "width": 400, "at": [10_200, at[1]]})),
        5 => ("set_lock", json!({"entities": [item], "locked": random.bool()})),
        6 => ("add_wall", json!({"from": at, "to": [at[0], 7400]})),
        7 => ("undo", json!({})),
        _ => ("redo", json!({})),
    }
}

fn deliver(server: &mut Studio, pages: &mut [Page], from: usize, refused: &mut BTreeSet<String>) {
    let (Some(change), rev) = (pages[from].out.pop_front(), server.rev()) else { return };
    if server.accept(&over_the_wire(&change), &from.to_string(), 0.0).is_err() {
        refused.insert(change.origin.clone());
    }
    pages
        .iter_mut()
        .for_each(|page| page.heard.push_back(Word::News(over_the_wire(&server.news(Some(rev))))));
    pages[from].heard.push_back(Word::Settled(change.origin));
}

#[test]
fn all_end_with_one_sound_plan_and_each_change_is_logged_once_or_refused() {
    for seed in 0..8 {
        let (mut random, mut server) =
            (fastrand::Rng::with_seed(seed), Studio::new(Studio::sample(), Attendance::Token));
        let (mut made, mut refused) = (Vec::new(), BTreeSet::new());
        let mut pages = ["0", "1", "2"].map(|name| Page::new(name, &mut server));
        for _ in 0..300 {
            let (who, (tool, args)) = (random.usize(..3), any_call(&mut random));
            match random.u8(..40) {
                0 => pages[who].connect(&mut server),
                1..10 if pages[who].own.person(tool, args)["tx"].is_string() => {
                    let change = pages[who].replica().pending.last().unwrap().clone();
                    made.push(change.origin.clone());
                    pages[who].out.push_back(change);
                }
                10..18 => deliver(&mut server, &mut pages, who, &mut refused),
                _ => pages[who].listen(),
            }
        }
        while let Some(who) = pages.iter().position(|page| !page.out.is_empty()) {
            deliver(&mut server, &mut pages, who, &mut refused);
        }
        for page in &mut pages {
            (0..page.heard.len()).for_each(|_| page.listen());
            assert_eq!((page.replica().pending.len(), page.own.0.rev()), (0, server.rev()), "seed {seed}");
            assert!(page.own.0.home().plan() == server.home().plan(), "seed {seed}");
        }
        let logged = made.iter().filter(|origin| server.rev_of(origin).is_some()).count();
        assert!(
            logged == server.rev() as usize && logged > 10 && !refused.is_empty(),
            "seed {seed}: {logged}"
        );
        assert!(made.iter().all(|origin| server.rev_of(origin).is_some() || refused.contains(origin)));
        leeway_plan::file::read(&server.to_file()).unwrap();
    }
}

#[test]
fn an_undo_made_offline_can_be_redone_and_a_retry_that_came_another_way_is_not_made_twice() {
    let (mut server, mut refused) = (Agent::flat(), BTreeSet::new());
    let mut pages = [Page::new("0", &mut server.0)];
    let key = Key { id: "k".to_owned(), name: "Key".to_owned(), grant: Grant::Edit };
    for studio in [&mut pages[0].own.0, &mut server.0] {
        let args = json!({"kind": "box", "at": [0, 0], "name": "Once", "idempotency_key": "a"});
        studio.run(&mut studio.call(Caller::Agent, "add_item", args, 0.0).with_key(Some(key.clone())));
    }
    pages[0].own.person("add_item", json!({"kind": "box", "at": [900, 0], "name": "Crate"}));
    pages[0].own.person("undo", json!({}));
    pages[0].connect(&mut server.0);
    (0..3).for_each(|_| deliver(&mut server.0, &mut pages, 0, &mut refused));
    (0..6).for_each(|_| pages[0].listen());
    pages[0].own.person("redo", json!({}));
    let plan = pages[0].own.ok("get_plan", json!({}))["items"].to_string();
    assert_eq!((plan.matches("Once").count(), plan.matches("Crate").count(), refused.len()), (1, 1, 0));
}

#[test]
fn a_search_ends_although_the_plan_keeps_changing() {
    for (tool, args, expected) in [
        ("check_plan", json!({}), json!([true, 1])),
        ("furnish_room", json!({"room": "Bedroom"}), json!([false, null])),
    ] {
        let mut agent = Agent::flat();
        let mut call = agent.0.call(Caller::Agent, tool, args, 0.0);
        let result = (1..9).find_map(|turn| match agent.0.run(&mut call) {
            Outcome::Work(job) => {
                agent.ok("edit_item", json!({"item": "Plant", "rotation": turn}));
                call.worked = Some(Some(job.run(&drop)));
                None
            }
            other => Some(agent.approved(other)),
        });
        assert_eq!(result.map(|result| json!([result["ok"], result["rev"]])), Some(expected));
    }
}

#[test]
fn a_page_gets_the_latest_changes_and_can_still_restore_an_old_checkpoint() {
    let mut server = Agent::in_room(3000, 3000);
    for turn in 0..620 {
        server.ok("edit_room", json!({"room": [900, 900], "name": format!("Name {turn}")}));
        if turn == 100 {
            server.ok("create_checkpoint", json!({"name": "Early"}));
        }
    }
    let mut page = Page::new("0", &mut server.0);
    assert_eq!(page.own.0.changes_on_record(), 519);
    page.own.person("restore_checkpoint", json!({"checkpoint": "Early"}));
    assert_eq!(page.own.ok("get_plan", json!({}))["rooms"][0]["name"], "Name 100");
}
