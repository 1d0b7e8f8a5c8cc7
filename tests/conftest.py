import pytest
from hypothesis import HealthCheck, settings

from companion.words import set_language

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")
