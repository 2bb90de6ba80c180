import warnings
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from hexwar_env.render import fonts
from hexwar_env.render.charts import chart_bytes


def bars(name, kind="png"):
    figure = Figure((3, 1), layout="constrained")
    figure.subplots().barh([name], [1])
    return chart_bytes(figure, kind, 50)


def test_letters_that_our_font_lacks_come_from_the_machines_or_are_explained_once(installed_fonts):
    with pytest.warns(fonts.MissingFontWarning, match="no font on this machine has の, ") as caught:
        boxed = bars("Синие の")
    assert len(caught) == 1
    installed_fonts.append(str(Path(fonts._shipped()[0]).with_name("STIXGeneral.ttf")))  # which has this one
    with warnings.catch_warnings(action="error"):
        assert bars("Синие の") != boxed


def test_an_svg_keeps_a_name_as_text_and_needs_no_font(installed_fonts):
    with warnings.catch_warnings(action="error"):
        assert r">の $\frac$ &lt;b&gt;</text>" in bars(r"の $\frac$ <b>", "svg").decode()
