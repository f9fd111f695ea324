//! Every request, with who may send it and what carries it out.

use std::collections::BTreeMap;

use cardscript::save::{Replay, Save};
#[cfg(feature = "editor")]
use cardscript::simulation::{Batch, Plan};
use cardscript::view::Action;
use serde::{Deserialize, Serialize};

use super::call::{Call, Handled};
#[cfg(feature = "editor")]
use super::{
    Advice,
    editor::{decisions, draft, experiment, explain, narrate, pack, text},
};
use super::{Bot, Code, Edit, Failure, Setup, TreeEdit, bot, definitions, edit, games, inspect, packs, play, replay};

/// The text of each file by its path.
pub(super) type Texts = BTreeMap<String, String>;

/// A row is a request's values, then `Host` or `Anyone`, then any feature that it needs and any reply that it asks for,
/// and last the function that takes a [`Call`] and those values. In the packages it is a method of a game, unless it
/// is `of Pack`. One `of Server` is no method, since they send it themselves.
macro_rules! requests {
    ($(
        $(#[$doc:meta])*
        $name:ident $(($($(#[$how:meta])* $value:ident: $type:ty),*))? for $sender:ident $(of $owner:ident)?
            $(with $feature:literal)? $(gives $reply:ident)? => $handler:path;
    )*) => {
        /// What a host or a player asks of a [`Server`](super::Server).
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum Request {
            /// Has each reply to that request wrapped with this id. It goes outside the other wrappers.
            #[cfg_attr(feature = "schema", schemars(title = "Id(id, request)"))]
            Id(Id, Box<Request>),
            /// Has that request's words in the language with this tag.
            #[cfg_attr(feature = "schema", schemars(title = "In(tag, request)"))]
            In(String, Box<Request>),
            /// Makes that request one about the game of this name, in place of `main`.
            #[cfg_attr(feature = "schema", schemars(title = "On(game, request)"))]
            On(String, Box<Request>),
            /// Has that request use the pack of this name, in place of its game's or `main`.
            #[cfg_attr(feature = "schema", schemars(title = "With(pack, request)"))]
            With(String, Box<Request>),
            /// Lets that request open a save, a replay or a saved entity without the mods of these names.
            #[cfg_attr(feature = "schema", schemars(title = "Without(mods, request)"))]
            Without(Vec<String>, Box<Request>),
            /// Makes that request this player's. It goes inside the other wrappers.
            #[cfg_attr(feature = "schema", schemars(title = "As(player, request)"))]
            As(u32, Box<Request>),
            $(
                $(#[$doc])*
                $(#[cfg(feature = $feature)])?
                #[cfg_attr(feature = "schema", schemars(
                    title = stringify!($name $(($($value),*))?),
                    extend(
                        "sender" = stringify!($sender) $(, "of" = stringify!($owner))?
                        $(, "feature" = $feature)? $(, "gives" = stringify!($reply))?
                    ),
                ))]
                $name $(($($(#[$how])* $type),*))?,
            )*
        }

        impl Request {
            /// Its wrappers have been taken off, as far as they were in order.
            pub(super) fn carry_out(self, call: &mut Call<'_>) -> Handled {
                match self {
                    Self::Id(..) | Self::In(..) | Self::On(..) | Self::With(..) | Self::Without(..) | Self::As(..) => {
                        let order = "`Id` goes outside `In`, `On`, `With` and `Without`, and those outside `As`, \
                                     each only once";
                        Err(Failure::new(Code::BadRequest, order).into())
                    }
                    $($(#[cfg(feature = $feature)])? Self::$name $(($($value),*))? => {
                        call.check_sender(Sender::$sender)?;
                        $handler(call $($(, $value)*)?)
                    })*
                }
            }
        }
    };
}

requests! {
    /// Has `Failed` sent from now on in place of `Error`, or no longer.
    Codes(on: bool) for Host of Server => super::text::codes;

    /// Loads a pack under a name, from the text of each of its files by path, with any mods over it, each as its name
    /// and its files. Games go on with the content they have.
    Pack(name: String, files: Texts, #[serde(default)] mods: Option<Vec<(String, Texts)>>)
        for Host of Server gives Diagnostics => packs::load;
    /// Gives the `Diagnostics` of such files, with those of their card tests and translations, and keeps nothing.
    Check(files: Texts, #[serde(default)] mods: Option<Vec<(String, Texts)>>)
        for Host of Server gives Diagnostics => packs::check;
    /// Forgets the pack of that name. Its games go on.
    Unload(name: String) for Host of Server => packs::unload;
    /// Lists the packs.
    Packs for Host of Server gives Packs => packs::list;
    /// Lists the pack's definitions with their rules text, or only those with that id.
    Describe(#[serde(default)] id: Option<String>) for Host of Pack gives Description => definitions::describe;

    /// Sets a game up from an encounter and a seed, by default the first and a random one.
    New(#[serde(default)] encounter: Option<String>, #[serde(default)] seed: Option<u64>)
        for Host of Server => games::new;
    /// Sets a game up with entities, counters and cards of the host's choosing.
    SetUp(setup: Box<Setup>) for Host of Server => games::set_up;
    /// Opens a save.
    Load(save: Box<Save>) for Host of Server => games::load;
    /// Gives `Saved`.
    Save for Host gives Saved => games::save;
    /// Copies the game to that name, with its undo history.
    Copy(name: String) for Host of Server => games::copy;
    /// Forgets the game.
    Close for Host of Server => games::close;
    /// Lists the games.
    Games for Host of Server gives Games => games::list;

    /// Gives the whole view again.
    View for Anyone gives View => play::view;
    /// Starts the sender's updates afresh, with `Events` in place of `Token` and `Delta`, or with those again.
    Events(on: bool) for Anyone => play::events;
    /// Only collects the updates that wait.
    Poll for Anyone => play::poll;
    /// Lists the actions that can be taken.
    Legal for Anyone gives Legal => play::legal;
    /// Lists those that cannot, each with its reason.
    Refused for Anyone gives Refused => play::refused;
    /// Lists the scores that the sender may know.
    Scores for Anyone gives Scores => play::scores;
    /// Gives what an action would change.
    Preview(action: Action) for Anyone gives Preview => play::preview;
    /// Runs an action to its end, stopping at each question.
    Act(action: Action) for Anyone => play::act;
    /// Begins an action, which then waits for `Step` or `Resolve`.
    Begin(action: Action) for Anyone => play::begin;
    /// Goes on to the next token or change.
    Step for Anyone => play::step;
    /// Goes on as after `Act`.
    Resolve for Anyone => play::resolve;
    /// Picks among the candidates of the sender's question, from 0.
    Answer(picks: Vec<u32>) for Anyone => play::answer;
    /// Abandons the action under way.
    Cancel for Anyone => play::cancel;
    /// Takes back the latest action or edit.
    Undo for Anyone => play::undo;
    /// Makes it again.
    Redo for Anyone => play::redo;
    /// Asks a bot what it would do for the player that the game waits for, by default with a random seed.
    Advise(bot: Bot, #[serde(default)] seed: Option<u64>) for Anyone gives Advice => bot::advise;

    /// Makes those edits in order, all or none.
    Edit(edits: Vec<Edit>) for Host => edit::edit;
    /// Gives the state as a save holds it, or the part at that path.
    Inspect(#[serde(default)] path: Option<String>) for Host gives Inspected => inspect::inspect;
    /// Changes that tree, and makes the game what it then says, as one edit.
    EditInspected(edits: Vec<TreeEdit>) for Host => inspect::edit;
    /// Works out an expression with that entity as SELF.
    Evaluate(me: u32, expression: String) for Host gives Evaluated => inspect::evaluate;

    /// Gives an entity as it goes on to its next game, with what the pack says lasts, or else with just those counters.
    Export(entity: u32, #[serde(default)] counters: Option<Vec<String>>) for Host gives Exported => super::run::export;
    /// Lists the key of each card that is in a zone.
    Keys for Host gives Keys => super::run::keys;
    /// Gives the place of that entity's card with that key, wherever the fight has taken it.
    Find(owner: u32, key: String) for Host gives Found => super::run::find;

    /// Starts recording the game afresh, or stops and forgets the recording.
    Record(on: bool) for Host => replay::record;
    /// Gives `Recorded`: the recording so far.
    Replay for Host gives Recorded => replay::replay;
    /// Tells what happens in a replay, without running a script.
    Watch(replay: Box<Replay>) for Host of Pack gives Watched => replay::watch;
    /// Runs a replay's actions again, and tells the first difference.
    Verify(replay: Box<Replay>) for Host of Pack gives Verified => replay::verify;

    /// Keeps those files as the draft, mistakes and all: the text of each by path, and others as Base64.
    Draft(files: Texts, #[serde(default)] encoded: Option<Texts>) for Host with "editor" => draft::write;
    /// Gives the draft's `Diagnostics`.
    CheckDraft for Host with "editor" gives Diagnostics => draft::check;
    /// Loads the draft as `Pack` would.
    LoadDraft for Host with "editor" gives Diagnostics => draft::load;
    /// Gives what to highlight in a file of the draft, by default from its first line to its last.
    Highlight(file: String, #[serde(default)] first: Option<usize>, #[serde(default)] last: Option<usize>)
        for Host with "editor" gives Colours => text::highlight;
    /// Gives the words that may stand at that place of the draft.
    Complete(file: String, line: usize, column: usize) for Host with "editor" gives Completions => text::complete;
    /// Tells what the word at that place means.
    Hover(file: String, line: usize, column: usize) for Host with "editor" gives Help => text::hover;
    /// Describes the definition in which that place lies.
    Enclosing(file: String, line: usize, column: usize) for Host with "editor" gives Help => text::enclosing;
    /// Finds the draft's definition with that id, of a kind such as `card` or `status`.
    Locate(kind: String, id: String) for Host with "editor" gives Located => text::locate;
    /// Gives a Hex or Bauble file of the draft, laid out afresh.
    Format(file: String) for Host with "editor" gives Written => text::format;
    /// Gives a file of the draft as text to edit. A sheet or bits become Hex.
    Transcribe(file: String) for Host with "editor" gives Written => text::transcribe;

    /// Gives the pack's cards as they are printed.
    Print for Host with "editor" gives CardSet => pack::print;
    /// Runs the pack's card tests.
    Test for Host with "editor" gives Tested => pack::test;

    /// Tells the last action of those decisions, taken in a copy of the game, as that player may read it.
    Narrate(decisions: Vec<Advice>, #[serde(default)] reader: Option<u32>) for Host with "editor" gives Story
        => narrate::narrate;
    /// Gives each play, trigger, statement and change of that action, with what led to it and where it is written.
    Explain(decisions: Vec<Advice>) for Host with "editor" gives Explained => explain::explain;
    /// Gives a card test, in Hex, that expects what that action does.
    WriteTest(decisions: Vec<Advice>) for Host with "editor" gives Written => decisions::write_test;

    /// Lists the pack's strategies and numbers, as a plan names them.
    PlanNames for Host with "editor" gives PlanNames => experiment::plan_names;
    /// Sets an experiment up on the draft, with no results yet.
    Experiment(plan: Box<Plan>) for Host with "editor" gives Progress => experiment::set_up;
    /// Plays the games of a batch, or of any part of one.
    Simulate(batch: Batch) for Host with "editor" gives Simulated => experiment::simulate;
    /// Adds what this or another server has `Simulated` of the same experiment to its results.
    Merge(results: Vec<String>) for Host with "editor" gives Progress => experiment::merge;
}

/// Who may send a request.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sender {
    Host,
    Anyone,
}

/// What tells the replies to one request from another's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Id {
    /// A whole number.
    Number(i64),
    /// A text.
    Text(String),
}
