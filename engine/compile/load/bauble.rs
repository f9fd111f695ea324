//! A pack's Bauble files, which are resolved together once every other file has been read.

use std::path::Path;

use super::Files;
use super::read::PackReader;
use super::report::words;
use crate::engine::base::Problem;
use crate::engine::base::Source;
use crate::formats::bauble::{Binding, Modules, module_path};
use crate::formats::{self, Span, Value};

const TYPES: [&str; 33] = [
    "cardscript::Patch",
    "cardscript::Link",
    "cardscript::Ability",
    "cardscript::Response",
    "cardscript::Table",
    "cardscript::Best",
    "cardscript::Period",
    "cardscript::IncludeResource",
    "cardscript::IncludeIfResourceExists",
    "cardscript::Settings",
    "cardscript::Resource",
    "cardscript::Zone",
    "cardscript::Status",
    "cardscript::Card",
    "cardscript::Entity",
    "cardscript::Rule",
    "cardscript::Event",
    "cardscript::Tag",
    "cardscript::Alias",
    "cardscript::Encounter",
    "cardscript::Strategy",
    "cardscript::Tactic",
    "cardscript::Test",
    "cardscript::Trigger",
    "cardscript::Modifier",
    "cardscript::Intent",
    "cardscript::Step",
    "cardscript::Window",
    "cardscript::Visible",
    "cardscript::Pattern",
    "cardscript::Rounding",
    "cardscript::Holders",
    "cardscript::Subject",
];

/// A Bauble file that waits for the rest of the pack.
pub(super) struct Module {
    path: String,
    source: Source,
    /// Where each of its batches starts: at 0, and at each include that has been followed.
    batches: Vec<(usize, usize)>,
}

impl<F: Files + ?Sized> PackReader<'_, F> {
    /// Follows a file's includes now, since its links may lead into them.
    pub(super) fn put_off(&mut self, source: Source, path: String, depth: usize) {
        let mut batches = vec![(0, self.batch)];
        // Most files have none, and need not be parsed twice.
        if source.file.text.replace('_', "").to_lowercase().contains("include") {
            let mut alone = Modules::default();
            alone.add("", &source.file.text);
            for binding in alone.resolve().bindings {
                let mut message = message(&binding).and_then(Result::ok).unwrap_or_default();
                message.shift(source.start);
                if formats::from_value(&message).is_ok_and(|include| self.follow(&path, &include, depth)) {
                    batches.push((binding.name().span.start(), self.batch));
                }
            }
        }
        self.modules.push(Module { path, source, batches });
    }

    pub(super) fn resolve_modules(&mut self) {
        let files = std::mem::take(&mut self.modules);
        if files.is_empty() {
            return;
        }
        let mut modules = Modules::new(TYPES);
        for file in &files {
            modules.add(module_path(Path::new(&file.path)), &file.source.file.text);
        }
        for read in &self.definitions {
            if let Some(id) = read.definition.id() {
                modules.declare(module_path(Path::new(&self.seen[read.file])), id);
            }
        }
        let resolved = modules.resolve();
        for (module, error) in &resolved.errors {
            self.module_error(&files[*module].source, error);
        }
        for binding in &resolved.bindings {
            let (Module { path, source, batches }, start) = (&files[binding.module()], binding.name().span.start());
            let place = batches.partition_point(|(at, _)| *at <= start) - 1;
            self.batch = batches[place].1;
            match message(binding) {
                _ if self.report.is_full() => return,
                None => self.report.doubt(binding.name()),
                Some(Err(error)) => {
                    self.report.add_format_error(source, &error);
                    self.report.doubt(binding.name());
                }
                Some(Ok(message)) => {
                    let is_followed = place > 0 && batches[place].0 == start;
                    let span = message.span();
                    if self.define(source, message, path).is_some() && !is_followed {
                        let problem = Problem::new(span, "an include cannot come from another file's `copy`");
                        self.report.incomplete = true;
                        self.report.add_in(source, problem);
                    }
                }
            }
        }
        // A binding that could not be read may have listed tags too.
        for (index, binding) in resolved.bindings.iter().enumerate().filter(|(_, it)| it.value().is_none()) {
            let text = &files[binding.module()].source.file.text;
            let next = resolved.bindings.get(index + 1).filter(|next| next.module() == binding.module());
            let end = next.map_or(text.len(), |next| next.name().span.start());
            self.report.doubt(text.get(binding.name().span.start()..end).unwrap_or_default());
        }
    }

    /// A dangling link is a missing name, so it is held back if unreadable text may have defined that.
    fn module_error(&mut self, source: &Source, error: &formats::Error) {
        let span = error.span().unwrap_or(Span::new(0, 0));
        let link = source.file.text.get(span.range()).filter(|_| error.is_dangling_link());
        let missing = link.and_then(|it| words(it).last());
        let problem = Problem::new(span, error.message()).maybe_hint(error.full_hint());
        self.report.add_in(source, Problem { missing: missing.map(str::to_owned), ..problem });
    }
}

/// A binding's name is its id, unless its type has none or it is a test that gives its own name.
fn message(binding: &Binding) -> Option<Result<Value, formats::Error>> {
    let kind = binding.type_path().and_then(|path| path.rsplit("::").next()).unwrap_or_default();
    let is_named = |test: &Value| {
        let Some((_, [name, steps])) = test.as_term() else { return false };
        name.as_text().is_some() && steps.as_list().is_some()
    };
    match &*kind.replace('_', "").to_lowercase() {
        "settings" | "patch" | "includeresource" | "includeifresourceexists" => binding.to_unnamed_message(),
        "test" => {
            binding.to_unnamed_message().filter(|it| it.as_ref().is_ok_and(is_named)).or_else(|| binding.to_message())
        }
        _ => binding.to_message(),
    }
}
