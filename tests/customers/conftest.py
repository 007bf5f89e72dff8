from tests.customers.people import customer, pro  # noqa: F401
from tests.demo_editions import demo, graph_down, ingested  # noqa: F401
