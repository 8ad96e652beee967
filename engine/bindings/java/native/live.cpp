#include "packet.hpp"

using namespace sightline::java;

void Java_sightline_Native_setName(JNIEnv* env, jclass native, jlong search, jbyteArray name) {
    call(env, native, [&](sightline_error* error) {
        return sightline_search_set_name(as<sightline_search>(search), Reader(env, name).text(), error);
    });
}

void Java_sightline_Native_setLabel(JNIEnv* env, jclass native, jlong crowd, jint id, jbyteArray name, jint colour) {
    call(env, native, [&](sightline_error* error) {
        return sightline_crowd_set_label(as<sightline_crowd>(crowd), static_cast<sightline_agent_id>(id),
                                         Reader(env, name).text(), colour, error);
    });
}

jlong Java_sightline_Native_openLive(JNIEnv* env, jclass native, jlong world, jint port, jbyteArray tokenAndAddress) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        Reader read(env, tokenAndAddress);
        const sightline_live_options options{sizeof(sightline_live_options), read.text(), read.text(),
                                             static_cast<uint16_t>(port)};
        return sightline_live_open(as<sightline_world>(world), &options, error);
    }));
}

jint Java_sightline_Native_applyLiveEdits(JNIEnv* env, jclass native, jlong live) {
    return static_cast<jint>(call(env, native, [&](sightline_error* error) {
        return sightline_live_apply_edits(as<sightline_live>(live), error);
    }));
}

jint Java_sightline_Native_livePort(JNIEnv*, jclass, jlong live) {
    return sightline_live_port(as<sightline_live>(live));
}

jboolean Java_sightline_Native_isLiveAttached(JNIEnv*, jclass, jlong live) {
    return static_cast<jboolean>(sightline_live_is_attached(as<sightline_live>(live)));
}

void Java_sightline_Native_destroyLive(JNIEnv*, jclass, jlong live) {
    sightline_live_destroy(as<sightline_live>(live));
}
