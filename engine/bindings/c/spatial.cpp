#include "bindings/c/handles.hpp"

#include <algorithm>

using namespace sightline;
using namespace sightline::c_api;

static_assert(static_cast<int>(Contact::Kind::LockedGround) == SIGHTLINE_LOCKED_GROUND);

namespace {

SpatialQuery& queryOf(sightline_spatial* spatial) {
    given(spatial, "spatial")->shared->requireSearchable();
    return spatial->query;
}

bool givePoint(const std::optional<Vec3>& found, sightline_vec3* point) {
    if (found) {
        *point = toC(*found);
    }
    return found.has_value();
}

bool giveContact(sightline_spatial& spatial, std::optional<Contact> found, sightline_contact* contact) {
    definition(contact, "contact");
    if (found) {
        spatial.id = std::move(found->id);
        fill(contact, "contact",
             {0, static_cast<int32_t>(found->kind), toC(found->point), toC(found->normal), found->distance,
              spatial.id.c_str()});
    }
    return found.has_value();
}

} // namespace

sightline_spatial* sightline_spatial_create(sightline_world* world, const sightline_agent* agent,
                                            sightline_error* error) {
    return created<sightline_spatial>(error, [&] {
        given(world, "world")->shared->requireSearchable();
        return sightline_spatial{world->shared,
                                 orThrow(SpatialQuery::create(world->shared->world, given(agent, "agent")->profile))};
    });
}

sightline_answer sightline_spatial_ground_at(sightline_spatial* spatial, sightline_vec3 point, sightline_ground* ground,
                                             sightline_error* error) {
    return answered(error, [&] {
        definition(ground, "ground");
        std::optional<GroundSample> found = queryOf(spatial).groundAt(toVec3(point));
        if (found) {
            spatial->region = std::move(found->region);
            spatial->id = std::move(found->zone);
            fill(ground, "ground", {0, toC(found->point), spatial->region.c_str(), spatial->id.c_str(), found->rate});
        }
        return found.has_value();
    });
}

sightline_answer sightline_spatial_nearest_point(sightline_spatial* spatial, sightline_vec3 point, double within,
                                                 sightline_vec3* nearest, sightline_error* error) {
    return answered(error, [&] {
        return givePoint(queryOf(spatial).nearestPoint(toVec3(point), within), given(nearest, "nearest"));
    });
}

sightline_answer sightline_spatial_nearest_wall(sightline_spatial* spatial, sightline_vec3 point, double within,
                                                sightline_contact* contact, sightline_error* error) {
    return answered(error, [&] {
        std::optional<Contact> found = queryOf(spatial).nearestWall(toVec3(point), within);
        return giveContact(*spatial, std::move(found), contact);
    });
}

sightline_answer sightline_spatial_raycast(sightline_spatial* spatial, sightline_vec3 from, sightline_vec3 to,
                                           sightline_vec3* end, bool* isBlocked, sightline_contact* contact,
                                           sightline_error* error) {
    return answered(error, [&] {
        std::optional<Raycast> found = queryOf(spatial).raycast(toVec3(from), toVec3(to));
        if (found) {
            *given(isBlocked, "isBlocked") = giveContact(*spatial, std::move(found->contact), contact);
            *given(end, "end") = toC(found->end);
        }
        return found.has_value();
    });
}

sightline_answer sightline_spatial_move_along_surface(sightline_spatial* spatial, sightline_vec3 from,
                                                      sightline_vec3 to, sightline_vec3* end, sightline_error* error) {
    return answered(error, [&] {
        return givePoint(queryOf(spatial).moveAlongSurface(toVec3(from), toVec3(to)), given(end, "end"));
    });
}

sightline_answer sightline_spatial_connects(sightline_spatial* spatial, sightline_vec3 from, sightline_vec3 to,
                                            double snap, sightline_error* error) {
    return answered(error, [&] { return queryOf(spatial).connects(toVec3(from), toVec3(to), snap); });
}

sightline_answer sightline_spatial_best_goal(sightline_spatial* spatial, sightline_vec3 from,
                                             const sightline_vec3* goals, size_t goalCount, double snap, size_t* index,
                                             double* cost, sightline_error* error) {
    return answered(error, [&] {
        std::vector<Vec3> points;
        std::ranges::transform(given(goals, goalCount, "goals"), std::back_inserter(points), toVec3);
        const std::optional<BestGoal> found = queryOf(spatial).bestGoal(toVec3(from), points, snap);
        if (found) {
            *given(index, "index") = found->index;
            *given(cost, "cost") = found->cost;
        }
        return found.has_value();
    });
}

sightline_answer sightline_spatial_random_point(sightline_spatial* spatial, sightline_vec3 from, uint64_t seed,
                                                double within, sightline_vec3* point, sightline_error* error) {
    return answered(error, [&] {
        return givePoint(queryOf(spatial).randomPoint(toVec3(from), seed, within), given(point, "point"));
    });
}

bool sightline_spatial_get_graph(sightline_spatial* spatial, sightline_graph* graph, sightline_error* error) {
    return succeeds(error, [&] {
        const GraphDrawing drawing = queryOf(spatial).graph();
        spatial->edges.clear();
        for (const auto& edge : drawing.edges) {
            std::ranges::copy(edge, std::back_inserter(spatial->edges));
        }
        fill(
            graph, "graph",
            {0, toC(drawing.nodes, spatial->nodes), drawing.nodes.size(), spatial->edges.data(), drawing.edges.size()});
    });
}

void sightline_spatial_destroy(sightline_spatial* spatial) {
    delete spatial;
}
