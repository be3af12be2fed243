"""Areas: folders of text that lie beyond the city's gates.

`finding` lists them, `reading` checks one and makes an `area.Area`, and `landscape` builds that into sectors.
"""
