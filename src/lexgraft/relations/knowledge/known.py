"""All that is known before any edge is mined, in one bundle."""

from typing import NamedTuple

from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.knowledge.closure import Closure
from lexgraft.relations.knowledge.concepts import Concepts
from lexgraft.relations.knowledge.meanings import Meanings


class Knowledge(NamedTuple):
    concepts: Concepts
    meanings: Meanings
    closure: Closure
    evidence: Evidence
