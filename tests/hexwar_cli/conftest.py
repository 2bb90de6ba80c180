import pytest

from hexwar_cli.main import main


@pytest.fixture
def hexwar(capsys):
    """Runs the command, and returns its exit code, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        return end.value.code, *capsys.readouterr()

    return run
