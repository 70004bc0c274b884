//! A point's band over time, as lines that scroll with the page.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::tui::theme::{ACCENT, FAINT};
use crate::view::Estimate;
use crate::view::evidence::WhyView;

pub fn lines(why: &WhyView, page: Rect) -> Vec<Line<'static>> {
    let series = |level: &dyn Fn(&Estimate) -> f64| -> Vec<_> {
        let levels = why.history.iter().map(|(_, estimate)| level(estimate).clamp(0.0, 5.0));
        (0..).map(f64::from).zip(levels).collect()
    };
    let bar = why.points.first().map_or(0.0, |point| point.bar.threshold());
    let (bar, means) = (series(&|_| bar), series(&|estimate| estimate.mean));
    let (low, high) =
        (series(&|estimate| estimate.band().0), series(&|estimate| estimate.band().1));
    let line = |marker| Dataset::default().marker(marker).graph_type(GraphType::Line);
    // Each covers those before it where they share a cell.
    let datasets = vec![
        line(Marker::Braille).style(ACCENT).data(&low),
        line(Marker::Braille).style(ACCENT).data(&high),
        line(Marker::Custom('━')).data(&bar),
        Dataset::default().marker(Marker::Custom('●')).style(ACCENT).data(&means),
    ];
    let days = [why.evidence.last(), why.evidence.first()]
        .map(|ground| ground.map(|g| g.day.strftime("%-d %b").to_string()).unwrap_or_default());
    let last = (why.history.len() - 1) as f64;
    let chart = Chart::new(datasets)
        .x_axis(Axis::default().style(FAINT).bounds([0.0, last]).labels(days))
        .y_axis(
            Axis::default()
                .style(FAINT)
                .bounds([0.0, 5.0])
                .labels(["", "L1", "L2", "L3", "L4", "L5"]),
        );

    // Two rows to a level, since the bar lies half-way between two, and two for the days.
    let mut buffer = Buffer::empty(Rect::new(0, 0, page.width.clamp(1, 76), 13));
    chart.render(buffer.area, &mut buffer);
    let span = |cell: &Cell| Span::styled(cell.symbol().to_owned(), cell.style());
    buffer
        .content
        .chunks(buffer.area.width.into())
        .map(|row| row.iter().map(span).collect())
        .collect()
}
