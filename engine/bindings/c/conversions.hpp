#pragma once

#include "bindings/c/boundary.hpp"

#include <sightline/search.hpp>

#include <vector>

// Between the structs of the C API and those of the C++ one. What is read from C is checked, and may throw.
namespace sightline::c_api {

inline Vec3 toVec3(sightline_vec3 point) {
    return {point.x, point.y, point.z};
}
inline sightline_vec3 toC(Vec3 point) {
    return {point.x, point.y, point.z};
}
inline sightline_vec2 toC(Vec2 point) {
    return {point.x, point.z};
}

/// These three fill `storage`, and the result points into that and into what it was made from.
const sightline_vec3* toC(std::span<const Vec3> points, std::vector<sightline_vec3>& storage);
sightline_named_values toC(const NamedValues& values, std::vector<sightline_named_value>& storage);
const char* const* toC(std::span<const std::string> texts, std::vector<const char*>& storage);

NamedValues toNamedValues(sightline_named_values values, const char* name);
std::vector<std::string> toTexts(const char* const* texts, std::size_t count, const char* name);
Obstacle toObstacle(const sightline_area* area);
Zone toZone(const sightline_area* area);
SubGraph toSubGraph(const sightline_area* area);
Link toLink(const sightline_link* link);
Query toQuery(const sightline_query* query);

/// The causes of a failure, kept for the caller to read one by one.
struct KeptCauses {
    std::vector<NoRouteCause> all;
    std::vector<const char*> ids;

    void get(std::size_t index, sightline_cause* cause);
};

} // namespace sightline::c_api
