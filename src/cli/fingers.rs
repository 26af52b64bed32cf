use std::io::Write;

use anyhow::{Result, anyhow};

use super::cluster_args::{ClusterArgs, Purpose};
use crate::app::chord_refusal;
use crate::engine::{Chord, ChordError, Cluster, Member};
use crate::text::{Lang, safe};

#[derive(clap::Args)]
pub struct FingersArgs {
    /// The nodes whose tables to print [default: every node that is up, clockwise]
    #[arg(value_name = "NODE")]
    names: Vec<String>,
    #[command(flatten)]
    args: ClusterArgs,
}

impl FingersArgs {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        let loaded = self.args.load_without_keys(Purpose::Owners, lang)?;
        let cluster = &loaded.after().cluster;
        let chord = chord(cluster, lang)?;
        let members = if self.names.is_empty() {
            chord.members().to_vec()
        } else {
            self.names.iter().map(|name| member(&chord, name, lang)).collect::<Result<_>>()?
        };
        for finger in members.into_iter().flat_map(|member| chord.fingers(member)) {
            let [node, owner] = [finger.from, finger.owner].map(|it| safe(&cluster[it.node].name));
            writeln!(out, "{node}\t{}\t{}\t{owner}", finger.index, finger.start)?;
        }
        Ok(())
    }
}

pub fn chord(cluster: &Cluster, lang: Lang) -> Result<Chord> {
    Chord::new(cluster).map_err(|error| match error {
        // As a change, a new circle would place the nodes afresh.
        ChordError::Circle(size) => {
            anyhow!(lang.circle_flag_for_chord(size, size.next_power_of_two()))
        }
        _ => anyhow!(lang.as_a_change(chord_refusal(&error, cluster, lang))),
    })
}

pub fn member(chord: &Chord, name: &str, lang: Lang) -> Result<Member> {
    chord.member(chord.cluster().find(name)?).ok_or_else(|| anyhow!(lang.has_no_fingers(name)))
}
