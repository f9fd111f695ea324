//! Checks a pack's `Settings`, of which there may be several.

use super::loader::Loader;
use crate::engine::base::Problem;
use crate::engine::compile::link::{Formula, Setting};
use crate::engine::language::schema::SettingsProperties;
use crate::engine::language::{Best, Expr};
use crate::engine::model::{Scoring, Standalone};

impl Loader {
    pub(super) fn declare_settings(&mut self, settings: &SettingsProperties, given: &mut Vec<&'static str>) {
        let SettingsProperties {
            rounding,
            step_limit,
            round_limit,
            score,
            best,
            tie_breaks,
            ask_only_holders,
            playouts,
        } = settings;
        let places = [
            ("StepLimit", step_limit.as_ref().map(|it| it.span)),
            ("RoundLimit", round_limit.as_ref().map(|it| it.span)),
            ("Rounding", rounding.as_ref().map(|it| it.span)),
            ("Score", score.as_ref().map(|it| it.span)),
            ("Best", best.as_ref().map(|it| it.span)),
            ("TieBreaks", tie_breaks.first().map(|it| it.span)),
            ("Playouts", playouts.as_ref().map(|it| it.span)),
        ];
        for (name, at) in places.into_iter().filter_map(|(name, at)| Some((name, at?))) {
            if given.contains(&name) {
                let hint = self.report.sources.mod_at(at).map(|_| "a mod changes it with `Patch(Settings, {…})`");
                self.problem(Problem::new(at, format!("`{name}` is set twice")).maybe_hint(hint));
            }
            given.push(name);
        }
        for limit in [step_limit, round_limit].into_iter().flatten().filter(|limit| limit.value == 0) {
            self.error(limit.span, "a limit is at least 1");
        }
        let now = &mut self.pack.settings;
        now.rounding = rounding.as_deref().copied().unwrap_or(now.rounding);
        now.step_limit = step_limit.as_deref().copied().unwrap_or(now.step_limit);
        now.round_limit = round_limit.as_deref().copied().unwrap_or(now.round_limit).min(i32::MAX as u32);
        now.ask_only_holders |= ask_only_holders;
        // Scripts need to know that there is one before it can be checked.
        if score.is_some() {
            let score = Standalone { expr: Expr::Round, depth: 1 };
            now.scoring = Some(Scoring { score, best: Best::default(), tie_breaks: Vec::new() });
        }
    }

    pub(super) fn define_scoring(&mut self, settings: &SettingsProperties) {
        let in_a = |formula| Setting::default().for_formula(formula);
        let score = settings.score.as_ref().map(|score| self.formula(score, in_a(Formula::Score)));
        let tie_breaks: Vec<_> =
            settings.tie_breaks.iter().map(|it| self.formula(it, in_a(Formula::TieBreak))).collect();
        if let Some(scoring) = &mut self.pack.settings.scoring {
            scoring.score = score.unwrap_or_else(|| scoring.score.clone());
            scoring.best = settings.best.as_deref().copied().unwrap_or(scoring.best);
            scoring.tie_breaks.extend(tie_breaks);
        } else if let Some(at) =
            settings.tie_breaks.first().map(|it| it.span).or(settings.best.as_ref().map(|it| it.span))
        {
            self.problem(
                Problem::new(at, "this needs a `Score` to go by").hint("add one, such as `Score: \"points\"`"),
            );
        }
    }
}
