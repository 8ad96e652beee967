#include "packet.hpp"

#include <algorithm>

using namespace sightline::java;

jlong Java_sightline_Native_buildWorld(JNIEnv* env, jclass native, jlong map, jint threads) {
    return handleOf(call(env, native, [&](sightline_error* error) {
        return sightline_world_build_on(as<sightline_map>(map), static_cast<uint32_t>(threads), error);
    }));
}

void Java_sightline_Native_edit(JNIEnv* env, jclass native, jlong world, jbyteArray edits) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, edits);
        std::vector<const sightline_area*> obstacles(read.count());
        std::ranges::generate(obstacles, [&] { return read.area(); });
        std::vector<const sightline_area*> zones(read.count());
        std::ranges::generate(zones, [&] { return read.area(); });
        std::vector<const sightline_link*> links(read.count());
        std::ranges::generate(links, [&] { return read.link(); });
        const std::array removed{read.texts(), read.texts(), read.texts()};
        const sightline_edits own{sizeof(sightline_edits),
                                  obstacles.data(),
                                  obstacles.size(),
                                  zones.data(),
                                  zones.size(),
                                  links.data(),
                                  links.size(),
                                  removed[0].data(),
                                  removed[0].size(),
                                  removed[1].data(),
                                  removed[1].size(),
                                  removed[2].data(),
                                  removed[2].size()};
        return sightline_world_edit(as<sightline_world>(world), &own, error);
    });
}

void Java_sightline_Native_reshapeObstacle(JNIEnv* env, jclass native, jlong world, jbyteArray obstacle) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, obstacle);
        const sightline_area* own = read.area();
        return sightline_world_set_obstacle(as<sightline_world>(world), own->id, own->outline, own->cornerCount, own->y,
                                            error);
    });
}

void Java_sightline_Native_enable(JNIEnv* env, jclass native, jlong world, jint list, jbyteArray id, jboolean enabled) {
    call(env, native, [&](sightline_error* error) {
        const auto enable = list == SIGHTLINE_LINKS ? sightline_world_enable_link : sightline_world_enable_obstacle;
        return enable(as<sightline_world>(world), Reader(env, id).text(), enabled == JNI_TRUE, error);
    });
}

void Java_sightline_Native_setRegionCosts(JNIEnv* env, jclass native, jlong world, jbyteArray regionAndCosts) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, regionAndCosts);
        const char* region = read.text();
        const sightline_named_values costs = read.values();
        return sightline_world_set_region_costs(as<sightline_world>(world), region, costs.items, costs.count, error);
    });
}

void Java_sightline_Native_prepare(JNIEnv* env, jclass native, jlong world, jbyteArray profile, jint threads) {
    call(env, native, [&](sightline_error* error) {
        Reader read(env, profile);
        const sightline_agent* agent = read.agent(error);
        return isFine(error) &&
               sightline_world_prepare_on(as<sightline_world>(world), agent, static_cast<uint32_t>(threads), error);
    });
}

void Java_sightline_Native_startRecording(JNIEnv* env, jclass native, jlong world) {
    call(env, native,
         [&](sightline_error* error) { return sightline_world_start_recording(as<sightline_world>(world), error); });
}

void Java_sightline_Native_saveRecording(JNIEnv* env, jclass native, jlong world, jbyteArray path) {
    call(env, native, [&](sightline_error* error) {
        return sightline_world_save_recording(as<sightline_world>(world), Reader(env, path).text(), error);
    });
}

jbyteArray Java_sightline_Native_summary(JNIEnv* env, jclass native, jlong world) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_summary>();
        sightline_world_summary(as<sightline_world>(world), &own, error);
        write(own.faces, own.area, own.islands, own.nodes, own.edges, own.isGraphBounded);
    });
}

jbyteArray Java_sightline_Native_floorHeights(JNIEnv* env, jclass native, jlong world, jdouble x, jdouble z) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        std::vector<double> heights(sightline_world_floor_heights(as<sightline_world>(world), x, z, nullptr, 0, error));
        sightline_world_floor_heights(as<sightline_world>(world), x, z, heights.data(), heights.size(), error);
        write.list(heights.data(), heights.size());
    });
}

jbyteArray Java_sightline_Native_surface(JNIEnv* env, jclass native, jlong world) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        auto own = blank<sightline_mesh>();
        sightline_world_get_surface(as<sightline_world>(world), &own, error);
        write.list(own.vertices, own.vertexCount);
        write.list(own.corners, 3 * own.faceCount);
        write.list(own.regionNames, own.regionCount);
        write.list(own.regions, own.faceCount);
    });
}

jbyteArray Java_sightline_Native_names(JNIEnv* env, jclass native, jlong world, jint list) {
    return reply(env, native, [&](Writer& write, sightline_error*) {
        writeTexts(write, [&](size_t index) { return sightline_world_name(as<sightline_world>(world), list, index); });
    });
}

jbyteArray Java_sightline_Native_item(JNIEnv* env, jclass native, jlong world, jint list, jbyteArray id) {
    return reply(env, native, [&](Writer& write, sightline_error* error) {
        Reader read(env, id);
        if (list == SIGHTLINE_REGIONS) {
            auto own = blank<sightline_region>();
            sightline_world_get_region(as<sightline_world>(world), read.text(), &own, error);
            write(own.costs, own.requirements);
        } else if (list == SIGHTLINE_LINKS) {
            auto own = blank<sightline_link>();
            sightline_world_get_link(as<sightline_world>(world), read.text(), &own, error);
            write(own.id, own.from, own.to, own.costs, own.requirements, own.maxRadius, own.oneWay, own.enabled);
        } else {
            auto own = blank<sightline_area>();
            sightline_world_get_area(as<sightline_world>(world), list, read.text(), &own, error);
            write(own.id);
            write.list(own.outline, own.cornerCount);
            write(own.y, own.reach, own.low, own.high, own.region, own.enabled, own.isHole);
        }
    });
}

void Java_sightline_Native_destroyWorld(JNIEnv*, jclass, jlong world) {
    sightline_world_destroy(as<sightline_world>(world));
}
