//! A drawing as lines of text.

use unicode_width::UnicodeWidthStr;

use super::{Drawing, GraphText, Mark};
use crate::algebra::Size;
use crate::board::{Graph, Layout};
use crate::render::written::Written;
use crate::wording::clipped;

/// The lines and columns that a graph may take, so that two fit beside each other in a terminal.
const GRAPH_ROOM: Size = Size::new(17, 37);

impl Drawing<'_> {
    /// A line for each row that is drawn, without the crop note.
    pub fn lines(&self) -> Vec<String> {
        match (self.graph(), self.layout()) {
            (Some(graph), _) => GraphText::new(self, GRAPH_ROOM)
                .map_or_else(|| self.edge_list(graph), |it| it.lines),
            (None, Some(layout)) => self.shaped_lines(layout),
            (None, None) => self.rectangle_lines(),
        }
    }

    fn has_marks(&self) -> bool {
        self.cells().any(|(row, col)| (self.mark)(row, col) != Mark::None)
    }

    /// A cell of at least this width, between the brackets of its mark or else between spaces.
    pub(super) fn framed(&self, (row, col): (usize, usize), text: &str, width: usize) -> String {
        let padding = " ".repeat(width.saturating_sub(text.width()));
        match (self.mark)(row, col) {
            Mark::Changed => format!("({padding}{text})"),
            Mark::Chosen => format!("[{padding}{text}]"),
            Mark::None => format!(" {padding}{text} "),
        }
    }

    fn rectangle_lines(&self) -> Vec<String> {
        let ((rows, cols), has_marks) = (self.window(), self.has_marks());
        let mut widths = self.column_widths(Written::width);
        self.symbols().iter().for_each(|symbols| widths.fill(symbols.width()));
        let cell = |row, col: usize| {
            let framed = self.framed((row, col), &self.text(row, col), widths[col - cols.start]);
            match col > cols.start && self.has_bar_before(col) {
                true => format!("|{framed}"),
                false => framed[usize::from(!has_marks)..].to_owned(),
            }
        };
        let line = |row| cols.clone().map(|col| cell(row, col)).collect::<String>();
        rows.map(|row| line(row).trim_end().to_owned()).collect()
    }

    fn shaped_lines(&self, layout: &Layout) -> Vec<String> {
        let ((rows, cols), has_marks) = (self.window(), self.has_marks());
        let width = self.widest_entry();
        // A honeycomb's rows are half a cell apart, which must be a whole number of spaces.
        let pitch = (width + 1 + usize::from(has_marks))
            .next_multiple_of(1 + usize::from(layout.kind().is_honeycomb()));
        let line = |row| {
            let mut line = String::new();
            for cell in cols.clone().filter_map(|col| layout.cell_at(row, col)) {
                let start = (layout.offset(cell) - 2 * cols.start) * pitch / 2;
                let framed = self.framed((0, cell), &self.text(0, cell), width);
                line += &" ".repeat(start - line.width());
                line += &framed[usize::from(!has_marks)..];
            }
            line.trim_end().to_owned()
        };
        rows.map(line).collect()
    }

    /// For a graph that is too large to draw: a line for each vertex, with those that it changes.
    fn edge_list(&self, graph: &Graph) -> Vec<String> {
        let Size { rows, cols } = self.grid.size();
        let (count, width) = (rows * cols, self.widest_entry());
        let shown = count.min(self.crop.rows);
        let first =
            (self.focus.0 * cols + self.focus.1).saturating_sub(shown / 2).min(count - shown);
        let line = |vertex: usize| {
            let reached = graph.edges().iter().filter_map(|edge| match edge {
                _ if edge.from == vertex => Some(graph.name_of(edge.to)),
                _ => (edge.to == vertex && !edge.is_one_way).then(|| graph.name_of(edge.from)),
            });
            let (cell, reached) = ((vertex / cols, vertex % cols), reached.collect::<Vec<_>>());
            let arrow = if reached.is_empty() { "" } else { " → " };
            let face = self.framed(cell, &self.text(cell.0, cell.1), width);
            clipped(
                &format!("{face} {}{arrow}{}", graph.name_of(vertex), reached.join(" ")),
                GRAPH_ROOM.cols,
            )
        };
        let rest = (shown < count).then(|| format!(" and {} more", count - shown));
        (first..first + shown).map(line).chain(rest).collect()
    }
}
