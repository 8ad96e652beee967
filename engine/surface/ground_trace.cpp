#include "surface/ground_trace.hpp"

#include "geometry/portable_order.hpp"
#include "geometry/tolerances.hpp"
#include "surface/access_ring.hpp"

namespace sightline {
namespace {

/// How near a corner must be to a ray, in epsilons, to count as grazed. Along a border the ground is sampled one
/// epsilon to each side, so every corner that near must be noticed. Otherwise a route could slip from one side of the
/// border to the other at that corner.
constexpr double grazingReach = 2;

/// Whether both ends of the side are within half an epsilon of the line. The exact predicates will not do here, because
/// the nodes along a border are rounded to just off it.
bool runsAlong(const Segment& line, const Segment& side, double epsilon) {
    const Vec2 along = line.to - line.from;
    const double aside =
        std::max(std::abs(cross(along, side.from - line.from)), std::abs(cross(along, side.to - line.from)));
    return aside * aside < epsilon * epsilon * dot(along, along) / 4;
}

/// The ground to the left and to the right of the line at `middle`. If a solid fills one side, the other counts for
/// both.
GroundSection groundsAround(const Terrain& terrain, const Segment& line, const SurfacePoint& middle, bool isOnBorder) {
    if (isOnBorder) {
        const Vec2 aside = normalized(leftOf(line.to - line.from)) * terrain.surface().epsilon();
        const auto left = terrain.freeGroundNear(middle.face, middle.point + aside);
        const auto right = terrain.freeGroundNear(middle.face, middle.point - aside);
        if (left) {
            return {*left, right.value_or(*left)};
        }
        if (right) {
            return {*right, *right};
        }
    }
    const Ground ground = terrain.groundAt(middle);
    return {ground, ground};
}

/// Whether the line cuts through the tip of the outline at this corner, within the box, over so short a distance that
/// addSection would ignore it.
bool cutsOffThinTip(const Segment& line, std::span<const Vec2> outline, std::size_t corner, const Box& box,
                    double epsilon) {
    const auto first = crossingParameter(line, sideOf(outline, (corner + outline.size() - 1) % outline.size()));
    const auto second = crossingParameter(line, sideOf(outline, corner));
    if (!first || !second) {
        return false;
    }
    const double span = distance(line.from, line.to);
    return std::abs(*first - *second) * span < negligibleEpsilons * epsilon &&
           std::min(*first, *second) * span > epsilon && (1 - std::max(*first, *second)) * span > epsilon &&
           box.contains(line.at(*first));
}

bool hasSameGround(const GroundSection& a, const GroundSection& b) {
    return a.left == b.left && a.right == b.right;
}

Segment exitOf(const Surface& surface, const RayStep& step) {
    return surface.side(step.face, step.exit.value_or(0));
}

struct CornersOnLine {
    int grazed = 0;
    /// Those that are not the line's own ends.
    int passed = 0;
};

/// `grazing` is a distance from the line, times the line's length.
CornersOnLine cornersOnLine(const Triangle& cell, const Segment& line, double grazing) {
    CornersOnLine found;
    for (const Vec2 corner : cell) {
        if (std::abs(cross(line.to - line.from, corner - line.from)) <= grazing) {
            ++found.grazed;
            found.passed += static_cast<int>(corner != line.from && corner != line.to);
        }
    }
    return found;
}

} // namespace

template <class Sample>
void GroundTracer::addSection(const Cut& end, const Sample& sample) {
    // Where the ray grazes a vertex or ends on a border, a section can be too short to sample. It becomes part of the
    // next section or, at the end of the ray, of the one before.
    const bool isNegligible = end.t - t_ < negligible_;
    if (isNegligible && end.boundary) {
        return;
    }
    const GroundSection section = isNegligible && !sections_.empty() ? sections_.back() : sample();
    if (sections_.empty() || !hasSameGround(sections_.back(), section)) {
        sections_.push_back(section);
        sectionEnds_.emplace_back();
    }
    sectionEnds_.back() = end;
    t_ = end.t;
}

template <class Visit>
void GroundTracer::forEachPiece(const Visit& visit) const {
    // The end of the last piece, and of the last incline.
    double t = 0;
    double height = heights_.firstHeight();
    Incline behind{0, height, {}};
    const auto endPiece = [&](std::size_t section, double at, double y, const Incline& incline, bool endsSection) {
        visit(section, at, y, length(Vec2{(at - t) * span_, y - height}), incline, endsSection);
        t = at;
        height = y;
    };
    const Incline* incline = heights_.inclines().data();
    for (std::size_t section = 0; section < sections_.size(); ++section) {
        const double end = sectionEnds_[section].t;
        for (; incline->t < end - negligible_; behind = *incline++) {
            if (incline->t > t + negligible_) {
                endPiece(section, incline->t, incline->height, *incline, false);
            }
        }
        const double share = std::min((end - behind.t) / (incline->t - behind.t), 1.0);
        endPiece(section, end, std::lerp(behind.height, incline->height, share), *incline, true);
    }
}

GroundTrace GroundTracer::trace(const Terrain& terrain, const SurfaceRay& ray) {
    line_ = ray.line;
    span_ = distance(ray.line.from, ray.line.to);
    negligible_ = negligibleEpsilons * terrain.surface().epsilon() / span_;
    sections_.clear();
    sectionEnds_.clear();
    pinches_.clear();
    t_ = 0;
    if (span_ > 0) {
        follow(terrain, ray);
        forEachPiece([&](std::size_t section, double, double, double length, const Incline&, bool) {
            sections_[section].length += length;
        });
    }
    return {sections_, pinches_};
}

void GroundTracer::appendPieces(const Surface& surface, std::vector<TracePiece>& pieces) const {
    if (sections_.empty()) {
        return;
    }
    forEachPiece([&](std::size_t section, double t, double y, double length, const Incline& incline, bool endsSection) {
        TracePiece piece{sections_[section], atHeight(line_.at(t), y), {}, TracePiece::Ending::Crease, {}};
        piece.length = length;
        if (incline.crease.face.valid()) {
            piece.gradient = surface.detail().gradient(incline.crease.face);
        }
        if (!endsSection) {
            piece.boundary = surface.detail().side(incline.crease.face, incline.crease.side);
        } else if (const std::optional<Segment>& border = sectionEnds_[section].boundary) {
            piece.ending = TracePiece::Ending::Border;
            piece.boundary = *border;
        } else {
            piece.ending = TracePiece::Ending::RayEnd;
            piece.end = atHeight(line_.to, y);
        }
        pieces.push_back(piece);
    });
}

void GroundTracer::follow(const Terrain& terrain, const SurfaceRay& ray) {
    const Surface& surface = terrain.surface();
    const double grazing = grazingReach * surface.epsilon() * span_;
    // Most cells have one ground, and the same as the one before. Where such a run ends is worked out only then.
    RayStep run;
    const auto endRun = [&] {
        if (!run.face.valid()) {
            return;
        }
        Cut end{std::max(t_, exitParameter(surface, ray, run)), std::nullopt};
        if (run.exit) {
            end.boundary = exitOf(surface, run);
        }
        const Ground ground = terrain.cell(std::exchange(run.face, {})).ground;
        addSection(end, [&] { return GroundSection{ground, ground}; });
    };
    bool isLevel = true;
    const bool isAllPlain = terrain.hasOneGround() && !terrain.hasRestrictions();
    const FaceId lastCell = raycast(surface, ray, [&](const RayStep& step) {
        const CellState& cell = terrain.cell(step.face);
        isLevel = isLevel && surface.isLevel(step.face);
        if (isAllPlain) {
            run = step;
            return true;
        }
        const auto [grazed, passed] = cornersOnLine(surface.triangle(step.face), ray.line, grazing);
        const bool mayPinch = cell.isNearRestricted || (terrain.hasRestrictions() && passed > 0);
        const bool isPlain = !cell.isMixed && !mayPinch && (grazed < 2 || cell.isAmidOneGround);
        if (!isPlain || (run.face.valid() && terrain.cell(run.face).ground != cell.ground)) {
            endRun();
        }
        if (isPlain) {
            run = step;
        } else {
            crossCarefully(terrain, ray, step, mayPinch);
        }
        return true;
    });
    endRun();
    if (!lastCell.valid()) {
        // The ray has met a wall after all. The rest of it is taken to be like its start.
        addSection({1, std::nullopt}, [&] {
            return groundsAround(terrain, line_, {ray.firstFace, line_.from}, false);
        });
    }
    if (isLevel) {
        heights_.setLevel(surface.height({ray.firstFace, ray.line.from}));
    } else {
        heights_.follow(surface, ray, lastCell);
    }
}

void GroundTracer::crossCarefully(const Terrain& terrain, const SurfaceRay& ray, const RayStep& step, bool mayPinch) {
    const double end = std::max(t_, exitParameter(terrain.surface(), ray, step));
    const bool isOnBorder = findCuts(terrain, ray, step.face, t_, end);
    cuts_.push_back({end, std::nullopt});
    if (step.exit) {
        cuts_.back().boundary = exitOf(terrain.surface(), step);
    }
    for (const Cut& cut : cuts_) {
        addSection(cut, [&] {
            return groundsAround(terrain, line_, {step.face, line_.at((t_ + cut.t) / 2)}, isOnBorder);
        });
    }
    if (mayPinch) {
        findPinches(terrain, ray, step.face);
    }
}

void GroundTracer::findPinches(const Terrain& terrain, const SurfaceRay& ray, FaceId face) {
    const double epsilon = terrain.surface().epsilon();
    const double reach = grazingReach * epsilon;
    const Box box = boxOf(terrain.surface().triangle(face)).grown(reach);
    const Segment& line = ray.line;
    const Vec2 along = line.to - line.from;
    const double wellAside = reach * (std::abs(along.x) + std::abs(along.z));
    const auto inspect = [&](std::span<const Vec2> outline, AccessMask requiredAccess) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2 corner = outline[i];
            if (std::abs(cross(along, corner - line.from)) > wellAside ||
                squaredDistance(line, corner) > reach * reach) {
                if (requiredAccess != 0 && cutsOffThinTip(line, outline, i, box, epsilon)) {
                    pinches_.push_back({{openGround, requiredAccess}, {openGround, requiredAccess}, 0});
                }
            } else if (box.contains(corner) && distance(corner, line.from) >= epsilon &&
                       distance(corner, line.to) >= epsilon && terrain.mayTouchRestricted(corner)) {
                const AccessRing ring(terrain, {face, corner});
                const GroundSection pinch{
                    {openGround, ring.onLeftOf(along)}, {openGround, ring.onLeftOf(along * -1)}, 0};
                // A pinch between solids alone is left out, because lineOfSight decides that exactly.
                if (pinch.left.requiredAccess != 0 && pinch.right.requiredAccess != 0 && !ring.isUnrestricted()) {
                    pinches_.push_back(pinch);
                }
            }
        }
    };
    inspect(terrain.surface().triangle(face), terrain.bareGround(face).requiredAccess);
    for (const FaceId touched : touched_) {
        for (const FootprintId id : terrain.zones().on(touched)) {
            inspect(terrain.zones()[id].outline, terrain.requiredAccessOf(terrain.zones()[id]));
        }
        for (const FootprintId id : terrain.obstacles().on(touched)) {
            inspect(terrain.obstacles()[id].outline, 0);
        }
    }
}

void GroundTracer::cutAtCorner(const Segment& line, const Segment& side, double epsilon, double begin, double end) {
    const Vec2 along = line.to - line.from;
    if (const double aside = cross(along, side.from - line.from);
        aside * aside < grazingReach * grazingReach * epsilon * epsilon * dot(along, along)) {
        if (const double t = projection(line, side.from); t > begin && t < end) {
            cuts_.push_back({t, side});
        }
    }
}

void GroundTracer::cutAtObstacles(const Terrain& terrain, const Segment& line, FaceId face, double begin, double end) {
    for (const FootprintId id : terrain.obstacles().on(face)) {
        const Polygon& outline = terrain.obstacles()[id].outline;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            cutAtCorner(line, sideOf(outline, i), terrain.surface().epsilon(), begin, end);
        }
    }
}

bool GroundTracer::cutAtZones(const Terrain& terrain, const Segment& line, FaceId face, double begin, double end) {
    const double epsilon = terrain.surface().epsilon();
    const Box box = Box::around(line.at(begin), line.at(end)).grown(epsilon);
    const Vec2 along = line.to - line.from;
    const double grazing = grazingReach * epsilon * span_;
    bool isOnBorder = false;
    for (const FootprintId id : terrain.zones().on(face)) {
        const ZoneFootprint& zone = terrain.zones()[id];
        for (std::size_t i = 0; zone.box.overlaps(box) && i < zone.outline.size(); ++i) {
            const Segment side = sideOf(zone.outline, i);
            const double first = cross(along, side.from - line.from);
            const double second = cross(along, side.to - line.from);
            if (std::min(first, second) > grazing || std::max(first, second) < -grazing) {
                continue;
            }
            cutAtCorner(line, side, epsilon, begin, end);
            if (runsAlong(line, side, epsilon)) {
                isOnBorder = true;
            } else if (const auto t = crossingParameter(line, side); t && *t > begin && *t < end) {
                cuts_.push_back({*t, side});
            }
        }
    }
    return isOnBorder;
}

bool GroundTracer::findCuts(const Terrain& terrain, const SurfaceRay& ray, FaceId face, double begin, double end) {
    const Surface& surface = terrain.surface();
    cuts_.clear();
    touched_.assign(1, face);
    bool isOnBorder = false;
    for (std::size_t side = 0; side < 3; ++side) {
        if (runsAlong(ray.line, surface.side(face, side), surface.epsilon())) {
            isOnBorder = true;
            if (const FaceId beside = surface.face(face).neighbours[side]; beside.valid()) {
                touched_.push_back(beside);
            }
        }
    }
    for (const FaceId touched : touched_) {
        isOnBorder = cutAtZones(terrain, ray.line, touched, begin, end) || isOnBorder;
    }
    // Where an obstacle lies flush against a border, only the other side can be walked on. So the ground along a border
    // can change at obstacles' corners too.
    if (isOnBorder) {
        for (const FaceId touched : touched_) {
            cutAtObstacles(terrain, ray.line, touched, begin, end);
        }
    }
    portable::sort(cuts_, {}, &Cut::t);
    return isOnBorder;
}

std::vector<GroundSection> totalSections(const GroundTrace& trace) {
    std::vector<GroundSection> totals;
    std::vector<GroundSection> all(trace.sections.begin(), trace.sections.end());
    all.insert(all.end(), trace.pinches.begin(), trace.pinches.end());
    for (const GroundSection& piece : all) {
        const auto same =
            std::ranges::find_if(totals, [&](const GroundSection& total) { return hasSameGround(total, piece); });
        if (same == totals.end()) {
            totals.push_back(piece);
        } else {
            same->length += piece.length;
        }
    }
    return totals;
}

} // namespace sightline
