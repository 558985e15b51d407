//! A notebook as a page to print or to play.
