use crate::app::Setup;
use crate::engine;
use crate::text::{Lang, count, shorten};

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq)]
pub enum CommandError {
    Engine(engine::Error),
    NothingToUndo,
    NothingToRedo,
    NoChangeOfNodes,
    NotASetting,
    NeedsSmallCircle,
    /// A key file puts this key at two positions.
    TwoPlaces(String),
    /// What follows the `@` of this key is no position.
    NotAPosition(String),
    NearlyAPosition(String),
    NoNodes,
    NoneUp,
    NoneDown,
    OwnKeys,
    TooMuchForAPage,
    /// A file can be read only as a lesson opens.
    LateFile,
    /// What was typed could not be read, for this reason.
    Text(String),
    OutOfRange {
        least: u32,
        most: u32,
    },
}

/// One of several commands was not carried out, and so none was.
#[derive(Debug)]
pub struct Refused {
    /// Which one, from 0.
    pub index: usize,
    pub error: CommandError,
}

impl From<Refused> for CommandError {
    fn from(refused: Refused) -> Self {
        refused.error
    }
}

impl From<engine::Error> for CommandError {
    fn from(error: engine::Error) -> Self {
        Self::Engine(error)
    }
}

impl CommandError {
    pub fn at(self, index: usize) -> Refused {
        Refused { index, error: self }
    }

    pub fn words(&self, lang: Lang) -> String {
        match self {
            Self::Engine(error) => lang.engine_error(error),
            Self::NothingToUndo => lang.nothing_to_undo(),
            Self::NothingToRedo => lang.nothing_to_redo(),
            Self::NoChangeOfNodes => lang.no_change_of_nodes(),
            Self::NotASetting => lang.not_a_setting(),
            Self::NeedsSmallCircle => lang.keys_need_small_circle(count(Setup::KEYS)),
            Self::NotAPosition(key) => lang.not_a_position(shorten(key, 60)),
            Self::NearlyAPosition(key) => lang.nearly_a_position(shorten(key, 60)),
            Self::TwoPlaces(key) => lang.two_places(shorten(key, 40)),
            Self::NoNodes => lang.no_nodes_left(),
            Self::NoneUp => lang.none_up(),
            Self::NoneDown => lang.none_down(),
            Self::OwnKeys => lang.own_keys(),
            Self::TooMuchForAPage => lang.too_much_for_a_page(
                lang.keys(Setup::KEYS_IN_A_PAGE),
                lang.vnodes(Setup::POINTS_IN_A_PAGE),
            ),
            Self::LateFile => lang.late_file(),
            Self::Text(words) => words.clone(),
            Self::OutOfRange { least, most } => lang.out_of_range(least, most),
        }
    }
}
