#include "support/crowd_scenes.hpp"

namespace sightline::test {

CrowdScene doorwayScene(const DoorwayPlan& plan) {
    Random random(plan.seed);
    const double angle = random.between(0, 2 * pi);
    const auto placed = [&](Vec2 point) { return atHeight(rotated(point, angle) + Vec2{3.7, -1.3}, 0.08 * point.x); };
    const double wall = plan.depth / 2;
    const double room = 50 * plan.radius;
    CrowdScene scene;
    addPatch(scene.mesh, {{-1, -1}, {1, 1}}, 0.5);
    for (Vec3& vertex : scene.mesh.vertices) {
        vertex = placed({vertex.x * (wall + room), vertex.z * room / 2});
    }
    for (const double side : {-1, 1}) {
        Polygon jamb = rectangle(-wall, plan.width / 2, wall, room);
        std::ranges::for_each(jamb, [&](Vec2& corner) { corner = xz(placed(corner * side)); });
        scene.contents.obstacles.push_back({side < 0 ? "left jamb" : "right jamb", areaOf(jamb)});
    }
    const auto spot = [&](int index, double side) {
        const std::div_t slot = std::div(index, 8);
        const Vec2 own =
            Vec2{10 + 3.5 * slot.quot, 3.5 * (slot.rem - 3.5)} + random.pointIn({{-0.5, -0.5}, {0.5, 0.5}});
        return placed({side * (wall + own.x * plan.radius), own.z * plan.radius});
    };
    for (int i = 0; i < plan.agentsEachWay; ++i) {
        scene.trips.push_back(trip(spot(i, -1), spot(i, 1), plan.radius));
        if (plan.isTwoWay) {
            scene.trips.push_back(trip(spot(i, 1), spot(i, -1), plan.radius));
        }
    }
    return scene;
}

double leastSeparation(std::span<const Vec3> centres, std::span<const double> radii) {
    double least = infinity;
    for (std::size_t i = 0; i < centres.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vec3 apart = centres[i] - centres[j];
            if (std::abs(apart.y) <= 2) {
                least = std::min(least, std::sqrt(apart.x * apart.x + apart.z * apart.z) / (radii[i] + radii[j]));
            }
        }
    }
    return least;
}

} // namespace sightline::test
