"""A build as a wordnet of NLTK's, or of the `wn` library's."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from lexgraft.api.opened import Opened
from lexgraft.core.extras import require_extra
from lexgraft.core.schemas import CREDITS

if TYPE_CHECKING:
    import wn
    from nltk.corpus.reader.wordnet import WordNetCorpusReader


class Wordnets(Opened):
    def to_nltk(
        self, *, mined_hypernyms: bool = False, quote_own_text: bool = False
    ) -> "WordNetCorpusReader":
        """What to use in place of `nltk.corpus.wordnet`. Its files are kept in the cache."""
        require_extra("nltk", "to_nltk()")
        from lexgraft.graph.exports.nltk_reader import Reader
        from lexgraft.graph.exports.writing import export
        from lexgraft.lexicon.identifiers import PRINCETON_30

        built = self._build
        tables = built.published_tables(quote_own_text)

        def write(folder: Path) -> None:
            export(tables, built.base, folder, "wndb", mined_hypernyms=mined_hypernyms)

        folder = built.derived("wndb", [mined_hypernyms, tables is built.tables], write)
        return Reader(folder, PRINCETON_30 in tables.read(CREDITS)["synset_prefix"])

    def to_wn(self, *, mined_hypernyms: bool = False, quote_own_text: bool = False) -> "wn.Wordnet":
        """Add the build to the database of `wn`, and open it there. Nothing is fetched.

        It extends its wordnet if `wn` has that, and is otherwise a whole lexicon.
        """
        import wn

        from lexgraft.graph.exports.writing import export
        from lexgraft.sources.wordnet.bases import base_of
        from lexgraft.sources.wordnet.installed import add, is_installed

        built = self._build
        tables = built.published_tables(quote_own_text)
        has_base = bool((base := base_of(tables)) and is_installed(f"{base.id}:{base.version}"))
        with TemporaryDirectory() as folder:
            file = Path(folder, "lexicon.xml")
            done = export(
                tables, built.base, file, mined_hypernyms=mined_hypernyms, may_extend=has_base
            )
            add(file)
        return wn.Wordnet(done.lexicons, expand="")
