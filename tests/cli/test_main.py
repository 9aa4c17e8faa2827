"""What holds for every command."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.surface import commands
from tests.web.hard import wide_position

COMMAND = [sys.executable, "-m", "gridsolve"]


@pytest.mark.parametrize("name", commands())
def test_help_has_an_example_of_the_command(name, cli):
    outcome = cli(*name.split(), "--help")
    assert outcome.status == 0
    assert f"gridsolve {name}" in outcome.out.partition("Examples:")[2]


def test_a_usage_error_is_one_line_and_one_json_object(cli):
    outcome = cli("mines", "solve", "-", "--mines", "many", "--json")
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert list(outcome.json["error"]) == ["kind", "message", "line", "column"]


def test_a_limit_is_set_by_its_flag_and_ends_with_the_command(cli):
    refused = cli("mines", "solve", "-", "--max-cells", 3, "--json", stdin="1?\n??")
    assert (refused.status, refused.json["error"]["kind"]) == (2, "limit")
    assert cli("mines", "solve", "-", stdin="1?\n??").status == 0


def test_the_demo_solves_and_draws_each_puzzle(cli, tmp_path):
    answer = cli("demo", "--folder", tmp_path / "new", "--json").json
    assert answer["mines"]["consistent"] and answer["maze"]["found"] and answer["lines"]["exact"]
    assert sorted(map(Path, answer["files"])) == sorted((tmp_path / "new").iterdir())


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "maze", "new"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_file_that_outgrows_the_disk_leaves_the_old_one(tmp_path):
    import resource

    picture = tmp_path / "board.png"
    picture.write_text("old")
    done = subprocess.run(
        [*COMMAND, "mines", "solve", "-", "--png", picture],
        input="1?\n??",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith(f"gridsolve: cannot write {picture}")
    assert (list(tmp_path.iterdir()), picture.read_text()) == ([picture], "old")


def test_ctrl_c_is_one_line(tmp_path):
    os.mkfifo(tmp_path / "board")
    line = [*COMMAND, "mines", "odds", tmp_path / "board", "--png", tmp_path / "odds.png"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        (tmp_path / "board").write_text(wide_position())  # Returns once the command is reading.
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("gridsolve: interrupted\n", 130)
    assert [path.name for path in tmp_path.iterdir()] == ["board"]
