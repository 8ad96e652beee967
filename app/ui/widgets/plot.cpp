#include "ui/widgets/plot.hpp"

#include <numeric>

namespace sightline::ui {
namespace {

Symbol symbolOfSeries(std::size_t index) {
    const std::array<Symbol, 5> symbols{{{Colour::of(0xCC79A7), Glyph::Dot},
                                         symbolOf(Ink::Open),
                                         symbolOf(Ink::Waiting),
                                         symbolOf(Ink::Closed),
                                         {Colour::of(0x9B8CFF), Glyph::TriangleDown}}};
    return symbols[index % symbols.size()];
}

/// 1, 2 or 5 times a power of ten, that cuts the span into a few parts.
double tickStep(double span) {
    const double decade = portable::powerOfTenBelow(span / 2);
    const double parts = span / decade;
    if (parts > 10) {
        return 5 * decade;
    }
    return parts > 4 ? 2 * decade : decade;
}

void listValues(const Chart& chart, std::size_t index) {
    ImGui::BeginTooltip();
    boldText(chart.cases[index]);
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        symbol(symbolOfSeries(i));
        text(chart.series[i].name + ":  " + shortNumber(chart.series[i].values[index]));
    }
    ImGui::EndTooltip();
}

} // namespace

Plot::Plot(ImVec2 size, Range x, Range y, bool isLogarithmic) : x_(x), y_(y), isLogarithmic_(isLogarithmic) {
    // A range of one value has no scale.
    if (y_.high <= y_.low + 1e-9 * std::abs(y_.low)) {
        y_.high = y_.low + std::max(1.0, std::abs(y_.low) / 10);
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    low_ = {corner.x + em(2.8F), corner.y + em(0.4F)};
    high_ = {corner.x + size.x - em(0.6F), corner.y + size.y - em(1.3F)};
    ImGui::GetWindowDrawList()->AddRectFilled(low_, high_, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.45F));
    if (ImGui::IsItemHovered()) {
        pointedX_ = std::lerp(x_.low, x_.high,
                              std::clamp<double>((ImGui::GetMousePos().x - low_.x) / (high_.x - low_.x), 0, 1));
    }
    const double step = tickStep(y_.high - y_.low);
    for (int tick = 0; tick < 12; ++tick) {
        double value = step * (std::ceil(y_.low / step) + tick);
        if (isLogarithmic_) {
            value = tick == 0 ? 0 : std::pow(10, tick);
        }
        if (value <= y_.high) {
            labelY(value);
        }
    }
}

double Plot::warped(double y) const {
    return isLogarithmic_ ? std::log1p(y) : y;
}

ImVec2 Plot::pixelOf(double x, double y) const {
    const auto across = static_cast<float>((x - x_.low) / (x_.high - x_.low));
    const auto up = static_cast<float>((warped(y) - warped(y_.low)) / (warped(y_.high) - warped(y_.low)));
    return {std::lerp(low_.x, high_.x, across), std::lerp(high_.y, low_.y, up)};
}

void Plot::labelY(double y) const {
    horizontalRule(y, ImGui::GetColorU32(ImGuiCol_Border));
    const std::string label = y >= 1e4 ? shortNumber(y / 1000) + 'k' : shortNumber(y);
    const ImVec2 at{low_.x - ImGui::CalcTextSize(label.c_str()).x - em(0.3F), pixelOf(0, y).y - em(0.5F)};
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_TextDisabled), label.c_str());
}

void Plot::labelX(double x, std::string_view words) const {
    const float width = ImGui::CalcTextSize(std::to_address(words.begin()), std::to_address(words.end())).x;
    const ImVec2 at{std::min(pixelOf(x, y_.low).x - width / 2, high_.x + em(0.5F) - width), high_.y + em(0.2F)};
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_TextDisabled), std::to_address(words.begin()),
                                        std::to_address(words.end()));
}

void Plot::verticalRule(double x, ImU32 colour) const {
    ImGui::GetWindowDrawList()->AddLine(pixelOf(x, y_.low), pixelOf(x, y_.high), colour);
}

void Plot::horizontalRule(double y, ImU32 colour) const {
    ImGui::GetWindowDrawList()->AddLine(pixelOf(x_.low, y), pixelOf(x_.high, y), colour);
}

void Plot::line(std::span<const double> xs, std::span<const double> ys, Colour colour, std::optional<Glyph> glyph,
                float weight) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < xs.size(); ++i) {
        if (i > 0 && std::isfinite(ys[i - 1]) && std::isfinite(ys[i])) {
            canvas.AddLine(pixelOf(xs[i - 1], ys[i - 1]), pixelOf(xs[i], ys[i]), packed(colour), em(0.11F) * weight);
        }
        if (glyph && std::isfinite(ys[i])) {
            drawSymbol(canvas, pixelOf(xs[i], ys[i]), em(0.25F) * (1 + weight), {colour, *glyph});
        }
    }
}

void drawChart(const Chart& chart, float height, bool isLogarithmic) {
    boldText(chart.title);
    std::vector<double> xs(chart.cases.size());
    std::iota(xs.begin(), xs.end(), 0);
    double highest = 1;
    for (const Chart::Series& series : chart.series) {
        highest = std::max(highest, std::ranges::max(series.values));
    }
    const auto count = static_cast<double>(xs.size());
    const Plot plot({ImGui::GetContentRegionAvail().x, height}, {-0.5, count - 0.5},
                    {0, isLogarithmic ? std::pow(highest + 1, 1.15) : 1.15 * highest}, isLogarithmic);
    for (std::size_t i = 0; i < xs.size(); i += 1 + xs.size() / 20) {
        plot.labelX(xs[i], xs.size() <= 5 ? chart.cases[i] : std::to_string(i + 1));
    }
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        const Symbol mark = symbolOfSeries(i);
        // Series often agree exactly. Each is drawn thinner than the one beneath it, so that both still show.
        const float weight = 0.8F + 0.55F * static_cast<float>(chart.series.size() - 1 - i);
        plot.line(xs, chart.series[i].values, mark.colour, xs.size() <= 80 ? std::optional(mark.glyph) : std::nullopt,
                  weight);
    }
    if (const auto x = plot.pointedX()) {
        const double nearest = std::clamp(std::round(*x), 0.0, count - 1);
        plot.verticalRule(nearest, ImGui::GetColorU32(ImGuiCol_TextDisabled));
        listValues(chart, static_cast<std::size_t>(nearest));
    }
}

void drawChartLegend(const Chart& chart) {
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        symbol(symbolOfSeries(i));
        text(chart.series[i].name);
        ImGui::SameLine(0, em());
    }
    ImGui::NewLine();
}

} // namespace sightline::ui
