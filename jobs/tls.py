"""The certificates that every HTTPS client trusts."""

import ssl
from functools import cache


@cache
def tls_context() -> ssl.SSLContext:
    """The system's, among which a company's own may be. Reading them takes longer than most requests."""
    return ssl.create_default_context()
