/* Calls every function of version 1.0.0's C API. Usage: game MAP RECORDING, where MAP is saved/keep.sightline.json. */
#include <sightline/sightline.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The library must write no further than the error that the release declared. */
static struct {
    sightline_error error;
    char after[8];
} report = {{""}, "intact"};

static sightline_error* const error = &report.error;

static void expectAt(int line, bool holds) {
    if (!holds) {
        fprintf(stderr, "game.c:%d: failed; the last error is \"%s\"\n", line, error->message);
        exit(EXIT_FAILURE);
    }
}
#define EXPECT(claim) expectAt(__LINE__, claim)

static sightline_status finish(sightline_search* search) {
    return sightline_search_advance(search, SIGHTLINE_TO_THE_END, error);
}

static bool costs(sightline_search* search, double cost) {
    return finish(search) == SIGHTLINE_FOUND && fabs(sightline_search_cost(search) - cost) < 1e-6;
}

/* Two squares of 10. The east one is a bog that takes boots. */
static sightline_world* buildField(void) {
    const sightline_vec3 vertices[] = {{0, 0, 0}, {10, 0, 0}, {20, 0, 0}, {0, 0, 10}, {10, 0, 10}, {20, 0, 10}};
    const uint32_t corners[] = {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4};
    sightline_map* map = sightline_map_create(vertices, 6, corners, 4, error);
    EXPECT(sightline_map_set_cost(map, "bog", "mud", 2, error));
    EXPECT(sightline_map_set_requirement(map, "bog", "boots", 1, error));
    EXPECT(sightline_map_set_region(map, 2, 2, "bog", error));
    EXPECT(sightline_map_warning(map, 0) == NULL);
    sightline_world* world = sightline_world_build(map, error);
    EXPECT(world != NULL);
    sightline_map_destroy(map);
    return world;
}

static void editAndRepair(sightline_world* world, sightline_search* search) {
    const sightline_vec2 band[] = {{4, -1}, {6, -1}, {6, 11}, {4, 11}};
    EXPECT(sightline_world_set_zone(world, "spill", "bog", band, 4, 0, error) && costs(search, 7 + 11 * 6));
    EXPECT(sightline_world_remove_zone(world, "spill", error) && costs(search, 63));
    EXPECT(sightline_world_set_obstacle(world, "door", band, 4, 0, error) && finish(search) == SIGHTLINE_NO_PATH);
    EXPECT(strlen(sightline_search_reason(search, error)) > 0);

    EXPECT(
        sightline_world_set_link(world, "jump", (sightline_vec3){3, 0, 5}, (sightline_vec3){7, 0, 5}, 10, true, error));
    EXPECT(costs(search, 69));
    size_t count = 0;
    const sightline_vec3* points = sightline_search_points(search, &count);
    EXPECT(count >= 4 && points[0].x == 1 && points[count - 1].x == 19 && points[count - 1].z == 5);
    size_t jump = 0;
    while (jump < count && sightline_search_link_at(search, jump) == NULL) {
        ++jump;
    }
    EXPECT(jump < count && points[jump].x == 3 && strcmp(sightline_search_link_at(search, jump), "jump") == 0);

    EXPECT(sightline_world_enable_link(world, "jump", false, error) && finish(search) == SIGHTLINE_NO_PATH);
    EXPECT(sightline_world_remove_link(world, "jump", error));
    EXPECT(sightline_world_enable_obstacle(world, "door", false, error) && costs(search, 63));
    EXPECT(sightline_world_remove_obstacle(world, "door", error));
    EXPECT(sightline_search_move_start(search, (sightline_vec3){-5, 0, 5}, error));
    EXPECT(finish(search) == SIGHTLINE_START_BLOCKED);
    EXPECT(sightline_search_move_start(search, (sightline_vec3){2, 0, 5}, error) && costs(search, 62));
}

static void playOnAField(void) {
    const sightline_vec3 from = {1, 0, 5};
    const sightline_vec3 to = {19, 0, 5};
    sightline_world* world = buildField();
    sightline_agent* agent = sightline_agent_create(0, error);
    sightline_search* search = sightline_search_begin(world, agent, from, to, 0, error);
    EXPECT(finish(search) == SIGHTLINE_GOAL_BLOCKED);
    sightline_search_destroy(search);

    EXPECT(sightline_agent_set_access(agent, "boots", 1, error) && sightline_agent_set_weight(agent, "mud", 3, error));
    search = sightline_search_begin(world, agent, from, to, 0, error);
    sightline_agent_destroy(agent);
    EXPECT(sightline_search_advance(search, 0, error) == SIGHTLINE_PENDING);
    EXPECT(costs(search, 9 + 9 * 6));
    editAndRepair(world, search);

    char longName[2000] = "";
    memset(longName, 'a', sizeof longName - 1);
    EXPECT(!sightline_world_remove_obstacle(world, longName, error) && strlen(error->message) > 0);
    EXPECT(strcmp(report.after, "intact") == 0);
    EXPECT(sightline_search_advance(NULL, 1, NULL) == SIGHTLINE_ERROR);
    sightline_world_destroy(world);
    EXPECT(costs(search, 62));
    sightline_search_destroy(search);
}

static void recordOnAMapFile(const char* path, const char* recording) {
    sightline_map* map = sightline_map_read(path, error);
    EXPECT(map != NULL && sightline_map_warning(map, 0) != NULL);
    sightline_agent* guard = sightline_agent_from_map(map, "guard", error);
    sightline_world* world = sightline_world_build(map, error);
    EXPECT(sightline_world_start_recording(world, error));
    sightline_search* search =
        sightline_search_begin(world, guard, (sightline_vec3){18, 0, 10}, (sightline_vec3){18, 0, 18}, 1, error);
    EXPECT(costs(search, 8));
    remove(recording);
    EXPECT(sightline_world_save_recording(world, recording, error) && remove(recording) == 0);
    sightline_map_destroy(map);
    sightline_agent_destroy(guard);
    sightline_world_destroy(world);
    sightline_search_destroy(search);
}

int main(int count, char** arguments) {
    EXPECT(count == 3 && strchr(sightline_version(), '.') != NULL);
    playOnAField();
    recordOnAMapFile(arguments[1], arguments[2]);
    return EXIT_SUCCESS;
}
