#pragma once

#include "script/operations.hpp"

#include <algorithm>

// The editor and replay scripts change a world through the same few operations.
namespace sightline {

template <class Items>
auto* findById(Items& items, const std::string& id) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.id == id; });
    return found == items.end() ? nullptr : &*found;
}

/// Does nothing for an operation that concerns a search.
Result<> applyEdit(World& world, const Action& action);

/// The same with no world, and so with no checks. An object is added or replaced, whichever fits.
void applyEdit(MapContents& contents, const Action& action);

/// Such as "gate switched off". `before` is the map that the edit is made to.
std::string describeEdit(const MapContents& before, const Action& action);

/// Stops at the first that is refused.
Result<> applyEdits(World& world, const std::vector<Action>& edits);

/// Whether the two differ in nothing that the operations below cannot change.
bool differOnlyByEdits(MapContents a, MapContents b);

/// The operations that turn the obstacles, zones, links and regions' costs of one map into those of the other.
std::vector<Action> editsBetween(const MapContents& from, const MapContents& to);

/// Edits the world until it has these contents, which must not need a rebuild.
Result<> bringUpTo(World& world, const MapContents& contents);

} // namespace sightline
