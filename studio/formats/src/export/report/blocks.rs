//! What a report is made of, whether it becomes a web page or printed pages.

use crate::paper::Page;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Good,
    Doubtful,
    Bad,
    Plain,
}

impl Tone {
    /// For text, and for the ground behind it.
    pub fn colours(self) -> [&'static str; 2] {
        [["#17663a", "#e9f5ed"], ["#865300", "#fdf3df"], ["#b3261e", "#fdeceb"], ["#44525b", "#f1f3f4"]]
            [self as usize]
    }
}

pub struct Cell {
    pub text: String,
    /// With one, it stands out.
    pub tone: Option<Tone>,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), tone: None }
    }
}

pub struct Picture {
    pub page: Page,
    pub caption: String,
    pub scale_bar: Page,
}

pub enum Block {
    Heading(String),
    Subheading(String),
    Text(String),
    List(Vec<String>),
    Verdict(Tone, String, String),
    /// Each with its name. A blank one gets a line to write on.
    Facts(Vec<(&'static str, String)>),
    /// Each column has its heading and its share of the width.
    Table(Vec<(&'static str, f64)>, Vec<Vec<Cell>>),
    /// Side by side.
    Pictures(Vec<Picture>),
}

pub struct Document {
    /// For the foot of each page.
    pub footer: String,
    pub blocks: Vec<Block>,
}
