#pragma once

#include "surface/viewpoint.hpp"

namespace sightline {

/// Part of a view, as it falls on one face.
struct Beam {
    FaceId face;
    Cone cone;
    /// Whether it has crossed a face with an obstacle. If so, what it lights is only a candidate: walls clip a
    /// beam exactly, but obstacles only where that is cheap to prove.
    bool mayBeBlocked = false;
};

/// What a view may leave out.
struct ViewLimits {
    std::optional<Cone> cone;
    /// Holds the eye.
    std::optional<Box> range;
};

/// Spreads a view from face to face, in time proportional to what it sees. Beams always have some width, so a view
/// never leaks through a gap that has none. Keep one of these to reuse its memory.
class ViewExpander {
public:
    /// Calls `visitor.onFace(beam)` for each lit part of a face, and `visitor.onVertex(vertex, beam)` for each lit
    /// vertex; either may repeat. Returns a box round all that was lit.
    template <class Visitor>
    Box expand(const Terrain& terrain, const Viewpoint& from, const ViewLimits& limits, Visitor& visitor) {
        range_ = limits.range;
        Box lit{from.point, from.point};
        for (const Sector& sector : from.sectors) {
            const auto cone = limits.cone ? intersect(from.point, sector.cone, *limits.cone) : sector.cone;
            if (cone) {
                lightFirstFace(terrain, from.point, {sector.face, *cone}, visitor);
                lit.include(boxOf(terrain.surface().triangle(sector.face)));
            }
        }
        while (!pending_.empty()) {
            const Entry entry = pending_.back();
            pending_.pop_back();
            lit.include(lightFace(terrain, from.point, entry, visitor));
        }
        return lit;
    }

private:
    /// A beam that has come into its face through this side.
    struct Entry {
        Beam beam;
        std::size_t side = 0;
    };

    template <class Visitor>
    void lightFirstFace(const Terrain& terrain, Vec2 eye, Beam beam, Visitor& visitor) {
        const Surface& surface = terrain.surface();
        beam.mayBeBlocked = !terrain.obstacles().on(beam.face).empty();
        visitor.onFace(beam);
        for (std::size_t index = 0; index < 3; ++index) {
            const Segment side = surface.side(beam.face, index);
            if (coneContains(eye, beam.cone, side.from)) {
                visitor.onVertex(surface.face(beam.face).vertices[index], beam);
            }
            if (orientation(side.from, side.to, eye) <= 0) {
                continue;
            }
            if (const auto cone = intersect(eye, beam.cone, {side.from, side.to})) {
                leave(terrain, eye, beam, index, *cone);
            }
        }
    }

    /// Returns the one vertex of the face that the beam had not reached before.
    template <class Visitor>
    Vec2 lightFace(const Terrain& terrain, Vec2 eye, const Entry& entry, Visitor& visitor) {
        Beam beam = entry.beam;
        beam.mayBeBlocked = beam.mayBeBlocked || !terrain.obstacles().on(beam.face).empty();
        visitor.onFace(beam);
        const VertexId vertex = terrain.surface().face(beam.face).vertices[previousCorner(entry.side)];
        const Vec2 apex = terrain.surface().point(vertex);
        const int pastRight = orientation(eye, beam.cone.right, apex);
        const int pastLeft = orientation(eye, beam.cone.left, apex);
        if (pastRight >= 0 && pastLeft <= 0) {
            visitor.onVertex(vertex, beam);
        }
        if (pastRight > 0) {
            leave(terrain, eye, beam, nextCorner(entry.side), {beam.cone.right, pastLeft < 0 ? apex : beam.cone.left});
        }
        if (pastLeft < 0) {
            leave(terrain, eye, beam, previousCorner(entry.side),
                  {pastRight > 0 ? apex : beam.cone.right, beam.cone.left});
        }
        return apex;
    }

    /// Sends part of a beam out through a side of its face.
    void leave(const Terrain& terrain, Vec2 eye, const Beam& beam, std::size_t side, const Cone& cone) {
        const Face& face = terrain.surface().face(beam.face);
        if (!face.neighbours[side].valid() || (range_ && !meets(terrain.surface().side(beam.face, side), *range_))) {
            return;
        }
        pending_.push_back({{face.neighbours[side], cone, beam.mayBeBlocked}, face.mirrorSides[side]});
        if (beam.mayBeBlocked) {
            shadeNewest(terrain, eye, beam.face, side);
        }
    }

    /// Takes the shadows of the face's obstacles out of the entry that has just left it.
    void shadeNewest(const Terrain& terrain, Vec2 eye, FaceId face, std::size_t side);
    void removeShadow(Vec2 eye, std::size_t firstEntry, const Cone& shadow);

    std::vector<Entry> pending_;
    std::optional<Box> range_;
};

/// A cone that holds the whole box, or nothing if the eye is in it.
std::optional<Cone> coneTowards(Vec2 eye, const Box& box);

} // namespace sightline
