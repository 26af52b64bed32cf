use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use serde_json::{Value, json};
use strum::VariantArray;

use super::cluster_args::{ClusterArgs, Purpose};
use super::output::{self, Format, rounded};
use super::progress::with_progress;
use crate::app::{ComparedChange, Edit};
use crate::engine::{self, Feature, Progress, Scheme, Score, threads};
use crate::text::{Lang, count, ratio, safe, share};

#[derive(clap::Args)]
pub struct CompareArgs {
    /// csv has a row for each scheme
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    args: ClusterArgs,
}

impl CompareArgs {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        // Earlier steps can be run only under the cluster's own scheme, as on the screen.
        let has_history = self.args.has_history();
        let purpose = if has_history { Purpose::OneScheme } else { Purpose::EveryScheme };
        let loaded = self.args.load(purpose, lang)?;
        let after = loaded.after();
        if self.args.scheme.is_some_and(|scheme| scheme != Scheme::default())
            || loaded.edits.iter().any(|edit| matches!(edit, Edit::Scheme(_)))
        {
            super::note(&lang.compare_runs_all());
        }
        if self.args.replicas > 1 {
            super::note(&lang.compare_one_copy());
        }
        let change = if has_history {
            loaded.session.state().history.compared()
        } else {
            ComparedChange::of(&loaded.before, after, &loaded.edits)
        };
        let mut scores = vec![];
        let mut skipped = vec![];
        for (scheme, score) in with_progress(|progress| score_all(&change, progress)) {
            match score {
                Ok(score) => scores.push((scheme, score)),
                Err(error) => skipped.push((scheme, lang.engine_error(&error))),
            }
        }

        let rows: Vec<Value> =
            scores.iter().map(|(scheme, score)| object(*scheme, score)).collect();
        match self.format {
            Format::Json => {
                let skipped = skipped
                    .iter()
                    .map(|(scheme, reason)| json!({ "scheme": scheme, "reason": reason }));
                output::json(
                    out,
                    &json!({ "keys": after.keys.len(), "rows": rows, "skipped": Value::from_iter(skipped) }),
                )?;
            }
            Format::Csv => {
                for (scheme, reason) in &skipped {
                    super::note(&lang.flag_refused(scheme, reason));
                }
                output::csv(out, &rows)?;
            }
            Format::Table => {
                output::table(out, &table(&scores, after.keys.len(), lang))?;
                for (scheme, reason) in &skipped {
                    writeln!(out, "{scheme:<11} {}", safe(reason))?;
                }
            }
        }
        Ok(())
    }
}

/// The schemes that share a key hash are scored together, so that the keys are hashed for them once.
/// The others are scored meanwhile.
fn score_all(change: &ComparedChange, progress: &Progress) -> Vec<(Scheme, engine::Result<Score>)> {
    let (sharing, others): (Vec<Scheme>, Vec<Scheme>) =
        Scheme::VARIANTS.iter().partition(|scheme| scheme.supports(Feature::Hash));
    let done = AtomicUsize::new(0);
    let groups = threads::map(vec![sharing, others], |schemes| {
        let mut comparison = change.comparison();
        let mut scores = vec![];
        for scheme in schemes {
            scores.push((scheme, comparison.score(scheme, &Progress::new())));
            // Nothing cancels a command.
            let _ = progress.report(done.fetch_add(1, Relaxed) + 1, Scheme::VARIANTS.len());
        }
        scores
    });
    let mut scores = Vec::from_iter(groups.into_iter().flatten());
    scores.sort_by_key(|&(scheme, _)| scheme as usize);
    scores
}

fn object(scheme: Scheme, score: &Score) -> Value {
    json!({
        "scheme": scheme,
        "moved": score.moved,
        "moved_needlessly": score.needless_moves(),
        "unowned": score.unowned,
        "peak": score.balance.map(|it| rounded(it.peak)),
        "sigma": score.balance.map(|it| rounded(it.sigma)),
        "table_size": score.table_size,
        "unavailable": score.unavailable,
        "lookup_steps": score.lookup_steps,
    })
}

fn table(scores: &[(Scheme, Score)], keys: usize, lang: Lang) -> Vec<Vec<String>> {
    let heading = vec![
        lang.column_scheme(),
        lang.column_moved(),
        lang.column_share(),
        lang.column_needless(),
        lang.no_owner(),
        lang.unavailable(),
        lang.column_peak(),
        "σ".into(),
        lang.column_table(),
        lang.column_steps(),
    ];
    let row = |(scheme, score): &(Scheme, Score)| {
        vec![
            scheme.to_string(),
            count(score.moved),
            share(score.moved as f64 / keys.max(1) as f64),
            score.needless_moves().map_or("-".into(), count),
            count(score.unowned),
            count(score.unavailable),
            score.balance.map_or("-".into(), |it| ratio(it.peak)),
            score.balance.map_or("-".into(), |it| share(it.sigma)),
            count(score.table_size as u64),
            score.lookup_steps.to_string(),
        ]
    };
    [heading].into_iter().chain(scores.iter().map(row)).collect()
}
