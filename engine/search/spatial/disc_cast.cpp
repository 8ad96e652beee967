#include "search/spatial/disc_cast.hpp"

#include "geometry/portable_order.hpp"
#include "surface/line_of_sight.hpp"

namespace sightline {
namespace {

/// How far a point stops from what it meets, so that rounding leaves it on the open side.
double stopMarginOf(const LegPricer& pricer) {
    return snapMarginEpsilons * pricer.world().surface().epsilon();
}

/// How far along the leg a disc first touches the side. The leg must come within the radius of it.
double firstTouch(const Segment& leg, const Segment& side, double radius) {
    if (squaredDistance(side, leg.from) <= radius * radius) {
        return 0;
    }
    const Vec2 step = leg.to - leg.from;
    double first = 1;
    for (const Vec2 corner : {side.from, side.to}) {
        const Vec2 ahead = corner - leg.from;
        const double room = radius * radius * dot(step, step) - cross(step, ahead) * cross(step, ahead);
        if (room >= 0 && dot(step, ahead) > 0) {
            first = std::min(first, (dot(step, ahead) - std::sqrt(room)) / dot(step, step));
        }
    }
    const Vec2 along = normalized(side.to - side.from);
    const double aside = cross(along, leg.from - side.from);
    const double closing = aside > 0 ? -cross(along, step) : cross(along, step);
    if (closing > 0) {
        const double t = std::max(0.0, std::abs(aside) - radius) / closing;
        const double foot = dot(along, leg.at(t) - side.from);
        if (foot >= 0 && foot <= distance(side.from, side.to)) {
            first = std::min(first, t);
        }
    }
    return std::max(first, 0.0);
}

/// A centre that lies on the side has no direction from it, so there the normal is the one against the heading.
Contact contactWith(const Segment& side, Vec3 centre, Vec2 heading, double epsilon) {
    const Vec2 nearest = nearestPoint(side, xz(centre));
    Vec2 normal = xz(centre) - nearest;
    if (length(normal) < epsilon) {
        normal = leftOf(side.to - side.from);
        normal = dot(normal, heading) > 0 ? normal * -1 : normal;
    }
    return {Contact::Kind::Wall, atHeight(nearest, centre.y), normalized(normal), 0, ""};
}

} // namespace

bool DiscCaster::isInSight(LegPricer& pricer, const SurfacePoint& from, Vec2 to) {
    const Terrain& terrain = pricer.world().terrain();
    const auto bare = raycastTo(terrain.surface(), from, to);
    if (!bare) {
        return false;
    }
    fillViewpoint(terrain, from, nearView_);
    fillViewpoint(terrain, bare->end, farView_);
    return !nearView_.sectors.empty() && !farView_.sectors.empty() && lineOfSight(terrain, nearView_, farView_);
}

std::optional<Segment> DiscCaster::firstSolid(LegPricer& pricer, const SurfacePoint& from, Vec2& to) {
    const Segment leg{from.point, to};
    const double radius = std::max(pricer.radius(), stopMarginOf(pricer));
    touches_.clear();
    for (const Segment& side :
         pricer.meter().solidsNear(pricer.world().terrain(), from, to, radius * requiredClearance)) {
        touches_.push_back({firstTouch(leg, side, radius), side});
    }
    if (touches_.empty()) {
        return std::nullopt;
    }
    // Of the sides that a point is already on, the one that it heads into is taken last, and so is the one to stop it.
    const auto comesFirst = [&](const Touch& a, const Touch& b) {
        const auto steepness = [&](const Segment& side) {
            return std::abs(cross(normalized(side.to - side.from), leg.to - leg.from));
        };
        return a.t != b.t ? a.t < b.t : steepness(a.side) < steepness(b.side);
    };
    if (pricer.radius() > 0) {
        const Touch first = std::ranges::min(touches_, comesFirst);
        to = leg.at(first.t);
        return first.side;
    }
    portable::sort(touches_, comesFirst);
    to = leg.at(touches_.front().t);
    // A point may graze a solid, as its routes do. Along a wall, rounding can put the leg just inside it.
    const Vec2 aside = normalized(leftOf(leg.to - leg.from)) * (radius / 2);
    for (std::size_t i = 0; i < touches_.size(); ++i) {
        const Vec2 next = i + 1 < touches_.size() ? leg.at(touches_[i + 1].t) : leg.to;
        const std::array tries{next, next + aside, next - aside};
        const auto open =
            std::ranges::find_if(tries, [&](Vec2 each) { return each == from.point || isInSight(pricer, from, each); });
        if (open == tries.end()) {
            return touches_[i].side;
        }
        to = *open;
    }
    return std::nullopt;
}

void DiscCaster::stopAtLocks(LegPricer& pricer, const SurfacePoint& from, const SurfaceRay& ray, CastStop& stop) {
    if (pricer.cost(ray) < infinity) {
        return;
    }
    const Surface& surface = pricer.world().surface();
    const Vec2 heading = normalized(ray.line.to - ray.line.from);
    pieces_.clear();
    pricer.appendPieces(pieces_);
    const auto locked =
        std::ranges::find_if(pieces_, [&](const TracePiece& piece) { return pricer.filter().rate(piece) == infinity; });
    Segment border{from.point, from.point + leftOf(heading)};
    double open = 0;
    if (locked == pieces_.end()) {
        // Locked ground that only pinches the ray has no piece, and is found by halving.
        for (double shut = distance(ray.line.from, ray.line.to); shut - open > surface.epsilon();) {
            const double middle = (open + shut) / 2;
            const auto part = raycastTo(surface, from, from.point + heading * middle);
            (part && pricer.cost(part->ray) < infinity ? open : shut) = middle;
        }
        border = {border.from + heading * open, border.to + heading * open};
    } else if (locked != pieces_.begin()) {
        open = distance(from.point, xz(locked[-1].end));
        border = locked[-1].boundary.from != locked[-1].boundary.to
                     ? locked[-1].boundary
                     : Segment{border.from + heading * open, border.to + heading * open};
    }
    const double steepness = std::abs(cross(normalized(border.to - border.from), heading));
    open = std::max(0.0, open - stopMarginOf(pricer) / std::max(steepness, grazingAngle));
    const auto part = raycastTo(surface, from, from.point + heading * open);
    stop.end = part ? part->end : from;
    stop.contact = contactWith(border, surface.position(stop.end), heading, surface.epsilon());
    if (locked == pieces_.end() || (locked->left.requiredAccess & pricer.filter().limits().barrier) == 0) {
        stop.contact->kind = Contact::Kind::LockedGround;
    }
}

CastStop DiscCaster::cast(LegPricer& pricer, const SurfacePoint& from, Vec2 to) {
    const Terrain& terrain = pricer.world().terrain();
    const Surface& surface = terrain.surface();
    CastStop stop{from, std::nullopt};
    if (to == from.point) {
        return stop;
    }
    Vec2 end = to;
    const std::optional<Segment> solid = firstSolid(pricer, from, end);
    const bool mayMeetLocks = pricer.radius() > 0
                                  ? pricer.meter().hasSweptLocks(terrain, pricer.filter().limits().grantedAccess)
                                  : terrain.hasRestrictions();
    const auto bare = end != from.point ? raycastTo(surface, from, end) : std::nullopt;
    stop.end = bare ? bare->end : from;
    if (solid) {
        stop.contact = contactWith(*solid, surface.position(stop.end), to - from.point, surface.epsilon());
    }
    if (bare && mayMeetLocks) {
        stopAtLocks(pricer, from, bare->ray, stop);
    }
    if (stop.contact) {
        stop.contact->distance = distance(from.point, stop.end.point);
    }
    return stop;
}

std::optional<CastStop> DiscCaster::castIfFree(LegPricer& pricer, const SurfacePoint& from, Vec2 to) {
    const Terrain& terrain = pricer.world().terrain();
    if (pricer.radius() == 0 || to == from.point || terrain.cell(from.face).isNearRestricted ||
        terrain.isInsideObstacle(from)) {
        return std::nullopt;
    }
    CastStop stop = cast(pricer, from, to);
    if (std::ranges::any_of(touches_, [](const Touch& touch) { return touch.t == 0; })) {
        return std::nullopt;
    }
    return stop;
}

bool DiscCaster::reaches(LegPricer& pricer, const SurfacePoint& from, const SurfacePoint& to) {
    if (pricer.radius() == 0) {
        return pricer.bareRay(from, to) && !cast(pricer, from, to.point).contact;
    }
    const auto ray = pricer.openRay(from, to);
    return ray && (!pricer.meter().hasSweptLocks(pricer.world().terrain(), pricer.filter().limits().grantedAccess) ||
                   pricer.cost(ray) < infinity);
}

SurfacePoint DiscCaster::stepOffLock(LegPricer& pricer, const SurfacePoint& from, Vec2 to) {
    const Vec2 step = to - from.point;
    // The first of these only makes up for rounding. Each is the tangent of a turn.
    for (const double lean : {grazingAngle, 0.2, 0.5, 1.0, 2.0, 5.0}) {
        for (const double side : {lean, -lean}) {
            const CastStop stop =
                cast(pricer, from, from.point + (step + leftOf(step) * side) * (1 / (1 + side * side)));
            if (stop.end.point != from.point) {
                return stop.end;
            }
        }
    }
    return from;
}

SurfacePoint DiscCaster::slide(LegPricer& pricer, SurfacePoint from, Vec2 to) {
    constexpr int mostSlides = 8;
    const double margin = stopMarginOf(pricer);
    Vec2 aim = to;
    for (int slides = 0; slides < mostSlides; ++slides) {
        const CastStop stop = cast(pricer, from, aim);
        if (stop.contact && stop.contact->kind == Contact::Kind::LockedGround && stop.end.point == from.point &&
            slides == 0) {
            return stepOffLock(pricer, from, to);
        }
        from = stop.end;
        if (!stop.contact) {
            break;
        }
        // What is left of the step, without the part that goes into the solid. It leans out a little, for rounding.
        const Vec2 normal = stop.contact->normal;
        const Vec2 left = aim - from.point;
        const Vec2 along = left - normal * std::min(0.0, dot(left, normal));
        // In a corner, that would take it away from where it wants to go.
        if (length(along) < margin || dot(along, to - from.point) <= 0) {
            break;
        }
        aim = from.point + along + normal * margin;
    }
    return from;
}

std::optional<Contact> nearestSolid(LegPricer& pricer, const SurfacePoint& place, double within) {
    const Terrain& terrain = pricer.world().terrain();
    const Surface& surface = terrain.surface();
    const Vec3 centre = surface.position(place);
    if (terrain.isInsideObstacle(place)) {
        return Contact{Contact::Kind::Wall, centre, {1, 0}, 0, ""};
    }
    // Most points are near a wall, and then a small disc has few sides to look at.
    within = std::min(within, 2 * surface.bounds().longerSide());
    for (double reach = std::min(within, surface.bounds().longerSide() / 32);; reach = std::min(within, 3 * reach)) {
        const std::span<const Segment> sides = pricer.meter().solidsNear(terrain, place, place.point, reach);
        if (!sides.empty()) {
            const auto gapTo = [&](const Segment& side) { return squaredDistance(side, place.point); };
            Contact contact = contactWith(std::ranges::min(sides, {}, gapTo), centre, {}, surface.epsilon());
            contact.distance = distance(place.point, xz(contact.point));
            return contact;
        }
        if (reach >= within) {
            return std::nullopt;
        }
    }
}

void nameContact(const LegPricer& pricer, Contact& contact) {
    const Terrain& terrain = pricer.world().terrain();
    const Vec2 point = xz(contact.point);
    const double slack = 2 * stopMarginOf(pricer);
    // The contact has the height of the agent's feet, and the ground may slope between the two.
    const double rise = pricer.world().contents().weldDistance + std::max(pricer.radius(), contact.distance);
    const Box box = Box{point, point}.grown(slack);
    double least = infinity;
    const auto consider = [&](const Footprint& footprint, Contact::Kind kind) {
        const double gap =
            std::max({0.0, footprint.heights.low - contact.point.y, contact.point.y - footprint.heights.high});
        if (gap <= rise && gap < least &&
            (isNearOutline(footprint.outline, point, slack) ||
             (gap == 0 && containment(footprint.outline, point) == Containment::Inside))) {
            least = gap;
            contact.kind =
                kind == Contact::Kind::Obstacle && pricer.world().isHole(footprint.id) ? Contact::Kind::Wall : kind;
            contact.id = footprint.id;
        }
    };
    if (contact.kind == Contact::Kind::LockedGround) {
        terrain.zones().forEachNear(box, [&](const ZoneFootprint& zone) {
            if (!admits(terrain.requiredAccessOf(zone), pricer.filter().limits().grantedAccess)) {
                consider(zone, Contact::Kind::LockedGround);
            }
        });
    } else if (!terrain.obstacles().empty()) {
        terrain.obstacles().forEachNear(box, [&](const Footprint& solid) { consider(solid, Contact::Kind::Obstacle); });
    }
}

} // namespace sightline
