import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class AdaNetWarning(UserWarning):
    """Something that the search assumed, left out or doubts."""


def warn(messages: Iterable[str]) -> None:
    """Blames the first caller outside this package."""
    for message in messages:
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, AdaNetWarning, stacklevel=level)
