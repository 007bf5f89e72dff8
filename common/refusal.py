class Refusal(Exception):
    """Input that we will not take: a stable code for programs and a Korean message that names the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
