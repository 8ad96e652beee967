"""Questions about the ground."""

import math
from collections.abc import Iterable
from ctypes import byref, c_bool, c_double, c_size_t
from dataclasses import dataclass
from enum import Enum

from . import _structs as raw
from ._map import Profile, agent_of
from ._native import Handle, c
from ._vectors import Point, Vec2, Vec3
from ._world import World


class ContactKind(Enum):
    WALL = 0
    OBSTACLE = 1
    LOCKED_GROUND = 2


@dataclass(frozen=True)
class Contact:
    """`id` is that of the obstacle, the hole or the locked zone, or else empty."""

    kind: ContactKind
    point: Vec3
    normal: Vec2
    distance: float
    id: str


@dataclass(frozen=True)
class Raycast:
    end: Vec3
    contact: Contact | None


@dataclass(frozen=True)
class Ground:
    """`rate` is what a unit of length costs the agent. It is infinite where that may not go."""

    point: Vec3
    region: str
    zone: str
    rate: float


@dataclass(frozen=True)
class BestGoal:
    index: int
    cost: float


@dataclass(frozen=True)
class Graph:
    nodes: list[Vec3]
    edges: list[tuple[int, int]]


def _contact_of(own: raw.Contact) -> Contact:
    return Contact(ContactKind(own.kind), own.point.value(), own.normal.value(), own.distance, own.id.decode())


class SpatialQuery(Handle):
    """Answers for one kind of agent. A query that has a `start` gives None if the agent cannot stand there."""

    def __init__(self, world: World, profile: Profile) -> None:
        with agent_of(profile) as agent:
            super().__init__(c.spatial_create(world._handle, agent._handle), c.spatial_destroy)

    def ground_at(self, point: Point) -> Ground | None:
        own = raw.Ground()
        if not c.spatial_ground_at(self._handle, raw.vec3(point), byref(own)):
            return None
        return Ground(own.point.value(), own.region.decode(), own.zone.decode(), own.rate)

    def nearest_point(self, point: Point, within: float) -> Vec3 | None:
        own = raw.Vec3()
        return own.value() if c.spatial_nearest_point(self._handle, raw.vec3(point), within, byref(own)) else None

    def nearest_wall(self, point: Point, within: float) -> Contact | None:
        own = raw.Contact()
        return _contact_of(own) if c.spatial_nearest_wall(self._handle, raw.vec3(point), within, byref(own)) else None

    def raycast(self, start: Point, to: Point) -> Raycast | None:
        """Moves the agent's disc in a straight line over its own floor, until it meets something."""
        end, is_blocked, contact = raw.Vec3(), c_bool(), raw.Contact()
        if not c.spatial_raycast(self._handle, raw.vec3(start), raw.vec3(to), byref(end), byref(is_blocked),
                                 byref(contact)):
            return None
        return Raycast(end.value(), _contact_of(contact) if is_blocked else None)

    def move_along_surface(self, start: Point, to: Point) -> Vec3 | None:
        """The same, but it slides along what it meets."""
        end = raw.Vec3()
        is_found = c.spatial_move_along_surface(self._handle, raw.vec3(start), raw.vec3(to), byref(end))
        return end.value() if is_found else None

    def connects(self, start: Point, goal: Point, snap: float = 0) -> bool:
        return bool(c.spatial_connects(self._handle, raw.vec3(start), raw.vec3(goal), snap))

    def best_goal(self, start: Point, goals: Iterable[Point], snap: float = 0) -> BestGoal | None:
        index, cost = c_size_t(), c_double()
        is_found = c.spatial_best_goal(self._handle, raw.vec3(start), *raw.counted(raw.Vec3, map(raw.vec3, goals)),
                                       snap, byref(index), byref(cost))
        return BestGoal(index.value, cost.value) if is_found else None

    def random_point(self, start: Point, seed: int, within: float = math.inf) -> Vec3 | None:
        """A place that the agent can get to. The same seed gives the same place."""
        own = raw.Vec3()
        return own.value() if c.spatial_random_point(self._handle, raw.vec3(start), seed, within, byref(own)) else None

    def graph(self) -> Graph:
        """The part of the visibility graph that the agent can use."""
        own = raw.Graph()
        c.spatial_get_graph(self._handle, byref(own))
        ends = own.edges[:2 * own.edge_count]
        return Graph(raw.points_at(own.nodes, own.node_count), list(zip(ends[::2], ends[1::2])))
