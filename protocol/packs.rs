//! The requests that load packs. None reads a file.

use cardscript::{Content, ContentBuilder, Diagnostics};
use serde::Serialize;

use super::call::{Call, Handled, no_pack};
use super::request::Texts;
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
    /// The names of its mods, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
    /// The tags that `In` takes.
    pub languages: Vec<String>,
}

type Mods = Option<Vec<(String, Texts)>>;

pub(super) fn load(call: &mut Call<'_>, name: String, files: Texts, mods: Mods) -> Handled {
    let content = read(call, files, mods)??;
    call.say(Reply::Diagnostics(Problem::list(content.warnings())))?;
    Ok(call.server.add_pack(&name, content)?)
}

pub(super) fn check(call: &mut Call<'_>, files: Texts, mods: Mods) -> Handled {
    let problems = match read(call, files, mods)? {
        Ok(content) => Problem::list(&content.diagnostics()),
        Err(mistakes) => Problem::list(&mistakes),
    };
    call.say(Reply::Diagnostics(problems))
}

fn read(call: &Call<'_>, files: Texts, mods: Mods) -> Handled<Result<Content, Diagnostics>> {
    let mods = mods.unwrap_or_default();
    if files.len() + mods.iter().map(|(_, files)| files.len().max(1)).sum::<usize>() > MOST_FILES {
        let limit = format!("a pack has at most {MOST_FILES} files, with those of its mods");
        return Err(Failure::new(Code::TooLarge, limit).into());
    }
    let over =
        |builder: ContentBuilder, (name, files): (String, Texts)| builder.with_mod_from(name, Vec::from_iter(files));
    Ok(mods.into_iter().fold(call.server.builder.clone(), over).load_from(&Vec::from_iter(files)[..]))
}

pub(super) fn unload(call: &mut Call<'_>, name: String) -> Handled {
    call.server.packs.named.remove(&name).map(drop).ok_or_else(|| no_pack(&name))
}

pub(super) fn list(call: &mut Call<'_>) -> Handled {
    let packs = call.server.packs.named.iter().map(|(name, content)| OpenPack {
        name: name.clone(),
        fingerprint: format!("{:016x}", content.fingerprint()),
        mods: content.mods().to_vec(),
        languages: content.languages(),
    });
    call.say(Reply::Packs(packs.collect()))
}
