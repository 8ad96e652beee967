"""The functions of sightline.h, and the handles that they take."""

import ctypes
from collections.abc import Callable, Iterator
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

from ._structs import Event, Vec2, Vec3

# pip puts the library inside the package. Debian's package leaves it with the system's others.
_NAME = "libsightline-c.so.1"
_bundled = Path(__file__).with_name(_NAME)
_library = ctypes.CDLL(str(_bundled) if _bundled.exists() else _NAME)
_Error = ctypes.c_char * 512
_MOST_STEPS = c_size_t(-1).value


class ErrorCode(IntEnum):
    INVALID_INPUT = 1
    NOT_FOUND = 2
    WRONG_STATE = 3
    NULL_ARGUMENT = 4
    FILE_ERROR = 5
    UNSUPPORTED = 6
    OUT_OF_MEMORY = 7
    INTERNAL_ERROR = 8


class SightlineError(Exception):
    """A call that the engine refused. It changed nothing."""

    def __init__(self, message: str, code: ErrorCode = ErrorCode.INVALID_INPUT) -> None:
        super().__init__(message)
        self.code = code


def _plain(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    function = _library["sightline_" + name]
    function.restype = result
    function.argtypes = arguments
    return function


def _checked(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """For a function whose last argument is a sightline_error. The wrapper raises that."""
    function = _plain(name, result, *arguments, c_char_p)

    def call(*values: object) -> Any:
        error = _Error()
        outcome = function(*values, error)
        if error.value:
            raise SightlineError(error.value.decode(errors="replace"), ErrorCode(c.error_code_of(error)))
        return outcome

    return call


# A handle or any other pointer, text, and the id of an agent in a crowd.
_P, _T, _ID = c_void_p, c_char_p, c_uint32

_PLAIN: dict[str, tuple[Any, ...]] = {
    "version": (_T,),
    "error_code_of": (c_int, _P),
    "map_warning": (_T, _P, c_size_t),
    "map_agent_name": (_T, _P, c_size_t),
    "world_name": (_T, _P, c_int32, c_size_t),
    "search_events": (POINTER(Event), _P, _P),
    "live_port": (ctypes.c_uint16, _P),
    "live_is_attached": (c_bool, _P),
    **{kind + "_destroy": (None, _P) for kind in ("map", "world", "agent", "search", "spatial", "crowd", "live")},
}

_CHECKED: dict[str, tuple[Any, ...]] = {
    "map_from_mesh": (_P, _P),
    "map_read": (_P, _T),
    "map_set_cost": (c_bool, _P, _T, _T, c_double),
    "map_set_requirement": (c_bool, _P, _T, _T, c_double),
    "map_set_components": (c_bool, _P, _P, c_size_t),
    "agent_from_profile": (_P, _P),
    "agent_from_map": (_P, _P, _T),
    "world_build_on": (_P, _P, c_uint32),
    "world_set_region_costs": (c_bool, _P, _T, _P, c_size_t),
    "world_enable_obstacle": (c_bool, _P, _T, c_bool),
    "world_enable_link": (c_bool, _P, _T, c_bool),
    "world_prepare_on": (c_bool, _P, _P, c_uint32),
    "world_start_recording": (c_bool, _P),
    "world_save_recording": (c_bool, _P, _T),
    "world_floor_heights": (c_size_t, _P, c_double, c_double, _P, c_size_t),
    "world_get_area": (c_bool, _P, c_int32, _T, _P),
    "world_get_link": (c_bool, _P, _T, _P),
    "world_get_region": (c_bool, _P, _T, _P),
    "search_create": (_P, _P, _P),
    "search_copy": (_P, _P),
    "search_set_name": (c_bool, _P, _T),
    "search_move_start": (c_bool, _P, Vec3),
    "search_move_goal": (c_bool, _P, Vec3),
    "search_advance": (c_int, _P, c_size_t),
    "search_advance_partial": (c_int, _P, c_size_t),
    "search_reason": (_T, _P),
    "search_find_causes": (c_size_t, _P),
    "search_get_cause": (c_bool, _P, c_size_t, _P),
    "search_warning": (_T, _P, c_size_t),
    "search_keep_events": (c_bool, _P, c_bool),
    "spatial_create": (_P, _P, _P),
    "spatial_ground_at": (c_int, _P, Vec3, _P),
    "spatial_nearest_point": (c_int, _P, Vec3, c_double, _P),
    "spatial_nearest_wall": (c_int, _P, Vec3, c_double, _P),
    "spatial_raycast": (c_int, _P, Vec3, Vec3, _P, _P, _P),
    "spatial_move_along_surface": (c_int, _P, Vec3, Vec3, _P),
    "spatial_connects": (c_int, _P, Vec3, Vec3, c_double),
    "spatial_best_goal": (c_int, _P, Vec3, _P, c_size_t, c_double, _P, _P),
    "spatial_random_point": (c_int, _P, Vec3, c_uint64, c_double, _P),
    "crowd_create": (_P, _P),
    "crowd_add": (_ID, _P, _P, _P),
    "crowd_send": (c_bool, _P, _ID, Vec3),
    "crowd_warp": (c_bool, _P, _ID, Vec3),
    "crowd_drive": (c_bool, _P, _ID, Vec3, Vec2),
    "crowd_update": (c_bool, _P, c_double, c_size_t, c_double, _P),
    "crowd_get_positions": (c_bool, _P, _P, c_size_t, _P),
    "crowd_route_left": (POINTER(Vec3), _P, _ID, _P),
    "crowd_get_link": (c_int, _P, _ID, _P),
    "crowd_reason": (_T, _P, _ID),
    "crowd_find_causes": (c_size_t, _P, _ID),
    "crowd_get_cause": (c_bool, _P, c_size_t, _P),
    "crowd_set_label": (c_bool, _P, _ID, _T, c_int32),
    "live_open": (_P, _P, _P),
    "live_apply_edits": (c_size_t, _P),
    **dict.fromkeys(("crowd_remove", "crowd_stop", "crowd_resume", "crowd_finish_link"), (c_bool, _P, _ID)),
    **dict.fromkeys(("crowd_get_motion", "crowd_set_motion", "crowd_get_agent"), (c_bool, _P, _ID, _P)),
    **dict.fromkeys(("map_get_settings", "map_set_settings", "map_add_obstacle", "map_add_zone", "map_add_link",
                     "map_add_sub_graph", "map_add_body", "agent_get_profile", "world_edit", "world_summary",
                     "world_get_surface", "search_restart", "search_get_route", "search_get_effort",
                     "spatial_get_graph"), (c_bool, _P, _P)),
}

c = SimpleNamespace(**{name: _plain(name, *types) for name, types in _PLAIN.items()},
                    **{name: _checked(name, *types) for name, types in _CHECKED.items()})

_Self = TypeVar("_Self", bound="Handle")


class Handle:
    """Owns an object of the engine. It is freed when it is collected, closed, or its `with` block ends."""

    _pointer: int | None = None

    def __init__(self, pointer: int, destroy: Callable[[int], None]) -> None:
        self._destroy = destroy
        self._pointer = pointer

    @property
    def _handle(self) -> int:
        if self._pointer is None:
            raise SightlineError(f"this {type(self).__name__} has been closed", ErrorCode.WRONG_STATE)
        return self._pointer

    def close(self) -> None:
        pointer, self._pointer = self._pointer, None
        if pointer is not None:
            self._destroy(pointer)

    def __del__(self) -> None:
        self.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        # A copy would free the same object a second time.
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


def version() -> str:
    return str(c.version().decode())


def budget(steps: int | None) -> int:
    if steps is not None and steps < 0:
        raise SightlineError("the budget must be 0 steps or more")
    return _MOST_STEPS if steps is None else min(steps, _MOST_STEPS)


def listed(name_at: Callable[[int], Any]) -> Iterator[str]:
    """Reads a list of texts that ends with NULL."""
    for index in count():
        name = name_at(index)
        if name is None:
            return
        yield name.decode()
