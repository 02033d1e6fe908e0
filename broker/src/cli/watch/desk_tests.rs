use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;
use crate::cli::client::Counts;
use crate::cli::terminal::keys::Key;

fn approval(id: &str, status: &str, tier: &str) -> Approval {
    let card = json!({"headline": "", "effect": "runs", "actor": "", "tool": "", "fields": [], "moreFields": [],
        "warnings": [], "origin": []});
    let offers = json!([
        {"id": "same", "label": "", "confirm": false, "vary": [{"pointer": "/order", "label": "Order"}]},
        {"id": "tool", "label": "", "confirm": true, "vary": []},
    ]);
    let approval = json!({"id": id, "code": id, "kind": "tool", "status": status, "tier": tier, "card": card,
        "offers": offers, "url": "", "createdAt": 0});
    serde_json::from_value(approval).unwrap()
}

/// A person at a desk that has the cards `a` and `b`, with the test in the place of the screen and the clock.
struct Scene {
    desk: Desk,
    now: Instant,
    actions: Vec<Action>,
}

impl Scene {
    fn new() -> Self {
        let now = Instant::now();
        let mut scene = Self { desk: Desk::new(now), now, actions: Vec::new() };
        scene.hear("a", "pending").hear("b", "pending").wait(1000);
        scene
    }

    fn take(&mut self, input: Option<Input>) -> &mut Self {
        self.actions.extend(input.map(|input| self.desk.act(input)).filter(|action| *action != Action::None));
        if self.desk.advance().is_some() {
            self.desk.keyboard.shown(self.now);
        }
        self
    }

    fn hear(&mut self, id: &str, status: &str) -> &mut Self {
        self.desk.update(&approval(id, status, "confirm"));
        self.take(None)
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        let input = self.desk.keyboard.settle(self.now);
        self.take(input)
    }

    fn key(&mut self, key: Key) -> &mut Self {
        let input = self.desk.keyboard.press(key, self.now);
        self.take(input)
    }

    fn types(&mut self, text: &str, millis_apart: u64) -> &mut Self {
        for character in text.chars() {
            self.key(if character == '\n' { Key::Enter } else { Key::Text(character) }).wait(millis_apart);
        }
        self
    }

    fn presses(&mut self, keys: &str) -> &mut Self {
        self.wait(1000).types(keys, 1000)
    }

    fn is_shown(&mut self, reach: &Reach) -> &mut Self {
        self.desk.explained(reach.clone());
        self
    }

    fn done(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }
}

fn allow(id: &str) -> Action {
    Action::Resolve(id.into(), Resolution::of(Decision::AllowOnce))
}

fn deny(id: &str, note: &str) -> Action {
    Action::Resolve(id.into(), Resolution { note: Some(note.into()), ..Resolution::of(Decision::Deny) })
}

fn reach(confirm: bool, pending_ids: &[&str]) -> Reach {
    let pending_ids = pending_ids.iter().map(|id| id.to_string()).collect();
    let counts = Counts { pending_ids, past: 0, past_denied: 0, past_partial: false };
    Reach { label: String::new(), confirm, counts: Some(counts) }
}

#[test]
fn a_key_answers_once_it_stands_alone_or_at_enter() {
    assert_eq!(Scene::new().types("y", 100).done(), []);
    assert_eq!(Scene::new().types("y", 500).done(), [allow("a")]);
    assert_eq!(Scene::new().types("y\n", 0).done(), [allow("a")]);
}

#[test]
fn a_key_meant_for_a_card_that_just_ended_does_not_answer_the_next() {
    let mut scene = Scene::new();
    assert_eq!(scene.hear("a", "deny").wait(200).types("y", 1000).done(), [Action::TooSoon]);
    assert_eq!(scene.presses("y").done(), [allow("b")]);
    assert_eq!(Scene::new().types("y", 100).hear("a", "deny").wait(1000).done(), [Action::Missed]);
}

#[test]
fn a_key_does_not_answer_a_card_that_changed_under_it() {
    let mut scene = Scene::new();
    scene.types("y", 100).desk.replace(&[approval("b", "pending", "confirm"), approval("a", "pending", "destructive")]);
    assert_eq!(scene.wait(500).types("y", 1000).done(), [Action::Missed, Action::TooSoon]);
    assert_eq!(scene.presses("y").done(), [allow("a")]);
}

#[test]
fn a_held_key_answers_one_card() {
    let mut scene = Scene::new();
    scene.types("y", 600).hear("a", "allow_once").types(&"y".repeat(200), 30).wait(5000);
    assert_eq!(scene.done(), [allow("a")]);
}

#[test]
fn a_note_whose_card_ended_answers_no_other_however_slowly_it_is_typed() {
    let mut scene = Scene::new();
    scene.presses("m").types("not ", 100).hear("a", "expired").presses("okay\n");
    assert_eq!(scene.done(), [Action::Unsent("not okay".into(), Some("a".into()))]);
    scene.desk.keyboard.keep("not okay".into());
    assert_eq!(scene.presses("m").key(Key::Up).key(Key::Enter).done(), [deny("b", "not okay")]);
}

#[test]
fn a_paste_is_text_with_all_its_lines() {
    let paste = || Key::Paste("y\rq\r".into());
    assert_eq!(Scene::new().key(paste()).presses("\n").done(), [Action::Unsent("y\nq".into(), None)]);
    assert_eq!(Scene::new().presses("m").key(paste()).presses("\n").done(), [deny("a", "y\nq")]);
}

#[test]
fn always_grants_only_the_choice_and_the_reach_that_were_shown() {
    let (mut scene, shown) = (Scene::new(), reach(false, &["b"]));
    assert_eq!(scene.presses("a").is_shown(&shown).presses("1y").done(), [Action::TooSoon]);
    let [Action::Grant(id, resolution, _)] = &scene.is_shown(&shown).hear("c", "pending").presses("y").done()[..]
    else {
        panic!("nothing was granted")
    };
    let sent =
        json!({"decision": "allow_always", "confirm": false, "offer": "same", "vary": ["/order"], "frees": ["b"]});
    assert_eq!((id.as_str(), json!(resolution)), ("a", sent));
}

#[test]
fn a_wider_offer_takes_a_second_press_of_its_own() {
    let (mut scene, shown) = (Scene::new(), reach(true, &[]));
    assert_eq!(scene.presses("a").is_shown(&shown).presses("yo").is_shown(&shown).presses("y").done(), []);
    let [Action::Grant(_, resolution, _)] = &scene.presses("y").done()[..] else { panic!("nothing was granted") };
    assert_eq!(json!(resolution), json!({"decision": "allow_always", "confirm": true, "offer": "tool", "frees": []}));
    assert_eq!(Scene::new().presses("a").is_shown(&shown).presses("n").desk.mode, Mode::Choosing);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7411), failure_persistence: None, ..Default::default() })]

    #[test]
    fn prose_neither_answers_nor_quits(
        lines in prop::collection::vec(("[ynxamqjko1 ]{2,12}", 0..500_u64, 0..3000_u64), 1..4),
        opens_always in any::<bool>(),
        ends_before in 0..4_usize,
    ) {
        let mut scene = Scene::new();
        if opens_always {
            scene.presses("a").is_shown(&reach(false, &[])).wait(1000);
        }
        for (index, (text, millis_apart, pause)) in lines.iter().enumerate() {
            if index == ends_before {
                scene.hear("a", "deny");
            }
            scene.types(text, *millis_apart).types("\n", *pause);
        }
        let actions = scene.wait(5000).done();
        prop_assert!(actions.iter().all(|action| matches!(action, Action::Unsent(_, None))), "{actions:?}");
    }
}
