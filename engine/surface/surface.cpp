#include "surface/surface.hpp"

#include "geometry/disjoint_sets.hpp"
#include "geometry/predicates.hpp"

namespace sightline {

Surface::Surface(TriangleMesh linked)
    : mesh_(std::move(linked)), firstFaces_(mesh_.vertices.size()), islands_(mesh_.faces.size()) {
    std::vector<Box> boxes;
    boxes.reserve(faces().size());
    for (const FaceId id : faces().ids()) {
        boxes.push_back(boxOf(triangle(id)));
        bounds_.include(boxes.back());
        isLevel_ = isLevel_ && isLevel(id);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            FaceId& first = firstFaces_[face(id).vertices[corner]];
            if (!first.valid() || !face(id).neighbours[corner].valid()) {
                first = id;
            }
        }
    }
    index_ = BoxIndex(boxes);
    hairline_ = 1e-8 * bounds_.longerSide() + 1e-13 * length(bounds_.centre());
    std::size_t inner = 0;
    for (const VertexId vertex : vertices().ids()) {
        inner += isOnWall(vertex) ? 0U : 1U;
    }
    hasManyInnerVertices_ = 10 * inner > vertices().size();
    findIslands();
    findForks();
}

void Surface::findForks() {
    IdVector<VertexId, double> angles(vertices().size());
    for (const FaceId id : faces().ids()) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (const VertexId vertex = face(id).vertices[corner]; isOnWall(vertex)) {
                const Segment facing = side(id, nextCorner(corner));
                angles[vertex] += std::abs(angleBetween(facing.from - point(vertex), facing.to - point(vertex)));
            }
        }
    }
    std::vector<Box> boxes;
    for (const VertexId vertex : vertices().ids()) {
        if (angles[vertex] > 2 * pi - 1e-6) {
            forks_.push_back(point(vertex));
            boxes.push_back({point(vertex), point(vertex)});
        }
    }
    forkIndex_ = BoxIndex(boxes);
}

bool Surface::mayFork(const Segment& line) const {
    bool forks = false;
    forkIndex_.forEachOverlapping(line.box(), [&](std::uint32_t position) {
        forks = forks || orientation(line.from, line.to, forks_[position]) == 0;
    });
    return forks;
}

void Surface::findIslands() {
    DisjointSets groups(faces().size());
    for (const FaceId id : faces().ids()) {
        for (const FaceId neighbour : face(id).neighbours) {
            if (neighbour.valid()) {
                groups.join(id.index, neighbour.index);
            }
        }
    }
    for (const FaceId id : faces().ids()) {
        const FaceId first(groups.groupOf(id.index));
        islands_[id] = first == id ? static_cast<std::uint32_t>(islandCount_++) : islands_[first];
    }
}

Vec2 Surface::gradient(FaceId id) const {
    const auto& corners = face(id).vertices;
    const Vec3 first = vertices()[corners[0]];
    const Vec3 normal = cross(vertices()[corners[1]] - first, vertices()[corners[2]] - first);
    return normal.y == 0 ? Vec2{} : plan(normal) * (-1 / normal.y);
}

double Surface::height(const Place& place) const {
    const Vec3 first = vertices()[face(place.face).vertices[0]];
    return isLevel(place.face) ? first.y : first.y + dot(gradient(place.face), place.point - plan(first));
}

bool Surface::isOnWall(VertexId vertex) const {
    const Face& first = face(firstFaceAround(vertex));
    return !first.neighbours[first.cornerOf(vertex)].valid();
}

double Surface::area() const {
    double total = 0;
    for (const Face& each : faces()) {
        const Vec3 first = vertices()[each.vertices[0]];
        total += length(cross(vertices()[each.vertices[1]] - first, vertices()[each.vertices[2]] - first)) / 2;
    }
    return total;
}

std::vector<Place> Surface::floorsAt(Vec2 point) const {
    std::vector<Place> floors;
    forEachFaceNear({point, point}, [&](FaceId id) {
        if (triangleContains(triangle(id), point)) {
            floors.push_back({id, point});
        }
    });
    std::ranges::sort(floors, {}, [&](const Place& place) { return std::pair(height(place), place.face); });
    // A point on a side or a vertex lies in several faces of one floor.
    const auto repeats = std::ranges::unique(
        floors, [&](const Place& a, const Place& b) { return height(b) - height(a) < 100 * hairline_; });
    floors.erase(repeats.begin(), repeats.end());
    return floors;
}

std::optional<Place> Surface::land(Vec3 position) const {
    std::optional<Place> nearest;
    double nearestGap = infinity;
    const Vec2 point = plan(position);
    forEachFaceNear({point, point}, [&](FaceId id) {
        if (!triangleContains(triangle(id), point)) {
            return;
        }
        const double gap = std::abs(height({id, point}) - position.y);
        if (gap < nearestGap) {
            nearest = Place{id, point};
            nearestGap = gap;
        }
    });
    return nearest;
}

std::optional<Place> Surface::settle(FaceId near, Vec2 point) const {
    if (triangleContains(triangle(near), point)) {
        return Place{near, point};
    }
    const Vec3 expected = position({near, point});
    const auto place = land(expected);
    return place && std::abs(height(*place) - expected.y) < 1e4 * hairline_ ? place : std::nullopt;
}

} // namespace sightline
