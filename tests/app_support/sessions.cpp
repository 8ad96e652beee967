#include "app_support/sessions.hpp"

#include "document/samples.hpp"

namespace sightline::test {

std::unique_ptr<Session> openSample(const std::string& name) {
    return valueOf(Session::open(valueOf(loadSample({name, name + std::string(mapFileEnding)})), std::nullopt));
}

void addBox(Session& session, const std::string& id, Polygon outline) {
    session.edit("Add " + id, [&](MapFile& map) { map.contents.obstacles.push_back({id, areaOf(outline)}); });
}

void moveAgent(Session& session, Vec3 to) {
    session.edit("Move the agent", [&](MapFile& map) { map.trip->from = to; });
}

void editAtRandom(Session& session, Random& random) {
    const Box bounds = session.world().state().surface().bounds();
    const Vec2 at = random.pointIn(bounds);
    const Vec3 other = atHeight(random.pointIn(bounds), 0);
    const double size = bounds.longerSide() * random.between(0.02, 0.12);
    const Area area = areaOf(rectangle(at.x, at.z, at.x + size, at.z + 1.5 * size));
    const std::vector<ObjectRef> objects = objectsOf(session.map().contents);
    const int kind = random.below(9);
    const ObjectRef object = objects.empty()
                                 ? ObjectRef{}
                                 : objects[static_cast<std::size_t>(random.below(static_cast<int>(objects.size())))];
    session.edit("Edit at random", [&](MapFile& map) {
        MapContents& contents = map.contents;
        if (kind <= 1) {
            contents.obstacles.push_back({unusedName(contents, ObjectKind::Obstacle).id, area});
        } else if (kind == 2 && !contents.regions.empty()) {
            contents.zones.push_back({unusedName(contents, ObjectKind::Zone).id, "mud", area});
        } else if (kind == 3) {
            contents.links.push_back(
                {unusedName(contents, ObjectKind::Link).id, atHeight(at, 0), other, {{"distance", size}}, {}, {}});
        } else if (kind == 4 && exists(contents, object)) {
            remove(map, object);
        } else if (Area* moved = areaOf(contents, object); kind == 5 && moved != nullptr) {
            *moved = area;
        } else if (kind == 6 && random.chance(0.3)) {
            map.trip->to = other;
        } else {
            map.trip->from = other;
        }
    });
}

} // namespace sightline::test
