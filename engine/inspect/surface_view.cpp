#include "inspect/surface_view.hpp"

#include "graph/world_state.hpp"
#include "surface/projection.hpp"

namespace sightline {

SurfaceView::SurfaceView(const World& world) : cells_(&internalsOf(world).surface()), surface_(&cells_->detail()) {}

const Box& SurfaceView::bounds() const {
    return surface_->bounds();
}

double SurfaceView::area() const {
    return surface_->area();
}

double SurfaceView::epsilon() const {
    return surface_->epsilon();
}

std::span<const Vec3> SurfaceView::vertices() const {
    return {surface_->vertices().begin(), surface_->vertices().end()};
}

bool SurfaceView::isOnWall(VertexId vertex) const {
    return surface_->isOnWall(vertex);
}

std::size_t SurfaceView::faceCount() const {
    return surface_->faces().size();
}

std::vector<FaceId> SurfaceView::facesNear(const Box& box) const {
    std::vector<FaceId> found;
    surface_->forEachFaceNear(box, [&](FaceId face) { found.push_back(face); });
    return found;
}

std::vector<FaceId> SurfaceView::facesUnder(const Area& area) const {
    return makeFootprint(*cells_, "", area).detailFaces;
}

std::array<VertexId, 3> SurfaceView::vertexIds(FaceId face) const {
    return surface_->face(face).vertices;
}

std::array<Vec3, 3> SurfaceView::corners(FaceId face) const {
    const auto [a, b, c] = vertexIds(face);
    return {vertex(a), vertex(b), vertex(c)};
}

Triangle SurfaceView::triangle(FaceId face) const {
    return surface_->triangle(face);
}

std::array<FaceId, 3> SurfaceView::neighbours(FaceId face) const {
    return surface_->face(face).neighbours;
}

RegionId SurfaceView::region(FaceId face) const {
    return surface_->face(face).region;
}

Vec2 SurfaceView::gradient(FaceId face) const {
    return surface_->gradient(face);
}

std::uint32_t SurfaceView::island(FaceId face) const {
    return surface_->island(face);
}

std::size_t SurfaceView::islandCount() const {
    return surface_->islandCount();
}

double SurfaceView::height(const SurfacePoint& place) const {
    return surface_->height(place);
}

std::vector<SurfacePoint> SurfaceView::floorsAt(Vec2 point) const {
    return sightline::floorsAt(*surface_, point);
}

std::optional<SurfacePoint> SurfaceView::project(Vec3 position) const {
    return sightline::project(*surface_, position);
}

} // namespace sightline
