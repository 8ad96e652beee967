"""The structs of sightline.h, field for field. Text and lists are copied on the way in and on the way out."""

from collections.abc import Iterable, Mapping
from ctypes import (POINTER, Array, Structure, c_bool, c_char_p, c_double, c_int32, c_size_t, c_uint16, c_uint32,
                    c_void_p, sizeof)
from typing import Any

from . import _vectors
from ._vectors import Point

OPEN_GROUND = 0xFFFFFFFF


def _fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Vec2(Structure):
    _fields_ = _fields(x=c_double, z=c_double)

    def value(self) -> _vectors.Vec2:
        return _vectors.Vec2(self.x, self.z)


class Vec3(Structure):
    _fields_ = _fields(x=c_double, y=c_double, z=c_double)

    def value(self) -> _vectors.Vec3:
        return _vectors.Vec3(self.x, self.y, self.z)


class NamedValue(Structure):
    _fields_ = _fields(name=c_char_p, value=c_double)


class NamedValues(Structure):
    _fields_ = _fields(items=POINTER(NamedValue), count=c_size_t)

    def value(self) -> dict[str, float]:
        return {item.name.decode(): item.value for item in self.items[:self.count]}


class LinkUse(Structure):
    _fields_ = _fields(id=c_char_p, point=c_size_t)


class Event(Structure):
    _fields_ = _fields(kind=c_int32, node=c_uint32, via=c_uint32, before=c_double, after=c_double)


class Sized(Structure):
    """A struct that begins with its own size. It is made from the rest of its fields."""

    _fields_ = _fields(size=c_size_t)

    def __init__(self, *values: object) -> None:
        super().__init__(sizeof(self), *values)


class Mesh(Sized):
    _fields_ = _fields(vertices=POINTER(Vec3), vertex_count=c_size_t, corners=POINTER(c_uint32), face_count=c_size_t,
                       corner_counts=POINTER(c_uint32), regions=POINTER(c_uint32), footings=c_void_p,
                       region_names=POINTER(c_char_p), region_count=c_size_t, is_welded=c_bool)


class Settings(Sized):
    _fields_ = _fields(max_slope=c_double, weld_distance=c_double, eroded_by=c_double, border_spacing=c_double,
                       interior_spacing=c_double, textbook=c_bool, full=c_bool)


class Area(Sized):
    _fields_ = _fields(id=c_char_p, outline=POINTER(Vec2), corner_count=c_size_t, y=c_double, reach=c_double,
                       low=c_double, high=c_double, region=c_char_p, enabled=c_bool, is_hole=c_bool)


class Link(Sized):
    _fields_ = _fields(id=c_char_p, start=Vec3, end=Vec3, costs=NamedValues, requirements=NamedValues,
                       max_radius=c_double, one_way=c_bool, enabled=c_bool)


class Edits(Sized):
    _fields_ = _fields(obstacles=POINTER(POINTER(Area)), obstacle_count=c_size_t,
                       zones=POINTER(POINTER(Area)), zone_count=c_size_t,
                       links=POINTER(POINTER(Link)), link_count=c_size_t,
                       removed_obstacles=POINTER(c_char_p), removed_obstacle_count=c_size_t,
                       removed_zones=POINTER(c_char_p), removed_zone_count=c_size_t,
                       removed_links=POINTER(c_char_p), removed_link_count=c_size_t)


class Summary(Sized):
    _fields_ = _fields(faces=c_size_t, area=c_double, islands=c_size_t, nodes=c_size_t, edges=c_size_t,
                       is_graph_bounded=c_bool)


class Region(Sized):
    _fields_ = _fields(costs=NamedValues, requirements=NamedValues)


class Profile(Sized):
    _fields_ = _fields(radius=c_double, weights=NamedValues, access=NamedValues, height=c_double, max_climb=c_double,
                       max_slope=c_double)


class Query(Sized):
    _fields_ = _fields(start=Vec3, goal=Vec3, agent=c_void_p, snap=c_double, replanner=c_int32, refine=c_bool)


class Route(Sized):
    _fields_ = _fields(points=POINTER(Vec3), point_count=c_size_t, links=POINTER(LinkUse), link_count=c_size_t,
                       length=c_double, cost=c_double, graph_cost=c_double, cost_by_component=NamedValues)


class Cause(Sized):
    _fields_ = _fields(kind=c_int32, has_place=c_bool, place=Vec3, ids=POINTER(c_char_p), id_count=c_size_t,
                       radius_limit=c_double, way=c_size_t)


class Effort(Sized):
    _fields_ = _fields(expanded=c_size_t, start_edges_priced=c_size_t)


class Contact(Sized):
    _fields_ = _fields(kind=c_int32, point=Vec3, normal=Vec2, distance=c_double, id=c_char_p)


class Ground(Sized):
    _fields_ = _fields(point=Vec3, region=c_char_p, zone=c_char_p, rate=c_double)


class Graph(Sized):
    _fields_ = _fields(nodes=POINTER(Vec3), node_count=c_size_t, edges=POINTER(c_uint32), edge_count=c_size_t)


class Motion(Sized):
    _fields_ = _fields(speed=c_double, acceleration=c_double, stopping_distance=c_double, priority=c_int32,
                       link_crossing=c_int32, takes_partial_routes=c_bool)


class CrowdAgent(Sized):
    _fields_ = _fields(position=Vec3, velocity=Vec2, distance_left=c_double, seconds_held_up=c_double, progress=c_int32,
                       is_waiting=c_bool, is_on_link=c_bool, has_left_link=c_bool, is_route_partial=c_bool)


class LiveOptions(Sized):
    _fields_ = _fields(token=c_char_p, address=c_char_p, port=c_uint16)


class LinkRide(Sized):
    _fields_ = _fields(id=c_char_p, start=Vec3, end=Vec3)


class CrowdFrame(Sized):
    _fields_ = _fields(work=c_size_t, seconds=c_double, waiting=c_size_t)


def vec2(point: Point) -> Vec2:
    x, z = point
    return Vec2(x, z)


def vec3(point: Point) -> Vec3:
    x, y, z = point
    return Vec3(x, y, z)


def text(string: str) -> bytes:
    if "\0" in string:
        raise ValueError("a name cannot hold a zero character")
    return string.encode()


def counted(kind: Any, items: Iterable[object]) -> tuple["Array[Any]", int]:
    """A C array and its length."""
    listed = list(items)
    return (kind * len(listed))(*listed), len(listed)


def texts(strings: Iterable[str]) -> tuple["Array[Any]", int]:
    if isinstance(strings, str):
        raise TypeError("expected a list of names, but got a single string")
    return counted(c_char_p, map(text, strings))


def named(values: Mapping[str, float]) -> NamedValues:
    return NamedValues(*counted(NamedValue, (NamedValue(text(name), value) for name, value in values.items())))


def points_at(first: Any, count: int) -> list[_vectors.Vec3]:
    return [point.value() for point in first[:count]]
