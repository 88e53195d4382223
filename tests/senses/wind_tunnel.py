"""A few documents on aerodynamics, and dictionaries for them."""

from sources.wiki_files import json_lines, saved

SECRET = "zebrafish"
SENTENCES = (
    "The laminar boundary layer on the wing thickens as the air slows near the trailing edge.",
    "Heat from the gas enters the wall through a thin laminar boundary layer.",
    "We measured the lift coefficient of each airfoil in the wind tunnel.",
    f"At a steep angle of attack the lift coefficient of the {SECRET} wing falls.",
    "Lift coefficients were computed for the flow round a slender cone.",
    "A turbulent boundary-layer gives more drag than laminar boundary layers do.",
    "Behind the shock wave a turbulent boundary layer forms on the fuselage.",
    "The turbulent boundary layer separates from the nozzle at a high Mach number.",
    "The Reynolds number (RN) of the flow was varied with the pressure of the air.",
    "Drag falls as the Reynolds number rises, and at a low RN the flow is viscous.",
    "The pressure of the gas is read from a flowmeter in the pipe of the tunnel.",
    "Each flowmeter measures the rate at which the fluid enters the compressor.",
    "The wing is aerodynamically smooth, and the nose is shaped aerodynamically.",
    "The thermochemical state of the hot gas follows from its reactions and its heat.",
    "Thermochemical data give the heat of each chemical reaction in the nozzle.",
)
DEFINING = f"A ramjet diffuser is a duct that slows the air entering a {SECRET} jet engine."
DIFFUSER = "The shock wave stands in the ramjet diffuser, and ramjet diffusers then lose pressure."
ENTRIES = {
    "flowmeter": ("noun", "An instrument that measures the rate of flow of a fluid in a pipe."),
    "aerodynamically": ("adv", "In an aerodynamic manner."),
    "thermochemical": ("adj", "Of or pertaining to thermochemistry."),
    "wainwright": ("noun", "A maker of wagons."),  # which the text does not use
}


def documents():
    """Each has the sentences in another order."""
    return [
        " ".join([*SENTENCES[at:], *SENTENCES[: at // 2], DIFFUSER if at else DEFINING])
        for at in range(6)
    ]


def wiktextract(path):
    entries = (
        {"word": word, "pos": pos, "lang_code": "en", "senses": [{"glosses": [definition]}]}
        for word, (pos, definition) in ENTRIES.items()
    )
    return saved(path, json_lines(*entries))
