#include "analysis/map_diff.hpp"

#include "analysis/wording.hpp"
#include "document/doors.hpp"
#include "formats/text.hpp"
#include "inspect/world_view.hpp"
#include "script/world_edits.hpp"

namespace sightline {
namespace {

using Change = MapDifference::Change;

/// Calls `visit(change, name)` for each entry that differs.
template <class Value, class Visit>
void compareTables(const std::map<std::string, Value>& before, const std::map<std::string, Value>& after,
                   const Visit& visit) {
    for (const auto& [name, value] : after) {
        if (const auto old = before.find(name); old == before.end() || old->second != value) {
            visit(old == before.end() ? Change::Added : Change::Changed, name);
        }
    }
    for (const auto& [name, value] : before) {
        if (!after.contains(name)) {
            visit(Change::Removed, name);
        }
    }
}

template <class Item>
std::map<std::string, Item> tableOf(const std::vector<Item>* items) {
    std::map<std::string, Item> table;
    for (std::size_t i = 0; items != nullptr && i < items->size(); ++i) {
        table.emplace((*items)[i].id, (*items)[i]);
    }
    return table;
}

/// Whether the items that are in both lists come in the same order.
template <class Item>
bool haveSameOrder(const std::vector<Item>* before, const std::vector<Item>* after) {
    const auto sharedIds = [](const std::vector<Item>& items, const std::map<std::string, Item>& others) {
        std::vector<std::string> ids;
        std::ranges::transform(items, std::back_inserter(ids), &Item::id);
        std::erase_if(ids, [&](const std::string& id) { return !others.contains(id); });
        return ids;
    };
    return before == nullptr || after == nullptr ||
           sharedIds(*before, tableOf(after)) == sharedIds(*after, tableOf(before));
}

/// Changing a lock moves it to the bottom, and it sets no costs.
std::vector<Zone> zonesWithoutLocks(const MapFile& map) {
    std::vector<Zone> zones = map.contents.zones;
    std::erase_if(zones, [](const Zone& zone) { return isRegionOfLock(zone.region); });
    return zones;
}

/// All that shapes the surface and the graph, but for the floors, which are objects.
auto settingsOf(const MapFile& map) {
    SurfaceSource surface = floorsOf(map) != nullptr ? std::vector<FloorPolygon>{} : map.surface;
    if (auto* mesh = std::get_if<MeshSource>(&surface)) {
        mesh->path.clear();
        if (mesh->bake) {
            mesh->bake->saved.clear();
        }
    }
    const MapContents& contents = map.contents;
    return std::tuple(surface, contents.maxSlope, contents.weldDistance, contents.erodedBy, contents.graph);
}

/// Makes one object of the contents as it is in another map.
void takeFrom(const MapFile& source, const ObjectRef& object, MapContents& contents) {
    visitKind(object.kind, [&]<class Item>(KindTag<Item>) {
        if constexpr (IsEditableInWorld<Item>) {
            std::vector<Item>& items = contents.*Descriptor<Item>::contentsList;
            const Item* wanted = findById(*Descriptor<Item>::listIn(source), object.id);
            if (Item* present = findById(items, object.id); present != nullptr && wanted != nullptr) {
                *present = *wanted;
            } else if (wanted != nullptr) {
                items.push_back(*wanted);
            } else {
                std::erase_if(items, [&](const Item& item) { return item.id == object.id; });
            }
        }
    });
}

bool isEditable(const MapDifference& difference) {
    return difference.object && difference.object->kind != ObjectKind::Floor &&
           difference.object->kind != ObjectKind::SubGraph;
}

class Blamer {
public:
    Blamer(const World& world, const MapFile& before, const MapFile& after, std::span<const MapDifference> differences)
        : world_(world), before_(before), after_(after) {
        for (const MapDifference& difference : differences) {
            (isEditable(difference) ? edits_ : others_).push_back(difference);
        }
    }

    std::vector<MapDifference> culpritsOf(const SavedQuery& query) {
        std::vector<MapDifference> others = others_;
        std::erase_if(others, [&](const MapDifference& other) {
            return (other.kind == "agent" && other.id != query.trip.agent) ||
                   (other.kind == "query" && other.id != query.id);
        });
        if (others.empty() && edits_.size() == 1) {
            return edits_;
        }
        if (edits_.empty() || !holdsWithout(edits_, query)) {
            return others.empty() ? edits_ : others;
        }
        // An edit is cleared if the query holds with it and without the rest. None of those that remain can be spared.
        std::vector<MapDifference> culprits = edits_;
        for (std::size_t i = culprits.size(); i-- > 0;) {
            std::vector<MapDifference> fewer = culprits;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            if (!fewer.empty() && holdsWithout(fewer, query)) {
                culprits = std::move(fewer);
            }
        }
        return culprits;
    }

private:
    bool holdsWithout(std::span<const MapDifference> edits, const SavedQuery& query) {
        if (!trial_) {
            trial_ = copyToTry(world_);
        }
        MapContents contents = world_.contents();
        for (const MapDifference& edit : edits) {
            takeFrom(before_, edit.object.value(), contents);
        }
        MapFile asked;
        asked.agents = after_.agents;
        asked.queries = {query};
        return bringUpTo(*trial_, contents) && QueryChecker().check(*trial_, asked, false).front().holds;
    }

    const World& world_;
    const MapFile& before_;
    const MapFile& after_;
    std::vector<MapDifference> edits_;
    std::vector<MapDifference> others_;
    std::optional<World> trial_;
};

} // namespace

std::string MapDifference::words() const {
    std::string name = id.empty() ? "the " + kind : "the " + kind + ' ' + quote(id);
    if (object && kind != "lock") {
        name = id;
    } else if (kind == "lock") {
        name = "the lock of " + id;
    }
    if (change == Change::Removed) {
        return "removing " + name;
    }
    return object ? name : "changing " + name;
}

std::vector<MapDifference> differencesBetween(const MapFile& before, const MapFile& after) {
    std::vector<MapDifference> differences;
    forEachKind([&]<class Item>(KindTag<Item>) {
        compareTables(tableOf(Descriptor<Item>::listIn(before)), tableOf(Descriptor<Item>::listIn(after)),
                      [&](Change change, const std::string& id) {
                          const ObjectRef object{Descriptor<Item>::kind, id};
                          const MapFile& holder = change == Change::Removed ? before : after;
                          differences.push_back(
                              {change, std::string(isLockOfDoor(holder, object) ? "lock" : kindNameOf(holder, object)),
                               id, object});
                      });
    });
    const auto adder = [&](const char* kind) {
        return [&differences, kind](Change change, const std::string& name) {
            differences.push_back({change, kind, name});
        };
    };
    compareTables(before.agents, after.agents, adder("agent"));
    compareTables(before.contents.regions, after.contents.regions, adder("region"));
    // The lock itself is listed.
    std::erase_if(differences, [](const MapDifference& each) {
        return each.kind == "region" && each.change != Change::Changed && isRegionOfLock(each.id);
    });
    if (const auto old = zonesWithoutLocks(before), now = zonesWithoutLocks(after); !haveSameOrder(&old, &now)) {
        differences.push_back({Change::Changed, "order of the zones", ""});
    }
    if (!haveSameOrder(floorsOf(before), floorsOf(after))) {
        differences.push_back({Change::Changed, "order of the floors", ""});
    }
    compareTables(tableOf(&before.queries), tableOf(&after.queries), adder("query"));
    if (before.contents.costComponents != after.contents.costComponents) {
        differences.push_back({Change::Changed, "cost components", ""});
    }
    if (settingsOf(before) != settingsOf(after)) {
        differences.push_back({Change::Changed, "surface", ""});
    }
    return differences;
}

std::string Breakage::headline() const {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> names;
    std::ranges::transform(culprits, std::back_inserter(names), &MapDifference::words);
    if (names.size() > mostNamed) {
        names.resize(mostNamed - 1);
        names.push_back(std::to_string(culprits.size() - names.size()) + " other changes");
    }
    return (names.empty() ? "a change to the mesh" : listed(names)) + " broke " + quote(after.id);
}

std::vector<Breakage> findBreakages(const World& world, const CheckedMap& before, const CheckedMap& after,
                                    std::span<const MapDifference> differences) {
    Blamer blamer(world, before.map, after.map, differences);
    std::vector<Breakage> breakages;
    for (const QueryVerdict& verdict : after.verdicts) {
        if (const QueryVerdict* old = findById(before.verdicts, verdict.id);
            old != nullptr && old->holds && !verdict.holds) {
            breakages.push_back({blamer.culpritsOf(*findById(after.map.queries, verdict.id)), *old, verdict});
        }
    }
    return breakages;
}

} // namespace sightline
