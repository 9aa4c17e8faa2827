"""What every result has, and its JSON form."""

import dataclasses
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result:
    """`format` is how the input was read, `inferred` what was guessed, `warnings` what to doubt.

    A subclass's fields are its JSON keys, but for those whose name starts with an underscore.
    """

    format: str | None = None
    inferred: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {key: plain(getattr(self, key)) for key in self._keys()}

    def _keys(self) -> list[str]:
        shared = [item.name for item in dataclasses.fields(Result)]
        names = [item.name for item in dataclasses.fields(self) if item.name[0] != "_"]
        return names[len(shared) :] + shared

    def __repr__(self) -> str:
        values = ((key, getattr(self, key)) for key in self._keys())
        shown = (f"{key}={_brief(value)}" for key, value in values if not _is_absent(value))
        return f"<{type(self).__name__} {', '.join(shown)}>"


def reading_notes(subject: Any) -> list[str]:
    """The format, the guesses and the warnings of a result or a puzzle, a line each."""
    notes = [f"format: {subject.format}"] if subject.format else []
    for name, value in subject.inferred.items():
        spelled = value if isinstance(value, str) else json.dumps(plain(value), ensure_ascii=False)
        notes.append(f"inferred {name.replace('_', ' ')}: {spelled}")
    return notes + [f"warning: {warning}" for warning in subject.warnings]


def plain(value: Any) -> Any:
    """`value` in the types that JSON has. NaN and infinity become None."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f":
            return np.where(np.isfinite(value), np.asarray(value, object), np.array(None)).tolist()
        return plain(value.tolist()) if value.dtype.kind == "O" else value.tolist()
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return [plain(item) for item in sorted(value)]
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def _is_absent(value: Any) -> bool:
    return value is None or (isinstance(value, tuple | Mapping) and not value)


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"array{value.shape}"
    if isinstance(value, int) and value.bit_length() > 200:
        return f"about 10^{math.log10(abs(value)):.0f}"
    text = repr(value)
    return text if len(text) <= 80 else text[:76] + " ..."
