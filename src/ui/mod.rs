//! State in, cells out. Drawing only reads, so any frame can be tested and exported.

mod area;
mod bar;
mod braille;
mod canvas;
mod caption;
mod chrome;
mod font;
mod glyphs;
mod headline;
mod marks;
mod names;
mod overlay;
mod panels;
mod pictures;
mod pixels;
mod ring;
mod speech;
mod status;
mod theme;
mod views;
mod xterm;

use ratatui::buffer::Buffer;

pub use chrome::{Heading, view_name};
pub use speech::{Speech, prompting};
pub use theme::{Look, Rgb, Theme};

use crate::app::{Action, App, Pointer, Results};
use area::Area;
use canvas::Canvas;

/// Below this, and below the least tall size, the screen only says what it needs.
pub const MIN_SIZE: (u16, u16) = (64, 20);
const MIN_TALL_SIZE: (i32, i32) = (44, 36);

/// What drawing found out along the way.
#[derive(Default)]
pub struct Drawn {
    /// What a click does where; later entries lie on top.
    clicks: Vec<(Area, Action)>,
    /// The band, where no entry of `clicks` lies.
    dial: Option<ring::Dial>,
    /// Text that did not fit and was cut short.
    pub cut: Vec<String>,
    /// The large figures, as text.
    pub headlines: Vec<String>,
    /// What they mean.
    pub meanings: Vec<String>,
    /// What the mark that is pointed at means.
    pub explanation: Option<String>,
}

impl Drawn {
    /// A finger cannot hover, so a tap on a mark that does nothing else asks what it is.
    pub fn click(&self, pointer: Pointer) -> Action {
        let hit = self
            .clicks
            .iter()
            .rfind(|(area, _)| area.contains(pointer.x as i32, pointer.y as i32 / 2));
        let band = || self.dial.as_ref()?.press(pointer);
        hit.map(|(_, action)| action.clone()).or_else(band).unwrap_or(Action::Point(pointer))
    }

    /// The pointer has moved with its button down.
    pub fn drag(&self, pointer: Pointer) -> Option<Action> {
        Some(Action::DragTo(self.dial.as_ref()?.position(pointer)))
    }
}

pub fn draw(app: &App, look: Look, buffer: &mut Buffer) -> Drawn {
    let theme = Theme::new(app.shade(), look);
    let mut canvas = Canvas::new(buffer, &theme, app.lang());
    let screen = canvas.area();
    let (least_width, least_height) = MIN_SIZE;
    let is_tall = screen.w >= MIN_TALL_SIZE.0 && screen.h >= MIN_TALL_SIZE.1;
    if !is_tall && (screen.w < least_width.into() || screen.h < least_height.into()) {
        let text = app.lang().too_small(least_width, least_height, screen.w, screen.h);
        canvas.paragraph(screen, &text, theme.plain());
        return canvas.finish();
    }

    canvas.marks = marks::Marks::new(app.pointing());
    let results = app.results();
    let caption = caption::Caption::new(&canvas, app, results.as_ref(), screen.w - 2);
    let (header, rest) = screen.split_top(1);
    let (rest, footer) = rest.split_bottom(1);
    let (rest, words) = rest.split_bottom(caption.height().min(screen.h / 2));
    chrome::header(&mut canvas, header, app);
    chrome::footer(&mut canvas, footer, app);
    caption.draw(&mut canvas, words.inset(1, 0));

    picture(&mut canvas, rest, app, results.as_ref());
    overlay::draw(&mut canvas, screen.split_bottom(1).0.split_top(1).1, app);
    if let Some(words) = canvas.explanation() {
        footer.cells().for_each(|(x, y)| canvas.put(x, y, ' ', theme.chip(theme.text)));
        canvas.label(footer.inset(1, 0), words, theme.chip(theme.text));
    }
    canvas.finish()
}

/// The view alone, for a page that has its own words and buttons.
pub fn draw_picture(app: &App, look: Look, buffer: &mut Buffer) -> Drawn {
    let theme = Theme::new(app.shade(), look);
    let mut canvas = Canvas::new(buffer, &theme, app.lang());
    let screen = canvas.area();
    canvas.marks = marks::Marks::new(app.pointing());
    picture(&mut canvas, screen, app, app.results().as_ref());
    overlay::draw(&mut canvas, screen, app);
    let explanation = canvas.explanation();
    Drawn { explanation, ..canvas.finish() }
}

fn picture(canvas: &mut Canvas, area: Area, app: &App, results: Option<&Results>) {
    let (body, rule) = area.split_bottom(1);
    match results {
        Some(results) => views::draw(canvas, body, app, results),
        None => views::waiting(canvas, body),
    }
    status::draw(canvas, rule, app);
}
