"""Output files, replaced whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias

from gridsolve.grid.errors import OutputError

FilePath: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only if the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as device:  # A pipe or a device cannot be replaced.
                yield device
        else:
            with _draft_of(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from None


def write_text(path: FilePath, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


@contextmanager
def _draft_of(target: Path) -> Iterator[IO[bytes]]:
    draft = target.with_name(f".gridsolve-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
