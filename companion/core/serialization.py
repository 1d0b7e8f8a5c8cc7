"""Headers, events and drafts to and from JSON."""

import json
from typing import Any

import msgspec


def _plain(value: Any) -> str:
    if isinstance(value, str):
        return str(value)
    raise NotImplementedError(type(value))


def _typed(kind: type, value: Any) -> Any:
    """Builds our subclasses of `str`, which check their own written form."""
    if not isinstance(value, str):
        raise ValueError(f"Expected `str`, got `{type(value).__name__}`")
    return kind(value)


def to_plain(value: Any) -> Any:
    return msgspec.to_builtins(value, enc_hook=_plain)


def from_plain(value: Any, kind: Any) -> Any:
    """Raises `msgspec.ValidationError`."""
    return msgspec.convert(value, kind, dec_hook=_typed)


def to_json(value: Any) -> str:
    return json.dumps(to_plain(value), ensure_ascii=False)
