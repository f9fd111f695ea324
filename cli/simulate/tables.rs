//! A report's tables. A column that has nothing to say of any row is left out.

use cardscript::simulation::{CardRow, Estimate, Report, SideRow, Swept};

/// Headings first.
pub(super) type Table = Vec<Vec<String>>;

struct Columns<'a, T> {
    rows: &'a [T],
    table: Table,
}

impl<'a, T> Columns<'a, T> {
    fn of(rows: &'a [T]) -> Self {
        Self { rows, table: vec![Vec::new(); rows.len() + 1] }
    }

    fn with(mut self, heading: &str, cell: impl Fn(&T) -> Option<String>) -> Self {
        let cells: Vec<_> = self.rows.iter().map(cell).collect();
        if cells.iter().any(Option::is_some) {
            let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| "–".to_owned()));
            self.table.iter_mut().zip([heading.to_owned()].into_iter().chain(cells)).for_each(|(row, it)| row.push(it));
        }
        self
    }

    /// One whose values are all 0 is left out too.
    fn estimating(self, heading: &str, figure: impl Fn(&T) -> Option<Estimate>, word: fn(Estimate) -> String) -> Self {
        let says_something = says_something(self.rows, &figure);
        self.with(heading, |row| figure(row).filter(|_| says_something).map(word))
    }

    /// And so is one that is all zeros.
    fn counting(self, heading: &str, count: impl Fn(&T) -> u64) -> Self {
        let says_something = self.rows.iter().any(|row| count(row) > 0);
        self.with(heading, |row| says_something.then(|| count(row).to_string()))
    }
}

pub(super) fn says_something<T>(rows: &[T], figure: impl Fn(&T) -> Option<Estimate>) -> bool {
    rows.iter().filter_map(figure).any(|it| it.value != 0.0)
}

pub(super) fn percent(rate: Estimate) -> String {
    format!("{:.1}% ({:.1}–{:.1})", 100.0 * rate.value, 100.0 * rate.low, 100.0 * rate.high)
}

/// It takes more places where the ends would read the same.
fn bracketed(it: Estimate, places: usize, word: impl Fn(f64, usize) -> String) -> String {
    let places = (places..6).find(|&places| word(it.low, places) != word(it.high, places)).unwrap_or(6);
    let [value, low, high] = [it.value, it.low, it.high].map(|figure| word(figure, places));
    if it.low.is_finite() { format!("{value} ({low} to {high})") } else { value }
}

pub(super) fn interval(mean: Estimate) -> String {
    bracketed(mean, 2, |figure, places| format!("{figure:.places$}"))
}

pub(super) fn signed(figure: f64, places: usize) -> String {
    let text = format!("{figure:+.places$}");
    if text[1..].chars().all(|it| "0.".contains(it)) { text[1..].to_owned() } else { text }
}

pub(super) fn change(change: Estimate) -> String {
    bracketed(change, 1, signed)
}

/// A change of a rate, in points of a percentage.
pub(super) fn points(change: Estimate) -> String {
    bracketed(change, 1, |figure, places| signed(100.0 * figure, places))
}

/// Whether a ranking's win rates say anything. If nothing else does, they are shown all the same.
pub(super) fn wins_differ(report: &Report) -> bool {
    let rank = report.rank.as_deref().unwrap_or_default();
    let mut others = rank.iter().flat_map(|it| [it.score, it.health_left, it.foes_health_left]).flatten();
    rank.iter().any(|it| it.effect != 0.0) || others.all(|it| it.value == 0.0)
}

pub(super) fn rank(report: &Report) -> Table {
    let wins_differ = wins_differ(report);
    Columns::of(report.rank.as_deref().unwrap_or_default())
        .with("Card", |it| Some(it.name.clone()))
        .with("Win rate, points", |it| wins_differ.then(|| points(it.win_rate())))
        .estimating("Score", |it| it.score, change)
        .estimating("Health left", |it| it.health_left, change)
        .estimating("Foes' health left", |it| it.foes_health_left, change)
        .counting("Games", |it| it.games)
        .table
}

/// The same of a sweep's, which say nothing if they are all alike.
pub(super) fn wins_move(report: &Report) -> bool {
    let moves = |figure: fn(&Swept) -> Option<Estimate>| moves(&report.sweep, figure);
    moves(|it| it.win_rate) || !(moves(|it| it.score) || moves(|it| it.health_left))
}

pub(super) fn moves<T>(rows: &[T], figure: fn(&T) -> Option<Estimate>) -> bool {
    let mut values = rows.iter().filter_map(figure).map(|it| it.value);
    values.next().is_some_and(|first| values.any(|it| it != first))
}

pub(super) fn sweep(report: &Report, number: &str) -> Table {
    let wins_move = wins_move(report);
    Columns::of(&report.sweep)
        .with(number, |it| Some(format!("{}{}", it.value, if it.present { " (now)" } else { "" })))
        .with("Win rate", |it| it.win_rate.filter(|_| wins_move).map(percent))
        .with("Change, points", |it| it.change.filter(|_| wins_move).map(points))
        .estimating("Score", |it| it.score, interval)
        .estimating("Health left", |it| it.health_left, interval)
        .counting("Failed", |it| it.failed)
        .table
}

fn figures(columns: Columns<'_, SideRow>) -> Table {
    columns
        .with("Wins", |it| it.win_rate.map(percent))
        .with("Seat's worth, points", |it| it.worth.map(points))
        .estimating("Score", |it| it.score, interval)
        .estimating("Health left", |it| it.health_left, interval)
        .counting("Turns cut short", |it| it.turns_cut_short)
        .table
}

/// Where the bots are all the same, only the seats differ.
pub(super) fn bots(report: &Report) -> Option<Table> {
    report.follows.as_ref().map(|_| figures(Columns::of(&report.by_bot).with("Bot", |it| Some(it.name.clone()))))
}

pub(super) fn sides(report: &Report) -> Option<Table> {
    let columns = Columns::of(&report.sides).with("Side", |it| Some(format!("{} {}", it.side, it.name)));
    (report.sides.len() > 1 && report.win_rate.is_some()).then(|| figures(columns.with("Bot", |it| it.bot.clone())))
}

pub(super) fn abilities(report: &Report) -> Option<Table> {
    let uses = |side: &SideRow, id: &str| side.abilities.get(id).copied().unwrap_or(0);
    let ids = report.sides.first()?.abilities.keys();
    let used: Vec<_> = ids.filter(|id| report.sides.iter().any(|side| uses(side, id) > 0)).collect();
    let sides = report.sides.iter().map(|side| (format!("Side {}", side.side), side));
    let bots = report.by_bot.iter().filter(|_| report.follows.is_some()).map(|bot| (bot.name.clone(), bot));
    let columns = Columns::of(&used).with("Ability", |id| Some((*id).clone()));
    let columns = sides.chain(bots).fold(columns, |all, (name, side)| all.counting(&name, |id| uses(side, id)));
    (!used.is_empty()).then_some(columns.table)
}

/// Whether its win rates if drawn and if not can be held against each other. A card that comes during the game is
/// drawn because the game was long, and a ranking says it better for any card.
pub(super) fn draws_tell(report: &Report, card: &CardRow) -> bool {
    let ended = report.games - report.failed;
    let wins = report.sides.iter().find(|it| it.side == card.side).map_or(0, |it| it.wins);
    let rarer = card.games_drawn.min(ended - card.games_drawn);
    report.rank.is_none() && card.copies > 0 && (1..ended).contains(&wins) && rarer >= (ended / 10).max(10)
}

pub(super) fn cards(report: &Report) -> Option<Table> {
    let has_sides = report.cards.iter().any(|it| it.side != report.cards[0].side);
    let rate = |card: &CardRow, rate: Option<Estimate>| rate.filter(|_| draws_tell(report, card)).map(percent);
    let columns = Columns::of(&report.cards)
        .with("Card", |it| Some(it.name.clone()))
        .with("Side", |it| has_sides.then(|| it.side.to_string()))
        .counting("Gained", |it| it.gained)
        .counting("Drawn", |it| it.drawn)
        .counting("Played", |it| it.played)
        .counting("Damage", |it| it.damage)
        .with("Wins if drawn", |it| rate(it, it.win_rate_drawn))
        .with("Wins if not", |it| rate(it, it.win_rate_not_drawn));
    Some(columns.table).filter(|table| table[0].len() > 1 + usize::from(has_sides))
}
