import pytest

from tests.policies.reading.printing import Printer


@pytest.fixture
def printer(tmp_path):
    return Printer(tmp_path / "가상약관.pdf")
