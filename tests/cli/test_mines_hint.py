from PIL import Image


def hint(cli, text, *flags):
    return cli("mines", "hint", "-", *flags, stdin=text.replace("/", "\n"))


def test_json_has_the_same_keys_for_every_kind_of_hint(cli):
    boards = ("???/11?", "??/11", "1?0", "*1")
    outcomes = [hint(cli, board, "--mines", 1, "--json") for board in boards]
    assert [outcome.status for outcome in outcomes] == [0, 0, 1, 0]
    assert [outcome.json["action"] for outcome in outcomes] == ["open", "guess", None, None]
    assert len({tuple(outcome.json) for outcome in outcomes}) == 1
    assert outcomes[0].json["clues"] == [[0, 1], [1, 1]]


def test_all_numbers_the_steps_and_draws_them(cli, tmp_path):
    outcome = hint(cli, "????/1221", "--all", "--png", tmp_path / "hint.png")
    assert "\n2. " in outcome.out
    assert "From earlier steps" in outcome.out
    assert Image.open(tmp_path / "hint.png").format == "PNG"


def test_a_nudge_marks_no_cell(cli):
    outcome = hint(cli, "???/11?", "--nudge")
    assert "There is a safe cell" in outcome.out
    assert outcome.out.count("?") == 4
