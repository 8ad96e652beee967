#include "render/legend.hpp"

#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

float widthOfItem(const LegendItem& item) {
    return (item.mark ? em() : 0) + ImGui::CalcTextSize((item.label + item.after).c_str()).x +
           (item.ramp != nullptr ? em(4.8F) : 0);
}

void drawItem(ImDrawList& canvas, ImVec2 at, const LegendItem& item) {
    const auto write = [&](const std::string& words) {
        canvas.AddText(at, IM_COL32(220, 225, 232, 255), forDisplay(words).c_str());
        at.x += std::round(ImGui::CalcTextSize(words.c_str()).x + em(0.4F));
    };
    if (item.mark) {
        drawSymbol(canvas, {at.x + em(0.35F), at.y + em(0.5F)}, em(0.7F), *item.mark);
        at.x += em();
    }
    write(item.label);
    constexpr int bands = 16;
    for (int band = 0; item.ramp != nullptr && band < bands; ++band) {
        canvas.AddRectFilled({at.x, at.y + em(0.3F)}, {at.x + em(0.25F), at.y + em(0.7F)},
                             packed(item.ramp((band + 0.5) / bands)));
        at.x += em(0.25F);
    }
    at.x += em(0.4F);
    write(item.after);
}

struct LegendLayout {
    std::vector<ImVec2> places;
    /// From the first item's corner to the end of the widest row, and to the top of the last.
    ImVec2 reach;
};

/// The items wrap onto as many rows as they need.
LegendLayout layOut(std::span<const LegendItem> items) {
    const float most = ImGui::GetWindowWidth() - em(1.2F);
    std::vector<ImVec2> places;
    ImVec2 next;
    float widest = 0;
    for (const LegendItem& item : items) {
        if (next.x > 0 && next.x + widthOfItem(item) > most) {
            next = {0, next.y + em(1.25F)};
        }
        places.push_back(next);
        widest = std::max(widest, next.x + widthOfItem(item));
        next.x += std::round(widthOfItem(item) + em(0.9F));
    }
    return {places, {widest, next.y}};
}

} // namespace

float heightOfLegend(const Scene& scene) {
    return layOut(legendOf(scene, Palette::dark())).reach.y + em(2.2F);
}

void drawLegend(const Scene& scene) {
    const std::vector<LegendItem> items = legendOf(scene, Palette::dark());
    const auto [places, reach] = layOut(items);
    if (places.empty()) {
        return;
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 start{std::round(ImGui::GetWindowPos().x + em(0.8F)),
                       std::round(ImGui::GetWindowPos().y + ImGui::GetWindowHeight() - em(1.7F) - reach.y)};
    canvas.AddRectFilled({start.x - em(0.4F), start.y - em(0.3F)},
                         {start.x + reach.x + em(0.4F), start.y + reach.y + em(1.3F)}, IM_COL32(14, 17, 21, 205),
                         em(0.3F));
    for (std::size_t i = 0; i < items.size(); ++i) {
        drawItem(canvas, {start.x + places[i].x, start.y + places[i].y}, items[i]);
    }
}

} // namespace sightline::ui
