"""A search runs on a thread of its own, so that its caller can show progress, raise warnings and take Ctrl-C."""

import contextvars
import html
import sys
import threading
from concurrent.futures import Future, wait
from contextlib import closing

from tqdm import tqdm

from adanet import _native
from adanet._warnings import warn

_SECONDS_BETWEEN_UPDATES = 0.1
# A search that takes longer to stop, as while it writes a large model, goes on stopping in the background.
_SECONDS_TO_STOP = 1.5


class _Bar:
    """This one shows nothing."""

    def show(self, share: float, status: str) -> None: ...
    def make_room(self) -> None: ...
    def close(self) -> None: ...


class _TextBar(_Bar):
    def __init__(self) -> None:
        self._bar = tqdm(total=1.0, bar_format="{percentage:3.0f}%|{bar}| {elapsed}  {desc}", dynamic_ncols=True)

    def show(self, share: float, status: str) -> None:
        self._bar.n = share
        self._bar.set_description_str(status)

    def make_room(self) -> None:
        self._bar.clear()

    def close(self) -> None:
        self._bar.close()


class _NotebookBar(_Bar):
    """One output that is updated in place, which needs no widgets."""

    def __init__(self) -> None:
        self._output = sys.modules["IPython.display"].DisplayHandle()
        self._shown = self._contents(0, "reading")
        self._output.display(self._shown, raw=True)

    def show(self, share: float, status: str) -> None:
        if (contents := self._contents(share, status)) != self._shown:
            self._shown = contents
            self._output.update(contents, raw=True)

    @staticmethod
    def _contents(share: float, status: str) -> dict[str, str]:
        text = f"{share:.0%} {status}"
        return {"text/plain": text, "text/html": f'<progress value="{share:.2f}"></progress> {html.escape(text)}'}


def _bar_for(verbose: bool | None) -> _Bar:
    if verbose is not None and not verbose:
        return _Bar()
    ipython = sys.modules.get("IPython")
    if ipython is not None and hasattr(ipython.get_ipython(), "kernel"):
        return _NotebookBar()
    return _TextBar() if verbose or (sys.stderr is not None and sys.stderr.isatty()) else _Bar()


def run(order: _native.SearchOrder, verbose: bool | None) -> _native.SearchOutcome:
    search = _native.Search(order)
    outcome: Future[_native.SearchOutcome] = Future()

    def work() -> None:
        try:
            outcome.set_result(search.run())
        except BaseException as error:
            outcome.set_exception(error)

    with closing(_bar_for(verbose)) as bar:
        try:
            threading.Thread(target=contextvars.copy_context().run, args=[work], name="adanet search").start()
            _watch(search, outcome, bar)
        except BaseException:
            search.interrupt()
            wait([outcome], _SECONDS_TO_STOP)
            raise
    return outcome.result()


def _watch(search: _native.Search, outcome: Future[_native.SearchOutcome], bar: _Bar) -> None:
    has_ended = False
    while not has_ended:
        has_ended = bool(wait([outcome], _SECONDS_BETWEEN_UPDATES).done)
        share, status, warnings = search.progress()
        if warnings:
            bar.make_room()
            warn(warnings)
        bar.show(1.0 if has_ended and outcome.exception() is None else share, status)
