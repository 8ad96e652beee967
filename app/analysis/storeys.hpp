#pragma once

#include "formats/map/map_file.hpp"
#include "inspect/surface_view.hpp"

namespace sightline {

/// The heights at which a map has much level floor.
class Storeys {
public:
    Storeys() = default;
    Storeys(SurfaceView surface, const MapFile& map);

    /// Lowest first. A map with no level floor has none.
    [[nodiscard]] std::span<const double> heights() const { return heights_; }
    /// The bake's, or else a guess from the map's size.
    [[nodiscard]] double headroom() const { return headroom_; }
    /// The height above which to cut the map away, so that a storey is seen from above.
    [[nodiscard]] double cutAbove(std::size_t storey) const;
    /// The storey that this cut shows. Nothing if it is another cut, or none.
    [[nodiscard]] std::optional<std::size_t> shownBy(double cutHeight) const;
    /// From 0 at the lowest storey to 1 at the highest, in equal steps from each to the next.
    [[nodiscard]] double rankOf(double height) const;

private:
    std::vector<double> heights_;
    double headroom_ = 0;
};

} // namespace sightline
