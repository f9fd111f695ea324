//! Loading packs. No request reads a file.

use cardscript::{Content, ContentBuilder, Diagnostics};
use indexmap::IndexMap;
use serde::Serialize;

use super::call::{Call, Handled, no_pack};
use super::request::Texts;
use super::{Code, Diagnostic, Dialect, Failure, Reply, Response, Server};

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

/// A file of a pack or of one of its mods, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackFile {
    /// The name of its mod, if it is of one.
    pub mod_name: Option<String>,
    /// Its path in the pack or the mod.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

type Mods = Option<Vec<(String, Texts)>>;
type Listed = Vec<(String, Vec<u8>)>;

impl Server {
    /// Like the request `Pack`, for a pack that `load` loads with the [builder](Self::builder), as from a folder.
    pub fn load_pack(
        &mut self,
        dialect: Dialect,
        name: &str,
        load: impl FnOnce(ContentBuilder) -> Result<Content, Diagnostics>,
    ) -> Response {
        self.respond_with(dialect, |call| keep(call, name, load(call.server.builder().clone())?))
    }

    /// Like the request `Pack`, for files that need not be UTF-8. Mods come in the order of their first files.
    pub fn load_files(&mut self, dialect: Dialect, name: &str, files: Vec<PackFile>) -> Response {
        let mut layers = IndexMap::<_, Listed>::new();
        files.into_iter().for_each(|file| layers.entry(file.mod_name).or_default().push((file.path, file.bytes)));
        let files = layers.shift_remove(&None).unwrap_or_default();
        let mods = layers.into_iter().filter_map(|(name, files)| Some((name?, files))).collect();
        self.respond_with(dialect, |call| keep(call, name, read(call, files, mods)??))
    }
}

pub(super) fn load(call: &mut Call<'_>, name: String, files: Texts, mods: Mods) -> Handled {
    keep(call, &name, read_texts(call, files, mods)??)
}

pub(super) fn keep(call: &mut Call<'_>, name: &str, content: Content) -> Handled {
    call.say(Reply::Diagnostics(Diagnostic::list(content.warnings())))?;
    Ok(call.server.add_pack(name, content)?)
}

pub(super) fn check(call: &mut Call<'_>, files: Texts, mods: Mods) -> Handled {
    let problems = match read_texts(call, files, mods)? {
        Ok(content) => Diagnostic::list(&content.diagnostics()),
        Err(mistakes) => Diagnostic::list(&mistakes),
    };
    call.say(Reply::Diagnostics(problems))
}

fn read_texts(call: &Call<'_>, files: Texts, mods: Mods) -> Handled<Result<Content, Diagnostics>> {
    let list = |files: Texts| files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
    read(call, list(files), mods.into_iter().flatten().map(|(name, files)| (name, list(files))).collect())
}

fn read(call: &Call<'_>, files: Listed, mods: Vec<(String, Listed)>) -> Handled<Result<Content, Diagnostics>> {
    check_count(files.len() + mods.iter().map(|(_, files)| files.len().max(1)).sum::<usize>())?;
    let over = |builder: ContentBuilder, (name, files): (String, Listed)| builder.with_mod_from(name, files);
    Ok(mods.into_iter().fold(call.server.builder().clone(), over).load_from(&files[..]))
}

pub(super) fn check_count(files: usize) -> Handled {
    let limit = format!("a pack has at most {MOST_FILES} files, with those of its mods");
    if files > MOST_FILES { Err(Failure::new(Code::TooLarge, limit).into()) } else { Ok(()) }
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
