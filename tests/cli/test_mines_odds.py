import pytest
from PIL import Image


def test_json_with_a_total(cli):
    done = cli("mines", "odds", "-", "--mines", 2, "--fractions", "--json", stdin="H1H1HHHH")
    assert done.status == 0 and done.json["exact"] and done.json["error"] is None
    assert done.json["odds"] == [[0.25, None, 0.75, None, 0.25, 0.25, 0.25, 0.25]]
    assert done.json["fractions"][0][:3] == ["1/4", None, "3/4"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [((), "every solution counts alike"), (("--mines", 2), "2 mines in all")]
    + [(("--density", text), "chance of 0.2 ") for text in ("0.2", "20%", "1/5")],
)
def test_the_text_says_how_solutions_are_weighed(cli, flags, words):
    done = cli("mines", "odds", "-", *flags, stdin="H1H1HHHH")
    assert done.status == 0 and words in done.out and "safest" in done.out


def test_an_impossible_total_answers_no(cli):
    done = cli("mines", "odds", "-", "--mines", 3, "--json", stdin="H1H1H")
    assert done.status == 1 and done.json["odds"] is None and not done.json["consistent"]


@pytest.mark.parametrize(
    "flags",
    [("--mines", 4), ("--mines", 1, "--density", 0.2), ("--crop", "9,9,1,1")]
    + [("--density", text) for text in ("0", "1", "nan", "1e999999999", "1/0", "often")],
)
def test_bad_flags(cli, flags):
    done = cli("mines", "odds", "-", *flags, "--json", stdin="H1H1H")
    assert done.status == 2 and done.json["error"]["message"]


def test_flags_are_trusted_unless_ignored(cli):
    assert cli("mines", "odds", "-", stdin="F1H1").status == 1
    done = cli("mines", "odds", "-", "--ignore-flags", "--json", stdin="F1H1")
    assert done.json["odds"] == [[0, None, 1, None]]


def test_the_heat_map_is_written(cli, tmp_path):
    assert cli("mines", "odds", "-", "--png", tmp_path / "odds.png", stdin="H1H1HHHH").status == 0
    with Image.open(tmp_path / "odds.png") as picture:
        assert picture.width > picture.height
