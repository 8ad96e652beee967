#include "surface/survey.hpp"

#include "surface/gate_ring.hpp"

namespace sightline {
namespace {

/// Nodes along a border are rounded off it, so lying on one is a matter of distance, not of an exact test.
bool runsAlong(const Segment& line, const Segment& side, double hairline) {
    const Vec2 along = line.to - line.from;
    const double aside =
        std::max(std::abs(cross(along, side.from - line.from)), std::abs(cross(along, side.to - line.from)));
    return aside * aside < hairline * hairline * dot(along, along) / 4;
}

Stretch groundsAround(const Terrain& terrain, const Segment& line, const Place& middle, bool isOnBorder) {
    if (isOnBorder) {
        const Vec2 aside = normalized(leftOf(line.to - line.from)) * terrain.surface().hairline();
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

bool hasSameGround(const Stretch& a, const Stretch& b) {
    return a.left == b.left && a.right == b.right;
}

} // namespace

Survey Surveyor::survey(const Terrain& terrain, const Course& course) {
    const Surface& surface = terrain.surface();
    pieces_.clear();
    pinches_.clear();
    t_ = 0;
    height_ = surface.height({course.firstFace, course.line.from});
    walk(surface, course, [&](const Passage& passage) {
        const double end = std::max(t_, exitParameter(surface, course, passage));
        const bool isOnBorder = findCuts(terrain, course, passage.face, t_, end);
        cuts_.push_back({end, passage.exit ? std::optional(surface.side(passage.face, *passage.exit)) : std::nullopt});
        for (const Cut& cut : cuts_) {
            addPiece(terrain, course, passage.face, cut, isOnBorder);
        }
        if (terrain.hasGates()) {
            findPinches(terrain, course, passage.face);
        }
        return true;
    });
    return {pieces_, pinches_};
}

void Surveyor::findPinches(const Terrain& terrain, const Course& course, FaceId face) {
    const double hairline = terrain.surface().hairline();
    const Box box = boxOf(terrain.surface().triangle(face));
    const Vec2 along = course.line.to - course.line.from;
    const double wellAside = hairline * (std::abs(along.x) + std::abs(along.z));
    const auto inspect = [&](std::span<const Vec2> corners) {
        for (const Vec2 corner : corners) {
            if (std::abs(cross(along, corner - course.line.from)) > wellAside || !box.contains(corner) ||
                squaredDistance(course.line, corner) > hairline * hairline / 4 ||
                distance(corner, course.line.from) < hairline || distance(corner, course.line.to) < hairline) {
                continue;
            }
            const GateRing ring(terrain, {face, corner}, along);
            if (ring.onLeft() != 0 && ring.onRight() != 0) {
                pinches_.push_back({{openGround, ring.onLeft()}, {openGround, ring.onRight()}, 0});
            }
        }
    };
    inspect(terrain.surface().triangle(face));
    for (const FootprintId id : terrain.zones().on(face)) {
        inspect(terrain.zones()[id].outline);
    }
    for (const FootprintId id : terrain.obstacles().on(face)) {
        inspect(terrain.obstacles()[id].outline);
    }
}

bool Surveyor::cutAtZones(const Terrain& terrain, const Segment& line, FaceId face, double begin, double end) {
    const double hairline = terrain.surface().hairline();
    const Box box = Box::around(line.at(begin), line.at(end)).grown(hairline);
    bool isOnBorder = false;
    for (const FootprintId id : terrain.zones().on(face)) {
        const ZoneFootprint& zone = terrain.zones()[id];
        for (std::size_t i = 0; zone.box.overlaps(box) && i < zone.outline.size(); ++i) {
            const Segment side = sideOf(zone.outline, i);
            const auto cutAt = [&](double t) {
                if (t > begin && t < end) {
                    cuts_.push_back({t, side});
                }
            };
            if (runsAlong(line, side, hairline)) {
                isOnBorder = true;
                cutAt(projection(line, side.from));
                cutAt(projection(line, side.to));
            } else if (const auto t = crossingParameter(line, side)) {
                cutAt(*t);
            }
        }
    }
    return isOnBorder;
}

bool Surveyor::findCuts(const Terrain& terrain, const Course& course, FaceId face, double begin, double end) {
    const Surface& surface = terrain.surface();
    cuts_.clear();
    bool isOnBorder = cutAtZones(terrain, course.line, face, begin, end);
    for (std::size_t side = 0; side < 3; ++side) {
        if (!runsAlong(course.line, surface.side(face, side), surface.hairline())) {
            continue;
        }
        isOnBorder = true;
        // The ground on the other hand counts too, and its zones may only touch this face.
        if (const FaceId beside = surface.face(face).neighbours[side]; beside.valid()) {
            cutAtZones(terrain, course.line, beside, begin, end);
        }
    }
    std::ranges::sort(cuts_, {}, &Cut::t);
    return isOnBorder;
}

void Surveyor::addPiece(const Terrain& terrain, const Course& course, FaceId face, const Cut& cut, bool isOnBorder) {
    const Surface& surface = terrain.surface();
    const bool isLast = !cut.boundary;
    const double run = (cut.t - t_) * distance(course.line.from, course.line.to);
    // A speck, where the course brushes a vertex or ends on a border, has no ground of its own.
    const bool isSpeck = run < 4 * surface.hairline();
    if (isSpeck && !isLast) {
        return;
    }
    Piece piece;
    piece.end = {face, isLast ? course.line.to : course.line.at(cut.t)};
    piece.endHeight = surface.height(piece.end);
    piece.boundary = cut.boundary;
    static_cast<Stretch&>(piece) =
        isSpeck && !pieces_.empty()
            ? static_cast<Stretch>(pieces_.back())
            : groundsAround(terrain, course.line, {face, course.line.at((t_ + cut.t) / 2)}, isOnBorder);
    piece.length = length(Vec2{run, piece.endHeight - height_});

    const Vec2 gradient = surface.isLevel(face) ? Vec2{} : surface.gradient(face);
    if (!pieces_.empty() && hasSameGround(pieces_.back(), piece) && (isSpeck || distance(gradient, gradient_) < 1e-9)) {
        piece.length += pieces_.back().length;
        pieces_.back() = piece;
    } else {
        pieces_.push_back(piece);
    }
    t_ = cut.t;
    height_ = piece.endHeight;
    gradient_ = gradient;
}

std::vector<Stretch> totalStretches(const Survey& survey) {
    std::vector<Stretch> totals(survey.pinches.begin(), survey.pinches.end());
    for (const Stretch& piece : survey.pieces) {
        const auto same =
            std::ranges::find_if(totals, [&](const Stretch& total) { return hasSameGround(total, piece); });
        if (same == totals.end()) {
            totals.push_back(piece);
        } else {
            same->length += piece.length;
        }
    }
    return totals;
}

} // namespace sightline
