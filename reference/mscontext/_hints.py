"""Names for annotations. Type checkers read the stub beside this file, which takes them from `typing`.

Importing `typing`, and `re` with it, would take about as long as the rest of this package.
"""

Any = ClassVar = T = object
