//! The languages of a pack: those that are built in, with its own files over them. None is read until it is used.

use std::sync::{Arc, OnceLock};

use fluent_bundle::FluentResource;
use unic_langid::LanguageIdentifier;

use super::{Catalogue, Translation, tag};

pub(crate) const ENGLISH: &str = include_str!("../../languages/en.ftl");

static BUILT_IN: [BuiltIn; 3] = [
    BuiltIn::new("en", ENGLISH),
    BuiltIn::new("de", include_str!("../../languages/de.ftl")),
    BuiltIn::new("zh-Hans", include_str!("../../languages/zh-Hans.ftl")),
];

struct BuiltIn {
    tag: &'static str,
    text: &'static str,
    resource: OnceLock<Arc<FluentResource>>,
    /// For every pack that adds nothing to it.
    catalogue: OnceLock<Arc<Catalogue>>,
}

#[derive(Default)]
pub(crate) struct Languages {
    pub files: Vec<Translation>,
    /// English is first.
    catalogues: OnceLock<Vec<(LanguageIdentifier, OnceLock<Arc<Catalogue>>)>>,
}

/// English, with no pack.
pub(crate) fn english() -> &'static Catalogue {
    BUILT_IN[0].catalogue.get_or_init(|| Languages::default().make(&BUILT_IN[0].tag()))
}

impl BuiltIn {
    const fn new(tag: &'static str, text: &'static str) -> Self {
        Self { tag, text, resource: OnceLock::new(), catalogue: OnceLock::new() }
    }

    fn tag(&self) -> LanguageIdentifier {
        tag(self.tag).expect("it is a tag")
    }

    fn resource(&self) -> Arc<FluentResource> {
        let read = || FluentResource::try_new(self.text.to_owned()).map_err(|(_, errors)| errors);
        self.resource.get_or_init(|| Arc::new(read().expect("a built-in language has no mistake"))).clone()
    }
}

/// Whether a file in one language serves another, as `de` does `de-AT`, and `zh-Hans` does `zh-CN`.
fn serves(file: &LanguageIdentifier, language: &LanguageIdentifier) -> bool {
    let mut likely = language.clone();
    likely.maximize();
    likely.region = language.region;
    file.matches(&likely, true, false)
}

fn detail(tag: &LanguageIdentifier) -> usize {
    usize::from(tag.script.is_some()) + usize::from(tag.region.is_some()) + tag.variants().len()
}

impl Languages {
    fn all(&self) -> &[(LanguageIdentifier, OnceLock<Arc<Catalogue>>)] {
        self.catalogues.get_or_init(|| {
            let tags = BUILT_IN.iter().map(BuiltIn::tag).chain(self.files.iter().map(|file| file.tag.clone()));
            tags.collect::<indexmap::IndexSet<_>>().into_iter().map(|tag| (tag, OnceLock::new())).collect()
        })
    }

    pub fn tags(&self) -> impl Iterator<Item = &LanguageIdentifier> {
        self.all().iter().map(|(tag, _)| tag)
    }

    pub fn english(&self) -> &Arc<Catalogue> {
        self.catalogue(0)
    }

    /// The nearest that serves that language.
    pub fn find(&self, language: &LanguageIdentifier) -> Option<&Arc<Catalogue>> {
        let serving = self.tags().enumerate().filter(|(_, tag)| serves(tag, language));
        serving.max_by_key(|(_, tag)| detail(tag)).map(|(at, _)| self.catalogue(at))
    }

    fn catalogue(&self, at: usize) -> &Arc<Catalogue> {
        let (tag, catalogue) = &self.all()[at];
        catalogue.get_or_init(|| {
            let is_added_to = self.files.iter().any(|file| serves(&file.tag, tag) || file.tag == self.all()[0].0);
            match BUILT_IN.get(at).filter(|_| !is_added_to) {
                Some(built_in) => built_in.catalogue.get_or_init(|| self.make(tag)).clone(),
                None => self.make(tag),
            }
        })
    }

    fn make(&self, language: &LanguageIdentifier) -> Arc<Catalogue> {
        let mut resources = self.resources(&BUILT_IN[0].tag());
        let english = resources.len();
        if *language != BUILT_IN[0].tag() {
            resources.extend(self.resources(language));
        }
        Arc::new(Catalogue::new(language.clone(), resources, english))
    }

    /// Those that serve a language, from the most general on.
    fn resources(&self, language: &LanguageIdentifier) -> Vec<Arc<FluentResource>> {
        let built_in = BUILT_IN.iter().filter(|it| serves(&it.tag(), language)).map(BuiltIn::resource);
        let mut own: Vec<_> = self.files.iter().filter(|file| serves(&file.tag, language)).collect();
        own.sort_by_key(|file| detail(&file.tag));
        built_in.chain(own.into_iter().map(|file| file.resource.clone())).collect()
    }
}
