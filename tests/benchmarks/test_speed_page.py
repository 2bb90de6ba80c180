import json

import pytest
import typer

from benchmarks import speed_page


def row(ratio, target=3):
    side = {"note": "", "rate": 1000.0, "observation_bytes": None, "actions": None}
    return {
        "label": "x",
        "ratio": ratio,
        "target": target,
        "ours": side | {"rate": 1000 * ratio},
        "other": side,
    }


def saved(path, rows, **changes):
    run = {"format": 1, "machine": "an abacus", "avx512": True, "seed": 4, "turns": 5, "rows": rows}
    path.write_text(json.dumps(run | changes))
    return path


def cells(text, start):
    [line] = [line for line in text.splitlines() if line.startswith(f"| {start}")]
    return [cell.strip() for cell in line.split("|")[2:-1]]


def test_the_summary_has_ranges_and_verdicts_and_the_prose_is_kept(tmp_path):
    (page := tmp_path / "speed.md").write_text(f"Above\n{speed_page.BEGIN}\nold\n{speed_page.END}\nBelow\n")
    compiling = {"label": "Compiling", "seconds": 41.0, "target": 40}
    first = {"vector/a": row(2.99), "vector/b": row(1), "match/a": row(2.5, 2.5), "compile/mech": compiling}
    runs = [
        saved(tmp_path / "first.json", first),
        saved(tmp_path / "again.json", {"vector/b": row(4.24)}),
        saved(tmp_path / "narrow.json", {"vector/a": row(0.5)}, avx512=False),
    ]
    for _ in range(2):
        speed_page.main(runs, tmp_path)
    text = page.read_text()
    assert cells(text, "`gym.make_vec`") == ["SMAX", "2.99 to 4.24", "0.50", "3: met in 1 of 2"]
    assert cells(text, "A match") == ["release 0.1", "2.50", "", "2.5: met"]
    assert cells(text, "Compiling") == ["41.00", "40 s: missed"]
    assert (text[:6], text[-6:], "old" in text) == ("Above\n", "Below\n", False)
    assert cells((tmp_path / "speed-rows.md").read_text().split("## ")[-1], "x") == ["2,500", "1,000", "2.50"]
    assert (tmp_path / "images/speed.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("change", "words"), [({"seed": 5}, "another --seed"), ({"format": 2}, "format 1")])
def test_unlike_runs_are_not_merged(tmp_path, change, words):
    with pytest.raises(typer.BadParameter, match=words):
        speed_page.read_runs([saved(tmp_path / "a.json", {}), saved(tmp_path / "b.json", {}, **change)])
