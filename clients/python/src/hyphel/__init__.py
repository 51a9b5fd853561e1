"""A client for Hyphel, a long-term memory for AI assistants."""

from . import types
from ._async_client import AsyncHyphel
from ._client import Hyphel
from ._errors import HyphelError, Unavailable
from ._provider import AsyncProvider, Provider

__all__ = ["AsyncHyphel", "AsyncProvider", "Hyphel", "HyphelError", "Provider", "Unavailable", "types"]
