"""The similarity measure of Bollegala, Matsuo and Ishizuka, and the five count measures."""
