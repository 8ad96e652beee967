"""Finding and repairing a route."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_size_t
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from . import _structs as raw
from ._map import Profile, agent_of
from ._native import Handle, budget, c, listed
from ._vectors import Point, Vec3
from ._world import World


class Status(Enum):
    PENDING = 0
    FOUND = 1
    NO_PATH = 2
    START_BLOCKED = 3
    GOAL_BLOCKED = 4


class Replanner(Enum):
    SCRATCH_ALL = 0
    SCRATCH_LAZY = 1
    INCREMENTAL_ALL = 2
    INCREMENTAL = 3


class CauseKind(Enum):
    NONE = 0
    OFF_SURFACE = 1
    IN_OBSTACLE = 2
    CRAMPED = 3
    FORBIDDEN_GROUND = 4
    NARROW_GAP = 5
    NARROW_LINK = 6
    MISSING_ACCESS = 7
    ONE_WAY_LINK = 8
    UNUSABLE_LINK = 9
    SEALED_BY_OBSTACLE = 10
    SEPARATE_FLOORS = 11
    BARRIER = 12
    UNKNOWN = 13


class EventKind(Enum):
    SETTLED = 0
    RETRACTED = 1
    PRICED = 2
    RULED_OUT = 3
    RHS_CHANGED = 4
    START_CHANGED = 5


@dataclass(frozen=True)
class Query:
    """An end where the agent cannot stand moves by up to `snap` to where it can."""

    start: Point
    goal: Point
    agent: Profile = field(default_factory=Profile)
    snap: float = 0
    replanner: Replanner = Replanner.INCREMENTAL
    refine: bool = True


@dataclass(frozen=True)
class Route:
    """`links` gives, by the index of a point, the id of the link that leads from it to the next."""

    points: list[Vec3]
    links: dict[int, str]
    length: float
    cost: float
    graph_cost: float
    cost_by_component: dict[str, float]


@dataclass(frozen=True)
class Cause:
    """One thing that keeps a trip from having a route. Mending all those of one `way` opens it."""

    kind: CauseKind
    place: Vec3 | None
    ids: list[str]
    radius_limit: float | None
    way: int


@dataclass(frozen=True)
class Effort:
    expanded: int
    start_edges_priced: int


@dataclass(frozen=True)
class Event:
    """Nodes have the numbers that the editor shows. The goal's is 2**32 - 2, and 2**32 - 1 is no node."""

    kind: EventKind
    node: int
    via: int
    before: float
    after: float


@contextmanager
def raw_query(query: Query) -> Iterator[Any]:
    with agent_of(query.agent) as agent:
        yield byref(raw.Query(raw.vec3(query.start), raw.vec3(query.goal), agent._handle, query.snap,
                              query.replanner.value, query.refine))


def read_cause(get: Callable[..., object], handle: int, index: int) -> Cause:
    own = raw.Cause()
    get(handle, index, byref(own))
    return Cause(CauseKind(own.kind), own.place.value() if own.has_place else None,
                 [name.decode() for name in own.ids[:own.id_count]],
                 None if own.radius_limit == -1 else own.radius_limit, own.way)


class Search(Handle):
    """One agent's search for one goal. It repairs itself when an end moves or the world is edited."""

    def __init__(self, world: World, query: Query) -> None:
        """Does no searching yet."""
        with raw_query(query) as own:
            super().__init__(c.search_create(world._handle, own), c.search_destroy)

    def __copy__(self) -> "Search":
        result = Search.__new__(Search)
        Handle.__init__(result, c.search_copy(self._handle), c.search_destroy)
        return result

    def restart(self, query: Query) -> None:
        with raw_query(query) as own:
            c.search_restart(self._handle, own)

    def move_start(self, position: Point) -> None:
        c.search_move_start(self._handle, raw.vec3(position))

    def set_name(self, name: str) -> None:
        """What a live link and a recording call it."""
        c.search_set_name(self._handle, raw.text(name))

    def move_goal(self, position: Point) -> None:
        c.search_move_goal(self._handle, raw.vec3(position))

    def advance(self, steps: int | None = None) -> Status:
        """Catches up with the world's edits, and then takes at most this many steps."""
        return Status(c.search_advance(self._handle, budget(steps)))

    def advance_partial(self, steps: int | None = None) -> bool:
        """After a failure, works towards the reachable place nearest to the goal. Once true, `route` leads there."""
        return bool(c.search_advance_partial(self._handle, budget(steps)))

    def route(self) -> Route:
        """As of the last advance. It has no points if that found none."""
        own = raw.Route()
        c.search_get_route(self._handle, byref(own))
        return Route(raw.points_at(own.points, own.point_count),
                     {link.point: link.id.decode() for link in own.links[:own.link_count]},
                     own.length, own.cost, own.graph_cost, own.cost_by_component.value())

    def reason(self) -> str:
        """Why the last advance failed. It can take as long as many searches, and so can `causes`."""
        return str(c.search_reason(self._handle).decode())

    def causes(self) -> list[Cause]:
        count = c.search_find_causes(self._handle)
        return [read_cause(c.search_get_cause, self._handle, index) for index in range(count)]

    def warnings(self) -> list[str]:
        return list(listed(lambda index: c.search_warning(self._handle, index)))

    def effort(self) -> Effort:
        own = raw.Effort()
        c.search_get_effort(self._handle, byref(own))
        return Effort(own.expanded, own.start_edges_priced)

    def keep_events(self, keeps: bool = True) -> None:
        c.search_keep_events(self._handle, keeps)

    def events(self) -> list[Event]:
        """Those of the last advance, if they are being kept."""
        count = c_size_t()
        first = c.search_events(self._handle, byref(count))
        return [Event(EventKind(own.kind), own.node, own.via, own.before, own.after) for own in first[:count.value]]
