"""The certificates that every HTTPS client trusts, and what to say of one that is not trusted."""

import ssl
from functools import cache
from urllib.error import URLError


@cache
def tls_context() -> ssl.SSLContext:
    """Returns a context that trusts the system's certificates, among which a company's own may be.

    It is made once, because reading them takes longer than most requests.
    """
    return ssl.create_default_context()


def certificate_problem(error: BaseException, server: str) -> str | None:
    """Gives the cause and the cure if the error comes from that server's certificate, and else None."""
    cause: object = error
    while isinstance(cause, BaseException):
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = cause.verify_message.rstrip(".")
            return (
                f"The certificate of {server} is not trusted ({reason}). If your company or its proxy issued it,"
                " set SSL_CERT_FILE in the environment to a PEM file that includes the issuer's certificate."
            )
        if isinstance(cause, URLError):
            cause = cause.reason
            continue
        # httpx hides the cause from tracebacks, which leaves it in the context.
        cause = cause.__cause__ or cause.__context__
    return None
