#include "analysis/link_suggestions.hpp"

#include "document/tuning.hpp"
#include "inspect/world_view.hpp"
#include "script/world_edits.hpp"

namespace sightline {
namespace {

/// A link is worth having only if the way round is this many times as long.
constexpr double leastSaving = 3;

class LedgeSurvey {
public:
    LedgeSurvey(const World& world, const LevelProbe& probe, const LeapLimits& limits)
        : surface_(world), probe_(probe), limits_(limits), height_(probe.settings().headroom),
          climb_(probe.settings().climb), inset_(height_ / 6) {}

    /// A leap for each stretch of ledge that has one, whether or not it is of use.
    [[nodiscard]] std::vector<SuggestedLink> leaps() const {
        std::vector<SuggestedLink> found;
        for (const FaceId face : surface_.faces()) {
            const std::array<Vec3, 3> corners = surface_.corners(face);
            for (std::size_t side = 0; side < 3; ++side) {
                if (!surface_.neighbours(face)[side].valid()) {
                    addLeapsFrom(corners[side], corners[(side + 1) % 3], found);
                }
            }
        }
        return found;
    }

    [[nodiscard]] double spacing() const { return 2 * height_; }

private:
    void addLeapsFrom(Vec3 from, Vec3 to, std::vector<SuggestedLink>& found) const {
        const double length = distance(xz(from), xz(to));
        if (length < inset_) {
            return;
        }
        const Vec2 outwards = leftOf(normalized(xz(from - to)));
        // An odd number, so that one is in the middle. They are tried from there outwards.
        const auto half = static_cast<int>(length / height_);
        for (int i = 0; i <= 2 * half; ++i) {
            const int offset = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
            const Vec3 edge = lerp(from, to, 0.5 + offset / (2.0 * half + 1));
            const auto start = floorAt(xz(edge) - outwards * inset_, edge.y + inset_, edge.y - inset_);
            if (!start) {
                continue;
            }
            for (const auto& leap : {dropFrom(*start, edge, outwards), jumpFrom(*start, edge, outwards)}) {
                if (leap) {
                    found.push_back(*leap);
                }
            }
        }
    }

    /// The highest floor between two heights.
    [[nodiscard]] std::optional<Vec3> floorAt(Vec2 point, double high, double low) const {
        std::optional<Vec3> highest;
        for (const SurfacePoint& place : surface_.floorsAt(point)) {
            if (const Vec3 position = surface_.position(place); position.y <= high && position.y >= low) {
                highest = position;
            }
        }
        return highest;
    }

    [[nodiscard]] std::optional<SuggestedLink> dropFrom(Vec3 start, Vec3 edge, Vec2 outwards) const {
        // The foot of a wall often sticks out, so a landing is also looked for farther from it.
        for (const double out : {1.5 * inset_, 3 * inset_}) {
            const auto landing = floorAt(xz(edge) + outwards * out, edge.y + climb_, edge.y - limits_.drop);
            if (landing && landing->y < edge.y - climb_ && isClear(start, *landing)) {
                return SuggestedLink{SuggestedLink::Kind::Drop, start, *landing};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<SuggestedLink> jumpFrom(Vec3 start, Vec3 edge, Vec2 outwards) const {
        // The floor that a drop would land on is passed over, to look for one that is about level.
        const double deepest = edge.y - std::min(limits_.drop, height_ / 2);
        const auto steps = static_cast<int>(std::ceil(std::min(limits_.jump / inset_, 100.0)));
        for (int step = 1; step <= steps; ++step) {
            const Vec2 farEdge = xz(edge) + outwards * (limits_.jump * step / steps);
            if (!floorAt(farEdge, edge.y + climb_, deepest)) {
                continue;
            }
            const auto landing = floorAt(farEdge + outwards * inset_, edge.y + climb_, deepest);
            if (step > 1 && landing && isClear(start, *landing)) {
                return SuggestedLink{SuggestedLink::Kind::Jump, start, *landing, landing->y < start.y - climb_};
            }
            break;
        }
        return std::nullopt;
    }

    /// Whether a body can go out level until it is over the landing, and then straight down.
    [[nodiscard]] bool isClear(Vec3 start, Vec3 landing) const {
        const double top = std::max(start.y, landing.y);
        const Vec2 across = leftOf(normalized(xz(landing - start))) * (inset_ / 2);
        for (const double side : {-1.0, 0.0, 1.0}) {
            const Vec2 from = xz(start) + across * side;
            const Vec2 to = xz(landing) + across * side;
            for (const double share : {0.1, 0.3, 0.5, 0.7, 0.95}) {
                if (probe_.firstHit(atHeight(from, top + share * height_), atHeight(to, top + share * height_))) {
                    return false;
                }
            }
            if (probe_.firstHit(atHeight(to, top + 0.95 * height_), atHeight(to, landing.y + inset_))) {
                return false;
            }
        }
        return true;
    }

    SurfaceView surface_;
    const LevelProbe& probe_;
    LeapLimits limits_;
    double height_;
    double climb_;
    /// How far a link's ends are from the edges.
    double inset_;
};

/// To the thousandth, so that the map file is easy to read.
Vec3 tidied(Vec3 point) {
    const auto rounded = [](double coordinate) { return std::round(coordinate * 1000) / 1000; };
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

} // namespace

std::string_view nameOf(SuggestedLink::Kind kind) {
    return kind == SuggestedLink::Kind::Drop ? "drop" : "jump";
}

std::vector<SuggestedLink> suggestLinks(const World& world, const LevelProbe& probe, const LeapLimits& limits) {
    const LedgeSurvey survey(world, probe, limits);
    const auto isBeside = [&](const SuggestedLink& link, Vec3 from, Vec3 to) {
        const auto isNear = [&](Vec3 a, Vec3 b) {
            return distance(a, b) < survey.spacing() && std::abs(a.y - b.y) < probe.settings().headroom / 2;
        };
        return (isNear(link.from, from) && isNear(link.to, to)) ||
               (!link.isOneWay && isNear(link.from, to) && isNear(link.to, from));
    };
    std::vector<SuggestedLink> chosen;
    for (SuggestedLink link : survey.leaps()) {
        const auto isRival = [&](const auto& other) { return isBeside(link, other.from, other.to); };
        if (std::ranges::any_of(chosen, isRival) || std::ranges::any_of(world.contents().links, isRival)) {
            continue;
        }
        auto search = Search::begin(world, {.from = link.from, .to = link.to, .refine = false});
        const Status status = search ? search->advance() : Status::StartBlocked;
        link.wayRound = status == Status::Found ? search->route().length : infinity;
        if ((status == Status::Found || status == Status::NoPath) &&
            link.wayRound > leastSaving * distance(link.from, link.to)) {
            chosen.push_back(link);
        }
    }
    std::ranges::stable_sort(chosen, std::greater{}, &SuggestedLink::wayRound);
    return chosen;
}

std::string acceptLink(MapFile& map, const SuggestedLink& link) {
    std::string id;
    for (std::size_t number = 1; id.empty() || findById(map.contents.links, id) != nullptr; ++number) {
        id = std::string(nameOf(link.kind)) + ' ' + std::to_string(number);
    }
    const double length = std::ceil(100 * distance(link.from, link.to)) / 100;
    map.contents.links.push_back({.id = id,
                                  .from = tidied(link.from),
                                  .to = tidied(link.to),
                                  .costs = plainRegion(map, length).costs,
                                  .oneWay = link.isOneWay});
    return id;
}

} // namespace sightline
