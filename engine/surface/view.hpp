#pragma once

#include "surface/portals.hpp"
#include "surface/viewpoint.hpp"

namespace sightline {

/// What a view may leave out.
struct ViewLimits {
    std::optional<Cone> cone;
    /// Holds the eye.
    std::optional<Box> range;
    bool skipsEmptyNooks = false;
};

/// A point that a view lights, or that gives a beam its edge.
struct ViewRay {
    Vec2 point;
    /// None unless it is a lit vertex.
    VertexId vertex;
    /// As in Beam.
    std::uint32_t obstacles = 0;
};

/// Part of a view, as it falls on one face.
struct Beam {
    std::uint32_t portal = 0;
    /// The positions of its edges among the rays.
    std::uint32_t right = 0;
    std::uint32_t left = 0;
    /// 1 if it has crossed a face with an obstacle. Then what it lights is only a candidate: walls clip a beam exactly,
    /// but obstacles only where that is cheap to prove.
    std::uint32_t obstacles = 0;

    [[nodiscard]] FaceId face() const { return FaceId(portal / 3); }
};

/// All that a view lights. A vertex or a face may come more than once.
struct Lighting {
    std::span<const ViewRay> rays;
    std::span<const Beam> beams;

    [[nodiscard]] Cone coneOf(const Beam& beam) const { return {rays[beam.right].point, rays[beam.left].point}; }
};

/// Spreads a view from face to face, in time proportional to what it sees. Beams always have some width, so a view
/// never leaks through a gap that has none. Keep one of these to reuse its memory.
class ViewExpander {
public:
    /// The result is valid until the next call.
    Lighting expand(const Terrain& terrain, const Portals& portals, const Viewpoint& from, const ViewLimits& limits);

private:
    void lightFirstFace(Beam beam);
    /// Takes the beams in turn from this one, and returns the first that needs `spreadWithCare`.
    std::size_t spreadQuickly(std::size_t next);
    void spreadWithCare(Beam beam);
    /// Takes the beams from this one on, nearest first, and joins those that meet again.
    void spreadInOrder(std::size_t next);
    void spreadJoined(std::span<Beam> beams);
    /// Sends a beam out through a side of its face, less what the range and the face's obstacles take.
    void leave(const Beam& beam, std::size_t side);
    void shade(const Footprint& obstacle, const Segment& exit);
    void removeShadow(const Cone& shadow);
    std::uint32_t addRay(const ViewRay& ray);
    void addBeam(const Beam& beam);

    const Terrain* terrain_ = nullptr;
    const Portals* portals_ = nullptr;
    Vec2 eye_;
    std::optional<Box> range_;
    /// Portals with this number or a higher one are not taken.
    std::uint32_t firstShut_ = 0;
    /// A cross product of two rays that is greater than this has the right sign.
    double doubt_ = 0;
    double doubtPerLength_ = 0;
    /// Each has spare room beyond its count.
    std::vector<ViewRay> rays_;
    std::vector<Beam> beams_;
    std::uint32_t rayCount_ = 0;
    std::size_t beamCount_ = 0;
    std::vector<Cone> unshaded_;

    struct Waiting {
        double squaredDistance = 0;
        Beam beam;
    };

    std::vector<Waiting> waiting_;
    std::vector<Beam> abreast_;
};

/// A cone that holds the whole box, or nothing if the eye is in it.
std::optional<Cone> coneTowards(Vec2 eye, const Box& box);

} // namespace sightline
