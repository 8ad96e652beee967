#include "bindings/c/handles.hpp"
#include "surface/footing.hpp"

using namespace sightline;
using namespace sightline::c_api;

namespace {

bool setLimit(sightline_agent* agent, std::optional<double> Body::*limit, double value, sightline_error* error) {
    return succeeds(error, [&] {
        Body body = given(agent, "agent")->profile.body;
        body.*limit = value;
        orThrow(validate(body));
        agent->profile.body = body;
    });
}

} // namespace

sightline_agent* sightline_agent_create(double radius, sightline_error* error) {
    return created<sightline_agent>(error, [&] { return sightline_agent{{radius, {}, {}}}; });
}

sightline_agent* sightline_agent_from_profile(const sightline_profile* profile, sightline_error* error) {
    return created<sightline_agent>(error, [&] {
        const sightline_profile& own = definition(profile, "profile");
        const auto limit = [](double value) { return value == -1 ? std::nullopt : std::optional(value); };
        const Body body{limit(own.height), limit(own.maxClimb), limit(own.maxSlope)};
        orThrow(validate(body));
        return sightline_agent{
            {own.radius, toNamedValues(own.weights, "weights"), toNamedValues(own.access, "access"), body}};
    });
}

bool sightline_agent_get_profile(sightline_agent* agent, sightline_profile* profile, sightline_error* error) {
    return succeeds(error, [&] {
        const AgentProfile& own = given(agent, "agent")->profile;
        fill(profile, "profile",
             {0, own.radius, toC(own.weights, agent->weights), toC(own.access, agent->access),
              own.body.height.value_or(-1), own.body.maxClimb.value_or(-1), own.body.maxSlope.value_or(-1)});
    });
}

sightline_agent* sightline_agent_from_map(const sightline_map* map, const char* name, sightline_error* error) {
    return created<sightline_agent>(error, [&] {
        const auto& agents = given(map, "map")->data.agents;
        const auto found = agents.find(given(name, "name"));
        if (found == agents.end()) {
            throw Refusal(SIGHTLINE_NOT_FOUND, std::string("the map has no agent \"") + name + '"');
        }
        return sightline_agent{found->second};
    });
}

bool sightline_agent_set_weight(sightline_agent* agent, const char* component, double weight, sightline_error* error) {
    return succeeds(error, [&] { given(agent, "agent")->profile.weights[given(component, "component")] = weight; });
}

bool sightline_agent_set_access(sightline_agent* agent, const char* access, double level, sightline_error* error) {
    return succeeds(error, [&] { given(agent, "agent")->profile.access[given(access, "access")] = level; });
}

bool sightline_agent_set_height(sightline_agent* agent, double height, sightline_error* error) {
    return setLimit(agent, &Body::height, height, error);
}

bool sightline_agent_set_max_climb(sightline_agent* agent, double climb, sightline_error* error) {
    return setLimit(agent, &Body::maxClimb, climb, error);
}

bool sightline_agent_set_max_slope(sightline_agent* agent, double degrees, sightline_error* error) {
    return setLimit(agent, &Body::maxSlope, degrees, error);
}

bool sightline_map_add_body(sightline_map* map, const sightline_agent* agent, sightline_error* error) {
    return succeeds(error, [&] {
        const Body& body = given(agent, "agent")->profile.body;
        MapData& data = given(map, "map")->data;
        if (data.mesh.isWelded) {
            throw Refusal(SIGHTLINE_WRONG_STATE,
                          "the map has been baked already; list the agent in the map's file instead");
        }
        // The first body is the one that agents have by default, and that stays without limits.
        data.contents.bodies.resize(std::max<std::size_t>(data.contents.bodies.size(), 1));
        data.contents.bodies.push_back(body);
    });
}

void sightline_agent_destroy(sightline_agent* agent) {
    delete agent;
}
