#include "render/painters/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

/// The part of a convex polygon in which a linear function is above a level. Each corner has its value as its height.
std::vector<Vec3> partAbove(std::span<const Vec3> corners, double level, double sign) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 from = corners[i];
        const Vec3 to = corners[(i + 1) % corners.size()];
        const bool isKept = sign * (from.y - level) >= 0;
        if (isKept) {
            kept.push_back(from);
        }
        if (isKept != (sign * (to.y - level) >= 0)) {
            kept.push_back(lerp(from, to, (level - from.y) / (to.y - from.y)));
        }
    }
    return kept;
}

void paintHeat(DrawList& list, SurfaceView surface, const HeatMap& heat) {
    // Bands read as contours.
    constexpr int bands = 24;
    const double perCost = heat.highestCost() > 0 ? (bands - 1e-6) / heat.highestCost() : 0;
    heat.forEachPatch([&](const HeatMap::Patch& patch) {
        std::array<Vec3, 3> corners;
        std::ranges::transform(patch.outline, patch.costs, corners.begin(),
                               [&](Vec2 point, double cost) { return atHeight(point, cost * perCost); });
        const auto [low, high] = std::ranges::minmax(corners, {}, &Vec3::y);
        for (int band = static_cast<int>(low.y); band <= static_cast<int>(high.y); ++band) {
            const std::vector<Vec3> part = partAbove(partAbove(corners, band, 1), band + 1, -1);
            list.polygon(Kind::Decal, lifted(surface, patch.face, outlineOf(part)),
                         heatColour(1.0 * band / bands).faded(0.9), Finish::Unlit);
        }
    });
}

void paintReached(DrawList& list, SurfaceView surface, const Reach& reach, Colour colour,
                  std::optional<Colour> cutOff) {
    for (const FreeSpace::Piece& piece : reach.space->pieces()) {
        if (reach.holds(piece)) {
            list.polygon(Kind::Decal, lifted(surface, piece.face, piece.outline), colour);
        } else if (cutOff) {
            list.polygon(Kind::Decal, lifted(surface, piece.face, piece.outline), *cutOff, Finish::Hatched);
        }
    }
}

void paintReach(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const Answers& answers = workspace.answerer().answers();
    const SurfaceView surface = workspace.world().surface();
    const Session& session = workspace.session();
    const Colour own = agentColour(palette, session.map(), session.trip().agent);
    if (!answers.sharedReach) {
        const bool isAsked = workspace.question == Question::Reach;
        paintReached(list, surface, *answers.reach, own.faded(isAsked ? 0.55 : 0.25),
                     isAsked ? std::optional(palette.island.faded(0.85)) : std::nullopt);
        return;
    }
    // These are opaque, so that each covers the one before.
    paintReached(list, surface, *answers.reach, own, std::nullopt);
    paintReached(list, surface, *answers.rivalReach,
                 agentColour(palette, session.map(), workspace.answerer().options.rival), std::nullopt);
    for (const SharedReach::Part& part : answers.sharedReach->parts) {
        list.polygon(Kind::Decal, lifted(surface, part.face, part.outline), palette.openGround);
    }
}

/// Calls `visit(points)` for each stretch between links.
template <class Visit>
void forEachWalk(const Route& route, const Visit& visit) {
    std::size_t first = 0;
    for (const LinkUse& link : route.links) {
        visit(std::span(route.points).subspan(first, link.point + 1 - first));
        first = link.point + 1;
    }
    visit(std::span(route.points).subspan(first));
}

/// Each route is faint, so the ground is brightest where most of them run.
void paintTraffic(DrawList& list, const Traffic& traffic, const Palette& palette) {
    const double opacity = std::clamp(1.6 / std::sqrt(traffic.routes().size() + 1), 0.02, 0.7);
    for (const Route& route : traffic.routes()) {
        forEachWalk(route, [&](std::span<const Vec3> points) {
            list.line(Kind::Outline, points, {palette.traffic.faded(opacity), 3});
        });
    }
}

void paintGap(DrawList& list, const Gap& gap, Colour colour, double width) {
    list.stroke(gap.from, gap.to, {Colour{}.faded(0.7), width + 2});
    list.stroke(gap.from, gap.to, {colour, width});
    list.marker(gap.from, {colour}, width + 3);
    list.marker(gap.to, {colour}, width + 3);
}

void paintDetour(DrawList& list, const Scene& scene, const Palette& palette) {
    const Detour& detour = *scene.detour;
    const double radius = detour.isOpen ? scene.workspace.session().debugger().replan()->query.agent.radius : 0;
    paintRoute(list, detour.expected, detour.expected.points, radius, {palette.selection, 2.5, true});
    list.marker(scene.workspace.analysis().via().value_or(Vec3{}), {palette.selection}, 13);
    for (const Detour::Cause& cause : detour.causes) {
        const Colour colour = detour.isOpen ? palette.measure : palette.warning;
        if (cause.gap) {
            paintGap(list, *cause.gap, colour, 3);
        }
        list.marker(cause.place, {colour, Glyph::Ring}, 30);
    }
}

} // namespace

void paintAnswers(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const Answers& answers = workspace.answerer().answers();
    if (answers.heat) {
        paintHeat(list, workspace.world().surface(), *answers.heat);
    }
    if (answers.reach) {
        paintReach(list, workspace, palette);
    }
    if (answers.traffic) {
        paintTraffic(list, *answers.traffic, palette);
    }
}

void paintFindings(DrawList& list, const Scene& scene, const Focus& focus, const Palette& palette) {
    if (const auto& rows = scene.answers().gaps) {
        for (const GapRow& row : *rows) {
            paintGap(list, row.gap, row.cutOff() > 0 ? palette.warning : palette.measure,
                     row.stoppedCount() > 0 ? 3 : 1.5);
        }
    }
    if (const auto& traffic = scene.answers().traffic) {
        for (const ChokePoint& point : traffic->chokePoints()) {
            paintGap(list, point.gap, palette.measure, 3);
        }
    }
    if (scene.tightestGap) {
        paintGap(list, *scene.tightestGap, palette.measure, 3);
    }
    if (focus.pointedGap) {
        paintGap(list, *focus.pointedGap, palette.selection, 5);
        list.marker(focus.pointedGap->middle(), {palette.selection, Glyph::Ring}, 40);
    }
    if (scene.detour != nullptr) {
        paintDetour(list, scene, palette);
    }
    for (const Breakage& breakage : scene.breakages) {
        paintRoute(list, breakage.before.route, breakage.before.route.points, 0, {palette.ink.faded(0.75), 2, true});
        paintRoute(list, breakage.after.route, breakage.after.route.points, 0, {palette.warning, 2});
    }
}

void paintClearings(DrawList& list, const Scene& scene, const Focus& focus) {
    const Workspace& workspace = scene.workspace;
    const Session& session = workspace.session();
    const bool hasScenery = workspace.layers().scenery && !session.source()->scenery.faces.empty();
    if (!workspace.layers().seeThrough || (workspace.storeys().heights().size() < 2 && !hasScenery)) {
        return;
    }
    const Replan& replan = *session.debugger().replan();
    const Camera& camera = workspace.camera();
    const double pixel = camera.pixelSize();
    // The clearing floats above the ground, so that the ground itself stays. It is lifted along the line of sight, and
    // so covers the same pixels.
    const auto lifted = [&](Vec3 point) {
        const auto seenAt = camera.project(point);
        const Vec3 sight = seenAt ? camera.rayThrough(*seenAt).direction : Vec3{0, -1, 0};
        const double rise = std::max(std::abs(sight.y), length(sight) / 4);
        return point - sight * (workspace.storeys().headroom() / 2 / rise);
    };
    if (workspace.layers().trip && workspace.layers().route && session.debugger().isAtResult()) {
        forEachWalk(replan.route, [&](std::span<const Vec3> points) {
            std::vector<Vec3> raised;
            std::ranges::transform(points, std::back_inserter(raised), lifted);
            list.ribbon(raised, 2 * replan.query.agent.radius + 10 * pixel, {});
        });
    }
    for (const ObjectRef& object : focus.selection) {
        std::vector<Vec3> corners = cornersOf(session.map(), object);
        if (corners.size() < 3) {
            continue;
        }
        const Vec3 centre = centreOf(corners);
        for (Vec3& corner : corners) {
            corner = lifted(corner + atHeight(normalized(xz(corner - centre)) * (25 * pixel), 0));
        }
        for (std::size_t i = 0; i < corners.size(); ++i) {
            list.polygon(Kind::Decal, std::array{lifted(centre), corners[i], corners[(i + 1) % corners.size()]}, {});
        }
    }
}

} // namespace sightline
