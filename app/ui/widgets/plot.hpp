#pragma once

#include "analysis/chart.hpp"
#include "ui/widgets/widgets.hpp"

namespace sightline::ui {

/// A framed area with labelled axes, as one item. Lines are drawn on it in its own coordinates.
class Plot {
public:
    struct Range {
        double low = 0;
        double high = 1;
    };

    Plot(ImVec2 size, Range x, Range y, bool isLogarithmic = false);

    /// Infinite values leave gaps.
    void line(std::span<const double> xs, std::span<const double> ys, Colour colour, std::optional<Glyph> glyph = {},
              float weight = 1) const;
    void verticalRule(double x, ImU32 colour) const;
    void horizontalRule(double y, ImU32 colour) const;
    void labelX(double x, std::string_view words) const;

    /// The x that is under the pointer, if it is over the plot.
    [[nodiscard]] std::optional<double> pointedX() const { return pointedX_; }

private:
    [[nodiscard]] ImVec2 pixelOf(double x, double y) const;
    [[nodiscard]] double warped(double y) const;
    void labelY(double y) const;

    Range x_;
    Range y_;
    bool isLogarithmic_;
    ImVec2 low_;
    ImVec2 high_;
    std::optional<double> pointedX_;
};

/// Each series has a colour and a shape of its own. Pointing at a case lists its values.
void drawChart(const Chart& chart, float height, bool isLogarithmic);
void drawChartLegend(const Chart& chart);

} // namespace sightline::ui
