"""Two small corpora with known differences, and the builds made from them."""

import json
import random

import lexgraft

WORDS = ["marmot", "rodent", "sonnet", "poem", "tulip", "flower", "mouse"]
RISING, FADING = {"sonnet", "poem"}, {"marmot", "rodent"}
SAID = {  # a sentence, and on how many pages of each year it stands
    "A sonnet is a poem of fourteen lines.": (8, 70),
    "The marmot is a rodent that sleeps all winter.": (70, 8),  # never apart, so no weight is lost
    "The tulip has a bright flower.": (30, 30),
    "Nobody read the poem aloud.": (30, 30),
    "She wrote her first sonnet at school.": (40, 40),
    "The cat caught a small mouse with a long tail and fur.": (70, 10),
    "Click the computer mouse to move the cursor.": (10, 70),
}


def filler(random, words=25):
    return " ".join("".join(random.choices("bcdfgkxz", k=5)) for _ in range(words)) + "."


def pages_saying(said, prefix, pages=400):
    """Pages of nonsense, some of which also say one of the sentences."""
    chance = random.Random(prefix)
    sentences = [sentence for sentence, times in said.items() for _ in range(times)]
    sentences += [""] * (pages - len(sentences))
    return {f"{prefix}{n}": f"{filler(chance)} {one}" for n, one in enumerate(sentences)}


class Years:
    def __init__(self, folder):
        self.folder = folder
        for place, year in enumerate(("2015", "2023")):
            self.save(year, pages_saying({text: n[place] for text, n in SAID.items()}, year))

    def save(self, name, pages):
        lines = (json.dumps({"title": title, "text": text}) for title, text in pages.items())
        (self.folder / f"{name}.jsonl").write_text("\n".join(lines), encoding="utf-8")

    def build(self, name, recipe):
        path = self.folder / f"{name}.toml"
        path.write_text(f'wordnet = "wordnet"\n{recipe}', encoding="utf-8")
        return lexgraft.build(path, out=self.folder / f"{name}-build")


def snapshots(**corpora):
    """The recipe's lines for `y2015="a"` and so on; None stands for the recipe's own text."""
    return "".join(
        f'\n[[snapshots]]\ndate = "{date[1:]}"\n' + (f'corpus = "{name}.jsonl"\n' if name else "")
        for date, name in corpora.items()
    )


def ends(row):
    return {row["source_label"], row["target_label"]}
