#pragma once

#include "analysis/query_checker.hpp"
#include "document/objects.hpp"

// What differs between two versions of a map, and which of those differences broke a saved query.
namespace sightline {

struct MapDifference {
    enum class Change : std::uint8_t { Added, Removed, Changed };

    Change change = Change::Changed;
    /// Such as "obstacle", "agent" or "surface".
    std::string kind;
    /// Empty for what a map has only one of.
    std::string id;
    std::optional<ObjectRef> object{};

    /// As the subject of a sentence, such as "box 2" or "removing ladder".
    [[nodiscard]] std::string words() const;
};

inline constexpr std::array<std::string_view, 3> changeNames{"added", "removed", "changed"};

/// Only what can change a route or a saved query's verdict. The path of a mesh does not count, nor does what is in it.
std::vector<MapDifference> differencesBetween(const MapFile& before, const MapFile& after);

/// A saved query that held, and no longer does.
struct Breakage {
    std::vector<MapDifference> culprits;
    QueryVerdict before;
    QueryVerdict after;

    /// Such as `box 2 broke "tank gets in"`.
    [[nodiscard]] std::string headline() const;
};

struct CheckedMap {
    const MapFile& map;
    std::span<const QueryVerdict> verdicts;
};

/// The world must hold the later map's contents. Where several things differ, each is taken back on a copy of the
/// world, to see which of them matter.
std::vector<Breakage> findBreakages(const World& world, const CheckedMap& before, const CheckedMap& after,
                                    std::span<const MapDifference> differences);

} // namespace sightline
