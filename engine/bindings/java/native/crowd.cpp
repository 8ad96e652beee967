#include "packet.hpp"

using namespace sightline::java;

namespace {

sightline_motion motionFrom(Reader& read) {
    const auto whole = [&] { return static_cast<int32_t>(read.number()); };
    return {sizeof(sightline_motion), read.number(), read.number(), read.number(), whole(), whole(), read.flag()};
}

/// Calls a function of the C API that is about one agent.
template <class Function, class... Arguments>
void order(JNIEnv* env, jclass native, Function function, jlong crowd, jint id, Arguments... arguments) {
    call(env, native, [&](sightline_error* error) {
        return function(as<sightline_crowd>(crowd), static_cast<sightline_agent_id>(id), arguments..., error);
    });
}

/// The same for `ask(write, crowd, id, error)`, with a reply.
template <class Ask>
jbyteArray replyAbout(JNIEnv* env, jclass native, jlong crowd, jint id, const Ask& ask) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        ask(write, as<sightline_crowd>(crowd), static_cast<sightline_agent_id>(id), error);
    });
}

} // namespace

jlong Java_sightline_Native_createCrowd(JNIEnv* env, jclass native, jlong world) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        return sightline_crowd_create(as<sightline_world>(world), error);
    }));
}

jint Java_sightline_Native_addAgent(JNIEnv* env, jclass native, jlong crowd, jbyteArray queryAndMotion) {
    return static_cast<jint>(call(env, native, [&](sightline_error* error) {
        Reader read(env, queryAndMotion);
        const sightline_query query = read.query(error);
        const sightline_motion motion = motionFrom(read);
        return isFine(error) ? sightline_crowd_add(as<sightline_crowd>(crowd), &query, &motion, error) : 0;
    }));
}

void Java_sightline_Native_removeAgent(JNIEnv* env, jclass native, jlong crowd, jint id) {
    order(env, native, sightline_crowd_remove, crowd, id);
}

void Java_sightline_Native_send(JNIEnv* env, jclass native, jlong crowd, jint id, jdouble x, jdouble y, jdouble z) {
    order(env, native, sightline_crowd_send, crowd, id, sightline_vec3{x, y, z});
}

void Java_sightline_Native_stop(JNIEnv* env, jclass native, jlong crowd, jint id) {
    order(env, native, sightline_crowd_stop, crowd, id);
}

void Java_sightline_Native_resume(JNIEnv* env, jclass native, jlong crowd, jint id) {
    order(env, native, sightline_crowd_resume, crowd, id);
}

void Java_sightline_Native_warp(JNIEnv* env, jclass native, jlong crowd, jint id, jdouble x, jdouble y, jdouble z) {
    order(env, native, sightline_crowd_warp, crowd, id, sightline_vec3{x, y, z});
}

void Java_sightline_Native_drive(JNIEnv* env, jclass native, jlong crowd, jint id, jdouble x, jdouble y, jdouble z,
                                 jdouble velocityX, jdouble velocityZ) {
    order(env, native, sightline_crowd_drive, crowd, id, sightline_vec3{x, y, z}, sightline_vec2{velocityX, velocityZ});
}

void Java_sightline_Native_finishLink(JNIEnv* env, jclass native, jlong crowd, jint id) {
    order(env, native, sightline_crowd_finish_link, crowd, id);
}

void Java_sightline_Native_setMotion(JNIEnv* env, jclass native, jlong crowd, jint id, jbyteArray motion) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, motion);
        const sightline_motion own = motionFrom(read);
        return sightline_crowd_set_motion(as<sightline_crowd>(crowd), static_cast<sightline_agent_id>(id), &own, error);
    });
}

jbyteArray Java_sightline_Native_getMotion(JNIEnv* env, jclass native, jlong crowd, jint id) {
    return replyAbout(env, native, crowd, id,
                      [](Writer& write, sightline_crowd* all, uint32_t one, sightline_error* error) {
                          auto own = blank<sightline_motion>();
                          sightline_crowd_get_motion(all, one, &own, error);
                          write(own.speed, own.acceleration, own.stoppingDistance, own.priority, own.linkCrossing,
                                own.takesPartialRoutes);
                      });
}

jbyteArray Java_sightline_Native_update(JNIEnv* env, jclass native, jlong crowd, jdouble seconds, jlong budgetSteps,
                                        jdouble budgetSeconds) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_crowd_frame>();
        sightline_crowd_update(as<sightline_crowd>(crowd), seconds, static_cast<size_t>(budgetSteps), budgetSeconds,
                               &own, error);
        write(own.work, own.seconds, own.waiting);
    });
}

jbyteArray Java_sightline_Native_agent(JNIEnv* env, jclass native, jlong crowd, jint id) {
    return replyAbout(env, native, crowd, id,
                      [](Writer& write, sightline_crowd* all, uint32_t one, sightline_error* error) {
                          auto own = blank<sightline_crowd_agent>();
                          sightline_crowd_get_agent(all, one, &own, error);
                          write(own.position, own.velocity, own.distanceLeft, own.secondsHeldUp, own.progress,
                                own.isWaiting, own.isOnLink, own.hasLeftLink, own.isRoutePartial);
                      });
}

jbyteArray Java_sightline_Native_positions(JNIEnv* env, jclass native, jlong crowd, jbyteArray ids) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        Reader read(env, ids);
        const auto own = read.indices();
        std::vector<sightline_vec3> positions(own.size());
        sightline_crowd_get_positions(as<sightline_crowd>(crowd), own.data(), own.size(), positions.data(), error);
        write.list(positions.data(), positions.size());
    });
}

jbyteArray Java_sightline_Native_routeLeft(JNIEnv* env, jclass native, jlong crowd, jint id) {
    return replyAbout(env, native, crowd, id,
                      [](Writer& write, sightline_crowd* all, uint32_t one, sightline_error* error) {
                          size_t count = 0;
                          const sightline_vec3* points = sightline_crowd_route_left(all, one, &count, error);
                          write.list(points, count);
                      });
}

jbyteArray Java_sightline_Native_link(JNIEnv* env, jclass native, jlong crowd, jint id) {
    return replyAbout(env, native, crowd, id,
                      [](Writer& write, sightline_crowd* all, uint32_t one, sightline_error* error) {
                          if (auto own = blank<sightline_link_ride>();
                              sightline_crowd_get_link(all, one, &own, error) == SIGHTLINE_YES) {
                              write(own.id, own.from, own.to);
                          }
                      });
}

jbyteArray Java_sightline_Native_agentReason(JNIEnv* env, jclass native, jlong crowd, jint id) {
    return replyAbout(env, native, crowd, id,
                      [](Writer& write, sightline_crowd* all, uint32_t one, sightline_error* error) {
                          write(sightline_crowd_reason(all, one, error));
                      });
}

jbyteArray Java_sightline_Native_agentCauses(JNIEnv* env, jclass native, jlong crowd, jint id) {
    return replyAbout(env, native, crowd, id,
                      [](Writer& write, sightline_crowd* all, uint32_t one, sightline_error* error) {
                          const size_t count = sightline_crowd_find_causes(all, one, error);
                          write(count);
                          auto own = blank<sightline_cause>();
                          for (size_t i = 0; i < count && sightline_crowd_get_cause(all, i, &own, error); ++i) {
                              write(own);
                          }
                      });
}

void Java_sightline_Native_destroyCrowd(JNIEnv*, jclass, jlong crowd) {
    sightline_crowd_destroy(as<sightline_crowd>(crowd));
}
