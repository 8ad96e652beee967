#include "render/painters/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

void paintWalk(DrawList& list, std::span<const Vec3> points, double radius, const Pen& pen) {
    if (radius > 0) {
        list.ribbon(points, 2 * radius, pen.colour.faded(pen.width > 2.5 ? 0.33 : 0.14));
    }
    list.line(Kind::Stroke, points, {Colour{}.faded(0.7 * pen.colour.alpha / 255), pen.width + 2, pen.isDashed});
    list.line(Kind::Stroke, points, pen);
}

} // namespace

void paintRoute(DrawList& list, const Route& route, std::span<const Vec3> points, double radius, const Pen& pen) {
    const std::size_t skipped = route.points.size() - std::min(points.size(), route.points.size());
    std::size_t first = 0;
    for (const LinkUse& link : route.links) {
        if (link.point >= skipped && link.point + 1 - skipped < points.size()) {
            const std::size_t end = link.point + 1 - skipped;
            paintWalk(list, points.subspan(first, end - first), radius, pen);
            list.line(Kind::Stroke, arcOf(points[end - 1], points[end]), pen);
            first = end;
        }
    }
    paintWalk(list, points.subspan(first), radius, pen);
}

namespace {

void paintFailure(DrawList& list, const Failure& failure, double radius, Colour colour, const Palette& palette) {
    paintRoute(list, failure.partialRoute, failure.partialRoute.points, radius, {colour, 2, true});
    if (failure.cause.place) {
        list.marker(*failure.cause.place, {palette.warning, Glyph::Ring}, 30);
        list.marker(*failure.cause.place, {palette.warning}, 7);
    }
}

void paintResult(DrawList& list, const Scene& scene, Colour colour, const Palette& palette) {
    const Workspace& workspace = scene.workspace;
    const Session& session = workspace.session();
    const Replan& replan = *session.debugger().replan();
    const double radius = replan.query.agent.radius;
    if (workspace.isWalkShown()) {
        paintRoute(list, replan.route, session.walk().follower().remainingPoints(), radius, {colour, 3});
        return;
    }
    for (const AgentRoute& other : scene.otherAgents) {
        if (other.agent != session.trip().agent) {
            paintRoute(list, other.route, other.route.points, other.radius,
                       {agentColour(palette, session.map(), other.agent), 2});
        }
    }
    if (scene.failure != nullptr) {
        paintFailure(list, *scene.failure, radius, colour, palette);
    }
    // Cells that are large enough to show their scores show the route too, and a line would cross their arrows.
    const bool cellsShowRoute = workspace.isGridShown() && workspace.isSearchShown() &&
                                workspace.camera().pixelSize() <= 1.0 / 24 && !workspace.algorithm().hasLongEdges;
    if (!cellsShowRoute || workspace.layers().rival) {
        paintRoute(list, replan.route, replan.route.points, radius, {colour, 3});
    }
    if (scene.rivalRoute != nullptr) {
        paintRoute(list, *scene.rivalRoute, scene.rivalRoute->points, 0, {palette.goal, 3});
    }
}

} // namespace

void paintTrip(DrawList& list, const Scene& scene, const Palette& palette) {
    const Workspace& workspace = scene.workspace;
    const Session& session = workspace.session();
    const Replan& replan = *session.debugger().replan();
    const Colour colour = agentColour(palette, session.map(), session.trip().agent);
    if (scene.oldRoute != nullptr) {
        paintRoute(list, *scene.oldRoute, scene.oldRoute->points, 0, {palette.ink.faded(0.65), 2, true});
    }
    if (workspace.layers().route && session.debugger().isAtResult() && !scene.answers().traffic) {
        paintResult(list, scene, colour, palette);
    }
    paintCrowd(list, workspace, palette);

    const double pixel = workspace.camera().pixelSize();
    const Vec3 agent = workspace.agentPosition();
    double radius = std::max(replan.query.agent.radius, 3 * pixel);
    double agentRing = std::clamp(2 * radius / pixel + 12, 26.0, 60.0);
    double goalRing = 26;
    if (workspace.isGridShown()) {
        radius = std::max(radius, 0.1);
        // In a cell, the rings must leave room for its scores.
        agentRing = goalRing = std::clamp(0.26 / pixel, 13.0, 40.0);
    }
    list.cylinder(agent, radius, std::max(16 * pixel, 0.6 * radius), colour);
    list.marker(agent, {colour, Glyph::Ring}, agentRing);
    list.marker(replan.goal, {palette.goal, Glyph::Ring}, goalRing);
    if (workspace.isGridShown()) {
        list.marker(replan.goal, {palette.goal}, 0.7 * goalRing);
    }
    const Vec3 poleTop = replan.goal + Vec3{0, 46 * pixel, 0};
    list.stroke(replan.goal, poleTop, {palette.goal, 2});
    list.polygon(Kind::Solid, std::array{poleTop, poleTop + Vec3{22, -9, 0} * pixel, poleTop + Vec3{0, -19, 0} * pixel},
                 palette.goal, Finish::Unlit);
    // If an end had to be snapped to a free place, a dashed line leads back to where the user put it.
    for (const auto& [put, stands] :
         {std::pair{replan.query.from, replan.start}, std::pair{replan.query.to, replan.goal}}) {
        if (distance(xz(put), xz(stands)) > 4 * pixel && !session.walk().isActive() && !workspace.isGridShown()) {
            list.stroke(put, stands, {palette.ink.faded(0.8), 1.2, true});
            list.marker(put, {palette.ink, Glyph::Ring}, 8);
        }
    }
}

} // namespace sightline
