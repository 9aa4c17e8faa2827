import pytest

from gridsolve import GridsolveError
from gridsolve.grid.output import replacing, write_text


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), GridsolveError)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(failure, raised, tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(raised), replacing(path) as file:
        file.write(b"half")
        raise failure
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_and_permissions_survive(tmp_path):
    path, link = tmp_path / "real", tmp_path / "link"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    write_text(link, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(GridsolveError, match=r"cannot write .*nowhere"):
        write_text(tmp_path / "nowhere" / "out.txt", "new")
