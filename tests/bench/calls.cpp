// The time of a call from C++ and from C. scripts/bench-bindings describes the calls.
#include "app_support/sessions.hpp"
#include "measures.hpp"

#include <fmt/format.h>
#include <sightline/crowd.hpp>
#include <sightline/read_map.hpp>
#include <sightline/sightline.h>
#include <sightline/spatial_query.hpp>

namespace sightline::test {
namespace {

template <class Call>
void printCallTime(int count, const Call& call) {
    double least = infinity;
    for (int run = 0; run < 5; ++run) {
        least = std::min(least, millisecondsFor([&] {
                             for (int i = 0; i < count; ++i) {
                                 call();
                             }
                         }));
    }
    fmt::print(" {:.2f} |", 1000 * least / count);
}

void printCppCalls(const std::filesystem::path& outpost) {
    const MapData map = valueOf(readMap(outpost));
    const World world = valueOf(World::build(map.mesh, map.contents));
    const Query query{{4, 0, 20}, {62, 0, 21}, map.agents.at("scout")};
    expectDone(world.prepare(query.agent));
    Search search = valueOf(Search::begin(world, query));
    SpatialQuery ground = valueOf(SpatialQuery::create(world, query.agent));
    Crowd crowd(world);
    const AgentId walker = valueOf(crowd.add(query, 1));
    Route route;
    fmt::print("| C++ |");
    printCallTime(100000, [&] { return crowd.send(walker, query.to); });
    printCallTime(100000, [&] { return crowd.agent(walker); });
    printCallTime(50000, [&] { return ground.raycast(query.from, {14, 0, 22}); });
    printCallTime(1000, [&] { planInto(search, query, route); });
    fmt::print("\n");
}

void printCCalls(const std::filesystem::path& outpost) {
    sightline_error error;
    sightline_map* map = sightline_map_read(outpost.c_str(), &error);
    sightline_world* world = sightline_world_build(map, &error);
    sightline_agent* scout = sightline_agent_from_map(map, "scout", &error);
    sightline_query query = sightline_default_query();
    query.from = {4, 0, 20};
    query.to = {62, 0, 21};
    query.agent = scout;
    sightline_world_prepare(world, scout, &error);
    sightline_search* search = sightline_search_create(world, &query, &error);
    sightline_spatial* ground = sightline_spatial_create(world, scout, &error);
    sightline_crowd* crowd = sightline_crowd_create(world, &error);
    const sightline_motion motion = sightline_default_motion();
    const sightline_agent_id walker = sightline_crowd_add(crowd, &query, &motion, &error);
    sightline_crowd_agent agent{};
    agent.size = sizeof agent;
    sightline_contact contact{};
    contact.size = sizeof contact;
    sightline_vec3 end{};
    bool isBlocked = false;
    fmt::print("| C |");
    printCallTime(100000, [&] { sightline_crowd_send(crowd, walker, query.to, &error); });
    printCallTime(100000, [&] { sightline_crowd_get_agent(crowd, walker, &agent, &error); });
    printCallTime(50000, [&] {
        sightline_spatial_raycast(ground, query.from, {14, 0, 22}, &end, &isBlocked, &contact, &error);
    });
    printCallTime(1000, [&] {
        sightline_search_restart(search, &query, &error);
        sightline_search_advance(search, SIGHTLINE_TO_THE_END, &error);
    });
    fmt::print("\n");
    sightline_crowd_destroy(crowd);
    sightline_spatial_destroy(ground);
    sightline_search_destroy(search);
    sightline_agent_destroy(scout);
    sightline_world_destroy(world);
    sightline_map_destroy(map);
}

} // namespace

void reportCalls(const std::filesystem::path& outpost) {
    printCppCalls(outpost);
    printCCalls(outpost);
}

} // namespace sightline::test
