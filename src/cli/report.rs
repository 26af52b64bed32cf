use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::cluster_args::{ClusterArgs, Purpose};
use super::output::{self, Format, rounded, with_progress};
use crate::app::{Analysis, Edit, Transition, sentences};
use crate::engine::{Copies, Feature, Flow, Shift};
use crate::text::{Lang, count, ratio, safe, share, signed};

/// The flows that the table lists. JSON has them all.
const LISTED_FLOWS: usize = 20;

#[derive(clap::Args)]
pub struct Report {
    /// csv has a row for each node
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    args: ClusterArgs,
}

struct Results {
    analysis: Analysis,
    modulo: Transition,
    copies: Option<Copies>,
}

impl Report {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        let (before, after) = self.args.setups(Purpose::OneScheme, lang)?;
        let results = with_progress(|progress| {
            let keys = Arc::new(after.keys.hashed(after.cluster.key_hash(), progress)?);
            let analysis = Analysis::new(
                Some(&before).filter(|before| **before != after),
                &after,
                keys,
                None,
                progress,
            )?;
            let (new, old) = (
                &analysis.ours.after,
                analysis.ours.before.as_ref().unwrap_or(&analysis.ours.after),
            );
            let copies = (self.args.replicas > 1).then(|| {
                Copies::with_crashes(
                    old.placement(),
                    new.placement(),
                    &Edit::crashes(&self.args.edits()),
                    &analysis.keys,
                    progress,
                )
            });
            anyhow::Ok(Results {
                modulo: analysis.under_modulo(None, progress)?,
                copies: copies.transpose()?,
                analysis,
            })
        })?;
        let (wanted, up) = (self.args.replicas as usize, after.cluster.up().count());
        if (1..wanted).contains(&up) {
            super::note(&lang.too_few_for_replicas(wanted, up));
        }
        Ok(match self.format {
            Format::Table => results.table(out, lang),
            Format::Json => output::json(out, &results.json()),
            Format::Csv => output::csv(out, &results.nodes()),
        }?)
    }
}

impl Results {
    fn arc_share(&self, shift: &Shift) -> Option<f64> {
        self.analysis
            .ours
            .arc_shares
            .as_ref()
            .map(|shares| shift.id.map_or(0.0, |id| shares[id.index()]))
    }

    fn nodes(&self) -> Vec<Value> {
        let side = &self.analysis.ours;
        let node = |shift: &Shift| {
            json!({
                "name": shift.node.name,
                "weight": shift.node.weight,
                "up": shift.node.up,
                "keys_before": shift.keys_before,
                "keys": shift.keys,
                "key_share": rounded(side.share(shift.keys)),
                "arc_share": self.arc_share(shift).map(rounded),
                "removed": shift.id.is_none(),
            })
        };
        side.migration.nodes.iter().map(node).collect()
    }

    fn json(&self) -> Value {
        let (side, migration, cluster) =
            (&self.analysis.ours, &self.analysis.ours.migration, &self.analysis.after.cluster);
        let (name, balance) = (|id| &migration[id].node.name, side.after.balance());
        let flow = |it: Flow| json!({ "from": name(it.from), "to": name(it.to), "keys": it.keys });
        let flows: Value = migration.largest_flows(usize::MAX).into_iter().map(flow).collect();
        let (peak, sigma) = balance.map(|it| (rounded(it.peak), rounded(it.sigma))).unzip();
        let modulo = &self.modulo.migration;
        let mut report = json!({
            "scheme": cluster.scheme(),
            "keys": self.analysis.after.keys.len(),
            "circle": cluster.key_hash().circle(),
            "nodes": self.nodes(),
            "balance": { "peak": peak, "sigma": sigma },
            "moved": migration.moved,
            "moved_needlessly": migration.needless_moves(),
            "unowned": side.after.unowned(),
            "unavailable": side.after.unavailable(),
            "flows": flows,
            "modulo": { "moved": modulo.moved, "moved_needlessly": modulo.needless_moves() },
        });
        if let Some(copies) = self.copies {
            report["replicas"] = json!({
                "count": cluster.settings().replicas,
                "served_by_copy": copies.served_by_copy,
                "copies_to_rebuild": copies.to_rebuild,
                "lost_every_copy": copies.lost,
            });
        }
        report
    }

    fn table(&self, out: &mut impl Write, lang: Lang) -> io::Result<()> {
        let (side, migration, cluster) =
            (&self.analysis.ours, &self.analysis.ours.migration, &self.analysis.after.cluster);
        let (scheme, changed) = (cluster.scheme(), side.before.is_some());
        let heading = [
            Some(scheme.to_string()),
            lang.unusual_circle(cluster),
            Some(lang.nodes_up(cluster.up().count(), cluster.len())),
            scheme.supports(Feature::Vnodes).then(|| lang.vnodes(cluster.settings().vnodes.into())),
            Some(lang.keys(self.analysis.after.keys.len() as u64)),
        ];
        writeln!(out, "{}\n", Vec::from_iter(heading.into_iter().flatten()).join(" · "))?;

        let shown = [true, true, changed, true, changed, true, side.arc_shares.is_some()];
        let row = |cells: [String; 7]| {
            Vec::from_iter(
                cells.into_iter().zip(shown).filter_map(|(cell, shown)| shown.then_some(cell)),
            )
        };
        let mut rows = vec![row([
            lang.column_node(),
            lang.column_weight(),
            lang.column_before(),
            lang.column_keys(),
            lang.column_gain(),
            lang.column_share(),
            lang.column_arc(),
        ])];
        rows.extend(migration.nodes.iter().map(|shift| {
            let gain = shift.keys as i64 - shift.keys_before as i64;
            row([
                shift.node.name.clone(),
                shift.node.weight.to_string(),
                count(shift.keys_before),
                if shift.node.up {
                    count(shift.keys)
                } else {
                    shift.id.map_or(lang.removed(), |_| lang.down())
                },
                if gain == 0 { "0".into() } else { signed(gain) },
                share(side.share(shift.keys)),
                self.arc_share(shift).map(share).unwrap_or_default(),
            ])
        }));
        output::table(out, &rows)?;

        let balance =
            side.after.balance().map(|it| lang.balance_now(ratio(it.peak), share(it.sigma)));
        let unowned =
            (side.after.unowned() > 0).then(|| lang.without_owner(lang.keys(side.after.unowned())));
        let sentences = [
            balance,
            unowned,
            sentences::headline(&self.analysis, lang)
                .or_else(|| sentences::unowned(&side.after, lang)),
            sentences::remark(&self.analysis, Some(&self.modulo), lang)
                .or_else(|| sentences::remedy(&side.after, lang)),
        ];
        writeln!(out)?;
        sentences
            .into_iter()
            .flatten()
            .try_for_each(|sentence| writeln!(out, "{}", safe(&sentence)))?;
        if !changed {
            return Ok(());
        }

        let moves = |name: String, side: &Transition| {
            vec![
                name,
                count(side.migration.moved),
                share(side.share(side.migration.moved)),
                side.migration.needless_moves().map_or("-".into(), count),
            ]
        };
        let heading = vec![
            lang.column_scheme(),
            lang.column_moved(),
            lang.column_share(),
            lang.column_needless(),
        ];
        writeln!(out)?;
        output::table(
            out,
            &[heading, moves(scheme.to_string(), side), moves("hash % N".into(), &self.modulo)],
        )?;
        if let Some(Copies { served_by_copy, to_rebuild, lost }) = self.copies {
            let rows = [
                (lang.served_by_copy(), served_by_copy),
                (lang.copies_to_rebuild(), to_rebuild),
                (lang.lost_every_copy(), lost),
            ];
            writeln!(out)?;
            output::table(out, &rows.map(|(words, keys)| vec![words, count(keys)]))?;
        }
        let flows = side.largest_flows.iter().take(LISTED_FLOWS);
        let flows = flows.map(|flow| {
            vec![
                format!("{} → {}", migration[flow.from].node.name, migration[flow.to].node.name),
                count(flow.keys.into()),
            ]
        });
        if !migration.flows.is_empty() {
            writeln!(out)?;
            output::table(out, &Vec::from_iter(flows))?;
        }
        match migration.flows.len().saturating_sub(LISTED_FLOWS) {
            0 => Ok(()),
            more => writeln!(out, "{}", lang.more_flows(count(more as u64))),
        }
    }
}
