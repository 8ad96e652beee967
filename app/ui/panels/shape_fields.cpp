#include "document/doors.hpp"
#include "formats/text.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

using Reshape = std::function<std::vector<Vec3>(std::vector<Vec3>)>;

void reshapeEach(Session& session, const std::string& verb, std::span<const ObjectRef> objects,
                 const Reshape& reshape) {
    session.edit(verb + ' ' + describe(objects), [&](MapFile& map) {
        for (const ObjectRef& object : objects) {
            setCorners(map, object, reshape(cornersOf(map, object)));
        }
    });
}

/// A field for one measure of all the objects. Where they differ, it says so. Returns what the user has typed.
std::optional<double> measureField(const MapFile& map, std::string_view name, std::span<const ObjectRef> objects,
                                   const std::function<double(std::span<const Vec3>)>& measure) {
    const auto tidy = [&](const ObjectRef& object) {
        return std::round(measure(cornersOf(map, object)) * 1e4) / 1e4 + 0.0;
    };
    const double first = tidy(objects.front());
    const bool isShared = std::ranges::all_of(objects, [&](const ObjectRef& object) { return tidy(object) == first; });
    const auto typed = textField(name, isShared ? fmt::format("{}", first) : "mixed", 0.27F);
    return typed ? parseNumber(trimmed(*typed)) : std::nullopt;
}

void drawMiddleField(Session& session, std::span<const ObjectRef> objects) {
    const Vec3 centre = centreOf(session.map(), objects);
    const auto typed = pointField("middle", centre);
    if (!typed) {
        return;
    }
    // The field shows four decimals, so a smaller difference is only its rounding, on an axis that was not retyped.
    Vec3 change = *typed - centre;
    for (double* along : {&change.x, &change.y, &change.z}) {
        if (std::abs(*along) <= 1e-4) {
            *along = 0;
        }
    }
    session.edit("Move " + describe(objects), [&](MapFile& map) {
        for (const ObjectRef& object : objects) {
            shift(map, object, change);
        }
    });
}

void drawSizeFields(Session& session, std::span<const ObjectRef> objects) {
    const auto sizeOf = [](std::span<const Vec3> corners) { return OrientedBox::around(outlineOf(corners)).size; };
    for (const auto& [name, axis] : {std::pair{"length", &Vec2::x}, {"width", &Vec2::z}}) {
        const auto along = axis;
        const auto typed = measureField(session.map(), name, objects,
                                        [&](std::span<const Vec3> corners) { return sizeOf(corners).*along; });
        if (typed && *typed <= 0) {
            session.warn("The " + std::string(name) + " must be above 0.");
        } else if (typed) {
            session.edit("Resize " + describe(objects), [&](MapFile& map) {
                for (const ObjectRef& object : objects) {
                    const std::vector<Vec3> corners = cornersOf(map, object);
                    Vec2 size = sizeOf(corners);
                    size.*along = *typed;
                    // Among several, its walls may be resized too.
                    if (objects.size() == 1 && isDoor(map, object)) {
                        resizeDoor(map, object.id, withSize(corners, size));
                    } else {
                        setCorners(map, object, withSize(corners, size));
                    }
                }
            });
        }
    }
    if (const auto angle = measureField(session.map(), "angle", objects, angleOf)) {
        reshapeEach(session, "Turn", objects, [&](const std::vector<Vec3>& corners) {
            return turned(corners, angleBetween(xz(corners[1] - corners[0]), rotated({1, 0}, -*angle * pi / 180)));
        });
    }
    tooltip("In degrees, anticlockwise as seen from above. At 0, the length runs along X.");
}

void drawRiseField(Session& session, std::span<const ObjectRef> objects) {
    const auto rise = measureField(session.map(), "rise", objects, riseOf);
    tooltip("How much higher the head is than the foot, which stays where it is.");
    if (rise && *rise == 0) {
        session.warn("With no rise it would be a floor, and have no head or foot to raise again.");
    } else if (rise) {
        reshapeEach(session, "Change the rise of", objects,
                    [&](std::vector<Vec3> corners) { return withRise(std::move(corners), *rise); });
    }
}

/// Points that have names, such as a link's ends, are always shown. A polygon's corners are numbered, and fold away.
void drawCornerFields(Session& session, const ObjectRef& object) {
    std::vector<std::string> names;
    bool hasOneHeight = false;
    visitKind(object.kind, [&]<class Item>(KindTag<Item>) {
        forEachFieldOfType<Item, field::Point>([&](const auto& field) { names.emplace_back(field.key); });
        forEachFieldOfType<Item, field::Outline>([&](const auto&) { hasOneHeight = true; });
    });
    std::vector<Vec3> corners = cornersOf(session.map(), object);
    if (names.empty() && !ImGui::TreeNodeEx("Corners", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
        return;
    }
    while (names.size() < corners.size()) {
        names.push_back(std::to_string(names.size() + 1));
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (const auto point = pointField(names[i], corners[i])) {
            corners[i] = *point;
            if (hasOneHeight) {
                // setCorners takes an outline's height from its first corner, whichever corner was typed in.
                corners.front().y = point->y;
            }
            session.edit("Reshape " + object.id, [&](MapFile& map) { setCorners(map, object, corners); });
        }
    }
}

} // namespace

void drawShapeFields(Session& session, std::span<const ObjectRef> objects) {
    const auto all = [&](const auto& holds) {
        return std::ranges::all_of(objects,
                                   [&](const ObjectRef& object) { return holds(cornersOf(session.map(), object)); });
    };
    // A link has no outline, and an upright face has none in plan.
    const auto hasArea = [](const std::vector<Vec3>& corners) {
        return corners.size() > 2 && xz(corners[0]) != xz(corners[1]) && signedArea(outlineOf(corners)) != 0;
    };
    drawMiddleField(session, objects);
    if (all(hasArea)) {
        drawSizeFields(session, objects);
    }
    if (all([&](const std::vector<Vec3>& corners) { return hasArea(corners) && riseOf(corners) > 0; })) {
        drawRiseField(session, objects);
    }
    if (objects.size() == 1) {
        drawCornerFields(session, objects.front());
    }
}

} // namespace sightline::ui
