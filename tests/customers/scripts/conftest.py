from tests.customers.people import customer  # noqa: F401
from tests.demo_editions import demo, ingested  # noqa: F401
from tests.model_server import model  # noqa: F401
