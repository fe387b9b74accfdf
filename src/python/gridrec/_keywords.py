"""From keywords to the library's options, and from the flags in its messages back to keywords."""
from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import Union

import numpy as np

from ._inputs import PATH_TYPES

Axes = Union[int, str, Iterable[Union[int, str]], None]

# A flag that is no part of a quoted name or of a path, and the value that a message may suggest for it.
FLAG = re.compile(r"""(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?![\w'"-]|[./]\w)"""
                  r"(?: (\d[\w.,+-]*\w|\d|X,Y(?:,Z)?|HxW|UTF-16[LB]E|centroid[\w,-]+|edges|adjlist|adjmap|matrix|metis)\b)?")
COMMAND = re.compile(r"'gridrec ([a-z]+)(?: (--[^']*))?'")
SWITCHES = ("compact", "count", "distinct", "flips", "geographic", "mark", "no-turn", "no-wrap", "outline", "partial", "repair",
            "repeats", "signed", "transpose", "turned", "unframed", "header")
PHRASES = {"--no-header": "header=False", "--format json lists them": "`doubtful` lists them", " after --": " for --", "--size HxW": "--size"}


def spelt(value: object) -> str:
    return str(int(value) if isinstance(value, (float, np.floating)) and float(value).is_integer() else value)


def joined(value: object, separator: str) -> object:
    """A sequence as one value of an option, such as 2x3."""
    return separator.join(map(spelt, value)) if isinstance(value, Iterable) and not isinstance(value, str) else value


def flags(**keywords: object) -> bytes:
    """The library's options that take no value, each followed by a NUL."""
    return b"".join(keyword.replace("_", "-").encode() + b"\0" for keyword, given in keywords.items() if given)


def options(**keywords: object) -> bytes:
    """Likewise those that take a value. An iterable repeats an option that may be repeated."""
    words = []
    for keyword, given in keywords.items():
        name = keyword.rstrip("_").replace("_", "-")
        for value in given if name in ("flip", "fix") and isinstance(given, Iterable) and not isinstance(given, PATH_TYPES) else [given]:
            if value is not None:
                words.append(name.encode() + b"=" + os.fsencode(value if isinstance(value, PATH_TYPES) else spelt(value)))
    if any(b"\0" in word for word in words):
        raise ValueError("found a NUL in a keyword")
    return b"".join(word + b"\0" for word in words)


def file_options(header: bool | None, delimiter: str | None, encoding: str | None) -> bytes:
    return options(delimiter=delimiter, encoding=encoding) + flags(header=header, no_header=header is not None and not header)


def keyword_of(option: str) -> str:
    return {"from": "from_", "no-header": "header"}.get(option, option.replace("-", "_"))


def as_keyword(flag: re.Match[str]) -> str:
    option, value = flag.groups()
    if option in SWITCHES:
        return f"{keyword_of(option)}=True" + (f" {value}" if value else "")
    if value is None:
        return f"`{keyword_of(option)}`"
    return f"{keyword_of(option)}={value if re.fullmatch(r'[0-9.e+-]+', value) else repr(value)}"


def in_keywords(message: str) -> str:
    """A message of the library, which speaks of the program's flags."""
    if misplaced := re.fullmatch(r"found the option '([a-z-]+)', expected one that this command takes for this input", message):
        return f"found `{keyword_of(misplaced[1])}`, which is only for a file"
    message = COMMAND.sub(lambda command: f"{command[1]}({(command[2] or '').replace(' --', ', --')})", message)
    for phrase, replacement in PHRASES.items():
        message = message.replace(phrase, replacement)
    return FLAG.sub(as_keyword, message)
