#include "packet.hpp"

using namespace sightline::java;

namespace {

/// Calls `ask(point, error)`, and replies with the point if there is one.
template <class Ask>
jbyteArray replyWithPoint(JNIEnv* env, jclass native, const Ask& ask) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        if (sightline_vec3 point{}; ask(&point, error) == SIGHTLINE_YES) {
            write(point);
        }
    });
}

} // namespace

jlong Java_sightline_Native_createSpatial(JNIEnv* env, jclass native, jlong world, jbyteArray profile) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        Reader read(env, profile);
        const sightline_agent* agent = read.agent(error);
        return isFine(error) ? sightline_spatial_create(as<sightline_world>(world), agent, error) : nullptr;
    }));
}

jbyteArray Java_sightline_Native_groundAt(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y, jdouble z) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_ground>();
        if (sightline_spatial_ground_at(as<sightline_spatial>(spatial), {x, y, z}, &own, error) == SIGHTLINE_YES) {
            write(own.point, own.region, own.zone, own.rate);
        }
    });
}

jbyteArray Java_sightline_Native_nearestPoint(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y,
                                              jdouble z, jdouble within) {
    return replyWithPoint(env, native, [&](sightline_vec3* point, sightline_error* error) {
        return sightline_spatial_nearest_point(as<sightline_spatial>(spatial), {x, y, z}, within, point, error);
    });
}

jbyteArray Java_sightline_Native_nearestWall(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y, jdouble z,
                                             jdouble within) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_contact>();
        if (sightline_spatial_nearest_wall(as<sightline_spatial>(spatial), {x, y, z}, within, &own, error) ==
            SIGHTLINE_YES) {
            write(own);
        }
    });
}

jbyteArray Java_sightline_Native_raycast(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y, jdouble z,
                                         jdouble toX, jdouble toZ) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto contact = blank<sightline_contact>();
        sightline_vec3 end{};
        bool isBlocked = false;
        if (sightline_spatial_raycast(as<sightline_spatial>(spatial), {x, y, z}, {toX, y, toZ}, &end, &isBlocked,
                                      &contact, error) == SIGHTLINE_YES) {
            write(end, isBlocked, contact);
        }
    });
}

jbyteArray Java_sightline_Native_moveAlongSurface(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y,
                                                  jdouble z, jdouble toX, jdouble toZ) {
    return replyWithPoint(env, native, [&](sightline_vec3* point, sightline_error* error) {
        return sightline_spatial_move_along_surface(as<sightline_spatial>(spatial), {x, y, z}, {toX, y, toZ}, point,
                                                    error);
    });
}

jint Java_sightline_Native_connects(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y, jdouble z,
                                    jdouble toX, jdouble toY, jdouble toZ, jdouble snap) {
    return call(env, native, [&](sightline_error* error) {
        return sightline_spatial_connects(as<sightline_spatial>(spatial), {x, y, z}, {toX, toY, toZ}, snap, error);
    });
}

jbyteArray Java_sightline_Native_bestGoal(JNIEnv* env, jclass native, jlong spatial, jbyteArray fromAndGoals,
                                          jdouble snap) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        Reader read(env, fromAndGoals);
        const sightline_vec3 from = read.point();
        const auto goals = read.points();
        size_t index = 0;
        double cost = 0;
        if (sightline_spatial_best_goal(as<sightline_spatial>(spatial), from, goals.data(), goals.size(), snap, &index,
                                        &cost, error) == SIGHTLINE_YES) {
            write(index, cost);
        }
    });
}

jbyteArray Java_sightline_Native_randomPoint(JNIEnv* env, jclass native, jlong spatial, jdouble x, jdouble y, jdouble z,
                                             jlong seed, jdouble within) {
    return replyWithPoint(env, native, [&](sightline_vec3* point, sightline_error* error) {
        return sightline_spatial_random_point(as<sightline_spatial>(spatial), {x, y, z}, static_cast<uint64_t>(seed),
                                              within, point, error);
    });
}

jbyteArray Java_sightline_Native_graph(JNIEnv* env, jclass native, jlong spatial) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_graph>();
        sightline_spatial_get_graph(as<sightline_spatial>(spatial), &own, error);
        write.list(own.nodes, own.nodeCount);
        write.list(own.edges, 2 * own.edgeCount);
    });
}

void Java_sightline_Native_destroySpatial(JNIEnv*, jclass, jlong spatial) {
    sightline_spatial_destroy(as<sightline_spatial>(spatial));
}
