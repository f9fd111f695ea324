//! The four effects and loading, against LuaJIT through mlua, precompiled Rhai and hand-written Rust.
//!
//! Each peer's scripts are written for speed: counters go by number, and Lua holds the host's functions in locals.
//! The effects are run with nobody listening, and again with strength and block, whose scripts the peers' host calls.
//! A debug build runs them only often enough to check that all end in the same state.

#[path = "../engine/workloads.rs"]
mod workloads;
mod world;

use std::hint::black_box;
use std::rc::Rc;

use workloads::{EFFECTS, Effect, cards, load, race};
use world::Host;

const TIMES: usize = if cfg!(debug_assertions) { 60 } else { 30_000 };
const ROUNDS: usize = if cfg!(debug_assertions) { 2 } else { 60 };

fn lua_scripts() -> [String; 4] {
    [
        "damage(target, 10) add(target, 1, 1)".into(),
        "if get(0, 2) >= 10 then damage(target, 10) else damage(target, 1) end".into(),
        "local force, bio = get(0, 3), get(0, 4) \
         for foe = 1, 3 do damage(foe, force) end for foe = 1, 3 do add(foe, 1, bio) end"
            .into(),
        "damage(target, 1) ".repeat(14),
    ]
    .map(|body| format!("local damage, add, get = damage, add, get return function(target) {body} end"))
}

fn rhai_scripts() -> [String; 4] {
    [
        "damage(target, 10); add(target, 1, 1);".into(),
        "if get(0, 2) >= 10 { damage(target, 10) } else { damage(target, 1) }".into(),
        "let force = get(0, 3); let bio = get(0, 4); \
         for foe in 1..4 { damage(foe, force) } for foe in 1..4 { add(foe, 1, bio) }"
            .into(),
        "damage(target, 1); ".repeat(14),
    ]
}

/// Strength and block.
const LUA_LISTENERS: [&str; 2] = [
    "return function(holder, stacks, intensity) return intensity + stacks end",
    "local add, min = add, math.min \
     return function(holder, stacks, intensity) \
         local blocked = min(stacks, intensity) add(holder, 6, -blocked) return intensity - blocked \
     end",
];

const RHAI_LISTENERS: &str = "
    fn strength(holder, stacks, intensity) { intensity + stacks }
    fn block(holder, stacks, intensity) {
        let blocked = if stacks < intensity { stacks } else { intensity };
        add(holder, 6, -blocked);
        intensity - blocked
    }";

/// An effect as a function of its target, with the Lua that it lives in.
fn lua(host: &Rc<Host>, script: &str) -> mlua::Result<(mlua::Lua, mlua::Function)> {
    let (lua, [damage, add, get]) = (mlua::Lua::new(), [(); 3].map(|()| host.clone()));
    let add = lua.create_function(move |_, (who, counter, amount)| {
        add.world.borrow_mut().add(who, counter, amount);
        Ok(())
    })?;
    lua.globals().set("add", add)?;
    let get = lua.create_function(move |_, (who, counter)| Ok(get.world.borrow().get(who, counter)))?;
    lua.globals().set("get", get)?;
    let [strength, block] = LUA_LISTENERS.map(|script| lua.load(script).eval::<mlua::Function>());
    let listeners = [strength?, block?];
    let damage = lua.create_function(move |_, (who, amount)| {
        damage.damage(who, amount, |listener, heard| listeners[listener].call(heard))
    })?;
    lua.globals().set("damage", damage)?;
    let effect = lua.load(script).eval()?;
    Ok((lua, effect))
}

/// An effect that finds `target` in its scope, with the engine that runs it.
fn rhai(host: &Rc<Host>, script: &str, heard: bool) -> (rhai::Engine, rhai::AST) {
    let (mut engine, [damage, add, get]) = (rhai::Engine::new(), [(); 3].map(|()| host.clone()));
    engine.register_fn("add", move |who: i32, counter: i32, amount: i32| {
        add.world.borrow_mut().add(who, counter, amount);
    });
    engine.register_fn("get", move |who: i32, counter: i32| get.world.borrow().get(who, counter));
    // A pointer that a script makes is linked to its function, which is the quickest way to call one.
    let pointer = |name| engine.eval::<rhai::FnPtr>(&format!("{RHAI_LISTENERS} {name}")).unwrap();
    let listeners = ["strength", "block"].map(pointer);
    engine.register_fn("damage", move |context: rhai::NativeCallContext, who: i32, amount: i32| {
        damage.damage(who, amount, |listener, heard| listeners[listener].call_within_context(&context, heard))
    });
    // The functions must be in the tree that runs. Where nobody listens, they would only slow its other calls.
    let effect = engine.compile(format!("{} {script}", if heard { RHAI_LISTENERS } else { "" })).unwrap();
    (engine, effect)
}

/// Runs a peer's effect as often as ours, and gives the number of changes.
fn repeat(host: &Host, mut effect: impl FnMut(i32)) -> usize {
    let once = |time| {
        let target = host.world.borrow_mut().begin(time);
        effect(target);
        black_box(&host.world.borrow().log).len()
    };
    (0..TIMES).map(once).sum()
}

/// Nanoseconds for cardscript, Rust, Lua and Rhai.
fn effect(number: usize, heard: bool) -> mlua::Result<[f64; 4]> {
    let hosts @ [by_hand, in_lua, in_rhai] = &[(); 3].map(|()| Rc::new(Host::new(heard)));
    let mut ours = if heard { Effect::heard(EFFECTS[number]) } else { Effect::new(EFFECTS[number], "") };
    let (_lua, function) = lua(in_lua, &lua_scripts()[number])?;
    let ((rhai, tree), mut scope) = (rhai(in_rhai, &rhai_scripts()[number], heard), rhai::Scope::new());
    let mut in_scope = |target: i32| rhai.run_ast_with_scope(scope.clear().push("target", target), &tree).unwrap();

    let mut changes = [0; 4];
    let [a, b, c, d] = &mut changes;
    let seconds = race(
        ROUNDS,
        [
            &mut || *a = ours.run(TIMES),
            &mut || *b = repeat(by_hand, |target| by_hand.world.borrow_mut().effect(black_box(number), target)),
            &mut || *c = repeat(in_lua, |target| function.call(target).unwrap()),
            &mut || *d = repeat(in_rhai, &mut in_scope),
        ],
    );
    assert_eq!(changes, [changes[0]; 4], "a peer logged other changes");
    for host in hosts {
        assert_eq!(host.world.borrow().state(), ours.state(), "a peer ended in another state");
    }
    Ok(seconds.map(|seconds| seconds * 1e9 / TIMES as f64))
}

fn main() -> mlua::Result<()> {
    for (heard, title) in [(false, "ns, with no listener"), (true, "ns, with listeners")] {
        let effects = (0..4).map(|number| effect(number, heard)).collect::<mlua::Result<Vec<_>>>()?;
        let mean = |peer: usize| effects.iter().map(|times| times[peer]).product::<f64>().powf(0.25);
        println!("{title:<22}{:>7}{:>7}{:>7}{:>7}{:>16}{:>12}", 1, 2, 3, 4, "geometric mean", "times ours");
        for (peer, name) in ["cardscript", "hand-written Rust", "LuaJIT through mlua", "Rhai"].into_iter().enumerate() {
            let times: String = effects.iter().map(|times| format!("{:>7.0}", times[peer])).collect();
            println!("{name:<22}{times}{:>16.0}{:>12.2}", mean(peer), mean(peer) / mean(0));
        }
        println!();
    }

    const CARDS: usize = 10_000;
    let (pack, scripts) = (cards(CARDS), lua_scripts());
    let mut compile = || {
        let lua = mlua::Lua::new();
        let compiled = lua.create_table().unwrap();
        (0..CARDS).for_each(|card| compiled.raw_push(lua.load(&scripts[card % 4]).into_function().unwrap()).unwrap());
    };
    let [ours, theirs] = race(ROUNDS.min(15), [&mut || drop(load(&pack)), &mut compile]);
    println!(
        "10,000 cards: cardscript {:.0} ms, LuaJIT {:.0} ms, {:.1} times as long",
        ours * 1e3,
        theirs * 1e3,
        ours / theirs
    );
    Ok(())
}
