#pragma once

#include "formats/map/map_file.hpp"

// The routes of the map's other agents, to compare the debugged one with.

namespace sightline {

/// Adds a route that begins where the first ends. The first may be empty.
void append(Route& route, const Route& onward);

/// Whether the route stops short of the goal by more than it takes to keep clear of a wall. The editor snaps a goal
/// that the agent cannot stand at, and that may take it out of a room that the agent cannot enter.
bool stopsShort(const World& world, const Query& query, const Route& route);

struct AgentRoute {
    std::string agent;
    double radius = 0;
    Status status = Status::Pending;
    Route route;
    bool stopsShort = false;
};

/// The same trip for each of the map's agents. Their searches are kept, so that they repair as cheaply as the main one.
class PerAgentSearches {
public:
    /// The world must be the same each time.
    std::vector<AgentRoute> routes(const World& world, const MapFile& map, const Query& trip);

private:
    std::map<std::string, Search> searches_;
};

} // namespace sightline
