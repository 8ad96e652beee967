#include "tools/focus.hpp"

#include "document/clipboard.hpp"
#include "tools/snapping.hpp"

namespace sightline {

void deleteSelection(Session& session, Focus& focus) {
    const std::vector<ObjectRef> objects = std::exchange(focus.selection, {});
    session.edit("Delete " + describe(objects), [&](MapFile& map) {
        for (const ObjectRef& object : objects) {
            remove(map, object);
        }
    });
}

void removeCorner(Session& session, const ObjectRef& object, std::size_t index) {
    if (std::vector<Vec3> corners = cornersOf(session.map(), object); corners.size() > 3) {
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(index));
        session.edit("Reshape " + object.id, [&](MapFile& map) { setCorners(map, object, corners); });
    }
}

void pasteAt(Workspace& workspace, Focus& focus, const std::string& text, std::optional<Vec3> point) {
    workspace.session().tryEdit(point ? "Paste" : "Add a copy", [&](MapFile& map) {
        return paste(map, text).map([&](const std::vector<ObjectRef>& objects) {
            const Vec3 centre = centreOf(map, objects);
            const double aside = std::max(20 * workspace.camera().pixelSize(), gridStepOf(workspace));
            const Vec2 across = rounded(point ? plan(*point - centre) : Vec2{aside, aside}, gridStepOf(workspace));
            // Floors and links keep their heights, which are what they are for.
            const bool rises = point && std::ranges::none_of(objects, [](const ObjectRef& object) {
                                   return object.kind == ObjectKind::Floor || object.kind == ObjectKind::Link;
                               });
            for (const ObjectRef& object : objects) {
                shift(map, object, atHeight(across, rises ? point->y - centre.y : 0));
            }
            focus.selection = objects;
        });
    });
}

Vec3 centreOf(const MapFile& map, std::span<const ObjectRef> objects) {
    std::vector<Vec3> corners;
    for (const ObjectRef& object : objects) {
        std::ranges::copy(cornersOf(map, object), std::back_inserter(corners));
    }
    return centreOf(corners);
}

} // namespace sightline
