"""Objects that show themselves as HTML, Markdown, pictures and so on."""

import os

from _ipython import DisplayHandle, clear_output, display

__all__ = [
    "HTML",
    "JSON",
    "SVG",
    "Code",
    "DisplayHandle",
    "DisplayObject",
    "Image",
    "Javascript",
    "Latex",
    "Markdown",
    "Math",
    "Pretty",
    "Video",
    "clear_output",
    "display",
    "display_html",
    "display_javascript",
    "display_jpeg",
    "display_json",
    "display_latex",
    "display_markdown",
    "display_png",
    "display_pretty",
    "display_svg",
    "publish_display_data",
    "update_display",
]

type Path = str | os.PathLike


def update_display(obj: object, *, display_id: str, **options: object) -> None:
    """Replace what is shown under display_id."""
    display(obj, display_id=display_id, update=True, **options)


def publish_display_data(data: dict, metadata: dict | None = None, **options: object) -> None:
    """Show a dict from MIME type to data."""
    display(data, metadata=metadata, raw=True, **options)


def _displayer(mime: str) -> object:
    def display_as(*objs: object, raw: bool = False, metadata: dict | None = None) -> None:
        """Show objects in one form. With raw, they are that form's text."""
        display(*[{mime: obj} if raw else obj for obj in objs], raw=raw, include=[mime], metadata=metadata)

    return display_as


display_html = _displayer("text/html")
display_javascript = _displayer("application/javascript")
display_jpeg = _displayer("image/jpeg")
display_json = _displayer("application/json")
display_png = _displayer("image/png")
display_pretty = _displayer("text/plain")
display_latex = _displayer("text/latex")
display_markdown = _displayer("text/markdown")
display_svg = _displayer("image/svg+xml")


class DisplayObject:
    """Data that is given directly or read from a file."""

    def __init__(
        self,
        data: object = None,
        url: str | None = None,
        filename: Path | None = None,
        metadata: dict | None = None,
    ) -> None:
        if isinstance(data, os.PathLike) or isinstance(data, str) and os.path.isfile(data):
            data, filename = None, data
        self.data, self.url, self.filename, self.metadata = data, url, filename, metadata or {}
        self.reload()

    def reload(self) -> None:
        """Read the file again."""
        if self.filename is not None:
            with open(self.filename, "rb") as file:
                self.data = file.read()
        self._check()

    def _check(self) -> None:
        if self.url is not None:
            raise ValueError(f"Pyglass does not download {self.url}: pass data or a filename")

    def _shown(self, data: object) -> object:
        return (data, self.metadata) if self.metadata else data

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__name__} object>"


class TextDisplayObject(DisplayObject):
    def _check(self) -> None:
        super()._check()
        if isinstance(self.data, bytes):
            self.data = self.data.decode()
        if not isinstance(self.data, str | None):
            raise TypeError(f"{type(self).__name__} expects text, not {self.data!r}")


class Pretty(TextDisplayObject):
    """Plain text."""

    def _repr_mimebundle_(self, **options: object) -> dict:
        return {"text/plain": self.data}


class HTML(TextDisplayObject):
    """HTML text."""

    def _repr_html_(self) -> object:
        return self._shown(self.data)


class Markdown(TextDisplayObject):
    """Markdown text."""

    def _repr_markdown_(self) -> object:
        return self._shown(self.data)


class Code(TextDisplayObject):
    """Source code, which the front end highlights."""

    def __init__(self, data: object = None, *, language: str = "", **source: object) -> None:
        super().__init__(data, **source)
        self.language = language

    def __repr__(self) -> str:
        return self.data

    def _repr_markdown_(self) -> str:
        fence = "```"
        while fence in self.data:
            fence += "`"
        return f"{fence}{self.language}\n{self.data}\n{fence}"


class Latex(TextDisplayObject):
    """LaTeX text, with its own delimiters."""

    def _repr_latex_(self) -> object:
        return self._shown(self.data)


class Math(TextDisplayObject):
    """A formula in LaTeX."""

    def _repr_latex_(self) -> object:
        return self._shown(rf"$\displaystyle {self.data.strip('$')}$")


class SVG(TextDisplayObject):
    """An SVG picture. Whatever comes before its <svg> element is left out."""

    def _repr_svg_(self) -> object:
        return self._shown(self.data[max(self.data.find("<svg"), 0) :])


class Javascript(TextDisplayObject):
    """JavaScript, which a front end runs if it trusts the notebook."""

    def _repr_javascript_(self) -> object:
        return self._shown(self.data)


class JSON(DisplayObject):
    """A dict or a list, shown as a tree."""

    def __init__(
        self, data: object = None, *, expanded: bool = False, root: str = "root", **source: object
    ) -> None:
        super().__init__(data, **source)
        self.metadata = {"expanded": expanded, "root": root, **self.metadata}

    def _check(self) -> None:
        super()._check()
        if isinstance(self.data, str | bytes):
            import json

            self.data = json.loads(self.data)

    def _repr_json_(self) -> object:
        return self._shown(self.data)


def _tag(name: str, **attributes: object) -> str:
    from html import escape

    given = [f' {key}="{escape(str(value))}"' for key, value in attributes.items() if value is not None]
    return f"<{name}{''.join(given)}>"


class Image(DisplayObject):
    """A PNG, JPEG, GIF or WebP picture. One given by URL is left for the browser to load."""

    _FORMATS = {b"\xff\xd8": "jpeg", b"GI": "gif", b"RI": "webp"}

    def __init__(
        self,
        data: bytes | Path | None = None,
        url: str | None = None,
        filename: Path | None = None,
        format: str | None = None,
        embed: bool | None = None,
        width: int | str | None = None,
        height: int | str | None = None,
        retina: bool = False,
        unconfined: bool = False,
        alt: str | None = None,
        metadata: dict | None = None,
    ) -> None:
        if isinstance(data, str):
            data, url, filename = (
                (None, data, None) if data.startswith(("http:", "https:")) else (None, url, data)
            )
        self.embed = embed
        super().__init__(data, url, filename, metadata)
        self.format = format or self._FORMATS.get(bytes((self.data or b"")[:2]), "png")
        self.width, self.height, self.alt = width, height, alt
        if unconfined:
            self.metadata = {"unconfined": True, **self.metadata}
        if retina and self.data is not None:
            self._halve()

    def _halve(self) -> None:
        if self.format != "png":
            raise ValueError("retina needs a PNG in Pyglass: give a width instead")
        self.width, self.height = (int.from_bytes(self.data[at : at + 4]) // 2 for at in (16, 20))

    def _check(self) -> None:
        if self.data is None and self.url is None:
            raise ValueError("No image data found. Expecting filename, url, or data.")
        if self.data is None and self.embed:
            super()._check()

    def _repr_mimebundle_(self, **options: object) -> object:
        look = {"width": self.width, "height": self.height, "alt": self.alt}
        if self.data is None:
            return {"text/html": _tag("img", src=self.url, **look)}
        mime = "image/" + self.format.lower().replace("jpg", "jpeg")
        metadata = {key: value for key, value in look.items() if value is not None} | self.metadata
        return {mime: self.data}, {mime: metadata} if metadata else {}


class _Recording(DisplayObject):
    """Sound or film, embedded or left for the browser to load from a URL."""

    def __init__(
        self,
        data: bytes | Path | None = None,
        url: str | None = None,
        filename: Path | None = None,
        mimetype: str | None = None,
        **attributes: object,
    ) -> None:
        if isinstance(data, str) and not os.path.isfile(data):
            data, url = None, data
        super().__init__(data, url, filename)
        self.mimetype, self.attributes = mimetype, attributes

    def _check(self) -> None:
        if self.url is None and not isinstance(self.data, bytes):
            raise TypeError(f"{type(self).__name__} takes a filename, a url, or the bytes of a file")

    def _player(self, tag: str, usual_type: str) -> str:
        from base64 import b64encode
        from mimetypes import guess_type

        mime = self.mimetype or guess_type(self.filename or "")[0] or usual_type
        source = self.url or f"data:{mime};base64,{b64encode(self.data).decode()}"
        look = {key: self.attributes.get(key) or None for key in ("width", "height", "autoplay")}
        return _tag(tag, src=source, controls="", **look) + f"</{tag}>"


class Video(_Recording):
    """A film."""

    def _repr_html_(self) -> str:
        return self._player("video", "video/mp4")
