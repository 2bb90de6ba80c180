import sys

import pytest

from hexwar_cli.main import main


@pytest.fixture
def quick_and_tidy(traced_once, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hexwar(capsys):
    def run(words, code=0):
        with pytest.raises(SystemExit) as stop:
            main(words.split())
        printed = capsys.readouterr()
        assert stop.value.code == code, printed.err
        return printed

    return run
