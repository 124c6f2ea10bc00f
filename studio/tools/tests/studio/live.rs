//! Pages and a server, with messages that are late or are lost with their line.

use crate::Agent;
use leeway_tools::live::{Change, News, Replica};
use leeway_tools::{Attendance, Studio};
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
        let mut pages = ["0", "1", "2"].map(|name| {
            let mut page = Page { own: Agent::blank(), out: VecDeque::new(), heard: VecDeque::new() };
            page.own.0.replica = Some(Replica::new(name.to_owned(), true, name.to_owned(), Vec::new()));
            page.connect(&mut server);
            page
        });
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
