"""The compiled loops under a world. They know no definition, so a new game compiles nothing.

`data` is always a table's `[column, row]` block, whose first columns are `engine.rules.properties.BODY`.
"""
