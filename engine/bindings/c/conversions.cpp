#include "bindings/c/conversions.hpp"

#include "bindings/c/handles.hpp"
#include "surface/surface_builder.hpp"

#include <algorithm>

namespace sightline::c_api {
namespace {

static_assert(static_cast<int>(NoRouteCause::Kind::Unknown) == SIGHTLINE_CAUSE_UNKNOWN &&
              static_cast<int>(Replanner::Incremental) == SIGHTLINE_INCREMENTAL);

Area toArea(const sightline_area& area) {
    Area result{{}, area.y, area.reach};
    for (const sightline_vec2 corner : given(area.outline, area.cornerCount, "outline")) {
        result.outline.push_back({corner.x, corner.z});
    }
    if (area.low != -infinity || area.high != infinity) {
        // One end may be left open, but the engine takes only numbers that are in range.
        result.yRange = {area.low == -infinity ? -maxCoordinate : area.low,
                         area.high == infinity ? maxCoordinate : area.high};
    }
    return result;
}

} // namespace

const sightline_vec3* toC(std::span<const Vec3> points, std::vector<sightline_vec3>& storage) {
    storage.resize(points.size());
    std::ranges::transform(points, storage.begin(), [](Vec3 point) { return toC(point); });
    return storage.empty() ? nullptr : storage.data();
}

sightline_named_values toC(const NamedValues& values, std::vector<sightline_named_value>& storage) {
    storage.clear();
    for (const auto& [name, value] : values) {
        storage.push_back({name.c_str(), value});
    }
    return {storage.data(), storage.size()};
}

const char* const* toC(std::span<const std::string> texts, std::vector<const char*>& storage) {
    storage.resize(texts.size());
    std::ranges::transform(texts, storage.begin(), [](const std::string& text) { return text.c_str(); });
    return storage.data();
}

NamedValues toNamedValues(sightline_named_values values, const char* name) {
    NamedValues result;
    for (const sightline_named_value& item : given(values.items, values.count, name)) {
        result[given(item.name, name)] = item.value;
    }
    return result;
}

std::vector<std::string> toTexts(const char* const* texts, std::size_t count, const char* name) {
    std::vector<std::string> result;
    for (const char* text : given(texts, count, name)) {
        result.emplace_back(given(text, name));
    }
    return result;
}

Obstacle toObstacle(const sightline_area* area) {
    const sightline_area& obstacle = definition(area, "obstacle");
    return {given(obstacle.id, "id"), toArea(obstacle), obstacle.enabled, obstacle.isHole};
}

Zone toZone(const sightline_area* area) {
    const sightline_area& zone = definition(area, "zone");
    return {given(zone.id, "id"), given(zone.region, "region"), toArea(zone)};
}

SubGraph toSubGraph(const sightline_area* area) {
    const sightline_area& subGraph = definition(area, "subGraph");
    return {given(subGraph.id, "id"), toArea(subGraph)};
}

Link toLink(const sightline_link* link) {
    const sightline_link& own = definition(link, "link");
    return {given(own.id, "id"),
            toVec3(own.from),
            toVec3(own.to),
            toNamedValues(own.costs, "costs"),
            toNamedValues(own.requirements, "requirements"),
            own.maxRadius == infinity ? std::nullopt : std::optional(own.maxRadius),
            own.oneWay,
            own.enabled};
}

Query toQuery(const sightline_query* query) {
    const sightline_query& own = definition(query, "query");
    if (own.replanner < 0 || own.replanner > SIGHTLINE_INCREMENTAL) {
        throw Refusal(SIGHTLINE_INVALID_INPUT, "there is no replanner " + std::to_string(own.replanner));
    }
    return {toVec3(own.from),
            toVec3(own.to),
            own.agent != nullptr ? own.agent->profile : AgentProfile{},
            own.snap,
            static_cast<Replanner>(own.replanner),
            own.refine};
}

void KeptCauses::get(std::size_t index, sightline_cause* cause) {
    if (index >= all.size()) {
        throw Refusal(SIGHTLINE_NOT_FOUND, "only " + std::to_string(all.size()) + " causes have been found");
    }
    const NoRouteCause& own = all[index];
    fill(cause, "cause",
         {0, static_cast<int32_t>(own.kind), own.place.has_value(), toC(own.place.value_or(Vec3{})), toC(own.ids, ids),
          own.ids.size(), own.radiusLimit.value_or(-1), own.way});
}

} // namespace sightline::c_api
