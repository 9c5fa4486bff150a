"""Errors and notes: a code with values, which each interface words for itself.

The TOML files beside this one hold each code's `text` and its `remedy`, with `{name}` for a value and
`{name!r}` for a value as its owner would have typed it. An option stands in backticks, as in
`boundary="inclusive"`. A key with an interface's name, such as `cli`, replaces the remedy there.
"""

import re
from functools import cache
from string import Formatter
from typing import Any, Self

from tdauc.numeric import abridged, show

LONGEST = 1_000  # characters in a message, which then fits a screen
_OPTION = re.compile(r"`(\w+)(?:=([^`]*))?`")


@cache
def catalogue() -> dict[str, dict[str, str]]:
    import tomllib
    from importlib.resources import files

    pages = (page for page in files(__name__).iterdir() if page.name.endswith(".toml"))
    return {code: entry for page in pages for code, entry in tomllib.loads(page.read_text("utf-8")).items()}


class Interface(Formatter):
    """How Python words a message. Another interface has its own `name`, and may spell options its own way."""

    name = "python"

    def option(self, name: str, value: str | None) -> str:
        return f"`{name}`" if value is None else f"`{name}={value}`"

    def say(self, message: str) -> str:
        """A message in this interface's terms. Any other text stays as it is."""
        return self.words(message.code, message.values) if isinstance(message, Message) else message

    def spell(self, prose: str) -> str:
        """Our own prose, with its options spelt in this interface's way."""
        return _OPTION.sub(lambda option: self.option(option[1], option[2]), prose)

    def words(self, code: str, values: dict[str, Any]) -> str:
        entry = catalogue()[code]
        template = " ".join(filter(None, (entry.get("text"), entry.get(self.name, entry.get("remedy")))))
        # Options are found before the values go in, so that a user's text is never taken for one.
        text, *rest = _OPTION.split(template)
        words = self.format(text, **values)
        for name, value, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            words += self.option(name, value and self.format(value, **values)) + self.format(text, **values)
        return abridged(words, LONGEST)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion:
            return show(value)
        if isinstance(value, list):  # of further messages
            return " ".join(map(self.say, value))
        return self.say(value) if isinstance(value, Message) else value


class Message(str):
    """A code with its values, which may be messages too. As a string, it is in Python's terms."""

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, /, **values: Any) -> Self:
        message = super().__new__(cls, Interface().words(code, values))
        message.code, message.values = code, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.values
