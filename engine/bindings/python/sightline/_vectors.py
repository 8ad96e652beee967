"""Points. Any sequence of numbers of the right length may be passed for one."""

from collections.abc import Sequence
from typing import NamedTuple

Point = Sequence[float]


class Vec2(NamedTuple):
    """A point or a direction, seen from above."""

    x: float
    z: float


class Vec3(NamedTuple):
    x: float
    y: float
    z: float
