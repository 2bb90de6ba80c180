from benchmarks import learning
from hexwar_agents.training.recipe import load_recipe


def test_each_lever_is_a_recipe_of_its_own():
    recipes = [str(load_recipe(keys).to_dict()) for keys in learning.LEVERS.values()]
    assert len(set(recipes)) == len(recipes)


def test_the_race_reports_both_learners_and_draws_them(tmp_path, capsys, monkeypatch):
    def by_steps(folder, recipe):  # on a slow machine, so few seconds might teach nothing
        return train(folder, recipe | {"minutes": None, "steps": 2048})

    train = learning._train
    monkeypatch.setattr(learning, "_train", by_steps)
    learning.main(["race"], ["duel"], minutes=0.01, out=tmp_path)
    table = capsys.readouterr().out
    assert "hexwar train" in table
    assert "MultiInputPolicy" in table
    assert (tmp_path / "race.png").read_bytes().startswith(b"\x89PNG")
