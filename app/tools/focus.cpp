#include "tools/focus.hpp"

#include "document/clipboard.hpp"
#include "script/world_edits.hpp"
#include "tools/snapping.hpp"

namespace sightline {

void deleteSelection(Session& session, Focus& focus) {
    const std::vector<ObjectRef> objects = std::exchange(focus.selection, {});
    session.edit("Delete " + describe(objects), [&](MapFile& map) {
        for (const ObjectRef& object : objects) {
            // A map needs somewhere to stand, so Select all and Delete leaves it one floor.
            if (object.kind != ObjectKind::Floor || floorsOf(map)->size() > 1 || objects.size() == 1) {
                remove(map, object);
            }
        }
    });
}

void nudge(Workspace& workspace, const Focus& focus, double right, double up) {
    const double step = gridStepOf(workspace) > 0 ? gridStepOf(workspace) : workspace.camera().pixelSize();
    const Vec2 axis = workspace.camera().rightAxis();
    const Vec3 move = atHeight((axis * right - leftOf(axis) * up) * step, 0);
    if (focus.selection.empty()) {
        workspace.session().edit("Move the agent", [&](MapFile& map) {
            Vec3& from = map.trip.value().from;
            from = onGrid(workspace, from + (workspace.isGridShown() ? move * (1 / step) : move));
        });
        return;
    }
    workspace.session().edit("Nudge " + describe(focus.selection), [&](MapFile& map) {
        for (const ObjectRef& object : focus.selection) {
            shift(map, object, listingOf(map, object).isLocked ? Vec3{} : move);
        }
    });
}

void frameSelection(Workspace& workspace, const Focus& focus) {
    std::vector<Vec3> corners;
    for (const ObjectRef& object : focus.selection) {
        std::ranges::copy(cornersOf(workspace.session().map(), object), std::back_inserter(corners));
    }
    if (corners.empty()) {
        workspace.camera().fit();
        return;
    }
    workspace.bringIntoView(std::ranges::min(corners, {}, &Vec3::y));
    workspace.camera().frame(corners);
}

void changeListings(Session& session, std::span<const ObjectRef> objects, const std::string& verb,
                    const std::function<void(Listing&)>& change) {
    session.edit(verb + ' ' + describe(objects), [&](MapFile& map) {
        for (const ObjectRef& object : objects) {
            Listing listing = listingOf(map, object);
            change(listing);
            // Floors are the surface itself, which is always drawn.
            listing.isHidden = listing.isHidden && object.kind != ObjectKind::Floor;
            setListing(map, object, listing);
        }
    });
}

void toggleListings(Session& session, std::span<const ObjectRef> objects, bool Listing::*flag) {
    const bool hides = flag == &Listing::isHidden;
    const bool isSet = std::ranges::all_of(objects, [&](const ObjectRef& object) {
        return listingOf(session.map(), object).*flag || (hides && object.kind == ObjectKind::Floor);
    });
    const std::array verbs = hides ? std::array{"Hide", "Show"} : std::array{"Lock", "Unlock"};
    changeListings(session, objects, verbs[isSet ? 1 : 0], [&](Listing& listing) { listing.*flag = !isSet; });
}

void toggleDoor(Session& session, const std::string& id) {
    if (const Obstacle* door = findById(session.map().contents.obstacles, id)) {
        const bool shuts = !door->enabled;
        session.edit((shuts ? "Shut " : "Open ") + id,
                     [&](MapFile& map) { findById(map.contents.obstacles, id)->enabled = shuts; });
    }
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
            Vec3 move{aside, 0, aside};
            if (point) {
                move = *point - centre;
            }
            // Floors and links keep their heights, which are what they are for.
            if (std::ranges::any_of(objects, [](const ObjectRef& object) {
                    return object.kind == ObjectKind::Floor || object.kind == ObjectKind::Link;
                })) {
                move.y = 0;
            }
            for (const ObjectRef& object : objects) {
                shift(map, object, atHeight(rounded(xz(move), gridStepOf(workspace)), move.y));
            }
            // A copy that lay exactly on another could not be seen.
            const auto hidesAnother = [&](const ObjectRef& object) {
                return std::ranges::any_of(objectsOf(map), [&](const ObjectRef& other) {
                    return other != object && other.kind == object.kind &&
                           cornersOf(map, other) == cornersOf(map, object);
                });
            };
            while (!objects.empty() && hidesAnother(objects.front())) {
                std::ranges::for_each(objects, [&](const ObjectRef& object) {
                    shift(map, object, atHeight(rounded({aside, aside}, gridStepOf(workspace)), 0));
                });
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
