"""Leaves out the requests that the service takes on purpose, though the schema does not list them."""

import schemathesis


@schemathesis.hook
def filter_case(_context, case):
    # A schema that allowed these as "no options" would spoil the types of generated clients.
    if case.body is None or case.body == []:
        return False
    # A value that the body overrules is checked for its type, but not for its range.
    return not (isinstance(case.body, dict) and case.body.keys() & (case.query or {}).keys())
