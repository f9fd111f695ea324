//! The requests that load packs. None reads a file.

use std::collections::BTreeMap;

use cardscript::{Content, Diagnostics};
use serde::Serialize;

use super::call::{Call, Handled, no_pack};
use super::{Code, Failure, Problem, Reply};

/// Finding a file goes through the list.
const MOST_FILES: usize = 5000;

/// A pack that a server keeps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpenPack {
    /// What `With` calls it.
    pub name: String,
    /// What its saves and replays have as their `Content`.
    pub fingerprint: String,
    /// The tags that `In` takes.
    pub languages: Vec<String>,
}

pub(super) fn load(call: &mut Call<'_>, name: String, files: BTreeMap<String, String>) -> Handled {
    let content = read(call, files)??;
    call.say(Reply::Diagnostics(Problem::list(content.warnings())))?;
    Ok(call.server.add_pack(&name, content)?)
}

pub(super) fn check(call: &mut Call<'_>, files: BTreeMap<String, String>) -> Handled {
    let problems = match read(call, files)? {
        Ok(content) => Problem::list(&content.diagnostics()),
        Err(mistakes) => Problem::list(&mistakes),
    };
    call.say(Reply::Diagnostics(problems))
}

fn read(call: &Call<'_>, files: BTreeMap<String, String>) -> Handled<Result<Content, Diagnostics>> {
    if files.len() > MOST_FILES {
        return Err(Failure::new(Code::TooLarge, format!("a pack has at most {MOST_FILES} files")).into());
    }
    Ok(call.server.builder.load_from(&Vec::from_iter(files)[..]))
}

pub(super) fn unload(call: &mut Call<'_>, name: String) -> Handled {
    call.server.packs.named.remove(&name).map(drop).ok_or_else(|| no_pack(&name))
}

pub(super) fn list(call: &mut Call<'_>) -> Handled {
    let packs = call.server.packs.named.iter().map(|(name, content)| OpenPack {
        name: name.clone(),
        fingerprint: format!("{:016x}", content.fingerprint()),
        languages: content.languages(),
    });
    call.say(Reply::Packs(packs.collect()))
}
