"""Objects that show pages, links and sound."""

import os

from IPython.core.display import Path, _Recording, _tag

__all__ = ["Audio", "FileLink", "IFrame", "YouTubeVideo"]


class Audio(_Recording):
    """A sound."""

    def _repr_html_(self) -> str:
        return self._player("audio", "audio/wav")


class FileLink:
    """A link to a file beside the notebook."""

    def __init__(self, path: Path) -> None:
        self.path = os.fsdecode(path)

    def __repr__(self) -> str:
        return os.path.abspath(self.path)

    def _repr_html_(self) -> str:
        from html import escape
        from urllib.parse import quote

        return _tag("a", href=quote(self.path), target="_blank") + f"{escape(self.path)}</a>"


class IFrame:
    """A web page inside the notebook. Other keywords become its query."""

    def __init__(self, src: str, width: int | str, height: int | str, **query: object) -> None:
        self.src, self.width, self.height, self.query = src, width, height, query

    def _repr_html_(self) -> str:
        from urllib.parse import urlencode

        source = f"{self.src}?{urlencode(self.query)}" if self.query else self.src
        return _tag("iframe", src=source, width=self.width, height=self.height, frameborder=0) + "</iframe>"


class YouTubeVideo(IFrame):
    """YouTube's player."""

    def __init__(self, id: str, width: int = 400, height: int = 300, **query: object) -> None:
        super().__init__(f"https://www.youtube.com/embed/{id}", width, height, **query)
