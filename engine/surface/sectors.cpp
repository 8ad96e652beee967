#include "surface/sectors.hpp"

namespace sightline {
namespace {

bool appendFan(const Surface& surface, VertexId vertex, std::vector<Sector>& sectors) {
    const FaceId first = surface.firstFaceAround(vertex);
    FaceId id = first;
    while (true) {
        const Face& face = surface.face(id);
        const std::size_t corner = face.cornerOf(vertex);
        const Segment opposite = surface.side(id, nextCorner(corner));
        sectors.push_back({id, {opposite.from, opposite.to}});
        id = face.neighbours[previousCorner(corner)];
        if (!id.valid() || id == first) {
            return id.valid();
        }
    }
}

/// The sectors towards `count` sides of a face, starting with `firstSide`.
void appendSides(const Surface& surface, FaceId face, std::size_t firstSide, std::size_t count,
                 std::vector<Sector>& sectors) {
    for (std::size_t i = 0; i < count; ++i) {
        const Segment side = surface.side(face, (firstSide + i) % 3);
        sectors.push_back({face, {side.from, side.to}});
    }
}

} // namespace

VertexId vertexAt(const Surface& surface, const Place& place) {
    for (const VertexId vertex : surface.face(place.face).vertices) {
        if (surface.point(vertex) == place.point) {
            return vertex;
        }
    }
    return {};
}

bool appendSectors(const Surface& surface, const Place& place, std::vector<Sector>& sectors) {
    if (const VertexId vertex = vertexAt(surface, place); vertex.valid()) {
        return appendFan(surface, vertex, sectors);
    }
    for (std::size_t index = 0; index < 3; ++index) {
        const Segment side = surface.side(place.face, index);
        if (orientation(side.from, side.to, place.point) != 0) {
            continue;
        }
        const Face& face = surface.face(place.face);
        const FaceId neighbour = face.neighbours[index];
        if (neighbour < place.face) {
            // Starting with the lower id gives the same sectors whichever face the place names.
            return appendSectors(surface, {neighbour, place.point}, sectors);
        }
        appendSides(surface, place.face, index + 1, 2, sectors);
        if (neighbour.valid()) {
            appendSides(surface, neighbour, face.mirrorSides[index] + 1U, 2, sectors);
        }
        return neighbour.valid();
    }
    appendSides(surface, place.face, 0, 3, sectors);
    return true;
}

} // namespace sightline
