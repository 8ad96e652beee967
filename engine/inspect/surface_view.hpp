#pragma once

#include "geometry/polygon.hpp"
#include "geometry/surface_point.hpp"

#include <sightline/world.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace sightline {

class DetailMesh;
class Surface;

/// A world's walkable triangles, after welding and repairs. It is a cheap handle, and the world must outlive it.
class SurfaceView {
public:
    explicit SurfaceView(const World& world);

    [[nodiscard]] const Box& bounds() const;
    /// The longer side of the bounds, by which the editor scales whatever should suit a map of any size.
    [[nodiscard]] double extent() const { return bounds().longerSide(); }
    [[nodiscard]] double area() const;
    /// A length far below any feature of the map, and far above its rounding errors.
    [[nodiscard]] double epsilon() const;

    [[nodiscard]] std::span<const Vec3> vertices() const;
    [[nodiscard]] Vec3 vertex(VertexId id) const { return vertices()[id.index]; }
    [[nodiscard]] bool isOnWall(VertexId vertex) const;

    [[nodiscard]] std::size_t faceCount() const;
    [[nodiscard]] IdRange<FaceId> faces() const { return {faceCount()}; }
    /// The faces whose boxes overlap this one, on every floor.
    [[nodiscard]] std::vector<FaceId> facesNear(const Box& box) const;
    /// The faces that an obstacle or a zone of this area would cover. The area must be valid.
    [[nodiscard]] std::vector<FaceId> facesUnder(const Area& area) const;

    /// They run anticlockwise, and side i goes from corner i to the next.
    [[nodiscard]] std::array<VertexId, 3> vertexIds(FaceId face) const;
    [[nodiscard]] std::array<Vec3, 3> corners(FaceId face) const;
    [[nodiscard]] Triangle triangle(FaceId face) const;
    /// The face beyond each side. A side with none is a wall.
    [[nodiscard]] std::array<FaceId, 3> neighbours(FaceId face) const;
    [[nodiscard]] RegionId region(FaceId face) const;
    /// The rise per unit along X and along Z.
    [[nodiscard]] Vec2 gradient(FaceId face) const;
    /// Two faces have the same island if one can walk between them on the bare surface.
    [[nodiscard]] std::uint32_t island(FaceId face) const;
    [[nodiscard]] std::size_t islandCount() const;

    /// The height of the face's plane, so the point may lie outside the face.
    [[nodiscard]] double height(const SurfacePoint& place) const;
    [[nodiscard]] Vec3 position(const SurfacePoint& place) const { return atHeight(place.point, height(place)); }
    /// One place for each floor at the point, lowest first.
    [[nodiscard]] std::vector<SurfacePoint> floorsAt(Vec2 point) const;
    /// The place on the floor that is vertically nearest.
    [[nodiscard]] std::optional<SurfacePoint> project(Vec3 position) const;

private:
    const Surface* cells_;
    const DetailMesh* surface_;
};

} // namespace sightline
