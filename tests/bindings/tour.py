"""Calls all of the Python module, and prints what tour.txt has. Its arguments are the outpost and a folder."""

import copy
import dataclasses
import enum
import sys
from pathlib import Path

from sightline import (Area, Crowd, Link, LinkCrossing, LiveLink, Map, Motion, Obstacle, Profile, Query, Region,
                       Replanner, Search, SightlineError, SpatialQuery, SubGraph, World, Zone)

DOOR = "door \U0001F6AA"


def words(value):
    if value is None or isinstance(value, (bool, str)):
        return str(value).lower() or "-"
    if isinstance(value, enum.Enum):
        return words(value.value)
    if isinstance(value, dict):
        return words(sorted(value.items()))
    if isinstance(value, (list, tuple)):
        return " ".join(map(words, value)) or "-"
    return f"{round(value, 2) + 0.0:g}"


def say(label, *values):
    print(f"{label}: {words(values)}")


def refusal(label, call):
    try:
        call()
    except SightlineError as error:
        say(label, error.code, DOOR in str(error))


def box(x0, z0, x1, z1):
    return Area([(x0, z0), (x1, z0), (x1, z1), (x0, z1)])


def build():
    source = Map([(0, 0, 0), (10, 0, 0), (20, 0, 0), (0, 0, 10), (10, 0, 10), (20, 0, 10)],
                 [(0, 1, 4), (0, 4, 3), (1, 2, 5), (1, 5, 4)], [None, None, "bog", "bog"])
    source.set_components(["length"])
    source.define_region("bog", Region({"length": 1, "mud": 2}))
    source.define_region("vault", Region({"length": 1}, {"key": 1}))
    source.settings = dataclasses.replace(source.settings, border_spacing=2.5, full=True)
    say("settings", dataclasses.astuple(source.settings))
    source.add(Obstacle(DOOR, dataclasses.replace(box(4, -1, 5, 11), reach=2, y_range=(-3, 4))),
               Zone("safe", "vault", box(6, 8, 8, 10)), SubGraph("all", box(-1, -1, 21, 11)),
               Link("tunnel", (2, 0, 1), (18, 0, 1), {"length": 3}, {"key": 1}, 0.75, True))
    source.add_body(Profile(max_slope=30))
    return World(source, 1)


def read_back(world):
    summary, surface = world.summary(), world.surface()
    say("summary", summary.faces, summary.area, summary.islands, summary.nodes > 0, summary.is_graph_bounded)
    say("surface", len(surface.vertices), len(surface.triangles), surface.regions.count("bog"))
    say("floors", world.floor_heights(1, 1), world.floor_heights(-1, 1))
    say("regions", world.components(), world.regions()["bog"].costs, world.regions()["vault"].requirements)
    door, zone, link = world.obstacles()[0], world.zones()[0], world.links()[0]
    say("obstacle", door.id == DOOR, door.area.outline[2], door.area.reach, door.area.y_range, door.enabled,
        door.is_hole)
    say("zone", zone.id, zone.region, world.sub_graphs()[0].id)
    say("link", dataclasses.astuple(link))


def search_on(world, folder):
    world.start_recording()
    search = Search(world, Query((1, 0, 5), (19, 3, 5), Profile(0.5, {"mud": 0.5})))
    say("shut", search.advance(), DOOR in search.reason(), len(search.warnings()))
    cause = search.causes()[0]
    say("cause", cause.kind, cause.place is not None, cause.ids, cause.radius_limit, cause.way)
    say("partial", search.advance_partial(0), search.advance_partial(), search.route().points[-1])
    world.switch_obstacle(DOOR, False)
    say("open", search.advance(), search.route().length, search.route().cost, search.route().cost_by_component)
    world.set_region_costs("bog", {"length": 3})
    search.move_start((2, 0, 5))
    search.move_goal((18, 0, 5))
    search.keep_events()
    say("moved", search.advance(), search.route().cost, search.effort().expanded > 0)
    event = search.events()[-1]
    say("event", event.kind, event.node == 2**32 - 1, event.after)
    world.save_recording(folder / "tour.jsonl")
    twin = copy.copy(search)
    search.restart(Query((2, 0, 5), (18, 0, 5), Profile(0.5, access={"key": 1}), 0, Replanner.SCRATCH_LAZY, False))
    say("keyed", search.advance(0), search.advance(), search.route().links, search.route().graph_cost,
        twin.route().cost)


def ask(world):
    world.edit(Obstacle("pit", box(12, 4, 14, 6), is_hole=True), Zone("puddle", "bog", box(0, 8, 2, 10)),
               Link("spare", (1, 0, 1), (1, 0, 2), {"length": 9}))
    world.prepare(Profile(0.5))
    spatial = SpatialQuery(world, Profile(0.5))
    ground = spatial.ground_at((1, 2, 9))
    say("ground", ground.point, ground.region, ground.zone, ground.rate, spatial.ground_at((13, 0, 5)))
    say("nearest", spatial.nearest_point((-1, 0, 5), 2), spatial.nearest_point((-5, 0, 5), 2))
    say("wall", dataclasses.astuple(spatial.nearest_wall((1, 0, 5), 3)))
    hit = spatial.raycast((2, 0, 5), (18, 0, 5))
    say("raycast", hit.end, dataclasses.astuple(hit.contact), spatial.raycast((2, 0, 5), (3, 0, 5)).contact)
    say("slide", spatial.move_along_surface((1, 0, 5), (0, 0, 6)), spatial.move_along_surface((-1, 0, 5), (0, 0, 6)))
    say("connects", spatial.connects((1, 0, 5), (19, 0, 5)), spatial.connects((1, 0, 5), (7, 0, 9)))
    say("best", dataclasses.astuple(spatial.best_goal((9, 0, 2), [(12, 0, 2), (4, 0, 2)])))
    say("random", spatial.random_point((2, 0, 5), 7, 1))
    graph = spatial.graph()
    say("graph", max(map(max, graph.edges)) + 1 == len(graph.nodes))
    world.edit(remove_obstacles=["pit"], remove_zones=["puddle"], remove_links=["spare"])


def walk(world):
    crowd = Crowd(world)
    query = Query((2, 0, 5), (18, 0, 5), Profile(0.5, access={"key": 1}))
    scout = crowd.add(query, Motion(2, link_crossing=LinkCrossing.ANIMATED))
    player = crowd.add(Query((9, 0, 5), (7, 0, 9), Profile(0.5)))
    say("frame", crowd.update(0, budget_steps=0).waiting, crowd.update(1, budget_seconds=10).work > 0)
    say("walking", dataclasses.astuple(crowd.agent(scout)), crowd.route_left(scout)[-1], crowd.link(scout))
    say("failed", crowd.agent(player).progress, "key" in crowd.reason(player), crowd.causes(player)[0].kind)
    crowd.update(1.5)
    say("riding", crowd.agent(scout).is_on_link, dataclasses.astuple(crowd.link(scout)))
    crowd.finish_link(scout)
    crowd.update(0.1)
    say("across", crowd.agent(scout).has_left_link, crowd.agent(scout).position)
    crowd.stop(scout)
    crowd.warp(scout, (15, 0, 5))
    crowd.drive(player, (9, 0, 2), (1, -1))
    say("orders", crowd.agent(scout).progress, crowd.agent(player).velocity, crowd.positions([scout, player]))
    crowd.set_motion(scout, Motion(3, 40, 0.5, -2, True, LinkCrossing.INSTANT))
    say("motion", dataclasses.astuple(crowd.motion(scout)))
    crowd.resume(scout)
    crowd.send(scout, (16, 0, 5))
    crowd.update(1)
    say("arrived", crowd.agent(scout).progress)
    crowd.remove(player)
    refusal("no such agent", lambda: crowd.agent(player))
    refusal("not on a link", lambda: crowd.finish_link(scout))
    crowd.set_label(scout, "scout", 0xFF8800)
    refusal("no agent to label", lambda: crowd.set_label(player, "player"))
    Search(world, Query((1, 0, 1), (2, 0, 2))).set_name("probe")
    with LiveLink(world, 0, "sesame") as link:
        say("live", link.port() > 0, link.is_attached(), link.apply_edits())
        refusal("second link", lambda: LiveLink(world, 0))


def main():
    outpost, folder = map(Path, sys.argv[1:])
    source = Map.read(outpost)
    tank = source.agents()["tank"]
    say("file", source.warnings(), list(source.agents()), tank.radius, tank.weights, tank.height)
    refusal("no such file", lambda: Map.read(folder / "missing.obj"))
    with build() as world:
        read_back(world)
        search_on(world, folder)
        ask(world)
        walk(world)
        world.switch_link("tunnel", False)
        refusal("no such link", lambda: world.switch_link(DOOR, True))
        refusal("negative radius", lambda: SpatialQuery(world, Profile(-1)))
        spatial = SpatialQuery(world, Profile())
    say("outlives its world", spatial.connects((1, 0, 1), (2, 0, 2)))


main()
