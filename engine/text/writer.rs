//! The phrases being made, and what words such as "you" and "it" mean at that point.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::keyword::SaidKeyword;
use super::noun::Noun;
use super::result::{Counts, Telling};
use super::source::Wanted;
use super::value::Named;
use crate::engine::base::{CounterId, EntityKind, Fraction, HookId};
use crate::engine::executor::LiveAmounts;
use crate::engine::language::{QuestionKey, Window};
use crate::engine::model::{Content, Pack, Place};
use crate::engine::phrase::{Catalogue, Phrase, Phrases, RulesText, say};

pub(super) struct Writer<'a> {
    pub content: &'a Content,
    pub pack: &'a Pack,
    pub phrases: Phrases<'a>,
    pub scene: Scene,
    /// The script's LET names, and the values that a question finds them with.
    pub lets: &'a [String],
    pub let_values: BTreeMap<u32, Fraction>,
    /// What each LET name was last given. A `Pay` hands its names on.
    pub named: BTreeMap<&'a str, Named>,
    pub live: LiveAmounts,
    pub live_hooks: BTreeMap<HookId, LiveAmounts>,
    /// The stacks of the status whose tooltip this is, and what the expression at hand is known to read for them.
    pub held_stacks: Option<i32>,
    pub stacks: Option<i32>,
    pub result: Counts<'a>,
    pub result_is: Option<Telling>,
    /// What the latest pick of cards was made from, of which UNPICKED is the rest.
    pub picked_from: Option<Noun>,
    /// The pack has a table, and none but players sit at it, so it has no "characters" and no "fight".
    pub has_only_players: bool,
    /// The script has acted on the chosen foe without naming it.
    pub has_implied_foe: bool,
    /// The formula at hand has another's counter, so yours do not go by their bare names.
    pub says_your: bool,
    /// The next counter or cost of IT goes without its "its", as after "whose".
    pub omits_its: bool,
    /// The node that asks the question being worded. No keyword hides it.
    pub asking: Option<u32>,
    /// Kept while a written `Text` may need it.
    pub said: Option<Said>,
    pub in_keyword: bool,
    pub keywords: Vec<SaidKeyword>,
    pub summoned: IndexSet<EntityKind>,
    /// Kept for a translator: the messages that only scripts call for, each with its English.
    pub wanted: Option<IndexMap<String, Wanted>>,
}

/// The arguments of the statements so far.
#[derive(Default)]
pub(super) struct Said {
    /// Those of the script at hand, by node and parameter.
    pub arguments: BTreeMap<(u32, usize), Phrase>,
    pub amounts: Vec<Phrase>,
}

/// What a scope restores.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub me: Noun,
    /// Whether a BY has made another entity SELF, so that verbs need their subject.
    pub by_another: bool,
    pub is_table: bool,
    pub target: Noun,
    /// Whether the script itself has set the target.
    pub is_aimed: bool,
    pub source: Noun,
    pub selection: Noun,
    /// Whether the script itself has set the selection.
    pub is_selected: bool,
    pub it: Noun,
    pub outer_is_me: bool,
    /// THIS, where it is not the card that has the text.
    pub this: Option<Phrase>,
    /// The noun for a modifier's CARD, where that is not what it modifies.
    pub card: Option<&'static str>,
    /// When the gains of the rest of the scope are taken back.
    pub until: Option<(Window, Phrase)>,
    /// The latest chosen selector, which need not be spelled out again.
    pub chosen: Option<QuestionKey>,
    pub window: Option<Window>,
    /// That is only the first of a list.
    pub has_more_windows: bool,
    pub status: Option<CounterId>,
    /// Whether a card holds that status.
    pub on_card: bool,
    /// The message for a modifier's VALUE.
    pub so_far: &'static str,
}

impl<'a> Writer<'a> {
    /// With "you" as SELF.
    pub fn new(content: &'a Content) -> Self {
        let mut phrases = Phrases::new();
        let you = Noun::you(&mut phrases);
        let mut entities =
            content.pack.entities.named().map(|(_, it)| it).filter(|it| !it.about.is_abstract).peekable();
        let has_only_players =
            content.pack.table.is_some() && entities.peek().is_some() && entities.all(|it| it.player);
        Self {
            content,
            pack: &content.pack,
            scene: Scene::of(&mut phrases, you),
            phrases,
            lets: &[],
            let_values: BTreeMap::new(),
            named: BTreeMap::new(),
            result_is: None,
            picked_from: None,
            has_only_players,
            live: LiveAmounts::new(),
            live_hooks: BTreeMap::new(),
            held_stacks: None,
            stacks: None,
            result: Counts::Unknown,
            has_implied_foe: false,
            says_your: false,
            omits_its: false,
            asking: None,
            said: None,
            in_keyword: false,
            keywords: Vec::new(),
            summoned: IndexSet::default(),
            wanted: None,
        }
    }

    /// For a script whose holder is not known.
    pub fn at(content: &'a Content, place: Place) -> Self {
        let mut w = Self::new(content);
        if let Place::Status(window) | Place::CardTrigger(window) | Place::Trigger(window) = place {
            w.enter_window(window, w.scene.me);
        }
        if let Place::Status(_) | Place::Trigger(_) = place {
            w.scene.selection = w.event_card();
        }
        if let Place::Script(origin) | Place::Pay(origin) = place {
            w.take_up_played(origin);
        }
        w
    }

    /// Starts afresh with an entity as SELF. A player is "you", and any other goes by its name.
    pub fn speak_of(&mut self, entity: EntityKind) {
        if self.pack.table == Some(entity) {
            return self.speak_of_the_table();
        }
        let me = match self.pack.entities[entity].player {
            true => Noun::you(&mut self.phrases),
            false => Noun { is_me: true, ..Noun::one(self.entity(entity)) },
        };
        self.scene = Scene::of(&mut self.phrases, me);
    }

    pub fn speak_of_the_table(&mut self) {
        let me = Noun { is_me: true, ..self.the("noun-table") };
        self.scene = Scene { is_table: true, ..Scene::of(&mut self.phrases, me) };
    }

    pub fn message(&mut self, id: &'static str, slots: &[(&'a str, Option<Phrase>)]) -> Phrase {
        let id = match id {
            _ if !self.has_only_players => id,
            "noun-character" | "noun-one" => "noun-player",
            "at-start-of-fight" => "at-start-of-game",
            "at-end-of-fight" => "at-end-of-game",
            _ => id,
        };
        self.phrases.message(id, slots)
    }

    /// Words the text, with a reminder for each of its keywords and for what it summons.
    pub fn finish(mut self, catalogue: &Catalogue, text: impl Into<Option<Phrase>>) -> RulesText {
        let summoned = self.describe_summoned();
        let reminders = self.keywords.iter().map(|it| (it.term, it.expansion));
        let reminders = reminders.chain(summoned.into_iter().map(|(name, text)| (name, Some(text))));
        catalogue.word_with_reminders(&self.phrases, text.into(), reminders)
    }

    /// Words a part of a script, which has the reminders of only the keywords that stand in it.
    pub fn finish_part(&self, catalogue: &Catalogue, text: Option<Phrase>) -> RulesText {
        catalogue.word(&self.phrases, text).with_own_reminders(|place| {
            let SaidKeyword { term, expansion } = self.keywords[place];
            (catalogue.word(&self.phrases, term), catalogue.word(&self.phrases, expansion))
        })
    }

    /// The phrase of a statement's argument, if a written `Text` may need it. It leaves the scene as it is.
    pub fn note_argument(&mut self, place: (u32, usize), is_amount: bool, word: impl FnOnce(&mut Self) -> Phrase) {
        if self.said.is_some() {
            let (scene, phrase) = (self.scene, word(self));
            self.scene = scene;
            self.said.iter_mut().for_each(|said| said.add(place, is_amount, phrase));
        }
    }
}

impl Said {
    pub fn add(&mut self, place: (u32, usize), is_amount: bool, phrase: Phrase) {
        self.arguments.insert(place, phrase);
        self.amounts.extend(is_amount.then_some(phrase));
    }
}

impl Scene {
    pub fn of(phrases: &mut Phrases<'_>, me: Noun) -> Self {
        let card = say!(phrases, "noun-card");
        Self {
            me,
            by_another: false,
            is_table: false,
            outer_is_me: false,
            this: None,
            card: None,
            until: None,
            has_more_windows: false,
            target: Noun::one(say!(phrases, "the", noun = say!(phrases, "noun-target"))),
            is_aimed: false,
            is_selected: false,
            source: me,
            selection: Noun { is_mine: true, ..Noun::one(say!(phrases, "this", noun = card)) },
            it: Noun::pronoun(phrases, card, false),
            chosen: None,
            window: None,
            status: None,
            on_card: false,
            so_far: "noun-value",
        }
    }

    /// The window whose own words may be used, such as "the damage".
    pub fn only_window(&self) -> Option<Window> {
        self.window.filter(|_| !self.has_more_windows)
    }
}
