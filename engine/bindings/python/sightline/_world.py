"""A map and its visibility graph."""

import os
from collections.abc import Iterable, Mapping
from ctypes import POINTER, byref, c_double, pointer
from dataclasses import dataclass
from enum import IntEnum

from . import _structs as raw
from ._map import Area, Link, Map, Obstacle, Profile, Region, SubGraph, Zone, agent_of, raw_area, raw_link
from ._native import Handle, c, listed
from ._vectors import Vec3


@dataclass(frozen=True)
class Summary:
    faces: int
    area: float
    islands: int
    nodes: int
    edges: int
    is_graph_bounded: bool


@dataclass(frozen=True)
class Surface:
    """Triangles for drawing, each with its region or None."""

    vertices: list[Vec3]
    triangles: list[tuple[int, int, int]]
    regions: list[str | None]


class _List(IntEnum):
    OBSTACLES = 0
    ZONES = 1
    LINKS = 2
    SUB_GRAPHS = 3
    REGIONS = 4
    COMPONENTS = 5


def _area_of(own: raw.Area) -> Area:
    return Area([corner.value() for corner in own.outline[:own.corner_count]], own.y, own.reach, (own.low, own.high))


class World(Handle):
    """It serves agents of every size and kind. What is made from it keeps it alive."""

    def __init__(self, source: Map, threads: int = 0) -> None:
        """0 threads means every core."""
        super().__init__(c.world_build_on(source._handle, max(threads, 0)), c.world_destroy)

    def edit(self, *items: Obstacle | Zone | Link, remove_obstacles: Iterable[str] = (),
             remove_zones: Iterable[str] = (), remove_links: Iterable[str] = ()) -> None:
        """Removes by id, and then adds or replaces the items. It makes all the edits or, if one would fail, none."""
        if not all(isinstance(item, (Obstacle, Zone, Link)) for item in items):
            raise TypeError("only an Obstacle, a Zone or a Link can be put in a world")
        edits = raw.Edits(
            *raw.counted(POINTER(raw.Area), (pointer(raw_area(item)) for item in items if isinstance(item, Obstacle))),
            *raw.counted(POINTER(raw.Area), (pointer(raw_area(item)) for item in items if isinstance(item, Zone))),
            *raw.counted(POINTER(raw.Link), (pointer(raw_link(item)) for item in items if isinstance(item, Link))),
            *raw.texts(remove_obstacles), *raw.texts(remove_zones), *raw.texts(remove_links))
        c.world_edit(self._handle, byref(edits))

    def switch_obstacle(self, id: str, enabled: bool) -> None:
        c.world_enable_obstacle(self._handle, raw.text(id), enabled)

    def switch_link(self, id: str, enabled: bool) -> None:
        c.world_enable_link(self._handle, raw.text(id), enabled)

    def set_region_costs(self, region: str, costs: Mapping[str, float]) -> None:
        """Every search starts again, and agents are no longer prepared."""
        values = raw.named(costs)
        c.world_set_region_costs(self._handle, raw.text(region), values.items, values.count)

    def prepare(self, profile: Profile, threads: int = 0) -> None:
        """Works out now what makes this agent's searches fast."""
        with agent_of(profile) as agent:
            c.world_prepare_on(self._handle, agent._handle, max(threads, 0))

    def start_recording(self) -> None:
        c.world_start_recording(self._handle)

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes NAME.jsonl, which the editor opens, and ends the recording."""
        c.world_save_recording(self._handle, raw.text(os.fspath(path)))

    def summary(self) -> Summary:
        own = raw.Summary()
        c.world_summary(self._handle, byref(own))
        return Summary(own.faces, own.area, own.islands, own.nodes, own.edges, own.is_graph_bounded)

    def floor_heights(self, x: float, z: float) -> list[float]:
        """Lowest first."""
        heights = (c_double * c.world_floor_heights(self._handle, x, z, None, 0))()
        c.world_floor_heights(self._handle, x, z, heights, len(heights))
        return list(heights)

    def surface(self) -> Surface:
        own = raw.Mesh()
        c.world_get_surface(self._handle, byref(own))
        corners = own.corners[:3 * own.face_count]
        names = {index: own.region_names[index].decode() for index in range(own.region_count)}
        return Surface(raw.points_at(own.vertices, own.vertex_count),
                       list(zip(corners[::3], corners[1::3], corners[2::3])),
                       [names.get(index) for index in own.regions[:own.face_count]])

    def components(self) -> list[str]:
        return self._names(_List.COMPONENTS)

    def regions(self) -> dict[str, Region]:
        return {name: self._region(name) for name in self._names(_List.REGIONS)}

    def obstacles(self) -> list[Obstacle]:
        return [Obstacle(own.id.decode(), _area_of(own), own.enabled, own.is_hole)
                for own in self._areas(_List.OBSTACLES)]

    def zones(self) -> list[Zone]:
        return [Zone(own.id.decode(), own.region.decode(), _area_of(own)) for own in self._areas(_List.ZONES)]

    def sub_graphs(self) -> list[SubGraph]:
        return [SubGraph(own.id.decode(), _area_of(own)) for own in self._areas(_List.SUB_GRAPHS)]

    def links(self) -> list[Link]:
        return [self._link(name) for name in self._names(_List.LINKS)]

    def _names(self, kind: _List) -> list[str]:
        return list(listed(lambda index: c.world_name(self._handle, kind, index)))

    def _areas(self, kind: _List) -> Iterable[raw.Area]:
        """Each is valid only until the next is taken."""
        for name in self._names(kind):
            own = raw.Area()
            c.world_get_area(self._handle, kind, raw.text(name), byref(own))
            yield own

    def _region(self, name: str) -> Region:
        own = raw.Region()
        c.world_get_region(self._handle, raw.text(name), byref(own))
        return Region(own.costs.value(), own.requirements.value())

    def _link(self, name: str) -> Link:
        own = raw.Link()
        c.world_get_link(self._handle, raw.text(name), byref(own))
        return Link(name, own.start.value(), own.end.value(), own.costs.value(), own.requirements.value(),
                    own.max_radius, own.one_way, own.enabled)
