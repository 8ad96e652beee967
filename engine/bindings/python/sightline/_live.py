"""The live link, through which the editor attaches to a running program."""

from ctypes import byref

from . import _structs as raw
from ._native import Handle, SightlineError, c
from ._world import World

# The collector could otherwise close a link while another thread is searching.
_open_links: set["LiveLink"] = set()


class LiveLink(Handle):
    """It stays open until it is closed. Like an edit, opening or closing it must not overlap a search."""

    def __init__(self, world: World, port: int = 7447, token: str = "", address: str = "127.0.0.1") -> None:
        """With port 0, the system chooses one. Only an editor that has the token may edit the world."""
        if not 0 <= port <= 65535:
            raise SightlineError("the port must be from 0 to 65535")
        options = raw.LiveOptions(raw.text(token), raw.text(address), port)
        super().__init__(c.live_open(world._handle, byref(options)), c.live_destroy)
        _open_links.add(self)

    def apply_edits(self) -> int:
        """Makes the edits that editors have sent, and returns how many."""
        return int(c.live_apply_edits(self._handle))

    def port(self) -> int:
        return int(c.live_port(self._handle))

    def is_attached(self) -> bool:
        return bool(c.live_is_attached(self._handle))

    def close(self) -> None:
        super().close()
        _open_links.discard(self)
