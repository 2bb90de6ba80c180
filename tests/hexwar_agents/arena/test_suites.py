import pytest

from hexwar_agents import benchmark
from hexwar_agents.arena.suites import load_suite, shipped_suites
from hexwar_env import InputError

SUITE = "format: 1\nname: small-v0\ngames: {duel: 20, skirmish: 10}\nopponents: [random, sniper]\n"


def written(folder, text):
    (folder / "suite.yaml").write_text(text)
    return folder / "suite.yaml"


def test_the_shipped_suites_play_nine_scenarios_and_the_families():
    suites = {name: load_suite(name) for name in shipped_suites()}
    assert [suite.name for suite in suites.values()] == list(suites)
    assert [len(suite.games) for suite in suites.values()] == [3, 1, 6, 1]
    assert {"any-mech", "any-galactic"} <= {name for suite in suites.values() for name in suite.games}


@pytest.mark.parametrize("name", shipped_suites())
def test_a_shipped_suite_still_comes_to_its_digest(name):
    def stop(*_):
        raise InterruptedError

    assert load_suite(name).digest
    with pytest.raises(InterruptedError):  # so it was not refused, and has begun to play
        benchmark("random", name, cores=1, progress=stop)


def test_a_benchmark_repeats_and_its_totals_pool_its_cells(tmp_path):
    result = benchmark("rusher", written(tmp_path, SUITE))
    assert result == benchmark("rusher", written(tmp_path, f"{SUITE}digest: {result.digest}"), cores=1)
    assert (result.overall.games, result.records["duel"]["all"].games) == (60, 40)
    assert result.overall.wins == sum(
        result.records[s][o].wins for s in ("duel", "skirmish") for o in ("random", "sniper")
    )
    assert f"on suite small-v0 ({result.digest})" in str(result)
    with pytest.raises(InputError, match="would not compare"):
        benchmark(
            "rusher", written(tmp_path, f"{SUITE.replace('sniper', 'defender')}digest: {result.digest}")
        )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sniper", "'py:a.py:B'", "suite.yaml:4: .*to play code"),
        ("format: 1", "format: 2", "format"),
        ("20", "0", "duel"),
    ],
)
def test_a_bad_suite_is_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_suite(written(tmp_path, SUITE.replace(old, new)))


@pytest.mark.parametrize("name", shipped_suites())
def test_the_yardstick_is_as_its_suite_pinned_it(name):
    """A change to a shipped tactic or scenario needs a new suite, so that cited scores stay true."""

    def stop_once_play_begins(*_):
        raise InterruptedError

    assert load_suite(name).digest
    with pytest.raises(InterruptedError):
        benchmark("random", name, cores=1, progress=stop_once_play_begins)
