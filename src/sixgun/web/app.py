"""The FastAPI application: its routes, its pages, and the words of its refusals."""

import mimetypes
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from string import Template

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from sixgun.core.errors import SixgunError
from sixgun.core.text import printable
from sixgun.hosting.club import Club
from sixgun.hosting.limits import Busy, TooLarge
from sixgun.referee.step import NotAllowed, Stale
from sixgun.web.fonts import font_folders
from sixgun.web.guards import HEALTH, RequestGuard
from sixgun.web.routes import (
    campaigns,
    characters,
    front,
    house,
    inviting,
    pictures,
    preparing,
    refereeing,
    seats,
    shelf,
    watching,
)
from sixgun.web.server import Server
from sixgun.web.shapes import REFUSALS

STATIC = Path(__file__).parent / "static"
TEMPLATES = Path(__file__).parent / "templates"
ROUTES = (
    *(watching, seats, refereeing, preparing, house),
    *(shelf, characters, pictures, campaigns, inviting),
)
PAGES = {
    "/referee": {"name": "referee", "title": "Referee", "script": "referee/page.js"},
    "/play": {"name": "player", "title": "Your seat", "script": "player/page.js"},
    "/screen": {"name": "screen", "title": "The table", "script": "screen/page.js"},
}
STATUSES = {NotAllowed: 403, Stale: 409, TooLarge: 413, Busy: 429}
# What a slip in one of the pages' boxes comes to. Pydantic's own words are for programmers.
SLIPS = {
    "int_parsing": "type a whole number",
    "float_parsing": "type a number",
    "int_parsing_size": "that number is too large",
    "greater_than_equal": "the least is {ge}",
    "less_than_equal": "the most is {le}",
    "string_too_long": "the most is {max_length} characters",
}

ABOUT = """Send a token as `Authorization: Bearer TOKEN`: it is the part of a link after the `#`.
The WebSocket `/api/live` takes the token as its first message, and then sends the view each time
it changes. Routes tagged "pages only" serve Sixgun's own pages, and may change in any release."""

# Windows takes these from its registry, where other programs may have set them wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def make_app(server: Server) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet, so they are off.
    app = FastAPI(
        title="Sixgun", version=version("sixgun"), description=ABOUT, docs_url=None, redoc_url=None
    )
    app.state.server = server
    for routes in ROUTES:
        app.include_router(routes.router, responses=REFUSALS)
    app.include_router(front.joining)
    starting = "nobody"
    if isinstance(server.tables, Club):
        app.include_router(front.starting, responses=REFUSALS)
        starting = "with a password" if server.tables.settings.password else "anyone"
    app.add_api_route(HEALTH, _healthy, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/", _page("front.html", starting=starting), include_in_schema=False)
    for path, blanks in PAGES.items():
        app.add_api_route(path, _page("shell.html", **blanks), include_in_schema=False)
    for path, folder in font_folders():
        app.mount(path, folder)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_exception_handler(SixgunError, _refused)
    app.add_exception_handler(RequestValidationError, _misshapen)
    app.add_exception_handler(ClientDisconnect, _gone)
    app.add_middleware(RequestGuard, listeners=server.listeners, tables=server.tables)
    return app


async def _healthy() -> Response:
    return JSONResponse({"status": "ok"})


def _page(template: str, **blanks: str) -> Callable[[], Awaitable[Response]]:
    """The route for one page. It is an empty shell, which fetches all that it shows."""
    html = Template((TEMPLATES / template).read_text(encoding="utf-8")).substitute(blanks)

    async def page() -> Response:
        return HTMLResponse(html)

    return page


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, SixgunError)
    status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)
    return _detail(request.app.state.server.tables.without_paths(error.plain), status)


async def _gone(request: Request, error: Exception) -> Response:
    return _detail("The request was cut short.", 400)


async def _misshapen(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    key = next(part for part in reversed(first["loc"]) if isinstance(part, str))
    plain = SLIPS.get(first["type"])
    trouble = plain.format_map(first.get("ctx", {})) if plain else first["msg"]
    return _detail(f"{key}: {trouble}."[:300], 422)


def _detail(message: str, status: int) -> Response:
    return JSONResponse({"detail": "\n".join(map(printable, message.split("\n")))}, status)
