from common.outages import Outage


class GraphUnavailable(Outage):
    """The server cannot be reached, or does not hold the edition."""

    def __init__(self, message: str) -> None:
        super().__init__("graph_unavailable", message)


class GenerationGone(GraphUnavailable):
    def __init__(self) -> None:
        super().__init__("읽는 동안 약관이 바뀌었습니다. 다시 시도해 주세요.")
