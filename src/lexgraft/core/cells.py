"""Text that goes into a spreadsheet's cell."""

# A cell that starts so would run as a formula, unless an apostrophe is put before it. Python's
# and Polars' regular expressions both take this pattern.
FORMULA = r"^(\s*(?:[=@]|[+-](?:$|.*[^\d.])))"
