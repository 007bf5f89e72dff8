from common.outages import Outage


class GraphUnavailable(Outage):
    """The server cannot be reached, or does not hold the edition."""

    def __init__(self, message: str) -> None:
        super().__init__("graph_unavailable", message)
