"""Agents that walk their routes and avoid each other."""

import math
from collections.abc import Iterable
from ctypes import byref, c_size_t, c_uint32
from dataclasses import dataclass
from enum import Enum

from . import _structs as raw
from ._native import Handle, budget, c
from ._search import Cause, Query, raw_query, read_cause
from ._vectors import Point, Vec2, Vec3
from ._world import World


class Progress(Enum):
    TRAVELLING = 0
    ARRIVED = 1
    FAILED = 2
    STOPPED = 3
    DRIVEN = 4


class LinkCrossing(Enum):
    STRAIGHT = 0
    INSTANT = 1
    ANIMATED = 2


@dataclass(frozen=True)
class Motion:
    speed: float = 1
    acceleration: float = math.inf
    stopping_distance: float = 0
    priority: int = 0
    takes_partial_routes: bool = False
    link_crossing: LinkCrossing = LinkCrossing.STRAIGHT


@dataclass(frozen=True)
class CrowdAgent:
    position: Vec3
    velocity: Vec2
    progress: Progress
    is_waiting: bool
    is_on_link: bool
    has_left_link: bool
    is_route_partial: bool
    distance_left: float
    seconds_held_up: float


@dataclass(frozen=True)
class CrowdFrame:
    """What one update spent on planning."""

    work: int
    seconds: float
    waiting: int


@dataclass(frozen=True)
class LinkRide:
    id: str
    start: Vec3
    end: Vec3


def _raw_motion(motion: Motion) -> raw.Motion:
    return raw.Motion(motion.speed, motion.acceleration, motion.stopping_distance, motion.priority,
                      motion.link_crossing.value, motion.takes_partial_routes)


class Crowd(Handle):
    """Each agent is named by the id that `add` returns."""

    def __init__(self, world: World) -> None:
        super().__init__(c.crowd_create(world._handle), c.crowd_destroy)

    def add(self, query: Query, motion: Motion | float = 1) -> int:
        """A number stands for a Motion with that speed."""
        if not isinstance(motion, Motion):
            motion = Motion(speed=motion)
        with raw_query(query) as own:
            return int(c.crowd_add(self._handle, own, byref(_raw_motion(motion))))

    def remove(self, id: int) -> None:
        c.crowd_remove(self._handle, id)

    def send(self, id: int, goal: Point) -> None:
        """It may be called in every frame."""
        c.crowd_send(self._handle, id, raw.vec3(goal))

    def set_label(self, id: int, name: str, colour: int | None = None) -> None:
        """How a live link or a recording shows the agent. The colour is 0xRRGGBB."""
        c.crowd_set_label(self._handle, id, raw.text(name), -1 if colour is None else colour)

    def motion(self, id: int) -> Motion:
        own = raw.Motion()
        c.crowd_get_motion(self._handle, id, byref(own))
        return Motion(own.speed, own.acceleration, own.stopping_distance, own.priority, own.takes_partial_routes,
                      LinkCrossing(own.link_crossing))

    def set_motion(self, id: int, motion: Motion) -> None:
        c.crowd_set_motion(self._handle, id, byref(_raw_motion(motion)))

    def stop(self, id: int) -> None:
        c.crowd_stop(self._handle, id)

    def resume(self, id: int) -> None:
        c.crowd_resume(self._handle, id)

    def warp(self, id: int, position: Point) -> None:
        c.crowd_warp(self._handle, id, raw.vec3(position))

    def drive(self, id: int, position: Point, velocity: Point = (0, 0)) -> None:
        """For an agent that the game moves, and that the others avoid."""
        c.crowd_drive(self._handle, id, raw.vec3(position), raw.vec2(velocity))

    def finish_link(self, id: int) -> None:
        c.crowd_finish_link(self._handle, id)

    def update(self, seconds: float, *, budget_steps: int | None = None,
               budget_seconds: float = math.inf) -> CrowdFrame:
        """Plans until either budget runs out, and then moves everyone on by `seconds`."""
        own = raw.CrowdFrame()
        c.crowd_update(self._handle, seconds, budget(budget_steps), budget_seconds, byref(own))
        return CrowdFrame(own.work, own.seconds, own.waiting)

    def agent(self, id: int) -> CrowdAgent:
        own = raw.CrowdAgent()
        c.crowd_get_agent(self._handle, id, byref(own))
        return CrowdAgent(own.position.value(), own.velocity.value(), Progress(own.progress), own.is_waiting,
                          own.is_on_link, own.has_left_link, own.is_route_partial, own.distance_left,
                          own.seconds_held_up)

    def positions(self, ids: Iterable[int]) -> list[Vec3]:
        """Quicker than asking for each."""
        numbers, count = raw.counted(c_uint32, ids)
        found = (raw.Vec3 * count)()
        c.crowd_get_positions(self._handle, numbers, count, found)
        return raw.points_at(found, count)

    def route_left(self, id: int) -> list[Vec3]:
        count = c_size_t()
        first = c.crowd_route_left(self._handle, id, byref(count))
        return raw.points_at(first, count.value)

    def link(self, id: int) -> LinkRide | None:
        """The link that the agent is on, or else the last one that it crossed."""
        own = raw.LinkRide()
        if not c.crowd_get_link(self._handle, id, byref(own)):
            return None
        return LinkRide(own.id.decode(), own.start.value(), own.end.value())

    def reason(self, id: int) -> str:
        return str(c.crowd_reason(self._handle, id).decode())

    def causes(self, id: int) -> list[Cause]:
        count = c.crowd_find_causes(self._handle, id)
        return [read_cause(c.crowd_get_cause, self._handle, index) for index in range(count)]
