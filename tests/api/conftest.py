from tests.api.clients import api  # noqa: F401
from tests.demo_editions import demo, graph_down, ingested, private  # noqa: F401
