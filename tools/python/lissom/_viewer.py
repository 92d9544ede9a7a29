"""Motions in the viewer: as a page that opens offline, or in a notebook."""

import html
import os
from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import _core
from ._calibration import Calibration
from ._files import saved
from ._inputs import Source, as_character, as_source
from ._messages import Error
from ._motion import Motion
from ._paths import PathLike, ends_in, file_of_kind
from ._points import Points
from ._retargeting import with_skeleton
from ._skeleton import Skeleton

# A notebook stores every output, so a motion that shows itself stops here. `view` shows all of it.
_MOST_PREVIEWED = 5000
_PAGES = (".html", ".htm")


@dataclass(frozen=True)
class Page:
    """The viewer's page. A notebook shows it.

    Attributes:
        html: The whole page, which needs no network.
        height: In a notebook, in pixels.
    """

    html: str
    height: int = 480

    def save(self, path: PathLike) -> None:
        """Writes the page to an .html file."""
        _core.save_text(file_of_kind(path, *_PAGES), self.html)

    def __repr__(self) -> str:
        return f"<lissom.Page: {len(self.html) / 1e6:.1f} MB; save() it, or show it in a notebook>"

    def _repr_html_(self) -> str:
        style = f"width: 100%; height: {int(self.height)}px; border: 0"
        return f'<div><iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.html)}"></iframe></div>'


def view(
    *motions: Source | Skeleton | Calibration,
    output: PathLike | None = None,
    titles: Sequence[str] | None = None,
    height: int = 480,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
) -> Page:
    """Shows up to four motions side by side, with their feet's trails and contacts.

    Args:
        motions: Each a Motion, Skeleton, Calibration or file. Positions first get a skeleton.
        output: An .html file to write the page to as well. It may also come last among the motions.
        titles: One for each motion; by default their names or files.
        height: In a notebook, in pixels.
        rate: Frames a second, for input without times.
        rest_joints: For SMPL's fields: see `from_smpl`.
    """
    last = motions[-1] if motions else None
    if output is None and ends_in(last, *_PAGES):
        motions, output = motions[:-1], last
    if not 1 <= len(motions) <= _core.most_panels or (titles is not None and len(titles) != len(motions)):
        raise Error(f"view shows 1 to {_core.most_panels} motions, with a title for each if any has one")
    panels = []
    for index, given in enumerate(motions):
        if isinstance(given, Calibration | Skeleton | Motion):
            motion = given.motion if isinstance(given, Calibration) else as_character(given)
        else:
            motion = with_skeleton(as_source(given, None if isinstance(given, Points) else rate, rest_joints))
        title = _title(motion) if titles is None else titles[index]
        panels.append((motion._parts(), title, given.json if isinstance(given, Calibration) else ""))
    return saved(Page(_core.page(panels), height), output)


def _title(motion: Motion) -> str:
    return motion.name or os.path.basename(motion._label)


def preview(motion: Motion) -> str | None:
    """What a notebook shows of a motion. With None it shows the repr, as in a build without the viewer."""
    cut = f", the first {_MOST_PREVIEWED} frames" if len(motion) > _MOST_PREVIEWED else ""
    try:
        return view(motion[:_MOST_PREVIEWED], titles=[_title(motion) + cut])._repr_html_()
    except Error:
        return None
