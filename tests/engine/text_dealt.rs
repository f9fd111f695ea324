//! What a card's live text says is what playing it then deals.

use cardscript::{Action, CardId, Content, EntityId, Game, Setup, ZoneId};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const DEFINITIONS: &str = r#"
    Resource(energy)
    Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}]})
    Status(weary, {Triggers: [{On: OutgoingDamage, Priority: -1, Script: "[MODIFY: INTENSITY * 3/4]"}]})
    Status(ambush, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS][CLEARSTACKS]"}]})
    Status(furnace, {Triggers: [{On: Lost, Counter: energy, Script: "[GAIN: STACKS might]"}]})
    Status(rhythm, {Triggers: [{On: Hit, Script: "[GAIN: 1 might]"}]})
    Status(cracked, {Triggers: [{On: IncomingDamage, Priority: 2,
        Script: "[LET: worse INTENSITY * 1.5][MODIFY: MAX(worse, 2)][REMOVESTACKS: 1]"}]})
    Status(plated, {Triggers: [{On: IncomingDamage, Priority: 1, Script: "[MODIFY: INTENSITY - STACKS]"}]})
    Status(misty, {Triggers: [{On: IncomingDamage, Script: "[REQUIRES: INTENSITY > 7][MODIFY: 7]"}]})
    Status(hexed, {Triggers: [{On: DamageTaken, Script: "[GAIN: 1 cracked]"}]})
    Status(block, {Triggers: [{On: IncomingDamage, Priority: -1,
        Script: "[DRAINBOTH: INTENSITY block][SIGNAL: blocked RESULT]"}]})
    Status(dodge, {Triggers: [{On: IncomingDamage, Priority: 3, Script: "[CANCEL][REMOVESTACKS: 1]"}]})
    Encounter(yard, {Sides: [[hero], [dummy]]})
"#;
const HEALTH: i32 = 100_000;

struct Yard {
    game: Game,
    card: CardId,
    hero: EntityId,
    dummy: EntityId,
}

impl Yard {
    /// The hero holds a card with those properties, and each side has those counters.
    fn new(card: &str, hero: &str, dummy: &str) -> Self {
        Self::with("", card, hero, dummy)
    }

    fn with(definitions: &str, card: &str, hero: &str, dummy: &str) -> Self {
        let pack = format!(
            "{DEFINITIONS} {definitions} Card(tried, {{{card}}})
            Entity(hero, {{Player, Health: 9, Counters: {{{hero}}}, Zones: {{hand: [tried]}}}})
            Entity(dummy, {{Health: {HEALTH}, Counters: {{{dummy}}}}})"
        );
        let content = Content::builder().load_text(&pack).unwrap();
        let mut game = Game::new(&content, Setup::encounter("yard"), 0).unwrap();
        game.act(Action::Start).unwrap();
        let [hero, dummy] = [0, 1].map(|place| game.state().entities().nth(place).unwrap().0);
        Self { card: game.state().zone(hero, ZoneId::HAND)[0], game, hero, dummy }
    }

    fn text(&self) -> String {
        self.game.card_text(self.card, Some(self.dummy)).to_string()
    }

    fn play(&mut self) {
        self.game.act(Action::Play { card: self.card, target: None }).unwrap();
    }

    fn says_and_deals(mut self) -> (String, i32) {
        let text = self.text();
        self.play();
        (text, HEALTH - self.game.state()[self.dummy].health())
    }
}

#[track_caller]
fn check(card: &str, hero: &str, dummy: &str, text: &str, dealt: i32) {
    assert_eq!(Yard::new(card, hero, dummy).says_and_deals(), (text.to_owned(), dealt));
}

#[test]
fn a_number_counts_what_paying_the_cost_sets_off() {
    check("Cost: {energy: 1}, Script: '[DAMAGE: 3]'", "energy: 1, furnace: 4", "", "Deal 7 damage.", 7);
}

#[test]
fn x_is_what_can_be_paid_above_the_minimum() {
    let yard = Yard::with("Resource(breath, {Min: 2});", "Cost: {breath: X}, Script: '[DAMAGE: X]'", "breath: 7", "");
    let (text, dealt) = yard.says_and_deals();
    assert_eq!((stated(&text), dealt), (vec![Some(5)], 5));
}

#[test]
fn a_trigger_that_adds_counts_however_it_is_written_and_whatever_it_spends() {
    check("Script: '[DAMAGE: 10]'", "", "cracked: 1", "Deal 15 damage.", 15);
}

#[test]
fn a_trigger_that_takes_away_for_nothing_counts() {
    check("Script: '[DAMAGE: 10]'", "", "plated: 4", "Deal 6 damage.", 6);
}

#[test]
fn only_block_and_cancelling_are_left_out() {
    check("Script: '[DAMAGE: 10]'", "might: 2", "block: 5, plated: 1", "Deal 11 damage.", 6);
    check("Script: '[DAMAGE: 10]'", "might: 2", "dodge: 1, plated: 1", "Deal 11 damage.", 0);
}

#[test]
fn a_loop_has_a_live_number_only_if_every_pass_gets_it() {
    check("Script: '[REPEAT: 4][DAMAGE: 2]'", "might: 1", "", "Deal 3 damage 4 times.", 12);
    check("Script: '[REPEAT: 4][DAMAGE: 2]'", "ambush: 6", "", "Deal 2 damage 4 times.", 14);
}

#[test]
fn a_grant_is_worked_out_after_the_script() {
    let mut yard = Yard::new("Script: '[DAMAGE: 2]'", "ambush: 6, might: 1", "");
    let grant = yard.game.content().parse("[CARDTARGET: hand][GRANT][DAMAGE: 3]").unwrap();
    yard.game.act(grant.bind(&yard.game, cardscript::Context::new(yard.hero)).unwrap()).unwrap();
    assert_eq!(yard.says_and_deals(), ("Deal 9 damage. Deal 4 damage.".to_owned(), 13));
}

#[test]
fn a_branch_counts_if_it_will_be_taken() {
    let card = "Script: '<[REQUIRES: energy][GAIN: 5 might]>[DAMAGE: 1]'";
    assert!(Yard::new(card, "energy: 1", "").text().ends_with("Deal 6 damage."));
    assert!(Yard::new(card, "might: 1", "").text().ends_with("Deal 2 damage."));
}

#[test]
fn a_number_that_hangs_on_an_answer_or_a_roll_stays_as_written() {
    let text = |script: &str| Yard::new(&format!("Script: '{script}'"), "might: 2", "").text();
    assert!(text("[CHOOSENUMBER: 1 5][DAMAGE: RESULT]").ends_with("Deal damage equal to the number chosen."));
    for before in [
        "<[MAY][GAIN: 5 might]>",
        "[GAIN: 1d6 might]",
        "<[REQUIRES: 1d1000 = 1][GAIN: 5 might]>",
        "[CHOOSENUMBER: 1 1000]<[REQUIRES: RESULT = 1000][GAIN: 5 might]>",
        "[LET: roll 1d1000]<[REQUIRES: roll = 1][GAIN: 5 might]>",
        "[GAIN: 1d1000 energy]<[REQUIRES: energy = 1][GAIN: 5 might]>",
    ] {
        let text = text(&format!("{before}[DAMAGE: 1]"));
        assert!(text.ends_with("Deal 1 damage."), "{text}");
    }
}

#[test]
fn chance_that_cannot_change_a_number_leaves_it_live() {
    let card = "Script: '[GAIN: 1d6 energy]<[REQUIRES: energy > 3][HEAL: 1]>[DAMAGE: 1]'";
    let text = Yard::new(card, "might: 2", "").text();
    assert!(text.ends_with("Deal 3 damage."), "{text}");
}

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn among<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn counters(&mut self, names: &[&str]) -> String {
        let counter = |name| format!("{name}: {}", self.below(2) * (1 + self.below(4)));
        names.iter().map(counter).collect::<Vec<_>>().join(", ")
    }

    /// Each DAMAGE is followed by a signal with its place among them and the health that it took.
    fn script(&mut self) -> String {
        let blow = |place| {
            let before = self.among(&["", "", "[GAIN: 2 might]", "[GAIN: 3 ambush]", "[GAIN: 1 cracked ALLFOES]"]);
            let head = self.among(&["", "", "[REPEAT: 3]", "[REQUIRES: might > 2]", "[FOREACH: ALLFOES]"]);
            let amount = self.among(&["1", "4", "9", "X", "might + 1", "energy + 5/2"]);
            format!("{before}<{head}[DAMAGE: {amount}][SIGNAL: blow {place} RESULT]>")
        };
        (0..3).map(blow).collect()
    }
}

/// For each mention of damage, the number before it, if it has one.
fn stated(text: &str) -> Vec<Option<i32>> {
    let amount = |rest: &str| rest.split_once(" damage").and_then(|(amount, _)| amount.parse().ok());
    text.to_lowercase().split("deal ").skip(1).map(amount).collect()
}

/// For each DAMAGE of a [`Dice::script`] that has been played, what each of its blows took from health and block.
fn dealt(game: &Game) -> [Vec<i32>; 3] {
    let (mut blows, mut blocked) = (<[Vec<i32>; 3]>::default(), 0);
    for signal in game.action_delta().signals().map(ToString::to_string) {
        let numbers: Vec<i32> = signal.split(' ').skip(1).map(|number| number.parse().unwrap()).collect();
        match numbers[..] {
            [place, lost] => blows[place as usize].push(lost + std::mem::take(&mut blocked)),
            _ => blocked += numbers[0],
        }
    }
    blows
}

#[test]
fn generated_cards_deal_what_they_say() {
    let (mut changed, mut uneven) = (0, 0);
    for seed in 0..300 {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        let card = format!("Cost: {{energy: {}}}, Script: '{}'", dice.among(&["X", "1"]), dice.script());
        let hero = format!("energy: 3, {}", dice.counters(&["might", "weary", "ambush", "furnace", "rhythm"]));
        let dummy = dice.counters(&["cracked", "plated", "misty", "hexed", "block"]);
        let mut yard = Yard::new(&card, &hero, &dummy);
        let printed = yard.game.content().card_text(yard.game.state()[yard.card].kind()).to_string();
        let text = yard.text();
        yard.play();

        let (live, printed, dealt) = (stated(&text), stated(&printed), dealt(&yard.game));
        let case = format!("{card}\nby {hero}\nat {dummy}\nsays {text}\ndeals {dealt:?}");
        assert_eq!((live.len(), printed.len()), (3, 3), "{case}");
        for (place, blows) in dealt.iter().enumerate().filter(|(_, blows)| !blows.is_empty()) {
            let is_even = blows.iter().all(|blow| *blow == blows[0]);
            assert_eq!(live[place], if is_even { Some(blows[0]) } else { printed[place] }, "{case}");
            changed += usize::from(live[place] != printed[place]);
            uneven += usize::from(!is_even);
        }
    }
    assert!(changed > 300 && uneven > 30, "{changed} live numbers, and {uneven} loops without one");
}
