#include "packet.hpp"

using namespace sightline::java;

jlong Java_sightline_Native_createSearch(JNIEnv* env, jclass native, jlong world, jbyteArray query) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        Reader read(env, query);
        const sightline_query own = read.query(error);
        return isFine(error) ? sightline_search_create(as<sightline_world>(world), &own, error) : nullptr;
    }));
}

jlong Java_sightline_Native_copySearch(JNIEnv* env, jclass native, jlong search) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        return sightline_search_copy(as<sightline_search>(search), error);
    }));
}

void Java_sightline_Native_restart(JNIEnv* env, jclass native, jlong search, jbyteArray query) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, query);
        const sightline_query own = read.query(error);
        return isFine(error) && sightline_search_restart(as<sightline_search>(search), &own, error);
    });
}

void Java_sightline_Native_moveStart(JNIEnv* env, jclass native, jlong search, jdouble x, jdouble y, jdouble z) {
    call(env, native, [&](sightline_error* error) {
        return sightline_search_move_start(as<sightline_search>(search), {x, y, z}, error);
    });
}

void Java_sightline_Native_moveGoal(JNIEnv* env, jclass native, jlong search, jdouble x, jdouble y, jdouble z) {
    call(env, native, [&](sightline_error* error) {
        return sightline_search_move_goal(as<sightline_search>(search), {x, y, z}, error);
    });
}

jint Java_sightline_Native_advance(JNIEnv* env, jclass native, jlong search, jlong steps) {
    return call(env, native, [&](sightline_error* error) {
        return sightline_search_advance(as<sightline_search>(search), static_cast<size_t>(steps), error);
    });
}

jint Java_sightline_Native_advancePartial(JNIEnv* env, jclass native, jlong search, jlong steps) {
    return call(env, native, [&](sightline_error* error) {
        return sightline_search_advance_partial(as<sightline_search>(search), static_cast<size_t>(steps), error);
    });
}

jbyteArray Java_sightline_Native_route(JNIEnv* env, jclass native, jlong search) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_route>();
        sightline_search_get_route(as<sightline_search>(search), &own, error);
        write.list(own.points, own.pointCount);
        write.list(own.links, own.linkCount);
        write(own.length, own.cost, own.graphCost, own.costByComponent);
    });
}

jdouble Java_sightline_Native_cost(JNIEnv*, jclass, jlong search) {
    return sightline_search_cost(as<sightline_search>(search));
}

jbyteArray Java_sightline_Native_linkAt(JNIEnv* env, jclass native, jlong search, jint point) {
    return reply(env, native, [&](Writer& write, sightline_error*) {
        if (const char* id = sightline_search_link_at(as<sightline_search>(search), static_cast<size_t>(point))) {
            write(id);
        }
    });
}

jbyteArray Java_sightline_Native_reason(JNIEnv* env, jclass native, jlong search) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        write(sightline_search_reason(as<sightline_search>(search), error));
    });
}

jbyteArray Java_sightline_Native_causes(JNIEnv* env, jclass native, jlong search) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        const size_t count = sightline_search_find_causes(as<sightline_search>(search), error);
        write(count);
        auto own = blank<sightline_cause>();
        for (size_t i = 0; i < count && sightline_search_get_cause(as<sightline_search>(search), i, &own, error); ++i) {
            write(own);
        }
    });
}

jbyteArray Java_sightline_Native_searchWarnings(JNIEnv* env, jclass native, jlong search) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        writeTexts(write,
                   [&](size_t index) { return sightline_search_warning(as<sightline_search>(search), index, error); });
    });
}

jbyteArray Java_sightline_Native_effort(JNIEnv* env, jclass native, jlong search) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_effort>();
        sightline_search_get_effort(as<sightline_search>(search), &own, error);
        write(own.expanded, own.startEdgesPriced);
    });
}

void Java_sightline_Native_keepEvents(JNIEnv*, jclass, jlong search, jboolean keeps) {
    sightline_search_keep_events(as<sightline_search>(search), keeps == JNI_TRUE, nullptr);
}

jbyteArray Java_sightline_Native_events(JNIEnv* env, jclass native, jlong search) {
    return reply(env, native, [&](Writer& write, sightline_error*) {
        size_t count = 0;
        const sightline_event* events = sightline_search_events(as<sightline_search>(search), &count);
        write.list(events, count);
    });
}

void Java_sightline_Native_destroySearch(JNIEnv*, jclass, jlong search) {
    sightline_search_destroy(as<sightline_search>(search));
}
