use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use strum::VariantArray;

use super::cluster_args::{ClusterArgs, Purpose};
use super::output::{self, Format, rounded, with_progress};
use crate::engine::{Comparison, Scheme, Score};
use crate::text::{Lang, count, ratio, share};

#[derive(clap::Args)]
pub struct Compare {
    /// csv has a row for each scheme
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    args: ClusterArgs,
}

impl Compare {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        let (before, after) = self.args.setups(Purpose::EveryScheme, lang)?;
        if self.args.scheme != Scheme::default() {
            super::note(&lang.compare_runs_all());
        }
        if self.args.replicas > 1 {
            super::note(&lang.compare_one_copy());
        }
        let mut comparison = Comparison::new(&before.cluster, &after.cluster, &after.keys);
        let (mut scores, mut skipped) = (vec![], vec![]);
        with_progress(|progress| {
            for &scheme in Scheme::VARIANTS {
                match comparison.score(scheme, progress) {
                    Ok(score) => scores.push((scheme, score)),
                    Err(error) => skipped.push((scheme, lang.engine_error(&error))),
                }
            }
        });

        let object = |(scheme, score): &(Scheme, Score)| {
            json!({
                "scheme": scheme,
                "moved": score.moved,
                "moved_needlessly": score.needless,
                "unowned": score.unowned,
                "peak": score.balance.map(|it| rounded(it.peak)),
                "sigma": score.balance.map(|it| rounded(it.sigma)),
                "table_size": score.table_size,
            })
        };
        let rows: Vec<Value> = scores.iter().map(object).collect();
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
                skipped
                    .iter()
                    .for_each(|(scheme, reason)| super::note(&lang.flag_refused(scheme, reason)));
                output::csv(out, &rows)?;
            }
            Format::Table => {
                let heading = vec![
                    lang.column_scheme(),
                    lang.column_moved(),
                    lang.column_share(),
                    lang.column_needless(),
                    lang.no_owner(),
                    lang.column_peak(),
                    "σ".into(),
                    lang.column_table(),
                ];
                let cells = scores.iter().map(|(scheme, score)| {
                    let (peak, sigma) = score
                        .balance
                        .map_or(("-".into(), "-".into()), |it| (ratio(it.peak), share(it.sigma)));
                    let part = share(score.moved as f64 / after.keys.len().max(1) as f64);
                    vec![
                        scheme.to_string(),
                        count(score.moved),
                        part,
                        count(score.needless),
                        count(score.unowned),
                        peak,
                        sigma,
                        count(score.table_size as u64),
                    ]
                });
                output::table(out, &Vec::from_iter([heading].into_iter().chain(cells)))?;
                skipped
                    .iter()
                    .try_for_each(|(scheme, reason)| writeln!(out, "{scheme:<11} {reason}"))?;
            }
        }
        Ok(())
    }
}
