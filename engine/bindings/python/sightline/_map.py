"""What a world is built from."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, c_uint32
from dataclasses import astuple, dataclass, field

from . import _structs as raw
from ._native import Handle, c, listed
from ._vectors import Point


@dataclass(frozen=True)
class Profile:
    """A kind of agent. A weight that is left out is 1. A limit of its body that is left out is that of the bake."""

    radius: float = 0
    weights: Mapping[str, float] = field(default_factory=dict)
    access: Mapping[str, float] = field(default_factory=dict)
    height: float | None = None
    max_climb: float | None = None
    max_slope: float | None = None


@dataclass(frozen=True)
class Region:
    costs: Mapping[str, float]
    requirements: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Area:
    """An outline of (x, z) corners, on the floor that comes within `reach` of `y`."""

    outline: Sequence[Point]
    y: float = 0
    reach: float = 1
    y_range: tuple[float, float] = (-math.inf, math.inf)


@dataclass(frozen=True)
class Obstacle:
    """A door is one that is switched off to open it. A hole takes the floor away."""

    id: str
    area: Area
    enabled: bool = True
    is_hole: bool = False


@dataclass(frozen=True)
class Zone:
    id: str
    region: str
    area: Area


@dataclass(frozen=True)
class SubGraph:
    id: str
    area: Area


@dataclass(frozen=True)
class Link:
    """A lift, ladder, jump or teleporter. It costs `costs` once."""

    id: str
    start: Point
    end: Point
    costs: Mapping[str, float] = field(default_factory=dict)
    requirements: Mapping[str, float] = field(default_factory=dict)
    max_radius: float = math.inf
    one_way: bool = False
    enabled: bool = True


@dataclass(frozen=True)
class Settings:
    """As in a map file. A spacing of 0 is the default."""

    max_slope: float = 89
    weld_distance: float = 0.001
    eroded_by: float = 0
    border_spacing: float = 0
    interior_spacing: float = 0
    textbook: bool = False
    full: bool = False


def raw_area(item: Obstacle | Zone | SubGraph) -> raw.Area:
    area = item.area
    result = raw.Area(raw.text(item.id), *raw.counted(raw.Vec2, map(raw.vec2, area.outline)), area.y, area.reach,
                      *area.y_range)
    if isinstance(item, Obstacle):
        result.enabled, result.is_hole = item.enabled, item.is_hole
    elif isinstance(item, Zone):
        result.region = raw.text(item.region)
    return result


def raw_link(link: Link) -> raw.Link:
    return raw.Link(raw.text(link.id), raw.vec3(link.start), raw.vec3(link.end), raw.named(link.costs),
                    raw.named(link.requirements), link.max_radius, link.one_way, link.enabled)


def agent_of(profile: Profile) -> Handle:
    limits = (-1 if limit is None else limit for limit in (profile.height, profile.max_climb, profile.max_slope))
    own = raw.Profile(profile.radius, raw.named(profile.weights), raw.named(profile.access), *limits)
    return Handle(c.agent_from_profile(byref(own)), c.agent_destroy)


class Map(Handle):
    """A mesh and what lies on it."""

    def __init__(self, vertices: Iterable[Point], faces: Iterable[Sequence[int]],
                 regions: Sequence[str | None] | None = None) -> None:
        """Each face lists its vertices' indices. `regions` names each face's region, with None for open ground."""
        polygons = list(faces)
        if regions is None:
            regions = [None] * len(polygons)
        if len(regions) != len(polygons):
            raise ValueError(f"there are {len(polygons)} faces, but {len(regions)} regions")
        indices = {name: index for index, name in enumerate(sorted({name for name in regions if name}))}
        corners, _ = raw.counted(c_uint32, (corner for face in polygons for corner in face))
        sizes, _ = raw.counted(c_uint32, map(len, polygons))
        numbers, _ = raw.counted(c_uint32, (indices[name] if name else raw.OPEN_GROUND for name in regions))
        mesh = raw.Mesh(*raw.counted(raw.Vec3, map(raw.vec3, vertices)), corners, len(polygons), sizes, numbers, None,
                        *raw.texts(indices))
        super().__init__(c.map_from_mesh(byref(mesh)), c.map_destroy)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Map":
        """Reads any map that the editor opens, and bakes it if it says so."""
        result = cls.__new__(cls)
        Handle.__init__(result, c.map_read(raw.text(os.fspath(path))), c.map_destroy)
        return result

    def warnings(self) -> list[str]:
        """What was odd about the file, such as a misspelt key."""
        return list(listed(lambda index: c.map_warning(self._handle, index)))

    def agents(self) -> dict[str, Profile]:
        return {name: self._profile_of(name) for name in listed(lambda index: c.map_agent_name(self._handle, index))}

    @property
    def settings(self) -> Settings:
        own = raw.Settings()
        c.map_get_settings(self._handle, byref(own))
        return Settings(own.max_slope, own.weld_distance, own.eroded_by, own.border_spacing, own.interior_spacing,
                        own.textbook, own.full)

    @settings.setter
    def settings(self, settings: Settings) -> None:
        c.map_set_settings(self._handle, byref(raw.Settings(*astuple(settings))))

    def set_components(self, names: Iterable[str]) -> None:
        """Open ground costs 1 in the first. By default there is only "distance"."""
        c.map_set_components(self._handle, *raw.texts(names))

    def define_region(self, name: str, region: Region) -> None:
        """Costs and requirements that it has already, and that are not named here, stay. New components are added."""
        for component, cost in region.costs.items():
            c.map_set_cost(self._handle, raw.text(name), raw.text(component), cost)
        for access, level in region.requirements.items():
            c.map_set_requirement(self._handle, raw.text(name), raw.text(access), level)

    def add(self, *items: Obstacle | Zone | Link | SubGraph) -> None:
        """They are checked when a world is built."""
        for item in items:
            if isinstance(item, Link):
                c.map_add_link(self._handle, byref(raw_link(item)))
            elif isinstance(item, Obstacle):
                c.map_add_obstacle(self._handle, byref(raw_area(item)))
            elif isinstance(item, Zone):
                c.map_add_zone(self._handle, byref(raw_area(item)))
            else:
                c.map_add_sub_graph(self._handle, byref(raw_area(item)))

    def add_body(self, profile: Profile) -> None:
        """Makes the worlds that are built from the map serve this agent's body too."""
        with agent_of(profile) as agent:
            c.map_add_body(self._handle, agent._handle)

    def _profile_of(self, name: str) -> Profile:
        own = raw.Profile()
        with Handle(c.agent_from_map(self._handle, raw.text(name)), c.agent_destroy) as agent:
            c.agent_get_profile(agent._handle, byref(own))
            limits = (None if limit == -1 else limit for limit in (own.height, own.max_climb, own.max_slope))
            return Profile(own.radius, own.weights.value(), own.access.value(), *limits)
