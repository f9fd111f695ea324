//! Changes `Numbers` for a run, by a mod of patches.

use cardscript::content::{self, RuleId};
use cardscript::{CardKind, Content, ContentBuilder, CounterId, EntityKind};

use super::plan::{Error, Plan, hint};

/// The name of that mod.
pub(super) const MOD: &str = "--set";
/// Each value of a sweep is one more load of the pack.
const MOST_VALUES: usize = 200;
const MOST_BYTES: usize = 1 << 30;

/// One of a pack's `Numbers`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Number {
    kind: &'static str,
    id: String,
    name: String,
    /// What the pack has.
    pub value: f64,
}

/// The numbers that a plan changes, with their values as they are written.
pub(super) struct Changes {
    set: Vec<(Number, String)>,
    pub sweep: Option<(Number, Vec<String>)>,
}

impl Changes {
    pub fn of(plan: &Plan, content: &Content) -> Result<Self, Error> {
        let all = content.numbers();
        let one = |text| {
            let (path, value) = halves(text, "--set jab.damage=7")?;
            decimal(value).and_then(|value| Ok((Number::at(content, &all, path)?, value)))
        };
        let several = |text| {
            let (path, values) = halves(text, "--sweep jab.damage=4..9")?;
            listed(values).and_then(|values| Ok((Number::at(content, &all, path)?, values)))
        };
        let set = plan.set.iter().map(String::as_str).map(one).collect::<Result<Vec<_>, _>>()?;
        let sweep = plan.sweep.as_deref().map(several).transpose()?;
        let most = MOST_BYTES / content.bytes().max(1);
        if sweep.as_ref().is_some_and(|(_, values)| values.len() > most.max(2)) {
            let why = "each value takes a copy of the pack";
            return Err(Error::Plan(format!("{why}, so a sweep of one this large has at most {} values", most.max(2))));
        }
        match set.iter().enumerate().find(|(at, (number, _))| set[..*at].iter().any(|it| it.0 == *number)) {
            Some((_, (twice, _))) => Err(Error::Plan(format!("`{}` is given a value twice", twice.path()))),
            None => Ok(Self { set, sweep }),
        }
    }

    /// With the numbers that are set, and over those the swept one at that value.
    pub fn lay_over(&self, builder: &ContentBuilder, swept: Option<&String>) -> ContentBuilder {
        let swept = self.sweep.as_ref().map(|(number, _)| number).zip(swept);
        let patches = self.set.iter().map(|(number, value)| (number, value)).chain(swept);
        let patches = patches.map(|(Number { kind, id, name, .. }, value)| {
            format!("Patch({kind}, {id}, {{Numbers: {{{name}: '{value}'}}}})\n")
        });
        builder.clone().with_mod_from(MOD, vec![("numbers.hex", patches.collect::<String>())])
    }
}

impl Number {
    pub fn path(&self) -> String {
        format!("{}.{}", self.id, self.name)
    }

    /// `jab.damage`, or `card.jab.damage` where definitions of two kinds have the id and the number.
    fn at(content: &Content, all: &[content::Number<'_>], path: &str) -> Result<Self, Error> {
        let (kind, id, name) = match path.split('.').map(str::trim).collect::<Vec<_>>()[..] {
            [id, name] => (None, id, name),
            [kind, id, name] => (Some(kind), id, name),
            _ => {
                let form = "write a definition's id, a dot and the name, as in `jab.damage`";
                return Err(Error::Plan(format!("`{path}` names none of `Numbers`: {form}")));
            }
        };
        let same = |one: &str, other: &str| lower(one).eq(lower(other));
        let all = || all.iter().filter(|it| kind.is_none_or(|kind| same(it.kind, kind)));
        let own: Vec<_> = all().filter(|it| same(it.id, id)).collect();
        let names = || own.iter().map(|it| it.name);
        Err(Error::Setup(match own.iter().filter(|it| same(it.name, name)).collect::<Vec<_>>()[..] {
            [&&content::Number { kind, id, name, value, .. }] => {
                return Ok(Self { kind, id: id.to_owned(), name: name.to_owned(), value });
            }
            [one, other, ..] => {
                let [one, other] = [one.kind, other.kind].map(str::to_lowercase);
                format!("`{path}` is a number of two definitions: write `{one}.{path}` or `{other}.{path}`")
            }
            [] if !own.is_empty() => {
                let listed = names().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(", ");
                format!("`{id}` has no `{name}` among its `Numbers`, only {listed}{}", hint(name, names()))
            }
            [] if kind.is_none() && is_defined(content, id) => {
                format!("`{id}` has no `Numbers`: give it `Numbers: {{{name}: …}}`, and use that name in its script")
            }
            [] => {
                let kind = kind.unwrap_or("definition");
                format!("there is no {kind} `{id}` that has `Numbers`{}", hint(id, all().map(|it| it.id)))
            }
        }))
    }
}

fn lower(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}

fn is_defined(content: &Content, id: &str) -> bool {
    content.find::<CardKind>(id).is_some()
        || content.find::<EntityKind>(id).is_some()
        || content.find::<RuleId>(id).is_some()
        || content.find::<CounterId>(id).is_some_and(|it| content.is_status(it))
}

fn halves<'a>(text: &'a str, example: &str) -> Result<(&'a str, &'a str), Error> {
    text.split_once('=').ok_or_else(|| Error::Plan(format!("`{text}` has no `=`: write it as in `{example}`")))
}

/// It goes into the text of a patch, so it is nothing but a number.
fn decimal(text: &str) -> Result<String, Error> {
    let text = text.trim();
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let is_plain = digits <= 18 && text.chars().all(|it| it.is_ascii_digit() || "+-.".contains(it));
    if !is_plain || text.parse::<f64>().is_err() {
        return Err(Error::Plan(format!("expected a number such as 7 or 1.5, of at most 18 digits, found `{text}`")));
    }
    Ok(text.trim_start_matches('+').to_owned())
}

/// Numbers and ranges with commas between them. The result is in order, and has each once.
fn listed(text: &str) -> Result<Vec<String>, Error> {
    let mut values = Vec::new();
    for part in text.split(',') {
        match part.split_once("..").map(|(from, to)| (from.trim().parse::<i32>(), to.trim().parse::<i32>())) {
            None => values.push(decimal(part)?),
            Some((Ok(from), Ok(to))) if from <= to => {
                values.extend((from..=to).take(MOST_VALUES + 1).map(|it| it.to_string()));
            }
            Some((Ok(from), Ok(to))) => return Err(Error::Plan(format!("a range goes up: write `{to}..{from}`"))),
            Some(_) => {
                let advice = "For others, list the values: `1,1.5,2`";
                return Err(Error::Plan(format!("expected a range of whole numbers, found `{part}`. {advice}")));
            }
        }
        if values.len() > MOST_VALUES {
            return Err(Error::Plan(format!("a sweep has at most {MOST_VALUES} values: list some, as in `0,50,100`")));
        }
    }
    values.sort_by(|one, other| value_of(one).total_cmp(&value_of(other)));
    values.dedup_by(|one, other| value_of(one) == value_of(other));
    Ok(values)
}

pub(super) fn value_of(decimal: &str) -> f64 {
    decimal.parse().unwrap_or_default()
}
