#pragma once

#include "bindings/c/conversions.hpp"
#include "graph/change_log.hpp"

#include <sightline/crowd.hpp>
#include <sightline/read_map.hpp>
#include <sightline/recorder.hpp>
#include <sightline/spatial_query.hpp>

#include <atomic>
#include <mutex>
#include <stdexcept>

namespace sightline::c_api {

/// A world's handle and all that is made from it own this together, because a garbage collector may free them in any
/// order.
struct SharedWorld {
    explicit SharedWorld(World built) : world(std::move(built)) {}

    /// Throws between sightline_world_begin_edits and its end, when the graph is out of step with the map.
    void requireSearchable() const {
        if (isBatchOpen) {
            throw Refusal(SIGHTLINE_WRONG_STATE, "the world is in the middle of a batch of edits");
        }
    }

    World world;
    bool isBatchOpen = false;
    std::atomic<std::size_t> searchesBegun{0};
    /// Guards the recorder, since searches may advance on several threads.
    std::mutex recorderMutex;
    std::shared_ptr<Recorder> recorder;
};

/// What the getters of a world point into.
struct WorldScratch {
    std::vector<sightline_vec2> outline;
    std::vector<sightline_named_value> costs;
    std::vector<sightline_named_value> requirements;
    Mesh mesh;
    std::vector<sightline_vec3> vertices;
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> regions;
    std::vector<sightline_footing> footings;
    std::vector<const char*> regionNames;
};

} // namespace sightline::c_api

// After its first fields, each handle holds what its functions' results point into.

struct sightline_map {
    sightline::MapData data;
};

struct sightline_agent {
    sightline::AgentProfile profile;
    std::vector<sightline_named_value> weights{};
    std::vector<sightline_named_value> access{};
};

struct sightline_world {
    std::shared_ptr<sightline::c_api::SharedWorld> shared;
    sightline::c_api::WorldScratch scratch{};
};

struct sightline_spatial {
    std::shared_ptr<sightline::c_api::SharedWorld> shared;
    sightline::SpatialQuery query;
    std::string id{};
    std::string region{};
    std::vector<sightline_vec3> nodes{};
    std::vector<std::uint32_t> edges{};
};

struct sightline_crowd {
    std::shared_ptr<sightline::c_api::SharedWorld> shared;
    sightline::Crowd crowd;
    std::vector<sightline_vec3> points{};
    std::string link{};
    std::string reason{};
    sightline::c_api::KeptCauses causes{};
};

struct sightline_search {
    std::shared_ptr<sightline::c_api::SharedWorld> shared;
    sightline::Search search;
    std::string name;
    sightline::Vec3 start;
    sightline::Vec3 goal;
    /// The world's version when `route` was found. Nothing if there is no route, or if an end has moved since.
    std::optional<sightline::ChangeLog::Version> routeVersion{};
    sightline::Route route{};
    std::vector<sightline_vec3> points{};
    std::vector<sightline_link_use> links{};
    std::vector<sightline_named_value> costs{};
    std::string reason{};
    std::string warning{};
    sightline::c_api::KeptCauses causes{};
    bool keepsEvents = false;
    std::vector<sightline_event> events{};
};
