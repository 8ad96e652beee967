#include "packet.hpp"

using namespace sightline::java;

jlong Java_sightline_Native_createMap(JNIEnv* env, jclass native, jbyteArray surface) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        Reader read(env, surface);
        const auto vertices = read.points();
        const auto corners = read.indices();
        const auto regions = read.indices();
        const auto names = read.texts();
        const sightline_mesh mesh{
            sizeof(sightline_mesh), vertices.data(), vertices.size(), corners.data(), regions.size(), nullptr,
            regions.data(),         nullptr,         names.data(),    names.size(),   false};
        return sightline_map_from_mesh(&mesh, error);
    }));
}

jlong Java_sightline_Native_readMap(JNIEnv* env, jclass native, jbyteArray path) {
    return handleOf(
        call(env, native, [&](sightline_error* error) { return sightline_map_read(Reader(env, path).text(), error); }));
}

jbyteArray Java_sightline_Native_mapWarnings(JNIEnv* env, jclass native, jlong map) {
    return reply(env, native, [&](Writer& write, sightline_error*) {
        writeTexts(write, [&](size_t index) { return sightline_map_warning(as<sightline_map>(map), index); });
    });
}

jbyteArray Java_sightline_Native_mapAgentNames(JNIEnv* env, jclass native, jlong map) {
    return reply(env, native, [&](Writer& write, sightline_error*) {
        writeTexts(write, [&](size_t index) { return sightline_map_agent_name(as<sightline_map>(map), index); });
    });
}

jbyteArray Java_sightline_Native_mapAgent(JNIEnv* env, jclass native, jlong map, jbyteArray name) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        const std::unique_ptr<sightline_agent, void (*)(sightline_agent*)> agent(
            sightline_agent_from_map(as<sightline_map>(map), Reader(env, name).text(), error), sightline_agent_destroy);
        if (auto own = blank<sightline_profile>(); agent && sightline_agent_get_profile(agent.get(), &own, error)) {
            write(own.radius, own.weights, own.access, own.height, own.maxClimb, own.maxSlope);
        }
    });
}

jbyteArray Java_sightline_Native_getSettings(JNIEnv* env, jclass native, jlong map) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_settings>();
        sightline_map_get_settings(as<sightline_map>(map), &own, error);
        write(own.maxSlope, own.weldDistance, own.erodedBy, own.borderSpacing, own.interiorSpacing, own.textbook,
              own.full);
    });
}

void Java_sightline_Native_setSettings(JNIEnv* env, jclass native, jlong map, jbyteArray settings) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, settings);
        const sightline_settings own{sizeof(sightline_settings),
                                     read.number(),
                                     read.number(),
                                     read.number(),
                                     read.number(),
                                     read.number(),
                                     read.flag(),
                                     read.flag()};
        return sightline_map_set_settings(as<sightline_map>(map), &own, error);
    });
}

void Java_sightline_Native_setComponents(JNIEnv* env, jclass native, jlong map, jbyteArray names) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, names);
        const auto own = read.texts();
        return sightline_map_set_components(as<sightline_map>(map), own.data(), own.size(), error);
    });
}

void Java_sightline_Native_setRegionValue(JNIEnv* env, jclass native, jlong map, jbyteArray names, jdouble value,
                                          jboolean isCost) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, names);
        const char* region = read.text();
        const auto set = isCost == JNI_TRUE ? sightline_map_set_cost : sightline_map_set_requirement;
        return set(as<sightline_map>(map), region, read.text(), value, error);
    });
}

void Java_sightline_Native_addToMap(JNIEnv* env, jclass native, jlong map, jint list, jbyteArray item) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, item);
        switch (list) {
        case SIGHTLINE_OBSTACLES:
            return sightline_map_add_obstacle(as<sightline_map>(map), read.area(), error);
        case SIGHTLINE_ZONES:
            return sightline_map_add_zone(as<sightline_map>(map), read.area(), error);
        case SIGHTLINE_LINKS:
            return sightline_map_add_link(as<sightline_map>(map), read.link(), error);
        default:
            return sightline_map_add_sub_graph(as<sightline_map>(map), read.area(), error);
        }
    });
}

void Java_sightline_Native_addBody(JNIEnv* env, jclass native, jlong map, jbyteArray profile) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, profile);
        const sightline_agent* agent = read.agent(error);
        return isFine(error) && sightline_map_add_body(as<sightline_map>(map), agent, error);
    });
}

void Java_sightline_Native_destroyMap(JNIEnv*, jclass, jlong map) {
    sightline_map_destroy(as<sightline_map>(map));
}
