"""Leaves out the requests that the service takes on purpose, though the schema does not list them."""

import schemathesis


@schemathesis.hook
def filter_case(_context, case):
    # A schema that allowed these as "no options" would spoil the types of generated clients.
    if case.body is None or case.body == []:
        return False
    # The body overrules the query, so no generator is looked up for the query's version.
    return not (isinstance(case.body, dict) and "version" in case.body and "version" in (case.query or {}))
