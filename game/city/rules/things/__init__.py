"""The city's objects. `objects.xml` says what each is and how it reacts, and `actions` what can be done with it.

The rest is their host: `stock` keeps the table, `reactions` runs the XML, `flight` moves what is loose, `offers` finds
what somebody can do now, `hands` does it, and `blows` deals out hits and blasts. `system.Things` puts them in order.
"""
