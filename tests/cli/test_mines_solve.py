import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from gridsolve import mines
from tests.mines import oracle


def solve(cli, text, *flags):
    return cli("mines", "solve", "-", *flags, stdin=text.replace("/", "\n"))


def test_json_has_the_same_keys_whatever_the_answer(cli):
    yes = solve(cli, "????/1221", "--forced", "--count", "--bits-row", 0, "--json")
    no = solve(cli, "1?0", "--json")
    assert (yes.status, no.status) == (0, 1)
    assert list(yes.json) == list(no.json)
    assert yes.json["mines"] == yes.json["forced_mines"] == [[1, 0], [2, 0]]
    assert (yes.json["solutions"], yes.json["bits"], yes.json["hidden"]) == ("1", "0110", 4)
    assert (no.json["conflict"], no.json["mines"]) == ([[0, 0], [2, 0]], None)


def test_the_text_ends_with_the_digest(cli):
    digest = solve(cli, "?1?1?", "--bits-row", 0, "--json").json["sha256"]
    outcome = solve(cli, "?1?1?", "--bits-row", 0)
    assert outcome.out.endswith(f"{digest}\n")
    assert "not forced" in outcome.err


def test_an_assumption_picks_the_solution(cli):
    assert solve(cli, "?1?1?", "--assume", "(2, 0)=MINE", "--json").json["mines"] == [[2, 0]]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--assume", "2,0"], "X,Y=mine"),
        (["--assume", "2,0=mine", "--assume", "2,0=safe"], "both"),
        (["--assume", "1,0=mine"], "not hidden"),
        (["--mines", "4"], "above the 3"),
        (["--crop", "9,9,1,1"], "outside"),
    ],
)
def test_bad_flags_are_named(cli, flags, cause):
    outcome = solve(cli, "?1?1?", *flags, "--json")
    assert outcome.status == 2
    assert cause in outcome.json["error"]["message"]


def test_files_are_written_and_the_solution_reads_back(cli, tmp_path):
    flags = [
        part for kind in ("out", "png", "dimacs", "smt2") for part in (f"--{kind}", tmp_path / kind)
    ]
    assert solve(cli, "????/1221", *flags).status == 0
    assert (tmp_path / "out").read_text().split() == ["smms", "1221"]
    assert cli("mines", "solve", tmp_path / "out", "--mines", 2, "--json").json["hidden"] == 0
    assert Image.open(tmp_path / "png").format == "PNG"
    solution = mines.solve(mines.Board.parse("????/1221"))
    assert (tmp_path / "dimacs").read_text() == solution.to_dimacs()
    assert (tmp_path / "smt2").read_text() == solution.to_smt2()


def test_no_solution_leaves_the_output_file_alone(cli, tmp_path):
    (tmp_path / "out").write_text("before")
    assert solve(cli, "1?0", "--out", tmp_path / "out", "--png", tmp_path / "png").status == 1
    assert (tmp_path / "out").read_text() == "before"


@pytest.fixture
def hard_board(tmp_path):
    np.save(tmp_path / "hard.npy", oracle.lattice(np.random.default_rng(1), 201, 0.5)[0])
    return tmp_path / "hard.npy"


def test_out_of_time_is_status_3(cli, hard_board):
    outcome = cli("mines", "solve", hard_board, "--forced", "--timeout", 0.3, "--json")
    assert (outcome.status, outcome.json["error"]["kind"]) == (3, "timeout")


def test_ctrl_c_stops_the_sat_solver(hard_board):
    announce = (
        "from gridsolve.cli.main import main; from pysat.solvers import Cadical195 as S;"
        "solve = S.solve_limited;"
        "S.solve_limited = lambda *given: print(flush=True) or solve(*given); main()"
    )
    command = [sys.executable, "-c", announce, "mines", "solve", hard_board, "--forced"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate()
    assert (child.returncode, errors.strip()) == (130, b"gridsolve: interrupted")
