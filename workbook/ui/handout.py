"""Something to hand to players, which can be written as Markdown or as HTML."""

from pathlib import Path

from hazards_core.errors import InputError


class Handout:
    def html(self) -> str:
        raise NotImplementedError

    def markdown(self) -> str:
        raise NotImplementedError

    def save(self, path: str | Path) -> None:
        """As Markdown or HTML, by the file's ending."""
        writers = {".html": self.html, ".htm": self.html, ".md": self.markdown}
        if (ending := Path(path).suffix.lower()) not in writers:
            raise InputError("Give a file name that ends in .html or .md.")
        Path(path).write_text(writers[ending](), encoding="utf-8")
