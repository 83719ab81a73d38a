"""A sweep's progress, as a bar or for a function of the user's."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from tqdm import tqdm

from . import _arguments

# A shorter sweep shows no bar.
DELAY_SECONDS = 1


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook, and no log."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


@contextlib.contextmanager
def reporter(progress: object) -> Iterator[Callable[[float, str], object] | None]:
    """For the argument `progress`, a function of the share that is done and of the same in words."""
    if callable(progress):
        yield lambda share, words: progress(share)
    elif progress is not None and not isinstance(progress, bool):
        raise _arguments.wrong_type("progress", "True, False or a function", progress)
    elif progress or (progress is None and is_watched()):
        layout = "{percentage:3.0f}% |{bar:20}| {desc}"
        with tqdm(total=1.0, delay=DELAY_SECONDS, miniters=0, bar_format=layout) as bar:

            def show(share: float, words: str) -> None:
                bar.set_description_str(words, refresh=False)
                bar.n = share
                bar.update(0)

            yield show
    else:
        yield None
