//! What can be done with a definition of any kind.

use super::property::{How, Plain, Properties, Property};
use super::schema::{Ability, Definition, Modifier, Word};
use crate::formats::probe::names;
use crate::formats::{Spanned, Value};

/// Matches every kind that has an id and properties.
macro_rules! with_id {
    ($definition:expr, ($id:pat, $properties:pat) => $then:expr) => {
        match $definition {
            Definition::Resource($id, $properties) => Some($then),
            Definition::Zone($id, $properties) => Some($then),
            Definition::Status($id, $properties) => Some($then),
            Definition::Card($id, $properties) => Some($then),
            Definition::Entity($id, $properties) => Some($then),
            Definition::Rule($id, $properties) => Some($then),
            Definition::Event($id, $properties) => Some($then),
            Definition::Tag($id, $properties) => Some($then),
            Definition::Link($id, $properties) => Some($then),
            Definition::Alias($id, _, _, $properties) => Some($then),
            Definition::Encounter($id, $properties) => Some($then),
            Definition::Strategy($id, $properties) => Some($then),
            Definition::IncludeResource(_)
            | Definition::IncludeIfResourceExists(_)
            | Definition::Settings(_)
            | Definition::Test(..)
            | Definition::Patch(..) => None,
        }
    };
}

impl Definition {
    /// The name that it defines.
    pub fn id(&self) -> Option<&Word> {
        with_id!(self, (id, _) => id)
    }

    pub fn id_mut(&mut self) -> Option<&mut Word> {
        with_id!(self, (id, _) => id)
    }

    pub fn former_ids(&self) -> &[Word] {
        with_id!(self, (_, it) => &it.former_ids[..]).unwrap_or_default()
    }

    pub fn data(&self) -> Option<&Value> {
        with_id!(self, (_, it) => &it.data)
    }

    /// The name of its message.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::IncludeResource(..) => "IncludeResource",
            Self::IncludeIfResourceExists(..) => "IncludeIfResourceExists",
            Self::Settings(..) => "Settings",
            Self::Resource(..) => "Resource",
            Self::Zone(..) => "Zone",
            Self::Status(..) => "Status",
            Self::Card(..) => "Card",
            Self::Entity(..) => "Entity",
            Self::Rule(..) => "Rule",
            Self::Event(..) => "Event",
            Self::Tag(..) => "Tag",
            Self::Alias(..) => "Alias",
            Self::Encounter(..) => "Encounter",
            Self::Test(..) => "Test",
            Self::Link(..) => "Link",
            Self::Patch(..) => "Patch",
            Self::Strategy(..) => "Strategy",
        }
    }

    /// The kinds that a patch can change.
    pub fn patched_kinds() -> impl Iterator<Item = &'static str> {
        let others = ["IncludeResource", "IncludeIfResourceExists", "Test", "Patch"];
        names::<Self>().iter().copied().filter(move |kind| !others.contains(kind))
    }

    pub fn base(&self) -> Option<&Word> {
        match self {
            Self::Card(_, it) => it.base.as_ref(),
            Self::Entity(_, it) => it.base.as_ref(),
            Self::Status(_, it) => it.base.as_ref(),
            _ => None,
        }
    }

    pub fn abilities(&self) -> &[Spanned<Ability>] {
        match self {
            Self::Card(_, it) => &it.abilities,
            Self::Entity(_, it) => it.abilities.as_deref().unwrap_or_default(),
            Self::Status(_, it) => &it.abilities,
            Self::Rule(_, it) => &it.abilities,
            _ => &[],
        }
    }

    fn abilities_mut(&mut self) -> &mut [Spanned<Ability>] {
        match self {
            Self::Card(_, it) => &mut it.abilities,
            Self::Entity(_, it) => it.abilities.as_deref_mut().unwrap_or_default(),
            Self::Status(_, it) => &mut it.abilities,
            Self::Rule(_, it) => &mut it.abilities,
            _ => &mut [],
        }
    }

    pub fn numbers(&self) -> &[(Word, Word)] {
        match self {
            Self::Card(_, it) => &it.numbers.0,
            Self::Entity(_, it) => &it.numbers.0,
            Self::Status(_, it) => &it.numbers.0,
            Self::Rule(_, it) => &it.numbers.0,
            Self::Strategy(_, it) => &it.numbers.0,
            _ => &[],
        }
    }

    /// All that its kind has.
    pub fn properties(&self) -> Vec<Property> {
        let mut all = Vec::new();
        self.clone().lay(self, |property| {
            all.push(property);
            How::Skip
        });
        all
    }

    /// Lays the properties of another of its kind over its own, each as `how` says.
    pub fn lay(&mut self, over: &Self, mut how: impl FnMut(Property) -> How) {
        let how: &mut dyn FnMut(Property) -> How = &mut how;
        match (self, over) {
            (Self::Settings(under), Self::Settings(over)) => under.lay(over, how),
            (Self::Resource(_, under), Self::Resource(_, over)) => under.lay(over, how),
            (Self::Zone(_, under), Self::Zone(_, over)) => under.lay(over, how),
            (Self::Status(_, under), Self::Status(_, over)) => under.lay(over, how),
            (Self::Card(_, under), Self::Card(_, over)) => under.lay(over, how),
            (Self::Rule(_, under), Self::Rule(_, over)) => under.lay(over, how),
            (Self::Event(_, under), Self::Event(_, over)) => under.lay(over, how),
            (Self::Tag(_, under), Self::Tag(_, over)) => under.lay(over, how),
            (Self::Link(_, under), Self::Link(_, over)) => under.lay(over, how),
            (Self::Encounter(_, under), Self::Encounter(_, over)) => under.lay(over, how),
            (Self::Strategy(_, under), Self::Strategy(_, over)) => under.lay(over, how),
            (Self::Entity(_, under), Self::Entity(_, over)) => {
                under.lay(over, how);
                // Becoming the one ends being the other.
                match [over.player, over.minion] {
                    _ if [under.player, under.minion] != [Some(true); 2] => {}
                    [Some(true), None] => under.minion = None,
                    [None, Some(true)] => under.player = None,
                    _ => {}
                }
            }
            (Self::Alias(_, parameters, script, under), Self::Alias(_, new_parameters, new_script, over)) => {
                Plain.lay("Parameters", parameters, new_parameters, how);
                Plain.lay("Script", script, new_script, how);
                under.lay(over, how);
            }
            _ => {}
        }
    }

    /// Without its `Data`, `FormerIds` and `Playouts`, which no game can read.
    pub fn without_data(mut self) -> Self {
        if let Self::Settings(it) = &mut self {
            it.playouts = None;
        }
        with_id!(&mut self, (_, it) => (it.data, it.former_ids) = Default::default());
        self.abilities_mut().iter_mut().for_each(|it| (it.value.data, it.value.former_ids) = Default::default());
        self
    }

    /// Without what only players read, which no rule can hang on.
    pub fn without_words(mut self) -> Self {
        self.abilities_mut().iter_mut().for_each(|it| (it.value.name, it.value.text) = (None, None));
        match &mut self {
            Self::Resource(_, it) => (it.name, it.plural, it.article) = Default::default(),
            Self::Zone(_, it) => (it.name, it.plural) = Default::default(),
            Self::Status(_, it) => {
                (it.name, it.plural, it.article, it.text) = Default::default();
                forget_words(&mut it.modifiers);
            }
            Self::Card(_, it) => {
                (it.name, it.plural, it.article, it.text) = Default::default();
                forget_words(&mut it.modifiers);
            }
            Self::Entity(_, it) => {
                (it.name, it.plural, it.article) = Default::default();
                it.intents.iter_mut().flatten().for_each(|intent| intent.value.name = None);
                forget_words(it.modifiers.as_deref_mut().unwrap_or_default());
            }
            Self::Rule(_, it) => forget_words(&mut it.modifiers),
            Self::Link(_, it) => it.name = None,
            Self::Tag(_, it) => it.article = None,
            Self::Alias(.., it) => it.text = None,
            Self::Encounter(_, it) => it.name = None,
            Self::Strategy(_, it) => it.name = None,
            Self::IncludeResource(_)
            | Self::IncludeIfResourceExists(_)
            | Self::Settings(_)
            | Self::Event(..)
            | Self::Test(..)
            | Self::Patch(..) => {}
        }
        self
    }
}

fn forget_words(modifiers: &mut [Spanned<Modifier>]) {
    modifiers.iter_mut().for_each(|it| it.value.why = None);
}
