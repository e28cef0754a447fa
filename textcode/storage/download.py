"""Fetches a file whole and checked, or says why it cannot."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from textcode.errors import TextcodeError
from textcode.storage.files import atomically

TIMEOUT_SECONDS = 15
LONGEST_WAIT_SECONDS = 30


class _Patience(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        """A busy server may ask for an hour, which nobody at a terminal would wait."""
        return min(super().parse_retry_after(retry_after), LONGEST_WAIT_SECONDS)


# A server that is busy is asked again, after 0, 1, 2 and 4 seconds. Being offline is told at once.
_RETRIES = _Patience(
    connect=0,
    read=1,
    status=4,
    other=0,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    backoff_factor=0.5,
    raise_on_status=False,
)


def download(address: str, file: Path, sha256: str | None, advance: Callable[[int], None]) -> None:
    remedy = f"Download it yourself and save it as {file}"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with requests.Session() as session, atomically(file) as draft:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=_RETRIES))
            response = session.get(address, stream=True, timeout=TIMEOUT_SECONDS)
            response.raise_for_status()
            hashed = hashlib.sha256()
            for chunk in response.iter_content(1 << 14):
                hashed.update(chunk)
                advance(draft.write(chunk))
            if hashed.hexdigest() != sha256:
                raise TextcodeError(f"What came from {address} has the wrong checksum", remedy)
    except OSError as error:  # The errors of requests are of this kind too.
        raise TextcodeError(f"Cannot download {address} ({_cause(error)})", remedy) from error


def _cause(error: OSError) -> str:
    match error:
        case requests.HTTPError(response=response) if response is not None:
            return f"{response.status_code} {response.reason}"
        case requests.exceptions.SSLError() if "CERTIFICATE" in str(error).upper():
            return (
                "its certificate is not trusted; REQUESTS_CA_BUNDLE names a file of those to trust"
            )
        case requests.exceptions.SSLError():
            return "no secure connection could be agreed"
        case requests.exceptions.ProxyError():
            return "the proxy failed"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke"
        case requests.ConnectionError() | requests.Timeout():
            return "no answer in time" if "timed out" in str(error) else "no connection"
    return error.strerror or str(error)
