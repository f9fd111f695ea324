//! A small game for the tests of the host's API.

use cardscript::{Action, CardId, Content, ContentBuilder, Context, CounterId, EntityId, Game, Setup, Step, ZoneId};

pub const PACK: &str = r#"
    Resource(gold); Resource(energy); Resource(level)
    Status(block, {Triggers: [{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}]})
    Status(barbs, {Triggers: [{On: DamageTaken, Script: "[DAMAGE: STACKS SOURCE]"}]})
    Status(greed, {Triggers: [{On: Gained, Counter: gold, Queued, Script: "[GAIN: 1 gold]"}]})
    Status(thrift, {Modifiers: [{Value: Cost, Becomes: "VALUE-STACKS"}]})
    Card(jab, {Cost: {energy: 1}, Script: "[DAMAGE: 6]"})
    Card(smash, {Cost: {energy: 5}, Script: "[DAMAGE: 20]"})
    Card(bribe, {Script: "[REQUIRES: gold >= 10][DAMAGE: 9 ALLFOES]"})
    Card(storm, {Cost: {energy: X}, Script: "[DAMAGE: X ALLFOES]"})
    Entity(hero, {Player, Health: 50, Counters: {energy: 3},
        Zones: {hand: [jab, smash, bribe, storm], deck: [jab, smash]}})
    Entity(rat, {Health: 30, Intents: [{Script: "[DAMAGE: 4]"}]})
    Encounter(cellar, {Sides: [[hero], [rat, rat]]})
"#;

pub struct Table {
    pub game: Game,
    pub content: Content,
    pub hero: EntityId,
    pub rats: [EntityId; 2],
}

impl Table {
    pub fn new() -> Self {
        Self::with(Content::builder())
    }

    pub fn with(builder: ContentBuilder) -> Self {
        Self::of(builder, PACK)
    }

    /// The pack has [`PACK`] in it.
    pub fn of(builder: ContentBuilder, pack: &str) -> Self {
        let content = builder.load_text(pack).unwrap();
        let mut game = Game::new(&content, Setup::encounter("cellar"), 1).unwrap();
        game.act(Action::Start).unwrap();
        let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
        Self { game, content, hero: ids[0], rats: [ids[1], ids[2]] }
    }

    /// The hero's script, ready to run.
    pub fn script(&self, text: &str) -> Action {
        self.content.parse(text).unwrap().bind(&self.game, Context::new(self.hero)).unwrap().into()
    }

    pub fn run(&mut self, text: &str) -> Step {
        self.game.act(self.script(text)).unwrap()
    }

    pub fn counter(&self, id: &str) -> CounterId {
        self.content.find(id).unwrap()
    }

    pub fn in_hand(&self, id: &str) -> CardId {
        let state = self.game.state();
        *state
            .zone(self.hero, ZoneId::HAND)
            .iter()
            .find(|&&card| self.content.about(state[card].kind()).id() == id)
            .unwrap()
    }

    pub fn health(&self, entity: EntityId) -> i32 {
        self.game.state()[entity].health()
    }
}
