#include "analysis/storeys.hpp"

namespace sightline {

Storeys::Storeys(SurfaceView surface, const MapFile& map) {
    constexpr double steepestLevel = 0.1;
    constexpr double leastShare = 0.004;
    const BakeSettings* bake = bakeSettingsOf(map);
    // Without a bake, only its size says what units the map is in.
    headroom_ = bake != nullptr ? bake->headroom : std::clamp(2.0, surface.extent() / 300, surface.extent() / 8);

    // Heights are counted in bins of an eighth of the headroom, each with its area and the sum of area times height.
    std::map<double, std::pair<double, double>> bins;
    for (const FaceId face : surface.faces()) {
        if (length(surface.gradient(face)) < steepestLevel) {
            const double y = surface.height({face, centroidOf(surface.triangle(face))});
            auto& [area, moment] = bins[std::round(8 * y / headroom_)];
            area += signedArea(surface.triangle(face));
            moment += y * signedArea(surface.triangle(face));
        }
    }
    std::vector<std::pair<double, double>> byArea;
    byArea.reserve(bins.size());
    for (const auto& [bin, sums] : bins) {
        byArea.emplace_back(sums.first, sums.second / sums.first);
    }
    std::ranges::sort(byArea, std::greater{});
    for (const auto& [area, height] : byArea) {
        const auto isNear = [&, y = height](double other) { return std::abs(other - y) < 0.45 * headroom_; };
        if (area >= leastShare * surface.area() && std::ranges::none_of(heights_, isNear)) {
            heights_.push_back(height);
        }
    }
    std::ranges::sort(heights_);
}

double Storeys::cutAbove(std::size_t storey) const {
    const double next = storey + 1 < heights_.size() ? heights_[storey + 1] : infinity;
    return heights_[storey] + std::min(0.95 * headroom_, 0.8 * (next - heights_[storey]));
}

std::optional<std::size_t> Storeys::shownBy(double cutHeight) const {
    for (std::size_t storey = 0; storey < heights_.size(); ++storey) {
        if (cutAbove(storey) == cutHeight) {
            return storey;
        }
    }
    return std::nullopt;
}

double Storeys::rankOf(double height) const {
    if (heights_.size() < 2) {
        return 0;
    }
    const auto above = std::upper_bound(heights_.begin() + 1, heights_.end() - 1, height);
    const double within = std::clamp((height - above[-1]) / (*above - above[-1]), 0.0, 1.0);
    return (static_cast<double>(above - heights_.begin() - 1) + within) / static_cast<double>(heights_.size() - 1);
}

} // namespace sightline
