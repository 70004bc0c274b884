//! The calibration chart: what viva predicted against how often the user passed.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::Text;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::tui::prose::Prose;
use crate::tui::theme::{self, ACCENT, FAINT, PLAIN};
use crate::view::evidence::Calibration;
use crate::view::history::calibration_summary;

pub fn draw(frame: &mut Frame, area: Rect, calibration: &Calibration) {
    let inner = theme::reading_pane(frame, area, "Calibration");
    if calibration.bins.is_empty() {
        let mut prose = Prose::new(inner.width);
        prose.paragraph(&calibration_summary(calibration), PLAIN);
        return frame.render_widget(Text::from(prose.lines), inner);
    }
    let [chart_area, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(28)]).spacing(2).areas(inner);
    let mut prose = Prose::new(side.width);
    prose.paragraph(&calibration_summary(calibration), PLAIN);
    prose.blank();
    prose.paragraph("predicted  passed answers", FAINT);
    for bin in &calibration.bins {
        prose.paragraph(
            &format!("{:>8.0}%{:>7.0}%{:>8}", 100.0 * bin.predicted, 100.0 * bin.passed, bin.count),
            PLAIN,
        );
    }
    frame.render_widget(Text::from(prose.lines), side);

    let dots: Vec<_> = calibration.bins.iter().map(|bin| (bin.predicted, bin.passed)).collect();
    let axis = |title| {
        Axis::default().title(title).style(FAINT).bounds([0.0, 1.0]).labels(["0%", "50%", "100%"])
    };
    let chart = Chart::new(vec![
        Dataset::default()
            .marker(Marker::Braille)
            .graph_type(GraphType::Line)
            .style(FAINT)
            .data(&[(0.0, 0.0), (1.0, 1.0)]),
        Dataset::default().marker(Marker::Custom('●')).style(ACCENT.bold().not_dim()).data(&dots),
    ]);
    frame.render_widget(
        chart.x_axis(axis("predicted")).y_axis(axis("passed")),
        Rect { height: chart_area.height.min(26), ..chart_area },
    );
}
