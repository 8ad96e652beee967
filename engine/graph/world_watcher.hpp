#pragma once

#include <sightline/map.hpp>

#include <variant>

namespace sightline {

class CrowdState;
struct SearchTurn;

template <class Item>
struct Removal {
    std::string id;
};

struct NewCosts {
    std::string region;
    NamedValues costs;
};

/// An object stands for adding it, or for replacing the one with its id.
using WorldEdit = std::variant<Obstacle, Zone, Link, Removal<Obstacle>, Removal<Zone>, Removal<Link>, NewCosts>;

/// Is told of all that happens in a world, on the thread where it happens. The live link is one.
class WorldWatcher {
public:
    WorldWatcher() = default;
    WorldWatcher(const WorldWatcher&) = delete;
    WorldWatcher(WorldWatcher&&) = delete;
    WorldWatcher& operator=(const WorldWatcher&) = delete;
    WorldWatcher& operator=(WorldWatcher&&) = delete;
    virtual ~WorldWatcher() = default;

    virtual void onEdit(WorldEdit edit) = 0;
    /// While this is false, searches are neither timed nor reported.
    [[nodiscard]] virtual bool wantsSearches() const = 0;
    virtual void onSearch(SearchTurn turn, const std::string& name) = 0;
    /// After each of a crowd's updates.
    virtual void onCrowd(CrowdState& crowd) = 0;
};

} // namespace sightline
