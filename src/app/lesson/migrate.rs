//! What keeps a lesson in an older format meaning what it meant.

use toml::Spanned;

use super::{Start, Step};
use crate::app::{Command, Edit, Focus, NodeSpec, Show, State, Travel, View};
use crate::engine::{Cluster, Limit};

/// In format 1, `ketama` and `twemproxy` always ejected a server that was killed.
pub fn from_format_1<'a>(start: &mut Start, steps: impl Iterator<Item = &'a mut Step>) {
    start.eject.get_or_insert(true);
    for command in steps.flat_map(|step| step.commands.iter_mut().chain(&mut step.reveal)) {
        if let Command::Travel(Travel::Start(start)) = command.get_mut() {
            start.eject.get_or_insert(true);
        }
    }
}

/// Up to format 3 the replicas had no limit.
pub fn limit_replicas<'a>(start: &mut Start, steps: impl Iterator<Item = &'a mut Step>) {
    let mut counts = Vec::from_iter(&mut start.replicas);
    for command in steps.flat_map(|step| step.commands.iter_mut().chain(&mut step.reveal)) {
        let edit = match command.get_mut() {
            Command::Edit(edit) => edit,
            Command::Travel(Travel::With(edit)) => edit,
            Command::Travel(Travel::Start(start)) => {
                counts.extend(&mut start.replicas);
                continue;
            }
            Command::Travel(_) | Command::Show(_) => continue,
        };
        if let Edit::Replicas(count) = edit {
            counts.push(count);
        } else if let Edit::To(target) = edit {
            counts.extend(&mut target.replicas);
        }
    }
    for count in counts {
        *count = (*count).min(Limit::Replicas.max() as u32);
    }
}

/// Up to format 3 Chord was a way of showing the Ring view. It stayed on while other views were
/// visited, until it was closed. `is_on` carries that from one step to the next.
pub fn return_to_chord(commands: &mut Vec<Spanned<Command>>, state: &State, is_on: &mut bool) {
    let mut state = state.clone();
    let mut migrated = vec![];
    for command in std::mem::take(commands) {
        let to_chord = Spanned::new(command.span(), Show::View(View::Chord).into());
        let closes_chord = state.zoom.is_none() && state.focus != Focus::Trace;
        let stays_in_view = matches!(state.view, View::Versus | View::Clients | View::Chord);
        let first = migrated.len();
        match command.get_ref() {
            Command::Show(Show::View(View::Ring)) if *is_on => migrated.push(to_chord),
            Command::Show(Show::Trace(_)) if *is_on && !stays_in_view => {
                migrated.extend([to_chord, command])
            }
            other => {
                match other {
                    Command::Show(Show::Fingers(_)) => *is_on = true,
                    Command::Show(Show::Close) if closes_chord => *is_on = false,
                    Command::Show(Show::Zoom(_)) | Command::Travel(Travel::Start(_)) => {
                        *is_on = false
                    }
                    Command::Edit(_) | Command::Travel(_) | Command::Show(_) => {}
                }
                migrated.push(command);
            }
        }
        // A refusal is met when the step is tried.
        let _ = state.run(&Vec::from_iter(migrated[first..].iter().map(|it| it.get_ref().clone())));
    }
    *commands = migrated;
}

/// Up to format 3 a new circle hashed every node, even one that is called by a number. So each such
/// edit is followed by a list in which the nodes are hashed again.
pub fn hash_numbered_nodes(commands: &mut Vec<Spanned<Command>>, state: &State) {
    let mut index = 0;
    while index < commands.len() {
        if let Command::Edit(Edit::Circle(1..)) = commands[index].get_ref() {
            let so_far = Vec::from_iter(commands[..=index].iter().map(|it| it.get_ref().clone()));
            let mut reached = state.clone();
            if reached.run(&so_far).is_ok()
                && let Some(list) = hashed_list(&reached.setup().cluster)
            {
                let span = commands[index].span();
                commands.insert(index + 1, Spanned::new(span, Edit::To(Box::new(list)).into()));
            }
        }
        index += 1;
    }
}

/// There is none if every node is hashed already.
fn hashed_list(cluster: &Cluster) -> Option<Start> {
    let mut hashed = cluster.clone();
    hashed.set_nodes(cluster.nodes().map(|(_, node)| node.clone().at([]))).ok()?;
    (hashed != *cluster).then(|| Start::only_list(NodeSpec::list(&hashed)))
}

/// Up to format 2, edits that ended where they began, such as a kill and a revival, were no step of
/// the history. Taking them out keeps a later undo on the step that it meant.
pub fn drop_idle_edits(commands: &mut Vec<Spanned<Command>>, state: &State) {
    let mut state = state.clone();
    let mut kept = vec![];
    let are_edits = |a: &Spanned<Command>, b: &Spanned<Command>| {
        a.get_ref().as_edit().is_some() && b.get_ref().as_edit().is_some()
    };
    for run in commands.chunk_by(are_edits) {
        let mut next = state.clone();
        let is_allowed =
            next.run(&Vec::from_iter(run.iter().map(|it| it.get_ref().clone()))).is_ok();
        let is_idle = is_allowed && run.len() > 1 && next.setup() == state.setup();
        if !is_idle || state.history.is_empty() {
            kept.extend_from_slice(run);
            state = next;
        }
    }
    *commands = kept;
}

/// Up to format 2 a Redis replica took over where it now cannot, so a later command may select a node
/// that is still a standby.
pub fn drop_selected_standbys(commands: &mut Vec<Spanned<Command>>, state: &State) {
    let standbys = state.setup().cluster.standbys();
    let mut state = state.clone();
    if !standbys.is_empty() {
        commands.retain(|command| {
            let is_allowed = state.run(std::slice::from_ref(command.get_ref())).is_ok();
            is_allowed || !matches!(command.get_ref(), Command::Show(Show::Select(_)))
        });
    }
}
