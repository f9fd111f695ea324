//! The four effects and loading, against LuaJIT through mlua, precompiled Rhai and hand-written Rust.
//!
//! Each peer's scripts are written for speed: counters go by number, and Lua holds the host's functions in locals.

#[path = "../engine/workloads.rs"]
mod workloads;
mod world;

use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

use workloads::{EFFECTS, Effect, cards, load, race};
use world::World;

type Shared = Rc<RefCell<World>>;

const TIMES: usize = 30_000;
const ROUNDS: usize = 60;

fn lua_scripts() -> [String; 4] {
    [
        "damage(target, 10) add(target, 1, 1)".into(),
        "if get(0, 2) >= 10 then damage(target, 10) else damage(target, 1) end".into(),
        "local force, bio = get(0, 3), get(0, 4) for foe = 1, 3 do damage(foe, force) end for foe = 1, 3 do add(foe, 1, bio) end".into(),
        "damage(target, 1) ".repeat(14),
    ]
    .map(|body| format!("local damage, add, get = damage, add, get return function(target) {body} end"))
}

fn rhai_scripts() -> [String; 4] {
    [
        "damage(target, 10); add(target, 1, 1);".into(),
        "if get(0, 2) >= 10 { damage(target, 10) } else { damage(target, 1) }".into(),
        "let force = get(0, 3); let bio = get(0, 4); for foe in 1..4 { damage(foe, force) } for foe in 1..4 { add(foe, 1, bio) }".into(),
        "damage(target, 1); ".repeat(14),
    ]
}

fn lua(world: &Shared) -> mlua::Result<mlua::Lua> {
    let (lua, [damage, add, get]) = (mlua::Lua::new(), [(); 3].map(|()| world.clone()));
    let damage = lua.create_function(move |_, (who, amount)| {
        damage.borrow_mut().damage(who, amount);
        Ok(())
    });
    let add = lua.create_function(move |_, (who, counter, amount)| {
        add.borrow_mut().add(who, counter, amount);
        Ok(())
    });
    let get = lua.create_function(move |_, (who, counter)| Ok(get.borrow().get(who, counter)));
    [("damage", damage?), ("add", add?), ("get", get?)]
        .into_iter()
        .try_for_each(|(name, it)| lua.globals().set(name, it))?;
    Ok(lua)
}

fn rhai(world: &Shared) -> rhai::Engine {
    let (mut engine, [damage, add, get]) = (rhai::Engine::new(), [(); 3].map(|()| world.clone()));
    engine.register_fn("damage", move |who: i32, amount: i32| damage.borrow_mut().damage(who, amount));
    engine.register_fn("add", move |who: i32, counter: i32, amount: i32| add.borrow_mut().add(who, counter, amount));
    engine.register_fn("get", move |who: i32, counter: i32| get.borrow().get(who, counter));
    engine
}

/// Runs a peer's effect as often as ours, and gives the number of changes.
fn repeat(world: &Shared, mut effect: impl FnMut(i32)) -> usize {
    let once = |time| {
        let target = world.borrow_mut().begin(time);
        effect(target);
        black_box(&world.borrow().log).len()
    };
    (0..TIMES).map(once).sum()
}

/// Nanoseconds for cardscript, Rust, Lua and Rhai.
fn effect(number: usize) -> mlua::Result<[f64; 4]> {
    let worlds @ [by_hand, in_lua, in_rhai] = &[(); 3].map(|()| Shared::new(RefCell::new(World::new())));
    let (mut ours, lua, rhai) = (Effect::new(EFFECTS[number], ""), lua(in_lua)?, rhai(in_rhai));
    let function: mlua::Function = lua.load(&lua_scripts()[number]).eval()?;
    let (tree, mut scope) = (rhai.compile(&rhai_scripts()[number]).unwrap(), rhai::Scope::new());
    let mut in_scope = |target: i32| rhai.run_ast_with_scope(scope.clear().push("target", target), &tree).unwrap();

    let mut changes = [0; 4];
    let [a, b, c, d] = &mut changes;
    let seconds = race(
        ROUNDS,
        [
            &mut || *a = ours.run(TIMES),
            &mut || *b = repeat(by_hand, |target| by_hand.borrow_mut().effect(black_box(number), target)),
            &mut || *c = repeat(in_lua, |target| function.call(target).unwrap()),
            &mut || *d = repeat(in_rhai, &mut in_scope),
        ],
    );
    assert_eq!(changes, [changes[0]; 4], "a peer logged other changes");
    assert!(worlds.iter().all(|world| world.borrow().state() == ours.state()), "a peer ended in another state");
    Ok(seconds.map(|seconds| seconds * 1e9 / TIMES as f64))
}

fn main() -> mlua::Result<()> {
    let effects = (0..4).map(effect).collect::<mlua::Result<Vec<_>>>()?;
    let mean = |peer: usize| effects.iter().map(|times| times[peer]).product::<f64>().powf(0.25);
    println!("{:<22}{:>7}{:>7}{:>7}{:>7}{:>16}{:>12}", "ns an effect", 1, 2, 3, 4, "geometric mean", "times ours");
    for (peer, name) in ["cardscript", "hand-written Rust", "LuaJIT through mlua", "Rhai"].into_iter().enumerate() {
        let times: String = effects.iter().map(|times| format!("{:>7.0}", times[peer])).collect();
        println!("{name:<22}{times}{:>16.0}{:>12.2}", mean(peer), mean(peer) / mean(0));
    }

    const CARDS: usize = 10_000;
    let (pack, scripts) = (cards(CARDS), lua_scripts());
    let mut compile = || {
        let lua = mlua::Lua::new();
        let compiled = lua.create_table().unwrap();
        (0..CARDS).for_each(|card| compiled.raw_push(lua.load(&scripts[card % 4]).into_function().unwrap()).unwrap());
    };
    let [ours, theirs] = race(15, [&mut || drop(load(&pack)), &mut compile]);
    println!(
        "\n10,000 cards: cardscript {:.0} ms, LuaJIT {:.0} ms, {:.1} times as long",
        ours * 1e3,
        theirs * 1e3,
        ours / theirs
    );
    Ok(())
}
