#include "geometry/difference.hpp"

#include "geometry/rough_outlines.hpp"

#include <polyclipping/clipper.hpp>

#include <algorithm>

namespace sightline {
namespace {

/// Converts between doubles and the integers that Clipper works in. It remembers each coordinate that it was given, so
/// a corner that the cut leaves alone comes back bit for bit.
class ClipperGrid {
public:
    explicit ClipperGrid(const Box& bounds) {
        // Zero has no exponent.
        constexpr double leastExtent = 1e-100;
        const double largest = std::max({-bounds.low.x, -bounds.low.z, bounds.high.x, bounds.high.z});
        // Scale the largest coordinate to about 44 bits. Clipper computes crossings in doubles, which have 53, and the
        // rest are a margin for its rounding.
        scale_ = std::ldexp(1.0, 44 - std::ilogb(std::max(largest, leastExtent)));
    }

    ClipperLib::Path pathOf(std::span<const Vec2> outline) {
        ClipperLib::Path path;
        path.reserve(outline.size());
        for (const Vec2 corner : outline) {
            path.emplace_back(toWhole(corner.x, xs_), toWhole(corner.z, zs_));
        }
        return path;
    }

    [[nodiscard]] Polygon outlineOf(const ClipperLib::Path& path) const {
        Polygon outline;
        outline.reserve(path.size());
        for (const ClipperLib::IntPoint& corner : path) {
            outline.push_back({fromWhole(corner.X, xs_), fromWhole(corner.Y, zs_)});
        }
        return outline;
    }

private:
    using Original = std::pair<ClipperLib::cInt, double>;
    /// In order.
    using Originals = std::vector<Original>;

    ClipperLib::cInt toWhole(double coordinate, Originals& originals) const {
        const ClipperLib::cInt whole = std::llround(coordinate * scale_);
        const auto place = std::ranges::lower_bound(originals, whole, {}, &Original::first);
        if (place == originals.end() || place->first != whole) {
            originals.insert(place, {whole, coordinate});
        }
        return whole;
    }

    [[nodiscard]] double fromWhole(ClipperLib::cInt whole, const Originals& originals) const {
        const auto known = std::ranges::lower_bound(originals, whole, {}, &Original::first);
        if (known != originals.end() && known->first == whole) {
            return known->second;
        }
        return static_cast<double>(whole) / scale_;
    }

    /// A power of two, so that scaling does not round.
    double scale_ = 1;
    Originals xs_;
    Originals zs_;
};

std::vector<Polygon> ringsOfDifference(const Polygon& outline, std::span<const Polygon> cutters,
                                       std::span<const Vec2> window) {
    Box bounds = boxOf(outline);
    bounds.include(boxOf(window));
    for (const Polygon& cutter : cutters) {
        bounds.include(boxOf(cutter));
    }
    ClipperGrid grid(bounds);
    ClipperLib::Clipper clipper;
    ClipperLib::Paths paths;
    clipper.AddPath(grid.pathOf(outline), ClipperLib::ptSubject, true);
    if (!window.empty()) {
        clipper.AddPath(grid.pathOf(window), ClipperLib::ptClip, true);
        clipper.Execute(ClipperLib::ctIntersection, paths, ClipperLib::pftPositive, ClipperLib::pftPositive);
        clipper.Clear();
        clipper.AddPaths(paths, ClipperLib::ptSubject, true);
    }
    for (const Polygon& cutter : cutters) {
        clipper.AddPath(grid.pathOf(cutter), ClipperLib::ptClip, true);
    }
    clipper.Execute(ClipperLib::ctDifference, paths, ClipperLib::pftPositive, ClipperLib::pftPositive);
    std::vector<Polygon> rings;
    rings.reserve(paths.size());
    for (const ClipperLib::Path& path : paths) {
        rings.push_back(grid.outlineOf(path));
    }
    return rings;
}

} // namespace

double overlapDepth(const Triangle& a, const Triangle& b) {
    double depth = infinity;
    for (const auto& [first, second] : {std::pair{&a, &b}, {&b, &a}}) {
        for (std::size_t i = 0; i < 3 && depth > 0; ++i) {
            const Segment side = sideOf(*first, i);
            double deepest = -infinity;
            for (const Vec2 corner : *second) {
                deepest = std::max(deepest, cross(side.to - side.from, corner - side.from));
            }
            depth = std::min(depth, deepest / distance(side.from, side.to));
        }
    }
    return depth;
}

std::vector<Polygon> differenceOutlines(const Polygon& outline, std::span<const Polygon> cutters) {
    return ringsOfDifference(outline, cutters, {});
}

std::optional<std::vector<Triangle>> difference(const Polygon& outline, std::span<const Polygon> cutters,
                                                double sliverWidth, std::span<const Vec2> window) {
    // Clipper's rings enclose the right area, but its holes can run along each other and along their outline. Ear
    // clipping cannot cope with that, so triangulateRough is used.
    const std::vector<Polygon> rings = ringsOfDifference(outline, cutters, window);
    Polygon corners;
    for (const Polygon& ring : rings) {
        corners.insert(corners.end(), ring.begin(), ring.end());
    }
    // Where many corners lie about one tolerance apart, welding them can make sides cross. A smaller tolerance is then
    // tried.
    for (const double share : {1.0, 0.3, 0.01}) {
        if (const auto triples = triangulateRough(rings, share * sliverWidth)) {
            std::vector<Triangle> triangles;
            for (const auto& [a, b, c] : *triples) {
                triangles.push_back({corners[a], corners[b], corners[c]});
            }
            return triangles;
        }
    }
    return std::nullopt;
}

} // namespace sightline
