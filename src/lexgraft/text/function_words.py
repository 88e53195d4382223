"""English words that carry grammar rather than meaning.

WordNet has no prepositions or pronouns, but it has *in* (inch), *he* (helium) and *are* (100 square
metres). Their counts in a text say nothing about those senses, so they are never evidence.
"""

DETERMINERS = frozenset(
    "a an the this that these those any some each every either neither no all both another such "  # noqa: SIM905
    "its his her their our your my".split()
)
PREPOSITIONS = frozenset(
    "about above across after against along alongside amid among amongst around as at before "  # noqa: SIM905
    "behind below beneath beside between beyond by despite during except for from in inside into "
    "like near of off on onto out outside over per since than through throughout to toward "
    "towards under until up upon via versus with within without".split()
)
CLAUSE_OPENERS = frozenset(
    "that which who whom whose where when whereby wherein whereas while what why how because "  # noqa: SIM905
    "although though if unless whether but".split()
)
_OTHERS = frozenset(
    "and or nor so not also then there here very too i me we us you he him she it they them "  # noqa: SIM905
    "am is are was were be been being has have had having do does did can could may might must "
    "shall should will would".split()
)
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")

FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | CLAUSE_OPENERS | _OTHERS | _LETTERS
