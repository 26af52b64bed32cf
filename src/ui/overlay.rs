//! The help and the lesson menu.

use strum::VariantArray;

use super::canvas::{Span, span};
use super::{Area, Canvas};
use crate::app::keymap::{Group, bindings};
use crate::app::lesson::{MenuEntry, course};
use crate::app::{Action, App, Layer};

const HELP_COLUMN: i32 = 38;

pub fn draw(canvas: &mut Canvas, area: Area, app: &App) {
    match *app.layer() {
        Layer::Help { page } => help(canvas, area, page),
        Layer::Menu { chosen } => menu(canvas, area, app, chosen),
        Layer::Picture | Layer::Holding(_) | Layer::Prompt(_) => {}
    }
}

fn pop_up(canvas: &mut Canvas, area: Area, columns: i32, rows: i32, title: &str) -> Area {
    canvas.dim(area);
    canvas.cover();
    canvas.on_click(canvas.area(), Action::Close);
    let frame = area.centred(columns + 4, rows + 2);
    canvas.clear(frame);
    canvas.panel(frame, title)
}

/// Groups fill columns, and columns fill pages.
fn help(canvas: &mut Canvas, area: Area, page: usize) {
    let (theme, lang, bindings) = (canvas.theme, canvas.lang, bindings());
    let mut columns: Vec<Vec<Vec<Span>>> = vec![];
    let most_rows = (area.h - 2).min(24) as usize;
    for &group in Group::VARIANTS {
        let title = match group {
            Group::First => lang.group_first(),
            Group::Cluster => lang.group_cluster(),
            Group::Looking => lang.group_looking(),
            Group::Settings => lang.group_settings(),
            Group::Experiments => lang.group_experiments(),
            Group::Lessons => lang.group_lessons(),
            Group::Program => lang.group_program(),
        };
        let mut lines = vec![vec![span(title, theme.strong())]];
        lines.extend(bindings.iter().filter_map(|binding| {
            let (_, words) = binding.help.filter(|&(of, _)| of == group)?;
            let label = format!("{:<5} ", binding.label());
            Some(vec![span(label, theme.bold(theme.accent)), span(words(lang), theme.plain())])
        }));
        match columns.last_mut().filter(|column| column.len() + 1 + lines.len() <= most_rows) {
            Some(column) => column.extend([vec![]].into_iter().chain(lines)),
            None => columns.push(lines),
        }
    }
    let across = ((area.w - 4) / HELP_COLUMN).clamp(1, columns.len() as i32);
    let pages: Vec<_> = columns.chunks(across as usize).collect();
    let page = page % pages.len();
    let title = match pages.len() {
        1 => lang.help_title(),
        count => format!("{} {}/{count}", lang.help_title(), page + 1),
    };
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
    let mut inside = pop_up(canvas, area, across * HELP_COLUMN, rows as i32, &title);
    for lines in pages[page] {
        let column = inside.take_left(HELP_COLUMN);
        column.rows().zip(lines).for_each(|(row, line)| canvas.line(row, line));
    }
}

fn menu(canvas: &mut Canvas, area: Area, app: &App, chosen: usize) {
    let (theme, lang, entries) = (canvas.theme, canvas.lang, app.menu());
    let words = |entry| match entry {
        MenuEntry::Lesson(number) => {
            [&course()[number].title, &course()[number].about].map(|words| words.get(lang).into())
        }
        MenuEntry::Practice => [lang.practice(), lang.practice_about()],
        MenuEntry::Keep => [lang.keep_lesson(), lang.keep_lesson_about()],
        MenuEntry::Return => [lang.own_cluster(), lang.own_cluster_about()],
    };
    let mut inside = pop_up(
        canvas,
        area,
        66,
        entries.len() as i32 + 5 + 2 * i32::from(area.is_narrow()),
        &lang.menu_title(),
    );
    inside.take_row();
    for (index, &entry) in entries.iter().enumerate() {
        let mut row = inside.take_row();
        canvas.on_click(row, Action::Choose(index));
        if let MenuEntry::Lesson(number) = entry
            && !area.is_narrow()
        {
            canvas.label_right(
                row.take_right(10),
                lang.clicks(course()[number].slides().len()),
                theme.quiet(),
            );
        }
        let (mark, style) =
            if index == chosen { ('▶', theme.bold(theme.accent)) } else { (' ', theme.plain()) };
        let ([title, _], key) =
            (words(entry), if index < 10 { format!("{}", (index + 1) % 10) } else { " ".into() });
        canvas.label(row, format!("{mark} {key}  {title}"), style);
    }
    inside.take_row();
    let [_, about] = words(entries[chosen]);
    canvas.paragraph(inside, &about, theme.quiet());
}
