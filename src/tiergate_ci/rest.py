"""Reading from a platform's REST API."""

import json
from collections.abc import Mapping
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tiergate.errors import TiergateError
from tiergate.languages.manifests import Table, tables

_PAGE_SIZE = 100  # the most that either platform gives
_MAX_PAGES = 50
_TIMEOUT_SECONDS = 30
_REFUSED = (401, 403, 404)  # Both platforms answer 404 for what a token may not see.


class PlatformError(TiergateError):
    """The platform did not answer, so nothing counts as accepted."""


class RestApi(NamedTuple):
    url: str
    credentials: Mapping[str, str]  # headers
    if_refused: str  # what to set up

    def get(self, path: str) -> object:
        try:
            request = Request(f"{self.url}/{path}", headers={"Accept": "application/json"})
            for name, value in self.credentials.items():
                request.add_unredirected_header(name, value)  # A redirect may leave the platform.
            with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                return json.load(response)
        except HTTPError as error:
            way_out = self.if_refused if error.code in _REFUSED else "Run the job again."
            raise PlatformError(f"the API answered {error.code} for {path}. {way_out}") from error
        except (OSError, HTTPException, ValueError) as error:
            # The text of a ValueError may quote a header, and so the token.
            cause = error if isinstance(error, OSError) else type(error).__name__
            raise PlatformError(f"the API gave no answer for {path} ({cause}).") from error

    def get_all(self, path: str) -> list[Table]:
        items: list[Table] = []
        for page in range(1, _MAX_PAGES + 1):
            found = tables(self.get(f"{path}?per_page={_PAGE_SIZE}&page={page}"))
            items += found
            if len(found) < _PAGE_SIZE:
                return items
        raise PlatformError(f"{path} has over {len(items):,} entries, which is too many to read.")
