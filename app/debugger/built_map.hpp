#pragma once

#include "document/revision.hpp"
#include "formats/map/loader.hpp"
#include "inspect/algorithm.hpp"

namespace sightline {

/// A loaded map, and the world that was built from it. Edits change the world, but not the source.
struct BuiltMap {
    std::shared_ptr<const LoadedMap> source;
    World world;

    /// The source gains a warning for each object that misses the surface.
    static Result<BuiltMap> build(LoadedMap map, TaskMonitor* monitor = nullptr) {
        return buildWorld(map, monitor).map([&](World world) {
            return BuiltMap{std::make_shared<const LoadedMap>(std::move(map)), std::move(world)};
        });
    }

    /// A world for one revision of a map, whose surface is still that of the source.
    static Result<BuiltMap> buildAt(const LoadedMap& source, const Revision& revision, TaskMonitor* monitor = nullptr) {
        LoadedMap map = source;
        map.file = mapAt(revision);
        return build(std::move(map), monitor);
    }

    /// Valid until this is moved.
    [[nodiscard]] SearchSetting searchSetting(const NodeNames* names = nullptr) const {
        return {&world, source->lattice ? &*source->lattice : nullptr, names};
    }
};

} // namespace sightline
