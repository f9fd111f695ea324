//! A game whose own Rust panics, as WebAssembly, for `panic.mjs`. `.ci/wasm` builds it.

use cardscript::command::{GameValue, Next, Spec};
use cardscript::{Action, Content, Context, EntityId, Game, GameState, PlayError, Setup, Step};

const PACK: &str = r#"
    Status(jinx, {Modifiers: [{Value: MAXHEALTH, Becomes: "VALUE+BADVALUE"}]})
    Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})
"#;

/// No lock guards it, since a trap would leave one locked, and so hide what the game itself does.
struct Host {
    game: Game,
    hero: EntityId,
    before: GameState,
}

impl Host {
    fn run(&mut self, script: &str) -> Result<Step, PlayError> {
        let ready = self.game.content().parse(script).unwrap().bind(&self.game, Context::new(self.hero))?;
        self.game.act(ready)
    }
}

#[unsafe(no_mangle)]
extern "C" fn start() -> Box<Host> {
    let builder = Content::builder().command(Spec::new("BAD").handler(|_| -> Next { panic!("oh") }));
    let content = builder.value(GameValue::new("BADVALUE", |_| panic!("oh"))).load_text(PACK).unwrap();
    let mut game = Game::new(&content, Setup::encounter("camp"), 0).unwrap();
    game.act(Action::Start).unwrap();
    Box::new(Host { hero: game.player().unwrap(), before: game.state().clone(), game })
}

#[unsafe(no_mangle)]
extern "C" fn panic_in_an_action(host: &mut Host) {
    _ = host.run("[LOSEHEALTH: 3 SELF][BAD]");
}

#[unsafe(no_mangle)]
extern "C" fn panic_in_an_edit(host: &mut Host) {
    let (hero, jinx) = (host.hero, host.game.content().find("jinx").unwrap());
    _ = host.game.edit(|edit| edit.set_counter(hero, jinx, 1));
}

#[unsafe(no_mangle)]
extern "C" fn refuses(host: &mut Host) -> bool {
    let refusals =
        [host.run("[HEAL: 1]").err(), host.game.edit(|_| Ok(())).err(), host.game.clone().act(Action::EndTurn).err()];
    refusals.iter().all(|it| *it == Some(PlayError::Busy)) && host.game.legal_actions().is_empty()
}

#[unsafe(no_mangle)]
extern "C" fn resolves(host: &mut Host) -> bool {
    matches!(host.game.resolve(), Err(PlayError::Failed(error)) if error.code() == "panic")
}

#[unsafe(no_mangle)]
extern "C" fn cancels(host: &mut Host) -> bool {
    host.game.cancel().is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn goes_on_from_before(host: &mut Host) -> bool {
    *host.game.state() == host.before
        && host.run("[LOSEHEALTH: 1 SELF]") == Ok(Step::Idle)
        && host.game.state()[host.hero].health() == 8
}
