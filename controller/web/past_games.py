"""The routes that read the data folder: results, films and downloads. They read on a worker's thread."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web

from controller.files.errors import BadInputError, quoted
from controller.files.trace import read_trace
from controller.games import GAMES
from controller.service.folder import game_and_id, trace_of, traces
from controller.service.results import RESULTS, Result, comparable, has_result, read_results
from controller.web.actions import RefusedError
from controller.web.export import replay_page
from controller.web.film import film

MOST_LISTED = 500
_LIMITS = {str(limit): limit for limit in range(1, MOST_LISTED + 1)}

_T = TypeVar("_T")


class PastGames:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._one_trace_at_a_time = asyncio.Lock()

    async def listing(self, request: web.Request) -> web.Response:
        query = request.query
        limit = _LIMITS.get(query.get("limit", str(MOST_LISTED)))
        if limit is None:
            raise RefusedError("bad_message", f"limit must be a whole number from 1 to {MOST_LISTED}")
        words = set(_searchable(query.get("search", "")).split())
        return web.json_response(await asyncio.to_thread(self._newest, words, query.get("before"), limit))

    async def film(self, request: web.Request) -> web.Response:
        def develop(path: Path) -> str:
            return json.dumps(film(read_trace(path, lambda _: None), in_play=True))

        return web.json_response(text=await self._from_trace(request, develop))

    async def trace(self, request: web.Request) -> web.Response:
        return await self._download(request, ".jsonl", Path.read_bytes)

    async def replay(self, request: web.Request) -> web.Response:
        return await self._download(
            request, ".html", lambda path: replay_page(read_trace(path, lambda _: None), path.name).encode()
        )

    def _newest(self, words: set[str], before: str | None, limit: int) -> list[dict[str, Any]]:
        found: deque[Result] = deque(maxlen=limit)
        for result in read_results(self._folder / RESULTS):
            if result.id == before:
                break
            if not words or _mentions(result, words):
                found.append(result)
        else:
            if before is not None:
                raise RefusedError("bad_message", f"before: no result has the id {quoted(before)}")
        kept = {game_and_id(path)[1] for path in traces(self._folder)}
        return [result.model_dump() | {"has_trace": result.id in kept} for result in reversed(found)]

    async def _download(
        self, request: web.Request, suffix: str, content: Callable[[Path], bytes]
    ) -> web.Response:
        def attachment(path: Path) -> web.Response:
            # It tells where every cone stands and how the cards lie, and the operator may be playing too.
            if not has_result(self._folder / RESULTS, game_and_id(path)[1]):
                raise RefusedError("not_over", "a game can be downloaded once it has its result")
            disposition = f'attachment; filename="{path.stem}{suffix}"'
            return web.Response(body=content(path), headers={"Content-Disposition": disposition})

        return await self._from_trace(request, attachment)

    async def _from_trace(self, request: web.Request, make: Callable[[Path], _T]) -> _T:
        def read() -> _T:
            if path := trace_of(self._folder, request.match_info["id"]):
                with suppress(BadInputError, OSError):
                    return make(path)
            raise RefusedError("no_trace", "that game's trace is not on the disk")

        async with self._one_trace_at_a_time:
            return await asyncio.to_thread(read)


def _searchable(text: str) -> str:
    """The page and a phone's keyboard curl their apostrophes."""
    return comparable(text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _mentions(result: Result, words: set[str]) -> bool:
    title = GAMES[result.game].title if result.game in GAMES else ""
    day = result.started.partition("T")[0]
    text = _searchable(" ".join([day, result.game, title, *(player.name for player in result.players)]))
    return all(word in text for word in words)
