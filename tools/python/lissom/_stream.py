"""What the live classes share: one update at a time, copies for rollback, and pickles that go on where they stopped."""

from __future__ import annotations

import threading
from typing import Any, TypeVar

from . import _core
from ._messages import Error

HISTORY = 10_000  # Updates: three minutes at 60 a second, in some 10 MB for 28 joints.

_Stream = TypeVar("_Stream", bound="Stream")


class Stream:
    """A live object. Its state is private to the library, so a pickle holds its inputs and plays them again."""

    _LOCAL = ("_live", "_fresh", "_lock")

    def __init__(self, history: int | None) -> None:
        self._history = history
        self._start()

    def _create(self) -> _core.Live:
        raise NotImplementedError

    def _step(self, *inputs: Any) -> Any:
        """One update. It must leave the inputs as they are."""
        raise NotImplementedError

    def _clear(self) -> None:
        """Sets the attributes that tell of the last update, as they are before the first."""

    def _start(self) -> None:
        self._lock = threading.Lock()
        self._fresh = self._create()
        self.reset()

    def _update(self, *inputs: Any) -> Any:
        with self._lock:
            result = self._step(*inputs)
            self._updates += 1
            if self._history is None or self._updates <= self._history:
                self._inputs.append(inputs)
            else:
                self._inputs.clear()
            return result

    def reset(self) -> None:
        """Forgets the past."""
        with self._lock:
            self._live = self._fresh.copy()
            self._inputs: list[tuple[Any, ...]] = []
            self._updates = 0
            self._clear()

    def copy(self: _Stream) -> _Stream:
        """An object of its own in the same state, to roll back to."""
        twin = object.__new__(type(self))
        with self._lock:
            own = {"_live": self._live.copy(), "_inputs": self._inputs.copy(), "_lock": threading.Lock()}
            twin.__dict__ = self.__dict__ | own
        return twin

    def __copy__(self: _Stream) -> _Stream:
        return self.copy()

    def __deepcopy__(self: _Stream, memo: object) -> _Stream:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        state = self.copy().__dict__
        if len(state["_inputs"]) < state["_updates"]:
            raise Error(
                f"a {type(self).__name__} pickles the frames since its last reset(), but keeps only {self._history} "
                f"and has had {self._updates}; create it with history=None, or use copy() within one process"
            )
        return {name: value for name, value in state.items() if name not in self._LOCAL}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._start()
        for inputs in state["_inputs"]:
            self._update(*inputs)

    def __repr__(self) -> str:
        return f"<lissom.{type(self).__name__}: {self._updates} updates>"
