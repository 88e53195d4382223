"""A real, tiny build whose additions do not depend on the models' scores."""

from pipeline.projects import PAGES, Project
from sources.wiki_files import dump_xml, saved
from wordnet_cutting import cut_wordnet, senses_of

from lexgraft.core.ids import term_id

FRUIT, FIRM, INSTITUTION = "07739125-n", "08058098-n", "08053576-n"
MARKUP = "<img src=x><b>bold</b>"
# The terms name their hypernyms and every article's sense is proposed, whatever the models think.
TERMS = f"""lemma,definition,hypernym
zorp,a company that sells sweet fruit by post,{FIRM}
zorplet,a small zorp,zorp
blick,a firm that posts {MARKUP} fruit,{FIRM}
dax,an apple with a blue skin,{FRUIT}
"""
RECIPE = 'terms = "terms.csv"\n[senses]\nmin_confidence = 1\n'
REVIEWED = 'review = "review.csv"\n' + RECIPE
ZORP, ZORPLET, BLICK, DAX = (term_id(one, "n") for one in ("zorp", "zorplet", "blick", "dax"))


def build_orchard(folder):
    project = Project(folder)
    words = ["apple", "company", "python", "programming language"]
    cut_wordnet(project.folder / "wordnet", senses_of(words, "n"))
    uses = {"Post": "The '''post''' brings what a zorp sells, such as sweet fruit."}
    saved(project.folder / "wiki.xml", dump_xml(PAGES | uses))
    saved(project.folder / "terms.csv", TERMS.encode())
    project.build(RECIPE)
    return project
