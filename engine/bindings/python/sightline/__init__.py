"""Pathfinding on 3D surfaces. Y is up.

The classes mirror the C++ API, whose headers and manual describe them in full. A call that is refused raises
SightlineError. Each object is for one thread at a time, and an edit must not overlap any other use of its world.
"""

from ._crowd import Crowd, CrowdAgent, CrowdFrame, LinkCrossing, LinkRide, Motion, Progress
from ._live import LiveLink
from ._map import Area, Link, Map, Obstacle, Profile, Region, Settings, SubGraph, Zone
from ._native import ErrorCode, SightlineError, version
from ._search import Cause, CauseKind, Effort, Event, EventKind, Query, Replanner, Route, Search, Status
from ._spatial import BestGoal, Contact, ContactKind, Graph, Ground, Raycast, SpatialQuery
from ._vectors import Vec2, Vec3
from ._world import Summary, Surface, World

__all__ = [
    "Area", "BestGoal", "Cause", "CauseKind", "Contact", "ContactKind", "Crowd", "CrowdAgent", "CrowdFrame", "Effort",
    "ErrorCode", "Event", "EventKind", "Graph", "Ground", "Link", "LinkCrossing", "LinkRide", "LiveLink", "Map",
    "Motion", "Obstacle", "Profile", "Progress", "Query", "Raycast", "Region", "Replanner", "Route", "Search",
    "Settings", "SightlineError", "SpatialQuery", "Status", "SubGraph", "Summary", "Surface", "Vec2", "Vec3", "World",
    "Zone", "version",
]
