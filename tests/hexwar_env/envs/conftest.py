import pytest

from tests.playing import RULESETS, sample


@pytest.fixture(params=RULESETS)
def scenario(request):
    return sample(request.param)
