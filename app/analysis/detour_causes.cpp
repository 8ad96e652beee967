#include "analysis/detour_causes.hpp"

#include "analysis/wording.hpp"
#include "document/doors.hpp"
#include "document/tuning.hpp"
#include "formats/text.hpp"
#include "script/world_edits.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

using Cause = Detour::Cause;

/// Calls `visit(from, to)` for each leg that is walked.
template <class Visit>
void forEachWalkedLeg(const Route& route, const Visit& visit) {
    for (std::size_t i = 0; i + 1 < route.points.size(); ++i) {
        if (std::ranges::count(route.links, i, &LinkUse::point) == 0) {
            visit(route.points[i], route.points[i + 1]);
        }
    }
}

/// Calls `visit(ground, middle, length)` for each stretch of one ground.
template <class Visit>
void forEachStretch(const Traveller& traveller, const Route& route, const Visit& visit) {
    const SurfaceView surface = traveller.world.surface();
    const auto groundAt = [&](Vec3 point) {
        const auto place = surface.project(point);
        return place ? traveller.world.groundAt(*place, traveller.profile) : std::nullopt;
    };
    forEachWalkedLeg(route, [&](Vec3 from, Vec3 to) {
        const std::vector<Vec3> points = traveller.world.splitAtBorders(from, to);
        // Along a border an agent pays for the cheaper side.
        const Vec3 aside = atHeight(normalized(leftOf(xz(to - from))) * (4 * surface.epsilon()), 0);
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Vec3 middle = lerp(points[i - 1], points[i], 0.5);
            const auto left = groundAt(middle + aside);
            const auto right = groundAt(middle - aside);
            if (const auto& ground = !left || (right && right->rate < left->rate) ? right : left) {
                visit(*ground, middle, distance(points[i - 1], points[i]));
            }
        }
    });
}

std::string regionWords(WorldView world, RegionId region) {
    const std::string_view name = world.region(region).name;
    return name.empty() ? "open ground" : quote(name);
}

std::string groundWords(const Traveller& traveller, const GroundFacts& ground) {
    if (!ground.zone) {
        return regionWords(traveller.world, ground.region);
    }
    return (isLockOfDoor(traveller.map, {ObjectKind::Zone, *ground.zone}) ? "the door " : "the zone ") +
           quote(*ground.zone);
}

void addClosedGround(const Traveller& traveller, const Route& route, std::vector<Cause>& causes) {
    forEachStretch(traveller, route, [&](const GroundFacts& ground, Vec3 middle, double /*length*/) {
        if (ground.rate < infinity) {
            return;
        }
        Cause cause{Cause::Kind::Body, "cannot be used", "the ground there is " + ground.barrier,
                    "a body that can use that ground", middle};
        if (ground.barrier.empty()) {
            cause = {Cause::Kind::Lock, "needs " + ground.needs,
                     fmt::format("{} needs {}", groundWords(traveller, ground), ground.needs),
                     fmt::format("giving {} that access", traveller.name), middle};
        }
        if (std::ranges::count(causes, cause.words, &Cause::words) == 0) {
            causes.push_back(std::move(cause));
        }
    });
}

/// Where the route passes through the obstacle, or too near it, if it does.
std::optional<Vec3> whereRouteMeets(const Route& route, const Area& area, double radius) {
    std::optional<Vec3> place;
    forEachWalkedLeg(route, [&](Vec3 from, Vec3 to) {
        const Segment leg{xz(from), xz(to)};
        for (std::size_t i = 0; i < area.outline.size() && !place; ++i) {
            const Segment side = sideOf(area.outline, i);
            const Vec3 there =
                lerp(from, to, std::clamp(crossingParameter(leg, side).value_or(projection(leg, side.from)), 0.0, 1.0));
            if (squaredDistance(leg, side) <= 0.98 * radius * radius &&
                std::abs(there.y - area.y) <= area.reach + radius) {
                place = there;
            }
        }
    });
    return place;
}

void addObstacles(const Traveller& traveller, const Route& route, std::vector<Cause>& causes) {
    for (const Obstacle& obstacle : traveller.world.contents().obstacles) {
        const auto place = obstacle.enabled ? whereRouteMeets(route, obstacle.area, 0) : std::nullopt;
        // A point agent's route touches the corners that it goes round.
        const auto isCorner = [&](Vec2 corner) {
            return distance(corner, xz(*place)) <= traveller.world.contents().weldDistance;
        };
        if (!place || std::ranges::any_of(obstacle.area.outline, isCorner)) {
            continue;
        }
        if (isDoor(traveller.map, {ObjectKind::Obstacle, obstacle.id})) {
            causes.push_back(
                {Cause::Kind::Obstacle, "shut", "the door " + quote(obstacle.id) + " is shut", "opening it", *place});
        } else {
            causes.push_back(
                {Cause::Kind::Obstacle, "in the way", quote(obstacle.id) + " is in the way", "taking it away", *place});
        }
    }
}

void addLinks(const Traveller& traveller, const Route& route, std::vector<Cause>& causes) {
    const AgentProfile& agent = traveller.profile;
    for (const LinkUse& use : route.links) {
        const Link& link = *findById(traveller.world.contents().links, use.id);
        const Vec3 boarding = route.points[use.point];
        const auto add = [&](bool isFault, const std::string& fault, const std::string& remedy) {
            if (isFault) {
                causes.push_back(
                    {Cause::Kind::Link, fault, "the link " + quote(link.id) + ' ' + fault, remedy, boarding});
            }
        };
        NamedValues missing = link.requirements;
        std::erase_if(missing, [&](const auto& needed) {
            return (agent.access.contains(needed.first) ? agent.access.at(needed.first) : 0) >= needed.second;
        });
        add(!link.enabled, "is switched off", "switching it on");
        add(link.oneWay && distance(boarding, link.to) < distance(boarding, link.from), "is one-way",
            "making it two-way");
        add(!missing.empty(), "needs " + levelsText(missing), fmt::format("giving {} that access", traveller.name));
        add(link.maxRadius.value_or(infinity) < agent.radius,
            "admits a radius of " + shortNumber(link.maxRadius.value_or(0)),
            "raising that to " + shortNumber(agent.radius));
    }
}

/// One region or one link, and how much more of it the dearer route uses than the best.
struct CostItem {
    /// For a unit of length, or for one use of a link.
    double rate = 0;
    /// What that would cost if it were open ground.
    double plainRate = 0;
    double extra = 0;
    bool isLink = false;
    /// The longest stretch of it on each route, the best route's first.
    std::array<double, 2> longest{};
    std::array<Vec3, 2> places{};
    std::array<std::string, 2> names{};

    [[nodiscard]] double share() const { return (rate - plainRate) * extra; }
};

void addCostItems(const Traveller& traveller, const Route& route, std::size_t which,
                  std::map<std::string, CostItem>& items) {
    const double plainRate = traveller.world.ratesFor(traveller.profile)[openGround];
    const auto add = [&](CostItem& item, double amount, Vec3 place, const std::string& name) {
        item.extra += which == 0 ? -amount : amount;
        if (amount > item.longest[which]) {
            item.longest[which] = amount;
            item.places[which] = place;
            item.names[which] = name;
        }
    };
    forEachStretch(traveller, route, [&](const GroundFacts& ground, Vec3 middle, double length) {
        if (ground.rate < infinity) {
            CostItem& item =
                items.try_emplace(regionWords(traveller.world, ground.region), CostItem{ground.rate, plainRate})
                    .first->second;
            add(item, length, middle, groundWords(traveller, ground));
        }
    });
    for (const LinkUse& use : route.links) {
        const Link& link = *findById(traveller.world.contents().links, use.id);
        double cost = 0;
        for (const auto& [component, amount] : link.costs) {
            const NamedValues& weights = traveller.profile.weights;
            cost += amount * (weights.contains(component) ? weights.at(component) : 1);
        }
        const std::string name = "the link " + quote(link.id);
        const double span = distance(route.points[use.point], route.points[use.point + 1]);
        add(items.try_emplace(name, CostItem{cost, plainRate * span, 0, true}).first->second, 1,
            route.points[use.point], name);
    }
}

std::map<std::string, CostItem> costItemsOf(const Traveller& traveller, const Route& best, const Route& other) {
    std::map<std::string, CostItem> items;
    addCostItems(traveller, best, 0, items);
    addCostItems(traveller, other, 1, items);
    return items;
}

/// The subject's rate at which the two routes cost the same. 0 if the other route has no more of it than the best.
double evenRate(const std::map<std::string, CostItem>& items, const std::string& subject) {
    double excess = 0;
    for (const auto& [name, item] : items) {
        excess += item.rate * item.extra;
    }
    const auto item = items.find(subject);
    return item != items.end() && item->second.extra > 0 ? item->second.rate - excess / item->second.extra : 0;
}

} // namespace

std::vector<Cause> findBlockers(const Traveller& traveller, const Route& route) {
    std::vector<Cause> causes;
    addClosedGround(traveller, route, causes);
    addObstacles(traveller, route, causes);
    addLinks(traveller, route, causes);
    return causes;
}

Cause blockerAt(const Traveller& traveller, const Gap& gap) {
    const double needed = 2 * traveller.profile.radius;
    const double fitting = std::floor(50 * gap.width() + 1e-6) / 100;
    return {Cause::Kind::Gap,
            shortNumber(gap.width()) + " wide, needs " + shortNumber(needed),
            fmt::format("{} is {} wide, and {} needs {}", gapWords(traveller.world.contents(), gap),
                        shortNumber(gap.width()), traveller.name, shortNumber(needed)),
            fmt::format("widening it by {}, or a radius of {},",
                        shortNumber(std::ceil(100 * (needed - gap.width()) - 1e-6) / 100), shortNumber(fitting)),
            gap.middle(),
            gap};
}

Cause explainCost(const Traveller& traveller, const Route& best, const Route& dearer, const Route& direct, Vec3 via) {
    const std::map<std::string, CostItem> items = costItemsOf(traveller, best, dearer);
    const double excess = dearer.cost - best.cost;
    const std::string plainRemedy = "this way would win if the best route cost " + shortNumber(excess) + " more";
    const auto most = std::ranges::max_element(items, {}, [](const auto& entry) { return entry.second.share(); });
    if (most == items.end() || most->second.share() < excess / 3) {
        const std::string longer = shortNumber(dearer.length - best.length);
        return {Cause::Kind::Length, longer + " longer",
                "nothing stops " + traveller.name + ", but this way is " + longer + " longer", plainRemedy, via};
    }
    const auto& [subject, item] = *most;
    const std::size_t which = item.extra > 0 ? 1 : 0;
    const std::string unit = item.isLink ? "" : " a unit";
    Cause cause{Cause::Kind::Costlier, "costs " + shortNumber(item.rate) + unit, "", plainRemedy, item.places[which]};
    cause.words =
        fmt::format("{} {}{}, which costs {} {}{}{}", which == 1 ? "this way" : "the best route",
                    item.isLink ? "takes " : "has " + shortNumber(std::abs(item.extra)) + " more of ",
                    item.names[which], traveller.name, which == 1 ? "" : "only ", shortNumber(item.rate), unit);
    double even = item.rate - excess / item.extra;
    // As the ground gets cheaper, a way that does not shun it wins first.
    if (which == 1 && !direct.points.empty()) {
        even = std::max(even, evenRate(costItemsOf(traveller, best, direct), subject));
    }
    if (even > 0) {
        cause.remedy = fmt::format("this way would beat the best if {} cost {} {} {}{}", subject, traveller.name,
                                   which == 1 ? "under" : "over", shortNumber(even), unit);
    }
    return cause;
}

} // namespace sightline
