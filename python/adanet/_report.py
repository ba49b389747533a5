import html
import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Report:
    """A search's report. As the last value of a notebook's cell, it is shown there.

    Attributes
    ----------
    html : str
        A whole page, which needs no other file.
    """

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file."""
        Path(path).expanduser().write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        style = "width: 100%; height: 800px; border: 0"
        return f'<iframe title="adanet report" sandbox style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'
