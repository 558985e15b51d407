//! The characters that a notebook gives to the values 0, 1, 2…

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// What a grid or a notebook has another use for.
const RESERVED: &str = "#_[](){};,|\"“”„";

/// Cheap to clone. Without any, values are written as numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbols(Option<Arc<[String]>>);

impl Symbols {
    pub const NONE: Self = Self(None);
    /// A picture keeps each cell in a byte.
    pub const MOST: usize = 256;

    /// It takes any text. [`Symbols::fault`] tells whether the result is fit for use.
    pub fn new(text: &str) -> Self {
        let all: Arc<[String]> = Self::split(text).map(|(_, symbol)| symbol.to_owned()).collect();
        Self((!all.is_empty()).then_some(all))
    }

    /// Each character as a reader sees it, with its offset. Spaces and commas only stand between them.
    pub fn split(text: &str) -> impl Iterator<Item = (usize, &str)> {
        let is_gap = |it: char| it.is_whitespace() || it == ',' || is_invisible(it);
        text.grapheme_indices(true).filter(move |(_, symbol)| !symbol.chars().all(is_gap))
    }

    /// In the order of their values.
    pub fn all(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// It is the same however an editor has composed the accents, or styled an arrow.
    pub fn value_of(&self, symbol: &str) -> Option<u8> {
        let all = &self.all()[..self.all().len().min(Self::MOST)];
        let exact = all.iter().position(|known| known == symbol);
        let alike = || all.iter().position(|known| essence(known).eq(essence(symbol)));
        u8::try_from(exact.or_else(alike)?).ok()
    }

    /// The columns that the widest of them takes in a terminal.
    pub fn width(&self) -> usize {
        self.all().iter().map(|symbol| symbol.width()).max().unwrap_or(1)
    }

    /// Why these cannot be a notebook's symbols, if they cannot.
    pub fn fault(&self) -> Option<String> {
        if self.all().len() > Self::MOST {
            return Some(format!("there can be at most {} symbols", Self::MOST));
        }
        if ["=", ">"].iter().all(|it| self.value_of(it).is_some()) {
            return Some("`=` and `>` cannot both be symbols, since `=>` starts a result".into());
        }
        self.all().iter().enumerate().find_map(|(value, symbol)| {
            if symbol.width() == 0 || symbol.starts_with(|it: char| it.is_control() || it == ' ') {
                Some(format!("the symbol for {value} cannot be seen"))
            } else if symbol.contains(|it: char| it.is_ascii_digit() || RESERVED.contains(it)) {
                Some(format!("`{symbol}` cannot be a symbol, since a grid has another use for it"))
            } else {
                let first = self.all().iter().position(|it| essence(it).eq(essence(symbol)))?;
                (first != value).then(|| format!("`{symbol}` stands for both {first} and {value}"))
            }
        })
    }
}

/// These are what editors slip in unasked: variation selectors and spaces of no width.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{FE0E}' | '\u{FE0F}' | '\u{200B}'..='\u{200F}' | '\u{180E}' | '\u{2060}' | '\u{FEFF}'
    )
}

fn essence(symbol: &str) -> impl Iterator<Item = char> {
    symbol.nfd().filter(|&it| !is_invisible(it))
}
