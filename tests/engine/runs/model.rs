//! Random runs against a plain model of the manual's rules.

use std::collections::BTreeMap;

use cardscript::formats;
use cardscript::script::Place;

use super::*;
use crate::save_support::Host;

#[derive(Clone, Debug, PartialEq)]
struct Face {
    kind: String,
    zone: String,
    level: i32,
    grants: usize,
}

struct Modelled {
    now: Face,
    next: Option<Face>,
    /// It has been transformed for this fight.
    is_another: bool,
}

const DEEDS: [&str; 10] = [
    "[UPGRADE]",
    "[TRANSFORM: jab]",
    "[GRANT][GAIN: 1 gold]",
    "[GAIN: 5 level THIS]",
    "[UNTIL: EncounterEnd][GAIN: 7 level THIS]",
    "[REMOVE]",
    "[MOVE: belt]",
    "[MOVE: deck]",
    "[MOVE: discard]",
    "[COPYCARDS][MOVE: hand]",
];

impl Face {
    fn upgrade(&mut self) {
        let (kind, more) = match &*self.kind {
            "jab" => ("cross", 2),
            "cross" => ("hook", -3),
            _ => return,
        };
        (self.kind, self.level) = (kind.into(), self.level + more);
    }

    fn undergo(&mut self, deed: usize) {
        match deed {
            0 => self.upgrade(),
            1 => (self.kind, self.level, self.grants) = ("jab".into(), 1, 0),
            2 => self.grants += 1,
            3 => self.level += 5,
            6 => self.zone = "belt".into(),
            7 | 8 => self.zone = "deck".into(),
            _ => {}
        }
    }
}

impl Modelled {
    fn undergo(&mut self, deed: usize, for_the_run: bool) {
        let before = self.now.clone();
        self.now.undergo(deed);
        self.is_another = if deed == 1 { !for_the_run } else { self.is_another };
        let lasts = match deed {
            0 => for_the_run && self.now != before,
            3 => !self.is_another,
            _ => for_the_run,
        };
        match (&mut self.next, deed) {
            _ if !lasts => {}
            (next, 5) => *next = None,
            (Some(next), _) => next.undergo(deed),
            (next, 6 | 7) => (*next, self.is_another) = (Some(self.now.clone()), false),
            (None, _) => {}
        }
    }
}

fn faces(hero: &EntitySetup) -> BTreeMap<String, Face> {
    let saved = formats::to_value(&hero.save()).unwrap();
    let face = |(at, (zone, card)): (usize, &(ZoneId, CardSetup))| {
        let grants = saved.get(["1", "Cards", &at.to_string(), "Grants"]).map_or(0, |it| it.children().count());
        let (kind, zone) = (CONTENT.about(card.kind()).id().into(), CONTENT.about(*zone).id().into());
        (card.key().unwrap().into(), Face { kind, zone, level: card.stored(counter("level")), grants })
    };
    hero.cards().iter().enumerate().map(face).collect()
}

fn random_fight(hero: EntitySetup, host: &mut Host) -> EntitySetup {
    let mut game = fight_in(&CONTENT, hero);
    let (me, mut done) = (entity(&game, "hero"), Vec::new());
    let brought = |(key, now): (_, Face)| (key, Modelled { next: Some(now.clone()), now, is_another: false });
    let mut model: BTreeMap<_, _> = faces(&export(&game)).into_iter().map(brought).collect();
    for _ in 0..15 {
        let own: Vec<_> = game.state().zones(me).flat_map(|(_, cards)| cards).copied().collect();
        let Some(&card) = own.get(host.below(own.len().max(1))) else { break };
        let (key, deed, for_the_run) = (game.key(card).unwrap(), host.below(DEEDS.len()), host.below(2) == 0);
        let text = format!("{}{}", if for_the_run { "[FORTHERUN]" } else { "" }, DEEDS[deed]);
        let script = CONTENT.parse_for(Place::Card, &text).unwrap();
        game.act(script.bind(&game, Context::new(me).card(card)).unwrap()).unwrap();
        done.push(format!("{key} {text}"));
        if deed == 9 {
            // A copy owes nothing of what it was copied with.
            let copy = *game.state().zone(me, ZoneId::HAND).last().unwrap();
            let now =
                Face { zone: "deck".into(), level: game.counter(copy, counter("level")), ..model[&key].now.clone() };
            let new = Modelled { next: for_the_run.then(|| now.clone()), now, is_another: false };
            assert!(model.insert(game.key(copy).unwrap(), new).is_none());
        } else {
            model.get_mut(&key).unwrap().undergo(deed, for_the_run);
        }
        if host.below(4) == 0 {
            game = Game::load(&CONTENT, &game.save()).unwrap().0;
        }
        let expected = model.iter().filter_map(|(key, card)| Some((key.clone(), card.next.clone()?)));
        assert_eq!(faces(&export(&game)), expected.collect(), "{done:#?}");
    }
    export(&game)
}

#[test]
fn what_a_hero_takes_along_is_what_the_rules_say() {
    for seed in 0..25 {
        let mut host = Host::new(seed);
        let _ = (0..3).fold(defined("hero"), |hero, _| random_fight(hero, &mut host));
    }
}

#[test]
#[cfg(feature = "proptest")]
fn a_pack_full_of_what_lasts_keeps_the_fuzzers_invariants() {
    use crate::sizes::{cases, seed};

    let thefts =
        ["[CARDTARGET: RANDOM(ALLFOES.deck)][MOVE: hand SELF]", "[CARDTARGET: RANDOM(OWNED)][MOVE: deck ALLFOES]"];
    let scripts = DEEDS.iter().chain(&thefts).chain(&["[MOVE: pit]", "[CARDTARGET: pit][MOVE: hand]"]);
    let ability = |(script, at): (&&str, usize)| {
        let script = script.replace("THIS", "CARDS");
        format!(
            "{{Id: a{at}, Script: '[CARDTARGET: RANDOM(OWNED)]<[CHANCE: 50][FORTHERUN]{script}><[ELSE]{script}>'}},"
        )
    };
    let abilities: String = scripts.zip(0..).map(ability).collect();
    let content = load(&format!("{PACK}\nRule(deeds, {{For: Players, Abilities: [{abilities}]}})"));
    cardscript::fuzz::check(&content, cases(30), seed()).unwrap_or_else(|failure| panic!("{failure}"));
}
