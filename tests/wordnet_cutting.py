"""Small WNDB databases cut from the default WordNet. Synsets keep their real ids."""

import re
from functools import cache

from lexgraft.sources.wordnet.locate import PARTS, locate_wordnet

POINTER = re.compile(r" (\S{1,2}) (\d{8}) ([nvasr]) [0-9a-f]{4}")


@cache
def _lines(name):
    files = [path for path in locate_wordnet(None).files if path.name.startswith(name)]
    return [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]


@cache
def _records():
    return {
        (pos, line[:8]): line
        for pos, part in PARTS.items()
        for line in _lines(f"data.{part}")
        if line[:1].isdigit()
    }


@cache
def _index():
    """The offsets of each part of speech and word, the commonest sense first."""
    entries = (line.split() for part in PARTS.values() for line in _lines(f"index.{part}"))
    return {
        (fields[1], fields[0]): fields[-int(fields[2]) :]
        for fields in entries
        if fields[1:] and fields[1] in PARTS
    }


def senses_of(words, parts="nvar", most=None):
    """The part of speech and offset of each word's first senses."""
    return {
        (pos, offset)
        for pos in parts
        for word in words
        for offset in _index().get((pos, word.lower().replace(" ", "_")), [])[:most]
    }


def cut_wordnet(folder, wanted):
    """Write the wanted synsets, their ancestors and the edges among them all."""
    kept, queue = set(wanted), list(wanted)
    for synset in queue:
        line = _records()[synset]
        upward = ("@", "@i", "&") if line[12] == "s" else ("@", "@i")
        above = {_target(found) for found in POINTER.finditer(line) if found[1] in upward}
        queue += above - kept
        kept |= above
    folder.mkdir(parents=True, exist_ok=True)
    licence = [line for line in _lines("data.adv") if line.startswith("  ")]
    files = {f"{kind}.{part}": [*licence] for part in PARTS.values() for kind in ("data", "index")}
    for synset in sorted(kept):
        files[f"data.{PARTS[synset[0]]}"].append(_pointing_within(_records()[synset], kept))
    for (pos, word), offsets in _index().items():
        if left := [offset for offset in offsets if (pos, offset) in kept]:
            files[f"index.{PARTS[pos]}"].append(
                f"{word} {pos} {len(left)} 0 {len(left)} 0 {' '.join(left)}"
            )
    offsets = {offset for _, offset in kept}
    files["index.sense"] = [line for line in _lines("index.sense") if line.split()[1] in offsets]
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder


def _target(pointer):
    return pointer[3].replace("s", "a"), pointer[2]


def _pointing_within(line, kept):
    head, _, gloss = line.partition(" |")
    head = POINTER.sub(lambda found: found[0] * (_target(found) in kept), head)
    fields = head.split(" ")
    fields[4 + 2 * int(fields[3], 16)] = f"{len(POINTER.findall(head)):03}"
    return f"{' '.join(fields)} |{gloss}"
