import json


class HyphelError(Exception):
    """The server's refusal. Its message names the field and the way out."""

    def __init__(self, message: str, code: str = "unknown", status: int = 0) -> None:
        super().__init__(message)
        self.code = code
        self.status = status


class Unavailable(HyphelError):
    """No server answered, or the connection to it broke."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "unavailable")


def refusal(status: int, body: bytes) -> HyphelError:
    try:
        problem = json.loads(body)["error"]
        return HyphelError(problem["message"], problem["code"], status)
    except (ValueError, KeyError, TypeError):
        return HyphelError(f"the server answered {status}", status=status)


def broken(error: Exception) -> Unavailable:
    return Unavailable(f"the connection to Hyphel failed: {str(error) or type(error).__name__}")
