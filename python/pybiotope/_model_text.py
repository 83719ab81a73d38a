"""A model that is given in Python, as the text of a model file. The file's reader then checks it."""

from collections.abc import Callable, Mapping

import tomli_w

from . import _arguments, _native

Check = Callable[[str, object], object]


def table_of(check: Check) -> Check:
    def check_table(name: str, value: object) -> object:
        return {key: check(f"{name}[{key!r}]", item) for key, item in _arguments.named(name, value).items()}

    return check_table


def number_or_text(name: str, value: object) -> object:
    return str(value) if isinstance(value, str) else _arguments.real(name, value)


def detail(name: str, value: object) -> object:
    return value if isinstance(value, bool) else number_or_text(name, value)


def parameter(name: str, value: object) -> object:
    return table_of(detail)(name, value) if isinstance(value, Mapping) else _arguments.real(name, value)


def codes(name: str, value: object) -> object:
    listed = _arguments.items(name, value) if _arguments.is_list(value) else [value]
    return [_arguments.real(f"each of {name}", code) for code in listed]


# In the order of a file, where tables come last.
KEYS: dict[str, Check] = {
    "about": _arguments.text,
    "states": _arguments.strings,
    "background": _arguments.strings,
    "size": _arguments.size_text,
    "neighbourhood": _arguments.text,
    "radius": _arguments.whole,
    "network": _arguments.text,
    "edge": _arguments.text,
    "update": _arguments.text,
    "reactions": _arguments.strings,
    "each": table_of(_arguments.strings),
    "define": table_of(number_or_text),
    "parameters": table_of(parameter),
    "species": table_of(_arguments.strings),
    "measures": table_of(number_or_text),
    "start": table_of(number_or_text),
    "codes": table_of(codes),
    "colours": table_of(_arguments.text),
}


def parse(given: Mapping[str, object]) -> _native.Model:
    """The model with these keys. An error names the keyword at fault, where a file's would name the line."""
    text = ""
    keyword_of_line: list[str] = []
    for key in filter(given.__contains__, KEYS):
        value = KEYS[key](key, given[key])
        part = ("\n" if isinstance(value, dict) else "") + tomli_w.dumps({key: value})
        keywords = [key] * part.count("\n")
        if isinstance(value, list):
            # Each item has a line of its own, between those of the brackets.
            keywords[1:-1] = [f"{key}[{index}]" for index in range(len(value))]
        text += part
        keyword_of_line += keywords
    return _native.Model.parse(text, keyword_of_line)
