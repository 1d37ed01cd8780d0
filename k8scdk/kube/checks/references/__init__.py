"""References between objects. `table.py` lists them, and the other modules follow them.

People keep Secrets, issuers and gateways outside the app, so a missing target alone is no finding. It becomes one when
an object at hand is so close to it that the reference was probably meant for that object.
"""
