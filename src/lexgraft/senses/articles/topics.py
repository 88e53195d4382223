"""Topics: the articles and disambiguation entries that might be senses, one to a title."""

from dataclasses import dataclass, field

from lexgraft.senses.articles.leads import Lead
from lexgraft.senses.articles.names import AFTER_ACRONYM, Naming, bare_title
from lexgraft.sources.wikipedia.titles import split_title
from lexgraft.text.keys import name_key

Names = dict[str, tuple[str, Naming]]  # by key

_NO_LEAD = Lead("")


@dataclass(slots=True)
class Topic:
    title: str
    source: str
    url: str | None
    lead: Lead = _NO_LEAD
    description: str = ""  # the article's whole lead, or else the entry's line
    glosses: list[str] = field(default_factory=list)  # the best first
    filed_under: list[str] = field(default_factory=list)  # headings and categories
    length: int = 0  # of its article; 0 if the sources only list it
    names: Names = field(default_factory=dict)
    is_new_word: bool = False  # the wordnet lacks it, and the text uses it in lower case
    title_pages: float = 0  # that use its title, if the wordnet lacks that
    lower_share: float | None = None  # of its title's uses, if they show that
    may_be_new: bool = False  # it has a known name and a gloss, or a title that the text uses
    seen_in: set[str] = field(default_factory=set)  # the sources and pages that give it this title

    @property
    def qualifier(self) -> str:
        """What sets it apart from its namesakes: "fish", or "Victoria" of "Bass, Victoria"."""
        return self.title.removeprefix(bare_title(self.title)).strip(" ,()")

    @property
    def gloss(self) -> str:
        return self.glosses[0] if self.glosses else ""

    @property
    def text(self) -> str:
        """The topic in the shape of a wordnet entry, to compare with one."""
        return f"{self.title}: {self.gloss or self.lead.sentence[:200]}"

    @property
    def sure_keys(self) -> list[str]:
        """The keys of the names that it really goes by."""
        return [key for key, (_, naming) in self.names.items() if naming <= Naming.LISTED]

    @property
    def looks_common(self) -> bool:
        """Whether it is an article whose title is in lower case, but for how it starts."""
        name = split_title(self.title)[0]
        is_lower = name[:1].isalpha() and name[1:].islower()
        return bool(self.length and (is_lower or AFTER_ACRONYM.fullmatch(name)))

    def call(self, name: str, naming: Naming) -> None:
        key = name_key(name)
        if key and (key not in self.names or naming < self.names[key][1]):
            self.names[key] = (name, naming)
