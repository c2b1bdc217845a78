# The statement allows any UTF-8 and any spacing, which the sanity checks take for mistakes.
no_test_case_sanity_checks: true

# `bt validate` runs every check but two generic ones. `invalid_input` expects "Naïve" to be refused,
# but any line of text is a snippet. `invalid_output` expects one spoiled line to fail a test, but a
# pass mark forgives it.
generic: [invalid_answer, valid_output, output_validator]
input: true
answer: true
invalid: true
overrides: true
valid_output: true
