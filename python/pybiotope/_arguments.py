"""Checks of the arguments' types. Their ranges are the controller's to check, as on a command line."""

import itertools
import math
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping

import numpy as np

from ._types import Texts

# Above this a float no longer tells one whole number from the next.
LARGEST_EXACT_FLOAT = 2**53
# No setting is this large, and Python refuses to print a number that is far larger.
LARGEST_WHOLE = 10**30
# A sweep has no more points than this, and a model no more reactions.
LONGEST_LIST = 100_000


def wrong_type(name: str, allowed: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {allowed}, not {type(value).__name__} {reprlib.repr(value)}")


def scalar(value: object) -> object:
    """Python's own value for one of NumPy's."""
    is_numpy_scalar = isinstance(value, np.generic | np.ndarray) and value.ndim == 0
    return np.asarray(value).item() if is_numpy_scalar else value


def whole(name: str, value: object, allowed: str = "a whole number") -> int:
    """It may be written as a float, such as 1e6."""
    value = scalar(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < LARGEST_EXACT_FLOAT:
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise wrong_type(name, allowed, value)
    if abs(value) > LARGEST_WHOLE:
        raise ValueError(f"{name} is out of range, with more than 30 digits")
    return int(value)


def real(name: str, value: object, allowed: str = "a number") -> float:
    value = scalar(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, allowed, value)
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {number}")
    return number


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return str(value)


def flag(name: str, value: object) -> bool:
    value = scalar(value)
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def path(name: str, value: object) -> str:
    """The name of a file, and never that of standard input or output."""
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    file = os.path.expanduser(os.fsdecode(value))
    if not file or "\0" in file:
        raise ValueError(f"{name} must be the name of a file, not {reprlib.repr(file)}")
    return os.path.join(os.curdir, file) if file == "-" else file


def is_list(value: object) -> bool:
    return isinstance(scalar(value), Iterable) and not isinstance(value, str | bytes | Mapping)


def items(name: str, value: object, allowed: str = "a list") -> list[object]:
    """The items of anything with an order, which a set lacks."""
    if not isinstance(value, Iterable) or not is_list(value) or isinstance(value, set | frozenset):
        raise wrong_type(name, allowed, value)
    found = list(itertools.islice(value, LONGEST_LIST + 1))
    if len(found) > LONGEST_LIST:
        raise ValueError(f"{name} must have at most {LONGEST_LIST} items")
    return found


def strings(name: str, value: object) -> list[str]:
    return [text(f"each of {name}", item) for item in items(name, value, "a list of strings")]


def named(name: str, value: object) -> dict[str, object]:
    if not isinstance(value, Mapping):
        raise wrong_type(name, "a dict", value)
    return {text(f"each key of {name}", key): item for key, item in value.items()}


def pair(name: str, value: object, form: str) -> tuple[int, int]:
    """Two whole numbers. `form` shows what they mean."""
    found = items(name, value, form)
    if len(found) != 2:
        raise ValueError(f"{name} must be {form}, not {reprlib.repr(value)}")
    first, second = (whole(f"each number in {name}", number) for number in found)
    return first, second


def size(name: str, value: object) -> tuple[int, ...]:
    form = "(width, height) or the side of a square"
    if not is_list(value):
        return (whole(name, value, form),) * 2
    sides = items(name, value, form)
    if len(sides) not in (2, 3):
        raise ValueError(f"{name} must be {form}, or (width, height, depth), not {reprlib.repr(value)}")
    return tuple(whole(f"each number in {name}", side) for side in sides)


def size_text(name: str, value: object) -> str:
    return "x".join(map(str, size(name, value)))


def word_fields(**values: object) -> Texts:
    """The fields of those keywords that were given, which are strings."""
    return [(name, text(name, value)) for name, value in values.items() if value is not None]


def whole_fields(**values: object) -> Texts:
    """The fields of those keywords that were given, which are whole numbers."""
    return [(name, str(whole(name, value))) for name, value in values.items() if value is not None]


def name_fields(field: str, name: str, value: object) -> Texts:
    """A value of `field` for each string that the argument called `name` has, which may be one alone."""
    if value is None:
        return []
    return [(field, item) for item in ([value] if isinstance(value, str) else strings(name, value))]


def turns_text(name: str, value: object, allowed: str = "a whole number or a string") -> str:
    """A number of turns, which may also be given in words."""
    return value if isinstance(value, str) else str(whole(name, value, allowed))


def every_text(value: object) -> str:
    if not is_list(value):
        return turns_text("every", value, "a whole number, 'log:COUNT' or a list of turns")
    turns = [whole("each turn in every", turn) for turn in items("every", value)]
    if not turns:
        raise ValueError("every must have at least one turn")
    return "at:" + ",".join(map(str, turns))
