"""A made-up search collection: each document draws its words from one topic."""

import json
import random

TOPICS = {
    "orchard": "apple orchard harvest cider blossom pruning pear graft rootstock ripen",
    "kennel": "dog puppy leash kennel terrier bark collar breeder obedience spaniel",
    "flight": "wing airfoil lift drag fuselage aileron stall propeller glider rudder",
    "money": "loan interest mortgage lender credit deposit borrower repayment debt savings",
    "sailing": "sail mast keel harbour anchor regatta hull skipper tide mooring",
    "baking": "dough yeast oven flour crust knead loaf sourdough pastry bakery",
}
FILLER = "report result method study example case general several known recent"


def write_collection(folder):
    chance, documents, queries, grades = random.Random(0), [], ["id\ttext"], []
    for topic, vocabulary in TOPICS.items():
        words = vocabulary.split()
        for number in range(15):
            chosen = chance.choices(words, k=6) + chance.choices(FILLER.split(), k=4)
            documents.append({"id": f"{topic}{number}", "text": f"The {' and '.join(chosen)}."})
        for number in range(2):
            name = f"{topic}-{number}"
            queries.append(f"{name}\ta study of the {words[number]} and {words[number + 2]}")
            grades += [f"{name} 0 {topic}{at} 1" for at in range(15)]
    folder.mkdir(parents=True, exist_ok=True)
    files = {"docs.jsonl": map(json.dumps, documents), "queries.tsv": queries, "qrels.txt": grades}
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder
